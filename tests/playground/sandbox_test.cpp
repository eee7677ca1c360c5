#include "tests/support/level.hpp"
#include "tests/support/support.hpp"

// Each way in which a script could keep state, differ between runs, run away, or reach the machine.
namespace sandpit::test {
namespace {

/// What stops it within three ticks, with one agent on the floor.
std::string failure_of(const std::string& script) {
  return error_of([&] {
    sim::Timeline timeline(Level(Map(8, 8)).script(script).agent("ann", {1, 1}, "").document());
    timeline.seek(3);
    timeline.world().metrics(timeline.scratch());
    if (const auto fault = timeline.world().draw({}, timeline.scratch()).fault) throw ScriptError(*fault);
  });
}

std::string each_tick(const std::string& body) {
  return cat("sandpit.on_tick(function(world) ", body, " end)");
}

std::string printed_by(const std::string& body, std::uint64_t seed = 1) {
  sim::Timeline timeline(Level(Map(8, 8)).script(each_tick(body)).agent("ann", {1, 1}, "").document(seed));
  timeline.step();
  return join(timeline.world().printed(), "|");
}

TEST(Sandbox, NothingButTheMemoriesCanKeepState) {
  const std::vector<std::pair<std::string, std::string>> tries{
      {"", "count = 1"},
      {"count = 0", "count = count + 1"},
      {"", "_G.count = 1"},
      {"", "_ENV = {}"},
      {"local count = 0", "count = count + 1"},
      {"local held", "held = {}"},
      {"local t = {}", "t.x = 1"},
      {"local t = {x = 1}", "t.x = nil"},
      {"local t = {a = {b = {}}}", "t.a.b[1] = true"},
      {"local t = {}", "rawset(t, 'x', 1)"},
      {"local t = {}", "table.insert(t, 1)"},
      {"local t = {1}", "table.remove(t)"},
      {"local t = {2, 1}", "table.sort(t)"},
      {"local t = {}", "table.move({1}, 1, 1, 1, t)"},
      {"local t = {}", "setmetatable(t, {})"},
      {"local t = setmetatable({}, {})", "getmetatable(t).x = 1"},
      {"local t = setmetatable({}, {__index = {}})", "getmetatable(t).__index.x = 1"},
      {"local t = {[{}] = 1} local inner = {} t.f = function() return inner end", "t.f().x = 1"},
      {"local function counter() local n = 0 return function() n = n + 1 end end local bump = counter()",
       "bump()"},
      {"local n = 0 local t = setmetatable({}, {__call = function() n = n + 1 end})", "t()"},
      {"local n = 0", "pcall(function() n = 1 end)"},
      {"local n = 0", "n = 0.0"},
      {"", "math.seen = 1"},
      {"", "string.seen = 1"},
      {"", "math.pi = 3"},
      {"", "world.params.seen = 1"},
      {"", "world.tick = 0"}};
  for (const auto& [top, body] : tries) {
    const std::string failure = failure_of(top + "\n" + each_tick(body));
    EXPECT_TRUE(has_text(failure, "read-only")) << top << " / " << body;
    EXPECT_TRUE(has_text(failure, "world.memory")) << top << " / " << body;
    EXPECT_TRUE(has_text(failure, "tick 1")) << top << " / " << body;
  }
  for (const char* body : {"world.seen = 1", "sandpit.seen = 1", "world.agent('ann').seen = 1"})
    EXPECT_TRUE(has_text(failure_of(each_tick(body)), "put it in agent.memory"));
  EXPECT_TRUE(has_text(failure_of("local words = ('a b'):gmatch('%a') " + each_tick("words()")), "iterator"));
  EXPECT_TRUE(has_text(failure_of("local step = pairs({1}) " + each_tick("step()")), "iterator"));
  EXPECT_TRUE(has_text(failure_of(each_tick("sandpit.on_tick(print)")), "top level"));
}

TEST(Sandbox, MemoriesRefuseWhatCannotBeSaved) {
  for (const char* body :
       {"world.memory.f = function() end", "world.memory[{}] = 1", "world.memory.w = world",
        "world.memory.f = pairs{}", "world.memory.t = setmetatable({}, {__index = function() end})",
        "local t = world.memory for i = 1, 999 do t.t = {} t = t.t end",
        "world.agent('ann').memory.f = function() end"})
    EXPECT_TRUE(has_text(failure_of(each_tick(body)), ".memory")) << body;
}

TEST(Sandbox, LookingCannotChangeAnything) {
  for (const std::string body :
       {"world.memory.x = 1", "world.agent('ann').memory.x = 1", "math.random()", "world.spawn{at = {2, 2}}",
        "world.agent('ann'):steer(1, 0)", "world.agent('ann').health = 1", "world.agent('ann').speed = 1",
        "world.agent('ann').state = 'x'", "world.agent('ann'):remove()", "world.agent('ann'):put(3, 3)",
        "world.agent('ann'):say('x')", "world.agent('ann'):forget()", "world.set_cost(3, 3, 0)",
        "world.set_layer('a', 1, 1, 1)", "world.add_item(1, 1)", "world.noise(1, 1, 3)",
        "world.random_floor()", "world.finish()"}) {
    EXPECT_TRUE(
        has_text(failure_of("sandpit.metric{name = 'm', value = function(world) " + body + " end}"), "look"))
        << body;
    EXPECT_TRUE(
        has_text(failure_of("sandpit.layer{name = 'l', draw = function(world) " + body + " end}"), "look"))
        << body;
  }
}

TEST(Sandbox, TheMachineIsOutOfReach) {
  EXPECT_EQ(printed_by("print(io, os, debug, require, package, load, loadfile, dofile, collectgarbage, "
                       "coroutine, warn, string.dump, ('').dump, getmetatable(''), getmetatable(world))"),
            join(Names(15, "nil"), "  "));
  EXPECT_TRUE(has_text(failure_of("\x1bLua"), "binary chunk"));
  for (const std::string event : {"__gc", "__pow"})
    EXPECT_TRUE(has_text(failure_of("setmetatable({}, {" + event + " = print})"), "cannot have " + event));
  // No script can tell when the collector has run.
  EXPECT_EQ(printed_by("local m = {} local t = setmetatable({{}}, m) m.__mode = 'v' m.__gc = error "
                       "for i = 1, 1e5 do local garbage = {} end print(#t, m.__mode)"),
            "1  v");
}

TEST(Sandbox, RunawaysEndWithTheirCause) {
  SKIP_UNDER_SANITIZERS();
  for (const char* body :
       {"while true do end", "::again:: goto again",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "local function f() return f() end f()", "table.sort({1, 2}, function() while true do end end)",
        "('a'):rep(5000):match(('a-'):rep(20) .. 'b')", "('a'):rep(40):find(('a?'):rep(40) .. ('a'):rep(40))",
        "string.rep('', 1e15)", "table.concat({}, '', 1, 1e15)", "table.move({}, 1, 1e15, 2)",
        "local s = ('a'):rep(1000) while true do s:byte(1, -1) end",
        "local function f(...) return f(...) end f(table.unpack({}, 1, 9000))",
        "local t <close> = setmetatable({}, {__close = function() while true do end end}) while true do end",
        "while true do world.path(0, 0, 7, 7) end", "while true do world.spawn{at = {1, 1}} end"})
    EXPECT_TRUE(has_text(failure_of(each_tick(body)), "endless loop")) << body;
  EXPECT_TRUE(has_text(failure_of("while true do end"), "line 1"));
  EXPECT_TRUE(has_text(failure_of(each_tick("local function f() return 1 + f() end f()")), "stack overflow"));
  for (const char* body : {"local s = 'x' while true do s = s .. s end", "('x'):rep(1e9)",
                           "local t = {} while true do t = {t, {}, {}, {}, {}} end",
                           "pcall(function() local s = 'x' while true do s = s .. s end end)"})
    EXPECT_TRUE(has_text(failure_of(each_tick(body)), "memory")) << body;
  EXPECT_TRUE(has_text(failure_of(each_tick("for i = 1, 1e5 do world.agent('ann').memory[i] = i end")),
                       "agent.memory"));
}

TEST(Sandbox, ATickHasABudgetToo) {
  // Each call is far within its own.
  const std::string leaf =
      "sandpit.leaf{name = 'Busy', tick = function() for _ = 1, 500 do local text = (''):rep(1e4) end return "
      "true end}";
  const auto crowd_of = [&leaf](int count) {
    return Level(Map(32, 32))
        .script(leaf)
        .tree("T", R"({"type": "Busy"})")
        .event("group", cat(R"("from": [0, 0], "to": [31, 31], "tree": "T", "count": )", count))
        .document();
  };
  EXPECT_NO_THROW(sim::Timeline(crowd_of(3)).step());
  EXPECT_TRUE(has_text(error_of([&] { sim::Timeline(crowd_of(300)).step(); }), "budget for one tick"));
}

TEST(Sandbox, WhatVariesElsewhereIsFixed) {
  EXPECT_EQ(printed_by("local keys = {} for k in pairs{b = 1, 7, a = 2, [10] = 3, [-1] = 4, c = 5} do "
                       "keys[#keys + 1] = k end print(table.concat(keys, ' '))"),
            "-1 1 10 a b c");
  EXPECT_EQ(printed_by("print(next({z = 1, y = 2}), next({z = 1, y = 2}, 'y'))"), "y  z  1");
  EXPECT_EQ(printed_by("print(tostring({}), print, world, world.agent('ann'), ('%s'):format({}), 0/0)"),
            "table  function  world  agent 0  table  nan");
  EXPECT_EQ(printed_by("local t = {{2, 'a'}, {1, 'b'}, {2, 'c'}, {1, 'd'}} table.sort(t, function(a, b) "
                       "return a[1] < b[1] end) print(t[1][2], t[2][2], t[3][2], t[4][2])"),
            "b  d  a  c");
  EXPECT_EQ(printed_by("local two = 2 print(two ^ 10, -two ^ 2, two ^ 3 ^ 2, two ^ -1, 9 ^ 0.5, 'a^b')"),
            "1024.0  -4.0  512.0  0.5  3.0  a^b");
  EXPECT_EQ(printed_by("print(math.random(1000000))"), printed_by("print(math.random(1000000))"));
  EXPECT_NE(printed_by("print(math.random(1000000))"), printed_by("print(math.random(1000000))", 2));
  EXPECT_EQ(printed_by(
                "local a, b, c = {1}, {2}, {3} for k in pairs{[c] = 1, [a] = 1, [b] = 1} do print(k[1]) end"),
            "1|2|3");
  EXPECT_TRUE(has_text(failure_of(each_tick("for k in pairs{[function() end] = 1} do end")), "key"));
  EXPECT_TRUE(has_text(failure_of(each_tick("('%p'):format({})")), "address"));
  EXPECT_TRUE(has_text(failure_of("math.random()"), "math.random"));
  EXPECT_TRUE(has_text(failure_of(each_tick("math.randomseed(1)")), "seed"));
}

TEST(Sandbox, OrdinaryLuaStillWorks) {
  const std::string classes = R"(
    local Shape = {} Shape.__index = Shape
    function Shape.new(side) return setmetatable({side = side}, Shape) end
    function Shape:area() return self.side * self.side end
    local SIDES = {3, 4}
    function total() local sum = 0 for _, side in ipairs(SIDES) do sum = sum + Shape.new(side):area() end return sum, #SIDES end)";
  sim::Timeline timeline(
      Level(Map(4, 4)).script(classes, "a").script(each_tick("print(total())"), "b").document());
  timeline.step();
  EXPECT_EQ(timeline.world().printed(), Names{"25  2"});
  EXPECT_EQ(
      printed_by("print(pcall(error, 'no')) print(('a,b'):gsub(',', ' ')) print(('%5.2f'):format(math.pi))"),
      "false  no|a b  1| 3.14");
}

}  // namespace
}  // namespace sandpit::test
