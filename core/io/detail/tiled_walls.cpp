#include <set>

#include "sandpit/core/io/detail/tiled_sheet.hpp"
#include "sandpit/core/io/detail/wall_words.hpp"
#include "sandpit/core/io/tiled.hpp"

// Decides what blocks in a Tiled map.
namespace sandpit::io::tiled {
namespace {

using detail::WallSign;

// What may stand for a layer's name in `wall_layer`.
constexpr std::string_view shapes_choice = "tile-shapes";
constexpr std::string_view property_choice = "property:";

/// One kind of thing that makes walls.
struct Source {
  enum class Kind : std::uint8_t { layer, property, tile_shapes, tile_numbers, object_class };

  Kind kind = Kind::layer;
  const Layer* layer = nullptr;  ///< Null is all of them.
  std::string property;

  /// As `wall_layer` takes it.
  std::string choice() const {
    return kind == Kind::layer      ? layer->path
           : kind == Kind::property ? cat(property_choice, property)
                                    : std::string(shapes_choice);
  }
  std::string described() const {
    constexpr std::array phrases{"the layer ", "the tiles and objects with the property ",
                                 "the tiles' collision shapes", "the tiles that are named",
                                 "the objects whose class says so"};
    return cat(phrases[static_cast<int>(kind)], kind == Kind::layer      ? quote(layer->path)
                                                : kind == Kind::property ? quote(property)
                                                                         : "");
  }
};
using Sources = std::vector<Source>;

bool blocks_by(const Properties& properties, const std::string& name) {
  const auto found = properties.find(name);
  return found != properties.end() && found->second == detail::meaning_of_property(name).value_or(true);
}

bool says_it_blocks(const Properties& properties) {
  return std::ranges::any_of(
      properties, [](const auto& one) { return detail::meaning_of_property(one.first) == one.second; });
}

/// Such as by a false "collides", which outweighs any name.
bool says_it_is_open(const Properties& properties) {
  return !says_it_blocks(properties) && std::ranges::any_of(properties, [](const auto& one) {
    return detail::meaning_of_property(one.first).has_value();
  });
}

bool is_cost_layer(const Layer& layer) {
  return layer.kind == Layer::Kind::tiles && layer.name == tiled_cost_layer;
}
bool has_blocking_class(const Object& object) {
  return object.form != Object::Form::point && detail::sign_in(object.kind) >= WallSign::wall &&
         !says_it_is_open(object.properties);
}

class Builder {
 public:
  Builder(const Sheet& sheet, const ReadOptions& options) : sheet_(sheet), options_(options) {}

  bool takes(const Source& source, const Layer& layer, const Object& object) const {
    if ((source.layer != nullptr && source.layer != &layer) || object.form == Object::Form::text)
      return false;
    if (source.kind == Source::Kind::layer)
      return object.form != Object::Form::point && !says_it_is_open(object.properties);
    if (source.kind == Source::Kind::object_class) return has_blocking_class(object);
    if (source.kind == Source::Kind::property && object.properties.contains(source.property))
      return blocks_by(object.properties, source.property);
    return object.form == Object::Form::tile && takes(source, object.tile);
  }

  void add(const Source& source, detail::Cells& cells) {
    for (const Layer& layer : sheet_.layers) {
      if (source.layer != nullptr ? source.layer != &layer : is_cost_layer(layer)) continue;
      for (const Object& object : layer.objects) {
        if (takes(source, layer, object)) add_object(source, layer, object, cells);
      }
      if (source.kind != Source::Kind::object_class) add_tiles(source, layer, cells);
    }
  }

  Map map_of(const Sources& sources) {
    detail::Cells cells(sheet_.size());
    if (const auto costs = std::ranges::find_if(sheet_.layers, is_cost_layer); costs != sheet_.layers.end()) {
      sheet_.each_tile(*costs, [&, shift = cell_at(sheet_.shift_of(*costs))](Cell cell, std::uint32_t tile) {
        const Tileset* set = sheet_.tileset_of(tile);
        const std::uint32_t number = (tile & without_flips) - (set != nullptr ? set->first - 1 : 0);
        cells.set(cell + shift, static_cast<Terrain>(std::min<std::uint32_t>(number, dearest_terrain)));
      });
    }
    for (const Source& source : sources) add(source, cells);
    return cells.map();
  }

  std::set<std::string> remarks;

