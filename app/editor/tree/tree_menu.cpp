#include "app/editor/tree/tree_menu.hpp"

#include <utility>

#include "app/editor/model/tree_navigation.hpp"
#include "app/editor/shell/fields.hpp"
#include "app/editor/tree/node_palette.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/bt/machine_chart.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::app::editor {
namespace {

void for_selected(TreeEditing& editing, const std::function<void(bt::Node&)>& change) {
  editing.edit([&](bt::Source&, bt::Node& root) {
    for (const bt::Address& address : bt::outermost(root, editing.selection))
      change(*bt::node_at(root, address));
  });
}

/// As JSON, so that nodes travel between trees, editors and text files.
void copy(const TreeEditing& editing) {
  Value::Array nodes;
  for (const bt::Node& node : bt::copy_nodes(editing.root(), editing.selection))
    nodes.push_back(bt::node_value(node));
  ImGui::SetClipboardText(io::json_text(nodes).c_str());
}

void paste(TreeEditing& editing) {
  const char* text = ImGui::GetClipboardText();
  std::vector<bt::Node> nodes;
  at_place("The clipboard holds no nodes", [&] {
    const Value value = io::parse_json(text != nullptr ? text : "");
    Warnings ignored;
    for (const Value& item : value.is_array() ? value.as_array() : Value::Array{value})
      nodes.push_back(bt::node_from_value(item, ignored));
  });
  editing.add(nodes);
}

void remove(TreeEditing& editing) {
  editing.edit([&editing](bt::Source&, bt::Node& root) {
    bt::remove_nodes(root, std::exchange(editing.selection, {}));
  });
}

void add_debug_actions(std::vector<Action>& actions, Workspace& work) {
  TreeEditing& editing = work.trees;
  const std::string path = editing.path_of(editing.selection[0]);
  for (const auto on : {bt::Breakpoint::On::enter, bt::Breakpoint::On::success, bt::Breakpoint::On::failure,
                        bt::Breakpoint::On::halt}) {
    const bool first = on == bt::Breakpoint::On::enter;
    actions.push_back({.label = "Break on " + (first ? "entry" : bt::breakpoint_kinds[static_cast<int>(on)]),
                       .chord = {first ? 'B' : 0},
                       .run = [&editing, path, on] { editing.toggle_breakpoint(path, on); },
                       .checked = editing.has_breakpoint(path, on),
                       .starts_group = first});
  }
  if (work.info.is_recording) return;
  const std::shared_ptr<const TreeRows> shown = editing.rows();
  const int row = shown->index_of(editing.selection[0]);
  const int step =
      row >= 0 && editing.mind() != nullptr ? shown->rows[row].liveliest_step(*editing.mind()) : -1;
  const bt::Status forced = step >= 0 ? editing.mind()->nodes[step].forced : bt::Status::idle;
  for (const bt::Status result : {bt::Status::success, bt::Status::failure, bt::Status::running}) {
    const std::string& name = bt::status_names[static_cast<int>(result)];
    const Value command =
        sim::command("force", {{"node", path},
                               {"result", forced == result ? "none" : name},
                               {"tree", editing.name()},
                               {"agent", editing.mind() != nullptr ? editing.mind()->agent : -1}});
    actions.push_back({.label = "Force " + name,
                       .run = [&work, command] { work.edit(command); },
                       .enabled = editing.mind() != nullptr,
                       .checked = forced == result,
                       .starts_group = result == bt::Status::success});
  }
}

Names subtree_names(const TreeEditing& editing) {
  Names taken = names_of(editing.newest_source()->subtrees);
  taken.emplace_back("root");
  return taken;
}

void ask_to_extract(Editor& editor, Workspace& work) {
  const auto extract = [kept = editor.documents.find(work.scene),
                        address = work.trees.selection[0]](const std::string& name) {
    TreeEditing& editing = kept->trees;
    editing.edit([&](bt::Source& source, bt::Node& root) {
      if (bt::node_at(root, address) == nullptr) return;
      const std::string made = bt::extract_subtree(source, editing.subtree, address);
      bt::node_at(*source.root_of(editing.subtree), address)->name.clear();
      bt::rename_subtree(source, made, name);
    });
  };
  const bt::Node& node = *bt::node_at(work.trees.root(), work.trees.selection[0]);
  const bool has_good_name = !node.name.empty() && bt::is_exportable_name(node.name);
  editor.dialogs.show("Extract a subtree", name_dialog(editor.dialogs, has_good_name ? node.name : "Part",
                                                       subtree_names(work.trees), extract));
}

/// The one that the selected node runs, or else the one that is shown. Empty is none.
std::string subtree_at_hand(const TreeEditing& editing) {
  const bt::Node* node =
      editing.selection.size() == 1 ? bt::node_at(editing.root(), editing.selection[0]) : nullptr;
  const Value* name = node != nullptr && node->type == bt::subtree_type ? node->param("tree") : nullptr;
  return name != nullptr && name->is_text() && editing.source()->root_of(name->as_text()) != nullptr
             ? name->as_text()
             : editing.subtree;
}

void ask_to_rename(Editor& editor, Workspace& work) {
  const std::string old_name = subtree_at_hand(work.trees);
  const auto rename = [kept = editor.documents.find(work.scene), old_name](const std::string& name) {
    TreeEditing& editing = kept->trees;
    const bool is_shown = editing.subtree == old_name;
    editing.edit([&](bt::Source& source, bt::Node&) { bt::rename_subtree(source, old_name, name); });
    if (is_shown && editing.source()->root_of(name) != nullptr) editing.subtree = name;
  };
  Names taken = subtree_names(work.trees);
  std::erase(taken, old_name);
  editor.dialogs.show("Rename the subtree", name_dialog(editor.dialogs, old_name, taken, rename));
}

void ask_for_name(Editor& editor, Workspace& work) {
  const auto rename = [kept = editor.documents.find(work.scene)](const std::string& name) {
    for_selected(kept->trees, [&name](bt::Node& node) { node.name = name; });
  };
  const bt::Node& node = *bt::node_at(work.trees.root(), work.trees.selection[0]);
  Names taken;
  if (const auto machine = bt::machine_around(work.trees.root(), work.trees.selection[0]);
      machine && bt::is_state(node))
    taken = bt::MachineChart::of(*bt::node_at(work.trees.root(), *machine)).state_names();
  std::erase(taken, node.label());
  editor.dialogs.show("Name the node", name_dialog(editor.dialogs, node.label(), taken, rename));
}

void add_moving_actions(std::vector<Action>& actions, TreeEditing& editing) {
  const auto add = [&](const char* label, Chord chord, Shift shift) {
    actions.push_back({.label = label,
                       .chord = chord,
                       .run = [&editing, shift] { shift_selection(editing, shift); },
                       .enabled = !editing.selection.empty(),
                       .starts_group = shift == Shift::up});
  };
  add("Move up", {keys::up, true}, Shift::up);
  add("Move down", {keys::down, true}, Shift::down);
  add("Move into the node above", {keys::right, true, true}, Shift::into_previous);
  add("Move out of its parent", {keys::left, true, true}, Shift::out_of_parent);
}

/// They have no labels, and so are in no menu. Left and Right stay the timeline's.
void add_cursor_keys(std::vector<Action>& actions, TreeEditing& editing) {
  constexpr int page_rows = 12;
  for (const auto& [key, rows] : {std::pair{keys::up, -1},
                                  {keys::down, 1},
                                  {keys::page_up, -page_rows},
                                  {keys::page_down, page_rows}}) {
    for (const bool extends : {false, true})
      actions.push_back({.chord = {key, false, extends},
                         .run = [&editing, by = rows, extends] { select_row(editing, by, extends); }});
  }
  const auto open_or_fold = [&editing] {
    const bt::Address address = editing.selection.back();
    if (!open_subtree(editing, address)) toggle_fold(editing, address);
  };
  actions.push_back({.chord = {keys::enter}, .run = open_or_fold, .enabled = !editing.selection.empty()});
  actions.push_back({.chord = {keys::backspace}, .run = [&editing] { select_parent(editing); }});
  actions.push_back({.chord = {'/'}, .run = [&editing] { editing.wants_search = true; }});
}

void wrap(bt::Node& node, const Retype& retype) {
  bt::Node wrapper;
  wrapper.children.push_back(std::move(node));
  retype(wrapper);
  node = std::move(wrapper);
}

}  // namespace

