#include "sandpit/core/lab/grading.hpp"

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/sweep.hpp"
#include "scenes/scenes.hpp"
#include "tests/bench/bench.hpp"

namespace sandpit::bench {

/// The peer plays as many runs of one script that is not fenced, and judges nothing.
void grading() {
  const std::string path = SANDPIT_SOURCE_DIR "/examples/exercises/flock/check-flock.json";
  const std::string solution = io::read_file(SANDPIT_SOURCE_DIR "/tests/lab/solutions/flock.lua");
  const auto experiment_from = [&path](const std::string& text) {
    Warnings none;
    lab::Experiment read = lab::Experiment::from_value(io::parse_json(text), scenes::catalog(), none, path);
    read.seeds = 1;
    return read;
  };
  const int count = is_quick() ? 2 : 200;
  std::vector<lab::Submission> submissions;
  submissions.reserve(count);
  // No two texts are the same, so each is loaded anew.
  for (int i = 0; i < count; ++i) submissions.push_back({cat(i), cat("-- ", i, "\n", solution)});
  const lab::Exercise exercise(experiment_from(io::read_file(path)));
  const double marking = best_seconds(
      1, [&] { check(exercise.grade(submissions).back().failures.empty(), "the solution passes"); });

  std::string unfenced = io::read_file(path);
  unfenced.insert(unfenced.find("sandpit.hand_in"), "-- ");
  lab::Experiment bare = experiment_from(unfenced);
  // An axis that changes nothing repeats the seed, on which the birds' neighbours, and so the work, depend.
  bare.axes = {{.name = "copy", .kind = lab::Axis::Kind::script}};
  for (const lab::Submission& submission : submissions) bare.axes[0].values.emplace_back(submission.name);
  bare.scene = bare.scene.with({.scripts = {{"flock", solution}}});
  const double sweeping = best_seconds(1, [&bare] {
    lab::run_sweep(bare, [](const lab::Row& row) { check(!row.failed(), "the sweep runs"); });
  });
  print_table("Marking the flock exercise, with one seed for each hand-in",
              {{"Hand-ins", "Marking, s", "A bare sweep, s", "Share of its rate"},
               {cat(count), fixed_text(marking, 1), fixed_text(sweeping, 1),
                fixed_text(100 * sweeping / marking, 0) + "%"}});
}

}  // namespace sandpit::bench
