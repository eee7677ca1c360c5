#include <pugixml.hpp>

#include <filesystem>

#include "app/base/log.hpp"
#include "app/cli/output_files.hpp"
#include "app/cli/run_options.hpp"
#include "app/cli/saved_runs.hpp"
#include "app/cli/sweep_options.hpp"
#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/xml.hpp"
#include "sandpit/core/lab/expectation.hpp"
#include "sandpit/core/lab/measures.hpp"

namespace sandpit::app::cli {
namespace {

/// One line of the report.
struct Case {
  std::string name;
  std::string finding;
  std::string failure;  ///< Empty if it passed.
};

std::string stem_of(const Arguments& arguments) {
  return std::filesystem::path(arguments.text("SCENE_OR_FILE")).stem().generic_string();
}

/// Returns a sentence on how to open it.
std::string save_witness(const Arguments& arguments, const lab::Experiment& experiment, const lab::Row& row) {
  try {
    return "Open it with: sandpit " + save_failure(arguments, stem_of(arguments), experiment, row);
  } catch (const InputError& error) {
    if (arguments.has(failures_option.name)) throw;
    return cat("It could not be saved (", error.what(), "); give --failures FOLDER.");
  }
}

Case case_of(const Arguments& arguments, const lab::Experiment& experiment, const lab::Verdict& verdict) {
  Case told{cat(verdict.expectation, verdict.setting.empty() ? "" : " at ", verdict.setting),
            verdict.finding()};
  if (verdict.passed) return told;
  const lab::Row& row = verdict.witness;
  told.failure = cat("See run ", row.run, ", seed ", row.seed,
                     verdict.witness_value ? cat(", which has ", *verdict.witness_value) : "", ". ",
                     save_witness(arguments, experiment, row));
  return told;
}

std::string junit_text(const std::string& suite, const std::vector<Case>& cases, const std::string& remark,
                       double seconds) {
  const auto failures = std::ranges::count_if(cases, [](const Case& one) { return !one.failure.empty(); });
  const auto set = [](pugi::xml_node element, const char* name, const std::string& value) {
    element.append_attribute(name) = io::fit_for_xml(value).c_str();
  };
  const auto add_text = [](pugi::xml_node parent, const char* name, const std::string& text) {
    const pugi::xml_node element = parent.append_child(name);
    element.text() = io::fit_for_xml(text).c_str();
    return element;
  };
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  pugi::xml_node own = suites.append_child("testsuite");
  set(own, "name", suite);
  for (const pugi::xml_node counted : {suites, own}) {
    set(counted, "tests", cat(cases.size()));
    set(counted, "failures", cat(failures));
    set(counted, "errors", "0");
    set(counted, "time", fixed_text(seconds, 3));
  }
  for (const Case& one : cases) {
    const pugi::xml_node test = own.append_child("testcase");
    set(test, "classname", suite);
    set(test, "name", one.name);
    if (!one.failure.empty()) set(add_text(test, "failure", one.failure), "message", one.finding);
    add_text(test, "system-out", one.finding);
  }
  if (!remark.empty()) add_text(own, "system-err", remark);
  return io::xml_text(document);
}

int check_experiment(const Arguments& arguments, const sim::Catalog& catalog) {
  std::optional<lab::Experiment> loaded = load_experiment(arguments, catalog);
  const std::string& name = arguments.text("SCENE_OR_FILE");
  if (!loaded) {
    sim::read_source(name, "experiment", catalog.experiments);
    throw InputError(cat(name, ": this is no experiment; sandpit sweep --save makes one"));
  }
  const lab::Experiment experiment = with_options(arguments, catalog, *loaded);
  check_output_files(arguments);
  if (experiment.expect.empty())
    throw InputError(cat(name, R"(: it expects nothing; add a list such as "expect": ["min(tick) > 0"])"));
  const Stopwatch watch;
  const std::vector<lab::Row> rows = run_all(experiment);
  lab::CutOffs cut_offs(experiment);
  for (const lab::Row& row : rows) cut_offs.add(row);
  if (cut_offs.count() > 0) log::warning(cut_offs.text());

  std::vector<Case> cases;
  std::size_t passed = 0;
  for (const lab::Verdict& verdict : lab::judge(experiment, rows)) {
    const Case& told = cases.emplace_back(case_of(arguments, experiment, verdict));
    print(cat(verdict.passed ? "pass  " : "FAIL  ", told.name, ": ", told.finding, "\n"));
    if (!verdict.passed) print(cat("      ", told.failure, "\n"));
    passed += verdict.passed ? 1 : 0;
  }
  print(cat(passed, " of ", cases.size(), " passed\n"));
  if (arguments.has("--junit"))
    io::write_file(arguments.text("--junit"),
                   junit_text(stem_of(arguments), cases, cut_offs.text(), watch.seconds()));
  return passed == cases.size() ? done : check_failed;
}

}  // namespace

Command check_command() {
  std::vector<Option> options = experiment_options();
  options[0].help = "An experiment's name or file. The other options override its contents.";
  options.insert(options.begin() + 1,
                 {{"--junit", "FILE", "Also write the results as JUnit XML."}, failures_option});
  return {"check", "Run an experiment, and test its expectations. Exit 1 if any of them fails.",
          options, check_experiment,
          true,    true};
}

}  // namespace sandpit::app::cli
