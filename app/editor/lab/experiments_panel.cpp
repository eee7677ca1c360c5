#include <utility>

#include "app/base/log.hpp"
#include "app/editor/lab/panels.hpp"
#include "app/editor/lab/results_view.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/variants.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::editor {
namespace {

constexpr std::int64_t most_rows = 1'000'000;  // The editor keeps them all; sandpit sweep does not.

/// Values worth trying first.
std::string suggestion_for(const ParamSpec& spec, const Value& now) {
  if (spec.type == ParamType::boolean) return "false, true";
  if (spec.type == ParamType::choice) return join(spec.choices);
  if (!now.is_number()) return plain_text(now);
  const double middle = now.as_number() > 0 ? now.as_number() : spec.max / 4;
  Names values;
  for (const double factor : {0.25, 0.5, 1.0, 1.5, 2.0}) {
    const double value = std::clamp(middle * factor, spec.min, spec.max);
    const std::string text =
        cat(spec.type == ParamType::integer ? std::round(value) : std::round(value * 1e4) / 1e4);
    if (values.empty() || values.back() != text) values.push_back(text);
  }
  return join(values);
}

/// As the user has typed it.
struct Form {
  const sim::SceneType* scene = nullptr;
  std::optional<lab::Experiment> opened;  ///< Its scene is then used, and not the one in the viewport.
  std::vector<std::pair<std::string, std::string>> axes;
  std::string seeds = "10";
  std::string ticks = scene != nullptr ? cat(scene->info.usual_ticks) : "";
  std::string stop_when;
  std::string maps;

  static Form of(const lab::Experiment& experiment) {
    Form form{experiment.scene.scene,
              experiment,
              {},
              cat(experiment.seeds),
              cat(experiment.ticks),
              experiment.stop_when,
              experiment.maps ? lab::generator_text(*experiment.maps) : ""};
    for (const lab::Axis& axis : experiment.axes) form.axes.emplace_back(axis.name, axis.text());
    return form;
  }

  /// The document that it is for, as far as its declarations go.
  sim::Document outline(const Workspace& work) const {
    if (opened) return opened->scene;
    if (varies_presets()) return sim::Document::of(*scene);
    sim::Document document{scene, {.scripts = work.frame->scripts}};
    if (const bt::Forest* forest = work.frame->world->forest()) {
      Value trees;  // Only their names matter here, and the real ones may be huge.
      for (const std::string& name : forest->names) trees.set(name, bt::Source{{"Wait"}}.to_value());
      document.setup.trees = std::make_shared<const Value>(std::move(trees));
    }
    document.take_params_of(*work.frame->world);
    return document;
  }

  /// Each preset is then run as it comes, and nothing is taken from the open scene.
  bool varies_presets() const {
    return std::ranges::any_of(axes, [](const auto& axis) { return axis.first == "preset"; });
  }

  std::string all_text() const {
    std::string text = join({scene->info.name, seeds, ticks, stop_when, maps}, "\n");
    for (const auto& [name, values] : axes) text += cat("\n", name, "=", values);
    return text;
  }

  /// One that was opened keeps the contents that its file gave it, until it is edited.
  lab::Axis read_axis(const lab::Experiment& so_far, const sim::Catalog& catalog, const std::string& name,
                      const std::string& values) const {
    for (const lab::Axis& axis : opened ? std::span(opened->axes) : std::span<const lab::Axis>()) {
      if (axis.name == name && axis.text() == values) return axis;
    }
    Warnings unheard;
    return lab::read_axis(so_far.first_variant(), catalog, name, values, "", unheard);
  }