 private:
  bool takes(const Source& source, std::uint32_t number) const {
    if (source.kind == Source::Kind::layer) return true;
    if (source.kind == Source::Kind::tile_numbers) return options_.is_wall_tile(number & without_flips);
    const Tile* tile = sheet_.tile(number);
    return tile != nullptr &&
           (source.kind == Source::Kind::property ? blocks_by(tile->properties, source.property)
                                                  : !tile->shapes.empty());
  }

  Vec2 size_of(std::uint32_t number) const {
    const Tile* tile = sheet_.tile(number);
    return tile != nullptr && tile->size != Vec2() ? tile->size : sheet_.tileset_of(number)->tile_size;
  }

  /// `frame` has the corners of the tile as it is placed, from its top left and clockwise.
  void add_shapes(std::uint32_t number, const detail::Outline& frame, detail::Cells& cells) const {
    const Vec2 size{std::max(size_of(number).x, 1.0), std::max(size_of(number).y, 1.0)};
    for (const Object& shape : sheet_.tile(number)->shapes) {
      detail::Outline outline = shape.outline();
      for (Vec2& point : outline.points) {
        Vec2 share{point.x / size.x, point.y / size.y};
        if ((number & flipped_diagonally) != 0) std::swap(share.x, share.y);
        share = {(number & flipped_x) != 0 ? 1 - share.x : share.x,
                 (number & flipped_y) != 0 ? 1 - share.y : share.y};
        point = frame.points[0] + (frame.points[1] - frame.points[0]) * share.x +
                (frame.points[3] - frame.points[0]) * share.y;
      }
      cells.block(outline);
    }
  }

  void add_object(const Source& source, const Layer& layer, const Object& object,
                  detail::Cells& cells) const {
    const detail::Outline outline = sheet_.outline_of(object, layer);
    source.kind == Source::Kind::tile_shapes ? add_shapes(object.tile, outline, cells) : cells.block(outline);
  }

  void add_tiles(const Source& source, const Layer& layer, detail::Cells& cells) {
    const Vec2 exact_shift = sheet_.shift_of(layer);
    const Cell shift = cell_at(exact_shift);
    bool is_cut = false;
    bool has_any = false;
    sheet_.each_tile(layer, [&](Cell cell, std::uint32_t tile) {
      if (!takes(source, tile)) return;
      const Vec2 size = source.kind == Source::Kind::tile_shapes ? size_of(tile) : Vec2();
      if (sheet_.orientation != "isometric" && (size.x > sheet_.tile_size.x || size.y > sheet_.tile_size.y)) {
        // A larger tile stands on its cell's bottom left corner.
        const Vec2 foot{(cell.x + sheet_.box.min.x) * sheet_.tile_size.x,
                        (cell.y + sheet_.box.min.y + 1) * sheet_.tile_size.y};
        const Object placed{.at = foot + sheet_.tileset_of(tile)->offset - Vec2{0, size.y}, .size = size};
        return add_shapes(tile, sheet_.in_cells(placed.outline(), layer), cells);
      }
      has_any = true;
      is_cut = is_cut || !cells.contains(cell + shift);
      cells.set(cell + shift, wall);
    });
    if (has_any && centre_of(shift) != exact_shift)
      remarks.insert(cat("the offset of the layer ", quote(layer.path), " is rounded to whole cells"));
    if (is_cut)
      remarks.insert(
          cat("the offset of the layer ", quote(layer.path), " moves some of its walls off the map"));
  }

  const Sheet& sheet_;
  const ReadOptions& options_;
};

class Chooser {
 public:
  Chooser(const Sheet& sheet, const ReadOptions& options) : sheet_(sheet), options_(options) {
    for (const Layer& layer : sheet.layers) {
      const bool has_shapes = std::ranges::any_of(layer.objects, [](const Object& one) {
        return one.form != Object::Form::point && one.form != Object::Form::text;
      });
      if (has_shapes || (layer.kind == Layer::Kind::tiles && !is_cost_layer(layer)))
        layers_.push_back({Source::Kind::layer, &layer});
      for (const Object& object : layer.objects) note(object.properties);
    }
    for (const Tileset& set : sheet.tilesets) {
      for (const auto& [number, tile] : set.tiles) {
        note(tile.properties);
        has_tile_shapes_ = has_tile_shapes_ || !tile.shapes.empty();
      }
    }
  }

  bool is_told() const {
    return !wanted_layers().empty() || !options_.wall_property.empty() || !options_.wall_tiles.empty();
  }
  Sources choose() const { return is_told() ? told() : guessed(); }

  Sources candidates() const {
    Sources all = layers_;
    for (const std::string& name : properties_) all.push_back({Source::Kind::property, nullptr, name});
    if (has_tile_shapes_) all.push_back({Source::Kind::tile_shapes});
    return all;
  }

