#include "app/editor/tree/tree_menu.hpp"

#include <utility>

#include "app/editor/tree/graph_paint.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::app::editor {
namespace {

using Pick = std::function<void(const bt::NodeType&)>;

class Palette {
 public:
  Palette(Editor& editor, std::shared_ptr<const bt::Library> library, bool parents_only, Pick pick)
      : editor_(editor), library_(std::move(library)), parents_only_(parents_only), pick_(std::move(pick)) {}

  bool operator()() {
    if (std::exchange(fresh_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(px(560));
    ui::text_input("##node-type", search_, "Search; Enter takes the first");
    const std::vector<const bt::NodeType*> found = matching();
    const bt::NodeType* chosen = editor_.dialogs.enter_pressed() && !found.empty() ? found[0] : nullptr;
    ImGui::BeginChild("types", {px(560), px(280)}, true);
    for (const bt::NodeType* type : found) {
      if (ui::selectable(type->name, type == found[0], ImGuiSelectableFlags_DontClosePopups)) chosen = type;
      ui::tooltip(type->help, type->name);
      ui::draw_text({ui::item_bounds().min.x + px(180), ui::item_bounds().centre().y},
                    ui::shortened(type->help, px(345)), theme().muted, {0, 0.5});
    }
    ImGui::EndChild();
    if (chosen != nullptr) pick_(*chosen);
    return ui::button("Cancel") || editor_.dialogs.escape_pressed() || chosen != nullptr;
  }

 private:
  std::vector<const bt::NodeType*> matching() const {
    const auto rank = [this](const bt::NodeType* type) {
      if (lower_case(type->name).starts_with(lower_case(search_)))
        return type->name.size() == search_.size() ? 0 : 1;
      return contains_ignoring_case(type->name, search_)   ? 2
             : contains_ignoring_case(type->help, search_) ? 3
                                                           : 4;
    };
    std::vector<const bt::NodeType*> found;
    for (const bt::NodeType& type : library_->types) {
      if (rank(&type) < 4 && (!parents_only_ || type.kind != bt::Kind::leaf)) found.push_back(&type);
    }
    std::ranges::stable_sort(found, {}, rank);
    return found;
  }

  Editor& editor_;
  std::shared_ptr<const bt::Library> library_;
  bool parents_only_;
  Pick pick_;
  std::string search_;
  bool fresh_ = true;
};

void for_selected(TreeDesk& desk, const std::function<void(bt::Node&)>& change) {
  desk.edit([&](bt::Source&, bt::Node& root) {
    for (const bt::Address& address : bt::outermost(root, desk.selection))
      change(*bt::node_at(root, address));
  });
}

/// As JSON, so that nodes travel between trees, editors and text files.
void copy(const TreeDesk& desk) {
  Value::Array nodes;
  for (const bt::Node& node : bt::copy_nodes(desk.root(), desk.selection))
    nodes.push_back(bt::node_value(node));
  ImGui::SetClipboardText(io::json_text(nodes).c_str());
}

void paste(TreeDesk& desk) {
  const char* text = ImGui::GetClipboardText();
  std::vector<bt::Node> nodes;
  at_place("The clipboard holds no nodes", [&] {
    const Value value = io::parse_json(text != nullptr ? text : "");
    Warnings ignored;
    for (const Value& item : value.is_array() ? value.as_array() : Value::Array{value})
      nodes.push_back(bt::node_from_value(item, ignored));
  });
  desk.add(nodes);
}

void remove(TreeDesk& desk) {
  desk.edit(
      [&desk](bt::Source&, bt::Node& root) { bt::remove_nodes(root, std::exchange(desk.selection, {})); });
}

void add_debug_actions(std::vector<Action>& actions, Workspace& work) {
  TreeDesk& desk = work.trees;
  const std::string path = desk.path_of(desk.selection[0]);
  for (const auto on :
       {bt::Breakpoint::On::enter, bt::Breakpoint::On::success, bt::Breakpoint::On::failure}) {
    const bool first = on == bt::Breakpoint::On::enter;
    actions.push_back({.label = "Break on " + (first ? "entry" : bt::breakpoint_kinds[static_cast<int>(on)]),
                       .chord = {first ? 'B' : 0},
                       .run = [&desk, path, on] { desk.toggle_breakpoint(path, on); },
                       .checked = desk.has_breakpoint(path, on),
                       .starts_group = first});
  }
  const bt::Status forced =
      node_states(desk.compiled(), desk.mind())[bt::node_at(desk.root(), desk.selection[0])].forced;
  for (const bt::Status result : {bt::Status::success, bt::Status::failure, bt::Status::running}) {
    const std::string& name = bt::status_names[static_cast<int>(result)];
    const Value command =
        sim::command("force", {{"node", path},
                               {"result", forced == result ? "none" : name},
                               {"tree", desk.name()},
                               {"agent", desk.mind() != nullptr ? desk.mind()->agent : -1}});
    actions.push_back({.label = "Force " + name,
                       .run = [&work, command] { work.edit(command); },
                       .enabled = desk.mind() != nullptr,
                       .checked = forced == result,
                       .starts_group = result == bt::Status::success});
  }
}

void choose_type(Editor& editor, Workspace& work, const char* title, bool parents_only,
                 const std::function<void(TreeDesk&, const bt::NodeType&)>& use) {
  editor.dialogs.show(title, Palette(editor, work.declared().nodes, parents_only,
                                     [use, kept = editor.documents.find(work.scene)](
                                         const bt::NodeType& type) { use(kept->trees, type); }));
}

}  // namespace

void show_palette(Editor& editor, Workspace& work) {
  choose_type(editor, work, "Add a node", false,
              [](TreeDesk& desk, const bt::NodeType& type) { desk.add({bt::new_node(type)}); });
}

std::vector<Action> node_actions(Editor& editor, Workspace& work) {
  TreeDesk& desk = work.trees;
  const bool any = !desk.selection.empty();
  const bool one = desk.selection.size() == 1;
  const auto retype = [&editor, &work](const char* title, bool parents_only,
                                       void (*change)(bt::Node&, const bt::NodeType&)) {
    return [=, &editor, &work] {
      choose_type(editor, work, title, parents_only, [change](TreeDesk& d, const bt::NodeType& type) {
        for_selected(d, [&](bt::Node& node) { change(node, type); });
      });
    };
  };
  const auto cut = [&desk] {
    copy(desk);
    remove(desk);
  };
  const auto extract = [&desk] {
    desk.edit([&desk](bt::Source& source, bt::Node&) {
      bt::extract_subtree(source, desk.subtree, desk.selection[0]);
    });
  };
  const bool disabled = any && bt::node_at(desk.root(), desk.selection[0])->disabled;
  std::vector<Action> actions{
      {"", "Add…", {'A'}, [&] { show_palette(editor, work); }},
      {"", "Wrap in…", {'W'}, retype("Wrap in", true, bt::wrap_node), any},
      {"", "Change type…", {'T'}, retype("Change the type", false, bt::change_type), any},
      {"", "Extract a subtree", {}, extract, one},
      {"",
       "Disabled",
       {'D'},
       [&desk, disabled] { for_selected(desk, [disabled](bt::Node& node) { node.disabled = !disabled; }); },
       any,
       disabled},
      {"", "Cut", {'X', true}, cut, any, false, true},
      {"", "Copy", {'C', true}, [&desk] { copy(desk); }, any},
      {"", "Paste", {'V', true}, [&desk] { paste(desk); }},
      {"", "Delete", {keys::erase}, [&desk] { remove(desk); }, any}};
  if (one) add_debug_actions(actions, work);
  return actions;
}

}  // namespace sandpit::app::editor
