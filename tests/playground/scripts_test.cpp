#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/work.hpp"
#include "tests/support/level.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

constexpr const char* tally =
    R"(sandpit.param{name = "bonus", default = 1, min = 0, max = 5, help = "Points for an arrival."}
sandpit.leaf{name = "Tally", help = "Scores.", tick = function(agent, world, ports)
  world.memory.points = (world.memory.points or 0) + world.params.bonus
  agent.memory.arrived = world.tick
  return "success"
end}
sandpit.metric{name = "points", value = function(world) return world.memory.points or 0 end})";

Level tallying(const std::string& script = tally) {
  return Level(Map::from_rows({"........", "...#....", "........"}))
      .tree(
          "Walker",
          R"({"type": "Sequence", "children": [{"type": "GoTo", "params": {"to": "{goal}"}}, {"type": "Tally"}, {"type": "Wait", "params": {"seconds": 600}}]})")
      .script(script)
      .agent("ann", {0, 1}, "Walker", R"("team": 1, "radius": 0.4, "speed": 3, "keys": {"goal": [7, 1]})");
}

TEST(Scripts, RunSweepAndAreReplacedFromTheCommandLine) {
  const TemporaryFolder folder;
  const std::string scene = folder.write("scene.json", io::json_text(tallying().file()));
  const auto points = [&](Names options, const std::string& file) {
    options.insert(options.begin(), {"run", file, "--ticks", "300"});
    return sandpit(options).json().at("metrics").at("points").as_number();
  };
  EXPECT_EQ(points({}, scene), 1);
  EXPECT_EQ(points({"--set", "bonus=2.5"}, scene), 2.5);
  const std::string doubled =
      "main=" + folder.write("double.lua",
                             "\xEF\xBB\xBF" + replaced(tally, "+ world.params", "+ 2 *\r\n world.params"));
  EXPECT_EQ(points({"--script", doubled, "--set", "bonus=3"}, scene), 6);
  Value bare = tallying().file();
  bare.erase("scripts");
  EXPECT_EQ(points({"--script", doubled}, folder.write("bare.json", io::json_text(bare))), 2);
  sandpit({"run", scene, "--ticks", "20", "--save", folder / "early.json"});
  EXPECT_EQ(points({"--script", doubled, "--set", "bonus=4"}, folder / "early.json"), 8);

  const Outcome swept = sandpit({"sweep", scene, "--vary", "bonus=1,4", "--ticks", "300"});
  EXPECT_TRUE(has_text(swept.out, "over,points,error"));
  EXPECT_TRUE(has_text(
      swept.out, cat("2,1,4,300,",
                     sandpit({"run", scene, "--ticks", "300", "--set", "bonus=4"}).json().text_at("hash"))));
  EXPECT_TRUE(has_text(
      sandpit({"run", scene, "--ticks", "1", "--script", "main=" + folder.write("none.lua", "")}).err,
      "Tally"));
  EXPECT_TRUE(has_text(sandpit({"run", scene, "--ticks", "1", "--event",
                                R"({"type": "spawn", "at": [1, 1], "tree": "Walkr"})"})
                           .err,
                       "did you mean \"Walker\""));
}

