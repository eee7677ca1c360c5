#include "app/editor/model/sweep_form.hpp"

#include "sandpit/core/lab/variants.hpp"

namespace sandpit::app::editor {

SweepForm SweepForm::of(const lab::Experiment& experiment) {
  SweepForm form{experiment.scene.scene,
                 experiment,
                 {},
                 cat(experiment.seeds),
                 cat(experiment.ticks),
                 experiment.stop_when,
                 experiment.maps ? lab::generator_text(*experiment.maps) : ""};
  for (const lab::Axis& axis : experiment.axes) form.axes.emplace_back(axis.name, axis.text());
  return form;
}

sim::Document SweepForm::outline(const Workspace& work) const {
  if (opened) return opened->scene;
  if (varies_presets() || !work.frame) return sim::Document::of(*scene);
  sim::Document document{scene, {.scripts = work.frame->scripts}};
  if (const bt::Forest* forest = work.frame->world->forest()) {
    Value trees;  // Only their names matter here, and the real ones may be huge.
    for (const std::string& name : forest->names) trees.set(name, bt::Source{{"Wait"}}.to_value());
    document.setup.trees = std::make_shared<const Value>(std::move(trees));
  }
  document.take_params_of(*work.frame->world);
  return document;
}

bool SweepForm::varies_presets() const {
  return std::ranges::any_of(axes, [](const auto& axis) { return axis.first == "preset"; });
}

std::string SweepForm::all_text() const {
  std::string text = join({scene->info.name, seeds, ticks, stop_when, maps}, "\n");
  for (const auto& [name, values] : axes) text += cat("\n", name, "=", values);
  return text;
}

lab::Axis SweepForm::read_axis(const lab::Experiment& so_far, const sim::Catalog& catalog,
                               const std::string& name, const std::string& values) const {
  for (const lab::Axis& axis : opened ? std::span(opened->axes) : std::span<const lab::Axis>()) {
    if (axis.name == name && axis.text() == values) return axis;
  }
  Warnings unheard;
  return lab::read_axis(so_far.first_variant(), catalog, name, values, "", unheard);
}

lab::Experiment SweepForm::read(const Workspace& work, const sim::Catalog& catalog) const {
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

Value SweepForm::to_value() const {
  return Value::Object{{"opened", opened ? opened->to_value() : Value()},
                       {"vary", Value::Object(axes.begin(), axes.end())},
                       {"seeds", seeds},
                       {"ticks", ticks},
                       {"stop_when", stop_when},
                       {"generate", maps}};
}

SweepForm SweepForm::from_value(const Value& value, const sim::SceneType& scene,
                                const sim::Catalog& catalog) {
  SweepForm form{.scene = &scene,
                 .seeds = value.text_at("seeds"),
                 .ticks = value.text_at("ticks"),
                 .stop_when = value.text_at("stop_when"),
                 .maps = value.text_at("generate")};
  for (const auto& [name, values] : value.at("vary").as_object())
    form.axes.emplace_back(name, values.as_text());
  Warnings already_given;
  if (!value.at("opened").is_null())
    form.opened = lab::Experiment::from_value(value.at("opened"), catalog, already_given);
  return form;
}

}  // namespace sandpit::app::editor
