#include "app/editor/tree/type_dialog.hpp"

#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

using Port = bt::Model::Port;

void text_box(const std::string& name, std::string& text, const char* example, double width) {
  ImGui::SetNextItemWidth(px(width));
  ui::text_input(("##" + name).c_str(), text, example);
}

template <class Enum>
void enum_box(const std::string& name, Enum& value, const Names& names, double width) {
  std::string chosen = names[static_cast<int>(value)];
  ImGui::SetNextItemWidth(px(width));
  if (ui::combo(name, chosen, names)) value = static_cast<Enum>(index_of_name(name, chosen, names));
}

struct TypeDialog {
  const Dialogs& dialogs;
  std::shared_ptr<Workspace> work;
  bt::Model model;
  std::string old_name;
  std::function<void(TreeEditing&, const bt::Model&)> then;
  bool has_new_port = false;

  bool operator()() {
    ImGui::PushTextWrapPos(px(600));
    ui::text(
        "A node of your own game. Here it is a placeholder whose result you set, and an XML export declares "
        "it under this name.",
        theme().muted);
    ImGui::PopTextWrapPos();
    text_box("type name", model.name, "Its name", 300);
    ImGui::SameLine();
    const Names& kinds = bt::Model::kind_names;
    enum_box("type kind", model.kind,
             model.kind == bt::Model::Kind::subtree ? kinds : Names(kinds.begin(), kinds.end() - 1), 130);
    draw_ports();
    const std::string fault = fault_of_model();
    ui::text(fault, theme().warning);
    const bool is_made = (ui::button("Declare", true) || dialogs.enter_pressed()) && fault.empty() &&
                         attempt([this] { declare(); });
    ImGui::SameLine();
    const bool is_removed = !old_name.empty() && ui::button("Remove the declaration");
    if (is_removed)
      work->trees.edit([this](bt::Source& source, bt::Node&) {
        std::erase_if(source.models, [this](const bt::Model& one) { return one.name == old_name; });
      });
    if (!old_name.empty()) ImGui::SameLine();
    return ui::button("Cancel") || dialogs.escape_pressed() || is_made || is_removed;
  }

  void draw_ports() {
    constexpr std::size_t most_rows = 8;
    ui::heading("Ports");
    const auto rows = static_cast<float>(std::min(model.ports.size(), most_rows));
    if (rows > 0) ImGui::BeginChild("ports", {px(610), ImGui::GetFrameHeightWithSpacing() * rows});
    for (std::size_t i = 0; i < model.ports.size(); ++i) {
      Port& port = model.ports[i];
      if (i + 1 == model.ports.size() && std::exchange(has_new_port, false)) ImGui::SetKeyboardFocusHere();
      text_box(cat("port name ", i), port.name, "Name", 170);
      ImGui::SameLine();
      enum_box(cat("port direction ", i), port.direction, Port::direction_names, 90);
      ImGui::SameLine();
      text_box(cat("port type ", i), port.type, "Type, such as double", 160);
      ImGui::SameLine();
      text_box(cat("port default ", i), port.default_text, "Default", 110);
      ImGui::SameLine();
      if (ui::icon_button(icon::close, cat("remove port ", i), "Remove"))
        model.ports.erase(model.ports.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (rows > 0) ImGui::EndChild();
    if (!ui::button("Add a port")) return;
    model.ports.emplace_back();
    has_new_port = true;
  }

  /// Empty if there is none.
  std::string fault_of_model() const {
    if (model.name.empty()) return "It needs a name.";
    if (!bt::is_exportable_name(model.name)) return "A name has no spaces, and none of . / : * ? |";
    if (model.name != old_name && work->trees.source()->model_of(model.name) != nullptr)
      return "That type is declared already.";
    for (const Port& port : model.ports) {
      if (!bt::is_exportable_port(port.name))
        return "A port's name starts with a letter, has no spaces, and is not name or ID.";
      if (std::ranges::count(model.ports, port.name, &Port::name) > 1)
        return cat("Two ports are called ", quote(port.name), ".");
    }
    return "";
  }

  void declare() const {
    work->trees.edit([this](bt::Source& source, bt::Node&) { bt::declare_type(source, model, old_name); });
    if (then) then(work->trees, model);
  }
};

}  // namespace

void show_type_dialog(Editor& editor, Workspace& work, bt::Model model, std::string old_name,
                      std::function<void(TreeEditing&, const bt::Model&)> then) {
  const char* title = old_name.empty() ? "Declare a type of node" : "Change a type of node";
  editor.dialogs.show(title, TypeDialog{editor.dialogs, editor.documents.find(work.scene), std::move(model),
                                        std::move(old_name), std::move(then)});
}

}  // namespace sandpit::app::editor
