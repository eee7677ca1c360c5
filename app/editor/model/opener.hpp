#pragma once

#include <utility>

#include "app/editor/model/link.hpp"
#include "app/editor/model/opening.hpp"
#include "app/editor/model/saver.hpp"
#include "app/editor/model/scene_links.hpp"

namespace sandpit::app::editor {

/// Puts whatever the user opens where it belongs. It drops no unsaved work without asking, and never waits
/// for a disk.
class Opener {
 public:
  Opener(const Services& services, Saver& saver, TreeFiles& tree_files, ScriptFiles& script_files)
      : services_(services),
        saver_(saver),
        tree_files_(tree_files),
        script_files_(script_files),
        links_(services, tree_files, script_files) {}

  /// What was open when the editor last ended, or else the scene to start with.
  void reopen_last();
  /// If the file leaves something to the user, it asks.
  void open(const std::string& file_or_name, io::ReadOptions options = {});
  /// The same, but a map goes into the document that is shown, as an edit, and is not saved back.
  void import_map(const std::string& file);
  /// Plays another recording beside the one that is shown.
  void compare_with(const std::string& file);
  /// The file in which a recorded game has that tree, with the tree shown. One that is open is not read
  /// again.
  void open_games_tree(const std::string& file, const std::string& tree);
  /// For what has been read already. Of a scene it shows `shown_tree`, if that is given.
  void adopt(const Opened& opened, const std::string& file_or_name, const std::string& shown_tree = "");
  void follow(const Link& link);
  /// Puts it in the place of its scene's open document, asking first if that is unsaved.
  void show(const sim::Document& document, const std::function<void(Workspace&)>& then = {});

  /// An empty name is the scene's blank preset, or else its defaults. A preset that brings no map of its own
  /// keeps the user's map and trees.
  void start_preset(const sim::SceneType& scene, const std::string& preset);
  /// The open document's map, at its newest, as an edit to that scene's document.
  void take_map_to(const sim::SceneType& scene);

  /// The one that has just been opened, once.
  std::optional<lab::Experiment> take_experiment() { return std::exchange(experiment_, std::nullopt); }
  bool has_experiment() const { return experiment_.has_value(); }

 private:
  using Use = std::function<void(const Opened&)>;

  void read(const std::string& file_or_name, io::ReadOptions options, const Use& use);
  const sim::SceneType& start_scene() const;
  /// The one that is shown if it `fits`, or else the first that does. Throws InputError, naming `need`.
  const sim::SceneType& scene_that(const std::function<bool(const sim::SceneInfo&)>& fits,
                                   const char* need) const;
  const sim::SceneType& scene_for(const bt::Source& tree) const;
  bool shows_recording() const;
  /// For a file that is an edit to the document of `scene`. From a recording, it is not made to one that the
  /// user has open, but out of sight, without asking.
  void edit_scene(const sim::SceneType& scene, const std::string& file, const Then& edit);
  void show_preset(const sim::SceneType& scene, const std::string& preset);
  void adopt_level(const OpenedLevel& level, const std::string& path);
  void adopt_network(const OpenedNetwork& network, const std::string& path);
  void use_network(const sim::SceneType& scene, const OpenedNetwork& network, const std::string& path);
  void adopt_models(const NodeModels& models, const std::string& file);
  void adopt_tree(const OpenedTree& opened, const std::string& file_or_name, const std::string& path);
  void open_scenario(const std::string& path);
  void load_scenario(const sim::SceneType& scene, const std::string& path, bool is_for_fleet);
  void open_script(const std::string& path);
  /// As `Documents::switch_to`, but that a scene which is not open yet starts blank, if it can.
  Workspace& switch_to_blank(const sim::SceneType& scene);
  sim::Document blank_document(const sim::SceneType& scene) const;

  Services services_;
  Saver& saver_;
  TreeFiles& tree_files_;
  ScriptFiles& script_files_;
  SceneLinks links_;
  std::optional<lab::Experiment> experiment_;
};

}  // namespace sandpit::app::editor
