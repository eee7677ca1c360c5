#include "sandpit/core/lab/experiment.hpp"

#include <set>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/files/condition_text.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/condition.hpp"
#include "sandpit/core/lab/expectation.hpp"
#include "sandpit/core/lab/variants.hpp"
#include "sandpit/core/sim/common_commands.hpp"

namespace sandpit::lab {
namespace {

/// Version 2 changed what a condition makes of a metric with no value.
constexpr int newest_experiment_version = 2;
constexpr int most_values = 100'000;  // Of one axis.

Value::Array range_of(const ParamSpec& spec, std::string_view text) {
  const auto parts = split(text, ':');
  std::array<double, 3> numbers{};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const auto number = parts.size() == numbers.size() ? parse_number(trim(parts[i])) : std::nullopt;
    if (!number)
      throw InputError(cat(spec.name, ": expected LO:HI:STEP, such as 1:3:0.5, but found ", quote(text)));
    numbers[i] = *number;
  }
  const auto [low, high, step] = numbers;
  const double steps = step == 0 ? -1 : (high - low) / step + 1e-9;
  if (steps < 0) throw InputError(cat(spec.name, ": steps of ", step, " never get from ", low, " to ", high));
  if (steps >= most_values)
    throw InputError(cat(spec.name, ": ", quote(text), " is more than ", most_values, " values"));
  Value::Array values;
  // Through text, so that three steps of 0.1 are 0.3.
  for (int i = 0; i <= steps; ++i)
    values.push_back(spec.checked(parse_number(fixed_text(low + i * step, 12)).value_or(low) + 0.0));
  return values;
}

/// A scene's name, or a scene file's content; in that, the header may be left out, and a preset named.
sim::Document read_base(const Value& given, const sim::Catalog& catalog, Warnings& warnings) {
  if (given.is_text()) return sim::Document::of(catalog.scene(given.as_text()));
  Value file = io::file_header(sim::scene_format);
  for (const auto& [key, value] : given.as_object()) file.set(key, value);
  return sim::read_scene(std::move(file), catalog, warnings).with({.restarts = true});
}

/// The scene as every run starts it, without the user's marks, and without the seed that each run replaces.
sim::Document start_of(const Experiment& experiment) {
  const sim::Document& scene = experiment.scene;
  return sim::Document{scene.scene, scene.setup, scene.events}.with({.restarts = true, .seed = 1});
}

/// All but the scene, and the words for people.
Value recipe_of(const Experiment& experiment) {
  Value file = io::file_header(experiment_format);
  Value::Object vary;
  for (const Axis& axis : experiment.axes) vary.emplace_back(axis.name, axis.to_value());
  file.set("vary", vary);
  file.set("seeds", experiment.seeds);
  if (experiment.first_seed != 1) file.set("first_seed", experiment.first_seed);
  file.set("ticks", experiment.ticks);
  if (!experiment.stop_when.empty()) file.set("stop_when", experiment.stop_when);
  if (experiment.maps) file.set("generate", generator_text(*experiment.maps));
  return file;
}

}  // namespace

Cell parse_size(std::string_view text, int longest_side) {
  const std::string lower = lower_case(text);
  const auto sides = split(lower, 'x');
  const std::int64_t width = parse_integer(trim(sides.front())).value_or(0);
  const std::int64_t height = parse_integer(trim(sides.back())).value_or(0);
  if (sides.size() != 2 || std::min(width, height) < 1 || std::max(width, height) > longest_side)
    throw InputError(
        cat("expected WIDTHxHEIGHT, each from 1 to ", longest_side, ", but found ", quote(text)));
  return {static_cast<int>(width), static_cast<int>(height)};
}

GeneratorSettings parse_generator(std::string_view text) {
  const std::size_t colon = text.find(':');
  GeneratorSettings settings{
      static_cast<Generator>(index_of_name("generator", trim(text.substr(0, colon)), generator_names))};
  if (colon == std::string_view::npos) return settings;
  const Cell size = parse_size(text.substr(colon + 1), Map::max_side);
  settings.width = size.x;
  settings.height = size.y;
  return settings;
}

std::string generator_text(const GeneratorSettings& settings) {
  return cat(generator_names[static_cast<int>(settings.kind)], ":", settings.width, "x", settings.height);
}

Criterion Criterion::from_value(const Value& given, Warnings& warnings) {
  if (!given.is_object()) return {given.as_text()};
  given.warn_of_unknown_keys({"name", "test", "points"}, warnings);
  const ParamSpec points{.name = "points", .min = 0, .max = 1e6};
  return {given.text_at("test"), given.find("name") != nullptr ? given.text_at("name") : "",
          given.find("points") != nullptr ? points.checked(given.at("points")).as_number() : 1};
}

