#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "tests/core/level_reading.hpp"

namespace sandpit::test {
namespace {

TEST(Levels, EachCaseGivesItsRightAnswer) {
  const std::vector<std::tuple<const char*, io::ReadOptions, const char*>> cases{
      {"object-collision.tmx", {}, ".#. ..."},
      {"walldecor.tmx", {}, ".#. ..."},
      {"tile-property.tmx", {}, ".#. ..."},
      {"tile-property.tmx", {.wall_property = "collides"}, ".#. ..."},
      {"tile-property.tmx", {.wall_tiles = {{1, 1}}}, "#.# ###"},
      {"two-blocking.tmx", {.wall_layers = {"walls_blocking", "water_blocking"}}, ".#. #.."},
      {"two-blocking.tmx", {.wall_layer = "water_blocking"}, "... #.."},
      {"same-name.tmx", {.wall_layer = "Rock"}, "#.. ..#"},
      {"layer-offset.tmx", {}, "..#. ..#."},
      {"costs-second-tileset.tmx", {}, "#23."},
      {"ros.yaml", {}, ".## ..."},
      {"ros.pgm", {}, ".## ..."},
      {"ros.yaml", {.unknown_is_wall = false}, ".#. ..."},
      {"ros-occupancy.csv", {}, ".## ..#"},
      {"ros-occupancy.csv", {.unknown_is_wall = false}, ".#. ..."},
      {"level.ldtk", {}, ".#. ..."},
      {"tiled-full.csv", {.wall_tiles = io::parse_tile_ranges("17, 20-25")}, "#.. #.. #.."},
      {"numpy-savetxt.txt", {}, "#. .."},
      {"matrix.json", {}, "..# .#."},
      {"spaced-xo.txt", {}, "#### #### ####"}};
  for (const auto& [name, options, rows] : cases)
    EXPECT_EQ(level_at(map_case(name), options).rows(), rows) << name;
  EXPECT_TRUE(has_text(error_of([] { level_at(map_case("all-wall.tmx")); }), "would leave no floor"));
  EXPECT_TRUE(has_text(error_of([] { level_at(map_case("tiled-full.csv")); }), "--wall-tiles"));
  EXPECT_TRUE(has_text(error_of([] { io::parse_tile_ranges("5-2"); }), "17,20-25"));
}

/// In cells, from an object's own corner, before it is turned.
struct RandomShape {
  std::string form;
  Vec2 at;
  Vec2 size;
  double degrees = 0;

