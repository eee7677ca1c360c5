#include <map>

#include "app/editor/shell/fields.hpp"
#include "app/editor/tree/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

/// Numbers are shortened to fit; what is typed over them is taken exactly.
Value shown_value(const bt::Datum& datum) {
  const auto rounded = [](double number) { return parse_number(brief_text(number)).value_or(0); };
  if (const auto* point = std::get_if<Vec2>(&datum))
    return value_of(Vec2{rounded(point->x), rounded(point->y)});
  if (const auto* number = std::get_if<double>(&datum)) return rounded(*number);
  return bt::datum_value(datum);
}

void draw_key_field(Workspace& work, const bt::KeySpec& key, const bt::Datum& datum, int agent) {
  Value value = shown_value(datum);
  if (work.info.is_recording) {
    const std::string text = value.is_null() ? "" : plain_text(value);
    ui::text(ui::shortened(text, ImGui::GetContentRegionAvail().x - 2 * ui::row_button_room()));
    return ui::tooltip(plain_text(bt::datum_value(datum)));
  }
  const ParamType type = value.is_bool()                                      ? ParamType::boolean
                         : key.type == bt::DatumType::text && value.is_text() ? ParamType::text
                                                                              : ParamType::any;
  if (type == ParamType::any ? edit_datum(work, key.name, value)
                             : ui::edit_value({.name = key.name, .type = type}, value))
    work.edit(sim::command("blackboard", {{"key", key.name}, {"value", value}, {"agent", agent}}));
}

void draw_plot_button(Workspace& work, const Watch::Key& key) {
  const bool is_plotted = std::ranges::count(work.plotted_keys, key) > 0;
  ImGui::SameLine(ImGui::GetContentRegionMax().x - 2 * ui::row_button_room() + px(4));
  if (!ui::icon_button("\uf201", "plot " + key.name, "Plot it on the timeline", is_plotted)) return;
  std::erase(work.plotted_keys, key);
  if (!is_plotted) work.plotted_keys.push_back(key);
}

void draw_keys(Workspace& work, const bt::Keys& keys, const bt::Blackboard& board, int agent) {
  const bt::Stamp now = bt::stamp_of(work.frame->world->tick());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::string& key = keys[i].name;
    const std::optional<int> team = agent < 0 ? bt::team_of_key(key) : std::nullopt;
    const bool is_own_teams = work.trees.mind() != nullptr && work.trees.mind()->team == team;
    if (team && !is_own_teams && board[i].changed == 0) continue;  // Most teams have no agents.
    const bt::Stamp age = now - board[i].changed;
    const bool fresh = board[i].changed != 0 && age < sim::ticks_per_second;
    if (fresh) ui::mark_row(theme().warning);
    ui::field_label(key,
                    board[i].changed == 0
                        ? (work.info.is_recording ? "As in the frame before." : "Not changed yet.")
                        : cat("Changed ", age, " ticks ago."),
                    fresh ? theme().warning : theme().text, 2 * ui::row_button_room(), 0.36F);
    draw_key_field(work, keys[i], board[i].value, agent);
    draw_plot_button(work, {agent, key});
    ui::place_row_button();
    if (ui::icon_button(icon::pause, "watch " + key, "Break when it changes",
                        work.trees.has_breakpoint(key, bt::Breakpoint::On::change)))
      work.trees.toggle_breakpoint(key, bt::Breakpoint::On::change);
  }
}

void declare_key(TreeEditing& editing, const std::string& key, const std::optional<Value>& start) {
  editing.edit([&](bt::Source& source, bt::Node& /*root*/) {
    Value keys = source.blackboard;
    start ? keys.set(key, *start) : keys.erase(key);
    source.blackboard = keys.as_object();
  });
}

void draw_declared_keys(Workspace& work) {
  TreeEditing& editing = work.trees;
  ui::heading(cat("Starting values in ", editing.name()));
  const std::shared_ptr<const bt::Source> source = editing.source();
  for (auto [key, value] : source->blackboard) {
    ui::field_label(
        key,
        "A number, true or false, a point such as 3,4, a text, or a list such as [1, 2, 3]. Empty is unset.",
        theme().text, ui::row_button_room() * (work.info.has_things ? 2.0F : 1.0F));
    if (edit_datum(work, "start " + key, value)) declare_key(editing, key, value);
    if (work.info.has_things) {
      ImGui::SameLine(0, px(4));
      draw_pick_button(work, "start " + key, {"place", "point", "route", "zone", "agent", "item", "door"},
                       [&editing, name = key](const Value& picked) { declare_key(editing, name, picked); });
    }
    ui::place_row_button();
    if (ui::icon_button(icon::close, "undeclare " + key, "Remove")) declare_key(editing, key, std::nullopt);
  }
  Value typed = "";
  ui::field_label("New key",
                  "Type its name. One that starts with $ is shared by all agents, and one that starts with "
                  "$team. by a team.",
                  theme().muted, ui::row_button_room());
  if (!ui::edit_value({.name = "new key", .type = ParamType::text}, typed)) return;
  const std::string key(trim(typed.as_text()));
  if (!key.empty() && Value(source->blackboard).find(key) == nullptr) declare_key(editing, key, Value());
}

