#include "app/base/log.hpp"
#include "app/cli/output_files.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/run_logs.hpp"
#include "app/cli/run_options.hpp"
#include "app/cli/sweep_options.hpp"
#include "sandpit/core/draw/raster.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/png.hpp"
#include "sandpit/core/lab/surface.hpp"

#ifdef SANDPIT_HAS_EDITOR
#include "app/editor/lab/studio.hpp"
#include "app/editor/shell/window.hpp"
#endif

namespace sandpit::app::cli {
namespace {

constexpr const char* viewer_option = "--player N";

constexpr Cell usual_chart_size{800, 480};

Cell size_of(const Arguments& arguments, Cell usual) {
  constexpr int longest_side = 8192;
  if (!arguments.has("--size")) return usual;
  return at_place("--size", [&] { return lab::parse_size(arguments.text("--size"), longest_side); });
}

bool is_light(const Arguments& arguments) { return arguments.choice("--theme", {"dark", "light"}) == 1; }

#ifdef SANDPIT_HAS_EDITOR

std::vector<double> numbers_of(const Arguments& arguments, const char* option, std::size_t fewest,
                               std::size_t most) {
  std::vector<double> numbers;
  const auto parts = split(arguments.text(option), ',');
  for (const std::string_view part : parts) {
    if (const auto number = parse_number(trim(part)); number && std::abs(*number) < 1e9)
      numbers.push_back(*number);
  }
  if (numbers.size() != parts.size() || numbers.size() < fewest || numbers.size() > most)
    throw InputError(cat(option, ": expected ", fewest, " numbers with commas between, but found ",
                         quote(arguments.text(option))));
  return numbers;
}

/// Where the tree is the scene's subject, that is the picture, unless layers are asked for.
void choose_graph(const Arguments& arguments, const sim::World& world, editor::Framing& framing) {
  if (world.info().subject == sim::Subject::tree && !arguments.has("--layers")) framing.tree = 0;
  if (!arguments.has("--graph")) return;
  at_place("--graph", [&] {
    if (world.forest() == nullptr) throw InputError(cat("the scene ", world.info().name, " has no trees"));
    const std::string& path = arguments.text("--graph");
    const std::size_t slash = path.find('/');
    const int tree = world.forest()->index_of(path.substr(0, slash));
    framing.tree = tree;
    if (slash != std::string::npos)
      framing.subtree =
          find_named("subtree", path.substr(slash + 1), world.forest()->trees[tree].source->subtrees)->name;
  });
}

editor::Framing framing_of(const Arguments& arguments, const sim::World& world) {
  const sim::SceneInfo& info = world.info();
  editor::Framing framing{.as_ghost = arguments.has("--ghost")};
  choose_graph(arguments, world, framing);
  const Names preset = arguments.has("--preset")
                           ? find_named("preset", arguments.text("--preset"), info.presets)->layers
                           : Names();
  for (const sim::LayerSpec& layer : info.layers)
    framing.opacity.push_back(
        !arguments.has("--layers") &&
                (preset.empty() ? layer.shown : std::ranges::count(preset, layer.name) > 0)
            ? 1
            : 0);
  const std::string layers = arguments.has("--layers") ? arguments.text("--layers") : "";
  for (const std::string_view item : split(layers, ',')) {
    if (trim(item).empty()) continue;
    at_place("--layers", [&] {
      const auto parts = split(item, ':');
      const ParamSpec opacity{.name = "opacity", .min = 0, .max = 1};
      framing.opacity[index_of_name("layer", trim(parts[0]), names_of(info.layers))] =
          parts.size() > 1 ? static_cast<float>(opacity.parse(parts[1]).as_number()) : 1;
    });
  }
  if (arguments.has("--view")) {
    const auto edges = numbers_of(arguments, "--view", 4, 4);
    framing.view = {{std::min(edges[0], edges[2]), std::min(edges[1], edges[3])},
                    {std::max(edges[0], edges[2]), std::max(edges[1], edges[3])}};
  }
  if (arguments.has("--select")) {
    const auto numbers = numbers_of(arguments, "--select", 2, 3);
    framing.selection = {{numbers[0], numbers[1]}, numbers.size() > 2 ? static_cast<int>(numbers[2]) : -1};
  }
  framing.player = static_cast<int>(arguments.integer(viewer_option, 0, 0, sim::max_players - 1));
  return framing;
}

void check_selected_agent(const sim::World& world, const editor::Framing& framing) {
  if (!framing.tree || !framing.selection || framing.selection->agent < 0) return;
  const auto is_shown = [&framing](const bt::Mind& mind) {
    return mind.tree == framing.tree && mind.agent == framing.selection->agent;
  };
  if (std::ranges::none_of(world.population()->minds(), is_shown))
    log::warning(cat("--select: agent ", framing.selection->agent, " does not run this tree at tick ",
                     world.tick(), ", so no node is marked."));
}

editor::Print print_of(const Arguments& arguments, Cell usual_size) {
  return {size_of(arguments, usual_size), arguments.number("--scale", 1, 0.5, 4), is_light(arguments)};
}

/// A Studio, in a window that is never shown. Throws NoDisplay.
struct HiddenStudio {
  editor::Window window{{64, 64}, 1, false};
  editor::Studio studio;

