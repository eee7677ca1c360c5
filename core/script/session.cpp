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

const Declarations& Session::declarations(int team) {
  static const Declarations none;
  const Program* found =
      scripts_.scripts != nullptr && !scripts_.scripts->problem ? program().of_team(team) : nullptr;
  return found != nullptr ? found->declarations() : none;
}

void Session::note_error(const ScriptError& error, int team) {
  Fault fault = error.fault;
  fault.tick = tick_;
  if (team != the_rules && may_change()) return forfeit(team, fault.text());
  fault_ = std::move(fault);
}

bool Session::call_for(Parties parties, int function, int agent, const Machine::Exchange& give,
                       const Machine::Exchange& take) {
  const bool is_fenced = parties.caller != the_rules;
  if (fault_ || (is_fenced && has_forfeited(parties.caller))) return false;
  Machine*& machine = turn_of(parties.owner).machine;
  std::optional<Allowance>& allowance = turn_of(parties.caller).allowance;
  if (!allowance) allowance = allowance_of(parties.caller);
  const std::int64_t before = allowance->left;
  const Parties outer = std::exchange(parties_, parties);
  bool has_run = true;
  try {
    if (machine == nullptr) {
      machine = &program().of_team(parties.owner)->machine();
      machine->begin_turn(*this);
    }
    machine->call(function, agent, *allowance, give, take);
  } catch (const ScriptError& error) {
    note_error(error, parties.caller);
    has_run = false;
  }
  parties_ = outer;
  if (is_fenced && may_change()) note_spent(parties.caller, before - allowance->left);
  return has_run;
}

void Session::finish() {
  for (int team = the_rules; team < bt::team_count && !fault_; ++team) {
    Machine* machine = turn_of(team).machine;
    if (machine == nullptr || (team != the_rules && has_forfeited(team))) continue;
    parties_ = {team, team};
    try {
      machine->end_turn();
    } catch (const ScriptError& error) {
      note_error(error, team);
    }
  }
  parties_ = {};
  if (!fault_) return;
  loaded_.reset();  // So that nothing is left of a call that was broken off.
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
    if (shown) call_for({layer.team, layer.team}, layer.draw, the_world, give);
  }
  pen = nullptr;
  finish();
}

Value Session::params() const {
  Value all = params_object(scripts_.scripts->info.params, *scripts_.params);
  if (parties_.owner == the_rules) return all;
  for (const ParamSpec& own : loaded_->of_team(parties_.owner)->declarations().params)
    all.set(own.name, own.default_value);
  return all;
}

void Session::print(const std::string& line) {
  if (scripts_.printed != nullptr) keep_line(*scripts_.printed, line);
}

void check_may_change(const Call& call) {
  if (!session_of(call).may_change())
    throw InputError("a metric or a layer only looks, so it cannot change the scene");
}

}  // namespace sandpit::script
