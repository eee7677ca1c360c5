#include "sandpit/core/sim/common_commands.hpp"

#include "sandpit/core/grid/shapes.hpp"
#include "sandpit/core/sim/world.hpp"

namespace sandpit::sim {
namespace {

void declare_terrain(Declarer& field, std::string& value) {
  field(value, {.name = "value",
                .help = "The terrain to paint: # is a wall, . is ground that costs 1, and 2 to 9 are terrain "
                        "of that cost.",
                .choices = terrain_symbols});
}

void declare_ends(Declarer& field, Cell& from, Cell& to) {
  field(from, {.name = "from", .help = "The cell where the drag began.", .required = true});
  field(to, {.name = "to", .help = "The cell where the drag ended.", .required = true});
}

void paint(Map& map, const std::vector<Run>& runs, const std::string& value) {
  map.paint(runs, terrain_of(value[0]).value_or(wall));
}

}  // namespace

void SetParam::declare(Declarer& field) {
  field(parameter, {.name = "name", .help = "The parameter's name.", .required = true});
  field(value, {.name = "value", .help = "The parameter's new value.", .required = true});
}

void Paint::declare(Declarer& field) {
  field(cells, {.name = "cells", .help = "The cells to paint, as a list of [x, y].", .required = true});
  declare_terrain(field, value);
}

void Paint::apply(Map& map) const {
  std::vector<Run> runs;
  for (const Cell cell : cells) {
    map.check_contains(cell);
    runs.push_back({cell.y, cell.x, cell.x});
  }
  paint(map, runs, value);
}

void Stroke::declare(Declarer& field) {
  declare_ends(field, from, to);
  declare_terrain(field, value);
  field(size, {.name = "size",
               .help = "The width of the brush.",
               .min = 1,
               .max = 128,
               .unit = "cells",
               .logarithmic = true});
}

void Stroke::apply(Map& map) const { paint(map, stroke_runs(from, to, size), value); }

void Rectangle::declare(Declarer& field) {
  declare_ends(field, from, to);
  declare_terrain(field, value);
  field(filled, {.name = "filled", .help = "Fill the rectangle. When off, only its outline is painted."});
}

void Rectangle::apply(Map& map) const { paint(map, rectangle_runs(from, to, filled), value); }

void Fill::declare(Declarer& field) {
  field(at, {.name = "at", .help = "Any cell of the area to fill.", .required = true});
  declare_terrain(field, value);
}

void Fill::apply(Map& map) const {
  map.check_contains(at);
  paint(map, flood_runs(map, at), value);
}

void Resize::declare(Declarer& field) {
  field(width, {.name = "width",
                .help = "The new number of columns.",
                .min = 1,
                .max = Map::max_side,
                .unit = "cells",
                .required = true});
  field(height, {.name = "height",
                 .help = "The new number of rows.",
                 .min = 1,
                 .max = Map::max_side,
                 .unit = "cells",
                 .required = true});
}

void Resize::apply(Map& map) const { map = map.resized(width, height); }

void AddLink::declare(Declarer& field) {
  field(link.from, {.name = "from", .help = "The cell where the link starts.", .required = true});
  field(link.to, {.name = "to", .help = "The cell where the link ends.", .required = true});
  field(link.kind, {.name = "kind",
                    .help = "The kind of link: any word, such as jump, drop, ladder, lift or teleport."});
  field(link.cost, {.name = "cost",
                    .help = "Crossing the link costs as much, and takes as long, as walking this far.",
                    .min = 0,
                    .max = MapLink::dearest,
                    .unit = "cells",
                    .logarithmic = true});
  field(link.both_ways, {.name = "both_ways", .help = "Let agents cross the link in both directions."});
}

void AddLink::apply(Map& map) const {
  MapLink added = link;
  added.kind = trim(link.kind);
  std::vector<MapLink> links = map.links();
  std::erase_if(links, [this](const MapLink& other) {
    return other.leads(link.from, link.to) || link.leads(other.from, other.to);
  });
  links.push_back(std::move(added));
  map.set_links(std::move(links));
}

void RemoveLinks::declare(Declarer& field) {
  field(at, {.name = "at", .help = "A cell at either end of the link.", .required = true});
}

void RemoveLinks::apply(Map& map) const {
  std::vector<MapLink> links = map.links();
  std::erase_if(links, [this](const MapLink& link) { return link.from == at || link.to == at; });
  map.set_links(std::move(links));
}

MapPart::MapPart(const Map& given, const SceneInfo& info)
    : map(info.takes_links ? given : given.without_links()),
      is_generated(map.empty()),
      has_left_out_links(map != given),
      is_used_(info.has_map) {}

bool MapPart::apply(const Event& event, World& world, Scratch& scratch) {
  const auto edit = [&](const auto& command) {
    const Map before = map;
    command.apply(map);
    if (map != before) world.react({Change::Kind::map}, scratch);
  };
  return is_used_ && CommandSet<MapCommand>::dispatch(event, edit);
}

void MapPart::fields(Archive& archive) {
  if (is_used_) archive("map", map);
}

void MapPart::after_loading(World& /*world*/) { require(map.empty() != is_used_, "there is a map"); }

}  // namespace sandpit::sim
