#include "app/editor/model/thing_editing.hpp"

#include <unordered_map>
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

}  // namespace

void ThingEditing::refresh(bool frame_is_current) {
  if (work_.tool != extender_) extender_ = nullptr;
  if (work_.tool != nullptr) pick.reset();
  if (!frame_is_current) return;
  take_outcomes();
  if (work_.frame->seek_target) return;  // On its way, a seek passes ticks that lack the selected things.
  promised_.clear();
  const std::vector<sim::Thing>& things = work_.frame->things;
  if (const sim::Thing* placed = has_placed_ ? find(extending_) : nullptr;
      placed != nullptr && placed->agent >= 0)
    work_.selection = {placed->at, placed->agent};
  has_placed_ = false;
  const int agent = work_.selection ? work_.selection->agent : -1;
  if (std::exchange(followed_agent_, agent) != agent && agent >= 0) {
    const auto found = std::ranges::find(things, agent, &sim::Thing::agent);
    if (found != things.end() && !is_selected(found->name)) selection = {found->name};
  }
  if (selection.empty()) return;
  std::unordered_set<std::string> gone(selection.begin(), selection.end());
  for (const sim::Thing& thing : things) gone.erase(thing.name);
  std::erase_if(selection, [&gone](const std::string& name) { return gone.contains(name); });
}

const sim::Thing* ThingEditing::find(std::string_view name) const {
  const std::vector<sim::Thing>& things = work_.frame->things;
  const auto found = std::ranges::find(things, name, &sim::Thing::name);
  return found == things.end() ? nullptr : &*found;
}

const sim::Thing* ThingEditing::thing_at(Vec2 point, double slack, const Names& kinds) const {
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

void ThingEditing::select(Names names) {
  work_.trees.is_inspected = false;
  selection = std::move(names);
  const sim::Thing* only = selection.size() == 1 ? find(selection.front()) : nullptr;
  if (only != nullptr && only->agent >= 0) work_.selection = {only->at, only->agent};
}

void ThingEditing::select_within(Bounds area) {
  Names inside;
  for (const sim::Thing& thing : work_.frame->things) {
    const bool is_small = thing.grips.empty();
    if (is_small ? area.contains(thing.bounds.centre())
                 : area.contains(thing.bounds.min) && area.contains(thing.bounds.max))
      inside.push_back(thing.name);
  }
  select(std::move(inside));
}

std::string ThingEditing::new_name(std::string_view stem) {
  // A group's members have its name and a further number.
  std::unordered_set<std::string_view> taken(promised_.begin(), promised_.end());
  for (const sim::Thing& thing : work_.frame->things) taken.insert({thing.name, stem_of(thing.name)});
  taken.insert(work_.frame->later_names.begin(), work_.frame->later_names.end());
  int number = 1;
  while (taken.contains(cat(stem, " ", number))) ++number;
  return promised_.emplace_back(cat(stem, " ", number));
}

std::string ThingEditing::name_for(const sim::ToolSpec& tool) {
  const bool goes_on = tool.extends && extender_ == work_.tool;
  if (!goes_on) extending_ = new_name(tool.name_stem);
  extender_ = work_.tool;
  selection = {extending_};
  has_placed_ = true;
  return extending_;
}

void ThingEditing::pick_at(Vec2 point, double slack) {
  const sim::Thing* thing = thing_at(point, slack, pick->kinds);
  if (thing == nullptr && std::ranges::count(pick->kinds, "place") == 0) return;
  std::exchange(pick, {})->take(thing != nullptr ? Value(thing->name) : value_of(centre_of(cell_at(point))));
}

Names ThingEditing::group_of_selection() const {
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

void ThingEditing::set_property(const std::string& property, const Value& value,
                                sim::History::Gesture gesture) {
  const sim::Thing* first = selection.empty() ? nullptr : find(selection.front());
  if (first == nullptr) return;
  if (property == "name") return rename(value.as_text());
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

void ThingEditing::rename(const std::string& name) {
  const bool are_numbered = selection.size() > 1 && !trim(name).empty();
  std::unordered_set<std::string_view> taken;
  for (const sim::Thing& thing : work_.frame->things) taken.insert(thing.name);
  std::vector<sim::Rename> renames;
  int number = 0;
  for (const std::string& selected : selection) {
    if (!taken.contains(selected)) continue;
    std::string wanted = are_numbered ? cat(name, " ", ++number) : name;
    while (are_numbered && wanted != selected && taken.contains(wanted)) wanted = cat(name, " ", ++number);
    if (wanted != selected) renames.push_back({selected, wanted});
  }
  if (!renames.empty()) send({.renames = std::move(renames)}, {});
}

void ThingEditing::remove() {
  if (!selection.empty()) send({.deleted = selection}, {});
}

void ThingEditing::send(const ThingEdit& edit, const std::optional<ReferenceAnswer>& answer) {
  work_.scripts.apply();  // What is being typed may refer to the thing too.
  const auto outcome = std::make_shared<ThingEditOutcome>();
  outcomes_.push_back(outcome);
  work_.session.post(
      [edit, answer, outcome](Engine& engine) { *outcome = edit_things(engine, edit, answer); });
}

void ThingEditing::take_outcomes() {
  for (const auto& outcome : std::exchange(outcomes_, {})) {
    if (outcome->question) question = std::move(outcome->question);
    std::unordered_map<std::string_view, std::string_view> new_names;
    for (const sim::Rename& rename : outcome->renamed) new_names.emplace(rename.from, rename.to);
    for (Names* names : {&selection, &copied_}) {
      for (std::string& name : *names) {
        if (new_names.contains(name)) name = new_names.at(name);
      }
    }
    if (new_names.contains(extending_)) extending_ = new_names.at(extending_);
  }
}

void ThingEditing::duplicate() { copy_by(selection, {1, 1}); }

void ThingEditing::paste(Vec2 at) {
  std::erase_if(copied_, [this](const std::string& name) { return find(name) == nullptr; });
  if (!copied_.empty()) copy_by(copied_, at - find(copied_.front())->at);
}

void ThingEditing::copy_by(const Names& names, Vec2 by) {
  if (names.empty()) return;
  Names copies;
  for (const std::string& name : names) copies.push_back(new_name(stem_of(name)));
  work_.edit(sim::command(sim::CopyThings::name,
                          {{"name", Value(names)}, {"as", Value(copies)}, {"by", value_of(by)}}));
  selection = std::move(copies);
}

}  // namespace sandpit::app::editor
