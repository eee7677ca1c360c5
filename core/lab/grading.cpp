#include "sandpit/core/lab/grading.hpp"

#include "sandpit/core/lab/detail/watchdog.hpp"
#include "sandpit/core/lab/detail/workers.hpp"
#include "sandpit/core/lab/run.hpp"

namespace sandpit::lab {
namespace {

sim::HandIn hand_in_of(const Experiment& experiment) {
  // Without trees, a scene only asks its script a question, so there is nothing to fence it from.
  const auto script_axis = std::ranges::find(experiment.axes, Axis::Kind::script, &Axis::kind);
  if (!experiment.info().nodes && script_axis != experiment.axes.end())
    return {.script = script_axis->name.substr(script_axis->name.find(':') + 1)};
  const std::shared_ptr<const sim::SceneInfo> info = experiment.first_variant().info();
  if (info->contest.hand_ins.size() == 1) return info->contest.hand_ins.front();
  throw InputError(
      R"(its rules must declare one hand-in, with a line such as sandpit.hand_in{team = 1, script = "flock"})");
}

}  // namespace

Exercise::Exercise(Experiment experiment)
    : experiment_(std::move(experiment)), hand_in_(hand_in_of(experiment_)) {
  if (experiment_.expect.empty())
    throw InputError(R"(it expects nothing; add a list such as "expect": ["min(tick) > 0"])");
  const auto is_for_hand_in = [this](const Axis& axis) {
    return axis.name == "script:" + hand_in_.script || axis.name == "tree:" + hand_in_.tree;
  };
  experiment_.scene = experiment_.scene.with({.restarts = true});
  for (const Axis& axis : experiment_.axes) {
    if (is_for_hand_in(axis)) experiment_.scene = experiment_.scene.with(axis.overrides.front());
  }
  std::erase_if(experiment_.axes, is_for_hand_in);
}

Experiment Exercise::with(const Submission& submission) const {
  if (!submission.problem.empty()) throw InputError(submission.problem);
  sim::Overrides overrides;
  if (!hand_in_.script.empty() && !submission.script.is_null())
    overrides.scripts = {{hand_in_.script, submission.script}};
  if (!hand_in_.tree.empty() && !submission.tree.is_null())
    overrides.trees = {{hand_in_.tree, submission.tree}};
  Experiment own = experiment_;
  // The script's own error says more than that the tree lacks its leaves.
  own.scene = own.scene.with({.scripts = overrides.scripts});
  sim::check_scripts_load(own.scene);
  own.scene = own.scene.with({.trees = overrides.trees});
  sim::check_code(own.scene);
  return own;
}

void Exercise::run(const Submission& submission, Mark& mark, const std::function<void()>& note_tick) const {
  const Experiment own = with(submission);
  const Run::Plan plan(own, false);
  std::vector<Row> rows;
  for (std::int64_t number = 1; number <= own.run_count(); ++number) {
    Run one(plan, number);
    one.advance([&note_tick] {
      note_tick();
      return false;
    });
    if (number == 1 || one.row().failed()) mark.printed = one.printed();
    rows.push_back(one.row());
    if (!one.row().failed()) continue;
    // That fails every expectation, so the other runs could change nothing.
    mark.failures = {one.row()};
    throw InputError(cat("seed ", one.row().seed, " ", one.row().error));
  }
  std::ranges::transform(own.expect, mark.points.begin(), &Criterion::points);
  const std::vector<Verdict> verdicts = judge(own, rows);
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    if (verdicts[i].passed) continue;
    mark.points[i % mark.points.size()] = 0;
    if (std::ranges::find(mark.failures, verdicts[i].witness.run, &Row::run) == mark.failures.end())
      mark.failures.push_back(verdicts[i].witness);
  }
}

std::vector<Mark> Exercise::grade(const std::vector<Submission>& submissions,
                                  const std::function<void(std::int64_t)>& note_progress) const {
  const auto mark_one = [&](std::size_t index) {
    Mark mark{submissions[index].name, std::vector<double>(experiment_.expect.size())};
    try {
      detail::with_watchdog([&](const auto& note_tick) { run(submissions[index], mark, note_tick); });
    } catch (const std::exception& error) {
      mark.error = error.what();
    }
    return mark;
  };
  return detail::on_all_cores<Mark>(submissions.size(), mark_one, note_progress);
}

}  // namespace sandpit::lab