TEST(Scripts, AnErrorNamesScriptLineTickAndAgent) {
  const TemporaryFolder folder;
  const Level level = tallying(
      replaced(tally, "agent.memory.arrived = world.tick", "print('about to') agent.memory.no.such = 1"));
  sim::Timeline sound(tallying().document());
  while (metric(sound, "points") == 0) sound.step();
  const Outcome outcome =
      sandpit({"run", folder.write("scene.json", io::json_text(level.file())), "--ticks", "300"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has_text(outcome.err, cat("script \"main\", line 4, tick ", sound.tick(),
                                        ", agent \"ann\": attempt to index a nil value")));
  EXPECT_TRUE(has_text(outcome.err, "about to"));

  sim::Timeline kept(level.document(), [](const std::string&) {});
  kept.seek(300);
  EXPECT_EQ(reloaded(kept.snapshot()).saved.world->fault()->tick, sound.tick());
  EXPECT_TRUE(has_text(error_of([] { tallying("\n\nlocal x = = 1").document(); }), "line 3"));
}

TEST(Scripts, BadDeclarationsSayWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"sandpit.param{name = 'a', defualt = 1}", "did you mean \"default\""},
      {"sandpit.param{name = 'a', default = 9, max = 5}", "outside the range"},
      {"sandpit.param{name = 'a,b'}", "expected a letter"},
      {"sandpit.param{name = 'seed'}", "is taken"},
      {"sandpit.param{name = 'a'} sandpit.param{name = 'a'}", "declared already"},
      {"sandpit.leaf{name = 'A'}", "tick"},
      {"sandpit.leaf{name = 'Sequence', tick = print}", "already"},
      {"sandpit.metric{name = 'm', value = 3}", "expected a function"},
      {"sandpit.lief{}", "did you mean \"leaf\""}};
  for (const auto& [script, message] : cases)
    EXPECT_TRUE(has_text(error_of([&text = script] { Level(Map(2, 2)).script(text).document(); }), message));
}

TEST(Scripts, ABeginnersSlipsAreNamed) {
  const TemporaryFolder folder;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"sandpit.param{name = 'bonus'} sandpit.on_tick(function(w) print(w.params.bonsu) end)",
       "did you mean \"bonus\""},
      {"sandpit.on_tick(function(w) w.set('$alarm', true) end)", "once a tree uses or declares it"},
      {"sandpit.on_tick(function(w) w.spawn{at = {1, 1}, sped = 3} end)",
       "unknown field \"sped\"; did you mean \"speed\""},
      {"sandpit.on_tick(function(w) local a = w.spawn{at = {1, 2}} a:say(3) print('y', w.spawn{at = a}.y) "
       "end)",
       "y  2"},
      {"function on_tick(w) end", "Add the line sandpit.on_tick(on_tick)"}};
  for (const auto& [script, message] : cases) {
    const std::string scene =
        folder.write("scene.json", io::json_text(Level(Map(4, 4)).script(script).file()));
    EXPECT_TRUE(has_text(sandpit({"run", scene, "--ticks", "1"}).err, message));
  }
}

TEST(Scripts, ASweepSaysWhenOneIsEditedMidRunAndTheEditorsUsesTheNewest) {
  Level level = tallying();
  level.event(Value::Object{{"tick", 749},
                            {"type", "script"},
                            {"name", "main"},
                            {"source", replaced(tally, "+ world.params", "+ 2 * world.params")}});
  sim::Timeline timeline(level.document().with({}));
  timeline.seek(300);
  EXPECT_EQ(metric(timeline, "points"), 2);
}

TEST(Scripts, ALeafHasPortsAndEachEnterHasItsExit) {
  sim::Timeline timeline(
      Level(Map(9, 9))
          .script(R"(
    sandpit.leaf{name = "Probe", ports = {{name = "n", default = 2}, {name = "at", type = "place"}, {name = "into", type = "key", default = "out"}},
      enter = function(agent, world, ports) print("enter", ports.n, ports.at.x) end,
      tick = function(agent, world, ports) ports.into = {agent, agent} agent:steer(1, 0) return "running" end,
      exit = function(agent, world, ports, reason) print(reason, #agent:get("out"), agent:get("out")[1] == agent) end})")
          .tree(
              "T",
              R"({"type": "Sequence", "children": [{"type": "ForceSuccess", "children": [{"type": "Timeout", "params": {"seconds": 0.5}, "children": [
       {"type": "Probe", "params": {"n": 5, "at": "{goal}"}}]}]}, {"type": "Idle"}]})")
          .agent("ann", {1, 1}, "T", R"("keys": {"goal": [7, 1]})")
          .document());
  Names lines;
  while (timeline.tick() < 90) {
    timeline.step();
    std::ranges::copy(timeline.world().printed(), std::back_inserter(lines));
  }
  EXPECT_EQ(lines, (Names{"enter  5.0  7.0", "halted  2  true"}));
  EXPECT_NEAR(agent_named(timeline, "ann").position.x, 1.5, 0.05);
  EXPECT_EQ(agent_named(timeline, "ann").velocity, Vec2());
}

