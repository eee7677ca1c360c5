#include <filesystem>

#include "sandpit/core/io/csv.hpp"
#include "sandpit/core/io/file.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

namespace fs = std::filesystem;
using Record = std::map<std::string, std::string>;

/// By the first column.
std::map<std::string, Record> records_of(const std::string& text) {
  io::CsvReader reader(text);
  Names titles;
  reader.next(titles);
  std::map<std::string, Record> records;
  for (Names fields; reader.next(fields);) {
    EXPECT_EQ(fields.size(), titles.size());
    for (std::size_t i = 0; i < fields.size(); ++i) records[fields[0]][titles.at(i)] = fields[i];
  }
  return records;
}

std::string exercise_path(const std::string& name) {
  return source_path(cat("examples/exercises/", name, "/check-", name, ".json"));
}

TEST(Exercises, OnlyTheRightAnswerGetsFullMarks) {
  SKIP_UNDER_SANITIZERS();
  for (const auto& [name, file] : std::map<std::string, std::string>{{"heuristic", "heuristic.lua"},
                                                                     {"guard", "Guard.json"},
                                                                     {"flock", "flock.lua"},
                                                                     {"steering", "steering.lua"},
                                                                     {"machine", "Miner.json"},
                                                                     {"utility", "Villager.json"},
                                                                     {"planner", "Burglar.json"}}) {
    SCOPED_TRACE(name);
    const TemporaryFolder folder;
    const std::string solution = source_path("tests/lab/solutions/" + file);
    const std::string extension = io::extension_of(file);
    fs::copy(source_path("tests/lab/wrong/" + name), folder / "class");
    fs::copy(solution, folder / ("class/right" + extension));
    fs::copy(source_path(cat("examples/exercises/", name, "/", file)),
             folder / ("class/starter" + extension));
    if (extension == ".lua") folder.write("class/empty.lua", "");
    // With seeds that the exercises were not tuned on.
    const Outcome graded = sandpit(
        {"grade", exercise_path(name), folder / "class", "--seed", "9001", "--failures", folder / "failed"});
    const auto marks = records_of(graded.out);
    EXPECT_GE(marks.size(), 4) << graded.err;
    for (const auto& [student, mark] : marks)
      EXPECT_EQ(mark.at("points") == "10", student == "right") << student;
    if (extension == ".lua") {
      EXPECT_EQ(marks.at("empty").at("points"), "0");
    }
    const Outcome starter = sandpit({"check", exercise_path(name), "--failures", folder / "failed"});
    EXPECT_EQ(starter.code, 1) << starter.err;
    EXPECT_EQ(starter.err, "");
    const Outcome solved = sandpit({"check", exercise_path(name), extension == ".lua" ? "--script" : "--tree",
                                    cat(fs::path(file).stem().string(), "=", solution)});
    EXPECT_EQ(solved.code, 0) << solved.out << solved.err;
  }
}

constexpr const char* short_exercise =
    R"json({"format": "sandpit.experiment", "version": 2, "seeds": 2, "ticks": 30,
  "expect": [{"name": "=moves", "test": "min(moving) == 1", "points": 2.5}, "max(agents) == 1"],
  "scene": {"scene": "playground", "trees": {}, "events": [{"type": "spawn", "at": [2, 2]}],
            "scripts": {"rules": "sandpit.hand_in{team = 1, script = 'walk'}"}}})json";
constexpr const char* walker =
    "sandpit.on_start(function(world) print('off, \"now\"') world.agents()[1]:steer(1, 0) end)";

TEST(Grade, ABadFileCostsOnlyItsOwnRow) {
  const TemporaryFolder folder;
  fs::create_directories(folder / "class/Dee, D./work");
  folder.write("class/=cmd().lua", walker);
  folder.write("class/Dee, D./work/walk.lua", cat("\xEF\xBB\xBF-- mine\r\n", walker));
  folder.write("class/Dee, D./work/old.lua", "if then");
  folder.write("class/Dee, D./work/exercise.json", short_exercise);
  folder.write("class/idle.lua", "#!/usr/bin/lua");
  folder.write("class/syntax.lua", "\nif then");
  folder.write("class/late.lua",
               "sandpit.on_tick(function(world) print(world.tick) assert(world.tick < 2, 'oh') end)");
  folder.write("class/latin.lua", "print('\xE9')");
  folder.write("class/essay.docx", "PK");
  folder.write("class/tree.json", R"({"format": "sandpit.tree", "version": 1, "root": {"type": "Idle"}})");
  folder.write("class/.DS_Store", "");
  fs::create_symlink(folder / "class/=cmd().lua", folder / "class/link.lua");
  const Names command{"grade", folder.write("walk.json", short_exercise), folder / "class", "--failures",
                      folder / "failed"};
  const Outcome graded = sandpit(command);
  EXPECT_EQ(graded.code, 0) << graded.err;
  EXPECT_TRUE(graded.out.starts_with("name,points,\"'=moves\",max(agents) == 1,error,prints,saved\n"))
      << graded.out;
  const auto marks = records_of(graded.out);
  ASSERT_EQ(marks.size(), 9);
  for (const char* name : {"'=cmd()", "Dee, D."}) {
    EXPECT_EQ(marks.at(name).at("points"), "3.5");
    EXPECT_EQ(marks.at(name).at("prints"), "off, \"now\"");
  }
  EXPECT_EQ(marks.at("idle").at("points"), "1");
  for (const auto& [name, error] : Record{{"syntax", "line 2"},
                                          {"late", "line 1, tick 2: oh"},
                                          {"latin", "not valid UTF-8"},
                                          {"essay", "expected a .lua script"},
                                          {"tree", "expected a .lua script"},
                                          {"link", "not a plain file"}}) {
    EXPECT_EQ(marks.at(name).at("points"), "0");
    EXPECT_TRUE(has_text(marks.at(name).at("error"), error));
  }
  EXPECT_TRUE(has_text(sandpit({"run", marks.at("late").at("saved"), "--ticks", "0"}).out, "tick 2: oh"));
  Names alone = command;
  alone.insert(alone.end(), {"--threads", "1"});
  EXPECT_EQ(sandpit(alone).out, graded.out);
}

