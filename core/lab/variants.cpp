#include "sandpit/core/lab/variants.hpp"

#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/named_files.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::lab {
namespace {

using Kind = Axis::Kind;

constexpr std::size_t most_variants = 1000;

/// Reads the variants of one axis.
struct VariantReader {
  const sim::Document& scene;
  const sim::Catalog& catalog;
  Kind kind;
  std::string subject;  ///< The name of the tree, script or network.
  const std::string& named_in;
  Warnings& warnings;

  /// A name that is no file there may be a built-in's.
  std::string path_of(const std::string& label) const {
    const std::string beside = io::path_named_in(named_in, label);
    return io::file_exists(beside) || label.find_first_of("./") != std::string::npos ? beside : label;
  }

  /// The map, and the events that place the level's marks.
  Value load_level(const std::string& path) const {
    const sim::Level level = catalog.load_level(path, scene, warnings);
    Value::Array marks;
    for (const auto& event : level.marks) marks.push_back(event->to_value());
    return Value::Object{{"map", io::map_value(level.map)}, {"events", marks}};
  }

  Value load(const std::string& label) const {
    if (kind == Kind::preset) return {};
    const std::string path = path_of(label);
    if (kind == Kind::map) return load_level(path);
    if (kind == Kind::script) return io::read_text_file(path);
    if (kind == Kind::network) return sim::load_network(path, warnings);
    return catalog.load_tree(path, nullptr, warnings).to_value();
  }

  sim::Level level_from(const Value& content) const {
    sim::Level level{io::map_from_value(content.at("map"), warnings)};
    for (const Value& event : content.at("events").as_array())
      level.marks.push_back(
          std::make_shared<const sim::Event>(scene.scene->info.read_event(event, 0, warnings)));
    return level;
  }

  sim::Overrides overrides(const std::string& label, const Value& content) const {
    if (kind == Kind::map) return {.level = level_from(content)};
    if (kind == Kind::preset) return catalog.preset_override(*scene.scene, label);
    if (kind == Kind::script) return {.scripts = {{subject, content.as_text()}}};
    if (kind == Kind::tree)
      return {.trees = {{subject, bt::Source::from_value(content, warnings).to_value()}}};
    return {.networks = {{subject, content}}};
  }
};

/// Calls `use` with the document of each variant, and with the other axes at their first.
void for_each_variant(const Experiment& experiment,
                      const std::function<void(const Axis&, const std::string&, const sim::Document&)>& use) {
  for (std::size_t axis = 0; axis < experiment.axes.size(); ++axis) {
    const Axis& varied = experiment.axes[axis];
    for (std::size_t i = 0; i < varied.overrides.size(); ++i) {
      std::vector<std::size_t> places(experiment.axes.size());
      places[axis] = i;
      const std::string& label = varied.values[i].as_text();
      at_place(cat(varied.name, " ", quote(label)), [&] { use(varied, label, experiment.variant(places)); });
    }
  }
}

std::string subject_of(const std::string& axis) { return axis.substr(axis.find(':') + 1); }

Names networks_of(const sim::Document& document) {
  Names names;
  for (const auto& event : document.events) {
    if (event->spec->name != sim::SetNetwork::name) continue;
    if (std::ranges::count(names, event->field("name").as_text()) == 0)
      names.push_back(event->field("name").as_text());
  }
  return names;
}

bool is_at_its_defaults(const sim::Document& scene) {
  const auto text_of = [](const sim::Document& document) {
    sim::Document start{document.scene, document.setup, document.events};
    start.setup.seed = 1;
    return io::json_line(sim::plain_scene_value(start));
  };
  return text_of(scene) == text_of(sim::Document::of(*scene.scene));
}

/// Throws InputError if the preset would silently take the place of something that the user chose.
void refuse_to_overwrite(const Experiment& experiment, const sim::Preset& preset) {
  const auto refuse = [](std::string_view what) {
    throw InputError(cat("it would replace your ", what, "; vary that too, with one value"));
  };
  const auto is_varied = [&](std::string_view name) {
    return std::ranges::count(experiment.axes, name, &Axis::name) > 0;
  };
  const sim::Setup& own = experiment.scene.setup;
  if (!preset.level.empty() && !is_at_its_defaults(experiment.scene))
    throw InputError(
        "it is a whole level, and would replace your changes to the scene; vary those too, with one value");
  if (!preset.map.empty() && !own.map.empty() && !is_varied("map")) refuse("map");
  const std::vector<ParamSpec>& specs = experiment.info().params;
  const ParamValues defaults = defaults_of(specs);
  const Value chosen = params_object(specs, own.params);
  for (const auto& [name, value] : preset.params) {
    const std::size_t index = index_of_name("parameter", name, names_of(specs));
    if (own.params[index] != defaults[index] && chosen.at(name) != value && !is_varied(name)) refuse(name);
  }
}

}  // namespace