  /// Whether it holds the point, when it is grown about its middle by that share.
  bool holds(Vec2 point, double share) const {
    const Vec2 local = (rotated(point - at, math::direction_degrees(-degrees)) - size / 2) / share;
    const Vec2 unit{std::abs(2 * local.x / size.x), std::abs(2 * local.y / size.y)};
    return form == "ellipse"   ? length(unit) < 1
           : form == "polygon" ? unit.x + unit.y < 1
                               : std::max(unit.x, unit.y) < 1;
  }
};

TEST(Levels, ShapesWallTheCellsWhoseCentresTheyHoldInEitherFormat) {
  for_seeds(amount(300, 10'000), [](Random& random) {
    const Vec2 tile{1.0 * random.between(8, 32), 0};
    const RandomShape shape{random.pick(Names{"rectangle", "ellipse", "polygon"}),
                            {random.uniform(-2, 14), random.uniform(-2, 14)},
                            {random.uniform(2, 9), random.uniform(2, 9)},
                            random.chance(0.3) ? 0 : random.uniform(-180, 180)};
    const Vec2 shift{random.uniform(-2, 2), random.uniform(-2, 2)};
    const Vec2 at = (shape.at - shift) * tile.x;
    const Vec2 size = shape.size * tile.x;
    Value object = Value::Object{
        {"x", at.x}, {"y", at.y}, {"width", size.x}, {"height", size.y}, {"rotation", shape.degrees}};
    Value corners;
    std::string points;
    for (const Vec2 corner :
         {Vec2{size.x / 2, 0}, {size.x, size.y / 2}, {size.x / 2, size.y}, {0, size.y / 2}}) {
      corners.push(Value::Object{{"x", corner.x}, {"y", corner.y}});
      points += cat(corner.x, ",", corner.y, " ");
    }
    if (shape.form != "rectangle") object.set(shape.form, shape.form == "polygon" ? corners : Value(true));
    const Value layer = Value::Object{{"type", "objectgroup"},
                                      {"name", "Collision"},
                                      {"offsetx", shift.x * tile.x},
                                      {"offsety", shift.y * tile.x},
                                      {"objects", Value::Array{object}}};
    const Map map = level_from(io::json_line(Value::Object{{"width", 14},
                                                           {"height", 14},
                                                           {"tilewidth", tile.x},
                                                           {"tileheight", tile.x},
                                                           {"layers", Value::Array{layer}}}))
                        .map;
    for (const Cell cell : all_cells(map)) {
      const Vec2 centre = centre_of(cell) + Vec2{0.5, 0.5};
      if (shape.holds(centre, 0.99) == shape.holds(centre, 1.01)) {
        ASSERT_EQ(!map.is_open(cell), shape.holds(centre, 1)) << shape.form << " at " << cell;
      }
    }
    const std::string element =
        cat(R"(<object x=")", at.x, R"(" y=")", at.y, R"(" width=")", size.x, R"(" height=")", size.y,
            R"(" rotation=")", shape.degrees, "\"><", shape.form, R"( points=")", points, R"("/></object>)");
    EXPECT_EQ(level_from(cat(R"(<map width="14" height="14" tilewidth=")", tile.x, R"(" tileheight=")",
                             tile.x, R"("><group offsetx=")", shift.x * tile.x,
                             R"("><objectgroup name="Collision" offsety=")", shift.y * tile.x, "\">", element,
                             "</objectgroup></group></map>"))
                  .map,
              map);
  });
}

TEST(Levels, ThinShapesAndLinesStillBlock) {
  for (
      const auto& [object, rows] :
      {std::pair{R"(<object x="11" y="0" width="2" height="20"/>)", ".#.. .#.."},
       {R"(<object x="0" y="12"><polyline points="0,0 30,0"/></object>)", ".... ###."},
       {R"(<object x="31" y="1" width="3" height="3"><ellipse/></object>)", "...# ...."},
       {R"(<object x="6" y="6"><polygon points="0,0 24,0 24,2 2,2 2,14 0,14"/></object>)", ".##. #..."},
       {R"(<object x="0" y="0"><polygon points="0,0 30,0 30,2 2,2 2,20 0,20"/></object>)", ".... ...."},
       {R"(<object x="0" y="0"><polygon points="-30,-30 10,-30 10,10 40,10 40,12 10,12 10,50 -30,50"/></object>)",
        "#... ####"},
       {R"(<object x="0" y="0"><polygon points="-30,50 10,50 10,12 40,12 40,10 10,10 10,-30 -30,-30"/></object>)",
        "#... ####"},
       {R"(<object x="0" y="0"><polyline points="40,0 40,20 20,20"/></object>)", ".... ...."},
       {R"(<object x="6" y="6" width="8" height="8"/>)", ".... .#.."},
       {R"(<object x="10" y="20" width="20" height="10" gid="1"/>)", ".... .##."}})
    EXPECT_EQ(level_from(small_tmx(object_layer("collision", object))).rows(), rows) << object;
  const std::string aslant =
      small_tmx(object_layer("collision", R"(<object x="16" y="0" width="16" height="16"/>)"),
                R"(orientation="isometric" width="4" height="2" tilewidth="32" tileheight="16")");
  EXPECT_EQ(level_from(aslant).rows(), ".#.. ....");
}

