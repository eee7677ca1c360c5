#include "python/native/scene.hpp"

#include <map>

#include "sandpit/core/draw/raster.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/png.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::python {
namespace {

using sim::Timeline;

sim::Tick go_to(Timeline& timeline, sim::Tick tick) {
  if (tick < 0 || tick > sim::max_tick)
    throw InputError(cat("a tick is from 0 to ", sim::max_tick, ", not ", tick));
  Patience patience;
  timeline.break_off_ticks_when([&patience] { return patience.has_run_out(); });
  timeline.seek(tick, [&] { return patience.has_run_out() || timeline.world().fault() != nullptr; });
  timeline.break_off_ticks_when({});
  patience.check();
  if (const Fault* fault = timeline.world().fault()) throw ScriptError(*fault);
  if (timeline.tick() < tick) throw InputError(cat("the recording ends at frame ", timeline.tick()));
  if (timeline.tick() != tick)
    throw InputError(cat("the scene rewinds only as far as tick ", timeline.tick()));
  return tick;
}

/// As in the editor: an event in the past keeps the later work, and drops the later play.
Warnings apply_event(Timeline& timeline, const std::string& text) {
  Warnings warnings;
  sim::Event event = timeline.world().info().read_event(io::parse_json(text), timeline.tick(), warnings);
  if (event.tick < timeline.tick())
    throw InputError(
        cat("the event is for tick ", event.tick, ", but the scene is at ", timeline.tick(), "; seek first"));
  if (event.tick > timeline.tick()) {
    timeline.insert(std::move(event));
    return warnings;
  }
  sim::Events later;
  std::ranges::copy_if(
      std::span(timeline.events()).subspan(sim::count_through(timeline.events(), event.tick)),
      std::back_inserter(later), [](const auto& one) { return sim::is_work(*one); });
  timeline.append(std::move(event));
  if (!later.empty()) timeline.rewrite(timeline.events().size(), later, timeline.tick());
  if (const Fault* fault = timeline.world().fault()) throw ScriptError(*fault);
  return warnings;
}

/// A swarm has millions of agents and a few words, so each word is listed once and numbered.
struct AgentTable {
  static constexpr std::size_t whole_columns = 4;  ///< id, team, and the numbers of the name and the state.
  static constexpr std::size_t real_columns = 4;   ///< x, y, vx, vy.

  explicit AgentTable(Timeline& timeline) {
    timeline.world().visit_agents(timeline.scratch(), [this](const sim::Agent& agent) {
      wholes.insert(wholes.end(), {agent.id, agent.team, number_of(agent.name), number_of(agent.state)});
      reals.insert(reals.end(), {agent.position.x, agent.position.y, agent.velocity.x, agent.velocity.y});
    });
  }

  int number_of(std::string_view word) {
    if (const auto known = numbers.find(word); known != numbers.end()) return known->second;
    words.push_back(with_broken_utf8_replaced(word));
    return numbers.emplace(word, static_cast<int>(numbers.size())).first->second;
  }

  std::vector<int> wholes;
  std::vector<double> reals;
  Names words;
  std::map<std::string, int, std::less<>> numbers;
};

std::tuple<Array<int>, Array<double>, Names> agents_of(Run& run) {
  AgentTable table = run.use([](Timeline& timeline) { return AgentTable(timeline); });
  const std::size_t count = table.wholes.size() / AgentTable::whole_columns;
  return {array_of(std::move(table.wholes), {count, AgentTable::whole_columns}),
          array_of(std::move(table.reals), {count, AgentTable::real_columns}), table.words};
}

sim::Picture picture_of_layer(Timeline& timeline, const std::string& name, std::size_t& index) {
  const Names names = names_of(timeline.world().info().layers);
  index = index_of_name("layer", name, names);
  sim::View view{.layers = std::vector<bool>(names.size()), .waits = true};
  view.layers[index] = true;
  sim::Picture picture = timeline.world().draw(view, timeline.scratch());
  if (picture.fault) throw ScriptError(*picture.fault);
  return picture;
}

/// A plane for each field that the layer draws, with NaN where it is clear.
Array<float> fields_of(Run& run, const std::string& name) {
  std::size_t index = 0;
  const sim::Picture picture =
      run.use([&](Timeline& timeline) { return picture_of_layer(timeline, name, index); });
  const std::vector<sim::Field>& fields = picture.layers[index].fields;
  const Cell size =
      picture.map.empty() ? cell_at(picture.bounds.size()) : Cell{picture.map.width(), picture.map.height()};
  const std::size_t plane = static_cast<std::size_t>(size.x) * size.y;
  std::vector<float> values(plane * fields.size(), sim::no_value);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    for (Cell cell; cell.y < size.y; ++cell.y) {
      for (cell.x = 0; cell.x < size.x; ++cell.x)
        values[i * plane + static_cast<std::size_t>(cell.y) * size.x + cell.x] = value_in(fields[i], cell);
    }
  }
  return array_of(std::move(values),
                  {fields.size(), static_cast<std::size_t>(size.y), static_cast<std::size_t>(size.x)});
}

/// A row for each: x, y, u, v, size, kind, hue.
Array<float> shapes_of(Run& run, const std::string& name) {
  constexpr std::size_t columns = 7;
  std::size_t index = 0;
  const sim::Picture picture =
      run.use([&](Timeline& timeline) { return picture_of_layer(timeline, name, index); });
  const std::vector<sim::Shape>& shapes = picture.layers[index].shapes;
  std::vector<float> values;
  for (const sim::Shape& shape : shapes)
    values.insert(values.end(), {shape.x, shape.y, shape.u, shape.v, shape.size,
                                 static_cast<float>(shape.kind), static_cast<float>(shape.hue)});
  return array_of(std::move(values), {shapes.size(), columns});
}

