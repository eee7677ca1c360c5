#include <filesystem>
#include <map>

#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/lab/condition.hpp"
#include "tests/record/recordings.hpp"

namespace sandpit::test {
namespace {

/// Three frames. `odd` goes into the guard's keys in the last.
std::string desync(const std::string& odd, double time = 0) {
  std::string text = recording_header;
  for (int frame = 0; frame < 3; ++frame)
    text += cat(R"({"time": )", time + frame, R"(, "agents": [{"id": 7, "at": [1, 2], "keys": {"hp": )",
                frame == 2 ? odd : "9", "}}]}\n");
  return text;
}

TEST(RecordingDiff, FindsTheFirstFrameAndField) {
  const TemporaryFolder folder;
  const std::string first = folder.write("a.jsonl", desync("8"));
  const Outcome outcome = sandpit({"diff", first, folder.write("b.jsonl", desync("8.000000001"))});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(outcome.json().at("tick").as_integer(), 2);
  EXPECT_EQ(outcome.json().at("fields"), Value(Names{"agents[7].keys"}));
  EXPECT_EQ(outcome.json().at("where").text_at("agents[7].keys"), "hp");
  EXPECT_EQ(outcome.json().at("values").at("agents[7].keys"), Value(Names{"8", "8.000000001"}));
  EXPECT_EQ(sandpit({"diff", folder.write("c.jsonl", desync("12345678901234567890")),
                     folder.write("d.jsonl", desync("12345678901234567891"))})
                .code,
            1);
  EXPECT_EQ(sandpit({"diff", first, folder.write("same.jsonl", desync("8.0"))}).code, 0);
}

TEST(RecordingDiff, NamesTheCellTheMetricAndTheAgent) {
  const TemporaryFolder folder;
  const auto game = [&](const char* name, const char* rest) {
    return folder.write(name, cat(recording_header, R"({"map": {"rows": ["..", )", rest, "}\n"));
  };
  const Value found =
      sandpit({"diff", game("a.jsonl", R"(".#"]}, "metrics": {"n": 1}, "agents": [{"id": 3}])"),
               game("b.jsonl", R"(".."]}, "metrics": {"n": 2})")})
          .json();
  EXPECT_EQ(io::json_line(found.at("where")), R"({"map":"cell 1,1","agents":"3","metrics":"n"})");
  EXPECT_EQ(found.at("values").at("map"), Value(Names{"#", "."}));
}

TEST(RecordingDiff, IgnoresWhatItIsToldToAndNotAMissingEnd) {
  const TemporaryFolder folder;
  const std::string first = folder.write("a.jsonl", desync("8"));
  const std::string later = folder.write("b.jsonl", desync("7", 100));
  EXPECT_EQ(sandpit({"diff", first, later}).json().at("tick").as_integer(), 0);
  EXPECT_EQ(sandpit({"diff", first, later, "--ignore", "time"}).json().at("tick").as_integer(), 2);
  EXPECT_EQ(sandpit({"diff", first, later, "--ignore", "time,hp"}).code, 0);
  const Outcome longer = sandpit({"diff", first, folder.write("c.jsonl", desync("8") + "{}\n")});
  EXPECT_EQ(longer.code, 1);
  EXPECT_EQ(longer.json().at("tick").as_integer(), 3);
}

/// A trace's rows as a recording gives them: by tick, and then by id. A swarm lists its own by place.
std::string in_order_of_ids(const std::string& trace) {
  std::map<std::pair<std::int64_t, std::int64_t>, std::string> rows;
  for (const std::string_view row : split(trace, '\n')) {
    if (row.empty()) continue;
    const auto fields = split(row, ',');
    rows[{parse_integer(fields.at(0)).value(), parse_integer(fields.at(1)).value()}] += cat(row, "\n");
  }
  std::string ordered;
  for (const auto& [tick_and_id, row] : rows) ordered += row;
  return ordered;
}

TEST(RecordedScene, HasTheAgentsAndMetricsThatTheSceneHad) {
  const TemporaryFolder folder;
  const Names extensions{".jsonl", ".jsonl.gz", ".jsonl.zst"};
  std::size_t turn = 0;
  for (const std::string& scene : catalog().scene_names()) {
    SCOPED_TRACE(scene);
    const std::string path = folder / (scene + extensions[turn++ % extensions.size()]);
    const std::string trace = trace_of({scene, "--ticks", "12", "--record", path});
    EXPECT_TRUE(trace_of({path, "--ticks", "12"}) == in_order_of_ids(trace));
    const Outcome replayed = sandpit({"run", path, "--ticks", "12"});
    EXPECT_EQ(replayed.err, "");
    EXPECT_EQ(io::json_line(replayed.json().at("metrics")),
              io::json_line(sandpit({"run", scene, "--ticks", "12"}).json().at("metrics")));
  }
}

TEST(RecordedScene, FitsThePublishedSchema) {
  const TemporaryFolder folder;
  sandpit({"run", "hide-and-seek", "--ticks", "2", "--record", folder / "ours.jsonl"});
  const auto validate = [&](const std::string& text) {
    Names command{"/usr/bin/python3", "-m", "jsonschema", source_path("docs/schemas/recording.schema.json")};
    for (const Value& line : json_lines(text))
      command.insert(command.end(), {"-i", folder.write(cat(command.size()), io::json_line(line))});
    return Process(command).wait();
  };
  EXPECT_EQ(validate(io::read_file(folder / "ours.jsonl") +
                     io::read_file(source_path("tests/fixtures/recording-v1.jsonl"))),
            0);
  EXPECT_EQ(validate(R"({"shapes": [{"kind": "line", "at": [1, 2]}]})"), 1);
}

TEST(Recording, CannotBeChangedOrSwept) {
  const std::string path = source_path("tests/fixtures/recording-v1.jsonl");
  for (const Names& command : {Names{"run", path, "--ticks", "1", "--seed", "2"},
                               Names{"run", path, "--ticks", "1", "--map", "rooms"}, Names{"sweep", path}}) {
    const Outcome outcome = sandpit(command);
    EXPECT_EQ(outcome.code, 2) << command.back();
    EXPECT_TRUE(has_text(outcome.err, "recording"));
  }
}

TEST(Recording, SavedMarksFindTheirRecordingAfterBothHaveMoved) {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "here");
  const std::string path =
      folder.write("here/game.jsonl", recording_header + numbered_frame(5) + numbered_frame(6));
  sim::Document document = record::open_recording(path).value();
  document.tick = 1;
  document.marks.bookmarks.push_back({1, "Look", "at this"});
  sim::save_scene(document, folder / "here/marks.json");
  std::filesystem::rename(folder / "here", folder / "there");
  const Outcome outcome =
      sandpit({"run", folder / "there/marks.json", "--ticks", "0", "--save", folder / "again.json"});
  EXPECT_EQ(outcome.json().at("metrics").at("n").as_number(), 6);
  EXPECT_TRUE(has_text(io::read_file(folder / "again.json"), "at this"));
}

TEST(Recording, AConditionDoesNotHoldInAFrameThatLacksItsMetric) {
  const TemporaryFolder folder;
  const Replay replay(folder.write("game.jsonl", recording_header + numbered_frame(5) + "{}\n"));
  sim::Scratch scratch;
  for (const char* text : {"n", "n == 5", "n < 9", "n >= 0"}) {
    const lab::Condition condition(text, replay.tape->world_at(0)->info());
    EXPECT_TRUE(condition.holds(*replay.tape->world_at(0), scratch)) << text;
    EXPECT_FALSE(condition.holds(*replay.tape->world_at(1), scratch)) << text;
  }
}

TEST(Recording, AGamesTextStaysText) {
  const TemporaryFolder folder;
  const std::string path = folder.write(
      "text.jsonl",
      recording_header +
          R"({"agents": [{"id": 1, "name": "a,\"b\"", "state": "%s"}], "log": "\u001b[2J", "metrics": {"x,y": 1}})");
  EXPECT_TRUE(has_text(trace_of({path, "--ticks", "0"}), R"("a,""b""")"));
  const Outcome outcome = sandpit({"run", path, "--ticks", "0", "--metrics", folder / "metrics.csv"});
  EXPECT_EQ((outcome.out + outcome.err).find('\x1B'), std::string::npos);
  EXPECT_EQ(io::read_file(folder / "metrics.csv"), "tick,\"x,y\"\n0,1\n");
}

}  // namespace
}  // namespace sandpit::test
