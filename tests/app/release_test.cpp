#include <filesystem>
#include <map>
#include <set>

#include "app/editor/model/scoreboard.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/detail/packing.hpp"
#include "tests/support/process.hpp"

/// The two promises: what a release saved still opens, and what was written against it still works.
namespace sandpit::test {
namespace {

std::string fixture(const std::string& name) { return source_path("tests/fixtures/" + name); }

Names scene_fixtures() {
  Names paths;
  for (const auto& entry : std::filesystem::directory_iterator(fixture(""))) {
    if (entry.path().filename().string().starts_with("scene-")) paths.push_back(entry.path());
  }
  return paths;
}

TEST(Fixtures, AreAsTheyWereSaved) {
  const std::string sums = source_path("tests/fixtures.sha256");
  Process check({"sha256sum", "--check", "--quiet", sums}, {"--chdir=" + fixture("")});
  EXPECT_EQ(check.wait(), 0) << "a fixture is never regenerated:\n" << check.out() << check.err();
  const std::string listed = io::read_file(sums);
  for (const auto& entry : std::filesystem::directory_iterator(fixture("")))
    EXPECT_TRUE(has_text(listed, cat("  ", entry.path().filename().string(), "\n")));
}

TEST(Fixtures, EverySceneOpensWholeAndPlaysOn) {
  Names unseen = catalog().scene_names();
  for (const std::string& path : scene_fixtures()) {
    SCOPED_TRACE(path);
    const Value file = io::parse_json(io::read_file(path));
    Warnings warnings;
    const sim::Document document = catalog().load_document(path, warnings);
    EXPECT_EQ(warnings, Warnings());
    ASSERT_TRUE(document.saved.world);
    EXPECT_EQ(document.saved.world->tick(), file.at("tick").as_integer());
    EXPECT_EQ(document.events.size(), file.at("events").as_array().size());
    sim::Timeline timeline(document);
    timeline.seek(document.tick + 60);
    EXPECT_EQ(reloaded(timeline.snapshot()).saved.world->hash(), timeline.world().hash());
    std::erase(unseen, document.scene->info.name);
  }
  EXPECT_EQ(unseen, Names()) << "each scene needs a fixture";
}

/// Release 1 saved every array plainly, and each enum as its number.
bool is_same_value(const Value& old, const Value& now, bool is_from_release_1) {
  if (old == now) return true;
  sim::detail::Packer packer;
  if (old.is_text() && now.find("zstd") != nullptr) return packer.unpack(old) == packer.unpack(now);
  return is_from_release_1 && old.is_integer() && now.is_text();
}

/// Finds the values of a saved file that are not in the same place once it has been read and written again.
struct ValueComparison {
  bool is_from_release_1 = false;
  std::set<std::string> lost;
  int kept = 0;

