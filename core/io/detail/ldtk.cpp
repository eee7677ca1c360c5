#include "sandpit/core/io/detail/ldtk.hpp"

#include <set>

#include "sandpit/core/io/detail/decorating.hpp"
#include "sandpit/core/io/detail/wall_words.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/named_files.hpp"

namespace sandpit::io::ldtk {
namespace {

using Layers = std::vector<const Value*>;

double grid_of(const Value& layer) { return static_cast<double>(layer.integer_at("__gridSize", 1, 1 << 16)); }
bool is_int_grid(const Value& layer) { return name_in(layer, "__type") == "IntGrid"; }

/// The walls of one level.
class Walls {
 public:
  Walls(const Value::Array& layers, const Value& definitions, const ReadOptions& options)
      : layers_(layers), definitions_(definitions), options_(options) {}

  Layers choose() const {
    Names wanted = options_.wall_layers;
    if (!options_.wall_layer.empty()) wanted.push_back(options_.wall_layer);
    Layers chosen;
    for (const std::string& name : wanted)
      chosen.push_back(candidates()[index_of_name("layer", name, names_of(candidates()))]);
    if (chosen.empty()) chosen = guess();
    if (!chosen.empty()) return chosen;
    if (candidates().empty()) throw InputError("the level has no IntGrid or tile layer");
    Question question{"Which layers hold the walls?", names_of(candidates()), &ReadOptions::wall_layer,
                      &ReadOptions::wall_layers};
    Warnings ignored;
    for (const Value* layer : options_.on_question ? candidates() : Layers())
      question.previews.push_back(map_of({layer}, ignored));
    options_.ask(question, "--wall-layer");
  }

  /// None if it is unclear.
  Layers guess() const {
    Layers grids = candidates();
    std::erase_if(grids, [](const Value* layer) { return !is_int_grid(*layer); });
    Layers named;
    for (const auto least : {detail::WallSign::collision, detail::WallSign::wall_like}) {
      const auto is_named_so = [least](const Value* layer) {
        return detail::sign_in(name_in(*layer, "__identifier")) >= least;
      };
      if (named.empty()) std::ranges::copy_if(grids, std::back_inserter(named), is_named_so);
    }
    return named.empty() && grids.size() == 1 ? grids : named;
  }

  /// A cell is as large as those of the finest of the layers.
  static const Value& finest_of(const Layers& layers) {
    return **std::ranges::min_element(layers, {}, [](const Value* layer) { return grid_of(*layer); });
  }

  Map map_of(const Layers& chosen, Warnings& warnings) const {
    const Value& finest = finest_of(chosen);
    detail::Cells cells(size_of(finest));
    for (const Value* layer : chosen)
      at_place("layer " + quote(name_in(*layer, "__identifier")), warnings,
               [&] { add(*layer, grid_of(finest), cells, warnings); });
    Names others = names_of(candidates());
    std::erase_if(others, [used = names_of(chosen)](const std::string& name) {
      return std::ranges::count(used, name) > 0;
    });
    if (!others.empty())
      warnings.push_back(cat("the walls are the layer ", join(names_of(chosen), " and "),
                             "; --wall-layer could also take: ", join(others)));
    return cells.map();
  }

 private:
  static Names names_of(const Layers& layers) {
    Names names;
    for (const Value* layer : layers) names.push_back(name_in(*layer, "__identifier"));
    return names;
  }

  static Cell size_of(const Value& layer) {
    const std::int64_t width = layer.at("__cWid").as_integer();
    const std::int64_t height = layer.at("__cHei").as_integer();
    Map::check_size(width, height);
    return {static_cast<int>(width), static_cast<int>(height)};
  }

  Layers candidates() const {
    Layers found;
    for (const Value& layer : layers_) {
      if (name_in(layer, "__type") != "Entities") found.push_back(&layer);
    }
    return found;
  }

