#pragma once

#include <map>

#include "app/editor/model/part_files.hpp"
#include "app/editor/model/script_editing.hpp"
#include "app/editor/model/session.hpp"
#include "app/editor/model/thing_editing.hpp"
#include "app/editor/model/tree_editing.hpp"
#include "app/render/camera.hpp"

namespace sandpit::app::editor {

inline constexpr std::array speeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0, 50.0, flat_out};

/// One scene's open document, and how the user is looking at it. It belongs to the window's thread.
struct Workspace {
  Workspace(const sim::Document& document, std::size_t keyframe_budget, Mailbox& mailbox);

  const sim::SceneType& scene;
  const sim::SceneInfo& info = scene.info;
  Session session;
  std::shared_ptr<const Frame> frame;  ///< Null until the scene has started.

  std::string path;                      ///< Of its scene file; empty if it has none.
  platform::FileVersion path_version{};  ///< When that was last read or written.
  std::string recording_path;            ///< Empty unless it is of one. Nothing is ever saved there.
  PartFiles parts;
  /// The last one that was chosen, and what that brought.
  struct {
    std::string name;
    Map map;
    sim::Events events;
  } preset;
  /// Nothing if no revision is saved: for recovered work, or once the scene has other links than its file.
  std::optional<std::uint64_t> saved_revision = 0;
  bool is_original_saved = false;  ///< Of the fork that is open.

  render::Camera camera;
  Vec2 viewport_size{1, 1};  ///< In points. With a fork beside its original, the camera has half of it.
  bool keeps_fitted = true;  ///< Until the user pans or zooms.
  std::vector<bool> shown;   ///< For each layer.
  std::vector<float> opacity;
  bool shows_art = true;
  std::optional<sim::Selection> selection;
  const sim::ToolSpec* tool = nullptr;  ///< Null selects and pans.
  std::map<std::string, Value> tool_options;
  double speed = 1;
  TreeEditing trees{*this};
  ScriptEditing scripts{*this};
  ThingEditing stage{*this};
  std::vector<Score> scores;  ///< The best of this game.
  std::string join_code;
  bool shows_ghost = false;                 ///< Of a fork's original, which is otherwise beside it.
  std::optional<std::size_t> sought_param;  ///< Found in the palette, and to be pointed out.
  Stopwatch since_seeking_param;
  std::vector<int> pinned_agents;  ///< They have lanes, whether they are selected or not.
  std::vector<Watch::Key> plotted_keys;
  std::string readout;  ///< What is under the mouse in the viewport, for the status bar.

  /// Takes the newest frame.
  void refresh();
  /// `info`, with what the scripts declare at the frame's tick. It lasts as long as the frame.
  const sim::SceneInfo& declared() const { return frame ? frame->world->info() : info; }
  /// An edit that the scene has not got round to counts.
  bool is_unsaved() const {
    return !saved_revision || edit_pending_ || scripts.has_draft() ||
           (frame && saved_revision != frame->revision && !(frame->is_on_scoreboard && path.empty()));
  }
  bool is_forked() const { return frame && frame->original && !info.is_recording; }
  bool has_unsaved_original() const { return is_forked() && !is_original_saved; }
  /// After a tree or script has been linked to another file, or to none: the scene's file holds the links.
  void note_changed_links();
  /// What the user would say that they have open: the scene's file, or the map's, or the tree's. It may be
  /// empty.
  std::string file() const;
  std::string title() const;

  void edit(Value command, sim::History::Gesture gesture = 0);
  void set_param(std::size_t index, const Value& value, sim::History::Gesture gesture);
  /// What the user last set, even if the scene has not got round to it.
  const Value& param(std::size_t index) const;
  /// For the `when` of a parameter, layer, metric or tool.
  bool holds(std::string_view when) const;
  /// Whether the parameter does anything now.
  bool is_relevant(const ParamSpec& spec) const;
  void pause_at(sim::Tick tick);
  /// Selects the agent, goes to the tick, and then selects the node.
  void follow_link(const sim::NodeLink& link);
  void set_speed(double multiple);
  /// Along the list of `speeds`.
  void change_speed(int steps);
  /// As `Engine::restart`.
  void restart(std::string label, std::function<void(sim::Document&)> change);
  void change_marks(std::string label, std::function<void(sim::Marks&)> change);
  /// Calls `use` on the window's thread, a moment later, with the document as it would be saved, and a fork's
  /// original.
  void with_document(std::function<void(const sim::Document&, const std::optional<sim::Document>&)> use);
  void start_match(const net::MatchOptions& options);
  /// Also shows its layers.
  void note_preset(const std::string& name, const sim::Document& document);
  /// Also requests one of its paths.
  void set_scenario(const std::shared_ptr<const sim::Scenario>& scenario);
  void request_path(const io::ScenarioQuery& query);
  /// Starts again on another map, undoably. It is no longer the map of `parts`.
  void replace_map(const Map& map, std::string label, const io::Decor& decor = {});
  /// After an edit that has put a whole other tree in its place: it is no longer the tree of `parts`.
  void unlink_tree(const std::string& name);

 private:
  /// Keeps the user's choices for the layers that are still declared.
  void follow_layers();
  /// Once the frame shows the effect of all that was asked for.
  void settle();
  /// Tells the scene which lanes are wanted now.
  void follow_watch();

  Mailbox& mailbox_;
  Names layer_names_;
  std::map<std::size_t, Value> pending_params_;
  bool edit_pending_ = false;
  Watch watch_;
  std::optional<int> awaited_step_;  ///< Of a link, until the scene has reached its tick.
};

}  // namespace sandpit::app::editor
