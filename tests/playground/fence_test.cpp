#include "sandpit/core/io/json.hpp"
#include "tests/support/level.hpp"
#include "tests/support/support.hpp"

// Each way in which a hand-in could know, command or change more than its own team may.
namespace sandpit::test {
namespace {

constexpr const char* rules = R"(
  SECRET = 7
  sandpit.limits{tag_reach = 1, attack_damage = 5, attack_reach = 2, attack_every = 1}
  sandpit.on_start(function(world) world.memory.score = 1 world.agent("own").memory.mark = 1 end)
  sandpit.on_tick(function(world) world.memory.draw = math.random() end)
  sandpit.leaf{name = "Win", tick = function(agent, world) world.finish() return true end}
  sandpit.leaf{name = "Measure", for_hand_ins = true, ports = {{name = "to", type = "place"}},
               tick = function(agent, world, ports) print(agent:distance(ports.to)) return true end}
  sandpit.metric{name = "score", value = function(world) return world.memory.score + world.agent("own").memory.mark end}
  sandpit.metric{name = "draw", value = function(world) return world.memory.draw end}
  sandpit.metric{name = "health", value = function(world) return world.agent("near").health end}
  sandpit.metric{name = "tagged", value = function(world) return world.agent("near").tagged_for end})";

/// Of team 1, "near" is in sight of "own", and "far" is behind a wall with the gem.
sim::Document arena(double near_x = 5) {
  return Level(Map::from_rows({"........#...", "........#...", "........#..."}))
      .script(rules, "rules")
      .tree(
          "Stay",
          R"({"type": "Sequence", "children": [{"type": "SetBlackboard", "params": {"key": "$alarm", "value": 1}}, {"type": "Idle"}]})")
      .agent("own", {1, 1}, "Stay", R"("team": 0, "notice": 0)")
      .agent("near", {near_x, 1}, "Stay", R"("team": 1)")
      .agent("far", {10, 1}, "Stay", R"("team": 1)")
      .event("item", R"("name": "gem", "at": [10, 0])")
      .document();
}

std::string each_tick(const std::string& body) {
  return cat("sandpit.on_tick(function(world) local own = world.agent('own') local near = own:seen()[1] ",
             body, " end)");
}

Value tree_of(std::string_view root) { return Value::Object{{"root", io::parse_json(root)}}; }

struct Game {
  sim::Timeline timeline;
  Names printed;

  Game(const sim::Document& scene, const std::vector<sim::Overrides::Player>& players, sim::Tick ticks = 2)
      : timeline(scene.with({.players = players})) {
    while (timeline.tick() < ticks) {
      timeline.step();
      std::ranges::copy(timeline.world().printed(), std::back_inserter(printed));
    }
  }
  explicit Game(const std::string& body, sim::Tick ticks = 2)
      : Game(arena(), {{0, each_tick(body)}}, ticks) {}

