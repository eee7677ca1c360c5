#include "app/editor/model/part_files.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "sandpit/core/sim/tree_commands.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::editor {
namespace {

template <class File, class Content>
bool holds(const File& file, const Content& content) {
  return file.content == content && io::file_exists(file.path) &&
         file.version == platform::file_version(file.path);
}

/// False for a piece that the document no longer has. `pieces` may be null.
bool is_behind(const PartFiles::TreeFile& file, const Value* pieces, const std::string& name) {
  const Value* piece = pieces != nullptr ? pieces->find(name) : nullptr;
  return piece != nullptr && !holds(file, *piece);
}

/// Whether it is just what sandpit would write, and holds nothing more.
bool is_plain(const PartFiles::MapFile& file) {
  try {
    const std::string bytes = io::read_file(file.path);
    if (io::extension_of(file.path) == ".json")
      return io::format_of(io::parse_json(io::decode_text(bytes))) == io::map_format;
    Warnings ignored;
    return io::map_file_bytes(file.content, io::extension_of(file.path), ignored) == bytes;
  } catch (const InputError&) {
    return false;
  }
}

/// After a recovery, what the files held is not known, so they are taken as they are now.
PartFiles::TreeFile with_known_content(const PartFiles::TreeFile& file) {
  if (!file.content.is_null() || io::extension_of(file.path) != ".xml") return file;
  try {
    Warnings already_given;
    return PartFiles::TreeFile::just_read(
        file.path, io::parse_tree(io::read_file(file.path), already_given, {.path = file.path}), {});
  } catch (const InputError&) {
    return file;
  }
}

}  // namespace

PartFiles::TreeFile PartFiles::TreeFile::just_read(const std::string& path, const bt::Source& tree,
                                                   io::ReadOptions reading) {
  reading.path = path;
  reading.library = nullptr;  // A script's may not last.
  TreeFile file{{path, platform::file_version(path)}, tree.to_value(), std::move(reading)};
  for (const std::string& other :
       io::extension_of(path) == ".xml" ? io::other_files_of(tree, file.reading) : Names())
    file.others.push_back({other, platform::file_version(other)});
  return file;
}

const PartFiles::File* PartFiles::TreeFile::changed_outside() const {
  const auto has_changed = [](const File& one) { return one.version != platform::file_version(one.path); };
  const auto other = std::ranges::find_if(others, has_changed);
  return has_changed(*this) ? this : other != others.end() ? &*other : nullptr;
}

bool PartFiles::can_hold(const sim::Document& document) const {
  const auto has_a_file = [this](const auto& event) {
    if (!sim::is_work(*event)) return true;
    if (event->spec->edits_map) return map.has_value();
    if (const auto edit = sim::command_of<sim::SetScript>(*event)) return scripts.contains(edit->script_name);
    return event->spec->name == sim::SetTree::name &&
           trees.contains(event->field(sim::SetTree::subject_field).as_text());
  };
  const sim::Setup& now = document.setup;
  return document.marks == sim::Marks{.art = document.marks.art} && now.seed == start.seed &&
         now.params == start.params && now.script_params == start.script_params && now.map == start.map &&
         std::ranges::all_of(document.events, has_a_file);
}

void PartFiles::unlink_tree(const std::string& name) { cross(unlinkings_.emplace_back(Unlinking{name})); }
void PartFiles::unlink_map() { cross(unlinkings_.emplace_back()); }

void PartFiles::cross(Unlinking& edit) {
  edit.is_in_effect = !edit.is_in_effect;
  if (edit.tree_name.empty()) return map.swap(edit.map);
  const auto present = trees.extract(edit.tree_name);
  if (edit.tree) trees.emplace(edit.tree_name, *edit.tree);
  edit.tree = present ? std::optional(present.mapped()) : std::nullopt;
}

void PartFiles::follow_history(const std::vector<bool>& milestones_in_effect) {
  const std::size_t known = std::min(unlinkings_.size(), milestones_in_effect.size());
  for (std::size_t i = known; i-- > 0;) {
    if (unlinkings_[i].is_in_effect && !milestones_in_effect[i]) cross(unlinkings_[i]);
  }
  for (std::size_t i = 0; i < known; ++i) {
    if (!unlinkings_[i].is_in_effect && milestones_in_effect[i]) cross(unlinkings_[i]);
  }
}

