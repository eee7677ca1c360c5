#include "app/editor/model/sweeps.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::editor {
namespace {

constexpr std::int64_t most_rows = 1'000'000;  // The editor keeps them all; sandpit sweep does not.

}  // namespace

bool SceneSweep::is_blank() const {
  return !job && !form.opened && form.all_text() == SweepForm{form.scene}.all_text();
}

std::string SceneSweep::stamp() const {
  const std::size_t rows = job ? job->results().rows.size() : 0;
  return cat(forms, " ", jobs, " ", rows, " ", exported_rows, " ", has_unsaved_form() ? "*" : "",
             form.all_text());
}

SceneSweep& Sweeps::of(const sim::SceneType& scene) {
  if (!sweeps_.contains(&scene)) sweeps_.emplace(&scene, SceneSweep{SweepForm{&scene}});
  return sweeps_.at(&scene);
}

void Sweeps::refresh() {
  for (auto& [scene, sweep] : sweeps_) {
    if (sweep.job) sweep.job->refresh();
  }
}

void Sweeps::replace_form(const SweepForm& form) {
  SceneSweep& sweep = of(*form.scene);
  const Then replace = [&sweep, form] {
    sweep.form = form;
    sweep.saved_form = form.all_text();
    ++sweep.forms;
  };
  if (!sweep.has_unsaved_form()) return replace();
  const Then save_first = [this, replace, scene = form.scene] {
    save_experiment(*services_.documents.find(*scene), replace);
  };
  services_.questions.ask("Save the experiment?", "The experiment that you have set up is not saved.",
                          {{"Save", save_first}, {"Don't save", replace}, {"Cancel"}});
}

void Sweeps::complete(Workspace& workspace, const std::function<void(const lab::Experiment&)>& use) {
  const SweepForm& form = of(workspace.scene).form;
  const lab::Experiment experiment = form.read(workspace, services_.catalog);
  if (form.opened || form.varies_presets()) return use(experiment);
  workspace.with_document([experiment, use](const sim::Document& document, const auto& /*original*/) {
    lab::Experiment whole = experiment;
    whole.scene = document.with({.restarts = true});
    const auto is_late_edit = [](const auto& event) { return event->tick > 0 && sim::is_work(*event); };
    if (std::ranges::any_of(whole.scene.events, is_late_edit))
      log::warning(
          "Each run makes your edits to parameters, the map and its things at their own ticks. To have "
          "them from the start, restart the scene first.");
    use(whole);
  });
}

void Sweeps::run(Workspace& workspace) {
  const SweepForm& form = of(workspace.scene).form;
  const bool has_own_scene = form.opened || form.varies_presets();
  complete(workspace, [this, subject = has_own_scene ? workspace.info.title : workspace.title()](
                          const lab::Experiment& experiment) { start(experiment, subject); });
}

void Sweeps::start(lab::Experiment experiment, const std::string& subject) {
  if (experiment.run_count() > most_rows)
    return log::error(cat("The editor keeps at most ", most_rows,
                          " runs. Save the experiment, and give it to sandpit sweep."));
  // A scene's first metric is usually a flag or a constant, which makes a poor first chart.
  const std::vector<sim::MetricSpec> metrics = experiment.declared()->metrics;
  const std::size_t own = experiment.info().metrics.size();
  if (experiment.metric.empty() && metrics.size() > own) experiment.metric = metrics[own].name;
  if (experiment.metric.empty() && !metrics.empty())
    experiment.metric = metrics[metrics.size() > 1 ? 1 : 0].name;
  SceneSweep& sweep = of(*experiment.scene.scene);
  sweep.job = std::make_unique<SweepJob>(std::move(experiment), services_.mailbox);
  sweep.subject = subject;
  sweep.exported_rows = 0;
  ++sweep.jobs;
}

void Sweeps::save_experiment(Workspace& workspace, const Then& then) {
  SceneSweep& sweep = of(workspace.scene);
  try {
    sweep.form.read(workspace, services_.catalog);
  } catch (const InputError& mistake) {
    if (!then) throw;
    return services_.questions.ask("The experiment cannot be saved",
                                   cat("Its form has a mistake: ", mistake.what()),
                                   {{"Go back"}, {"Go on without it", then}, {"Cancel"}});
  }
  complete(workspace, [this, &sweep, then, typed = sweep.form.all_text()](const lab::Experiment& experiment) {
    const auto write_to = [&sweep, then, typed, experiment](const std::string& path) {
      io::write_file(path, io::json_text(experiment.to_value()));
      sweep.saved_form = typed;
      log::info(cat("Saved ", path, "; sandpit sweep runs it."));
      if (then) then();
    };
    services_.questions.choose_file_to_save({"Save experiment", {".json"}, "experiment.json"}, write_to);
  });
}

void Sweeps::export_rows(const sim::SceneType& scene, const Then& then) {
  SceneSweep& sweep = of(scene);
  const auto write_to = [this, &sweep, then](const std::string& path) {
    sweep.job->refresh();
    const Then note_it = [&sweep, then, job = sweep.jobs, rows = sweep.job->results().rows.size()] {
      if (sweep.jobs == job) sweep.exported_rows = rows;
      if (then) then();
    };
    services_.mailbox.in_background("Exporting", [path, note_it, results = sweep.job->results()] {
      io::write_file(path, results.text());
      log::info("Exported " + path);
      return Mailbox::Letter(note_it);
    });
  };
  services_.questions.choose_file_to_save({"Export rows", {".csv"}, "sweep.csv"}, write_to);
}

std::function<Value()> Sweeps::copy_of(const sim::SceneType& scene) {
  const SceneSweep& sweep = of(scene);
  using Run = std::pair<lab::Experiment, lab::Results>;
  const std::shared_ptr<const Run> run =
      sweep.job ? std::make_shared<const Run>(sweep.job->experiment(), sweep.job->results()) : nullptr;
  return [run, form = sweep.form, saved_form = sweep.saved_form, subject = sweep.subject,
          exported_rows = sweep.exported_rows] {
    Value copy = Value::Object{{"form", form.to_value()}, {"saved_form", saved_form}};
    if (!run) return copy;
    copy.set("experiment", run->first.to_value());
    copy.set("subject", subject);
    copy.set("rows", run->second.text());
    copy.set("exported_rows", exported_rows);
    return copy;
  };
}

void Sweeps::restore(const sim::SceneType& scene, const Value& copy) {
  SceneSweep& sweep = of(scene);
  sweep.form = copy.read(
      "form", [&](const Value& form) { return SweepForm::from_value(form, scene, services_.catalog); });
  sweep.saved_form = copy.text_at("saved_form");
  ++sweep.forms;
  if (copy.find("experiment") == nullptr) return;
  Warnings already_given;
  lab::Experiment experiment = copy.read("experiment", [&](const Value& file) {
    return lab::Experiment::from_value(file, services_.catalog, already_given);
  });
  lab::Results results =
      copy.read("rows", [](const Value& text) { return lab::Results::parse(text.as_text()); });
  sweep.job = std::make_unique<SweepJob>(std::move(experiment), std::move(results), services_.mailbox);
  sweep.subject = copy.text_at("subject");
  sweep.exported_rows = static_cast<std::size_t>(copy.integer_at("exported_rows", 0, most_rows));
  ++sweep.jobs;
}

}  // namespace sandpit::app::editor
