#include "app/editor/model/stage_desk.hpp"

#include <unordered_set>
#include <utility>

#include "app/editor/model/workspace.hpp"

namespace sandpit::app::editor {
namespace {

bool lies_along(const std::vector<Vec2>& line, Vec2 point, double slack) {
  for (std::size_t i = 0; i < line.size(); ++i) {
    const Vec2 from = line[i];
    const Vec2 leg = line[std::min(i + 1, line.size() - 1)] - from;
    const double share = leg == Vec2() ? 0 : std::clamp(dot(point - from, leg) / dot(leg, leg), 0.0, 1.0);
    if (distance(point, from + leg * share) <= slack) return true;
  }
  return false;
}

/// Lines count as larger than a body, and smaller than a room.
double size_for_clicks(const sim::Thing& thing) {
  constexpr double of_a_line = 3;
  if (thing.agent >= 0) return 0;
  return thing.is_line ? of_a_line : thing.bounds.size().x * thing.bounds.size().y;
}

/// "guard" for "guard 12".
std::string_view stem_of(std::string_view name) {
  const std::size_t space = name.rfind(' ');
  return space != std::string_view::npos && parse_integer(name.substr(space + 1)) ? name.substr(0, space)
                                                                                  : name;
}

bool rename_in(bt::Node& node, const bt::Library& library, const sim::Thing& thing, const Value& new_name) {
  bool has_changed = false;
  if (const bt::NodeType* type = library.find(node)) {
    for (auto& [port, value] : node.params) {
      const auto spec = std::ranges::find(type->params, port, &ParamSpec::name);
      if (spec == type->params.end() || std::ranges::count(spec->picks, thing.kind) == 0 ||
          value != Value(thing.name))
        continue;
      value = new_name;
      has_changed = true;
    }
  }
  for (bt::Node& child : node.children)
    has_changed = rename_in(child, library, thing, new_name) || has_changed;
  return has_changed;
}

}  // namespace

void StageDesk::refresh(bool frame_is_current) {
  if (work_.tool != extender_) extender_ = nullptr;
  if (work_.tool != nullptr) pick.reset();
  if (!frame_is_current) return;
  promised_.clear();
  const std::vector<sim::Thing>& things = work_.frame->things;
  const int agent = work_.selection ? work_.selection->agent : -1;
  if (std::exchange(followed_agent_, agent) != agent && agent >= 0) {
    const auto found = std::ranges::find(things, agent, &sim::Thing::agent);
    if (found != things.end() && !is_selected(found->name)) selection = {found->name};
  }
  if (selection.empty()) return;
  std::unordered_set<std::string_view> present;
  for (const sim::Thing& thing : things) present.insert(thing.name);
  std::erase_if(selection, [&present](const std::string& name) { return !present.contains(name); });
}

const sim::Thing* StageDesk::find(std::string_view name) const {
  const std::vector<sim::Thing>& things = work_.frame->things;
  const auto found = std::ranges::find(things, name, &sim::Thing::name);
  return found == things.end() ? nullptr : &*found;
}

const sim::Thing* StageDesk::thing_at(Vec2 point, double slack, const Names& kinds) const {
  const auto rank = [point](const sim::Thing& thing) {
    return std::pair(size_for_clicks(thing), distance(thing.at, point));
  };
  const sim::Thing* best = nullptr;
  for (const sim::Thing& thing : work_.frame->things) {
    if (!thing.bounds.grown(slack).contains(point) ||
        (thing.is_line && !lies_along(thing.grips, point, slack)))
      continue;
    if (!kinds.empty() && std::ranges::count(kinds, thing.kind) == 0) continue;
    if (best == nullptr || rank(thing) < rank(*best)) best = &thing;
  }
  return best;
}

void StageDesk::select(Names names) {
  selection = std::move(names);
  const sim::Thing* only = selection.size() == 1 ? find(selection.front()) : nullptr;
  if (only != nullptr && only->agent >= 0) work_.selection = {only->at, only->agent};
}

void StageDesk::select_within(Bounds area) {
  Names inside;
  for (const sim::Thing& thing : work_.frame->things) {
    const bool is_small = thing.grips.empty();
    if (is_small ? area.contains(thing.bounds.centre())
                 : area.contains(thing.bounds.min) && area.contains(thing.bounds.max))
      inside.push_back(thing.name);
  }
  select(std::move(inside));
}

std::string StageDesk::new_name(std::string_view stem) {
  // A group's members have its name and a further number.
  std::unordered_set<std::string_view> taken(promised_.begin(), promised_.end());
  for (const sim::Thing& thing : work_.frame->things) taken.insert({thing.name, stem_of(thing.name)});
  taken.insert(work_.frame->later_names.begin(), work_.frame->later_names.end());
  int number = 1;
  while (taken.contains(cat(stem, " ", number))) ++number;
  return promised_.emplace_back(cat(stem, " ", number));
}

std::string StageDesk::name_for(const sim::ToolSpec& tool) {
  const bool goes_on = tool.extends && extender_ == work_.tool;
  if (!goes_on) extending_ = new_name(tool.name_stem);
  extender_ = work_.tool;
  selection = {extending_};
  return extending_;
}

void StageDesk::pick_at(Vec2 point, double slack) {
  const sim::Thing* thing = thing_at(point, slack, pick->kinds);
  if (thing == nullptr && std::ranges::count(pick->kinds, "place") == 0) return;
  std::exchange(pick, {})->take(thing != nullptr ? Value(thing->name) : value_of(centre_of(cell_at(point))));
}

Names StageDesk::group_of_selection() const {
  const auto stem_of = [](std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
  };
  const sim::Thing* first = selection.empty() ? nullptr : find(selection.front());
  Names group;
  for (const sim::Thing& thing : work_.frame->things) {
    if (first != nullptr && thing.kind == first->kind && stem_of(thing.name) == stem_of(first->name))
      group.push_back(thing.name);
  }
  return group;
}

void StageDesk::set_property(const std::string& property, const Value& value, sim::History::Gesture gesture) {
  const sim::Thing* first = selection.empty() ? nullptr : find(selection.front());
  if (first == nullptr) return;
  if (property == "name") return rename(value.as_text(), gesture);
  Names names{first->name};
  for (const sim::Thing& thing : work_.frame->things) {
    if (&thing != first && thing.kind == first->kind && is_selected(thing.name)) names.push_back(thing.name);
  }
  work_.edit(
      sim::command(sim::SetProperty::name, {{"name", names.size() == 1 ? Value(names[0]) : Value(names)},
                                            {"property", property},
                                            {"value", value}}),
      gesture);
}

void StageDesk::rename(const std::string& name, sim::History::Gesture gesture) {
  const bool are_numbered = selection.size() > 1 && !trim(name).empty();
  std::vector<std::pair<const sim::Thing*, Value>> renamed;
  int number = 0;
  for (std::string& selected : selection) {
    const sim::Thing* thing = find(selected);
    if (thing == nullptr) continue;
    std::string wanted = are_numbered ? cat(name, " ", ++number) : name;
    while (are_numbered && wanted != selected && find(wanted) != nullptr) wanted = cat(name, " ", ++number);
    if (wanted == selected) continue;
    work_.edit(
        sim::command(sim::SetProperty::name, {{"name", selected}, {"property", "name"}, {"value", wanted}}),
        gesture);
    if (trim(wanted).empty() || find(wanted) != nullptr) return;  // The scene refuses those.
    renamed.emplace_back(thing, wanted);
    selected = wanted;
  }
  const auto follow = [&](bt::Source& tree) {
    bool has_changed = false;
    for (const auto& [thing, value] : renamed) {
      has_changed = rename_in(tree.root, work_.trees.library(), *thing, value) || has_changed;
      for (bt::Subtree& subtree : tree.subtrees)
        has_changed = rename_in(subtree.root, work_.trees.library(), *thing, value) || has_changed;
    }
    return has_changed;
  };
  work_.trees.edit_each(follow, gesture);
}

void StageDesk::remove() {
  if (!selection.empty())
    work_.edit(sim::command(sim::DeleteThings::name, {{"name", Value(std::exchange(selection, {}))}}));
}

void StageDesk::duplicate() { copy_by(selection, {1, 1}); }

void StageDesk::paste(Vec2 at) {
  std::erase_if(copied_, [this](const std::string& name) { return find(name) == nullptr; });
  if (!copied_.empty()) copy_by(copied_, at - find(copied_.front())->at);
}

void StageDesk::copy_by(const Names& names, Vec2 by) {
  if (names.empty()) return;
  Names copies;
  for (const std::string& name : names) copies.push_back(new_name(stem_of(name)));
  work_.edit(sim::command(sim::CopyThings::name,
                          {{"name", Value(names)}, {"as", Value(copies)}, {"by", value_of(by)}}));
  selection = std::move(copies);
}

}  // namespace sandpit::app::editor
