#pragma once

#include <map>

#include "app/editor/model/session.hpp"
#include "app/editor/model/tree_desk.hpp"
#include "app/render/camera.hpp"

namespace sandpit::app::editor {

/// One scene's open document, and how the user is looking at it. It belongs to the window's thread.
struct Workspace {
  Workspace(const sim::Document& document, std::size_t keyframe_budget, Mailbox& mailbox);

  const sim::SceneType& scene;
  const sim::SceneInfo& info = scene.info;
  Session session;
  std::shared_ptr<const Frame> frame;  ///< Null until the scene has started.

  std::string path;    ///< Empty until it is saved.
  std::string preset;  ///< The one that it came from.
  /// Nothing for recovered work, which is unsaved from the start.
  std::optional<std::uint64_t> saved_revision = 0;
  std::optional<std::uint64_t> autosaved_revision;

  render::Camera camera;
  Vec2 viewport_size{1, 1};  ///< In points. With a fork beside its original, the camera has half of it.
  bool keeps_fitted = true;  ///< Until the user pans or zooms.
  std::vector<bool> shown;   ///< For each layer.
  std::vector<float> opacity;
  std::optional<sim::Selection> selection;
  const sim::ToolSpec* tool = nullptr;  ///< Null selects and pans.
  std::map<std::string, Value> tool_options;
  double speed = 1;
  TreeDesk trees{*this};
  std::vector<Score> scores;  ///< The best of this game.
  std::string join_code;
  bool shows_ghost = false;                 ///< Of a fork's original, which is otherwise beside it.
  std::optional<std::size_t> sought_param;  ///< Found in the palette, and to be pointed out.
  Stopwatch since_seeking_param;

  /// Takes the newest frame.
  void refresh();
  /// An edit that the scene has not got round to counts.
  bool is_unsaved() const {
    return !saved_revision || edit_pending_ ||
           (frame && saved_revision != frame->revision && !(frame->is_on_scoreboard && path.empty()));
  }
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
  void change_marks(std::string label, std::function<void(sim::Marks&)> change);
  /// Calls `use` on the window's thread, a moment later, with the document as it would be saved, and a fork's
  /// original.
  void with_document(std::function<void(const sim::Document&, const std::optional<sim::Document>&)> use);
  void start_match(const net::MatchOptions& options);
  void show_only(const Names& layers);
  /// Starts again on another map, undoably.
  void replace_map(const Map& map, std::string label);

 private:
  Mailbox& mailbox_;
  std::map<std::size_t, Value> pending_params_;
  bool edit_pending_ = false;
};

}  // namespace sandpit::app::editor
