#include "app/cli/run_options.hpp"

#include "app/base/log.hpp"
#include "app/cli/code_options.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/run_logs.hpp"
#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/levels.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::cli {
namespace {

void apply_preset(const Arguments& arguments, const sim::Catalog& catalog, sim::Document& document) {
  sim::Document preset =
      at_place("--preset", [&] { return catalog.preset(*document.scene, arguments.text("--preset")); });
  if (!find_named("preset", arguments.text("--preset"), document.scene->info.presets)->level.empty()) {
    if (arguments.text("SCENE_OR_FILE") != document.scene->info.name)
      throw InputError(
          "--preset: that is a whole level, and would replace all of the file; give the scene's name");
    document = std::move(preset);
    return;
  }
  if (preset.setup.scripts) document.setup.scripts = preset.setup.scripts;
  const ParamValues defaults = defaults_of(document.scene->info.params);
  for (std::size_t i = 0; i < defaults.size(); ++i) {
    if (preset.setup.params[i] != defaults[i]) document.setup.params[i] = preset.setup.params[i];
  }
  if (!preset.setup.map.empty()) document.setup.map = preset.setup.map;
  for (const auto& event : document.events) preset.insert(*event);
  document.events = std::move(preset.events);
}

void take_level(const Arguments& arguments, const sim::Catalog& catalog, sim::Document& document) {
  io::ReadOptions options = read_options_of(arguments);
  io::Decor decor;
  options.wants_art = arguments.has("--save") || arguments.has("-o,--out");
  if (options.wants_art || document.scene->info.event_for_mark != nullptr)
    options.on_decor = [&decor](io::Decor found) { decor = std::move(found); };
  Warnings warnings;
  document.setup.map = catalog.load_map(arguments.text("--map"), warnings, options);
  at_place(arguments.text("--map"), warnings, [&] { sim::decorate(document, decor, warnings); });
  log::warnings(warnings);
}

void change_setup(const Arguments& arguments, const sim::Catalog& catalog, sim::Document& document) {
  for (const char* option : {"--seed", "--preset", "--map"}) {
    if (!arguments.has(option) || !document.saved.world) continue;
    if (document.tick > 0) {
      throw InputError(cat(option, " changes how a scene starts, but this one was saved at tick ",
                           document.tick, " and continues from there"));
    }
    document.saved = {};
  }
  if (arguments.has("--preset")) apply_preset(arguments, catalog, document);
  if (arguments.has("--seed")) document.setup.seed = arguments.integer("--seed", 1, 0, sim::max_seed);
  if (arguments.has("--map")) {
    if (!document.scene->info.has_map)
      throw InputError(cat("--map: the scene ", document.scene->info.name, " has no map"));
    take_level(arguments, catalog, document);
  }
}

/// At tick 0 a setting is where the scene starts from; later, it is added to `events`.
void apply_settings(const Arguments& arguments, const sim::SceneInfo& info, sim::Document& document,
                    std::vector<sim::Event>& events) {
  for (const std::string& assignment : arguments.all("--set")) {
    at_place("--set", [&] {
      const auto [name, text] = split_assignment(assignment);
      const Value value = info.params[index_of_param(info.params, name)].parse(text);
      Warnings none;
      if (document.tick > 0)
        return events.push_back(info.read_event(sim::set_command(name, value), document.tick, none));
      // Its first events would undo it, and its state is what they led to.
      document.saved = {};
      document.drop_first_events(sim::SetParam::name, name);
      document.set_param(name, value);
    });
  }
}

/// With what the scripts declare after those events.
std::shared_ptr<const sim::SceneInfo> info_after(sim::Document document,
                                                 const std::vector<sim::Event>& events) {
  for (const sim::Event& event : events) document.insert(event);
  return document.info();
}

void log_printed(const sim::World& world) { log::printed(world.tick(), world.printed()); }

}  // namespace

std::vector<Option> run_options() {
  return {{"SCENE_OR_FILE", "", "A scene's name, or a scene file.", true},
          {"--seed", "S", "The random seed. Default: 1."},
          {"--preset", "NAME", "Start from a preset; see sandpit list SCENE."},
          {"--set", "NAME=VALUE", "Set a parameter. May be repeated.", false, true},
          {"--map", "MAP", "A map file, or a built-in map's name."},
          {"--tree", "NAME=TREE",
           "Replace one of the scene's trees by a file or a built-in tree. May be repeated.", false, true},
          {"--script", "NAME=FILE.lua", "Add a Lua script, or replace the one of that name. May be repeated.",
           false, true},
          {"--event", "JSON",
           R"(Add an event, such as {"tick":30,"type":"set","name":"speed","value":2}. May be repeated.)",
           false, true},
          {"--replay", "",
           "Leave a file's saved state aside, and run its events up to that tick under today's rules."},
          {"--threads", "N", "Use at most N threads. The hash is the same."},
          {"--simd", "auto|off", "Use vector instructions or not. The hash is the same."}};
}

sim::Document load_document(const Arguments& arguments, const sim::Catalog& catalog, const char* option) {
  Warnings warnings;
  const bool is_main = option == std::string_view("SCENE_OR_FILE");
  sim::Document document = catalog.load_document(arguments.text(option), warnings,
                                                 is_main ? scripts_of(arguments) : Value::Object());
  log::warnings(warnings);
  return document;
}

void apply_compute_options(const Arguments& arguments) {
  compute::set_threads(static_cast<int>(arguments.integer("--threads", 0, 1, 1024)));
  compute::set_simd(arguments.choice("--simd", {"auto", "off"}) == 0);
}

std::vector<sim::Event> apply_run_options(const Arguments& arguments, const sim::Catalog& catalog,
                                          sim::Document& document) {
  apply_compute_options(arguments);
  Warnings warnings;
  if (arguments.has("--replay")) document.saved = {};
  change_setup(arguments, catalog, document);
  std::vector<sim::Event> events = apply_code_options(arguments, catalog, document);
  apply_settings(arguments, *info_after(document, events), document, events);
  for (const std::string& text : arguments.all("--event")) {
    at_place("--event " + quote(text), warnings, [&] {
      events.push_back(
          info_after(document, events)->read_event(io::parse_json(text), document.tick, warnings));
    });
  }
  sim::Document whole = document;
  for (const sim::Event& event : events) whole.insert(event);
  at_place(arguments.text("SCENE_OR_FILE"), [&whole] { sim::check_trees_exist(whole); });
  log::warnings(warnings);
  return events;
}

sim::Timeline open_timeline(const Arguments& arguments, const sim::Catalog& catalog,
                            std::size_t keyframe_budget) {
  sim::Document document = load_document(arguments, catalog);
  std::vector<sim::Event> events = apply_run_options(arguments, catalog, document);
  sim::Timeline timeline(std::move(document), {}, keyframe_budget);
  for (sim::Event& event : events) timeline.insert(std::move(event));
  if (const auto warning = sim::partial_map_warning(timeline.document())) log::warning(*warning);
  log_printed(timeline.world());
  return timeline;
}

double advance(const Arguments& arguments, sim::Timeline& timeline, sim::Tick ticks) {
  RunLogs logs(arguments, timeline);
  double seconds = 0;
  Progress progress(ticks);
  for (sim::Tick done = 1; done <= ticks; ++done) {
    const Stopwatch watch;
    try {
      timeline.step();
    } catch (const ScriptError&) {
      log_printed(timeline.world());
      throw;
    }
    seconds += watch.seconds();
    log_printed(timeline.world());
    progress.show(done);
    logs.record();
  }
  logs.finish();
  return seconds;
}

}  // namespace sandpit::app::cli
