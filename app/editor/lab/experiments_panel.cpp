#include "app/editor/lab/panels.hpp"
#include "app/editor/lab/results_view.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/lab/variants.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::editor {
namespace {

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

/// How one scene's sweep is shown.
class SweepView {
 public:
  explicit SweepView(SceneSweep& sweep) : sweep_(sweep) {}

  void draw(Editor& editor, Workspace& work) {
    editor.sweeps.refresh();
    follow_sweep();
    if (form_.all_text() != reading_.text || reading_.age.seconds() > Reading::seconds_kept)
      read_form(editor, work);
    draw_toolbar(editor, work, reading_.experiment);
    follow_sweep();
    if (shows_form_) draw_form(editor, work);
    if (!reading_.problem.empty()) ui::wrapped(reading_.problem, theme().warning);
    if (!view_) return;
    ImGui::Separator();
    if (sweep_.subject != work.title() && sweep_.subject != work.info.title)
      ui::hint(cat("These results are of ", sweep_.subject, "."));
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

  /// A new form comes forward, and so do new results.
  void follow_sweep() {
    if (shown_forms_ != sweep_.forms) {
      shown_forms_ = sweep_.forms;
      shows_form_ = true;
      reading_ = {};
    }
    if (shown_jobs_ == sweep_.jobs) return;
    shown_jobs_ = sweep_.jobs;
    view_.emplace(job_->experiment());
    shows_form_ = false;
  }

  void draw_toolbar(Editor& editor, Workspace& work, const std::optional<lab::Experiment>& experiment) {
    if (job_ && job_->is_running()) return draw_progress();
    if (job_ && job_->can_resume()) {
      if (ui::button("Resume")) attempt([this] { job_->resume(); });
      ui::tooltip("Does the runs that the last sweep did not get to.");
      ImGui::SameLine();
    }
    ImGui::BeginDisabled(!experiment);
    if (ui::button("Run", true)) attempt([&] { editor.sweeps.run(work); });
    ImGui::SameLine();
    if (ui::button("Save…")) attempt([&] { editor.sweeps.save_experiment(work); });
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

  void draw_form(Editor& editor, const Workspace& work) {
    if (form_.opened) {
      ui::wrapped(form_.opened->question.empty()
                      ? cat("On the ", form_.scene->info.name, " scene that the experiment holds.")
                      : form_.opened->question);
      if (ui::button("New, on the open scene")) editor.sweeps.replace_form({&work.scene});
    } else if (form_.varies_presets()) {
      ui::hint("Each run starts from its preset, and takes nothing from the open scene.");
    } else {
      ui::hint("Each run starts at tick 0, with the open scene's newest trees and scripts.");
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

  SceneSweep& sweep_;
  SweepForm& form_ = sweep_.form;
  const std::unique_ptr<SweepJob>& job_ = sweep_.job;
  Reading reading_;
  int shown_forms_ = 0;
  int shown_jobs_ = 0;
  bool shows_form_ = true;
  std::optional<ResultsView> view_;
};

class ExperimentsPanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    if (const auto opened = editor.opener.take_experiment())
      editor.sweeps.replace_form(SweepForm::of(*opened));
    views_.try_emplace(&work.scene, editor.sweeps.of(work.scene)).first->second.draw(editor, work);
  }

 private:
  std::map<const sim::SceneType*, SweepView> views_;
};

}  // namespace

Panel experiments_panel() {
  return {"experiments", "\uf0c3", with_state<ExperimentsPanel>(), can_be_changed};
}

}  // namespace sandpit::app::editor