TEST(Levels, WhatSaysThatItDoesNotCollideIsNoWall) {
  const std::string open =
      R"(<properties><property name="collides" type="bool" value="false"/></properties>)";
  const std::string box = R"(<object x="0" y="0" width="10" height="10"/>)";
  const std::string trigger = R"(<object x="20" y="0" width="20" height="20">)" + open + "</object>";
  EXPECT_EQ(level_from(small_tmx(object_layer("Collision", box + trigger))).rows(), "#... ....");
  EXPECT_EQ(
      level_from(small_tmx(object_layer("Collision", open + box) + tile_layer("Walls", "0,1,0,0,0,0,0,0")))
          .rows(),
      ".#.. ....");
}

TEST(Levels, AMapThatHasLostItsWallsSaysSo) {
  const std::string far_off =
      small_tmx(object_layer("Collision", R"(<object x="90" y="0" width="10" height="10"/>)"));
  EXPECT_TRUE(has_text(level_from(far_off).warnings, "makes no wall"));
  EXPECT_TRUE(has_text(level_from("2,2,2\n2,5,2\n").warnings, "--wall-tiles"));
  EXPECT_TRUE(has_text(level_from("17,2\n2,5\n", {.wall_tiles = {{99, 99}}}).warnings, "no cell has"));
}

TEST(Levels, AHeaderThatLooksLikeARowIsNone) {
  for (const char* text :
       {"# 2 3\n1 0 1\n0 1 1\n", "# X\n1.0e+00 0.0e+00 1.0e+00\n0.0e+00 1.0e+00 1.0e+00\n"}) {
    EXPECT_EQ(level_from(text).rows(), "#.# .##") << text;
    EXPECT_TRUE(has_text(level_from(text).warnings, "as a comment"));
  }
  EXPECT_EQ(level_from("# 2 3\n. . 4\n").rows(), "#23 ..4");
  EXPECT_EQ(level_from("# # #\n0 0 1\n").rows(), "### ..#");
}

TEST(Levels, TilesetsAndTemplatesInOtherFilesAreRead) {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "sets");
  folder.write(
      "sets/a.tsx",
      R"(<tileset tilewidth="10" tileheight="10"><tile id="1"><objectgroup><object width="10" height="4"/></objectgroup></tile>
    <tile id="2"><properties><property name="walkable" type="bool" value="false"/></properties></tile>
    <tile id="3"><properties><property name="collides" type="bool" value="false"/><property name="lava" value="yes"/></properties></tile></tileset>)");
  folder.write(
      "sets/tree.tsj",
      R"({"tilewidth": 20, "tileheight": 20, "tiles": [{"id": 0, "objectgroup": {"objects": [{"x": 10, "y": 0, "width": 10, "height": 10}]}}]})");
  const std::string sets =
      R"(<tileset firstgid="1" source="sets\a.tsx"/><tileset firstgid="9" source="sets/tree.tsj"/>)";
  const std::string path = folder.write("a.tmx", small_tmx(sets + tile_layer("ground", "2,3,4,1,1,1,9,1") +
                                                           tile_layer("wall_decor", "1,1,1,1,0,0,0,0")));
  EXPECT_EQ(level_at(path).rows(), "##.# ....");
  EXPECT_EQ(level_at(path, {.wall_layer = "tile-shapes"}).rows(), "#..# ....");
  EXPECT_EQ(level_at(path, {.wall_property = "lava"}).rows(), "..#. ....");
  EXPECT_TRUE(
      has_text(error_of([&] { level_at(path, {.wall_property = "lave"}); }), "did you mean \"lava\""));
  EXPECT_EQ(
      level_at(folder.write("b.tmx", small_tmx(sets + tile_layer("ground", "1,1,1,1,1,1,2147483657,1"))))
          .rows(),
      "..#. ....")
      << "flipped";
  EXPECT_TRUE(has_text(level_from(small_tmx(sets + tile_layer("ground", "2,3,4,1,1,1,9,0"))).warnings,
                       "any collision data in it is missed"));

  folder.write("crate.tx", R"(<template><object type="Wall" width="20" height="10"/></template>)");
  EXPECT_EQ(level_at(folder.write(
                         "c.tmx",
                         small_tmx(tile_layer("ground", "1,1,1,1,1,1,1,1") +
                                   object_layer("props", R"(<object template="crate.tx" x="10" y="10"/>)"))))
                .rows(),
            ".... .##.");
}