  std::vector<std::int64_t> values_of(const Value& layer) const {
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

  std::string name_of_value(const Value& layer, std::int64_t value) const {
    for (const Value& definition : items_in(definitions_, "layers")) {
      for (const Value& one : name_in(definition, "identifier") == name_in(layer, "__identifier")
                                  ? items_in(definition, "intGridValues")
                                  : Value::Array()) {
        if (figure_in(one, "value") == static_cast<double>(value)) return name_in(one, "identifier");
      }
    }
    return "";
  }

  /// All but 0, unless the project calls some of them what can be walked on.
  std::set<std::int64_t> blocking_values(const Value& layer, const std::vector<std::int64_t>& values,
                                         Warnings& warnings) const {
    static const Names passable{"floor", "ladder", "path",   "road",  "grass", "walk",
                                "door",  "stair",  "bridge", "spawn", "empty"};
    constexpr std::size_t most_named = 30;
    std::set<std::int64_t> used(values.begin(), values.end());
    std::set<std::int64_t> blocking;
    Names told;
    for (const std::int64_t value : used) {
      const std::string name = value == 0 || used.size() > most_named ? "" : name_of_value(layer, value);
      const auto is_in_name = [&name](const std::string& word) { return contains_ignoring_case(name, word); };
      const bool is_open = value == 0 || (detail::sign_in(name) == detail::WallSign::none &&
                                          std::ranges::any_of(passable, is_in_name));
      if (options_.wall_tiles.empty() ? !is_open : options_.is_wall_tile(value)) blocking.insert(value);
      if (value != 0 && told.size() < most_named)
        told.push_back(cat(value, name.empty() ? "" : " " + quote(name),
                           blocking.contains(value) ? " is wall" : " is ground"));
    }
    if (options_.wall_tiles.empty() && (told.size() > 1 || blocking.size() < told.size()))
      warnings.push_back(cat("of its values, ", join(told), "; --wall-tiles chooses others"));
    return blocking;
  }

  void add(const Value& layer, double grid, detail::Cells& cells, Warnings& warnings) const {
    const double side = grid_of(layer);
    const auto block = [&, offset = offset_of(layer)](Vec2 pixel) {
      const Vec2 corner = (pixel + offset) / grid;
      cells.block({{corner, corner + Vec2{side / grid, 0}, corner + Vec2{side / grid, side / grid},
                    corner + Vec2{0, side / grid}},
                   true});
    };
    if (!is_int_grid(layer)) {
      for (const char* key : {"gridTiles", "autoLayerTiles"}) {
        for (const Value& tile : items_in(layer, key)) {
          if (options_.wall_tiles.empty() || options_.is_wall_tile(tile.at("t").as_integer()))
            block(pair_from(tile.at("px")));
        }
      }
      return;
    }
    const std::vector<std::int64_t> values = values_of(layer);
    const std::set<std::int64_t> blocking = blocking_values(layer, values, warnings);
    const int width = size_of(layer).x;
    for (int i = 0; i < std::ssize(values); ++i) {
      if (blocking.contains(values[i])) block(centre_of({i % width, i / width}) * side);
    }
  }

  const Value::Array& layers_;
  const Value& definitions_;
  const ReadOptions& options_;
};

struct NamedLevel {
  std::string name;  ///< With its world's, if there are several.
  const Value* level;
};

std::vector<NamedLevel> levels_of(const Value& file) {
  if (file.find("layerInstances") != nullptr) return {{name_in(file, "identifier"), &file}};
  std::vector<NamedLevel> levels;
  for (const Value& level : items_in(file, "levels"))
    levels.push_back({name_in(level, "identifier"), &level});
  const Value::Array& worlds = items_in(file, "worlds");
  for (const Value& world : worlds) {
    for (const Value& level : items_in(world, "levels"))
      levels.push_back(
          {cat(worlds.size() > 1 ? name_in(world, "identifier") + "/" : "", name_in(level, "identifier")),
           &level});
  }
  if (levels.empty()) throw InputError("the project has no level");
  return levels;
}

/// `kept` holds it, if it has a file of its own.
const Value::Array& layers_of(const Value& level, const std::string& project_file, Value& kept) {
  const std::string name = name_in(level, "externalRelPath");
  if (name.empty() || (level.find("layerInstances") != nullptr && level.at("layerInstances").is_array()))
    return items_in(level, "layerInstances");
  const std::optional<std::string> path = detail::file_beside(project_file, name);
  if (!path) throw InputError(cat("its file ", quote(name), " is not beside the project"));
  kept = at_place(*path, [&] { return parse_json(decode_text(read_file(*path))); });
  return items_in(kept, "layerInstances");
}

const NamedLevel& choose_level(const std::vector<NamedLevel>& levels, const Value& definitions,
                               const ReadOptions& options) {
  constexpr std::size_t most_previews = 64;
  if (!options.level.empty()) {
    const auto has_that_name = [&options](const NamedLevel& one) {
      return name_in(*one.level, "identifier") == options.level;
    };
    return std::ranges::count_if(levels, has_that_name) == 1 ? *std::ranges::find_if(levels, has_that_name)
                                                             : *find_named("level", options.level, levels);
  }
  if (levels.size() == 1) return levels[0];
  Question question{"The project has several levels.", names_of(levels), &ReadOptions::level};
  for (std::size_t i = 0; options.on_question && levels.size() <= most_previews && i < levels.size(); ++i) {
    try {
      Value kept;
      Warnings ignored;
      const Walls walls(layers_of(*levels[i].level, options.path, kept), definitions, options);
      question.previews.push_back(walls.guess().empty() ? Map() : walls.map_of(walls.guess(), ignored));
    } catch (const InputError&) {
      question.previews.emplace_back();  // Choosing it will say why.
    }
  }
  options.ask(question, "--level");
}

}  // namespace

const Value::Array& items_in(const Value& object, std::string_view key) {
  static const Value::Array none;
  const Value* list = object.find(key);
  return list == nullptr || list->is_null()
             ? none
             : object.read(key, [](const Value& given) -> const Value::Array& { return given.as_array(); });
}

std::string name_in(const Value& object, std::string_view key) {
  const Value* text = object.find(key);
  return text != nullptr && text->is_text() ? text->as_text() : "";
}

double figure_in(const Value& object, std::string_view key, double fallback) {
  constexpr double farthest = 1e9;
  const Value* given = object.find(key);
  return given == nullptr || given->is_null()
             ? fallback
             : std::clamp(object.read(key, [](const Value& number) { return number.as_number(); }), -farthest,
                          farthest);
}

Vec2 pair_from(const Value& list) {
  const Value::Array& numbers = list.as_array();
  if (numbers.size() != 2) throw InputError("expected [x, y]");
  const Value named = Value::Object{{"x", numbers[0]}, {"y", numbers[1]}};
  return {figure_in(named, "x"), figure_in(named, "y")};
}

bool looks_like_ldtk(const Value& file) {
  const auto has = [&file](const char* key) { return file.find(key) != nullptr; };
  return !has("format") &&
         (has("layerInstances") ||
          ((has("levels") || has("worlds")) && (has("jsonVersion") || has("__header__") || has("defs"))));
}

Map read(const Value& file, const ReadOptions& options, Warnings& warnings) {
  static const Value none;
  const Value& definitions = file.find("defs") != nullptr ? file.at("defs") : none;
  const std::vector<NamedLevel> levels = levels_of(file);
  const NamedLevel& chosen = choose_level(levels, definitions, options);
  return at_place("level " + quote(chosen.name), warnings, [&] {
    Value kept;
    const Value::Array& layers = layers_of(*chosen.level, options.path, kept);
    const Walls walls(layers, definitions, options);
    const Layers used = walls.choose();
    Map map = walls.map_of(used, warnings);
    // A level's own file lies in a folder beside its project, from which its images are named.
    const std::string project_file =
        chosen.level == &file && !options.path.empty()
            ? cat(options.path.substr(0, options.path.size() - file_name_of(options.path).size()),
                  "../project")
            : options.path;
    // Its images are among the command's inputs, even if it does not paint them.
    for (const Value& layer : layers) {
      const Value* image = layer.find("__tilesetRelPath");
      if (image != nullptr && image->is_text()) path_named_in(project_file, image->as_text());
    }
    const LevelView view{
        layers, definitions, project_file, grid_of(Walls::finest_of(used)), {map.width(), map.height()}};
    add_links(view, map, warnings);
    if (options.on_decor) options.on_decor(decor_of(view, options.wants_art, warnings));
    return map;
  });
}

}  // namespace sandpit::io::ldtk
