#include <filesystem>

#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/tiled.hpp"
#include "tests/core/level_reading.hpp"

// Levels as games really have them, and the guesses that must not be made in silence.
namespace sandpit::test {
namespace {

std::string refusal_of(const std::string& bytes, const io::ReadOptions& options = {}) {
  return error_of([&] { level_from(bytes, options); });
}

TEST(RealLevels, EachCaseMeansWhatItsAuthorMeant) {
  const char* one_wall = "...... ...... ..#... ......";
  const std::vector<std::tuple<const char*, io::ReadOptions, const char*>> cases{
      {"enum-tags.ldtk", {}, ".#. ..."},
      {"enum-tags.ldtk", {.wall_property = "Solid"}, ".#. ..."},
      {"enum-tags.ldtk", {.wall_layer = "Main", .wall_property = "Flower"}, "... ..#"},
      {"enum-tags.ldtk", {.wall_layers = {"property:Solid", "property:Flower"}}, ".#. ..#"},
      {"enum-tags.ldtk", {.floor_layers = {"property:Flower"}}, "### ##."},
      {"wall-names.ldtk", {}, "#######. ........"},
      {"thin-doorway.tmx", {}, "..... ##.## ....."},
      {"edge-line.tmx", {}, "... ##. ..."},
      {"empty-collisions.tmx", {}, "... ..."},
      {"layer-and-property.tmx", {.wall_layer = "Collisions", .wall_property = "cliff"}, "#.. ..#"},
      {"layer-and-property.tmx", {.wall_layers = {"Collisions", "property:cliff"}}, "#.. ..#"},
      {"walkable-area.tmx", {.floor_layers = {"floorspace"}}, "#### .... .#.."},
      {"walkable-area.tmx", {.wall_layer = "floor:floorspace"}, "#### .... .#.."},
      {"render-size-grid.tmx", {}, one_wall},
      {"sub-rectangle.tmx", {}, one_wall},
      {"class-property.tmx", {}, one_wall},
      {"class-property.tmx", {.wall_property = "collision.solid"}, one_wall},
      {"enum-none.tmx", {}, one_wall},
      {"enum-none.tmx", {.wall_property = "Full"}, one_wall},
      {"layer-class.tmx", {}, one_wall},
      {"capsule.tmx",
       {},
       ".##################. #################### #################### .##################."},
      {"trinary.yaml", {}, "###."},
      {"trinary.yaml", {.unknown_is_wall = false}, "#..."},
      {"ros-grey.yaml", {}, ".###."},
      {"ros-grey.yaml", {.unknown_is_wall = false}, "....."}};
  for (const auto& [name, options, rows] : cases)
    EXPECT_EQ(level_at(map_case(name), options).rows(), rows) << name;
}

TEST(RealLevels, ATileObjectInheritsItsTilesClassAndAPolygonZoneKeepsItsCorners) {
  using enum io::LevelMark::Kind;
  const std::vector<io::LevelMark> points{{point, "Chest", {{4, 1}}}, {point, "Key", {{0, 1}}}};
  EXPECT_TRUE(level_at(map_case("typed-tile-object.tmx")).decor.marks == points);
  const std::vector<io::LevelMark> zones{
      {polygon_zone, "lava", {{0.5, 0.5}, {10.5, 0.5}, {10.5, 1.5}, {1.5, 1.5}, {1.5, 10.5}, {0.5, 10.5}}}};
  EXPECT_TRUE(level_at(map_case("l-shaped-zone.tmx")).decor.marks == zones);
}

TEST(RealLevels, AProjectGivesItsClassesDefaultsAndTheNamesOfItsEnums) {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "maps");
  const std::string map =
      folder.write("maps/a.tmj", R"({"width": 6, "height": 1, "tilewidth": 8, "tileheight": 8,
    "layers": [{"type": "tilelayer", "name": "Level", "width": 6, "height": 1, "data": [1, 2, 3, 4, 5, 6]}],
    "tilesets": [{"firstgid": 1, "tiles": [
      {"id": 0, "type": "Rock"},
      {"id": 1, "type": "Rock", "properties": [{"name": "solid", "type": "bool", "value": false}]},
      {"id": 2, "properties": [{"name": "body", "type": "class", "propertytype": "Rock", "value": {}}]},
      {"id": 3, "properties": [{"name": "body", "type": "class", "propertytype": "Rock", "value": {"solid": false}}]},
      {"id": 4, "properties": [{"name": "collision", "type": "int", "propertytype": "Kind", "value": 0}]},
      {"id": 5, "properties": [{"name": "collision", "type": "int", "propertytype": "Kind", "value": 1}]}]}]})");
  folder.write("game.tiled-project", R"({"propertyTypes": [
    {"type": "class", "name": "Rock", "members": [{"name": "solid", "type": "bool", "value": true}]},
    {"type": "enum", "name": "Kind", "storageType": "int", "values": ["Solid", "Walkable"]}]})");
  EXPECT_EQ(level_at(map).rows(), "#.#.#.");
}

