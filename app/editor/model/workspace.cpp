#include "app/editor/model/workspace.hpp"

#include <algorithm>
#include <utility>

#include "app/base/log.hpp"
#include "app/editor/model/tree_navigation.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/levels.hpp"

namespace sandpit::app::editor {
namespace {

/// While a document is open, its links are in `parts`, so no copy of it should carry old ones.
sim::Document without_links(sim::Document document) {
  document.links = {};
  return document;
}

}  // namespace

Workspace::Workspace(const sim::Document& document, std::size_t keyframe_budget, Mailbox& mailbox)
    : scene(*document.scene),
      session(without_links(document), keyframe_budget, mailbox),
      recording_path(document.setup.tape ? document.setup.tape->path() : ""),
      parts(document.setup),
      mailbox_(mailbox) {
  follow_layers();
  if (info.start.with_tool) tool = info.tools.data();
}

void Workspace::follow_layers() {
  const std::vector<sim::LayerSpec>& layers = declared().layers;
  if (std::ranges::equal(layer_names_, layers, {}, {}, &sim::LayerSpec::name)) return;
  const Names old_names = std::exchange(layer_names_, names_of(layers));
  const std::vector<bool> old_shown = std::exchange(shown, {});
  const std::vector<float> old_opacity = std::exchange(opacity, {});
  for (const sim::LayerSpec& layer : layers) {
    const auto old = static_cast<std::size_t>(std::ranges::find(old_names, layer.name) - old_names.begin());
    shown.push_back(old < old_names.size() ? old_shown[old] : layer.shown);
    opacity.push_back(old < old_names.size() ? old_opacity[old] : 1);
  }
}

void Workspace::follow_watch() {
  constexpr std::size_t most_lanes = 24;
  Watch wanted{.keys = plotted_keys};
  const auto add = [&wanted](int agent) {
    const bool is_new = agent >= 0 && std::ranges::count(wanted.agents, agent) == 0;
    if (is_new && wanted.agents.size() < most_lanes) wanted.agents.push_back(agent);
  };
  if (selection) add(selection->agent);
  for (const std::string& name :
       std::span(stage.selection).first(std::min(stage.selection.size(), most_lanes))) {
    if (const sim::Thing* thing = stage.find(name)) add(thing->agent);
  }
  for (const int agent : pinned_agents) add(agent);
  if (trees.mind() != nullptr && trees.selection.size() == 1)
    wanted.node = trees.key_of(trees.selection.front());
  if (wanted == watch_) return;
  watch_ = wanted;
  session.post([wanted](Engine& engine) { engine.watch_activity(wanted); });
}

void Workspace::follow_link(const sim::NodeLink& link) {
  selection = {{}, link.agent};
  if (link.tick) pause_at(*link.tick);
  awaited_step_ = link.step;
}

void Workspace::refresh() {
  const sim::SceneInfo* declared_before = &declared();
  frame = session.take_frame();
  if (&declared() != declared_before) pending_params_.clear();
  follow_layers();
  if (frame && info.scripting) scripts.refresh(session.is_current(*frame));
  if (frame && info.has_things) stage.refresh(session.is_current(*frame));
  if (!stage.selection.empty()) session.set_viewed_thing(stage.selection.front());
  if (frame && !declared().trees.empty()) trees.refresh(session.is_current(*frame));
  if (!frame) return;
  if (session.is_current(*frame)) settle();
  if (!declared().trees.empty()) follow_watch();
}

void Workspace::settle() {
  parts.follow_history(frame->milestones_in_effect);
  pending_params_.clear();
  edit_pending_ = false;
  if (!frame->original) is_original_saved = false;
  if (!awaited_step_ || frame->seek_target) return;
  if (!declared().trees.empty() && trees.mind() != nullptr) reveal_step(trees, *awaited_step_);
  awaited_step_.reset();
}

void Workspace::note_changed_links() {
  if (!path.empty()) saved_revision.reset();
}

std::string Workspace::file() const {
  if (!path.empty()) return path;
  if (!recording_path.empty()) return recording_path;
  if (parts.map) return parts.map->path;
  return info.subject == sim::Subject::tree && !parts.trees.empty() ? parts.trees.begin()->second.path : "";
}

std::string Workspace::title() const {
  return file().empty() ? info.title : std::string(io::file_name_of(file()));
}

void Workspace::edit(Value command, sim::History::Gesture gesture) {
  edit_pending_ = true;
  session.post([command = std::move(command), gesture](Engine& engine) { engine.edit(command, gesture); });
}

void Workspace::set_param(std::size_t index, const Value& value, sim::History::Gesture gesture) {
  pending_params_[index] = value;
  edit(sim::set_command(declared().params[index].name, value), gesture);
}

const Value& Workspace::param(std::size_t index) const {
  const auto pending = pending_params_.find(index);
  return pending != pending_params_.end() ? pending->second : frame->world->params()[index];
}

bool Workspace::holds(std::string_view when) const {
  return frame &&
         when_holds(when, [this](std::string_view name) { return param(index_of_param(info.params, name)); });
}

bool Workspace::is_relevant(const ParamSpec& spec) const {
  return holds(spec.when) && (!spec.shapes_map || frame->world->makes_own_map());
}

void Workspace::pause_at(sim::Tick tick) {
  session.post([tick](Engine& engine) {
    engine.play(false);
    engine.seek(tick);
  });
}

void Workspace::change_marks(std::string label, std::function<void(sim::Marks&)> change) {
  edit_pending_ = true;
  session.post([label = std::move(label), change = std::move(change)](Engine& engine) {
    engine.change_marks(label, change);
  });
}

void Workspace::with_document(
    std::function<void(const sim::Document&, const std::optional<sim::Document>&)> use) {
  session.post([&mailbox = mailbox_, use = std::move(use)](Engine& engine) {
    mailbox.send([use, document = engine.timeline().snapshot(), original = engine.original()] {
      use(document, original);
    });
  });
}

void Workspace::start_match(const net::MatchOptions& options) {
  join_code = options.code;
  keeps_fitted = true;
  constexpr int countdown_seconds = 3;  // For everyone to find their keys.
  net::MatchOptions counted = options;
  counted.countdown = countdown_seconds;
  session.post([counted](Engine& engine) { engine.start_match(counted); });
}

void Workspace::set_speed(double multiple) {
  speed = multiple;
  session.post([multiple](Engine& engine) { engine.set_speed(multiple); });
}

void Workspace::change_speed(int steps) {
  const auto place = std::ranges::find(speeds, speed) - speeds.begin();
  set_speed(speeds[std::clamp<std::ptrdiff_t>(place + steps, 0, std::ssize(speeds) - 1)]);
}

void Workspace::restart(std::string label, std::function<void(sim::Document&)> change) {
  edit_pending_ = true;
  session.post([label = std::move(label), change = std::move(change)](Engine& engine) {
    engine.restart(label, change);
  });
}

void Workspace::note_preset(const std::string& name, const sim::Document& document) {
  preset = {name, document.setup.map, document.events};
  const Names& layers = find_named("preset", name, info.presets)->layers;
  for (std::size_t i = 0; i < info.layers.size(); ++i)
    shown[i] = layers.empty() ? info.layers[i].shown : std::ranges::count(layers, info.layers[i].name) > 0;
}

void Workspace::set_scenario(const std::shared_ptr<const sim::Scenario>& scenario) {
  change_marks("scenario", [scenario](sim::Marks& marks) { marks.scenario = scenario; });
  // The first queries are only a step long.
  if (!scenario->queries.empty()) request_path(scenario->queries[scenario->queries.size() / 2]);
}

void Workspace::request_path(const io::ScenarioQuery& query) {
  const sim::PathRequestSpec& request = *info.path_request;
  edit(sim::command(request.event,
                    {{request.from_field, value_of(query.start)}, {request.to_field, value_of(query.goal)}}));
}

void Workspace::replace_map(const Map& map, std::string label, const io::Decor& decor) {
  keeps_fitted = true;
  selection.reset();
  restart(std::move(label), [map, decor](sim::Document& document) {
    document.setup.map = map;
    // The others were about places on the old map, and so were the scenario's queries. Named things are worth
    // dragging to new places.
    std::erase_if(document.events, [keeps_things = document.scene->info.has_things](const auto& event) {
      if (keeps_things) return event->spec->edits_map;
      return !event->spec->is_code && event->spec->name != sim::SetParam::name;
    });
    document.marks.scenario.reset();
    Warnings warnings;
    sim::decorate(document, decor, warnings);
    log::warnings(warnings);
  });
  parts.unlink_map();
  session.post(&Engine::add_milestone);
}

void Workspace::unlink_tree(const std::string& name) {
  parts.unlink_tree(name);
  session.post(&Engine::add_milestone);
}

}  // namespace sandpit::app::editor
