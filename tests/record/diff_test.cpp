#include "sandpit/core/io/compression.hpp"
#include "tests/record/tree_logs.hpp"

namespace sandpit::test {
namespace {

Outcome diff_of_case(const char* name) {
  const std::string stem = source_path(cat("tests/cases/recordings/", name));
  return sandpit({"diff", stem + "-a.jsonl", stem + "-b.jsonl"});
}

Outcome diff_of_bytes(const std::string& a, const std::string& b, Names options = {}) {
  const TemporaryFolder folder;
  options.insert(options.begin(), {"diff", folder.write("a", a), folder.write("b", b)});
  return sandpit(options);
}

TEST(RecordingDiff, ComparesAnAgentsUnknownFields) {
  const Outcome outcome = diff_of_case("diff-hp");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(io::json_line(outcome.json().at("where")), R"({"agents[1].keys":"hp"})");
}

TEST(RecordingDiff, ComparesTheRestOfAFrameThatHasABadField) {
  const Outcome outcome = diff_of_case("diff-skip");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(outcome.json().at("tick").as_integer(), 1);
  EXPECT_EQ(outcome.json().at("fields"), Value(Names{"agents[1].at"}));
}

TEST(RecordingDiff, NamesAnUnreadableFrameAndComparesTheRest) {
  const Outcome outcome = diff_of_case("bad-line");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(outcome.json().at("tick").as_integer(), 3);
  EXPECT_EQ(outcome.json().at("fields"), Value(Names{"unreadable"}));
  EXPECT_EQ(io::json_line(outcome.json().at("unreadable")), "[3]");
  EXPECT_EQ(outcome.json().at("compared_to").as_integer(), 9);
  EXPECT_TRUE(has_text(outcome.err, "frame 3 is unreadable; the rest agree"));
}

TEST(RecordingDiff, FindsADifferenceAfterAnUnreadableFrame) {
  const Outcome outcome = diff_of_bytes(recording_header + "oops\n" + numbered_frame(1),
                                        recording_header + numbered_frame(0) + numbered_frame(2));
  EXPECT_EQ(outcome.json().at("tick").as_integer(), 1);
  EXPECT_EQ(outcome.json().at("fields"), Value(Names{"metrics"}));
  EXPECT_EQ(io::json_line(outcome.json().at("unreadable")), "[0]");
  EXPECT_FALSE(has_text(outcome.err, "the rest agree"));
}

TEST(RecordingDiff, DoesNotOverlookAnEndThatIsCutShort) {
  const std::string whole = recording_header + numbered_frame(0);
  const std::string packed = io::gzip_compress(whole);
  for (const std::string& cut : {whole + R"({"time": 1)", packed + packed.substr(0, 5)}) {
    const Outcome outcome = diff_of_bytes(whole, cut);
    EXPECT_EQ(outcome.code, 1);
    EXPECT_EQ(io::json_line(outcome.json().at("unreadable")), "[1]");
    EXPECT_EQ(diff_of_bytes(whole, cut, {"--ticks", "0"}).code, 0);
  }
  EXPECT_EQ(diff_of_bytes(whole + R"({"time": 1)", whole + R"({"time": 2)").code, 1);
}

/// `pattern` has an @ where two recordings have `a` and `b`.
struct Variation {
  std::string pattern;
  std::string a;
  std::string b;

