#include "app/base/log.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/run_options.hpp"
#include "app/cli/saved_runs.hpp"
#include "app/cli/sweep_options.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/lab/grading.hpp"

namespace sandpit::app::cli {
namespace {

/// The paths of those that could be saved.
Names save_failures(const Arguments& arguments, const lab::Exercise& exercise,
                    const lab::Submission& submission, const lab::Mark& mark) {
  Names paths;
  try {
    for (const lab::Row& row : mark.failures)
      paths.push_back(save_failure(arguments, mark.name, exercise.with(submission), row));
  } catch (const InputError& error) {
    log::warning(cat("A run of ", quote(mark.name), " could not be saved: ", error.what()));
  }
  return paths;
}

std::string line_of(const lab::Mark& mark, const Names& saved) {
  std::string each;
  double total = 0;
  for (const double points : mark.points) {
    each += cat(points, ",");
    total += points;
  }
  return cat(io::csv_field(mark.name), ",", total, ",", each,
             io::csv_fields({mark.error, join(mark.printed, " | ")}), io::csv_field(join(saved, " | ")),
             "\n");
}

int grade_folder(const Arguments& arguments, const sim::Catalog& catalog) {
  const std::string& name = arguments.text("EXPERIMENT");
  std::optional<lab::Experiment> experiment = load_experiment(arguments, catalog, "EXPERIMENT");
  if (!experiment) {
    sim::read_source(name, "experiment", catalog.experiments);
    throw InputError(cat(name, ": this is no experiment"));
  }
  apply_compute_options(arguments);
  experiment->seeds = arguments.integer("--seeds", experiment->seeds, 1, lab::max_runs);
  experiment->first_seed = arguments.integer("--seed", experiment->first_seed, 0, sim::max_seed);
  experiment->check();
  const lab::Exercise exercise = at_place(name, [&] { return lab::Exercise(*experiment); });
  const std::vector<lab::Submission> submissions =
      lab::read_submissions(arguments.text("FOLDER"), catalog, name, exercise.hand_in());
  std::vector<lab::Mark> marks;
  {
    Progress progress(std::ssize(submissions));
    marks = exercise.grade(submissions, [&progress](std::int64_t done) { progress.show(done); });
  }
  Names titles{"name", "points"};
  for (const lab::Criterion& criterion : experiment->expect) titles.push_back(criterion.title());
  print(io::csv_fields(titles) + "error,prints,saved\n");
  for (std::size_t i = 0; i < marks.size(); ++i)
    print(line_of(marks[i], save_failures(arguments, exercise, submissions[i], marks[i])));
  return done;
}

}  // namespace

Command grade_command() {
  return {"grade",
          "Grade each student's hand-in against the expectations of an exercise, and print the marks as CSV.",
          {{"EXPERIMENT", "",
            "The exercise: an experiment that says which script or tree the students hand in.", true},
           {"FOLDER", "", "The folder of hand-ins, with one file or subfolder for each student.", true},
           {"--seeds", "N", "Run each hand-in with N seeds. Default: the experiment's."},
           {"--seed", "S", "The first seed. Choose one that the students have not seen."},
           failures_option,
           {"--threads", "N", "Grade at most N hand-ins at once. The marks do not depend on N."}},
          grade_folder};
}

}  // namespace sandpit::app::cli
