#include "sandpit/core/files/catalog.hpp"

#include <algorithm>
#include <filesystem>

#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/foreign_files.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/tree_file.hpp"

namespace sandpit::sim {

Source read_source(const std::string& file_or_name, std::string_view kind,
                   const std::vector<BuiltinFile>& builtins, Names other_names) {
  std::error_code ignored;
  const bool is_file = io::file_exists(file_or_name) && !std::filesystem::is_directory(file_or_name, ignored);
  if (is_file || file_or_name.find_first_of("./") != std::string::npos)
    return {file_or_name, io::read_file(file_or_name)};
  for (const BuiltinFile& builtin : builtins) {
    if (builtin.name == file_or_name) return {file_or_name, std::string(builtin.text)};
    other_names.emplace_back(builtin.name);
  }
  throw InputError(cat("no such file, and ", unknown_name(kind, file_or_name, other_names)));
}

Names Catalog::scene_names() const {
  Names names;
  for (const SceneType* type : scenes) names.push_back(type->info.name);
  return names;
}

const SceneType& Catalog::scene(std::string_view name) const {
  return *scenes[index_of_name("scene", name, scene_names())];
}

Map Catalog::builtin_map(std::string_view name) const {
  Warnings none;
  return io::parse_map(std::string(find_named("built-in map", name, maps)->text), none);
}

Map Catalog::load_map(const std::string& file_or_name, Warnings& warnings,
                      const io::ReadOptions& options) const {
  Source source = read_source(file_or_name, "built-in map", maps);
  io::ReadOptions with_path = options;
  with_path.path = source.name;
  return at_place(source.name, warnings,
                  [&] { return io::parse_map(std::move(source.bytes), warnings, with_path); });
}

Level Catalog::load_level(const std::string& file_or_name, const Document& document, Warnings& warnings,
                          io::ReadOptions options) const {
  io::Decor decor;
  if (options.wants_art || document.scene->info.imports.event_for_mark != nullptr)
    options.on_decor = [&decor](io::Decor found) { decor = std::move(found); };
  const Map map = load_map(file_or_name, warnings, options);
  return at_place(file_or_name, warnings,
                  [&] { return Level::for_document(document, map, decor, warnings); });
}

std::vector<BuiltinFile> Catalog::trees() const {
  std::vector<BuiltinFile> all;
  for (const SceneType* type : scenes) {
    all.insert(all.end(), type->info.trees.begin(), type->info.trees.end());
    for (const Preset& preset : type->info.presets) {
      if (preset.name != type->info.start.preset)
        all.insert(all.end(), preset.trees.begin(), preset.trees.end());
    }
  }
  return all;
}

bt::Source Catalog::load_tree(const std::string& file_or_name, const bt::Library* library, Warnings& warnings,
                              io::ReadOptions options) const {
  options.path = file_or_name;
  if (library != nullptr) options.library = library;
  Source source = read_source(file_or_name, "built-in tree", trees());
  return at_place(source.name, warnings, [&] {
    bt::Source tree = io::parse_tree(std::move(source.bytes), warnings, options);
    if (library != nullptr) io::check_tree(tree, *library, warnings);
    return tree;
  });
}

Value Catalog::load_tree_for(const SceneInfo& info, const std::string& file_or_name, Warnings& warnings,
                             io::ReadOptions options) const {
  options.library = info.nodes.get();
  const Value tree = load_tree(file_or_name, nullptr, warnings, std::move(options)).to_value();
  return at_place(file_or_name, warnings, [&] { return info.read_tree(tree, false, warnings); });
}

Document Catalog::preset(const SceneType& scene, std::string_view name) const {
  const Preset& preset = *find_named("preset", name, scene.info.presets);
  if (!preset.level.empty()) return Document::of_level(scene, preset);
  Document document = Document::of(scene);
  for (const auto& [parameter, value] : preset.params) {
    const std::size_t index = index_of_param(scene.info.params, parameter);
    document.setup.params[index] = scene.info.params[index].checked(value);
  }
  if (!preset.map.empty()) document.setup.map = builtin_map(preset.map);
  Warnings none;
  for (const Value& event : preset.events) document.insert(scene.info.read_event(event, 0, none));
  for (const BuiltinFile& script : preset.scripts)
    document.setup.scripts = with_script(document.setup.scripts, script.name, script.text);
  return document;
}

Overrides Catalog::preset_override(const SceneType& scene, const std::string& name) const {
  return {.preset = Overrides::Preset{name, std::make_shared<const Document>(preset(scene, name))}};
}

Document Catalog::load_document(const std::string& scene_or_file, Warnings& warnings) const {
  return load_document(scene_or_file, warnings, Value::Object());
}

Document Catalog::load_document(const std::string& scene_or_file, Warnings& warnings,
                                const Value& scripts) const {
  return load_document(scene_or_file, warnings, scripts, {});
}

Document Catalog::load_document(const std::string& scene_or_file, Warnings& warnings, const Value& scripts,
                                const io::ReadOptions& options) const {
  const Names names = scene_names();
  const bool is_scenes_name = std::ranges::find(names, scene_or_file) != names.end();
  if (!is_scenes_name && open_recording != nullptr) {
    if (auto recording = open_recording(scene_or_file, options)) return std::move(*recording);
  }
  at_place(scene_or_file, [&options] { options.check_stated("a scene", {}); });
  if (is_scenes_name) return Document::of(scene(scene_or_file));
  Source source = read_source(scene_or_file, "scene", examples, names);
  return at_place(source.name, warnings, [&] {
    io::refuse_foreign_start(source.bytes);
    const std::string text = io::decode_text(std::move(source.bytes));
    if (!trim(text).empty() && !io::looks_like_json(text))
      throw InputError("line 1: not a scene file, which is a JSON object");
    Value file = io::parse_json(text);
    if (io::format_of(file) == io::map_format)
      throw InputError("this is a map; name a scene, and give the map with --map");
    if (file.find("state") == nullptr && (file.find("trees") != nullptr || file.find("scripts") != nullptr)) {
      for (const auto& [name, script] : scripts.as_object()) {
        if (file.find("scripts") == nullptr) file.set("scripts", Value::Object());
        member_of(file, "scripts").set(name, script);
      }
    }
    return read_scene_at(source.name, std::move(file), *this, warnings);
  });
}

}  // namespace sandpit::sim