  std::string with(const std::string& part) const {
    std::string text = pattern;
    return text.replace(text.find('@'), 1, part);
  }
};

void expect_told_apart(const std::string& a, const std::string& b) {
  SCOPED_TRACE(a + b);
  const Outcome outcome = diff_of_bytes(a, b);
  ASSERT_EQ(outcome.code, 1) << outcome.err;
  EXPECT_FALSE(outcome.json().at("fields").as_array().empty());
  EXPECT_EQ(diff_of_bytes(a, a).code, 0);
}

TEST(RecordingDiff, TellsApartFramesThatDifferInAnything) {
  const std::string header = R"({"format": "sandpit.recording", "version": 1, "map": {"rows": [".."]},)"
                             R"( "trees": {"T": {"type": "Rest"}}})"
                             "\n";
  const std::string agent = R"({"agents": [{"id": 1, @}]})";
  const std::string disc = R"({"shapes": [{"kind": "disc", "at": [0, 0], @}]})";
  const std::vector<Variation> variations{
      {"@", "oops", "whoops"},
      {R"({"weather": @})", "1", "2"},
      {R"({"time": @})", R"("noon")", R"("dusk")"},
      {R"({"time": @})", "1700000000000000001", "1700000000000000002"},
      {R"({"time": 1, "time": @})", "2", "3"},
      {R"({"metrics": {"n": @}})", "9007199254740993", "9007199254740992"},
      {R"({"metrics": {"n": @}})", "123456789012345678901234567890", "123456789012345678901234567891"},
      {R"({"metrics": {"n": @}})", "Infinity", "-Infinity"},
      {R"({"metrics": {"n": @}})", "inf", "nan"},
      {R"({"metrics": {"n": @}})", R"("a")", R"("b")"},
      {R"({"metrics": {"n": @, "n": 3}})", "1", "2"},
      {R"({"log": [@]})", "1", "2"},
      {R"({"log": "caf@"})", "\xE9", "\xE8"},
      {R"({"map": {"cells": [[@, 0, "#"]]}})", "5", "6"},
      {R"({"map": {"cells": [[0, 0, "@"]]}})", "x", "y"},
      {R"({"map": {"rows": ["@"]}})", "x", "y"},
      {R"({"map": {"height": @}})", "1", "2"},
      {R"({"trees": {"T": {"type": "Wait", "params": {"seconds": @}}}})", "1", "2"},
      {R"({"trees": {"T": {"type": "Rest", "weight": @}}})", "1", "2"},
      {R"({"trees": {"T": {"kind": @}}})", "1", "2"},
      {R"({"agents": [{"at": [@, 0]}]})", "1", "2"},
      {R"({"agents": [{"id": 1, "hp": @}, {"id": 1, "hp": 3}]})", "1", "2"},
      {agent, R"("team": "red")", R"("team": "blue")"},
      {agent, R"("at": [1, 2, 3])", R"("at": [1, 2, 4])"},
      {agent, R"("at": [NaN, NaN])", R"("team": 0)"},
      {agent, R"("at": [Infinity, 0])", R"("at": [NaN, 0])"},
      {agent, R"("hp": 1, "keys": {"hp": 3})", R"("hp": 2, "keys": {"hp": 3})"},
      {agent, R"("keys": {"hp": 1, "hp": 3})", R"("keys": {"hp": 2, "hp": 3})"},
      {agent, R"("keys": {"far": Infinity})", R"("keys": {"far": null})"},
      {agent, R"("status": {"Go": "running"})", R"("status": {"Go": "failure"})"},
      {agent, R"("tree": "T", "status": "RS")", R"("tree": "T", "status": "RF")"},
      {agent, R"("tree": "T", "status": {"Go": "running"})", R"("tree": "T", "status": {"Go": "failure"})"},
      {disc, R"("radius": 1, "colour": "pink")", R"("radius": 1, "colour": "teal")"},
      {disc, R"("radius": 1, "opacity": 0)", R"("radius": 1)"},
      {disc, R"("radius": 1, "opacity": 2)", R"("radius": 1, "opacity": 3)"},
      {disc, R"("radius": 0, "opacity": 0.5)", R"("radius": 0.5)"},
      {disc, R"("radius": 0)", R"("radius": null)"},
      {disc, R"("radius": 1, "width": 1)", R"("radius": 1, "width": 2)"},
      {R"({"shapes": [{"kind": "@"}]})", "star", "moon"}};
  for (const Variation& one : variations)
    expect_told_apart(header + one.with(one.a) + "\n", header + one.with(one.b) + "\n");
}

TEST(RecordingDiff, TellsApartHeaders) {
  const std::string file = "{\"format\": \"sandpit.recording\", \"version\": 1, @}\n{}\n";
  const std::vector<Variation> variations{
      {file, R"("cell_size": 1)", R"("cell_size": 32)"},
      {file, R"("origin": [0, 0])", R"("origin": [0, 1])"},
      {file, R"("y": "up")", R"("y": "down")"},
      {file, R"("seed": 1)", R"("seed": 2)"},
      {file, R"("trees": {"T": {"type": "Rest"}})", R"("trees": {"T": {"type": "Run"}})"},
      {file, R"("trees": {"T": 1})", R"("trees": {"T": 2})"}};
  for (const Variation& one : variations) expect_told_apart(one.with(one.a), one.with(one.b));
}

TEST(RecordingDiff, TakesTwoSpellingsOfOneFrameForTheSame) {
  const std::string a =
      R"({"trees": {"T": {"type": "Rest", "params": {"a": 1, "b": 2}}}, "wind": 3, "agents": [{"id": 2},)"
      R"( {"id": 1, "at": {"x": 1, "y": 2}, "hp": 5, "team": "red", "tree": "T", "status": {"Rest": "running"}}]})";
  const std::string b =
      R"({"agents": [{"id": 1, "team": "red", "at": [1.0, 2], "keys": {"hp": 5.0}, "tree": "T", "status": "R"},)"
      R"( {"id": 2}], "wind": 3.0, "trees": {"T": {"root": {"params": {"b": 2, "a": 1}, "type": "Rest"}}}})";
  EXPECT_EQ(diff_of_bytes(recording_header + a, recording_header + b).code, 0);
}

TEST(RecordingDiff, IgnoresUnknownAndBadFieldsByName) {
  const Variation one{R"({"format": "sandpit.recording", "version": 1, "date": @})", "1", "2"};
  const Variation two{"\n{\"agents\": [{\"id\": 1, \"team\": \"@\"}]}\n", "red", "blue"};
  const std::string a = one.with(one.a) + two.with(two.a);
  const std::string b = one.with(one.b) + two.with(two.b);
  EXPECT_EQ(diff_of_bytes(a, b, {"--ignore", "date"}).code, 1);
  EXPECT_EQ(diff_of_bytes(a, b, {"--ignore", "date,team"}).code, 0);
}

TEST(RecordingDiff, TellsApartTreeLogsByTheirTreesAndWhatWasSkipped) {
  const std::string plain = btlog_of({{10, 1, 1}});
  std::string slower = plain;
  slower.replace(slower.find("msec=\"5\""), 8, "msec=\"9\"");
  for (const std::string& other :
       {slower, btlog_of({{5, 99, 1}, {10, 1, 1}}), btlog_of({{10, 1, 1}, {20, 99, 1}}), plain + "cut"})
    expect_told_apart(other, plain);
}

}  // namespace
}  // namespace sandpit::test
