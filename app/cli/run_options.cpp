#include "app/cli/run_options.hpp"

#include "app/base/log.hpp"
#include "app/cli/code_options.hpp"
#include "app/cli/output_files.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/run_logs.hpp"
#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::cli {
namespace {

void apply_preset(const Arguments& arguments, const sim::Catalog& catalog, sim::Document& document) {
  const sim::SceneInfo& info = document.scene->info;
  const std::string& name = arguments.text("--preset");
  if (!find_named("preset", name, info.presets)->level.empty() &&
      arguments.text("SCENE_OR_FILE") != info.name)
    throw InputError("that is a whole level, and would replace all of the file; give the scene's name");
  document = document.with(catalog.preset_override(*document.scene, name));
}

void take_level(const Arguments& arguments, const sim::Catalog& catalog, sim::Document& document) {
  io::ReadOptions options = read_options_of(arguments, io::map_option_names);
  options.wants_art = arguments.has("--save") || arguments.has("-o,--out");
  Warnings warnings;
  const sim::Level level = catalog.load_level(arguments.text("--map"), document, warnings, options);
  at_place("--map", [&] { document = document.with({.level = level}); });
  log::warnings(warnings);
}

void change_setup(const Arguments& arguments, const sim::Catalog& catalog, sim::Document& document) {
  if (arguments.has("--preset")) at_place("--preset", [&] { apply_preset(arguments, catalog, document); });
  if (arguments.has("--seed")) {
    const std::int64_t seed = arguments.integer("--seed", 1, 0, sim::max_seed);
    at_place("--seed", [&] { document = document.with({.seed = seed}); });
  }
  if (arguments.has("--map")) take_level(arguments, catalog, document);
}

void apply_settings(const Arguments& arguments, sim::Document& document) {
  for (const std::string& assignment : arguments.all("--set")) {
    at_place("--set", [&] {
      const auto [name, text] = split_assignment(assignment);
      const Value value = find_named("parameter", name, document.info()->params)->parse(text);
      document = document.with({.params = {{name, value}}});
    });
  }
}

void refuse_changes_to_recording(const Arguments& arguments) {
  for (const char* option : {"--seed", "--preset", "--set", "--map", "--tree", "--script", "--player",
                             "--network", "--policy", "--event", "--replay", "--host", "--join"}) {
    if (arguments.has(option)) at_place(option, sim::refuse_to_change_recording);
  }
}

/// Returns the seconds that it took.
double wind_on(const Arguments& arguments, sim::Timeline& timeline, sim::Tick ticks) {
  const Stopwatch watch;
  const sim::Tick first = timeline.tick();
  read_recording(timeline, first + ticks);
  const sim::Tick last = std::min(first + ticks, timeline.last_tick());
  if (last < first + ticks)
    log::warning(cat(arguments.text("SCENE_OR_FILE"), ": its last frame is ", last, "."));
  RunLogs logs(arguments, timeline);
  if (!RunLogs::are_wanted(arguments)) timeline.seek(last);
  for (Progress progress(last - first); timeline.tick() < last; progress.show(timeline.tick() - first)) {
    timeline.step();
    logs.record();
  }
  logs.finish();
  return watch.seconds();
}

void log_printed(const sim::World& world) { log::printed(world.tick(), world.printed()); }

}  // namespace

std::vector<Option> run_options() {
  return {
      {"SCENE_OR_FILE", "", "A scene's name, a scene file, or a recording.", true},
      {"--seed", "S", "The random seed. Default: 1."},
      {"--preset", "NAME", "Start from a preset. sandpit list SCENE shows a scene's presets."},
      {"--set", "NAME=VALUE", "Set a parameter. May be repeated.", false, true},
      {"--map", "MAP", "A map file, or a built-in map's name."},
      {"--tree", "NAME=TREE",
       "Replace the scene's behavior tree NAME with a tree file or a built-in tree. May be repeated.", false,
       true},
      {"--script", "NAME=FILE.lua", "Add a Lua script, or replace the one of that name. May be repeated.",
       false, true},
      {"--player", "TEAM=FILE",
       "Let a script or tree play for one team of the playground, in place of that team's trees. It controls "
       "only that team, and knows only what the team senses. May be repeated.",
       false, true},
      {"--network", "NAME=FILE.json",
       "Add a trained neural network, which Policy leaves can use by its NAME. May be repeated.", false,
       true},
      {"--policy", "AGENT=FILE.json",
       "Let a trained neural network control the agent of that name. May be repeated.", false, true},
      {"--event", "JSON",
       R"(Add an event, such as {"tick":30,"type":"set","name":"speed","value":2}. May be repeated.)", false,
       true},
      {"--replay", "",
       "Ignore the state that is saved in the file, and replay the file's events from tick 0 to the saved "
       "tick."},
      {"--threads", "N", "Use at most N threads. The result does not depend on N."},
      {"--simd", "auto|off", "Turn SIMD instructions on (auto) or off. The result is the same either way."}};
}

