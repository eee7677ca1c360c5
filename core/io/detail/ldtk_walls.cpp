#include "sandpit/core/io/detail/ldtk_walls.hpp"

#include <set>

#include "sandpit/core/io/detail/outline.hpp"
#include "sandpit/core/io/detail/wall_words.hpp"

namespace sandpit::io::ldtk {
namespace {

using detail::floor_choice;
using detail::property_choice;
using detail::WallSign;

double side_of(const Value& layer) { return static_cast<double>(layer.integer_at("__gridSize", 1, 1 << 16)); }
bool is_int_grid(const Value& layer) { return name_in(layer, "__type") == "IntGrid"; }
std::string name_of(const Source& source) { return name_in(*source.layer, "__identifier"); }

const Value& finest_of(const Sources& sources) {
  return *std::ranges::min_element(sources, {}, [](const Source& one) { return side_of(*one.layer); })->layer;
}

Cell size_of(const Value& layer) {
  const std::int64_t width = layer.at("__cWid").as_integer();
  const std::int64_t height = layer.at("__cHei").as_integer();
  Map::check_size(width, height);
  return {static_cast<int>(width), static_cast<int>(height)};
}

/// As `wall_layer` takes them, each once.
Names choices_for(const Sources& sources) {
  Names names;
  for (const Source& source : sources) {
    const std::string name = cat(source.is_floor ? floor_choice : "",
                                 source.tag.empty() ? name_of(source) : cat(property_choice, source.tag));
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

Sources as_floor(Sources sources) {
  for (Source& source : sources) source.is_floor = true;
  return sources;
}

void append(Sources& sources, const Sources& more) {
  sources.insert(sources.end(), more.begin(), more.end());
}

/// Each has an `enumValueId` and the `tileIds` that have it.
const Value::Array& tags_of(const Value& layer, const Value& definitions) {
  static const Value::Array none;
  const Value* tileset = definition_of(definitions, "tilesets", "uid", layer.find("__tilesetDefUid"));
  return tileset != nullptr ? items_in(*tileset, "enumTags") : none;
}

std::vector<std::int64_t> values_of(const Value& layer) {
  const Cell size = size_of(layer);
  std::vector<std::int64_t> values(static_cast<std::size_t>(size.x) * size.y);
  if (layer.find("intGridCsv") == nullptr) {
    // Before LDtk 0.8, only the cells that have a value are listed, and values count from 0.
    for (const Value& cell : layer.at("intGrid").as_array())
      values[cell.integer_at("coordId", 0, std::ssize(values) - 1)] = cell.integer_at("v", 0, 1 << 30) + 1;
    return values;
  }
  const Value::Array& listed = items_in(layer, "intGridCsv");
  if (listed.size() != values.size())
    throw InputError(
        cat("intGridCsv has ", listed.size(), " values, but the layer is ", size.x, "x", size.y, " cells"));
  std::ranges::transform(listed, values.begin(), [](const Value& value) { return value.as_integer(); });
  return values;
}

/// Puts one source's walls, or its floor, on the cells of a map.
class Painter {
 public:
  Painter(const Source& source, const Value& definitions, const ReadOptions& options, double grid)
      : source_(source), layer_(*source.layer), definitions_(definitions), options_(options), grid_(grid) {}

  void paint(detail::Cells& cells, Warnings& warnings) const {
    if (!is_int_grid(layer_) || !source_.tag.empty()) return paint_tiles(cells);
    const std::vector<std::int64_t> values = values_of(layer_);
    const std::set<std::int64_t> chosen = chosen_values(values, warnings);
    const int width = size_of(layer_).x;
    for (int i = 0; i < std::ssize(values); ++i) {
      if (chosen.contains(values[i]))
        paint_square(centre_of({i % width, i / width}) * side_of(layer_), cells);
    }
  }

 private:
  void paint_square(Vec2 pixel, detail::Cells& cells) const {
    const double side = side_of(layer_) / grid_;
    const Vec2 corner = (pixel + offset_of(layer_)) / grid_;
    cells.fill({{corner, corner + Vec2{side, 0}, corner + Vec2{side, side}, corner + Vec2{0, side}}, true},
               source_.is_floor ? ground : wall);
  }

  void paint_tiles(detail::Cells& cells) const {
    std::set<std::int64_t> with_the_tag;
    for (const Value& tag : tags_of(layer_, definitions_)) {
      if (name_in(tag, "enumValueId") != source_.tag) continue;
      for (const Value& id : items_in(tag, "tileIds")) with_the_tag.insert(id.as_integer());
    }
    const auto is_chosen = [&](const Value& tile) {
      if (!source_.tag.empty()) return with_the_tag.contains(tile.at("t").as_integer());
      return source_.is_floor || options_.wall_tiles.empty() ||
             options_.is_wall_tile(tile.at("t").as_integer());
    };
    for (const char* key : {"gridTiles", "autoLayerTiles"}) {
      for (const Value& tile : items_in(layer_, key)) {
        if (is_chosen(tile)) paint_square(pair_from(tile.at("px")), cells);
      }
    }
  }

  std::string name_of_value(std::int64_t value) const {
    const Value* definition =
        definition_of(definitions_, "layers", "identifier", layer_.find("__identifier"));
    if (definition == nullptr) return "";
    for (const Value& one : items_in(*definition, "intGridValues")) {
      if (figure_in(one, "value") == static_cast<double>(value)) return name_in(one, "identifier");
    }
    return "";
  }

  bool takes(std::int64_t value, const std::string& name) const {
    const bool is_told_wall = options_.is_wall_tile(value);
    if (source_.is_floor)
      return value != 0 && !is_told_wall && detail::sign_in(name) == WallSign::none &&
             !detail::names_hazard(name);
    return options_.wall_tiles.empty() ? value != 0 && !detail::names_open_ground(name) : is_told_wall;
  }

  /// All but 0, and those whose names say the opposite of what the layer is taken for.
  std::set<std::int64_t> chosen_values(const std::vector<std::int64_t>& values, Warnings& warnings) const {
    constexpr std::size_t most_named = 1000;
    constexpr std::size_t most_told = 30;
    const std::set<std::int64_t> used(values.begin(), values.end());
    std::set<std::int64_t> chosen;
    Names told;
    for (const std::int64_t value : used) {
      const std::string name = value == 0 || used.size() > most_named ? "" : name_of_value(value);
      if (takes(value, name)) chosen.insert(value);
      if (value != 0 && told.size() < most_told)
        told.push_back(cat(value, name.empty() ? "" : " " + quote(name),
                           chosen.contains(value) != source_.is_floor ? " is wall" : " is ground"));
    }
    if (options_.wall_tiles.empty() && (told.size() > 1 || chosen.size() < told.size()))
      warnings.push_back(cat("of its values, ", join(told), "; --wall-tiles chooses others"));
    if (!options_.wall_tiles.empty() && chosen.empty())
      warnings.emplace_back("no cell has a value that --wall-tiles names");
    return chosen;
  }

  const Source& source_;
  const Value& layer_;
  const Value& definitions_;
  const ReadOptions& options_;
  double grid_;
};

}  // namespace

double grid_of(const Sources& sources) { return side_of(finest_of(sources)); }

Walls::Walls(const Value::Array& layers, const Value& definitions, const ReadOptions& options)
    : definitions_(definitions), options_(options) {
  for (const Value& layer : layers) {
    if (name_in(layer, "__type") == "Entities") continue;
    layers_.push_back({&layer});
    for (const Value& tag : tags_of(layer, definitions)) {
      const std::string name = name_in(tag, "enumValueId");
      if (!name.empty() && !items_in(tag, "tileIds").empty() && std::ranges::count(tags_, name) == 0)
        tags_.push_back(name);
    }
  }
}

bool Walls::is_told() const {
  return !options_.all_wall_layers().empty() || !options_.floor_layers.empty() ||
         !options_.wall_property.empty();
}

Sources Walls::tagged(const std::string& tag) const {
  if (tags_.empty())
    throw InputError(
        "the level's tilesets have no enum tags; --wall-tiles chooses among an IntGrid's values");
  index_of_name("enum tag", tag, tags_);
  const auto is_it = [&tag](const Value& one) { return name_in(one, "enumValueId") == tag; };
  Sources found;
  for (const Source& source : layers_) {
    if (std::ranges::any_of(tags_of(*source.layer, definitions_), is_it))
      found.push_back({source.layer, tag});
  }
  return found;
}

Sources Walls::named(const std::string& name) const {
  const bool is_floor = name.starts_with(floor_choice);
  const std::string rest = name.substr(is_floor ? floor_choice.size() : 0);
  Names layer_names;
  std::ranges::transform(layers_, std::back_inserter(layer_names), name_of);
  const Sources found = rest.starts_with(property_choice)
                            ? tagged(rest.substr(property_choice.size()))
                            : Sources{layers_[index_of_name("layer", rest, layer_names)]};
  return is_floor ? as_floor(found) : found;
}

Sources Walls::choose() const {
  Sources chosen;
  for (const std::string& name : options_.all_wall_layers()) append(chosen, named(name));
  if (!options_.wall_property.empty()) {
    // A tag picks among the tiles of the tile layers that are named. With none, it is for all layers.
    const Sources all_tagged = tagged(options_.wall_property);
    bool has_tested_a_layer = false;
    for (Source& source : chosen) {
      if (is_int_grid(*source.layer) || source.is_floor || !source.tag.empty()) continue;
      // A layer that is named for walls is all walls, so the tag adds to it.
      if (detail::sign_in(name_of(source)) != WallSign::none) continue;
      source.tag = options_.wall_property;
      has_tested_a_layer = true;
    }
    if (!has_tested_a_layer) append(chosen, all_tagged);
  }
  for (const std::string& name : options_.floor_layers) append(chosen, as_floor(named(name)));
  if (chosen.empty()) chosen = guess();
  if (chosen.empty()) ask("");
  return chosen;
}

Sources Walls::guess() const {
  Sources grids = layers_;
  std::erase_if(grids, [](const Source& source) { return !is_int_grid(*source.layer); });
  const auto grids_named = [&grids](const auto& is_named_so) {
    Sources found = grids;
    std::erase_if(found, [&](const Source& source) { return !is_named_so(name_of(source)); });
    return found;
  };
  // A layer that is made for collisions says all. Otherwise it is whatever says that it blocks.
  Sources found =
      grids_named([](const std::string& name) { return detail::sign_in(name) == WallSign::collision; });
  if (!found.empty()) return found;
  found = grids_named([](const std::string& name) { return detail::sign_in(name) != WallSign::none; });
  // The numbers of --wall-tiles would mean nothing to a tag.
  for (const std::string& tag : options_.wall_tiles.empty() ? tags_ : Names()) {
    if (detail::sign_in(tag) >= WallSign::wall || detail::meaning_of_property(tag) == true)
      append(found, tagged(tag));
  }
  append(found, as_floor(grids_named(detail::names_walkable_area)));
  // A lone layer called "Floor" may be what one walks on from above, or what one stands on from the side.
  const bool has_lone_layer = grids.size() == 1 && !detail::may_name_floor(name_of(grids.front()));
  return found.empty() && has_lone_layer ? grids : found;
}

Names Walls::choices() const {
  Sources all = layers_;
  for (const std::string& tag : tags_) append(all, tagged(tag));
  for (const Source& source : Sources(all)) {
    if (detail::may_name_floor(source.tag.empty() ? name_of(source) : source.tag))
      append(all, as_floor({source}));
  }
  return choices_for(all);
}

void Walls::ask(const std::string& reason) const {
  constexpr std::size_t most_previews = 64;
  if (layers_.empty()) throw InputError("the level has no IntGrid or tile layer");
  const char* hint = options_.on_question ? ""
                                          : "--wall-tiles chooses among a layer's values, and --floor-layer "
                                            "NAME takes a layer that says where one can walk. ";
  Question question{cat(reason, hint, "Which layers hold the walls?"), choices(), &ReadOptions::wall_layer,
                    &ReadOptions::wall_layers};
  Warnings ignored;
  for (const std::string& name :
       options_.on_question&& question.choices.size() <= most_previews ? question.choices : Names())
    question.previews.push_back(map_of(named(name), ignored));
  options_.ask(question, "--wall-layer");
}

Map Walls::map_of(const Sources& sources, Warnings& warnings) const {
  detail::Cells cells(size_of(finest_of(sources)),
                      std::ranges::any_of(sources, &Source::is_floor) ? wall : ground);
  for (const bool paints_floor : {true, false}) {
    for (const Source& source : sources) {
      if (source.is_floor != paints_floor) continue;
      at_place("layer " + quote(name_of(source)), warnings,
               [&] { Painter(source, definitions_, options_, grid_of(sources)).paint(cells, warnings); });
    }
  }
  const Names used = choices_for(sources);
  Names others = choices();
  std::erase_if(others, [&used](const std::string& name) { return std::ranges::count(used, name) > 0; });
  if (!others.empty() && !is_told())
    warnings.push_back(cat("the walls are taken from ", join(used, " and "),
                           "; --wall-layer could also take: ", join(others)));
  return cells.map();
}

void Walls::check_guess(const Sources& sources, const Map& map,
                        const std::vector<detail::SpawnPoint>& spawn_points) const {
  if (is_told() || !options_.wall_tiles.empty()) return;
  const bool is_made_for_collisions =
      sources.front().tag.empty() && detail::sign_in(name_of(sources.front())) == WallSign::collision;
  if (const auto doubt = detail::doubt_about_walls(map, spawn_points, is_made_for_collisions))
    ask(cat("The walls seem to be ", join(choices_for(sources), " and "), ", but that ", *doubt, ". "));
}

}  // namespace sandpit::io::ldtk
