#include "scenes/playground/detail/lua/rules.hpp"

#include "scenes/playground/detail/lua/members.hpp"
#include "scenes/playground/detail/lua/program.hpp"

namespace sandpit::scenes::playground::lua {
namespace {

void give_world(Call& call) { call.give_object(script::of_world); }

Value event_value(const agents::Deed& deed) {
  Value event = Value::Object{{"type", enum_names(deed.kind)[static_cast<int>(deed.kind)]}};
  if (deed.by != nobody) event.set("by", bt::datum_value(bt::AgentId{deed.by}));
  if (deed.to != nobody) event.set("to", bt::datum_value(bt::AgentId{deed.to}));
  if (!deed.name.empty()) event.set("name", deed.name);
  return event;
}

double read_metric(Call& call) {
  if (call.skips()) return 0;
  if (call.next_kind() == Call::Kind::boolean) return call.flag() ? 1 : 0;
  return at_place("a metric's value", [&call] { return call.number(); });
}

}  // namespace

void run_starts(Play& play) {
  Names& started = play.c.state.started;
  Names starting;
  for (const int rule : play.declarations().on_start) {
    const std::string& script = play.c.scratch.program->machine().script_of(rule);
    if (std::ranges::count(started, script) > 0) continue;
    if (!play.call(rule, script::the_world, give_world)) return;
    starting.push_back(script);
  }
  started.insert(started.end(), starting.begin(), starting.end());
}

void run_rules(Play& play) {
  const Declarations& declared = play.declarations();
  for (const int rule : declared.on_tick) play.call(rule, script::the_world, give_world);
  for (const agents::Deed& deed : std::exchange(play.cast.deeds, {})) {
    const auto give = [&deed](Call& call) {
      give_world(call);
      call.give_value(event_value(deed));
    };
    for (const int rule : declared.on_event) play.call(rule, script::the_world, give);
  }
}

void add_metrics(const Scene::ConstContext& c, std::vector<double>& values) {
  const sim::SceneInfo& info = c.scripting.scripts->info;
  values.resize(info.metrics.size());
  Play play(c);
  for (const Declarations::Metric& metric : play.declarations().metrics) {
    double& value = values[info.metric_index(metric.name)];
    play.call(metric.value, script::the_world, give_world,
              [&value](Call& call) { value = read_metric(call); });
  }
  play.finish();
}

void draw_layers(const Scene::ConstContext& c, sim::Canvas& canvas) {
  const auto give = [](Call& call) {
    give_world(call);
    call.give_object(script::of_draw);
  };
  Play play(c);
  play.canvas = &canvas;
  for (const Declarations::Layer& layer : play.declarations().layers) {
    std::optional<sim::Pen> pen = canvas.layer(layer.name);
    play.pen = pen ? &*pen : nullptr;
    if (pen) play.call(layer.draw, script::the_world, give);
  }
  play.finish();
}

}  // namespace sandpit::scenes::playground::lua