std::string description_of(Timeline& timeline) {
  const sim::World& world = timeline.world();
  Value described = world.info().describe();
  described.set("values", params_object(world.info().params, world.params()));
  described.set("learners", Value(names_of(world.learners(timeline.scratch()))));
  return io::json_line(described);
}

std::pair<Names, std::vector<double>> metrics_of(Timeline& timeline) {
  return {names_of(timeline.world().info().metrics), timeline.world().metrics(timeline.scratch())};
}

std::vector<float> observation_of(Timeline& timeline, const std::string& agent) {
  const sim::World& world = timeline.world();
  std::vector<float> values(world.info().learning.observation_size());
  sim::Observation observation(values);
  world.observe(find_named("agent", agent, world.learners(timeline.scratch()))->id, observation,
                timeline.scratch());
  return values;
}

nb::bytes png_of(const ArrayIn<const std::uint8_t, 3>& pixels) {
  const Cell size{static_cast<int>(pixels.shape(1)), static_cast<int>(pixels.shape(0))};
  const std::string bytes = io::png_bytes({size, 3, {pixels.data(), pixels.data() + pixels.size()}});
  return nb::bytes(bytes.data(), bytes.size());
}

/// What the editor's viewport would show. With no `layers`, those that are shown at first.
std::vector<std::uint8_t> paint_world(const sim::World& world, sim::Scratch& scratch, Cell size,
                                      const std::optional<Names>& layers, bool is_light) {
  constexpr int longest_side = 8192;
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > longest_side)
    throw InputError(cat("size: expected sides from 1 to ", longest_side));
  const std::vector<sim::LayerSpec>& declared = world.info().layers;
  sim::View view{.layers = std::vector<bool>(declared.size()), .waits = true};
  const Bounds bounds = world.draw(view, scratch).bounds;  // With no layer, which is enough to frame it.
  view.points_per_cell =
      std::min(size.x / std::max(bounds.size().x, 1.0), size.y / std::max(bounds.size().y, 1.0));
  view.visible = bounds;
  for (std::size_t i = 0; i < declared.size(); ++i) view.layers[i] = !layers && declared[i].shown;
  for (const std::string& name : layers.value_or(Names()))
    view.layers[index_of_name("layer", name, names_of(declared))] = true;
  const sim::Picture picture = world.draw(view, scratch);
  if (picture.fault) throw ScriptError(*picture.fault);
  sim::Raster raster(size, sim::Palette::of(is_light));
  raster.draw(picture, {{{}, centre_of(size)}, bounds.centre(), view.points_per_cell});
  return raster.image().pixels;
}

}  // namespace

Run::Run(sim::Document document) : timeline_(std::move(document)) {
  constexpr std::size_t most_lines = 10'000;  // For one call.
  printed_ = timeline_.world().printed();
  if (timeline_.document().setup.tape)
    timeline_.on_complaint(
        [this](const std::string& bad_line) { printed_.push_back("Warning: " + bad_line); });
  timeline_.on_tick([this](const sim::World& world) {
    if (printed_.size() < most_lines)
      printed_.insert(printed_.end(), world.printed().begin(), world.printed().end());
  });
}

Array<std::uint8_t> picture_array(std::vector<std::uint8_t> pixels, Cell size) {
  return array_of(std::move(pixels), {static_cast<std::size_t>(size.y), static_cast<std::size_t>(size.x), 3});
}

void bind_scenes(nb::module_& module) {
  bind_drafts(module);
  nb::class_<Run>(module, "Run")
      .def("__init__",
           [](Run* run, const Draft& draft) {
             const nb::gil_scoped_release unlocked;
             new (run) Run(draft.document);
           })
      .def("tick", [](Run& run) { return run.use([](Timeline& t) { return t.tick(); }); })
      .def("hash", [](Run& run) { return run.use([](Timeline& t) { return hex_text(t.world().hash()); }); })
      .def("step",
           [](Run& run, sim::Tick ticks) {
             run.use([ticks](Timeline& t) {
               return go_to(t, t.tick() + Value(ticks).as_integer(0, sim::max_tick));
             });
           })
      .def("seek", [](Run& run, sim::Tick tick) { run.use([tick](Timeline& t) { return go_to(t, tick); }); })
      .def("apply",
           [](Run& run, const std::string& event) {
             warn_of(run.use([&](Timeline& t) { return apply_event(t, event); }));
           })
      .def("snapshot", [](Run& run) { return run.use([](Timeline& t) { return Draft{t.snapshot()}; }); })
      .def("save",
           [](Run& run, const std::string& path) {
             run.use([&](Timeline& t) {
               sim::save_scene(t.snapshot(), path);
               return true;
             });
           })
      .def("describe", [](Run& run) { return run.use(description_of); })
      .def("metrics", [](Run& run) { return run.use(metrics_of); })
      .def("observe",
           [](Run& run, const std::string& agent) {
             return run.use([&](Timeline& t) { return observation_of(t, agent); });
           })
      .def("agents", agents_of)
      .def("map", [](Run& run) { return parts_of(run.use([](Timeline& t) { return t.world().map(); })); })
      .def("fields", fields_of)
      .def("shapes", shapes_of)
      .def("picture", [](Run& run, int width, int height, const std::optional<Names>& layers, bool is_light) {
        const Cell size{width, height};
        return picture_array(
            run.use([&](Timeline& t) { return paint_world(t.world(), t.scratch(), size, layers, is_light); }),
            size);
      });
  module.def("png", png_of);
}

}  // namespace sandpit::python