Names variant_axes(const sim::Document& scene) {
  Names names;
  if (!scene.scene->info.presets.empty()) names.emplace_back("preset");
  if (scene.scene->info.has_map) names.emplace_back("map");
  for (const std::string& tree : sim::names_in(sim::newest_trees(scene))) names.push_back("tree:" + tree);
  const std::shared_ptr<const Value> scripts = sim::newest_scripts(scene);
  for (const std::string& script : scripts ? sim::names_in(*scripts) : Names())
    names.push_back("script:" + script);
  for (const std::string& network : networks_of(scene)) names.push_back("network:" + network);
  return names;
}

Axis read_axis(const sim::Document& scene, const sim::Catalog& catalog, const std::string& name,
               const Value& given, const std::string& named_in, Warnings& warnings) {
  const Names kinds{"", "preset", "script:", "tree:", "network:", "map"};  // In the order of Axis::Kind.
  const std::shared_ptr<const sim::SceneInfo> info = scene.info();
  const std::size_t colon = name.find(':');
  const auto kind = std::ranges::find(kinds, colon == std::string::npos ? name : name.substr(0, colon + 1));
  const Names params = names_of(info->params);
  if (kind == kinds.end() || kind == kinds.begin() || std::ranges::count(params, name) > 0) {
    Names known = params;
    std::ranges::copy(variant_axes(scene), std::back_inserter(known));
    const ParamSpec& spec = info->params[index_of_name("parameter", name, known)];
    if (given.is_text()) return Axis::parse(*info, name, given.as_text());
    Axis axis{name};
    for (const Value& value : given.as_array()) axis.values.push_back(spec.checked(value));
    return axis;
  }
  Axis axis{.name = name, .kind = static_cast<Kind>(kind - kinds.begin())};
  Value::Array items = given.is_text() ? Value::Array() : given.as_array();
  if (given.is_text()) {
    for (const std::string_view item : split(given.as_text(), ',')) items.emplace_back(trim(item));
  }
  if (items.size() > most_variants) throw InputError(cat(name, ": more than ", most_variants, " values"));
  const VariantReader reader{scene, catalog, axis.kind, subject_of(name), named_in, warnings};
  at_place(name, [&] {
    for (const Value& item : items) {
      const std::string& label = item.is_object() ? item.text_at("name") : item.as_text();
      if (label.empty()) throw InputError("a name is missing");
      axis.values.emplace_back(label);
      axis.contents.push_back(item.is_object() ? item.at("content") : reader.load(label));
      axis.overrides.push_back(reader.overrides(label, axis.contents.back()));
    }
  });
  return axis;
}

void check_variants(const Experiment& experiment) {
  for_each_variant(
      experiment, [&](const Axis& axis, const std::string& label, const sim::Document& document) {
        if (axis.kind == Kind::map && experiment.maps)
          throw InputError("maps cannot be both varied and generated");
        if (axis.kind == Kind::script) sim::check_code(document);
        if (axis.kind == Kind::preset)
          refuse_to_overwrite(experiment, *find_named("preset", label, experiment.info().presets));
      });
}

std::shared_ptr<const sim::SceneInfo> declared_by_variants(const Experiment& experiment) {
  std::shared_ptr<sim::SceneInfo> all;
  for_each_variant(experiment,
                   [&all](const Axis& /*axis*/, const std::string& /*label*/, const sim::Document& document) {
                     const std::shared_ptr<const sim::SceneInfo> own = document.info();
                     if (!all) all = std::make_shared<sim::SceneInfo>(*own);
                     for (const sim::MetricSpec& metric : own->metrics) {
                       if (std::ranges::count(all->metrics, metric.name, &sim::MetricSpec::name) > 0)
                         continue;
                       all->metrics.push_back(metric);
                       all->metrics.back().is_optional = true;
                     }
                     for (sim::MetricSpec& metric : all->metrics) {
                       const auto same = std::ranges::find(own->metrics, metric.name, &sim::MetricSpec::name);
                       if (same == own->metrics.end() || same->is_optional) metric.is_optional = true;
                       if (same != own->metrics.end() && !same->is_yes_or_no) metric.is_yes_or_no = false;
                     }
                   });
  return all ? all : experiment.scene.info();
}

}  // namespace sandpit::lab