TEST(RealLevels, TileLayersAndPropertiesCombineAsTheirNamesSay) {
  const std::string tiles =
      R"(<tileset firstgid="1"><tile id="1"><properties><property name="water" value="true"/></properties></tile>
    <tile id="2"><properties><property name="walkable" value="true"/></properties></tile></tileset>)";
  const std::string ground_layer = tile_layer("Ground", "3,3,2,1,3,3,3,3");
  const std::string collisions = tile_layer("Collisions", "1,0,0,0,0,0,0,0");
  const std::string level = small_tmx(tiles + ground_layer + collisions);
  EXPECT_EQ(level_from(level, {.wall_layer = "Collisions", .wall_property = "water"}).rows(), "#.#. ....");
  EXPECT_EQ(level_from(level, {.wall_layer = "Ground", .wall_property = "water"}).rows(), "..#. ....");
  EXPECT_EQ(level_from(small_tmx(tiles + ground_layer)).rows(), "..## ....")
      << "only some tiles are walkable";
  const std::string empty = tile_layer("Collisions", "0,0,0,0,0,0,0,0");
  EXPECT_EQ(level_from(small_tmx(ground_layer + empty)).rows(), ".... ....");
  EXPECT_EQ(level_from(small_tmx(empty + tile_layer("Walls", "0,1,0,0,0,0,0,0"))).rows(), ".#.. ....");
  EXPECT_TRUE(has_text(refusal_of(small_tmx(tile_layer("Floor", "0,1,1,0,0,0,0,0"))), "floor:Floor"));
}

TEST(RealLevels, TheNamesOfLdtksValuesAreReadWordByWord) {
  const std::string file = io::read_file(map_case("wall-names.ldtk"));
  const auto is_floor = [&file](const char* name) {
    const std::size_t at = file.find(R"("floor")");
    return level_from(cat(file.substr(0, at), quote(name), file.substr(at + 7))).map.is_open({7, 0});
  };
  for (const char* name : {"NoWalk", "nonWalkable", "door_closed", "LockedDoor", "outdoor_rock",
                           "path_blocker", "floor_hole", "no_floor"})
    EXPECT_FALSE(is_floor(name)) << name;
  for (const char* name :
       {"Walkable", "sidewalk", "unlocked_door", "outdoor_grass", "Stairs", "no_collision"})
    EXPECT_TRUE(is_floor(name)) << name;
}

TEST(RealLevels, AGuessThatCutsOffSpawnPointsIsAskedAbout) {
  const auto level = [](const char* layer, const char* tiles) {
    return small_tmx(
        tile_layer(layer, tiles) +
        object_layer("Things",
                     R"(<object name="Player" x="5" y="5"/><object type="EnemySpawn" x="35" y="5"/>)"));
  };
  EXPECT_EQ(level_from(level("Level", "0,1,1,0,0,0,0,0")).rows(), ".##. ....");
  EXPECT_TRUE(has_text(refusal_of(level("Level", "1,0,0,0,0,0,0,0")), R"(would put "Player" inside a wall)"));
  EXPECT_TRUE(
      has_text(refusal_of(level("Level", "0,1,0,0,0,1,0,0")), R"(would cut "EnemySpawn" off from "Player")"));
  EXPECT_TRUE(has_text(refusal_of(level("Level", "1,0,0,0,0,0,0,0")), R"("floor:Level")"));
  const std::string boxed = object_layer("Things", R"(<object name="Player" width="10" height="10"/>)");
  EXPECT_TRUE(
      has_text(refusal_of(small_tmx(tile_layer("Level", "1,0,0,0,0,0,0,0") + boxed)), "inside a wall"));
  EXPECT_TRUE(has_text(refusal_of(level("Collision", "1,0,0,1,0,0,0,0")), "inside a wall"));
  EXPECT_EQ(level_from(level("Collision", "0,1,0,0,0,1,0,0")).rows(), ".#.. .#..") << "a locked room";
  EXPECT_EQ(level_from(level("Level", "0,1,0,0,0,1,0,0"), {.wall_layer = "Level"}).rows(), ".#.. .#..");
}

TEST(RealLevels, AGuessThatLeavesNoFloorIsAskedAboutInEachFormat) {
  const std::string ldtk =
      R"({"layerInstances": [{"__identifier": "Ground", "__type": "IntGrid", "__cWid": 2, "__cHei": 1,
    "__gridSize": 8, "intGridCsv": [1, 2]}]})";
  const std::string dim_picture = io::png_bytes({{2, 1}, 1, {0, 100}});
  for (const std::string& bytes : {small_tmx(tile_layer("Ground", "1,1,1,1,1,1,1,1")), ldtk, dim_picture,
                                   std::string("1,1\n1,1\n"), std::string("P2 2 1 255 0 205")})
    EXPECT_TRUE(has_text(refusal_of(bytes), "no floor")) << bytes;
  EXPECT_EQ(level_from(ldtk, {.wall_tiles = {{2, 2}}}).rows(), ".#");
  EXPECT_EQ(level_from(dim_picture, {.threshold = 50}).rows(), "#.");
  EXPECT_EQ(level_from("1,1\n", {.stated = {"--wall-value"}}).rows(), "##");
  EXPECT_EQ(level_from(io::tmx_text(Map::from_rows({"##"}))).rows(), "##") << "our own export is no guess";
}

TEST(RealLevels, AKnownKindThatIsNotReadIsNamed) {
  for (const auto& [bytes, name] :
       {std::pair{io::read_file(map_case("godot.tscn")), "a Godot scene; sandpit's Godot add-on exports"},
        {"\xEF\xBB\xBF[gd_scene load_steps=2]\r\n", "a Godot scene"},
        {"%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n", "a Unity scene"},
        {R"({"ogmoVersion": "3.4.0", "layers": []})", "Ogmo"},
        {R"({"type": "tileset", "name": "a"})", "a Tiled tileset"},
        {"<template><object/></template>", "a Tiled object template"},
        {"return {\n  version = \"1.10\",\n  tiledversion = \"1.11\"", "exported as Lua"},
        {std::string("BM\x36\0\0\0\0\0", 8), "a BMP"}})
    EXPECT_TRUE(has_text(refusal_of(bytes), name));
}

}  // namespace
}  // namespace sandpit::test
