#include "sandpit/core/io/detail/tiled_walls.hpp"
#include "sandpit/core/io/detail/wall_guess.hpp"

// Decides which parts of a Tiled map are its walls: those that the user names, or else a guess.
namespace sandpit::io::tiled {
namespace {

using detail::floor_choice;
using detail::property_choice;
using detail::WallSign;

constexpr std::string_view shapes_choice = "tile-shapes";

/// As `wall_layer` takes it.
std::string choice_for(const Source& source) {
  const std::string_view prefix = source.is_floor ? floor_choice : "";
  if (source.kind == Source::Kind::layer) return cat(prefix, source.layer->path);
  if (source.kind == Source::Kind::property) return cat(prefix, property_choice, source.property);
  return std::string(source.kind == Source::Kind::tile_shapes ? shapes_choice : "object-classes");
}

std::string described(const Source& source) {
  const char* outside = source.is_floor ? "all that lies outside " : "";
  switch (source.kind) {
    case Source::Kind::layer: return cat(outside, "the layer ", quote(source.layer->path));
    case Source::Kind::property:
      return cat(outside, "the tiles and objects with the property ", quote(source.property));
    case Source::Kind::tile_shapes: return "the tiles' collision shapes";
    case Source::Kind::tile_numbers: return "the tiles that are named";
    case Source::Kind::object_class: return "the objects whose class says so";
    default: return "the objects that say that they block";
  }
}

std::string described(const Sources& sources) {
  Names phrases;
  for (const Source& source : sources) {
    if (std::ranges::count(phrases, described(source)) == 0) phrases.push_back(described(source));
  }
  return join(phrases, " and ");
}

void append(Sources& sources, const Sources& more) {
  sources.insert(sources.end(), more.begin(), more.end());
}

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
      has_blocking_classes_ =
          has_blocking_classes_ ||
          (sign_of(layer) != WallSign::collision && std::ranges::any_of(layer.objects, has_blocking_class));
    }
    for (const Tileset& set : sheet.tilesets) {
      for (const auto& [number, tile] : set.tiles) {
        note(tile.properties);
        has_tile_shapes_ = has_tile_shapes_ || !tile.shapes.empty();
      }
    }
  }

  bool names_walls() const {
    return !options_.all_wall_layers().empty() || !options_.wall_property.empty() ||
           !options_.wall_tiles.empty();
  }
  bool is_told() const { return names_walls() || !options_.floor_layers.empty(); }

  Sources choose() const {
    if (!is_told()) return guessed();
    Sources chosen = names_walls() ? told() : declared();
    for (const std::string& name : options_.floor_layers) append(chosen, as_floor(named(name)));
    return chosen;
  }

  Sources candidates() const {
    Sources all = layers_;
    for (const std::string& name : blocking_properties_)
      all.push_back({Source::Kind::property, nullptr, name});
    if (has_tile_shapes_) all.push_back({Source::Kind::tile_shapes});
    if (has_blocking_classes_) all.push_back({Source::Kind::object_class});
    for (const Source& source : layers_) {
      if (detail::may_name_floor(source.layer->name)) all.push_back(as_floor({source}).front());
    }
    append(all, walkable_properties());
    return all;
  }

  /// `reason` is empty, or one or more whole sentences. A `doubted` layer is also offered as the floor.
  [[noreturn]] void ask(const std::string& reason, const Layer* doubted = nullptr) const {
    constexpr std::size_t most_previewed_cells = 40'000'000;
    Sources all = candidates();
    if (doubted != nullptr) all.push_back({Source::Kind::layer, doubted, "", true});
    if (all.empty()) throw InputError("the map has no tile layer, and no shapes");
    const char* hint =
        options_.on_question ? "" : "--floor-layer NAME takes a layer that says where one can walk. ";
    Question question{cat(reason, hint, "What holds the walls? Several can be chosen."),
                      {},
                      &ReadOptions::wall_layer,
                      &ReadOptions::wall_layers};
    const bool is_small = all.size() * sheet_.box.width() * sheet_.box.height() <= most_previewed_cells;
    for (const Source& source : all) {
      if (std::ranges::count(question.choices, choice_for(source)) > 0) continue;
      question.choices.push_back(choice_for(source));
      if (options_.on_question && is_small)
        question.previews.push_back(WallBuilder(sheet_, options_).map_of(named(choice_for(source))));
    }
    if (!unread().empty())
      question.text = cat("Collision data may be missing, since ", unread(), ". ", question.text);
    options_.ask(question, "--wall-layer");
  }

 private:
  void note(const Properties& properties) {
    for (const auto& property : properties) {
      all_properties_.insert(property.first);
      if (blocks_by(properties, property.first)) blocking_properties_.insert(property.first);
    }
  }

  /// Why the first tileset that could not be read could not, or nothing.
  std::string unread() const {
    const auto set =
        std::ranges::find_if(sheet_.tilesets, [](const Tileset& one) { return !one.unread.empty(); });
    return set != sheet_.tilesets.end() ? set->unread : "";
  }

  Source property_named(const std::string& name) const {
    if (all_properties_.contains(name)) return {Source::Kind::property, nullptr, name};
    throw InputError(cat(unknown_name("property", name, {all_properties_.begin(), all_properties_.end()}),
                         unread().empty() ? "" : "; ", unread()));
  }

  /// With the objects on such a layer that say that they block, such as a pillar in a room.
  static Sources as_floor(const Sources& sources) {
    Sources all;
    for (const Source& source : sources) {
      if (source.kind != Source::Kind::layer && source.kind != Source::Kind::property)
        throw InputError(
            cat(described(source), " cannot say where one can walk; name a layer or a property"));
      all.push_back({source.kind, source.layer, source.property, true});
      const bool has_objects = source.layer != nullptr && source.layer->kind == Layer::Kind::objects;
      if (has_objects) all.push_back({Source::Kind::blocking_object, source.layer});
    }
    return all;
  }

  /// Every layer of that name, class or path, or in a group of that path; or else one of the other choices.
  Sources named(const std::string& name) const {
    Sources found;
    Names paths;
    for (const Layer& layer : sheet_.layers) {
      paths.push_back(layer.path);
      const bool has_that_name = layer.name == name || layer.path == name ||
                                 layer.path.starts_with(name + "/") ||
                                 (layer.class_name == name && !name.empty());
      if (layer.kind != Layer::Kind::image && has_that_name) found.push_back({Source::Kind::layer, &layer});
    }
    if (!found.empty()) return found;
    if (name == shapes_choice && has_tile_shapes_) return {{Source::Kind::tile_shapes}};
    if (name == choice_for({Source::Kind::object_class})) return {{Source::Kind::object_class}};
    if (name.starts_with(property_choice)) return {property_named(name.substr(property_choice.size()))};
    if (name.starts_with(floor_choice) && !name.substr(floor_choice.size()).starts_with(floor_choice))
      return as_floor(named(name.substr(floor_choice.size())));
    if (std::ranges::count(paths, name) > 0)
      throw InputError(cat("the layer ", quote(name), " holds a picture, not tiles or objects"));
    throw InputError(unknown_name("layer", name, paths));
  }

  /// The tests pick among a tile layer's tiles. But a layer that is named for walls, and has no tile that
  /// passes, was meant to be joined with them.
  bool is_tested(const Source& source, const Sources& tests) const {
    if (source.is_floor || source.layer == nullptr || source.layer->kind != Layer::Kind::tiles) return false;
    const auto applies = [&](const Source& test) {
      return sign_of(*source.layer) == WallSign::none ||
             WallBuilder(sheet_, options_).finds_any({test.kind, source.layer, test.property});
    };
    return std::ranges::any_of(tests, applies);
  }

  /// A property or tiles' numbers that pick among the tiles of no layer are looked for in all layers.
  Sources told() const {
    Sources tests;
    if (!options_.wall_property.empty()) tests.push_back(property_named(options_.wall_property));
    if (!options_.wall_tiles.empty()) tests.push_back({Source::Kind::tile_numbers});
    Sources chosen;
    bool has_tested_a_layer = false;
    for (const std::string& name : options_.all_wall_layers()) {
      for (const Source& source : named(name)) {
        if (!is_tested(source, tests)) {
          chosen.push_back(source);
          continue;
        }
        has_tested_a_layer = true;
        for (const Source& test : tests) chosen.push_back({test.kind, source.layer, test.property});
      }
    }
    if (!has_tested_a_layer) append(chosen, tests);
    return chosen;
  }

  Sources layers_with(WallSign sign) const {
    Sources found;
    std::ranges::copy_if(layers_, std::back_inserter(found),
                         [sign](const Source& one) { return sign_of(*one.layer) == sign; });
    return found;
  }

  Sources walkable_layers(Layer::Kind kind) const {
    Sources found;
    for (const Source& source : layers_) {
      const Layer& layer = *source.layer;
      const bool is_named_so =
          detail::names_walkable_area(layer.name) || detail::names_walkable_area(layer.class_name);
      if (layer.kind == kind && is_named_so) found.push_back(source);
    }
    return as_floor(found);
  }

  /// Such as "walkable", if it is true of some tiles and the others merely lack it.
  Sources walkable_properties() const {
    Sources found;
    for (const std::string& name : all_properties_) {
      const Source floor{Source::Kind::property, nullptr, name, true};
      const bool frees = detail::meaning_of_property(name) == false && !blocking_properties_.contains(name);
      if (frees && detail::may_name_floor(name) && WallBuilder(sheet_, options_).finds_any(floor))
        found.push_back(floor);
    }
    return found;
  }

  /// A layer that is made for collisions says all. Otherwise it is whatever says that it blocks.
  Sources declared() const {
    Sources data = layers_with(WallSign::collision);
    std::erase_if(data,
                  [this](const Source& source) { return !WallBuilder(sheet_, options_).finds_any(source); });
    const bool has_own_layer = !data.empty();
    if (has_blocking_classes_) data.push_back({Source::Kind::object_class});
    if (has_own_layer) return data;
    for (const Source& source : candidates()) {
      const bool is_data =
          source.kind == Source::Kind::tile_shapes ||
          (source.kind == Source::Kind::property && detail::meaning_of_property(source.property));
      // A class's member is listed under its bare name too.
      const std::size_t dot = source.property.rfind('.');
      if (dot != std::string::npos && blocking_properties_.contains(source.property.substr(dot + 1)))
        continue;
      if (is_data && !source.is_floor && WallBuilder(sheet_, options_).finds_any(source))
        data.push_back(source);
    }
    append(data, layers_with(WallSign::blocking));
    append(data, layers_with(WallSign::wall));
    return data;
  }

  Sources guessed() const {
    Sources data = declared();
    append(data, walkable_layers(Layer::Kind::objects));
    // Beside other data, a tile layer of that name may only be the ground's art, or bridges over walls.
    if (data.empty()) data = walkable_layers(Layer::Kind::tiles);
    if (data.empty()) data = walkable_properties();
    if (!data.empty()) return data;
    // A layer for walls that has nothing in it says that there are none.
    for (const Layer& layer : sheet_.layers) {
      if (layer.kind != Layer::Kind::image && sign_of(layer) >= WallSign::wall)
        return {{Source::Kind::layer, &layer}};
    }
    Sources likely = layers_with(WallSign::wall_like);
    if (likely.empty())
      std::ranges::copy_if(layers_, std::back_inserter(likely),
                           [](const Source& one) { return one.layer->kind == Layer::Kind::tiles; });
    // A lone layer called "Floor" may be what one walks on from above, or what one stands on from the side.
    if (likely.size() == 1 && !detail::may_name_floor(likely.front().layer->name)) return likely;
    ask("");
  }

  const Sheet& sheet_;
  const ReadOptions& options_;
  Sources layers_;
  std::set<std::string> all_properties_;
  std::set<std::string> blocking_properties_;  ///< Those that make some tile or object a wall.
  bool has_tile_shapes_ = false;
  bool has_blocking_classes_ = false;
};

