#include <bit>
#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/movingai.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

Map parse(std::string bytes) {
  Warnings warnings;
  return io::parse_map(std::move(bytes), warnings);
}

std::string map_error(const std::string& bytes) {
  return error_of([&] { parse(bytes); });
}

std::string utf16(std::string_view ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : ascii) bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return bytes;
}

TEST(Json, NumbersAndTextComeBackBitForBit) {
  for_seeds(2000, [](Random& random) {
    const double number = random.pick(std::array{std::bit_cast<double>(random.next() & ~(1ULL << 52)),
                                                 random.uniform(-9, 9), -0.0, 1e15, 3.0});
    EXPECT_EQ(std::bit_cast<std::uint64_t>(io::parse_json(io::json_line(number)).as_number()),
              std::bit_cast<std::uint64_t>(number));
  });
  const Value tricky = Value::Object{{"na\"mé", "a\\b\n\x01 %s ##"},
                                     {"list", Value::Array(200, Value::Array{1, 2})},
                                     {"none", Value::Array()}};
  EXPECT_TRUE(io::parse_json(io::json_text(tricky)) == tricky);
}

TEST(Json, BrokenTextIsMendedAndAMapReadsAsAPicture) {
  EXPECT_EQ(io::json_line(Value("a\xFF\xE2\x82")), "\"a\uFFFD\uFFFD\"");
  EXPECT_EQ(io::json_text(Value::Object{{"map", io::map_value(Map::from_rows({"#.", ".."}))}}),
            "{\n  \"map\": {\n    \"rows\": [\n      \"#.\",\n      \"..\"\n    ]\n  }\n}\n");
}

TEST(Json, ErrorsNameThePlace) {
  EXPECT_TRUE(has_text(error_of([] { io::parse_json("{\n  \"a\": tru\n}"); }), "line 2"));
  EXPECT_TRUE(has_text(error_of([] { io::parse_json(R"({"a": {"b": 1, "b": 2}})"); }),
                       "a: the key \"b\" is given twice"));
  EXPECT_TRUE(io::parse_json(std::string(1024, '[') + std::string(1024, ']')).is_array());
  EXPECT_TRUE(has_text(error_of([] { io::parse_json(std::string(1025, '[')); }), "limit of 1024"));
}

TEST(MapFile, RoundTripsThroughBothFormats) {
  for_seeds(30, [](Random& random) {
    for (const std::string extension : {".json", ".map"}) {
      const Map map = random_map(random, 90, extension == ".json");
      Warnings warnings;
      EXPECT_EQ(parse(io::map_file_bytes(map, extension, warnings)), map);
      EXPECT_EQ(warnings, Warnings());
    }
  });
  Warnings losses;
  io::map_file_bytes(Map::from_rows({"3"}), ".map", losses);
  EXPECT_TRUE(has_text(losses.at(0), "no terrain costs"));
}

TEST(MapFile, ReadsAsPeopleSave) {
  const Map expected = Map::from_rows({"..#", "#.."});
  for (const std::string text : {"type octile\r\nheight\t2 \r\n\r\nwidth 3.0\r\nmap\r\n.GT  \r\n@S.\r\n\r\n",
                                 "// mine\r\n{\"rows\": [\"..#\", /* ! */ \"#..\"],\t\"version\": 1.0, "
                                 "\"format\": \"sandpit.map\"}"}) {
    for (const std::string& bytes :
         {text, "\xEF\xBB\xBF" + text, utf16(text, true), utf16(text, false), utf16(text, false).substr(2)}) {
      EXPECT_EQ(parse(bytes), expected);
    }
  }
  Warnings warnings;
  io::parse_map(R"({"format": "sandpit.map", "version": 1, "rows": ["."], "rowz": 1})", warnings);
  EXPECT_TRUE(has_text(warnings.at(0), "did you mean \"rows\""));
}

TEST(MapFile, RefusesWithPlaceAndCause) {
  const auto ours = [](const char* rest) {
    return map_error(cat(R"({"format": "sandpit.map", "version": )", rest, "}"));
  };
  EXPECT_TRUE(has_text(ours(R"(2, "rows": ["."])"), "version 2 is newer"));
  EXPECT_TRUE(has_text(ours(R"(1, "rows": ["..", "."])"), "row 1 has 1 cells"));
  EXPECT_TRUE(has_text(ours(R"(1, "rows": [".é"])"), "row 0, column 1: \"é\""));
  const std::string header = "type octile\nheight 2\nwidth 2\nmap\n";
  EXPECT_TRUE(has_text(map_error(header + "..\n"), "ends after 1 rows"));
  EXPECT_TRUE(has_text(map_error(header + "..\n..\n..\n"), "line 7: there are more rows"));
  EXPECT_TRUE(has_text(map_error(header + "..\n...\n"), "line 6: the row has 3 cells"));
  EXPECT_TRUE(has_text(map_error("type octile\nheight 99999\nwidth 99999\nmap\n"), "limit"));
}

TEST(Scenario, ToleranceFollowsThePrintedDigits) {
  const auto queries = io::parse_scenario(
      "version 1.0\r\n0 my map.map 9 9 1 2 3 4 4.41\r\n0\tm\t9\t9\t1\t2\t3\t4\t0\n0 m 9 9 1 2 3 4 1.5e+02\n");
  ASSERT_EQ(queries.size(), 3U);
  EXPECT_EQ(queries[0].goal, (Cell{3, 4}));
  EXPECT_TRUE(queries[0].agrees_with(true, 4.4199));
  EXPECT_FALSE(queries[0].agrees_with(true, 4.4201));
  EXPECT_TRUE(queries[1].agrees_with(false, 0));
  EXPECT_FALSE(queries[1].agrees_with(true, 0.5));
  EXPECT_TRUE(queries[2].agrees_with(true, 159));
  EXPECT_TRUE(has_text(error_of([] { io::parse_scenario("version 1\n0 m 9 9 1 x 3 4 5\n"); }), "line 2: sy"));
}

TEST(File, ASaveLeavesNothingBehind) {
  const TemporaryFolder folder;
  const std::string real = folder.write("real", "old");
  io::write_file(real, "new");
  EXPECT_EQ(io::read_file(real), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / ""), {}), 1);
  EXPECT_TRUE(has_text(error_of([&] { io::write_file(folder / "no/file", ""); }), "no/file: cannot write"));
  std::filesystem::resize_file(real, io::max_file_bytes + 1);
  EXPECT_TRUE(has_text(error_of([&] { io::read_file(real); }), "512 MiB"));
}

TEST(File, CsvFieldsStayText) {
  EXPECT_EQ(io::csv_field("a,\"b\""), "\"a,\"\"b\"\"\"");
  EXPECT_EQ(io::csv_field("=1+1"), "\"'=1+1\"");
  EXPECT_EQ(io::csv_field("-1.5"), "-1.5");
}

}  // namespace
}  // namespace sandpit::test
