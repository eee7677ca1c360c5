#pragma once

#include "app/editor/model/editor_model.hpp"
#include "app/editor/shell/dialogs.hpp"
#include "app/editor/shell/perspectives.hpp"
#include "app/editor/shell/window.hpp"
#include "app/editor/ui/dock_view.hpp"

namespace sandpit::app::editor {

struct Editor;

/// Something that the user can ask for. The menus, the shortcuts and Help are all made from one list of them.
struct Action {
  std::string menu;
  std::string label;
  Chord chord;
  std::function<void()> run;
  bool enabled = true;
  bool checked = false;
  bool starts_group = false;
  bool repeats = false;  ///< While its key is held.
  bool works_while_typing = false;
  std::string panel;  ///< That it shows or hides.
};

struct Panel {
  std::string name;
  std::string icon;
  /// Called only once the workspace has a frame.
  std::function<void(Editor&, Workspace&)> draw;
  /// Null for all scenes.
  bool (*applies)(const sim::SceneInfo&) = nullptr;
  bool padded = true;
  /// The smallest that it can be used at. Null for the usual size.
  Vec2 (*least)(const Workspace&) = nullptr;
};

/// For a panel that remembers things between frames: `State` has `draw(Editor&, Workspace&)`.
template <class State>
std::function<void(Editor&, Workspace&)> with_state() {
  return [state = std::make_shared<State>()](Editor& editor, Workspace& work) { state->draw(editor, work); };
}

/// What the shell is given to show. The panels use the shell, so it cannot name them itself.
struct Furnishings {
  /// Called once there is a window.
  std::vector<Panel> (*panels)();
  Perspectives::Standard standard_layout;
  /// For the File menu.
  std::vector<Action> (*picture_actions)(Editor&, Workspace&);
  /// What can be done to the selected nodes, for the palette.
  std::vector<Action> (*node_actions)(Editor&, Workspace&);
  void (*show_gallery)(Editor&);
  /// Opens a dialog, if an edit waits for an answer.
  void (*ask_what_waits)(Editor&, Workspace&);
  Dialogs::Painter (*scene_file_painter)(Editor&, const std::string& path);
};

/// What the panels share.
struct Editor : EditorModel {
  Editor(const sim::Catalog& scenes, Settings& remembered, Window& system_window, Dialogs& modal_dialogs,
         const Furnishings& given);
  ~Editor();

  Window& window;
  Dialogs& dialogs;
  const Furnishings& furnishings;
  std::vector<Panel> panels;
  Perspectives perspectives;
  Input input;
  /// Keys that a panel has used this frame are taken out of `input.presses`; the rest are shortcuts.
  bool take_press(Chord chord);
  int keys_taken_until =
      -1;  ///< The last frame in which letters are a panel's shortcuts, and so do not steer.
  bool gives_keys_to_tree = false;  ///< Until the outline or the graph has taken the keyboard.
  int typing_until = -1;            ///< The last frame in which the script editor has the keyboard.
  bool quitting = false;
  bool play_mode = false;    ///< For a game: only the viewport shows.
  bool is_visiting = false;  ///< A link, which is not what the next start should reopen.
  bool is_embedded = false;  ///< In a page: only the viewport and the timeline show.

  Preferences preferences() const { return Declarer::fill<Preferences>(settings.preferences); }
  /// Of the workspace that is shown.
  dock::Layout& layout() { return perspectives.layout_for(documents.current().declared()); }
  /// Brings a panel into view. If it is closed, and has a workspace of its own, it goes there.
  void show(const std::string& panel);
  void quit();
  /// Going in starts the game, and coming out pauses it.
  void set_play_mode(bool on);
};

/// As they stand now; what they capture lasts for this frame.
std::vector<Action> actions_of(Editor& editor);
/// In the top left corner, in a bar of that height. Returns where they end.
float draw_menus(Editor& editor, const std::vector<Action>& actions, float height);
void draw_menu_item(const Action& action);
void run_shortcuts(const Input& input, const std::vector<Action>& actions);
void browse_and_open(Editor& editor, FileRequest request);
Names openable_extensions();
void browse_for_anything(Editor& editor);
/// Puts a link to the document that is shown on the clipboard, or offers its file if it is too large.
void share_as_link(Editor& editor, bool for_embedding);
/// For the recording that is shown.
void browse_and_compare(Editor& editor);
/// For a panel that a recording has no use for.
inline bool can_be_changed(const sim::SceneInfo& info) { return !info.is_recording; }
void show_preferences(Editor& editor);
void show_palette(Editor& editor);
/// A digit, for the first ten tools.
Chord tool_chord(const Workspace& work, const sim::ToolSpec& tool);
/// The title up to its colon.
std::string short_title(const sim::SceneInfo& info);

}  // namespace sandpit::app::editor
