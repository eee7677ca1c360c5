#include "app/editor/tree/node_palette.hpp"

#include <utility>

#include "app/editor/tree/node_look.hpp"
#include "app/editor/tree/type_dialog.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

struct PaletteEntry {
  std::string name;
  std::string help;
  bt::Model::Kind kind;
  Retype retype;
  std::optional<bt::Model> borrowed;  ///< From another tree of the scene. This one then declares it too.
};

PaletteEntry entry_for(const bt::Model& model) {
  const std::string ports = model.ports.empty() ? "" : cat(", with ", join(names_of(model.ports)));
  return {model.name, cat("Your own ", bt::Model::kind_names[static_cast<int>(model.kind)], ports, "."),
          model.kind, [model](bt::Node& node) { bt::change_to_model(node, model); }};
}

/// So that a game's leaves, once they have been opened, are there for all of a scene's trees.
void add_borrowed_entries(const Workspace& work, std::vector<PaletteEntry>& entries) {
  for (const bt::Tree& other : work.frame->world->forest()->trees) {
    for (const bt::Model& model : other.source->models) {
      const bool is_offered = std::ranges::find(entries, model.name, &PaletteEntry::name) != entries.end();
      if (is_offered || model.kind == bt::Model::Kind::subtree || &other == &work.trees.compiled()) continue;
      entries.push_back(entry_for(model));
      entries.back().borrowed = model;
    }
  }
}

/// The tree's own come first, since they are what it is about.
std::vector<PaletteEntry> entries_for(const Workspace& work) {
  const std::shared_ptr<const bt::Library> library = work.declared().nodes;
  const std::shared_ptr<const bt::Source> source = work.trees.newest_source();
  std::vector<PaletteEntry> entries;
  for (const bt::Model& model : source->models) {
    if (model.kind != bt::Model::Kind::subtree) entries.push_back(entry_for(model));
  }
  add_borrowed_entries(work, entries);
  std::set<std::string> undeclared;
  bt::for_each_node(*source, [&](const bt::Node& node, const std::string& /*path*/) {
    const bt::Model::Kind kind = kind_of(node, *source, *library);
    if (node.placeholder.empty() || kind == bt::Model::Kind::subtree ||
        source->model_of(node.type) != nullptr)
      return;
    if (undeclared.insert(node.type).second)
      entries.push_back(entry_for(model_from_use(node.type, *source, *library)));
  });
  for (const bt::NodeType& type : library->types)
    entries.push_back({type.name, type.help, kind_of(type),
                       [library, &type](bt::Node& node) { bt::change_type(node, type); }});
  for (const bt::Subtree& subtree : source->subtrees) {
    entries.push_back({subtree.name, "Runs this subtree.", bt::Model::Kind::subtree,
                       [library, name = subtree.name](bt::Node& node) {
                         bt::change_type(node, *library->find(bt::subtree_type));
                         node.params = {{"tree", name}};
                       }});
  }
  return entries;
}

class NodePalette {
 public:
  using Use = std::function<void(TreeEditing&, const Retype&)>;

  NodePalette(Editor& editor, Workspace& work, bool parents_only, Use use)
      : editor_(editor),
        work_(editor.documents.find(work.scene)),
        entries_(entries_for(work)),
        parents_only_(parents_only),
        use_(std::move(use)) {
    std::erase_if(entries_, [parents_only](const PaletteEntry& entry) {
      return parents_only && !takes_children(entry.kind);
    });
  }

  bool operator()() {
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(px(560));
    if (ui::text_input("##node-type", search_, "Search, or type a new name; Enter takes the marked row"))
      row_ = 0;
    const std::vector<const PaletteEntry*> found = matching();
    const PaletteEntry* chosen = draw_rows(found);
    wants_focus_ = editor_.dialogs.enter_pressed();
    if (chosen != nullptr) attempt([&] { use(*chosen); });
    const std::string name(trim(search_));
    const bool is_new = !name.empty() && std::ranges::count(entries_, name, &PaletteEntry::name) == 0;
    const bool creates = is_new && ui::button("Create it as a new type…", found.empty());
    if (is_new) ImGui::SameLine();
    if (creates) create(name);
    return ui::button("Cancel") || editor_.dialogs.escape_pressed() || chosen != nullptr || creates;
  }

 private:
  void use(const PaletteEntry& entry) const {
    if (entry.borrowed)
      work_->trees.edit(
          [&](bt::Source& source, bt::Node&) { bt::declare_type(source, *entry.borrowed, entry.name); });
    use_(work_->trees, entry.retype);
  }

  const PaletteEntry* draw_rows(const std::vector<const PaletteEntry*>& found) {
    const int moved = editor_.dialogs.rows_moved();
    row_ = std::clamp(row_ + moved, 0, std::max(static_cast<int>(found.size()) - 1, 0));
    const PaletteEntry* chosen = editor_.dialogs.enter_pressed() && !found.empty() ? found[row_] : nullptr;
    ImGui::BeginChild("types", {px(560), std::min(px(280), ImGui::GetIO().DisplaySize.y - px(140))}, true);
    if (found.empty())
      ui::hint(cat("No type is called ", quote(trim(search_)),
                   ". If your own game has such a node, create it here."));
    for (const PaletteEntry* entry : found) {
      ImGui::PushID(entry);
      const NodeLook look = look_of(entry->kind);
      ui::text(look.symbol, look.color);
      ImGui::SameLine(px(28));
      if (ui::selectable(entry->name, entry == found[row_], ImGuiSelectableFlags_DontClosePopups))
        chosen = entry;
      if (moved != 0 && entry == found[row_]) ImGui::SetScrollHereY();
      ui::tooltip(entry->help, entry->name);
      const double help_at = std::max<double>(px(180), ui::text_size(entry->name).x + px(12));
      ui::draw_text({ui::item_bounds().min.x + help_at, ui::item_bounds().centre().y},
                    ui::shortened(entry->help, px(505) - help_at), theme().muted, {0, 0.5});
      ImGui::PopID();
    }
    ImGui::EndChild();
    return chosen;
  }

  void create(const std::string& name) const {
    show_type_dialog(editor_, *work_,
                     {name, parents_only_ ? bt::Model::Kind::decorator : bt::Model::Kind::action}, "",
                     [place = use_](TreeEditing& editing, const bt::Model& model) {
                       place(editing, entry_for(model).retype);
                     });
  }

  std::vector<const PaletteEntry*> matching() const {
    constexpr int no_match = 4;
    const auto rank = [this](const PaletteEntry* entry) {
      if (lower_case(entry->name).starts_with(lower_case(search_)))
        return entry->name.size() == search_.size() ? 0 : 1;
      return contains_ignoring_case(entry->name, search_)   ? 2
             : contains_ignoring_case(entry->help, search_) ? 3
                                                            : no_match;
    };
    std::vector<const PaletteEntry*> found;
    for (const PaletteEntry& entry : entries_) {
      if (rank(&entry) < no_match) found.push_back(&entry);
    }
    std::ranges::stable_sort(found, {}, rank);
    return found;
  }

  Editor& editor_;
  std::shared_ptr<Workspace> work_;
  std::vector<PaletteEntry> entries_;
  bool parents_only_;
  Use use_;
  std::string search_;
  int row_ = 0;
  bool wants_focus_ = true;
};

}  // namespace

void choose_node_type(Editor& editor, Workspace& work, const char* title, bool parents_only,
                      std::function<void(TreeEditing&, const Retype&)> use) {
  editor.dialogs.show(title, NodePalette(editor, work, parents_only, std::move(use)));
}

}  // namespace sandpit::app::editor