Names PartFiles::losses(const sim::Timeline& timeline) const {
  Names found;
  const Value newest = sim::newest_trees(timeline.document());
  for (const auto& [name, file] : trees) {
    if (!is_behind(file, &newest, name) || !io::file_exists(file.path)) continue;
    if (const auto change = outside_change(file.path, file.version)) found.push_back(*change);
    if (file.content.is_null() && !with_known_content(file).others.empty())
      found.push_back(
          cat(quote(io::file_name_of(file.path)),
              " includes other files. Any changes to their trees since the crash would be lost."));
    for (const File& other : file.others) {
      if (const auto change = outside_change(other.path, other.version)) found.push_back(*change);
    }
  }
  const std::shared_ptr<const Value> texts = sim::newest_scripts(timeline.document());
  for (const auto& [name, file] : scripts) {
    if (const auto change =
            is_behind(file, texts.get(), name) ? outside_change(file.path, file.version) : std::nullopt)
      found.push_back(*change);
  }
  if (!map || holds(*map, sim::newest_map(timeline)) || !io::file_exists(map->path)) return found;
  if (const auto change = outside_change(map->path, map->version)) {
    found.push_back(*change);
  } else if (!map->may_simplify && !is_plain(*map)) {
    found.push_back(
        cat(quote(io::file_name_of(map->path)),
            " was written by another program. sandpit would write only its walls and costs, in its "
            "own spelling; other layers, tiles and symbols would be lost."));
  }
  return found;
}

Names PartFiles::write_changes(const sim::Timeline& timeline) {
  Names written;
  const Value newest = sim::newest_trees(timeline.document());
  for (auto& [name, file] : trees) {
    if (!is_behind(file, &newest, name)) continue;
    Warnings already_given;
    file = write_tree_back(file, bt::Source::from_value(newest.at(name), already_given));
    written.push_back(file.path);
  }
  const std::shared_ptr<const Value> texts = sim::newest_scripts(timeline.document());
  for (auto& [name, file] : scripts) {
    if (!is_behind(file, texts.get(), name)) continue;
    file = write_script_file(file.path, texts->text_at(name));
    written.push_back(file.path);
  }
  if (!map) return written;
  const Map painted = sim::newest_map(timeline);
  if (holds(*map, painted)) return written;
  Warnings unwritten;
  io::save_map(painted, map->path, unwritten);
  log::warnings(unwritten);
  map = MapFile{{map->path, platform::file_version(map->path), true}, painted};
  written.push_back(map->path);
  return written;
}

PartFiles::TreeFile write_tree_file(const std::string& path, const bt::Source& tree) {
  Warnings losses;
  io::save_tree(tree, path, losses);
  log::warnings(losses);
  return {{path, platform::file_version(path), true}, tree.to_value()};
}

PartFiles::TreeFile write_tree_back(const PartFiles::TreeFile& linked, const bt::Source& tree) {
  const PartFiles::TreeFile file = with_known_content(linked);
  if (file.others.empty() || !io::file_exists(file.path)) {
    PartFiles::TreeFile whole = write_tree_file(file.path, tree);
    whole.reading = file.reading;
    return whole;
  }
  Warnings losses;
  const bt::Source before = bt::Source::from_value(file.content, losses);
  for (const io::FileText& part : at_place(
           file.path, losses, [&] { return io::btcpp_texts_in_place(tree, before, file.reading, losses); })) {
    io::write_file(part.path, part.text);
    if (part.path != file.path) log::info("Saved " + part.path);
  }
  log::warnings(losses);
  return PartFiles::TreeFile::just_read(file.path, tree, file.reading);
}

PartFiles::TreeFile write_script_file(const std::string& path, const std::string& text) {
  io::write_file(path, text);
  return {{path, platform::file_version(path), true}, text};
}

std::optional<std::string> outside_change(const std::string& path, const platform::FileVersion& version) {
  if (!io::file_exists(path) || platform::file_version(path) == version) return std::nullopt;
  return cat(quote(io::file_name_of(path)),
             " has been changed by another program. Those changes would be lost.");
}

}  // namespace sandpit::app::editor