sim::Document load_document(const Arguments& arguments, const sim::Catalog& catalog, const char* option) {
  Warnings warnings;
  const bool is_main = option == std::string_view("SCENE_OR_FILE");
  sim::Document document = catalog.load_document(
      arguments.text(option), warnings, is_main ? scripts_of(arguments) : Value::Object(),
      is_main ? read_options_of(arguments, {"--session"}) : io::ReadOptions());
  log::warnings(warnings);
  return document;
}

void read_recording(sim::Timeline& timeline, sim::Tick tick) {
  constexpr sim::Tick thousandths = 1000;
  const std::shared_ptr<sim::Tape> tape = timeline.document().setup.tape;
  if (!tape) return;
  const bool was_read = tape->extent().is_read && tape->extent().frames > 0;
  Progress progress(thousandths);
  Stopwatch since_showing;
  tape->read_to(tick, [&] {
    if (since_showing.seconds() < 0.1) return false;
    since_showing.restart();
    progress.show(std::llround(tape->extent().share_read * thousandths));
    return false;
  });
  log::warnings(tape->take_warnings());
  const sim::Tape::Extent extent = tape->extent();
  if (!was_read && !extent.remark.empty()) log::warning(cat(tape->path(), ": ", extent.remark));
  if (extent.frames == 0)
    throw InputError(cat(tape->path(), ": the recording has no frame that can be read"));
  timeline.seek(timeline.tick());  // Which brings in the names that were just found.
}

void apply_compute_options(const Arguments& arguments) {
  compute::set_threads(static_cast<int>(arguments.integer("--threads", 0, 1, 1024)));
  compute::set_simd(arguments.choice("--simd", {"auto", "off"}) == 0);
}

std::vector<sim::Event> apply_run_options(const Arguments& arguments, const sim::Catalog& catalog,
                                          sim::Document& document) {
  apply_compute_options(arguments);
  if (document.setup.tape) {
    refuse_changes_to_recording(arguments);
    return {};
  }
  Warnings warnings;
  if (arguments.has("--replay")) document.saved = {};
  change_setup(arguments, catalog, document);
  apply_code_options(arguments, catalog, document);
  apply_settings(arguments, document);
  std::vector<sim::Event> events;
  sim::Document whole = document;

  for (const std::string& text : arguments.all("--event")) {
    at_place("--event " + quote(text), warnings, [&] {
      events.push_back(whole.info()->read_event(io::parse_json(text), document.tick, warnings));
    });
    whole.insert(events.back());
  }
  at_place(arguments.text("SCENE_OR_FILE"), [&whole] { sim::check_trees_exist(whole); });
  log::warnings(warnings);
  return events;
}

sim::Timeline open_timeline(const Arguments& arguments, const sim::Catalog& catalog,
                            std::size_t keyframe_budget) {
  sim::Document document = load_document(arguments, catalog);
  allow_saving_in_place(arguments);
  if (!arguments.has("--preset")) warn_of_unused_trees(arguments, document);
  std::vector<sim::Event> events = apply_run_options(arguments, catalog, document);
  sim::Timeline timeline(std::move(document), {}, keyframe_budget);
  for (sim::Event& event : events) timeline.insert(std::move(event));
  if (const auto warning = sim::partial_map_warning(timeline.document())) log::warning(*warning);
  if (!timeline.document().setup.tape) log_printed(timeline.world());
  return timeline;
}

double advance(const Arguments& arguments, sim::Timeline& timeline, sim::Tick ticks) {
  if (timeline.document().setup.tape) return wind_on(arguments, timeline, ticks);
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