TEST(Scripts, NeighboursAreThoseOfALookAtEveryone) {
  for_seeds(amount(10, 200), [](Random& random) {
    sim::Timeline timeline(Level(Map(30, 30))
                               .event("group", R"("from": [0, 0], "to": [29, 29], "count": 80)")
                               .script(R"(
      sandpit.on_tick(function(world)
        for _, agent in ipairs(world.agents()) do
          agent:steer(math.random() - 0.5, math.random() - 0.5)
          local range, expected, last = math.random() * 12, 0, 0
          for _, other in ipairs(world.agents()) do
            if other ~= agent and agent:distance(other) <= range then expected = expected + 1 end
          end
          local found = agent:neighbours(range)
          assert(#found == expected)
          for _, other in ipairs(found) do assert(agent:distance(other) >= last) last = agent:distance(other) end
          world.memory.pairs = (world.memory.pairs or 0) + expected
        end
      end)
      sandpit.metric{name = "pairs", value = function(world) return world.memory.pairs end})")
                               .document(random.below(1000)));
    timeline.seek(4);
    EXPECT_GT(metric(timeline, "pairs"), 1000);
  });
}

TEST(Scripts, BirthsDeathsAndMemoriesRewindAndReloadBitForBit) {
  const sim::Document document = Level(Map(20, 20))
                                     .tree("T", R"({"type": "Live"})")
                                     .agent("eve", {9, 9}, "T")
                                     .script(R"(
    sandpit.leaf{name = "Live", tick = function(agent, world)
      local me = agent.memory
      me.trail = me.trail or {}
      me.trail[#me.trail % 5 + 1] = {agent.x, math.sin(world.time), ok = true}
      agent:steer(math.cos(agent.id + world.time) * 3, math.random() * 2 - 1)
      if math.random() < 0.04 and #world.agents() < 40 then world.spawn{at = agent.position, tree = "T"}.memory.mother = agent end
      if me.mother and not me.mother.exists and math.random() < 0.02 or agent.id == 0 and world.tick > 100 then agent:remove() end
      return "running"
    end})")
                                     .document();
  sim::Timeline timeline(document);
  std::vector<std::uint64_t> hashes;
  for (; timeline.tick() <= 240; timeline.step()) hashes.push_back(timeline.world().hash());
  EXPECT_GT(metric(timeline, "agents"), 10);
  for (const sim::Tick tick : {200, 3, 121}) {
    timeline.seek(tick);
    EXPECT_EQ(timeline.world().hash(), hashes[tick]);
    sim::Timeline again(reloaded(timeline.snapshot()));
    for (; again.tick() < 240; again.step()) again.scratch().reset();
    EXPECT_EQ(again.world().hash(), hashes[240]);
  }
}

TEST(Scripts, ThirtyLinesMakeAFlock) {
  SKIP_UNDER_SANITIZERS();
  const std::string boids = io::read_file(source_path("examples/playground/boids.lua"));
  EXPECT_LE(std::ranges::count(boids, '\n'), 30);
  const auto agreement = [&boids](double alignment) {
    sim::Document document = Level(Map(32, 20)).script(boids).document();
    document.set_param("alignment", alignment);
    sim::Timeline timeline(document);
    timeline.seek(900);
    double sum = 0;
    int pairs = 0;
    const std::vector<Seen> all = agents_of(timeline);
    for (const Seen& a : all) {
      for (const Seen& b : all) {
        if (&a == &b || distance(a.position, b.position) > 2) continue;
        sum += dot(unit_or(a.velocity), unit_or(b.velocity));
        ++pairs;
      }
    }
    return sum / pairs;
  };
  EXPECT_GT(agreement(2), 0.7);
  EXPECT_GT(agreement(2), agreement(0));
}

TEST(Scripts, TheAnnotationsAreCurrent) {
  EXPECT_TRUE(sandpit({"reference", "lua-annotations"}).out ==
              io::read_file(source_path("examples/playground/sandpit.lua")))
      << "run tools/update-docs.sh";
}

}  // namespace
}  // namespace sandpit::test