/// The keys that only placeholders use, each with those nodes.
using KeyUsers = std::map<std::string, std::set<std::string>>;

KeyUsers placeholders_keys(const TreeEditing& editing) {
  KeyUsers users;
  bt::for_each_node(*editing.source(), [&](const bt::Node& node, const std::string& /*path*/) {
    if (node.placeholder.empty() && editing.library().find(node.type) != nullptr) return;
    for (const auto& [port, value] : node.params) {
      if (const std::optional<std::string> key = bt::key_in(value))
        users[*key == "=" ? port : *key].insert(node.label());
    }
  });
  for (const bt::KeySpec& key : editing.compiled().keys) users.erase(key.name);
  users.erase("");
  return users;
}

/// Nothing runs their ports, so these keys hold nothing until they are given a starting value.
void draw_placeholders_keys(TreeEditing& editing, const KeyUsers& users) {
  constexpr float name_share = 0.7F;  // Such keys are long, and often differ only at the end.
  if (!users.empty()) ui::heading("Used by placeholders");
  for (const auto& [key, nodes] : users) {
    ui::field_label(key, cat("In ", join({nodes.begin(), nodes.end()}), ". Type a starting value for it."),
                    theme().text, 0, name_share);
    if (Value value = ""; ui::edit_value({.name = "used " + key, .type = ParamType::any}, value))
      declare_key(editing, key, value);
  }
}

void draw_breakpoints(Workspace& work) {
  ui::heading("Breakpoints");
  std::vector<bt::Breakpoint> all = work.frame->marks.breakpoints;
  if (all.empty())
    ui::hint(work.info.is_recording && work.info.subject == sim::Subject::tree
                 ? "Right-click a node."
                 : "Right-click a node, or press the button beside a key.");
  const int agent = work.trees.mind() != nullptr ? work.trees.mind()->agent : -1;
  for (std::size_t i = 0; i < all.size(); ++i) {
    bt::Breakpoint& point = all[i];
    const bool remove = ui::icon_button(icon::close, cat("remove breakpoint ", i), "Remove");
    ImGui::SameLine(0, px(3));
    const bool narrowed = point.agent >= 0;
    if (ui::icon_button("\uf007", cat("narrow breakpoint ", i), "Only for the selected agent", narrowed,
                        narrowed || agent >= 0))
      point.agent = narrowed ? -1 : agent;
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    const bool alive = point.has_target(*work.frame->world->forest());
    ui::wrapped(point.summary() + (alive ? "" : " (no longer in the tree)"),
                alive ? theme().text : theme().muted);
    ui::tooltip(point.target, point.tree);
    if (remove) all.erase(all.begin() + static_cast<std::ptrdiff_t>(i));
  }
  if (all != work.frame->marks.breakpoints) work.trees.set_breakpoints(std::move(all));
}

class BlackboardPanel {
 public:
  void draw(Editor& editor, Workspace& work);

 private:
  /// Finding those keys means going through the whole tree, so it is done only when that has changed.
  std::shared_ptr<const bt::Source> searched_;
  KeyUsers placeholders_keys_;
};

void BlackboardPanel::draw(Editor& /*editor*/, Workspace& work) {
  const sim::World& world = *work.frame->world;
  if (const bt::Mind* mind = work.trees.mind()) {
    const auto thing = std::ranges::find(work.frame->things, mind->agent, &sim::Thing::agent);
    const std::string name =
        work.info.is_recording ? work.frame->inspection.sections.front().title : cat("Agent ", mind->agent);
    ui::heading(thing != work.frame->things.end() ? thing->name : name);
    if (mind->board.empty())
      ui::hint(work.info.is_recording ? "No key has been recorded." : "No node that runs here uses a key.");
    ImGui::PushID(mind->agent);
    draw_keys(work, work.trees.compiled().keys, mind->board, mind->agent);
    ImGui::PopID();
  } else {
    ui::hint("Select an agent to see its keys.");
  }
  if (!world.forest()->shared_keys.empty()) ui::heading("Shared");
  draw_keys(work, world.forest()->shared_keys, world.population()->shared, -1);
  if (!work.info.is_recording) {
    if (searched_ != work.trees.source()) placeholders_keys_ = placeholders_keys(work.trees);
    searched_ = work.trees.source();
    draw_placeholders_keys(work.trees, placeholders_keys_);
    draw_declared_keys(work);
  }
  draw_breakpoints(work);
}

}  // namespace

Panel blackboard_panel() { return {"blackboard", "\uf1c0", with_state<BlackboardPanel>(), has_trees}; }

}  // namespace sandpit::app::editor