  /// Throws InputError.
  lab::Experiment read(const Workspace& work, const sim::Catalog& catalog) const {
    const auto whole = [](const char* name, const std::string& text, double min, double max) {
      return ParamSpec{.name = name, .min = min, .max = max, .type = ParamType::integer}
          .parse(text)
          .as_integer();
    };
    lab::Experiment experiment = opened.value_or(lab::Experiment{outline(work)});
    experiment.axes.clear();
    for (const auto& [name, values] : axes)
      experiment.axes.push_back(read_axis(experiment, catalog, name, values));
    experiment.seeds = whole("seeds", seeds, 1, lab::max_runs);
    experiment.ticks = whole("ticks", ticks, 0, sim::max_tick);
    experiment.stop_when = trim(stop_when);
    experiment.maps = trim(maps).empty() ? std::nullopt : std::optional(lab::parse_generator(maps));
    experiment.check();
    return experiment;
  }
};

class ExperimentsPanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    if (auto opened = editor.opener.take_experiment()) {
      form_ = Form::of(*opened);
      shows_form_ = true;
      reading_ = {};
    }
    if (!form_.opened && form_.scene != &work.scene) form_ = {&work.scene};
    if (job_) job_->refresh();
    if (form_.all_text() != reading_.text || reading_.age.seconds() > Reading::seconds_kept)
      read_form(editor, work);
    draw_toolbar(editor, work, reading_.experiment);
    if (shows_form_) draw_form(work);
    if (!reading_.problem.empty()) ui::wrapped(reading_.problem, theme().warning);
    if (!job_) return;
    ImGui::Separator();
    view_->draw(editor, *job_);
  }

 private:
  /// What the form amounts to. Finding out may read files, so it is not done for every frame.
  struct Reading {
    static constexpr double seconds_kept = 0.5;
    std::string text;
    std::optional<lab::Experiment> experiment;
    std::string problem;
    Stopwatch age;
  };

  void read_form(const Editor& editor, const Workspace& work) {
    reading_ = {form_.all_text()};
    try {
      reading_.experiment = form_.read(work, editor.catalog);
    } catch (const InputError& error) {
      reading_.problem = error.what();
    }
    reading_.age.restart();
  }

  /// Gives the experiment its scene, and then hands it to `use`.
  void complete(Workspace& work, const lab::Experiment& experiment,
                const std::function<void(const lab::Experiment&)>& use) const {
    if (form_.opened || form_.varies_presets()) return use(experiment);
    work.with_document([experiment, use](const sim::Document& document, const auto& /*original*/) {
      lab::Experiment whole = experiment;
      whole.scene = document.with({.restarts = true});
      const auto is_late_edit = [](const auto& event) { return event->tick > 0 && sim::is_work(*event); };
      if (std::ranges::any_of(whole.scene.events, is_late_edit))
        log::warning(
            "Each run makes your edits to parameters, the map and its things at their own ticks. To have "
            "them from the "
            "start, restart the scene first.");
      use(whole);
    });
  }

  void run(Editor& editor, lab::Experiment experiment) {
    if (experiment.run_count() > most_rows)
      return log::error(cat("The editor keeps at most ", most_rows,
                            " runs. Save the experiment, and give it to sandpit sweep."));
    // A scene's first metric is usually a flag or a constant, which makes a poor first chart.
    const std::vector<sim::MetricSpec> metrics = experiment.declared()->metrics;
    const std::size_t own = experiment.info().metrics.size();
    if (experiment.metric.empty() && metrics.size() > own) experiment.metric = metrics[own].name;
    if (experiment.metric.empty() && !metrics.empty())
      experiment.metric = metrics[metrics.size() > 1 ? 1 : 0].name;
    view_.emplace(experiment);
    job_ = std::make_unique<SweepJob>(std::move(experiment), editor.mailbox);
    shows_form_ = false;
  }

  static void save(Editor& editor, const lab::Experiment& experiment) {
    editor.dialogs.choose_file({"Save experiment", {".json"}, "experiment.json"},
                               [experiment](const std::string& path) {
                                 io::write_file(path, io::json_text(experiment.to_value()));
                                 log::info(cat("Saved ", path, "; sandpit sweep runs it."));
                               });
  }

  void draw_toolbar(Editor& editor, Workspace& work, const std::optional<lab::Experiment>& experiment) {
    if (job_ && job_->is_running()) return draw_progress();
    ImGui::BeginDisabled(!experiment);
    if (ui::button("Run", true))
      complete(work, *experiment, [this, &editor](const lab::Experiment& whole) { run(editor, whole); });
    ImGui::SameLine();
    if (ui::button("Save…"))
      complete(work, *experiment, [&editor](const lab::Experiment& whole) { save(editor, whole); });
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ui::button("Open…")) browse_and_open(editor, {"Open experiment", {".json"}});
    std::string example = "Examples";
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(110));
    if (ui::combo("examples", example, names_of(editor.catalog.experiments))) editor.opener.open(example);
    ImGui::SameLine();
    if (job_ && ui::button("Setup", shows_form_)) shows_form_ = !shows_form_;
    if (job_) ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    const std::int64_t planned = job_ && !shows_form_ ? job_->experiment().run_count()
                                 : experiment         ? experiment->run_count()
                                                      : 0;
    ui::text(job_ && !shows_form_ ? cat(job_->results().rows.size(), " of ", planned, " runs done")
                                  : cat(planned, " runs"),
             theme().muted);
  }

  void draw_progress() {
    if (ui::button("Cancel")) job_->cancel();
    ImGui::SameLine();
    const std::size_t finished = job_->results().rows.size();
    const std::int64_t all = job_->experiment().run_count();
    const std::string text = cat(
        finished, " of ", all, " runs",
        job_->seconds_left() ? cat(", ", fixed_text(std::ceil(*job_->seconds_left()), 0), " s left") : "");
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, faded(theme().accent, 0.5F));
    ImGui::ProgressBar(static_cast<float>(finished) / static_cast<float>(all), {-1, 0}, "");
    ImGui::PopStyleColor();
    ui::draw_text(ui::item_bounds().centre(), text, theme().text, {0.5, 0.5});
  }

  void draw_axes(const Workspace& work) {
    const sim::Document document = form_.outline(work);
    const std::shared_ptr<const sim::SceneInfo> declared = document.info();
    const sim::SceneInfo& info = *declared;
    const ParamValues now = document.scene
                                ->make({.params = document.setup.params,
                                        .scripts = sim::newest_scripts(document),
                                        .script_params = document.setup.script_params})
                                ->params();
    Names names;
    for (const ParamSpec& spec : info.params) {
      if (when_holds(spec.when, info.params, now)) names.push_back(spec.name);
    }
    std::ranges::copy(lab::variant_axes(document), std::back_inserter(names));
    for (const auto& axis : form_.axes) std::erase(names, axis.first);
    for (std::size_t i = 0; i < form_.axes.size(); ++i) {
      auto& [name, values] = form_.axes[i];
      const auto spec = std::ranges::find(info.params, name, &ParamSpec::name);
      ui::field_label(
          title_of(name),
          spec != info.params.end() ? ui::help_for(*spec) : "Built-in names or files, with commas between.",
          theme().text, ui::row_button_room());
      ui::text_input(cat("##values of ", name).c_str(), values,
                     spec != info.params.end() ? "A, B, C or LO:HI:STEP" : "names or files: A, B, C");
      ui::place_row_button();
      if (ui::icon_button(icon::close, "drop " + name, "Do not vary it"))
        form_.axes.erase(form_.axes.begin() + static_cast<std::ptrdiff_t>(i));
    }
    std::string added = "A parameter, map, tree…";
    ui::field_label("Vary", "One gives a line chart, and two a heat map or several lines.", theme().muted,
                    ui::row_button_room());
    if (!ui::combo("vary", added, names)) return;
    const auto spec = std::ranges::find(info.params, added, &ParamSpec::name);
    form_.axes.emplace_back(added, spec != info.params.end()
                                       ? suggestion_for(*spec, now[spec - info.params.begin()])
                                   : added == "preset" ? join(names_of(info.presets))
                                                       : "");
  }

  void draw_form(const Workspace& work) {
    if (form_.opened) {
      ui::wrapped(form_.opened->question.empty()
                      ? cat("On the ", form_.scene->info.name, " scene that the experiment holds.")
                      : form_.opened->question);
      if (ui::button("New, on the open scene")) form_ = {&work.scene};
    } else if (form_.varies_presets()) {
      ui::hint("Each run starts from its preset, and takes nothing from the open scene.");
    } else {
      ui::hint(
          "Each run starts at tick 0, with the open scene's newest trees and scripts, and plays its events.");
    }
    draw_axes(work);
    const auto field = [](const char* label, const char* help, std::string& text, const char* placeholder) {
      ui::field_label(label, help, theme().muted, ui::row_button_room());
      ui::text_input(cat("##", label).c_str(), text, placeholder);
    };
    field("Seeds", "Each setting runs with the seeds from 1 to this.", form_.seeds, "");
    field("Ticks", "The longest that a run may be. It ends sooner if the scene is over.", form_.ticks, "");
    field("End when", "A condition over metrics that also ends a run.", form_.stop_when,
          "optional, such as tick > 100");
    if (form_.scene->info.has_map)
      field("Random maps", "Gives each seed its own map: rooms, maze, caves or scatter.", form_.maps,
            "optional, such as caves:96x64");
  }

  Form form_;
  Reading reading_;

  bool shows_form_ = true;
  std::unique_ptr<SweepJob> job_;
  std::optional<ResultsView> view_;
};

}  // namespace

Panel experiments_panel() {
  return {"experiments", "\uf0c3", with_state<ExperimentsPanel>(), can_be_changed};
}

}  // namespace sandpit::app::editor
