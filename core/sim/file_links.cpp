#include "sandpit/core/sim/file_links.hpp"

#include <filesystem>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/io/named_files.hpp"

namespace sandpit::sim {
namespace {

using LinksByName = std::map<std::string, FileLink>;

std::filesystem::path folder_of_scene(const std::string& scene_path) {
  return std::filesystem::absolute(scene_path).lexically_normal().parent_path();
}

/// A link that has only a path is written as that path.
Value link_value(const FileLink& link, const std::filesystem::path& folder) {
  const auto relative = [&folder](const std::string& path) {
    return std::filesystem::absolute(path).lexically_normal().lexically_proximate(folder).generic_string();
  };
  Value::Object written{{"file", relative(link.path)}};
  if (link.asks_first) written.emplace_back("ask_first", true);
  if (!link.main_tree.empty()) written.emplace_back("main_tree", link.main_tree);
  Value tree_folders;
  for (const std::string& path : link.tree_folders) tree_folders.push(relative(path));
  if (!tree_folders.is_null()) written.emplace_back("tree_folders", std::move(tree_folders));
  return written.size() == 1 ? written.front().second : Value(written);
}

FileLink read_link(const Value& written, const std::string& scene_path, Warnings& warnings) {
  const auto absolute = [&scene_path](const Value& path) {
    return std::filesystem::absolute(io::path_named_in(scene_path, path.as_text()))
        .lexically_normal()
        .generic_string();
  };
  if (!written.is_object()) return {absolute(written)};
  written.warn_of_unknown_keys({"file", "ask_first", "main_tree", "tree_folders"}, warnings);
  FileLink link{written.read("file", absolute)};
  if (written.find("ask_first") != nullptr)
    link.asks_first = written.read("ask_first", [](const Value& flag) { return flag.as_bool(); });
  if (written.find("main_tree") != nullptr) link.main_tree = written.text_at("main_tree");
  if (written.find("tree_folders") != nullptr) {
    written.read("tree_folders", [&](const Value& paths) {
      for (const Value& path : paths.as_array()) link.tree_folders.push_back(absolute(path));
    });
  }
  return link;
}

}  // namespace

Value FileLinks::to_value(const std::string& scene_path) const {
  const auto write = [folder = folder_of_scene(scene_path)](const LinksByName& links) {
    Value::Object written;
    for (const auto& [name, link] : links) written.emplace_back(name, link_value(link, folder));
    return written;
  };
  Value::Object kinds;
  if (!trees.empty()) kinds.emplace_back("trees", write(trees));
  if (!scripts.empty()) kinds.emplace_back("scripts", write(scripts));
  return kinds;
}

FileLinks FileLinks::from_value(const Value& value, const std::string& scene_path, Warnings& warnings) {
  value.warn_of_unknown_keys({"trees", "scripts"}, warnings);
  const auto read = [&](const Value& written) {
    LinksByName links;
    for (const auto& member : written.as_object())
      links[member.first] =
          at_place(member.first, warnings, [&] { return read_link(member.second, scene_path, warnings); });
    return links;
  };
  FileLinks links;
  if (value.find("trees") != nullptr) links.trees = value.read("trees", read);
  if (value.find("scripts") != nullptr) links.scripts = value.read("scripts", read);
  return links;
}

}  // namespace sandpit::sim