TEST(Levels, AnUnclearMapOffersEachChoiceWithItsPreview) {
  io::Question asked;
  const std::string unclear =
      small_tmx(tile_layer("ground", "1,1,1,1,1,1,1,1") + tile_layer("walldecor", "1,0,0,0,0,0,0,0") +
                object_layer("rocks", R"(<object x="30" width="10" height="10"/>)"));
  EXPECT_TRUE(has_text(error_of([&] {
                         level_from(unclear,
                                    {.on_question = [&](const io::Question& question) { asked = question; }});
                       }),
                       R"("ground", "walldecor", "rocks")"));
  ASSERT_EQ(asked.previews.size(), 3U);
  for (std::size_t i = 0; i < asked.choices.size(); ++i)
    EXPECT_EQ(asked.previews[i], level_from(unclear, {.wall_layer = asked.choices[i]}).map);
}

TEST(Levels, OtherObjectsBecomeMarks) {
  const ReadLevel read =
      level_from(small_tmx(tile_layer("Walls", "0,0,0,0,0,0,0,1") + object_layer("Things", R"(
    <object name="start" x="15" y="5"><point/></object><object name="start" x="5" y="15"/><object x="900" y="0"/>
    <object name="beat" x="5" y="5"><polyline points="0,0 20,0 20,10"/></object><object class="exit" x="20" y="0" width="20" height="10"/>
    <object name="patrol" x="5" y="5"><polygon points="0,0 10,0 10,10"/></object><object x="0" y="0" width="9" height="9"><text>Hello</text></object>)")));
  using enum io::LevelMark::Kind;
  const std::vector<io::LevelMark> expected{{point, "start", {{1, 0}}},
                                            {point, "start 2", {{0, 1}}},
                                            {route, "beat", {{0, 0}, {2, 0}, {2, 1}}},
                                            {zone, "exit", {{2, 0}, {3, 0}}},
                                            {route, "patrol", {{0, 0}, {1, 0}, {1, 1}}, true}};
  EXPECT_TRUE(read.decor.marks == expected);
  EXPECT_TRUE(has_text(read.warnings, "off the map"));
}

/// Two tiles of 2 x 2 pixels; the first channel counts the pixels from 1.
std::string two_tiles() {
  io::Image image{{4, 2}, 3};
  for (std::uint8_t pixel = 1; pixel <= 8; ++pixel) image.pixels.insert(image.pixels.end(), {pixel, 0, 0});
  return io::png_bytes(image);
}

std::string reds_of(const io::Art& art) {
  std::string reds;
  for (std::size_t i = 0; i < art.image.pixels.size(); i += 4) reds += cat(art.image.pixels[i]);
  return reds;
}

TEST(Levels, ArtIsPutTogetherFromTheTiles) {
  const TemporaryFolder folder;
  const std::string path = folder.write("a.tmx", R"(<map width="3" height="1" tilewidth="2" tileheight="2">
    <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>
    <layer name="Walls" width="3" height="1"><data encoding="csv">2,2147483649,536870913</data></layer>
    <layer name="hidden" visible="0" width="3" height="1"><data encoding="csv">1,1,1</data></layer></map>)");
  const io::ReadOptions told{.wall_layer = "Walls"};  // They leave no floor.
  EXPECT_EQ(level_at(path, told).decor.art, nullptr);
  EXPECT_TRUE(has_text(level_at(path, told).warnings, "without \"tiles.png\""));
  folder.write("tiles.png", two_tiles());
  EXPECT_EQ(reds_of(*level_at(path, told).decor.art), "342115786526");
}

TEST(Levels, LdtkHasLevelsInTheirOwnFilesEntitiesAndNamedValues) {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "game");
  folder.write("tiles.png", two_tiles());
  const std::string own_file = folder.write("game/Cave.ldtkl", R"({"identifier": "Cave", "layerInstances": [
    {"__identifier": "Entities", "__type": "Entities", "__gridSize": 2, "entityInstances": [{"__identifier": "Mob", "px": [1, 4], "__pivot": [0.5, 1], "width": 2, "height": 2,
      "fieldInstances": [{"__identifier": "patrol", "__type": "Array<Point>", "__value": [{"cx": 2, "cy": 1}]}]}]},
    {"__identifier": "Ground", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 2, "intGridCsv": [1, 2, 3, 0, 0, 0], "__tilesetRelPath": "tiles.png",
     "autoLayerTiles": [{"px": [2, 0], "src": [2, 0], "f": 2}]}]})");
  const std::string project = folder.write(
      "game.ldtk", R"({"jsonVersion": "1.5.3", "levels": [], "worlds": [{"identifier": "W", "levels": [
    {"identifier": "Cave", "layerInstances": null, "externalRelPath": "game/Cave.ldtkl"}, {"identifier": "Lost", "layerInstances": null, "externalRelPath": "game/Lost.ldtkl"}]}],
    "defs": {"layers": [{"identifier": "Ground", "intGridValues": [{"value": 1, "identifier": "dirt"}, {"value": 2, "identifier": "ladder"}, {"value": 3, "identifier": null}]}]}})");
  EXPECT_TRUE(has_text(error_of([&] { level_at(project); }), R"(--level NAME: "Cave", "Lost")"));
  EXPECT_TRUE(has_text(error_of([&] { level_at(project, {.level = "Lost"}); }), "Lost.ldtkl"));
  const ReadLevel cave = level_at(project, {.level = "Cave"});
  EXPECT_EQ(cave.rows(), "#.# ...");
  EXPECT_TRUE(has_text(cave.warnings, "2 \"ladder\" is ground"));
  const std::vector<io::LevelMark> marks{{io::LevelMark::Kind::point, "Mob", {{0, 1}}},
                                         {io::LevelMark::Kind::route, "Mob patrol", {{0, 1}, {2, 1}}}};
  EXPECT_TRUE(cave.decor.marks == marks);
  EXPECT_EQ(reds_of(*cave.decor.art), "007800003400000000000000");
  EXPECT_EQ(level_at(own_file, {.wall_tiles = {{2, 3}}}).rows(), ".## ...");
  EXPECT_NE(level_at(own_file).decor.art, nullptr);
}