void show_palette(Editor& editor, Workspace& work) {
  choose_node_type(editor, work, "Add a node", false, [](TreeEditing& editing, const Retype& retype) {
    bt::Node node;
    retype(node);
    editing.add({node});
  });
}

std::vector<Action> node_actions(Editor& editor, Workspace& work) {
  TreeEditing& editing = work.trees;
  const bool any = !editing.selection.empty();
  const bool one = editing.selection.size() == 1;
  const auto ask_to_wrap = [&] {
    choose_node_type(editor, work, "Wrap in", true, [](TreeEditing& then, const Retype& retype) {
      for_selected(then, [&](bt::Node& node) { wrap(node, retype); });
    });
  };
  const auto cut = [&editing] {
    copy(editing);
    remove(editing);
  };
  const bool disabled = any && bt::node_at(editing.root(), editing.selection[0])->disabled;
  std::vector<Action> actions{
      {"", "Add…", {'A'}, [&] { show_palette(editor, work); }},
      {"", "Wrap in…", {'W'}, ask_to_wrap, any},
      {"",
       "Change type…",
       {'T'},
       [&] { choose_node_type(editor, work, "Change the type", false, for_selected); },
       any},
      {"", "Name…", {keys::f2}, [&] { ask_for_name(editor, work); }, one},
      {"", "Extract a subtree…", {'E'}, [&] { ask_to_extract(editor, work); }, one},
      {"",
       "Rename the subtree…",
       {},
       [&] { ask_to_rename(editor, work); },
       !subtree_at_hand(editing).empty()},
      {"",
       "Disabled",
       {'D'},
       [&editing, disabled] {
         for_selected(editing, [disabled](bt::Node& node) { node.disabled = !disabled; });
       },
       any,
       disabled},
      {"", "Cut", {'X', true}, cut, any, false, true},
      {"", "Copy", {'C', true}, [&editing] { copy(editing); }, any},
      {"", "Paste", {'V', true}, [&editing] { paste(editing); }},
      {"", "Delete", {keys::erase}, [&editing] { remove(editing); }, any}};
  add_moving_actions(actions, editing);
  if (work.info.is_recording) actions = {{"", "Copy", {'C', true}, [&editing] { copy(editing); }, any}};
  if (one) add_debug_actions(actions, work);
  add_cursor_keys(actions, editing);
  return actions;
}

}  // namespace sandpit::app::editor