void tell_what_was_used(const Sheet& sheet, const Chooser& chooser, const Sources& sources, const Map& map,
                        Warnings& warnings) {
  Names others;
  for (const Source& other : chooser.candidates()) {
    const bool is_worth_naming = other.kind != Source::Kind::property ||
                                 detail::meaning_of_property(other.property) || !map.nearest_open({});
    if (is_worth_naming && std::ranges::count(sources, other) == 0)
      others.push_back(quote(choice_for(other)));
  }
  const bool had_a_choice = !others.empty() || described(sources) != described(sources.front());
  if (had_a_choice && !chooser.names_walls())
    warnings.push_back(cat("the walls are ", described(sources),
                           others.empty() ? "" : "; --wall-layer could also take: ", join(others)));
  const bool has_shapes = std::ranges::any_of(
      sources, [](const Source& one) { return one.layer != nullptr && !one.layer->objects.empty(); });
  if ((chooser.is_told() || has_shapes) && std::ranges::count(map.cells(), wall) == 0)
    warnings.emplace_back("what was chosen makes no wall");
  const bool may_lack_data = !chooser.is_told() && std::ranges::none_of(sources, [](const Source& one) {
    return one.layer != nullptr && sign_of(*one.layer) >= WallSign::wall;
  });
  const bool reads_tilesets = std::ranges::any_of(sources, [](const Source& one) {
    return one.kind == Source::Kind::property || one.kind == Source::Kind::tile_shapes;
  });
  for (const Tileset& set : sheet.tilesets) {
    if (!set.unread.empty() && (may_lack_data || reads_tilesets))
      warnings.push_back(set.unread + ", so any collision data in it is missed");
  }
}