TEST(Levels, ARosMapFollowsItsThresholdsInEachKindOfPicture) {
  const TemporaryFolder folder;
  for_seeds(amount(30, 500), [&folder](Random& random) {
    io::Image image{{random.between(1, 9), random.between(1, 9)}, 1};
    const std::string header = cat("\n# CREATOR: a robot\n", image.size.x, " ", image.size.y, "\n");
    std::string plain = "P2" + header + "255\n";
    std::string deep = "P5" + header + "65535\n";
    for (int i = 0; i < image.size.x * image.size.y; ++i) {
      plain += cat(image.pixels.emplace_back(random.below(256)), " ");
      deep.append(2, static_cast<char>(image.pixels.back()));
    }
    const bool negates = random.chance(0.5);
    const double occupied = random.uniform(0.5, 1);
    const double free = random.uniform(0, 0.5);
    const bool unknown_is_wall = random.chance(0.5);
    const std::string path = folder.write(
        "map.yaml",
        cat("# A map\nimage: \"./picture\"\nresolution: 0.05\norigin:\n  - 0\n  - 0\nnegate: ",
            negates ? "true" : "0", "\noccupied_thresh: ", occupied, "\nfree_thresh: ", free, "\n"));
    for (const std::string& bytes :
         {plain, deep, "P5" + header + "255\n" + std::string(image.pixels.begin(), image.pixels.end()),
          io::png_bytes(image)}) {
      folder.write("picture", bytes);
      const Map map = level_at(path, {.unknown_is_wall = unknown_is_wall, .stated = {"--unknown"}}).map;
      for (const Cell cell : all_cells(map)) {
        const double brightness = image.pixels[map.index_of(cell)] / 255.0;
        const double occupancy = negates ? brightness : 1 - brightness;
        const bool is_saved_as_unknown = !negates && image.pixels[map.index_of(cell)] == 205;
        ASSERT_EQ(map.is_open(cell),
                  unknown_is_wall ? occupancy <= free && !is_saved_as_unknown : occupancy < occupied);
      }
    }
  });
  const auto refusal = [&folder](const char* yaml) {
    return error_of([&] { level_at(folder.write("bad.yaml", yaml)); });
  };
  EXPECT_TRUE(
      has_text(refusal("image: gone.pgm\noccupied_thresh: 0.6\nfree_thresh: 0.2"), "no file \"gone.pgm\""));
  EXPECT_TRUE(has_text(refusal("image: picture\noccupied_thresh: 0,65\nfree_thresh: 0.2"),
                       "occupied_thresh: expected a number"));
  EXPECT_TRUE(has_text(refusal("image: [picture\nresolution: 1"), "line 2"));
  EXPECT_TRUE(has_text(error_of([] { level_from("P5 3 2 255\nab"); }), "cut short"));
}

