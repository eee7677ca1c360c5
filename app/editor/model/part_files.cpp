#include "app/editor/model/part_files.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "sandpit/core/sim/brains.hpp"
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

Names sentence_of_losses(const std::string& path, const Warnings& losses) {
  constexpr std::size_t most_listed = 6;
  if (losses.empty()) return {};
  std::string text = cat("The format of ", quote(io::file_name_of(path)), " cannot hold all of it:");
  for (std::size_t i = 0; i < std::min(losses.size(), most_listed); ++i) text += "\n•  " + losses[i];
  if (losses.size() > most_listed) text += cat("\n•  and ", losses.size() - most_listed, " more");
  return {text};
}

/// After a recovery from release 2, what the files held is not known, so they are taken as they are now.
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

bool PartFiles::hold_all_of(const sim::Timeline& timeline) const {
  const sim::Document& document = timeline.document();
  if (!changed_parts(document).empty() || (map && !holds(*map, sim::newest_map(timeline)))) return false;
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

sim::FileLinks PartFiles::links(const sim::Document& document) const {
  const auto links_of = [](const std::map<std::string, TreeFile>& files, const Value* pieces) {
    std::map<std::string, sim::FileLink> found;
    for (const auto& [name, file] : files) {
      if (pieces == nullptr || pieces->find(name) == nullptr) continue;
      found[name] = {file.path, file.asks_first};
      if (io::extension_of(file.path) != ".xml") continue;
      found[name].main_tree = file.reading.main_tree;
      found[name].tree_folders = file.reading.tree_folders;
    }
    return found;
  };
  const Value newest = sim::newest_trees(document);
  return {links_of(trees, &newest), links_of(scripts, sim::newest_scripts(document).get())};
}

void PartFiles::yield_to_scene_file(const std::string& path) {
  map.reset();
  std::erase_if(trees, [&path](const auto& tree) { return tree.second.path == path; });
}

std::vector<PartFiles::Part> PartFiles::changed_parts(const sim::Document& document) const {
  std::vector<Part> changed;
  const Value newest = sim::newest_trees(document);
  for (const auto& [name, file] : trees) {
    if (!is_behind(file, &newest, name)) continue;
    changed.push_back({false, name, file.path});
    for (const File& other : file.others) changed.back().other_paths.push_back(other.path);
  }
  const std::shared_ptr<const Value> texts = sim::newest_scripts(document);
  for (const auto& [name, file] : scripts) {
    if (is_behind(file, texts.get(), name)) changed.push_back({true, name, file.path});
  }
  return changed;
}

bool PartFiles::awaits_agreement(const Part& part, const Names& agreed) const {
  return (part.is_script ? scripts : trees).at(part.name).asks_first &&
         std::ranges::find(agreed, part.path) == agreed.end();
}

std::optional<PartFiles::Part> PartFiles::first_to_ask_about(const sim::Document& document,
                                                             const Names& agreed) const {
  for (const Part& part : changed_parts(document)) {
    if (awaits_agreement(part, agreed)) return part;
  }
  return std::nullopt;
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
  const auto add_outside_change = [&found](const File& file) {
    if (const auto change = outside_change(file.path, file.version)) found.push_back(*change);
  };
  const Value newest = sim::newest_trees(timeline.document());
  for (const Part& part : changed_parts(timeline.document())) {
    const TreeFile& file = (part.is_script ? scripts : trees).at(part.name);
    add_outside_change(file);
    if (part.is_script) continue;
    std::ranges::for_each(file.others, add_outside_change);
    const TreeFile known = with_known_content(file);
    if (file.content.is_null() && !known.others.empty())
      found.push_back(
          cat(quote(io::file_name_of(file.path)),
              " includes other files. Any changes to their trees since the crash would be lost."));
    Warnings already_given;
    const bt::Source tree = bt::Source::from_value(newest.at(part.name), already_given);
    std::ranges::copy(tree_losses(file.path, tree, known.content), std::back_inserter(found));
  }
  if (!map) return found;
  const Map painted = sim::newest_map(timeline);
  if (holds(*map, painted)) return found;
  if (const auto change = outside_change(map->path, map->version)) {
    found.push_back(*change);
  } else if (io::file_exists(map->path) && !map->may_simplify && !is_plain(*map)) {
    found.push_back(
        cat(quote(io::file_name_of(map->path)),
            " was written by another program. sandpit would write only its walls and costs, in its "
            "own spelling; other layers, tiles and symbols would be lost."));
  }
  const Names unwritable = map_losses(map->path, painted);
  if (unwritable != map_losses(map->path, map->content))
    std::ranges::copy(unwritable, std::back_inserter(found));
  return found;
}

void PartFiles::write_changes(const sim::Timeline& timeline, const Names& agreed, Names& written) {
  const Value newest = sim::newest_trees(timeline.document());
  const std::shared_ptr<const Value> texts = sim::newest_scripts(timeline.document());
  for (const Part& part : changed_parts(timeline.document())) {
    if (awaits_agreement(part, agreed)) continue;
    TreeFile& file = files_like(part).at(part.name);
    const bool asks_first = file.asks_first;
    Warnings already_given;
    file = part.is_script
               ? write_script_file(part.path, texts->text_at(part.name))
               : write_tree_back(file, bt::Source::from_value(newest.at(part.name), already_given));
    file.asks_first = asks_first;
    written.push_back(part.path);
  }
  if (!map) return;
  const Map painted = sim::newest_map(timeline);
  if (holds(*map, painted)) return;
  map = write_map_file(map->path, painted);
  written.push_back(map->path);
}

Names tree_losses(const std::string& path, const bt::Source& tree, const Value& before) {
  // Of this remark by the XML writer. Those nodes are written as Nav2 has them, with nothing lost.
  constexpr std::string_view nav2_remark_ending = "only where Nav2 registers them";
  if (io::extension_of(path) != ".xml") return {};
  Warnings losses;
  Warnings earlier;
  try {
    io::btcpp_text(tree, 0, losses);
    if (!before.is_null()) io::btcpp_text(bt::Source::from_value(before, earlier), 0, earlier);
  } catch (const InputError&) {
    return {};  // Writing it fails with the same error, and loses nothing.
  }
  std::erase_if(losses, [&](const std::string& loss) {
    return loss.ends_with(nav2_remark_ending) || std::ranges::find(earlier, loss) != earlier.end();
  });
  return sentence_of_losses(path, losses);
}

Names map_losses(const std::string& path, const Map& map) {
  const std::string extension = io::extension_of(path);
  if (std::ranges::find(io::map_extensions, extension) == io::map_extensions.end()) return {};
  Warnings losses;
  io::map_file_bytes(map, extension, losses);
  return sentence_of_losses(path, losses);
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

PartFiles::MapFile write_map_file(const std::string& path, const Map& map) {
  Warnings losses;
  io::save_map(map, path, losses);
  log::warnings(losses);
  return {{path, platform::file_version(path), true}, map};
}

std::optional<std::string> outside_change(const std::string& path, const platform::FileVersion& version) {
  if (!io::file_exists(path) || platform::file_version(path) == version) return std::nullopt;
  return cat(quote(io::file_name_of(path)),
             " has been changed by another program. Those changes would be lost.");
}

}  // namespace sandpit::app::editor
