#include "sandpit/core/io/detail/ldtk.hpp"

#include <filesystem>

#include "sandpit/core/io/detail/decorating.hpp"
#include "sandpit/core/io/detail/ldtk_walls.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/named_files.hpp"

namespace sandpit::io::ldtk {
namespace {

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
      const Sources guess = walls.guess();
      question.previews.push_back(guess.empty() ? Map() : walls.map_of(guess, ignored));
    } catch (const InputError&) {
      question.previews.emplace_back();  // Choosing it will say why.
    }
  }
  options.ask(question, "--level");
}

/// LDtk keeps the levels of `game.ldtk` in the folder `game`. Null if the project is not there.
Value project_of_level(const std::string& level_file) {
  std::error_code error;
  const std::filesystem::path folder =
      std::filesystem::absolute(level_file, error).lexically_normal().parent_path();
  const std::optional<std::string> path =
      detail::file_beside(level_file, cat("../", folder.filename().generic_string(), ".ldtk"));
  return path ? at_place(*path, [&path] { return parse_json(decode_text(read_file(*path))); }) : Value();
}

}  // namespace

const Value* definition_of(const Value& definitions, const char* list, const char* key, const Value* wanted) {
  const Value::Array& all = items_in(definitions, list);
  const auto found = std::ranges::find_if(all, [&](const Value& one) {
    return wanted != nullptr && one.find(key) != nullptr && one.at(key) == *wanted;
  });
  return found == all.end() ? nullptr : &*found;
}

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
  options.check_stated("an LDtk level",
                       {"--wall-layer", "--floor-layer", "--wall-property", "--wall-tiles", "--level"});
  const Value own_project = file.find("layerInstances") != nullptr ? project_of_level(options.path) : Value();
  const Value& project = own_project.is_null() ? file : own_project;
  const Value& definitions = project.find("defs") != nullptr ? project.at("defs") : none;
  const std::vector<NamedLevel> levels = levels_of(file);
  const NamedLevel& chosen = choose_level(levels, definitions, options);
  return at_place("level " + quote(chosen.name), warnings, [&] {
    Value kept;
    const Value::Array& layers = layers_of(*chosen.level, options.path, kept);
    const Walls walls(layers, definitions, options);
    const Sources used = walls.choose();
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
    const LevelView view{layers, definitions, project_file, grid_of(used), {map.width(), map.height()}};
    add_links(view, map, warnings);
    walls.check_guess(used, map, spawn_points_of(view));
    if (options.on_decor) options.on_decor(decor_of(view, options.wants_art, warnings));
    return map;
  });
}

}  // namespace sandpit::io::ldtk
