#include "app/editor/model/scene_links.hpp"

#include <filesystem>

#include "app/base/log.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::editor {
namespace {

/// At the end of any symbolic links.
bool lies_beside_scene(const std::string& path, const std::string& scene_path) {
  std::error_code ignored;
  const std::filesystem::path folder =
      std::filesystem::weakly_canonical(std::filesystem::path(scene_path).parent_path(), ignored);
  const std::filesystem::path relative =
      std::filesystem::weakly_canonical(path, ignored).lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

/// On Windows, even looking for such a file signs the user in to that computer.
bool names_another_computer(const sim::FileLink& link, const std::string& scene_path) {
  const auto computer_of = [](const std::string& path) {
    return path.starts_with("//") ? path.substr(0, path.find('/', 2)) : "";
  };
  const auto is_elsewhere = [&](const std::string& path) {
    return !computer_of(path).empty() && computer_of(path) != computer_of(scene_path);
  };
  return is_elsewhere(link.path) || std::ranges::any_of(link.tree_folders, is_elsewhere);
}

/// XML does not give every tree back as it was, so there it is enough that saving would change nothing.
bool is_same_tree(const bt::Source& in_scene, const bt::Source& in_file, const std::string& path) {
  if (in_scene.to_value() == in_file.to_value()) return true;
  if (io::extension_of(path) != ".xml") return false;
  Warnings ignored;
  const std::string text = io::btcpp_text(in_scene, 0, ignored);
  return text == io::read_text_file(path) || io::differ_only_in_layout(in_scene, in_file);
}

/// These two give the file with its `content`, which is null if it cannot be read.
PartFiles::TreeFile examine_tree(const PartFiles::TreeFile& file, const Value& tree,
                                 const bt::Library& nodes) {
  PartFiles::TreeFile examined = file;
  try {
    Warnings ignored;
    const bt::Source in_scene = bt::Source::from_value(tree, ignored);
    // A tree is read with the standard nodes when it is opened, and with its scene's when it is reloaded.
    for (const bt::Library* library : std::array<const bt::Library*, 2>{nullptr, &nodes}) {
      io::ReadOptions reading = file.reading;
      reading.library = library;
      const bt::Source in_file = io::parse_tree(io::read_file(file.path), ignored, reading);
      examined = PartFiles::TreeFile::just_read(file.path, in_file, reading);
      if (!is_same_tree(in_scene, in_file, file.path)) continue;
      examined.content = tree;
      break;
    }
  } catch (const InputError&) {
    return file;  // Loading it says what is wrong.
  }
  return examined;
}

PartFiles::TreeFile examine_script(const PartFiles::TreeFile& file) {
  try {
    return {{file.path, platform::file_version(file.path)}, io::read_text_file(file.path)};
  } catch (const InputError&) {
    return file;
  }
}

}  // namespace

struct SceneLinks::Finding {
  enum class State : std::uint8_t { same, different, unexamined, missing };

  bool is_script = false;
  std::string name;
  PartFiles::TreeFile file;
  State state = State::unexamined;

  std::string part() const { return cat(is_script ? "script " : "tree ", quote(name)); }
};

std::vector<SceneLinks::Finding> SceneLinks::examine(const sim::Document& document,
                                                     const std::string& scene_path,
                                                     const Settings& settings) {
  const std::shared_ptr<const sim::SceneInfo> info = document.info();
  const auto is_far = [&scene_path](const PartFiles::File& file) {
    return !lies_beside_scene(file.path, scene_path);
  };
  const auto examine_one = [&](Finding& found, const sim::FileLink& link, const Value& piece) {
    found.file = {
        {link.path}, {}, {.main_tree = link.main_tree, .path = link.path, .tree_folders = link.tree_folders}};
    if (names_another_computer(link, scene_path)) return Finding::State::unexamined;
    if (!io::is_regular_file(link.path)) return Finding::State::missing;
    std::erase_if(found.file.reading.tree_folders, std::not_fn(io::file_exists));
    found.file.reading = settings.reading(found.file.reading);
    found.file = found.is_script ? examine_script(found.file) : examine_tree(found.file, piece, *info->nodes);
    found.file.asks_first =
        link.asks_first || is_far(found.file) || std::ranges::any_of(found.file.others, is_far);
    return found.file.content == piece ? Finding::State::same : Finding::State::different;
  };
  const Value trees = sim::newest_trees(document);
  const std::shared_ptr<const Value> texts = sim::newest_scripts(document);
  const Value scripts = texts ? *texts : Value();
  std::vector<Finding> findings;
  for (const bool is_script : {false, true}) {
    for (const auto& [name, link] : is_script ? document.links.scripts : document.links.trees) {
      Finding found{is_script, name};
      const Value* piece = (is_script ? scripts : trees).find(name);
      if (piece == nullptr) {
        log::warning(cat(scene_path, ": links: the scene has no ", found.part()));
        continue;
      }
      found.state = examine_one(found, link, *piece);
      findings.push_back(std::move(found));
    }
  }
  return findings;
}

void SceneLinks::restore(Workspace& workspace, const sim::Document& document) {
  if (document.links.empty()) return;
  const std::weak_ptr<Workspace> watched = services_.documents.find(workspace.scene);
  services_.mailbox.in_background(
      "Opening", [this, document, watched, path = workspace.path, settings = services_.settings] {
        return [this, watched, findings = examine(document, path, settings)] {
          for (const Finding& finding : findings) take(watched, finding);
        };
      });
}

void SceneLinks::take(const std::weak_ptr<Workspace>& watched, const Finding& finding) {
  const auto workspace = services_.documents.still_open(watched);
  if (!workspace) return;
  if (finding.state == Finding::State::same) return follow(*workspace, finding);
  if (finding.state == Finding::State::missing)
    return log::warning(cat("The ", finding.part(), " is no longer linked to ", finding.file.path,
                            ", which is not there. The scene has its own copy."));
  const auto keep_mine = [this, watched, finding] {
    const auto still_open = services_.documents.still_open(watched);
    Finding guarded = finding;
    guarded.file.asks_first = true;
    if (still_open) follow(*still_open, guarded);
  };
  const auto load_file = [this, watched, finding] {
    if (const auto still_open = services_.documents.still_open(watched)) load(*still_open, finding);
  };
  const auto unlink = [this, watched] {
    if (const auto still_open = services_.documents.still_open(watched)) still_open->note_changed_links();
  };
  const bool is_examined = finding.state == Finding::State::different;
  const std::string message = cat("The scene links its ", finding.part(), " to\n", finding.file.path, "\n\n",
                                  is_examined ? "That file is not the same as the scene's own copy."
                                              : "That file is on another computer.");
  if (is_examined)
    return services_.questions.ask(
        "Load the linked file?", message,
        {{"Keep the scene's", keep_mine}, {"Load the file", load_file}, {"Unlink", unlink}});
  services_.questions.ask("Load the linked file?", message,
                          {{"Unlink", unlink}, {"Load the file", load_file}, {"Cancel"}});
}

void SceneLinks::follow(Workspace& workspace, const Finding& finding) {
  if (finding.is_script) return script_files_.follow(workspace, finding.name, finding.file);
  tree_files_.follow(workspace, finding.name, finding.file);
}

void SceneLinks::load(Workspace& workspace, const Finding& finding) {
  if (finding.is_script) return script_files_.load(workspace, finding.name, finding.file);
  tree_files_.load(workspace, finding.name, finding.file);
}

}  // namespace sandpit::app::editor