 private:
  void note(const Properties& properties) {
    for (const auto& property : properties) {
      if (blocks_by(properties, property.first)) properties_.insert(property.first);
    }
  }

  Names wanted_layers() const {
    Names wanted = options_.wall_layers;
    if (!options_.wall_layer.empty()) wanted.push_back(options_.wall_layer);
    return wanted;
  }

  Source property_named(const std::string& name) const {
    if (properties_.contains(name)) return {Source::Kind::property, nullptr, name};
    const auto unread =
        std::ranges::find_if(sheet_.tilesets, [](const Tileset& set) { return !set.unread.empty(); });
    throw InputError(cat(unknown_name("property", name, {properties_.begin(), properties_.end()}),
                         unread != sheet_.tilesets.end() ? "; " + unread->unread : ""));
  }

  /// Every layer of that name or path, or in a group of that path.
  Sources named(const std::string& name) const {
    Sources found;
    Names paths;
    for (const Layer& layer : sheet_.layers) {
      paths.push_back(layer.path);
      if (layer.kind != Layer::Kind::image &&
          (layer.name == name || layer.path == name || layer.path.starts_with(name + "/")))
        found.push_back({Source::Kind::layer, &layer});
    }
    if (!found.empty()) return found;
    if (name == shapes_choice && has_tile_shapes_) return {{Source::Kind::tile_shapes}};
    if (name.starts_with(property_choice)) return {property_named(name.substr(property_choice.size()))};
    if (std::ranges::count(paths, name) > 0)
      throw InputError(cat("the layer ", quote(name), " holds a picture, not tiles or objects"));
    throw InputError(unknown_name("layer", name, paths));
  }

  /// With both a layer and a test for tiles, it is the tiles of that layer that pass.
  Sources told() const {
    Sources tests;
    if (!options_.wall_property.empty()) tests.push_back(property_named(options_.wall_property));
    if (!options_.wall_tiles.empty()) tests.push_back({Source::Kind::tile_numbers});
    if (wanted_layers().empty()) return tests;
    Sources chosen;
    for (const std::string& name : wanted_layers()) {
      for (const Source& source : named(name)) {
        const bool is_tested =
            !tests.empty() && source.layer != nullptr && source.layer->kind == Layer::Kind::tiles;
        if (!is_tested) chosen.push_back(source);
        for (const Source& test : is_tested ? tests : Sources())
          chosen.push_back({test.kind, source.layer, test.property});
      }
    }
    return chosen;
  }

  Sources layers_with(WallSign sign) const {
    Sources found;
    for (const Source& source : layers_) {
      if (says_it_is_open(source.layer->properties)) continue;
      const std::string_view group = std::string_view(source.layer->path)
                                         .substr(0, source.layer->path.size() - source.layer->name.size());
      const bool is_collision =
          says_it_blocks(source.layer->properties) || detail::sign_in(group) == WallSign::collision;
      if ((is_collision ? WallSign::collision : detail::sign_in(source.layer->name)) == sign)
        found.push_back(source);
    }
    return found;
  }

  bool makes_walls(const Source& source) const {
    detail::Cells cells(sheet_.size());
    Builder(sheet_, options_).add(source, cells);
    return cells.map() != Map(cells.size.x, cells.size.y);
  }

  /// A layer that is made for collisions says all. Otherwise it is whatever says that it blocks.
  Sources guessed() const {
    Sources data = layers_with(WallSign::collision);
    const bool has_own_layer = !data.empty();
    const auto has_such_objects = [](const Layer& layer) {
      return detail::sign_in(layer.name) != WallSign::collision &&
             std::ranges::any_of(layer.objects, has_blocking_class);
    };
    if (std::ranges::any_of(sheet_.layers, has_such_objects)) data.push_back({Source::Kind::object_class});
    if (has_own_layer) return data;
    for (const Source& source : candidates()) {
      const bool is_data =
          source.kind == Source::Kind::tile_shapes ||
          (source.kind == Source::Kind::property && detail::meaning_of_property(source.property));
      if (is_data && makes_walls(source)) data.push_back(source);
    }
    for (const WallSign sign : {WallSign::blocking, WallSign::wall})
      std::ranges::copy(layers_with(sign), std::back_inserter(data));
    if (!data.empty()) return data;
    Sources likely = layers_with(WallSign::wall_like);
    if (likely.empty())
      std::ranges::copy_if(layers_, std::back_inserter(likely),
                           [](const Source& one) { return one.layer->kind == Layer::Kind::tiles; });
    if (likely.size() == 1) return likely;
    ask();
  }

