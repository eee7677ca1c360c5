#include <filesystem>

#include "sandpit/core/io/compression.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/png.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

Map read(const std::string& bytes, const io::ReadOptions& options = {}) {
  Warnings ignored;
  return io::parse_map(bytes, ignored, options);
}

std::string refusal(const std::string& bytes, const io::ReadOptions& options = {}) {
  return error_of([&] { read(bytes, options); });
}
std::string fixture(const char* name) { return io::read_file(source_path(cat("tests/fixtures/", name))); }

std::string tmx(const std::string& layers, const char* map = R"(width="2" height="2")") {
  return cat("<map ", map, ">", layers, "</map>");
}
std::string layer(const char* name, const std::string& data = R"(<data encoding="csv">1,0,0,1</data>)") {
  return cat(R"(<layer width="2" height="2" name=")", name, "\">", data, "</layer>");
}

TEST(MapFormats, EveryMapSurvivesEachFormatOrItsLossIsNamed) {
  for_seeds(amount(40, 1000), [](Random& random) {
    const Map map = random.chance(0.05) ? Map(300, 300, 4) : random_map(random, 30, random.chance(0.5));
    for (const std::string& extension : io::map_extensions) {
      Warnings losses;
      const Map again = read(io::map_file_bytes(map, extension, losses));
      EXPECT_EQ(losses.empty(), !map.has_costs() || (extension != ".png" && extension != ".map"))
          << extension;
      EXPECT_EQ(again == map, losses.empty()) << extension;
      for (const Cell cell : all_cells(map)) ASSERT_EQ(again.is_open(cell), map.is_open(cell)) << extension;
    }
  });
}

TEST(MapFormats, TheFixtureOfEachOpens) {
  for (const char* name : {"map-v1.tmx", "map-v1.tmj", "map-v1.txt", "map-v1.csv"})
    EXPECT_EQ(read(fixture(name)), read(fixture("map-v1.json"))) << name;
  for (const char* name : {"map-v1.png", "map-v1.map", "map-gzip.tmx", "map-zstd.tmx"})
    EXPECT_EQ(read(fixture(name)), Map::from_rows({"..#.", "..#.", "...."})) << name;
}

TEST(Tiled, ReadsGroupsChunksAndFlippedTiles) {
  for (const char* name : {"map-infinite.tmx", "map-infinite.tmj"}) {
    Warnings warnings;
    EXPECT_EQ(io::parse_map(fixture(name), warnings), Map::from_rows({"#...", ".#..", "....", "...."}));
    EXPECT_TRUE(has_text(join(warnings), R"(could also take: "Floor")"));
    EXPECT_TRUE(has_text(join(warnings), "tile -2,-1"));
    EXPECT_EQ(read(fixture(name), {.wall_layer = "Floor"}), Map::from_rows({"....", "....", "..##", "..##"}));
    EXPECT_TRUE(has_text(refusal(fixture(name), {.wall_layer = "Flor"}), "did you mean \"Floor\""));
    EXPECT_EQ(read(fixture(name), {.wall_layer = "Spawns"}), Map(4, 4)) << "it has no shapes";
  }
}

TEST(Tiled, AsksWhichLayerAndRefusesWhatItCannotHold) {
  Names offered;
  EXPECT_TRUE(has_text(refusal(tmx(layer("Sky") + layer("Sea")),
                               {.on_question = [&](const io::Question& q) { offered = q.choices; }}),
                       R"(--wall-layer NAME: "Sky", "Sea")"));
  EXPECT_EQ(offered, (Names{"Sky", "Sea"}));
  EXPECT_TRUE(
      has_text(refusal(tmx(layer("a"), R"(orientation="hexagonal" width="2" height="2")")), "hexagonal"));
  EXPECT_TRUE(
      has_text(refusal(tmx(layer("a"), R"(orientation="staggered" width="2" height="2")")), "staggered"));
  EXPECT_TRUE(has_text(refusal(tmx(layer("a"), R"(width="9000" height="2")")), "8192"));
  EXPECT_TRUE(has_text(refusal(tmx(layer("a", R"(<data encoding="csv">1,0,0</data>)"))),
                       "line 1, column 27: layer \"a\": the data is shorter"));
  EXPECT_TRUE(has_text(refusal(tmx(layer("a", R"(<data encoding="csv">1,0,0,1,1</data>)"))), "longer"));
  const std::string bomb = to_base64(io::zstd_compress(std::string(1 << 24, '\0')));
  EXPECT_TRUE(has_text(
      refusal(tmx(layer("a", cat(R"(<data encoding="base64" compression="zstd">)", bomb, "</data>")))),
      "longer"));
  std::string deep;
  for (int i = 0; i < 2000; ++i) deep += "<group>";
  EXPECT_TRUE(has_text(refusal(tmx(deep)), "1024 levels"));
}

