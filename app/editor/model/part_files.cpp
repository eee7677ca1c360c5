#include "app/editor/model/part_files.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "sandpit/core/sim/tree_commands.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::editor {

bool PartFiles::can_hold(const sim::Document& document) const {
  const auto has_a_file = [this](const auto& event) {
    if (!sim::is_work(*event)) return true;
    if (event->spec->edits_map) return map.has_value();
    return event->spec->name == sim::SetTree::name &&
           trees.contains(event->field(sim::SetTree::subject_field).as_text());
  };
  const sim::Setup& now = document.setup;
  return document.marks == sim::Marks() && now.seed == start.seed && now.params == start.params &&
         now.map == start.map && std::ranges::all_of(document.events, has_a_file);
}

Names PartFiles::write_changes(const sim::Timeline& timeline) {
  Names written;
  const Value newest = sim::newest_trees(timeline.document());
  for (auto& [name, file] : trees) {
    if (newest.at(name) == file.content && io::file_exists(file.path)) continue;
    Warnings already_given;
    file = write_tree_file(file.path, bt::Source::from_value(newest.at(name), already_given));
    written.push_back(file.path);
  }
  if (!map) return written;
  const Map painted = sim::newest_map(timeline);
  if (painted == map->content && io::file_exists(map->path)) return written;
  Warnings losses;
  io::save_map(painted, map->path, losses);
  log::warnings(losses);
  map->content = painted;
  written.push_back(map->path);
  return written;
}

PartFiles::TreeFile write_tree_file(const std::string& path, const bt::Source& tree) {
  Warnings losses;
  io::save_tree(tree, path, losses);
  log::warnings(losses);
  return {path, tree.to_value(), platform::file_version(path)};
}

bool is_plain_map_file(const std::string& path, const Map& map) {
  try {
    const std::string bytes = io::read_file(path);
    if (io::extension_of(path) == ".json")
      return io::format_of(io::parse_json(io::decode_text(bytes))) == io::map_format;
    Warnings ignored;
    return io::map_file_bytes(map, io::extension_of(path), ignored) == bytes;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace sandpit::app::editor