TEST(Levels, GridsOfNumbersReadAsTheirToolsWriteThem) {
  for (const auto& [text, rows] :
       {std::pair{"# walls of level 1\n1.000e+00 0.000e+00\n0.000e+00 3.000e+00\n# end\n", "#. .3"},
        {"1.0 0.0\n0.0 1.0", "#. .#"},
        {"1.0e+00\n0.0e+00\n", "# ."},
        {"1.0e+00,0.0e+00\n", "#."},
        {"0 100\n-1 0", ".# #."},
        {"11 11\n11 11", "##.## ##.##"},
        {"[[true, false], [1.0, \".\"]]", "#. #."},
        {"[\"#.\", \".3\"]", "#. .3"},
        {"#,,\n,#,\n", "#.. .#."},
        {"#,.,\n.,#,\n", "#.. .#."},
        {"1,0,\n0,1,\n", "#. .#"},
        {"1,0,\n0,1", "#. .#"}})
    EXPECT_EQ(level_from(text).rows(), rows) << text;
  for (const auto& [text, message] : {std::pair{"0.5 1.0", "\"0.5\" is no cell"},
                                      {"17 13\n13 13", "--wall-tiles"},
                                      {"[[0, 1], [0]]", "row 2: the row has 1 cells"},
                                      {"[[0, null]]", "row 1: column 2"}})
    EXPECT_TRUE(has_text(error_of([&bytes = text] { level_from(bytes); }), message));
  EXPECT_EQ(level_from("-1,-2147483631,5", {.wall_tiles = {{17, 17}}}).rows(), ".#.") << "a flipped tile";
}

TEST(Samples, RosAndLdtkHoldWhatTheirSourcesSay) {
  const std::string folder = source_path("../shared/samples/more");
  if (!io::file_exists(folder)) GTEST_SKIP() << "there are no samples";
  const auto walls = [&folder](const char* name, const io::ReadOptions& options) {
    return std::ranges::count(level_at(cat(folder, "/", name), options).map.cells(), wall);
  };
  EXPECT_EQ(walls("tb3_sandbox.yaml", {}), 870 + 138'683);
  EXPECT_EQ(walls("tb3_sandbox.yaml", {.unknown_is_wall = false}), 870);
  for (const auto& [level, count] :
       {std::pair{"World_Level_0", 200}, {"World_Level_1", 90}, {"World_Level_2", 73}})
    EXPECT_EQ(walls("Typical_TopDown_example.ldtk", {.level = level}), count);
}

}  // namespace
}  // namespace sandpit::test