using ObjectTest = std::function<bool(const Layer&, const Object&)>;

std::vector<detail::SpawnPoint> spawn_points_of(const Sheet& sheet, const ObjectTest& is_wall) {
  std::vector<detail::SpawnPoint> points;
  for (const Layer& layer : sheet.layers) {
    for (const Object& object : layer.objects) {
      const std::string label = cat(object.name, " ", object.kind, " ", layer.name);
      if (object.form == Object::Form::text || !detail::names_spawn_point(label) || is_wall(layer, object))
        continue;
      points.push_back({name_of(object, layer), sheet.outline_of(object, layer).bounds()});
    }
  }
  return points;
}

/// Our own export needs no guess, even if it is all wall.
bool is_own_export(const Sheet& sheet) {
  return std::ranges::any_of(sheet.tilesets, [](const Tileset& set) { return set.is_own; });
}

}  // namespace

Map map_of(const Sheet& sheet, const ReadOptions& options, Warnings& warnings) {
  options.check_stated("a Tiled map", {"--wall-layer", "--floor-layer", "--wall-property", "--wall-tiles"});
  if (sheet.orientation == "hexagonal" || sheet.orientation == "staggered")
    throw InputError(
        cat("the map is ", sheet.orientation,
            ", and sandpit's cells are a square grid; only orthogonal and isometric maps can be read"));
  if (!sheet.orientation.empty())
    index_of_name("orientation", sheet.orientation, {"orthogonal", "isometric", "oblique"});
  const Chooser chooser(sheet, options);
  const Sources sources = chooser.choose();
  WallBuilder builder(sheet, options);
  Map map = builder.map_of(sources);
  add_links(sheet, map);
  const ObjectTest is_wall = [&](const Layer& layer, const Object& object) {
    return std::ranges::any_of(sources,
                               [&](const Source& source) { return builder.takes(source, layer, object); });
  };
  if (!chooser.is_told() && !is_own_export(sheet)) {
    const Layer* first = sources.front().layer;
    const bool is_made_for_collisions = first != nullptr && sign_of(*first) == WallSign::collision;
    if (const auto doubt =
            detail::doubt_about_walls(map, spawn_points_of(sheet, is_wall), is_made_for_collisions))
      chooser.ask(cat("The walls seem to be ", described(sources), ", but that ", *doubt, ". "), first);
  }
  tell_what_was_used(sheet, chooser, sources, map, warnings);
  warnings.insert(warnings.end(), builder.remarks.begin(), builder.remarks.end());
  if (sheet.box.min != Cell())
    warnings.push_back(cat("cell 0,0 is the infinite map's tile ", sheet.box.min.x, ",", sheet.box.min.y));
  if (options.on_decor) options.on_decor(decor_of(sheet, is_wall, options.wants_art, warnings));
  return map;
}

}  // namespace sandpit::io::tiled