Value Criterion::to_value() const {
  if (name.empty() && points == 1) return test;
  return Value::Object{{"name", name}, {"test", test}, {"points", points}};
}

Axis Axis::parse(const sim::SceneInfo& info, std::string_view parameter, std::string_view text) {
  const ParamSpec& spec = *find_named("parameter", parameter, info.params);
  const bool is_numeric = spec.type == ParamType::integer || spec.type == ParamType::number;
  Axis axis{spec.name};
  for (const std::string_view item : split(text, ',')) {
    for (Value& value : is_numeric&& item.find(':') != std::string_view::npos
                            ? range_of(spec, item)
                            : Value::Array{spec.parse(trim(item))})
      axis.values.push_back(std::move(value));
    if (axis.values.size() > most_values)
      throw InputError(cat(spec.name, ": more than ", most_values, " values"));
  }
  return axis;
}

std::string Axis::text() const {
  Names items;
  for (const Value& value : values) items.push_back(plain_text(value));
  return join(items);
}

Value Axis::to_value() const {
  if (kind == Kind::parameter || kind == Kind::preset) return values;
  Value::Array variants;
  for (std::size_t i = 0; i < values.size(); ++i)
    variants.emplace_back(Value::Object{{"name", values[i]}, {"content", contents[i]}});
  return variants;
}

std::shared_ptr<const sim::SceneInfo> Experiment::declared() const { return declared_by_variants(*this); }

void Experiment::check() const {
  if (scene.setup.tape) sim::refuse_to_change_recording();
  auto runs = static_cast<double>(seeds);
  std::set<std::string> names;
  for (const Axis& axis : axes) {
    if (!names.insert(axis.name).second) throw InputError(cat(axis.name, " is varied twice"));
    if (axis.values.empty()) throw InputError(cat(axis.name, " has no values"));
    std::set<std::string> seen;
    for (const Value& value : axis.values) {
      if (!seen.insert(plain_text(value)).second)
        throw InputError(cat(axis.name, " has the value ", value.describe(), " twice"));
    }
    runs *= static_cast<double>(axis.values.size());
  }
  if (seeds < 1 || runs > max_runs)
    throw InputError(cat("a sweep has from 1 to ", max_runs, " runs, and this has ", fixed_text(runs, 0)));
  if (first_seed + seeds - 1 > sim::max_seed) throw InputError(cat("the seeds would pass ", sim::max_seed));
  if (maps && !info().has_map) throw InputError(cat("the scene ", info().name, " has no map to generate"));
  check_variants(*this);
  for (const Criterion& one : expect)
    at_place(cat("expect ", quote(one.test)), [&] { Expectation::parse(one.test, *declared()); });
  if (!stop_when.empty()) at_place("stop_when", [this] { return Condition(stop_when, *declared()); });
  if (!metric.empty()) declared()->metric_index(metric);
}

std::int64_t Experiment::run_count() const {
  std::int64_t runs = seeds;
  for (const Axis& axis : axes) runs *= std::ssize(axis.values);
  return runs;
}

std::vector<std::size_t> Experiment::places_of(std::int64_t run) const {
  std::vector<std::size_t> places(axes.size());
  auto setting = static_cast<std::size_t>((run - 1) / seeds);
  for (std::size_t i = axes.size(); i-- > 0; setting /= axes[i].values.size())
    places[i] = setting % axes[i].values.size();
  return places;
}

Value::Array Experiment::values_of(std::int64_t run) const {
  Value::Array values;
  for (const std::size_t place : places_of(run)) values.push_back(axes[values.size()].values[place]);
  return values;
}

sim::Document Experiment::variant(const std::vector<std::size_t>& places) const {
  using enum Axis::Kind;
  sim::Document document = start_of(*this);
  for (const Axis::Kind kind : {preset, script, tree, network, map}) {
    for (std::size_t i = 0; i < axes.size(); ++i) {
      if (axes[i].kind == kind && !axes[i].overrides.empty())
        document = document.with(axes[i].overrides[places[i]]);
    }
  }
  return document;
}

sim::Document Experiment::document_of(std::int64_t run) const {
  const std::vector<std::size_t> places = places_of(run);
  const sim::Document document = variant(places);
  const Names declared_params = names_of(document.info()->params);
  sim::Overrides overrides{.seed = seed_of(run)};
  for (std::size_t i = 0; i < axes.size(); ++i) {
    // One script's parameter may be varied beside another script that has none.
    const bool is_declared = std::ranges::find(declared_params, axes[i].name) != declared_params.end();
    if (axes[i].kind == Axis::Kind::parameter && is_declared)
      overrides.params.emplace_back(axes[i].name, axes[i].values[places[i]]);
  }
  if (auto generator = maps) {
    generator->seed = *overrides.seed;
    overrides.level = {generate_map(*generator)};
  }
  return document.with(overrides);
}

