#include "app/editor/tree/node_status.hpp"

#include <algorithm>

#include "app/editor/model/tree_navigation.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/bt/causes.hpp"

namespace sandpit::app::editor {
namespace {

bool is_disabled(const bt::Node& root, bt::Address address) {
  while (!address.empty() && !bt::is_left_out(*bt::node_at(root, address))) address.pop_back();
  return bt::is_left_out(*bt::node_at(root, address));
}

/// A recording's frames have no fixed length.
std::string span_text(sim::Tick ticks, bool is_recording) {
  if (is_recording || ticks < sim::ticks_per_second)
    return cat(ticks, is_recording ? " frame" : " tick", ticks == 1 ? "" : "s");
  return fixed_text(static_cast<double>(ticks) * sim::tick_seconds, 1) + " s";
}

void draw_last_run(Workspace& work, const bt::Node& node) {
  const Frame& frame = *work.frame;
  const bool only_asks =
      bt::kind_of(node, *work.trees.source(), work.trees.library()) == bt::Model::Kind::condition;
  const sim::Tick now = frame.world->tick();
  const bool is_known =
      work.session.is_current(frame) && frame.activity.filled_to.value_or(sim::max_tick) > now;
  const std::optional<sim::Tick> tick = frame.activity.last_run;
  if (!tick || !is_known) {
    const std::string since = frame.first_tick > 0 ? cat(" since tick ", frame.first_tick) : " yet";
    const std::string text =
        is_known ? cat("It has not ", only_asks ? "succeeded" : "run", since, ".") : "Looking back…";
    probe::text("last run", text);
    return ui::hint(text);
  }
  if (*tick == now) return;
  const std::string ago = span_text(now - *tick, work.info.is_recording) + " ago";
  const std::string text = cat("It last ", only_asks ? "succeeded " : "ran ", ago, ", at tick ", *tick, ".");
  probe::text("last run", text);
  if (ui::link(text, "last run", "Go to that tick")) work.pause_at(*tick);
}

}  // namespace

void draw_node_status(Workspace& work, const bt::Address& address) {
  TreeEditing& editing = work.trees;
  const bt::Mind* mind = editing.mind();
  if (mind == nullptr)
    return ui::hint("Select an agent that has this tree, to see why this node runs or does not.");
  const bt::Node& node = *bt::node_at(editing.root(), address);
  const int step = editing.step_of(node);
  bt::Cause why{"It is new, or in a subtree that nothing runs."};
  if (is_disabled(editing.root(), address)) {
    why = {"It is disabled, or a node above it is."};
  } else if (step != bt::no_step) {
    why = bt::why_not_running(*editing.mind_view(), step);
  }
  probe::text("why not", why.text);
  const bool is_running = step != bt::no_step && mind->nodes[step].status == bt::Status::running;
  if (why.step == bt::no_step || why.step == step) {
    ui::wrapped(why.text, is_running ? theme().good : theme().text);
  } else if (ui::link(why.text, "why not", "Go to the node that decides this", theme().text)) {
    reveal_step(editing, why.step);
  }
  const bt::NodeType* type = editing.library().find(node);
  const bool is_ever_ticked = type == nullptr || !type->is_passive;
  if (!is_running && is_ever_ticked && mind->nodes[0].visited != 0) draw_last_run(work, node);
}

}  // namespace sandpit::app::editor
