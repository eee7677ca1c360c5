#pragma once

#include "app/editor/dialogs.hpp"
#include "app/editor/model/file_watcher.hpp"
#include "app/editor/model/opening.hpp"
#include "app/editor/model/recovery.hpp"
#include "app/editor/model/settings.hpp"
#include "app/editor/model/workspace.hpp"
#include "sandpit/core/io/movingai.hpp"

namespace sandpit::app::editor {

struct Scenario {
  std::string path;
  std::vector<io::ScenarioQuery> queries;
};

/// The open documents, one for each scene that has been visited, and their files. Nothing here drops unsaved
/// work without asking, and nothing waits for a disk.
class Documents {
 public:
  using Then = std::function<void()>;

  Documents(const sim::Catalog& catalog, Settings& settings, Mailbox& mailbox, Dialogs& dialogs)
      : catalog_(catalog), settings_(settings), mailbox_(mailbox), dialogs_(dialogs) {}

  Workspace& current() { return *current_; }
  /// Takes each document's newest frame.
  void refresh() const {
    for (const auto& workspace : workspaces_) workspace->refresh();
  }
  /// Null if the scene has not been visited.
  std::shared_ptr<Workspace> find(const sim::SceneType& scene) const;
  void switch_to(const sim::SceneType& scene);
  /// An empty name is the scene's defaults.
  void start_preset(const sim::SceneType& scene, const std::string& preset);

  /// If the file leaves something to the user, it asks.
  void open(const std::string& file_or_name, io::ReadOptions options = {});
  /// Puts it in the place of its scene's open document, asking first if that is unsaved.
  void show(const sim::Document& document, const std::function<void(Workspace&)>& then);
  void adopt(Opened opened, const std::string& file_or_name);
  void save(Workspace& workspace, const Then& then = {});
  void save_as(Workspace& workspace, const Then& then = {});
  /// The run that a fork left behind.
  void save_original(Workspace& workspace);
  void export_map();
  /// For the tree that is shown. From then on, a change to its file is an edit to the scene.
  void open_tree();
  void save_tree();
  void watch_replay(const Score& score);
  /// Asks about each unsaved document; `then` runs unless the user cancels.
  void close_all(const Then& then);
  /// Ends the sessions, and removes the autosaves.
  void shut_down();

  void offer_recovery();
  /// Autosaves if it is time to. Returns how long until it next needs calling, if it does.
  std::optional<double> autosave(const Preferences& preferences);

  std::shared_ptr<const Scenario> scenario;   ///< Null until one is opened.
  std::optional<lab::Experiment> experiment;  ///< Just opened, until its panel takes it.

 private:
  Workspace& install(const sim::Document& document);
  void keep_scores(Workspace& workspace);
  void list_scores(const sim::SceneType& scene, const std::function<void()>& first = {});
  void after_asking(const std::shared_ptr<Workspace>& workspace, const Then& then);
  void ask_from(std::size_t first, const Then& then);
  void write(Workspace& workspace, const std::string& path, const Then& then);
  void adopt_map(const Map& map, const std::string& name);
  void adopt_tree(const bt::Source& tree, const std::string& file_or_name, const std::string& path);
  static void use_tree(Workspace& workspace, const std::string& name, const bt::Source& tree,
                       const std::string& file);
  static void report_problems(const Workspace& workspace, const bt::Source& tree, const std::string& file);
  void follow_tree_file(Workspace& workspace, const std::string& name, const std::string& path);
  void open_scenario(const std::string& path);
  void ask_about(const std::string& file, const io::Question& question, const io::ReadOptions& options);
  const sim::SceneType& scene_for(const bt::Source& tree) const;
  void recover(const std::string& orphan);
  void autosave_now(Workspace& workspace, const Then& then = {});
  void drop_autosave(Workspace& workspace);

  const sim::Catalog& catalog_;
  Settings& settings_;
  Mailbox& mailbox_;
  Dialogs& dialogs_;
  Recovery recovery_{state_folder() + "/recovery"};
  Scoreboard scoreboard_{data_folder() + "/scores"};
  std::vector<std::shared_ptr<Workspace>> workspaces_;
  std::shared_ptr<Workspace> current_;
  Stopwatch since_autosave_;
  FileWatcher watcher_{mailbox_};
};

}  // namespace sandpit::app::editor