// Rows from earlier releases resume only if this stays as it was, for every experiment whose runs do.
std::string Experiment::fingerprint() const {
  sim::Document start = start_of(*this);
  const auto is_varied = [this](std::string_view name) {
    return std::ranges::find(axes, name, &Axis::name) != axes.end();
  };
  // An earlier release played these, although they undo what is varied, so its rows are of another sweep.
  std::erase_if(start.events, [&](const auto& event) {
    if (event->spec->edits_map) return maps || is_varied("map");
    if (event->tick == 0) return false;
    if (const auto set = sim::command_of<sim::SetParam>(*event)) return is_varied(set->parameter);
    const auto network = info().learning ? sim::command_of<sim::SetNetwork>(*event) : std::nullopt;
    return network && is_varied("network:" + network->network_name);
  });
  Value plain = sim::plain_scene_value(start);
  // Without the parameters that are at their defaults, so that a release can add one.
  Value& params = sim::member_of(plain, "params");
  for (const ParamSpec& spec : info().params) {
    if (params.at(spec.name) == spec.default_value) params.erase(spec.name);
  }
  Value file = recipe_of(*this);
  if (has_migrated_stop_when()) file.set("stop_when", unmigrated_stop_when);
  file.set("scene", std::move(plain));
  const std::string recipe = io::json_line(file);
  return cat(hex_text(hash_bytes(recipe.data(), recipe.size())), "-", run_count());
}

bool Experiment::has_migrated_stop_when() const {
  return stop_when != unmigrated_stop_when &&
         stop_when == sim::migrate_condition(unmigrated_stop_when, *declared());
}

Value Experiment::to_value() const {
  Value file = io::file_header(experiment_format);
  if (!question.empty()) file.set("question", question);
  if (!metric.empty()) file.set("metric", metric);
  Value criteria;
  for (const Criterion& one : expect) criteria.push(one.to_value());
  if (!expect.empty()) file.set("expect", std::move(criteria));
  Value recipe = recipe_of(*this);
  for (auto& [key, value] : recipe.as_object()) file.set(key, std::move(value));
  file.set("version", newest_experiment_version);
  if (has_migrated_stop_when()) file.set("unmigrated_stop_when", unmigrated_stop_when);
  file.set("scene", sim::scene_value(start_of(*this)));
  return file;
}

Experiment Experiment::from_value(const Value& file, const sim::Catalog& catalog, Warnings& warnings) {
  return from_value(file, catalog, warnings, "");
}

Experiment Experiment::from_value(const Value& file, const sim::Catalog& catalog, Warnings& warnings,
                                  const std::string& path) {
  const int version = io::check_header(file, experiment_format, newest_experiment_version);
  file.warn_of_unknown_keys({"format", "version", "question", "metric", "vary", "seeds", "first_seed",
                             "ticks", "stop_when", "unmigrated_stop_when", "generate", "scene", "expect"},
                            warnings);
  Experiment read{.scene = at_place("scene", warnings, [&, &given = file.at("scene")] {
                    return read_base(given, catalog, warnings);
                  })};
  const auto has = [&file](const char* key) { return file.find(key) != nullptr; };
  read.ticks = has("ticks") ? file.integer_at("ticks", 0, sim::max_tick) : read.info().usual_ticks;
  if (has("expect")) {
    file.read("expect", [&](const Value& list) {
      for (const Value& one : list.as_array()) read.expect.push_back(Criterion::from_value(one, warnings));
    });
  }
  if (has("seeds")) read.seeds = file.integer_at("seeds", 1, max_runs);
  if (has("first_seed")) read.first_seed = file.integer_at("first_seed", 0, sim::max_seed);
  if (has("stop_when")) read.stop_when = file.text_at("stop_when");
  if (has("unmigrated_stop_when")) read.unmigrated_stop_when = file.text_at("unmigrated_stop_when");
  if (has("question")) read.question = file.text_at("question");
  if (has("metric")) read.metric = file.text_at("metric");
  if (has("generate"))
    read.maps = file.read("generate", [](const Value& text) { return parse_generator(text.as_text()); });
  if (has("vary")) {
    file.read("vary", [&](const Value& vary) {
      for (const auto& [name, values] : vary.as_object())
        read.axes.push_back(read_axis(read.first_variant(), catalog, name, values, path, warnings));
    });
  }
  read.check();
  if (version == 1 && !read.stop_when.empty()) {
    read.unmigrated_stop_when = read.stop_when;
    read.stop_when = sim::migrate_condition(read.stop_when, *read.declared());
  }
  return read;
}

}  // namespace sandpit::lab