  void compare(const Value& old, const Value* now, const std::string& place) {
    const bool are_lists = now != nullptr && old.is_array() && now->is_array();
    if (now != nullptr && old.is_object()) {
      for (const auto& [key, member] : old.as_object()) compare(member, now->find(key), cat(place, ".", key));
    } else if (are_lists && old.as_array().size() == now->as_array().size()) {
      for (std::size_t i = 0; i < old.as_array().size(); ++i)
        compare(old.as_array()[i], &now->as_array()[i], place);
    } else if (now != nullptr && is_same_value(old, *now, is_from_release_1)) {
      ++kept;
    } else {
      lost.insert(place);
    }
  }
};

Value read_and_written(const std::string& path) {
  Warnings warnings;
  return sim::plain_scene_value(catalog().load_document(path, warnings));
}

const std::set<std::string> runners{"state.enemy.body", "state.player.body", "state.player.motion",
                                    "state.player.random"};

const std::set<std::string> reasons{"state.roles.reason", "state.roles.since"};

/// What migrations put elsewhere, or drop with a rule. The next three tests follow what has moved.
const std::map<std::string, std::set<std::string>> moved_fields{
    {"scene-v1-hide-and-seek.json", {"state.hider", "state.seeker", "state.sighting_ticks"}},
    {"scene-v2-hide-and-seek.json",
     {"state.control.body", "state.control.is_crosswise", "state.control.worked", "state.players.legs.random",
      "state.players.legs.route", "state.players.legs.ticks_to_replan", "state.players.memory",
      // Its Search is now SearchPlace.
      "state.trees.Seeker.root.children.children.children.type",
      "trees.Seeker.root.children.children.children.type"}},
    {"scene-v2-playground.json", reasons},
    {"scene-v2-edited-in-play.json", reasons},
    {"scene-v1-mingle.json", {"state.bodies"}},
    {"scene-v2-mingle.json", {"state.bodies"}},
    {"scene-v1-terrain.json", runners},
    {"scene-v2-terrain.json", runners},
    {"scene-v2-terrain-tag.json", runners},
    {"scene-v2-space-monster.json", {"params.packs", "state.params.packs"}}};

TEST(Fixtures, EveryMigrationKeepsTheValuesThatWereSaved) {
  for (const std::string& path : scene_fixtures()) {
    SCOPED_TRACE(path);
    Value file = io::parse_json(io::read_file(path));
    if (file.at("version") == Value(3)) continue;  // Which needs no migration.
    sim::member_of(file, "state").erase("state_version");
    const Value now = read_and_written(path);
    ValueComparison values{file.at("version") == Value(1)};
    for (const char* key :
         {"seed", "params", "map", "trees", "events", "tick", "state", "breakpoints", "bookmarks"}) {
      if (const Value* old = file.find(key)) values.compare(*old, now.find(key), key);
    }
    const auto moved = moved_fields.find(path.substr(path.rfind("scene-")));
    EXPECT_EQ(values.lost, moved != moved_fields.end() ? moved->second : std::set<std::string>());
    EXPECT_GT(values.kept, 20);
  }
}

TEST(Fixtures, BodiesThatJoinedTheCastKeepTheirPlacesAndHeadings) {
  for (const char* name : {"v1-mingle", "v2-mingle", "v1-terrain", "v2-terrain", "v2-terrain-tag"}) {
    const std::string path = fixture(cat("scene-", name, ".json"));
    const Value old = io::parse_json(io::read_file(path)).at("state");
    const Value cast = read_and_written(path).at("state").at("cast");
    const Value::Array bodies = old.find("bodies") != nullptr
                                    ? old.at("bodies").as_array()
                                    : Value::Array{old.at("enemy").at("body"), old.at("player").at("body")};
    ASSERT_EQ(cast.at("characters").as_array().size(), bodies.size()) << name;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      EXPECT_EQ(cast.at("traffic").at("walkers").as_array()[i].at("position"), bodies[i].at("position"))
          << name;
      EXPECT_EQ(cast.at("characters").as_array()[i].at("facing"), bodies[i].at("heading")) << name;
    }
  }
}

TEST(Fixtures, AnAgentKeepsTheReasonForWhatItIsDoing) {
  const std::string path = fixture("scene-v2-playground.json");
  const Value old = io::parse_json(io::read_file(path)).at("state").at("roles").as_array().at(0);
  const Value role = read_and_written(path).at("state").at("roles").as_array().at(0);
  const Value& beginning = role.at("beginnings").as_array().at(0);
  EXPECT_EQ(beginning.at("text"), old.at("reason"));
  EXPECT_EQ(beginning.at("time"), old.at("since"));
}

TEST(Fixtures, HideAndSeeksPlayersKeepWhatTheyKnew) {
  const std::string path = fixture("scene-v1-hide-and-seek.json");
  const Value old = io::parse_json(io::read_file(path)).at("state");
  const Value now = read_and_written(path).at("state");
  const Value& hider = now.at("players").as_array().at(0);
  EXPECT_EQ(hider.at("target"), old.at("hider").at("hiding_place"));
  const Value::Array& characters = now.at("cast").at("characters").as_array();
  EXPECT_EQ(characters.at(0).at("random"), old.at("hider").at("legs").at("random"));
  EXPECT_EQ(characters.at(1).at("random"), old.at("seeker").at("legs").at("random"));
  ValueComparison search;
  for (const char* key : {"tools", "searched", "suspicion"})
    search.compare(old.at("seeker").at(key), now.at("search").find(key), key);
  EXPECT_EQ(search.lost, std::set<std::string>());
  EXPECT_EQ(now.at("kinds"),
            Value(Names{"hider", "seeker", "plank", "plank", "long-plank", "box", "box", "ramp", "ramp"}));
}

// A scene whose rules change on purpose gets a new state version, and is then excused.
TEST(Fixtures, UnderUnchangedRulesEachReplaysToItsHash) {
  for (const std::string& path : scene_fixtures()) {
    const Value file = io::parse_json(io::read_file(path));
    const sim::SceneInfo& info = catalog().scene(file.text_at("scene")).info;
    const Value* version = file.at("state").find("state_version");
    if ((version != nullptr ? version->as_integer() : 1) < info.state_version()) continue;
    EXPECT_EQ(sandpit({"run", path, "--ticks", "0"}).json().text_at("hash"), file.text_at("hash")) << path;
    EXPECT_EQ(sandpit({"run", path, "--ticks", "0", "--replay"}).json().text_at("hash"), file.text_at("hash"))
        << path;
    const Outcome rewound = sandpit({"run", path, "--ticks", "0", "--seek", "1"});
    EXPECT_EQ(rewound.err, "") << path;
    EXPECT_TRUE(has_text(rewound.out, R"("tick":1,)")) << path;
  }
}

TEST(Fixtures, TheMapsTheLabsAndTheScoreboardsFilesStillOpen) {
  Warnings warnings;
  EXPECT_EQ(catalog().load_map(fixture("map-v1.json"), warnings), Map::from_rows({"..#.", ".3#.", "...."}));
  const std::string rows = io::read_file(fixture("text-sweep-v1.csv"));
  EXPECT_EQ(sandpit({"merge", fixture("text-sweep-v1.csv")}).out, rows);
  const TemporaryFolder folder;  // It resumes only if the experiment still has that fingerprint.
  EXPECT_TRUE(has_text(
      sandpit({"sweep", fixture("text-experiment-v1.json"), "--out", folder.write("rows.csv", rows)}).err,
      "has 4 rows already"));
  const std::string newer_rows = io::read_file(fixture("text-sweep-v2.csv"));
  EXPECT_EQ(sandpit({"merge", fixture("text-sweep-v2.csv")}).out, newer_rows);
  EXPECT_TRUE(has_text(
      sandpit({"sweep", fixture("text-experiment-v2.json"), "--out", folder.write("newer.csv", newer_rows)})
          .err,
      "had other rules"));  // The same sweep, but the playground has changed since.
  EXPECT_EQ(
      app::editor::Score::from_value(io::parse_json(io::read_file(fixture("text-score-v1.json")))).score,
      412);
}

TEST(Golden, NoHashHasChanged) {
  SKIP_UNDER_SANITIZERS();
  Process print({source_path("tests/golden/print.sh"), sandpit_command({})[0]});
  ASSERT_EQ(print.wait(), 0) << print.err();
  EXPECT_EQ(print.out(), io::read_file(source_path("tests/golden/hashes.txt")))
      << "if that is deliberate, run tools/update-golden.sh";
}

}  // namespace
}  // namespace sandpit::test