  [[noreturn]] void ask() const {
    constexpr std::size_t most_previewed_cells = 40'000'000;
    const Sources all = candidates();
    if (all.empty()) throw InputError("the map has no tile layer, and no shapes");
    Question question{"What holds the walls? Several can be chosen.",
                      {},
                      &ReadOptions::wall_layer,
                      &ReadOptions::wall_layers};
    const bool is_small = all.size() * sheet_.box.width() * sheet_.box.height() <= most_previewed_cells;
    for (const Source& source : all) {
      if (std::ranges::count(question.choices, source.choice()) > 0) continue;
      question.choices.push_back(source.choice());
      if (options_.on_question && is_small)
        question.previews.push_back(Builder(sheet_, options_).map_of(named(source.choice())));
    }
    for (const Tileset& set : sheet_.tilesets) {
      if (!set.unread.empty())
        question.text = cat("Collision data may be missing, since ", set.unread, ". ", question.text);
      if (!set.unread.empty()) break;
    }
    options_.ask(question, "--wall-layer");
  }

  const Sheet& sheet_;
  const ReadOptions& options_;
  Sources layers_;
  std::set<std::string> properties_;
  bool has_tile_shapes_ = false;
};

void tell_what_was_used(const Sheet& sheet, const Chooser& chooser, const Sources& sources, const Map& map,
                        Warnings& warnings) {
  Names used;
  for (const Source& source : sources) {
    if (std::ranges::count(used, source.described()) == 0) used.push_back(source.described());
  }
  Names others;
  for (const Source& other : chooser.candidates()) {
    const auto is_it = [&other](const Source& source) {
      return source.kind == other.kind && source.layer == other.layer && source.property == other.property;
    };
    const bool is_worth_naming = other.kind != Source::Kind::property ||
                                 detail::meaning_of_property(other.property) || !map.nearest_open({});
    if (is_worth_naming && std::ranges::none_of(sources, is_it)) others.push_back(quote(other.choice()));
  }
  if (!others.empty() || used.size() > 1)
    warnings.push_back(cat("the walls are ", join(used, " and "),
                           others.empty() ? "" : "; --wall-layer could also take: ", join(others)));
  const bool has_shapes = std::ranges::any_of(
      sources, [](const Source& one) { return one.layer != nullptr && !one.layer->objects.empty(); });
  if ((chooser.is_told() || has_shapes) && std::ranges::count(map.cells(), wall) == 0)
    warnings.emplace_back("what was chosen makes no wall");
  const bool may_lack_data = !chooser.is_told() && std::ranges::none_of(sources, [](const Source& one) {
    return one.layer != nullptr && detail::sign_in(one.layer->name) >= WallSign::wall;
  });
  for (const Tileset& set : sheet.tilesets) {
    const bool is_needed =
        may_lack_data || std::ranges::any_of(sources, [](const Source& one) {
          return one.kind == Source::Kind::property || one.kind == Source::Kind::tile_shapes;
        });
    if (!set.unread.empty() && is_needed)
      warnings.push_back(set.unread + ", so any collision data in it is missed");
  }
}

}  // namespace

Map map_of(const Sheet& sheet, const ReadOptions& options, Warnings& warnings) {
  if (sheet.orientation == "hexagonal" || sheet.orientation == "staggered")
    throw InputError(
        cat("the map is ", sheet.orientation,
            ", and sandpit's cells are a square grid; only orthogonal and isometric maps can be read"));
  if (!sheet.orientation.empty())
    index_of_name("orientation", sheet.orientation, {"orthogonal", "isometric", "oblique"});
  const Chooser chooser(sheet, options);
  const Sources sources = chooser.choose();
  Builder builder(sheet, options);
  Map map = builder.map_of(sources);
  add_links(sheet, map);
  tell_what_was_used(sheet, chooser, sources, map, warnings);
  warnings.insert(warnings.end(), builder.remarks.begin(), builder.remarks.end());
  if (sheet.box.min != Cell())
    warnings.push_back(cat("cell 0,0 is the infinite map's tile ", sheet.box.min.x, ",", sheet.box.min.y));
  const auto is_wall = [&](const Layer& layer, const Object& object) {
    return std::ranges::any_of(sources,
                               [&](const Source& source) { return builder.takes(source, layer, object); });
  };
  if (options.on_decor) options.on_decor(decor_of(sheet, is_wall, options.wants_art, warnings));
  return map;
}

}  // namespace sandpit::io::tiled