  explicit HiddenStudio(editor::Print print) : studio(print) {}
};

/// Of a scene, with no display.
io::Image draw_in_software(const editor::Shot& shot, const editor::Print& print) {
  sim::Raster raster(print.pixels, sim::Palette::of(print.light));
  const auto frame_in = [&](Bounds area) {
    return sim::Raster::Frame{area, shot.camera.centre, shot.camera.zoom * print.scale, print.scale};
  };
  const auto draw_run = [&](const editor::Shot::Run& run, Bounds area) {
    raster.draw(*run.picture, frame_in(area), shot.framing.opacity);
    Names lines = shot.beside ? Names{run.caption} : Names();
    for (const sim::Picture::Gauge& gauge : run.picture->gauges)
      lines.push_back(cat(gauge.name, ": ", gauge.value));
    raster.write(lines, shot.bar_above(area));
  };
  draw_run(shot.run, shot.area);
  if (shot.original && shot.beside) draw_run(*shot.original, *shot.beside);
  if (shot.original && !shot.beside)
    raster.draw_ghost(*shot.original->picture, frame_in(shot.area), shot.framing.opacity);
  return raster.image();
}

/// As the editor draws, with its fonts, if there is a display. A tree's graph needs one, and throws
/// NoDisplay.
editor::Photographer::Develop developer_for(const editor::Framing& framing, const editor::Print& print) {
  try {
    return [hidden = std::make_shared<HiddenStudio>(print)](const editor::Shot& shot) {
      return hidden->studio.develop(shot);
    };
  } catch (const editor::NoDisplay&) {
    if (framing.tree) throw;
    return [print](const editor::Shot& shot) { return draw_in_software(shot, print); };
  }
}

std::optional<sim::Timeline> open_original(const Arguments& arguments, const sim::Catalog& catalog,
                                           const sim::Timeline& fork, std::size_t keyframe_budget) {
  if (arguments.has("--beside") && arguments.has("--ghost"))
    throw InputError("give --beside or --ghost, not both");
  const char* option = arguments.has("--ghost") ? "--ghost" : "--beside";
  if (!arguments.has(option)) return std::nullopt;
  sim::Document document = load_document(arguments, catalog, option);
  if (document.scene != fork.document().scene)
    throw InputError(cat(option, ": ", arguments.text(option), " is of the scene ", document.scene->info.name,
                         ", not of ", fork.world().info().name));
  return std::optional<sim::Timeline>(std::in_place, std::move(document), log::warning, keyframe_budget);
}

std::string scene_picture(const Arguments& arguments, const sim::Catalog& catalog, bool is_gif) {
  if (is_gif && arguments.has("--seek")) throw InputError("--seek is for a PNG; a GIF starts at --from");
  const sim::Tick ticks =
      arguments.integer("--ticks", is_gif ? editor::usual_gif_ticks : 0, 0, sim::max_tick);
  const auto every = static_cast<int>(arguments.integer("--every", 3, 2, 6000));
  const std::size_t budget = is_gif ? sim::default_keyframe_budget : 0;
  sim::Timeline timeline = open_timeline(arguments, catalog, budget);
  timeline.on_complaint(log::warning);
  std::optional<sim::Timeline> original = open_original(arguments, catalog, timeline, budget);
  check_output_files(arguments);
  read_recording(timeline, sim::max_tick);
  if (original) read_recording(*original, sim::max_tick);
  const sim::Tick saved = timeline.tick();
  const bool films_the_past = is_gif && !arguments.has("--ticks");
  timeline.seek(arguments.integer("--from", films_the_past ? saved - ticks : saved, 0, sim::max_tick));
  if (timeline.tick() < saved &&
      (arguments.has("--set") || arguments.has("--tree") || arguments.has("--script")))
    log::warning(cat("--set", arguments.has("--script") ? ", --script" : "", " and --tree act from tick ",
                     saved, ", at which the scene was saved. For an earlier tick, use --event."));
  const editor::Framing framing = framing_of(arguments, timeline.world());
  const editor::Print print = print_of(arguments, is_gif ? Cell{720, 480} : Cell{1280, 720});
  const editor::Photographer::Develop develop = developer_for(framing, print);
  editor::Photographer photographer(timeline, original ? &*original : nullptr, framing, print);
  const sim::Tick first = timeline.tick();
  const sim::Tick last = arguments.integer("--seek", first + ticks, 0, first + ticks);
  std::string gif;
  if (is_gif) {
    Progress progress(ticks);
    gif = photographer.film(ticks, every, develop, [&progress](sim::Tick filmed) { progress.show(filmed); });
  }
  if (!is_gif || RunLogs::are_wanted(arguments)) {
    timeline.seek(first);
    advance(arguments, timeline, ticks);
  }
  if (!is_gif || arguments.has("--save")) timeline.seek(last);
  if (arguments.has("--save")) sim::save_scene(timeline.snapshot(), arguments.text("--save"));
  check_selected_agent(timeline.world(), framing);
  return is_gif ? gif : io::png_bytes(develop(photographer.shoot()));
}

std::string picture_bytes(const Arguments& arguments, const sim::Catalog& catalog,
                          const std::optional<lab::Experiment>& experiment, bool is_gif) {
  try {
    if (!experiment) return scene_picture(arguments, catalog, is_gif);
    HiddenStudio hidden(print_of(arguments, usual_chart_size));
    return io::png_bytes(hidden.studio.develop(chart_of(arguments, *experiment)));
  } catch (const editor::NoDisplay& error) {
    throw InputError(cat(error.what(),
                         ". A tree's graph and a chart as PNG need a display; with no screen, put xvfb-run "
                         "-a in front of the command"));
  }
}
#else
std::string picture_bytes(const Arguments& /*arguments*/, const sim::Catalog& /*catalog*/,
                          const std::optional<lab::Experiment>& /*experiment*/, bool /*is_gif*/) {
  throw InputError(
      "this build has no editor (SANDPIT_EDITOR is off), so it cannot draw, but for a chart as SVG");
}
#endif

void check_options_apply(const Arguments& arguments, bool is_chart) {
  const Names for_charts = names_of(chart_options());
  const Names for_both{"SCENE_OR_FILE", "-o,--out", "--size", "--scale", "--theme", "--threads", "--simd"};
  for (const auto& [option, values] : arguments.given) {
    if (std::ranges::count(for_both, option) > 0 || (std::ranges::count(for_charts, option) > 0) == is_chart)
      continue;
    throw InputError(is_chart ? cat(option, " is for a scene, but ", arguments.text("SCENE_OR_FILE"),
                                    " is an experiment; sandpit sweep --save changes one")
                              : cat(option, " is for an experiment's chart, but ",
                                    arguments.text("SCENE_OR_FILE"), " is no experiment"));
  }
}

/// `--player` gives a team its hand-in, or with just a number says whose view is drawn.
Arguments with_viewer_apart(Arguments arguments) {
  const Names players = arguments.all("--player");
  arguments.given.erase("--player");
  for (const std::string& value : players)
    arguments.given[parse_integer(value) ? viewer_option : "--player"].push_back(value);
  return arguments;
}

int take_picture(const Arguments& given, const sim::Catalog& catalog) {
  const Arguments arguments = with_viewer_apart(given);
  const std::string& out = arguments.text("-o,--out");
  const auto experiment = load_experiment(arguments, catalog);
  check_options_apply(arguments, experiment.has_value());
  if (experiment) check_output_files(arguments);
  const std::string extension = io::extension_of(out);
  at_place(out, [&] { index_of_name("extension", extension, {".png", experiment ? ".svg" : ".gif"}); });
  if (experiment && extension == ".svg") {
    const Cell size = size_of(arguments, usual_chart_size);
    io::write_file(
        out, lab::chart_svg(chart_of(arguments, *experiment), size, sim::Palette::of(is_light(arguments))));
  } else {
    io::write_file(out, picture_bytes(arguments, catalog, experiment, extension == ".gif"));
  }
  return done;
}

}  // namespace

Command render_command() {
  std::vector<Option> options = run_options();
  options[0].help = "The name or file of a scene to draw, or of an experiment to chart.";
  Option& player = *std::ranges::find(options, "--player", &Option::name);
  player.value += "|N";
  player.help += " In Space Monster, a number N chooses the player whose view is drawn.";
  options.insert(options.begin() + 1,
                 {{"--ticks", "N",
                   "Run N more ticks. A PNG shows the last of them, and a GIF shows them all. By default, a "
                   "PNG shows the saved tick, and a GIF the five seconds before it."},
                  {"-o,--out", "FILE.png|FILE.gif|FILE.svg",
                   "The picture to write. SVG is only for charts, and needs no display.", true}});
  options.insert(
      options.end(),
      {{"--from", "TICK", "Go to TICK before running or drawing."},
       {"--seek", "TICK", "For a PNG: after the run, rewind to TICK and draw that tick."},
       {"--save", "FILE", "Also save the scene, at the last tick."},
       {"--metrics", "FILE.csv", "Also write the metrics as CSV, with one row for each tick."},
       {"--every", "N", "Put every Nth tick into a GIF. Default: 3."},
       {"--layers", "A,B", "Draw only these layers. A:0.5 draws the layer A at half opacity."},
       {"--size", "WxH", "The width and height of the picture, in pixels."},
       {"--scale", "FACTOR", "Scale text and lines by this factor, from 0.5 to 4. Default: 1."},
       {"--theme", "dark|light", "The colour theme. Default: dark."},
       {"--view", "X0,Y0,X1,Y1", "The part of the scene to draw, as two opposite corners in cells."},
       {"--select", "X,Y[,AGENT]",
        "Select the cell X,Y, or the agent with the id AGENT, as a click in the editor would."},
       {"--beside", "SCENE_OR_FILE",
        "Draw a second run of the same scene beside this one, for comparison. The other options do not "
        "change that run."},
       {"--ghost", "SCENE_OR_FILE",
        "Like --beside, but draw the second run faintly on top of this one. Tree graphs are always drawn "
        "side by side."},
       {"--graph", "TREE[/SUBTREE]",
        "Draw the graph of a running behavior tree, for the selected agent or else for the first that runs "
        "it."}});
  std::ranges::copy(chart_options(), std::back_inserter(options));
  std::ranges::copy(trace_options(), std::back_inserter(options));
  return {"render",
          "Draw a scene as a PNG or an animated GIF, or draw an experiment's chart. Without a display, a "
          "scene's text is plainer.",
          options,
          take_picture,
          true,
          true};
}

}  // namespace sandpit::app::cli