  std::string forfeits() const {
    Names texts;
    for (const sim::Forfeit& forfeit : timeline.world().forfeits()) texts.push_back(forfeit.text());
    return join(texts);
  }
};

TEST(Fence, AHandInCannotChangeTheWorldOrTheRules) {
  for (const char* body : {"own:put(7, 1)",
                           "own.speed = 20",
                           "own.sight = 64",
                           "own.fov = 360",
                           "own.radius = 0.1",
                           "own.team = 1",
                           "own.health = 1",
                           "own.tagged_for = 0",
                           "own.tree = 'Stay'",
                           "own.notice = 0",
                           "own.hearing = 64",
                           "own.barred_links = ''",
                           "own:remove()",
                           "near:remove()",
                           "near.health = 0",
                           "world.finish()",
                           "world.spawn{at = {2, 2}}",
                           "world.set_cost(8, 1, 1)",
                           "world.set_stance(0, 1, 'allied')",
                           "world.noise(9, 1, 9)",
                           "world.move_item('gem', 1, 1)",
                           "world.add_item(1, 1)",
                           "world.remove_item('gem')",
                           "world.set_door('x', 'open')",
                           "world.set_layer('a', 1, 1, 1)",
                           "world.fill_layer('a', 1)",
                           "world.set('$alarm', 2)",
                           "world.get('$alarm')",
                           "own:time_to(7, 1)"})
    EXPECT_TRUE(has_text(Game(body).forfeits(), "not a hand-in")) << body;
  for (const char* top : {"sandpit.limits{tag_reach = 64}", "sandpit.hand_in{team = 1, tree = 'Stay'}",
                          "sandpit.task{reward = print}", "sandpit.game{}"})
    EXPECT_TRUE(has_text(Game(arena(), {{0, top}}).forfeits(), "not a hand-in")) << top;
}

TEST(Fence, ItCommandsAndReadsTheMindsOfOnlyItsOwnTeam) {
  for (const char* body :
       {"near:steer(1, 0)",     "near:move(1, 0)",   "near:go_to(1, 1)",    "near:stop()",
        "near:face(0, 0)",      "near:forget()",     "near:say('x')",       "near:drop()",
        "near:tag(own)",        "near:attack(own)",  "near:signal()",       "near:chase(own)",
        "near:pick_up()",       "near.state = 'x'",  "near.memory.x = 1",   "near.memory = {}",
        "near:get('x')",        "near:set('x', 1)",  "near:seen()",         "near:heard()",
        "near:neighbours(64)",  "near:can_see(own)", "near:last_seen(own)", "print(near.route)",
        "own.steer(near, 1, 0)"})
    EXPECT_TRUE(has_text(Game(body).forfeits(), "not one of your team")) << body;
  for (const char* body : {"own:get('$alarm')", "own:get('$team1.plan')"})
    EXPECT_TRUE(has_text(Game(body).forfeits(), "only keys that begin with $team.")) << body;
}

TEST(Fence, ItKnowsOnlyWhatItsTeamSenses) {
  const Game game(
      "print(world.team, #world.agents(), #world.agents(1), #world.near(10, 1, 99), #own:neighbours(99), "
      "world.agent('far'), world.has('far'), near.x, near.name, SECRET, world.memory.score, "
      "own.memory.mark)");
  EXPECT_EQ(game.printed.back(), "0  1  1  2  1  nil  false  5.0  near  nil  nil  nil");
  for (const char* body : {"world.place('far')", "own:go_to('far')", "own:distance('far')",
                           "own:can_see('far')", "world.path(own, 'far')"})
    EXPECT_TRUE(has_text(Game(body).forfeits(), "knows of nothing called")) << body;

  // Once it has turned away, one that it remembers is where it was last seen, and so is what that carries.
  const sim::Document scene = arena().with({.scripts = {{"mover", R"(sandpit.on_tick(function(world)
    if world.tick == 3 then world.agent("near"):put(9, 0) end
    if world.tick == 4 then world.agent("near"):pick_up("gem") world.agent("near"):put(11, 2) end end))"}}});
  const std::string watcher =
      each_tick(R"(world.memory.near = world.memory.near or near near = world.memory.near
    print(near.exists, world.place(near).x, world.item("gem").y, world.item("gem").carrier, world.place("gem").y, (pcall(function() return near.x end))))");
  EXPECT_EQ(Game(scene, {{0, watcher}}, 8).printed.back(), "false  5.0  0.0  nil  0.0  false");
  const Game through_rules(arena(), {{0, {}, tree_of(R"({"type": "Measure", "params": {"to": "far"}})")}});
  EXPECT_TRUE(has_text(through_rules.forfeits(), "knows of nothing called"));
}

TEST(Fence, ATreeGetsOnlyTheLeavesThatAreMeantForIt) {
  Game game(arena(), {{0, {}, tree_of(R"({"type": "Win"})")}});
  EXPECT_TRUE(has_text(game.forfeits(), "not for this hand-in"));
  EXPECT_EQ(metric(game.timeline, "over"), 0);
  const std::string leaf = "sandpit.leaf{name = 'Own', tick = function() return true end}";
  EXPECT_TRUE(has_text(Game(arena(), {{1, leaf}, {0, {}, tree_of(R"({"type": "Own_1"})")}}).forfeits(),
                       "team 0 forfeits"));
}

TEST(Fence, NoHandInMakesTheRulesFailByItsKeys) {
  const sim::Document scene = arena().with({.scripts = {{"teller", R"(sandpit.on_tick(function(world)
    local own = world.agent("own") own:set("goal", {5, 0}) own:set("$team.plan", 1) own:get("other") end))"}}});
  EXPECT_EQ(Game(scene, {{0, each_tick("print(own:get('goal'), own:get('$team.plan'))")}}).printed.back(),
            "(5, 0)  1.0");
  Value tree = tree_of(R"({"type": "Idle"})");
  EXPECT_EQ(Game(scene, {{0, {}, tree}}).forfeits(), "");
  tree.set("blackboard", Value::Object{{"goal", 0.5}});
  EXPECT_TRUE(has_text(Game(scene, {{0, {}, tree}}).forfeits(), "holds a number"));
}

TEST(Fence, ItsMemoriesMetricsAndRandomNumbersAreItsOwn) {
  Game forger(
      arena(),
      {{0, each_tick("world.memory = {score = 9} own.memory.mark = 9 math.random() world.random_floor()") +
               " sandpit.metric{name = 'score', value = function() return 100 end} sandpit.param{name = "
               "'memory_size'}"}});
  Game honest(arena(), {});
  EXPECT_EQ(forger.forfeits(), "");
  EXPECT_EQ(metric(forger.timeline, "score"), 2);
  EXPECT_EQ(metric(forger.timeline, "draw"), metric(honest.timeline, "draw"));
}

TEST(Fence, ScriptsAndTreesKeepToTheScenesLimits) {
  const Value tagging = tree_of(
      R"({"type": "Sequence", "children": [{"type": "CanSee"}, {"type": "Tag", "params": {"reach": 64, "seconds": 600}}]})");
  const Value striking = tree_of(
      R"({"type": "Sequence", "children": [{"type": "CanSee"}, {"type": "Attack", "params": {"damage": 99, "reach": 64, "every": 0}}]})");
  for (const double near_x : {2.5, 5.0}) {
    const bool is_in_reach = near_x < 3;
    for (const sim::Overrides::Player& player :
         {sim::Overrides::Player{0, each_tick("own:tag(near, 600, 64)")}, {0, {}, tagging}}) {
      Game game(arena(near_x), {player});
      EXPECT_NEAR(metric(game.timeline, "tagged"), is_in_reach ? 3 : 0, 0.1);
    }
    for (const sim::Overrides::Player& player :
         {sim::Overrides::Player{0, each_tick("own:attack(near, 99, 64, 0)")}, {0, {}, striking}}) {
      Game game(arena(near_x), {player}, 90);
      EXPECT_EQ(metric(game.timeline, "health"), is_in_reach ? 90 : 100);
    }
  }
  Game runner("own:move(1000, 0)", 60);
  EXPECT_LE(agent_named(runner.timeline, "own").position.x, 4);
}

TEST(Fence, ATreeSharesOnlyItsTeamsKeys) {
  for (const char* key : {"$alarm", "$team1.plan"}) {
    const Value tree = tree_of(cat(R"({"type": "Script", "params": {"code": ")", key, R"( := 2"}})"));
    EXPECT_TRUE(has_text(Game(arena(), {{0, {}, tree}}).forfeits(), key));
  }
  // Two players may use the same names for different things.
  const auto player = [](int team, const std::string& value) {
    Value tree = tree_of(R"({"type": "Report"})");
    tree.set("blackboard", Value::Object{{"$team.plan", io::parse_json(value)}});
    return sim::Overrides::Player{team,
                                  cat("sandpit.leaf{name = 'Report', tick = function(agent) print(", team,
                                      ", agent:get('$team.plan')) return true end}"),
                                  tree};
  };
  EXPECT_EQ(Game(arena(), {player(0, "true"), player(1, R"("raid")")}, 1).printed,
            (Names{"0  true", "1  raid", "1  raid"}));
}

TEST(Fence, AFailureForfeitsOnlyThatTeamsGame) {
  const std::string walker =
      "sandpit.on_start(function(world) for _, one in ipairs(world.agents()) do one:steer(0, 1) end end)";
  for (const std::string& script :
       {std::string("if then"), std::string("error('no')"), each_tick("own:steer(0, 1) error('no')"),
        each_tick("own.memory.f = function() end"), each_tick("('x'):rep(1e9)"),
        each_tick("table.move({}, 1, 1e12, 2)")}) {
    Game game(arena(), {{0, script}, {1, walker}}, 30);
    EXPECT_TRUE(game.forfeits().starts_with("team 0 forfeits: script \"player 0\", line 1"))
        << game.forfeits();
    EXPECT_EQ(game.timeline.world().forfeits().size(), 1);
    EXPECT_EQ(agent_named(game.timeline, "own").position.y, 1);
    EXPECT_GT(agent_named(game.timeline, "near").position.y, 1.2);
  }
  // Each of these calls is within its own budget.
  EXPECT_TRUE(has_text(Game("for _ = 1, 600 do local text = (''):rep(1e4) end", 60).forfeits(), "budget"));
}

TEST(Fence, AGameWithPlayersRewindsAndReloadsBitForBit) {
  const std::string script = each_tick(
      "own.memory.n = math.random() world.memory.n = own.memory.n own:steer(own.memory.n, 0) "
      "assert(world.tick < 20)");
  Game game(arena(), {{0, script}}, 30);
  const std::uint64_t hash = game.timeline.world().hash();
  for (const sim::Tick tick : {25, 10, 0}) {
    game.timeline.seek(tick);
    sim::Timeline again(reloaded(game.timeline.snapshot()));
    again.seek(30);
    EXPECT_EQ(again.world().hash(), hash);
    EXPECT_EQ(again.world().forfeits().size(), 1);
  }
}

TEST(Fence, AScriptThatHasLoadedCannotBeDeclaredAHandIn) {
  const Level level =
      Level(Map(2, 2)).script("", "flock").script("sandpit.hand_in{team = 1, script = 'flock'}");
  EXPECT_TRUE(has_text(error_of([&level] { level.document(); }), "must come after"));
}

}  // namespace
}  // namespace sandpit::test
