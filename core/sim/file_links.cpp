#include "sandpit/core/sim/file_links.hpp"

#include <filesystem>

#include "sandpit/core/base/error.hpp"

namespace sandpit::sim {
namespace {

using PathsByName = std::map<std::string, std::string>;

std::filesystem::path folder_of_scene(const std::string& scene_path) {
  return std::filesystem::absolute(scene_path).lexically_normal().parent_path();
}

Value relative_paths(const PathsByName& paths, const std::filesystem::path& folder) {
  Value::Object written;
  for (const auto& [name, path] : paths)
    written.emplace_back(name, std::filesystem::path(path).lexically_proximate(folder).generic_string());
  return written;
}

PathsByName absolute_paths(const Value& written, const std::filesystem::path& folder) {
  PathsByName paths;
  for (const auto& member : written.as_object())
    paths[member.first] = (folder / written.text_at(member.first)).lexically_normal().generic_string();
  return paths;
}

}  // namespace

Value FileLinks::to_value(const std::string& scene_path) const {
  const std::filesystem::path folder = folder_of_scene(scene_path);
  return Value::Object{{"trees", relative_paths(trees, folder)},
                       {"scripts", relative_paths(scripts, folder)}};
}

FileLinks FileLinks::from_value(const Value& value, const std::string& scene_path, Warnings& warnings) {
  value.warn_of_unknown_keys({"trees", "scripts"}, warnings);
  const auto read = [folder = folder_of_scene(scene_path)](const Value& paths) {
    return absolute_paths(paths, folder);
  };
  FileLinks links;
  if (value.find("trees") != nullptr) links.trees = value.read("trees", read);
  if (value.find("scripts") != nullptr) links.scripts = value.read("scripts", read);
  return links;
}

}  // namespace sandpit::sim