TEST(Grade, ALooseFileAndAFolderOfOneStudentAreNotChosenBetween) {
  const TemporaryFolder folder;
  fs::create_directories(folder / "class/bob");
  folder.write("class/bob.lua", walker);
  folder.write("class/bob/flock.lua", walker);
  const Outcome outcome =
      sandpit({"grade", source_path("examples/exercises/flock/check-flock.json"), folder / "class"});
  EXPECT_TRUE(has_text(records_of(outcome.out).at("bob").at("error"), "only one of these can count"));
}

TEST(Grade, AStarterThatDoesNothingFailsTheCheck) {
  const TemporaryFolder folder;
  folder.write("walk.lua", "-- To do.");
  const std::string varied =
      replaced(short_exercise, R"("seeds": 2,)", R"("vary": {"script:walk": ["walk.lua"]},)");
  EXPECT_EQ(sandpit({"check", folder.write("walk.json", varied), "--failures", folder / "failed"}).code, 1);
}

TEST(Grade, RefusesAnExerciseWhoseHandInIsNotFenced) {
  const TemporaryFolder folder;
  folder.write("ann.lua", walker);
  const Outcome outcome = sandpit(
      {"grade", folder.write("open.json", replaced(short_exercise, "sandpit.hand_in", "-- ")), folder / ""});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has_text(outcome.err, "sandpit.hand_in"));
}

TEST(Tournament, EveryoneMeetsEveryoneOnBothSidesAndEachMatchReopens) {
  SKIP_UNDER_SANITIZERS();
  for (const auto& [game, best] : Record{{"squad", "focus-fire"}, {"capture-the-flag", "balanced"}}) {
    const TemporaryFolder folder;
    fs::copy(source_path("examples/games/" + game), folder / "league");
    folder.write("league/broken.lua", "if then");
    folder.write("league/cheat.lua", "sandpit.on_tick(function(world) world.finish() end)");
    const Outcome outcome = sandpit({"tournament", game, folder / "league", "--seeds", "2", "--seed", "9001",
                                     "--matches", folder / "matches"});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_TRUE(has_text(outcome.out, cat("error\n", best, ",16,")));
    for (const auto& [name, row] : records_of(outcome.out)) {
      EXPECT_EQ(row.at("forfeits") != "0", name == "broken" || name == "cheat")
          << name << ": " << row.at("error");
      EXPECT_LE(parse_number(row.at("low")), parse_number(row.at("share")));
      EXPECT_LT(parse_number(row.at("low")), parse_number(row.at("high")));
    }
    const Record match = records_of(io::read_file(folder / "matches/matches.csv")).at(best);
    const Value metrics =
        sandpit({"run", match.at("file"), "--ticks", match.at("ticks")}).json().at("metrics");
    EXPECT_EQ(metrics.at(game == "squad" ? "soldiers" : "blue").as_number(),
              parse_number(match.at("first_score")));
  }
}

TEST(Player, ARunGoesOnAfterAForfeitAndReportsIt) {
  const TemporaryFolder folder;
  const Outcome outcome = sandpit({"run", "playground", "--preset", "squad", "--ticks", "5", "--player",
                                   "5=" + folder.write("bad.lua", "if then")});
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(outcome.json().at("forfeits").as_array().at(0).at("team"), Value(5));
  EXPECT_GT(outcome.json().at("metrics").at("moving").as_number(), 0);
  EXPECT_TRUE(has_text(sandpit({"run", "mingle", "--ticks", "1", "--player", "0=" + folder / "bad.lua"}).err,
                       "takes no players"));
  EXPECT_TRUE(
      has_text(sandpit({"run", "playground", "--ticks", "1", "--player", "red=" + folder / "bad.lua"}).err,
               "from 0 to 7"));
}

}  // namespace
}  // namespace sandpit::test
