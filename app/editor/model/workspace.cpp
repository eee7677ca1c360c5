#include "app/editor/model/workspace.hpp"

#include <algorithm>

#include "sandpit/core/io/file.hpp"

namespace sandpit::app::editor {

Workspace::Workspace(const sim::Document& document, std::size_t keyframe_budget, Mailbox& mailbox)
    : scene(*document.scene),
      session(document, keyframe_budget, mailbox),
      opacity(info.layers.size(), 1),
      mailbox_(mailbox) {
  for (const sim::LayerSpec& layer : info.layers) shown.push_back(layer.shown);
  if (info.starts_with_tool) tool = info.tools.data();
}

void Workspace::refresh() {
  frame = session.take_frame();
  if (frame && !info.trees.empty()) trees.refresh(session.is_current(*frame));
  if (!frame || !session.is_current(*frame)) return;
  pending_params_.clear();
  edit_pending_ = false;
}

std::string Workspace::title() const {
  return path.empty() ? info.title : std::string(io::file_name_of(path));
}

void Workspace::edit(Value command, sim::History::Gesture gesture) {
  edit_pending_ = true;
  session.post([command = std::move(command), gesture](Engine& engine) { engine.edit(command, gesture); });
}

void Workspace::set_param(std::size_t index, const Value& value, sim::History::Gesture gesture) {
  pending_params_[index] = value;
  edit(sim::set_command(info.params[index].name, value), gesture);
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
  session.post([options](Engine& engine) { engine.start_match(options); });
}

void Workspace::show_only(const Names& layers) {
  for (std::size_t i = 0; i < shown.size(); ++i)
    shown[i] = std::ranges::find(layers, info.layers[i].name) != layers.end();
}

void Workspace::replace_map(const Map& map, std::string label) {
  edit_pending_ = true;
  keeps_fitted = true;
  selection.reset();
  session.post([map, label = std::move(label)](Engine& engine) {
    engine.restart(label, [&map](sim::Document& document) {
      document.setup.map = map;
      document.events.clear();  // They were about places on the old map.
    });
  });
}

}  // namespace sandpit::app::editor
