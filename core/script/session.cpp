#include "sandpit/core/script/session.hpp"

namespace sandpit::script {
namespace {

double read_metric(Call& call, const sim::MetricSpec& spec) {
  const bool nil_is_no = spec.is_yes_or_no && !spec.is_optional;
  if (call.skips()) return nil_is_no ? 0 : sim::no_value;
  if (call.skips_nan()) return sim::no_value;  // Such as hits / shots before the first shot.
  if (call.next_kind() == Call::Kind::boolean) return call.flag() ? 1 : 0;
  const double value = at_place("a metric's value", [&call] { return call.number(); });
  if (spec.is_yes_or_no && value != 0 && value != 1)
    throw InputError(cat("the metric ", quote(spec.name), " is yes or no, but its value is ", value));
  return value;
}

}  // namespace

Program& Session::program() {
  const std::shared_ptr<const Value>& sources = scripts_.scripts->sources;
  if (!loaded_ || loaded_->sources != sources)
    loaded_ = std::make_shared<Program>(dialect_, scripts_.scripts->info.own(), sources);
  return *loaded_;
}

const Declarations& Session::declarations() {
  static const Declarations none;
  return scripts_.scripts != nullptr && !scripts_.scripts->problem ? program().declarations() : none;
}

bool Session::call(int function, int agent, const Machine::Exchange& give, const Machine::Exchange& take) {
  if (fault_) return false;
  try {
    if (machine_ == nullptr) {
      machine_ = &program().machine();
      machine_->begin_turn(*this);
    }
    machine_->call(function, agent, give, take);
  } catch (const ScriptError& error) {
    fault_ = error.fault;
  }
  return !fault_;
}

void Session::finish() {
  try {
    if (machine_ != nullptr && !fault_) machine_->end_turn();
  } catch (const ScriptError& error) {
    fault_ = error.fault;
  }
  if (!fault_) return;
  loaded_.reset();  // So that nothing is left of a call that was broken off.
  fault_->tick = tick_;
  throw ScriptError(*fault_);
}

void Session::add_metrics(std::vector<double>& values) {
  const sim::SceneInfo& info = scripts_.scripts->info;
  values.resize(info.metrics.size(), sim::no_value);
  for (const Declarations::Metric& metric : declarations().metrics) {
    double& value = values[info.metric_index(metric.name)];
    call(metric.value, the_world, give_world, [&](Call& answer) { value = read_metric(answer, metric); });
  }
  finish();
}

void Session::draw_layers(sim::Canvas& target) {
  const auto give = [](Call& arguments) {
    give_world(arguments);
    arguments.give_object(of_draw);
  };
  canvas = &target;
  for (const Declarations::Layer& layer : declarations().layers) {
    std::optional<sim::Pen> shown = target.layer(layer.name);
    pen = shown ? &*shown : nullptr;
    if (shown) call(layer.draw, the_world, give);
  }
  pen = nullptr;
  finish();
}

Value Session::params() const { return params_object(scripts_.scripts->info.params, *scripts_.params); }

void Session::print(const std::string& line) {
  if (scripts_.printed != nullptr) keep_line(*scripts_.printed, line);
}

void check_may_change(const Call& call) {
  if (!session_of(call).may_change())
    throw InputError("a metric or a layer only looks, so it cannot change the scene");
}

}  // namespace sandpit::script
