#include <bit>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/math/precise.hpp"
#include "tests/support/level.hpp"
#include "tests/support/process.hpp"

// Lua itself, and the C library, are the oracles.
namespace sandpit::test {
namespace {

std::string printed_by_lua(const std::string& program) {
  const TemporaryFolder folder;
  Process lua({"lua5.4", folder.write("program.lua",
                                      program + "\nlocal memory = {} for _ = 1, 3 do main(memory) end")});
  EXPECT_EQ(lua.wait(), 0) << lua.err();
  std::string text;
  for (const char letter : lua.out()) text += letter == '\t' ? "  " : std::string(1, letter);
  return text;
}

/// Each tick has a machine of its own, and begins from a saved file.
std::string printed_by_sandpit(const std::string& program) {
  sim::Document document = Level(Map(2, 2))
                               .script(program + "\nsandpit.on_tick(function(world) main(world.memory) end)")
                               .document();
  std::string text;
  for (int tick = 0; tick <= 3; ++tick) {
    sim::Timeline timeline(document);
    if (tick > 0) timeline.step();
    for (const std::string& line : timeline.world().printed()) text += line + "\n";
    document = reloaded(timeline.snapshot());
  }
  return text;
}

TEST(OrdinaryLua, BeginnersProgramsPrintWhatLuaDoes) {
  const std::string all = io::read_file(source_path("tests/playground/beginners.lua"));
  constexpr std::string_view mark = "\n--- ";
  int count = 0;
  for (std::size_t start = all.find(mark); start != std::string::npos; ++count) {
    const std::size_t end = all.find(mark, start + 1);
    const std::string program = all.substr(start + 1, end - start - 1);
    SCOPED_TRACE(program.substr(0, program.find('\n')));
    std::string printed;
    const std::string error = error_of([&] { printed = printed_by_sandpit(program); });
    EXPECT_EQ(printed, printed_by_lua(program)) << error;
    start = end;
  }
  EXPECT_GE(count, 36);
}

TEST(OrdinaryLua, RandomPatternsMatchAsInLua) {
  for_seeds(amount(3, 100), [](Random& random) {
    const std::string program = cat("local SEED = ", random.below(1'000'000), R"lua(
      local PIECES = {"a", "b", ".", "%a", "%d", "%s", "%W", "[ab]", "[^a]", "[a-c1]", "[%d(]", "[]a]", "%(", "%b()", "%f[a]", "()", "-", "^", "$"}
      local REPEATS, LETTERS = {"", "", "", "*", "+", "-", "?"}, {"a", "a", "b", "c", "1", " ", "(", ")", "]", "-"}
      function main(memory)
        local function pick(list)
          memory.seed = ((memory.seed or SEED) * 48271 + 1) % 2147483647
          return list[memory.seed // 7 % #list + 1]
        end
        for _ = 1, 90 do
          local results = {}
          for _ = 1, 4 do
            local pattern, text = pick{"", "", "^"}, ""
            for _ = 1, pick{1, 2, 3, 4} do
              local piece = pick(PIECES) .. pick(REPEATS)
              pattern = pattern .. pick{piece, piece, "(" .. piece .. ")"}
            end
            if pattern:find("[^%%[]%)") and pick{false, true} then pattern = pattern .. "%1" end
            for _ = 1, pick{0, 3, 6, 12} do text = text .. pick(LETTERS) end
            local found = {pcall(function()
              local each = {}
              for a, b in text:gmatch(pattern) do each[#each + 1] = a .. "/" .. (b or "") end
              return table.concat(each, ","), text:gsub(pattern, "<%1%0>"), text:match(pattern, -2) or "nil", text:find(pattern, 2)
            end)}
            -- Lua notices a malformed pattern only if a match gets that far.
            local is_sound = not pattern:find("%1", 1, true) or pattern:find("^%^?%([^)]") and not pattern:find("[%%[]%)")
            if is_sound then results[#results + 1] = pattern .. " " .. text .. " " .. (found[1] and table.concat(found, "|", 2) or "error") end
          end
          print(table.concat(results, "; "))
        end
      end)lua");
    EXPECT_EQ(printed_by_sandpit(program), printed_by_lua(program));
  });
}

/// Of any sign and size, or near 1, or of an everyday size.
double any_number(Random& random) {
  const int kind = random.below(4);
  if (kind == 0) return std::bit_cast<double>(random.next());
  if (kind == 1) return 1 + std::ldexp(random.uniform(-1, 1), -random.below(54));
  return std::ldexp(random.uniform(-1, 1), random.between(-8, kind == 2 ? 4 : 24));
}

/// In units of the last place. `long double` has 11 more bits.
double error_in_last_places(double ours, long double exact) {
  const auto rounded = static_cast<double>(exact);
  if (std::isnan(rounded)) return std::isnan(ours) ? 0 : HUGE_VAL;
  if (ours == rounded) return std::signbit(ours) == std::signbit(rounded) ? 0 : HUGE_VAL;
  const double last_place = std::nextafter(std::abs(rounded), HUGE_VAL) - std::abs(rounded);
  return std::isinf(rounded) ? HUGE_VAL : static_cast<double>(std::abs(ours - exact) / last_place);
}

TEST(OrdinaryLua, ItsFunctionsAreWithinHalfOfTheLastPlaceOverTheirWholeRange) {
  namespace ours = math::precise;
  static constexpr double stated_error = 0.51;
  const auto check = [](double x, double y) {
    const long double a = x;
    const long double b = y;
    for (const auto& [name, result, exact] : std::vector<std::tuple<const char*, double, long double>>{
             {"sin", ours::sin(x), std::sin(a)},
             {"cos", ours::cos(x), std::cos(a)},
             {"tan", ours::tan(x), std::tan(a)},
             {"asin", ours::asin(x), std::asin(a)},
             {"acos", ours::acos(x), std::acos(a)},
             {"atan2", ours::atan2(x, y), std::atan2(a, b)},
             {"exp", ours::exp(x), std::exp(a)},
             {"log", ours::log(x), std::log(a)},
             {"log2", ours::log2(x), std::log2(a)},
             {"log10", ours::log10(x), std::log10(a)},
             {"pow", ours::pow(x, y), std::pow(a, b)}})
      ASSERT_LE(error_in_last_places(result, exact), stated_error)
          << name << std::hexfloat << " " << x << " " << y;
  };
  const std::vector<double> edges{0.0,
                                  -0.0,
                                  1,
                                  -1,
                                  2,
                                  -2,
                                  0.5,
                                  -0.5,
                                  3,
                                  -3,
                                  5e-324,
                                  1e-310,
                                  1.7e308,
                                  -1.7e308,
                                  709.7,
                                  -745.1,
                                  -708.5,
                                  1074,
                                  0x1.6ac5b262ca1ffp849,
                                  HUGE_VAL,
                                  -HUGE_VAL,
                                  std::nan("")};
  for (const double x : edges) {
    for (const double y : edges) check(x, y);
  }
  for_seeds(amount(20'000, 3'000'000), [&check](Random& random) {
    const double x = any_number(random);
    const double y = any_number(random);
    if (std::isnan(x) || std::isnan(y)) return;  // The C library tells kinds of NaN apart, and Lua does not.
    check(x, random.below(4) == 0 ? std::round(y) : y);
  });
}

sim::Timeline run_of(const std::string& script, sim::Tick ticks) {
  sim::Timeline timeline(
      Level(Map(12, 5)).script(script).agent("ann", {1, 2}, "").agent("bob", {5, 2}, "").document());
  timeline.seek(ticks);
  return timeline;
}

TEST(OrdinaryLua, AConstantInAMemoryOutlastsAnEditAndItsLossIsTold) {
  const std::string rules = R"(
    sandpit.on_tick(function(world) world.memory.state = world.memory.state or DIG world.memory.seen = {DIG, REST} end)
    sandpit.metric{name = "digs", value = function(world) return world.memory.state == DIG end})";
  sim::Timeline timeline = run_of("local DIG, REST = {}, {}" + rules, 2);
  const auto edit = [&timeline](const std::string& text) {
    timeline.append(event_of(timeline.world().info(),
                             io::json_line(sim::command("script", {{"name", "main"}, {"source", text}}))));
  };
  edit("local OTHER = {} function helper() return OTHER end local REST, DIG = {}, {place = 1}" + rules);
  EXPECT_EQ(metric(timeline, "digs"), 1);
  edit("local MINE = {}" +
       std::string(R"( sandpit.on_tick(function(world) print(world.memory.state, MINE) end) )"));
  timeline.step();
  EXPECT_TRUE(has_text(join(timeline.world().printed()), R"(a memory held "DIG")"));
}

TEST(OrdinaryLua, AMachineThatHasRunBeforeBehavesAsANewOne) {
  const std::string script = R"(sandpit.on_tick(function(world)
    local ann, bob = world.agent("ann"), world.agent("bob")
    local fresh = {}
    local order = {[fresh] = "fresh", [ann.memory] = "ann"}
    world.memory.first = select(2, next(order))
    ann.memory.n = (ann.memory.n or 0) + math.random(3)
    if world.tick % 4 == 0 then bob.memory = ann.memory end
    if world.tick % 5 == 0 then world.memory = {held = bob.memory} end
    bob.memory.n = (bob.memory.n or 0) * 2 % 1000
    world.memory.sum = (world.memory.sum or 0) + ann.memory.n
  end))";
  sim::Timeline used = run_of(script, 30);
  used.seek(0);
  for (sim::Timeline fresh = run_of(script, 0); fresh.tick() < 30; fresh.scratch().reset()) {
    fresh.step();
    used.step();
    ASSERT_EQ(used.world().hash(), fresh.world().hash()) << used.tick();
  }
}

TEST(OrdinaryLua, AnErrorAboutAMemoryNamesTheLineAndTheKey) {
  const std::string error = error_of([] {
    run_of(R"(local function remember(memory, goal)
        memory.plan = {}
        memory.plan.on_arrival = nil
        local finish = function() return goal end
        memory.plan.on_arrival = finish
      end
      sandpit.on_tick(function(world) remember(world.agent("bob").memory, 3) end))",
           1);
  });
  EXPECT_TRUE(
      has_text(error, R"(script "main", line 5, tick 1, agent "bob": agent.memory.plan.on_arrival: )"));
}

TEST(OrdinaryLua, PointsAreVectorsAndTablesArePrinted) {
  const sim::Timeline timeline = run_of(R"(sandpit.on_tick(function(world)
      local ann, memory = world.agent("ann"), world.memory
      memory.way = memory.way or vector(world.agent("bob")) - ann
      print(memory.way * 2, -memory.way:unit(), vector(3, 4):limited(2.5):length(), ann.position == vector{1, 2}, vector(1, 0):rotated(math.pi):dot{2, 0})
      local t = {1, "two", [5] = ann, deep = {ok = true}}
      t.me = t
      print(t)
    end))",
                                        2);
  EXPECT_EQ(timeline.world().printed(),
            (Names{"(8, 0)  (-1, -0)  2.5  true  -2.0",
                   R"({1, "two", [5] = agent 0, deep = {ok = true}, me = {…}})"}));
}

