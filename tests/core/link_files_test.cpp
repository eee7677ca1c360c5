#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/sim/byte_archives.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test::link_files {
namespace {

Map parsed(std::string text) {
  Warnings warnings;
  return io::parse_map(std::move(text), warnings);
}

std::string map_with_link(std::string_view link) {
  return cat(R"({"format": "sandpit.map", "version": 1, "rows": ["..#.."], "links": [)", link, "]}");
}

TEST(LinkFiles, TheyComeBackFromEveryFormThatHoldsThem) {
  for_seeds(amount(30, 1000), [](Random& random) {
    const bool is_packed = random.chance(0.2);
    Map map = with_random_links(random, is_packed ? Map(300, 300) : random_map(random, 20, true), 8);
    for (const char* extension : {".json", ".tmx", ".tmj"}) {
      Warnings warnings;
      EXPECT_EQ(parsed(io::map_file_bytes(map, extension, warnings)), map) << extension;
      EXPECT_TRUE(warnings.empty());
    }
    Map loaded;
    const sim::Fields write = [&map](Archive& a) { a("map", map); };
    const sim::Fields read = [&loaded](Archive& a) { a("map", loaded); };
    sim::load_fields(sim::save_fields(write), read);
    EXPECT_EQ(loaded, map);
    sim::ByteCodec codec;
    for (int round = 0; round < 2; ++round) {
      const std::span<char> written = codec.write(0, write);
      codec.read(std::string(written.data(), written.size()), read);
      EXPECT_EQ(loaded, map);
      map = map.without_links();
    }
  });
}

TEST(LinkFiles, AFormatThatCannotHoldThemSaysSo) {
  const Map map = parsed(map_with_link(R"({"from": [1, 0], "to": [3, 0]})"));
  EXPECT_EQ(map.links(), (std::vector<MapLink>{{{1, 0}, {3, 0}, 2}}));
  for (const char* extension : {".map", ".png", ".txt", ".csv"}) {
    Warnings warnings;
    io::map_file_bytes(map, extension, warnings);
    EXPECT_TRUE(has_text(join(warnings), "cannot hold links"));
  }
}

TEST(LinkFiles, ABadOneIsNamed) {
  for (const auto& [link, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"({"from": [1, 0], "to": [2, 0], "kind": "jump"})",
            "links[0]: the jump from 1,0 to 2,0: 2,0 is in a wall"},
           {R"({"from": [1, 0], "to": [5, 0]})", "links[0]: the link from 1,0 to 5,0: 5,0 is off the map"},
           {R"({"from": [1, 0], "to": [3, 0], "cost": -1})", "its cost is -1"},
           {R"({"from": [1, 0], "to": [1, 0]})", "the same cell"},
           {R"({"from": [1, 0], "to": [3, 0], "kind": "a,b"})", "no comma"},
           {R"({"from": [1, 0], "to": [3, 0], "both_ways": "yes"})", "links[0]: both_ways"},
           {R"({"from": [1, 0]})", "links[0]"}})
    EXPECT_TRUE(has_text(error_of([text = map_with_link(link)] { parsed(text); }), message));
}

TEST(LinkFiles, AWallOnAnEndOrASmallerMapRemovesTheLink) {
  Map map = parsed(map_with_link(R"({"from": [0, 0], "to": [3, 0]}, {"from": [1, 0], "to": [4, 0]})"));
  EXPECT_EQ(map.resized(4, 3).links(), std::vector{map.links()[0]});
  map.paint({3, 0}, dearest_terrain);
  EXPECT_EQ(map.links().size(), 2);
  map.paint({3, 0}, wall);
  map.paint({1, 0}, wall);
  EXPECT_EQ(map, Map::from_rows({".###."}));
}

TEST(LinkFiles, TiledHasThemAsLinesAndAsReferences) {
  const std::string file = R"(<map orientation="orthogonal" width="5" height="1" tilewidth="8" tileheight="8">
    <layer name="Walls" width="5" height="1"><data encoding="csv">0,0,1,0,0</data></layer>
    <objectgroup name="Links"><object id="1" class="ladder" x="12" y="4"><polyline points="0,0 5,1 16,0"/></object></objectgroup>
    <objectgroup name="Things">
      <object id="2" name="pad" type="Link" x="0" y="0" width="8" height="8"><properties>
        <property name="to" type="object" value="3"/><property name="cost" type="float" value="0.5"/>
        <property name="kind" value="teleport"/><property name="both_ways" type="bool" value="true"/></properties></object>
      <object id="3" type="Link" name="the hero" x="36" y="4"><point/></object>
    </objectgroup></map>)";
  EXPECT_EQ(parsed(file).links(),
            (std::vector<MapLink>{{{1, 0}, {3, 0}, 2, "ladder"}, {{0, 0}, {4, 0}, 0.5, "teleport", true}}));
  EXPECT_TRUE(has_text(error_of([&] { parsed(replaced(file, R"(x="36")", R"(x="20")")); }),
                       R"(layer "Things": object "pad": the teleport from 0,0 to 2,0: 2,0 is in a wall)"));
  EXPECT_TRUE(
      has_text(error_of([&] { parsed(replaced(file, R"(value="3")", R"(value="9")")); }), "names no object"));
}

TEST(LinkFiles, LdtkHasThemAsEntities) {
  const std::string file = R"({"identifier": "Hall", "layerInstances": [
    {"__identifier": "Entities", "__type": "Entities", "__gridSize": 8, "__cWid": 5, "__cHei": 1, "entityInstances": [
      {"__identifier": "Link", "iid": "a", "px": [8, 0], "fieldInstances": [
        {"__identifier": "to", "__type": "Point", "__value": {"cx": 3, "cy": 0}},
        {"__identifier": "Both_ways", "__type": "Bool", "__value": true}]},
      {"__identifier": "Lift", "__tags": ["link"], "iid": "b", "px": [0, 0], "fieldInstances": [
        {"__identifier": "to", "__type": "EntityRef", "__value": {"entityIid": "c"}},
        {"__identifier": "cost", "__type": "Float", "__value": 7}]},
      {"__identifier": "Lift", "__tags": ["link"], "iid": "c", "px": [32, 0], "fieldInstances": [
        {"__identifier": "to", "__type": "EntityRef", "__value": null}]}]},
    {"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 8, "__cWid": 5, "__cHei": 1, "intGridCsv": [0, 0, 1, 0, 0]}]})";
  EXPECT_EQ(parsed(file).links(),
            (std::vector<MapLink>{{{1, 0}, {3, 0}, 2, "", true}, {{0, 0}, {4, 0}, 7, "lift"}}));
  EXPECT_TRUE(has_text(error_of([&] { parsed(replaced(file, R"("cx": 3)", R"("cx": 2)")); }),
                       R"(entity "Link": the link from 1,0 to 2,0: 2,0 is in a wall)"));
}

}  // namespace
}  // namespace sandpit::test::link_files