TEST(Tiled, APlainListOfTilesMayPassTheLimitOnJsonValues) {
  SKIP_UNDER_SANITIZERS();
  const auto tmj = [](int side, const char* last_tile) {
    std::string text =
        cat(R"({"width":)", side, R"(,"height":)", side, R"(,"layers":[{"type":"tilelayer","width":)", side,
            R"(,"height":)", side, R"(,"data":[)");
    for (int i = 1; i < side * side; ++i) text += "0,";
    return cat(text, last_tile, "]}]}");
  };
  const auto walled_last = [](int side) {
    std::vector<Terrain> cells(static_cast<std::size_t>(side) * side, ground);
    cells.back() = wall;
    return Map(side, side, cells);
  };
  constexpr int large = 2830;
  static_assert(std::size_t{large} * large > io::max_values);
  EXPECT_EQ(read(tmj(large, "7")), walled_last(large));
  for (const int side : {3, 4, 5}) {
    for (const char* tile : {"7", "7.0", "2147483655"})
      EXPECT_EQ(read(tmj(side, tile)), walled_last(side)) << tile;
    for (const char* tile : {"\"x\"", "[7]", "7.5", "7,7"})
      EXPECT_TRUE(has_text(refusal(tmj(side, tile)), "layer")) << tile;
  }
}

TEST(Grids, ReadAsPeopleTypeThem) {
  const Map expected = Map::from_rows({"#.3", "..#"});
  for (const char* text :
       {"#.3\r\n..#  \r\n\r\n", "\xEF\xBB\xBFX 3\n  X", "# . 3\n. . #", "#\t.\t3\n.\t.\t#", "103\n001",
        "1, 0, 3\n0, 0, 1\n", "1;0;3.0;;\n0;0;1;;\n;;;;", "sep=;\n\"#\";\".\";\"3\"\n.;.;#"})
    EXPECT_EQ(read(text), expected) << text;
  for (const char* corridor :
       {"#.#\n   \n#.#\n", "# #\n   \n# #  \n  \n", "#\t\t#\n\t\t\n#\t\t#", "#,,#\n,,\n#,,#\n,,"})
    EXPECT_EQ(read(corridor), Map::from_rows({"#.#", "...", "#.#"})) << corridor;
  EXPECT_EQ(read("0,1,3\n1,1,0", {.wall_value = 0}), expected);
  EXPECT_EQ(read("0,-1\n-1,52"), Map::from_rows({"#.", ".#"}));
  EXPECT_TRUE(has_text(refusal("#..\n\n#."), "line 3: the row has 2 cells, but the first has 3"));
  EXPECT_TRUE(has_text(refusal("1,0\n0,q"), "line 2: column 2: \"q\""));
  EXPECT_TRUE(has_text(refusal("1,0\n0,52"), "line 2: column 2: \"52\" is no cost"));
}

TEST(MapExtent, PastTheLimitIsRefusedWithItsSize) {
  const std::string wide = R"({"height": 5, /* "width": 1, */ "layers": [], "width": 8193})";
  const std::string rows = cat(R"("rows": [)", join(Names(Map::max_side, R"("..")")));
  const std::string tall = cat(R"({"format": "sandpit.map", "version": 1,)", rows, R"(, ".."]})");
  for (const auto& [json, size] : {std::pair(wide, "8193 x 5"), std::pair(tall, "2 x 8193")})
    EXPECT_TRUE(has_text(refusal(json), size));
}

TEST(Grids, HoldAsManyRowsAsTheLimitAndNoMore) {
  std::string tallest = "sep=;\n";
  for (int row = 0; row < Map::max_side; ++row) tallest += "#;.\n";
  EXPECT_EQ(read(tallest + ";\n\n").height(), Map::max_side);
  EXPECT_TRUE(
      has_text(refusal(tallest + "#;.\n"), "line 8194: as a grid, this is past the limit of 8192 rows"));
}

TEST(Png, DarkIsWallAndDamageIsRefused) {
  const std::string greys = io::png_bytes({{4, 1}, 2, {0, 255, 100, 255, 200, 255, 0, 0}});
  EXPECT_EQ(read(greys), Map::from_rows({"##.."}));
  EXPECT_EQ(read(greys, {.threshold = 50}), Map::from_rows({"#..."}));
  EXPECT_TRUE(has_text(refusal(greys.substr(0, greys.size() - 20)), "cut short"));
  std::string flipped = greys;
  flipped[45] ^= 1;
  EXPECT_TRUE(has_text(refusal(flipped), "damaged"));
  EXPECT_TRUE(has_text(refusal(io::png_bytes({{9000, 1}, 1, std::vector<std::uint8_t>(9000)})), "8192"));
}

}  // namespace
}  // namespace sandpit::test