TEST(OrdinaryLua, MoveWalksThroughOthersButNotWallsAndSteerDoesNot) {
  for (const std::string order : {"move", "steer"}) {
    sim::Timeline timeline =
        run_of(cat("sandpit.on_start(function(world) world.agent('ann'):", order, "(3, 0) end)"), 0);
    double nearest = HUGE_VAL;
    for (; timeline.tick() < 300; timeline.step())
      nearest = std::min(
          nearest, distance(agent_named(timeline, "ann").position, agent_named(timeline, "bob").position));
    EXPECT_EQ(nearest < 0.1, order == "move");
    EXPECT_LT(agent_named(timeline, "ann").position.x, 11.11);
  }
}

TEST(OrdinaryLua, OnStartHasRunBeforeTheFirstLookWhichChangesNothing) {
  const std::string script = R"(
    sandpit.on_start(function(world) world.memory.goal = {x = math.random()} end)
    sandpit.metric{name = "goal", value = function(world) return world.memory.goal.x end}
    sandpit.layer{name = "goal", draw = function(world, draw) draw.disc(world.memory.goal.x, 0, 1) end}
    sandpit.task{reward = function(_, world) return world.memory.goal.x end, size = 1,
                 observe = function(_, world) return {world.memory.goal.x} end})";
  sim::Timeline watched = run_of(script, 0);
  const double at_first = metric(watched, "goal");
  std::vector<float> values(watched.world().info().learning.observation_size());
  sim::Observation observation(values);
  watched.world().observe(0, observation, watched.scratch());
  EXPECT_EQ(values.back(), static_cast<float>(at_first));
  EXPECT_FALSE(watched.world().draw({}, watched.scratch()).fault);
  watched.step();
  EXPECT_EQ(metric(watched, "goal"), at_first);
  EXPECT_EQ(watched.world().hash(), run_of(script, 1).world().hash());
}

TEST(OrdinaryLua, ALongTickCanBeBrokenOffAndThenGivesTheSameResult) {
  const std::string script =
      "sandpit.on_tick(function(world) world.memory.n = math.random() world.agent('ann'):steer(1, 0) "
      "if world.tick == 3 then for i = 1, 1.5e8 do end end end)";
  sim::Timeline timeline = run_of(script, 2);
  const std::uint64_t before = timeline.world().hash();
  timeline.break_off_ticks_when([] { return true; });
  EXPECT_THROW(timeline.step(), Interrupted);
  EXPECT_FALSE(timeline.seek(5, [] { return false; }));
  EXPECT_EQ(timeline.world().hash(), before);
  timeline.break_off_ticks_when({});
  timeline.step();
  EXPECT_EQ(timeline.world().hash(), run_of(script, 3).world().hash());
}

}  // namespace
}  // namespace sandpit::test
