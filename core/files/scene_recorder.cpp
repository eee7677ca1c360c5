#include "sandpit/core/files/scene_recorder.hpp"

#include "sandpit/core/bt/status_letters.hpp"
#include "sandpit/core/io/compression.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"

namespace sandpit::sim {
namespace {

/// A drawing needs no more digits, and they would double the file.
double rounded(double number) { return std::round(number * 1000) / 1000; }
Value drawn_point(Vec2 point) { return value_of(Vec2{rounded(point.x), rounded(point.y)}); }

class ShapeList {
 public:
  Value::Array shapes;

  void add_layer(const std::string& name, const Layer& layer) {
    layer_ = name;
    add_fans(layer.triangles);
    for (const Shape& shape : layer.shapes) add_shape(shape);
    for (const Label& label : layer.labels)
      add("text", label.color.hue, label.color.alpha, {{"at", drawn_point(label.at)}, {"text", label.text}});
  }

 private:
  static double opacity_of(std::uint8_t alpha) { return alpha / 255.0; }

  void add(const char* kind, Hue hue, double opacity, Value::Object members) {
    members.insert(members.begin(), {{"layer", layer_}, {"kind", kind}});
    members.emplace_back("colour", hue_names[static_cast<int>(hue)]);
    members.emplace_back("opacity", rounded(opacity));
    shapes.emplace_back(std::move(members));
  }

  void add_fans(const std::vector<Vertex>& corners) {
    const auto point = [&corners](std::size_t i) { return Vec2{corners[i].x, corners[i].y}; };
    for (std::size_t next = 0; next < corners.size();) {
      const std::size_t first = next;
      Value::Array points{drawn_point(point(first)), drawn_point(point(first + 1))};
      do {
        points.push_back(drawn_point(point(next + 2)));
        next += 3;
      } while (next < corners.size() && point(next) == point(first) && point(next + 1) == point(next - 1));
      add("polygon", corners[first].hue, opacity_of(corners[first].alpha), {{"points", points}});
    }
  }

  void add_shape(const Shape& shape) {
    using Kind = ShapeKind;
    const Vec2 at{shape.x, shape.y};
    const Vec2 second{shape.u, shape.v};
    const bool is_filled = shape.stroke == 0;
    const double opacity = opacity_of(shape.alpha);
    if (shape.kind == Kind::disc)
      return add(is_filled ? "disc" : "circle", shape.hue, opacity,
                 {{"at", drawn_point(at)}, {"radius", rounded(shape.size)}});
    if (shape.kind == Kind::line || shape.kind == Kind::arrow)
      return add(shape.kind == Kind::line ? "line" : "arrow", shape.hue, opacity,
                 {{"at", drawn_point(at)}, {"to", drawn_point(second)}});
    const Vec2 across = unit_or({-second.y, second.x}) * shape.size;
    Value::Array points{drawn_point(at - second + across), drawn_point(at - second - across)};
    if (shape.kind == Kind::box) points.push_back(drawn_point(at + second - across));
    points.push_back(drawn_point(at + second + (shape.kind == Kind::box ? across : Vec2())));
    if (!is_filled) points.push_back(Value(points.front()));
    add(is_filled ? "polygon" : "path", shape.hue, opacity, {{"points", points}});
  }

  std::string layer_;
};

View first_view(const World& world) {
  View view{.waits = true};
  for (const LayerSpec& layer : world.info().layers) view.layers.push_back(layer.shown);
  return view;
}

Value::Array shapes_of(const World& world, const Picture& picture) {
  const std::vector<LayerSpec>& layers = world.info().layers;
  ShapeList list;
  for (std::size_t i = 0; i < layers.size(); ++i) list.add_layer(layers[i].name, picture.layers[i]);
  return std::move(list.shapes);
}

Value section_value(const Section& section) {
  Value::Array rows;
  for (const auto& [name, value] : section.rows) rows.emplace_back(Value::Array{name, value});
  Value written = Value::Object{{"title", section.title}};
  if (!section.text.empty()) written.set("text", section.text);
  written.set("rows", std::move(rows));
  return written;
}

/// For each agent, what selecting it would show.
Value::Array explanations_of(const World& world, Scratch& scratch) {
  std::vector<int> ids;
  world.visit_agents(scratch, [&ids](const Agent& agent) { ids.push_back(agent.id); });
  View view = first_view(world);
  view.explains_only = true;
  Value::Array explanations;
  for (const int id : ids) {
    view.selection = Selection{.agent = id};
    const Picture picture = world.draw(view, scratch);
    Value::Array sections;
    for (const Section& section : world.inspect(view, scratch).sections)
      sections.push_back(section_value(section));
    Value explanation = Value::Object{{"agent", id}};
    if (!picture.notices.empty()) explanation.set("why", picture.notices.front().text);
    explanation.set("shapes", shapes_of(world, picture));
    explanation.set("sections", std::move(sections));
    explanations.push_back(std::move(explanation));
  }
  return explanations;
}

Value::Array agents_of(const World& world, Scratch& scratch, bool names_agents_in_keys) {
  std::map<int, std::string> names;
  if (names_agents_in_keys)
    world.visit_agents(scratch, [&names](const Agent& agent) { names[agent.id] = agent.name; });
  const auto key_value = [&names](const bt::Entry& entry) {
    const auto* held = std::get_if<bt::AgentId>(&entry.value);
    const bool has_name = held != nullptr && names.contains(held->id);
    return has_name ? Value(names.at(held->id)) : bt::datum_value(entry.value);
  };
  Value::Array agents;
  world.visit_agents(scratch, [&](const Agent& agent) {
    Value::Object members{{"id", agent.own_id.empty() ? Value(agent.id) : Value(agent.own_id)},
                          {"name", agent.name},
                          {"team", agent.team},
                          {"at", value_of(agent.position)},
                          {"velocity", value_of(agent.velocity)},
                          {"radius", 0},
                          {"state", agent.state}};
    const bt::Mind* mind = world.forest() != nullptr ? world.population()->find(agent.id) : nullptr;
    if (mind != nullptr) {
      const bt::Tree& tree = world.forest()->trees[mind->tree];
      Value::Object keys;
      for (std::size_t i = 0; i < tree.keys.size(); ++i)
        keys.emplace_back(tree.keys[i].name, key_value(mind->board[i]));
      const bt::Keys& shared = world.forest()->shared_keys;
      for (std::size_t i = 0; i < shared.size(); ++i)
        keys.emplace_back(shared[i].name, key_value(world.population()->shared[i]));
      members.emplace_back("keys", std::move(keys));
      members.emplace_back("tree", world.forest()->names[mind->tree]);
      members.emplace_back("status", bt::status_letters(tree, *mind, world.tick()));
    }
    agents.emplace_back(std::move(members));
  });
  return agents;
}

Value metrics_of(const World& world, Scratch& scratch) {
  Value::Object metrics;
  for (const double value : world.metrics(scratch))
    metrics.emplace_back(world.info().metrics[metrics.size()].name, value);
  return metrics;
}

Value step_value(const bt::Tree& tree, int step) {
  const bt::Node& origin = *tree.origins[step];
  Value node = bt::node_value({.type = origin.type, .name = origin.name, .params = origin.params});
  Value children;
  for (int child = 0; child < tree.steps[step].child_count; ++child)
    children.push(step_value(tree, tree.steps[step].first_child + child));
  if (!children.is_null()) node.set("children", std::move(children));
  return node;
}

}  // namespace

SceneRecorder::SceneRecorder(const std::string& path)
    : extension_(io::extension_of(path)),
      unwritten_(io::json_line(io::file_header(recording_format)) + "\n") {
  if (io::is_regular_file(path) && !platform::is_stream(path)) {
    replacement_.emplace(path);
  } else {
    new_file_.emplace(path, platform::File::Mode::overwrite);
  }
}

SceneRecorder::SceneRecorder(const std::string& path, const Value& source)
    : new_file_(std::in_place, path, platform::File::Mode::overwrite),
      extension_(io::extension_of(path)),
      is_for_game_(true) {
  Value header = io::file_header(recording_format);
  if (!source.is_null()) header.set("source", source);
  unwritten_ = io::json_line(header) + "\n";
  flush();
}

void SceneRecorder::add_changes(const World& world, Value& line) {
  const Map map = world.map().without_links();  // A recording has those as shapes.
  if (!map.same_size(map_)) {
    line.set("map", io::map_value(map));
  } else if (map != map_) {
    Value cells;
    for (const Cell cell : map.cells_changed_since(map_))
      cells.push(Value::Array{cell.x, cell.y, cat(symbol_of(map.at(cell)))});
    line.set("map", Value::Object{{"cells", cells}});
  }
  map_ = map;

  Value trees;
  for (std::size_t i = 0; world.forest() != nullptr && i < world.forest()->trees.size(); ++i) {
    const bt::Tree& tree = world.forest()->trees[i];
    const std::string& name = world.forest()->names[i];
    if (std::exchange(trees_[name], tree.source) != tree.source) trees.set(name, step_value(tree, 0));
  }
  if (!trees.is_null()) line.set("trees", std::move(trees));
}

void SceneRecorder::add(const World& world, Scratch& scratch, double seconds, Names log) {
  const double seconds_between_flushes = is_for_game_ ? 0.25 : 0.1;
  constexpr std::size_t most_unwritten = std::size_t{1} << 20;
  Value line = Value::Object{{"time", seconds}};
  add_changes(world, line);
  line.set("agents", agents_of(world, scratch, is_for_game_));
  line.set("shapes", shapes_of(world, world.draw(first_view(world), scratch)));
  if (is_for_game_) line.set("explanations", explanations_of(world, scratch));
  try {
    line.set("metrics", metrics_of(world, scratch));
  } catch (const ScriptError& error) {
    if (!is_for_game_) throw;
    log.emplace_back(error.what());  // A game never asks for its metrics, so this is where to say it.
  }
  if (!log.empty()) line.set("log", Value(log));
  unwritten_ += io::json_line(line) + "\n";
  if (unwritten_.size() > most_unwritten || since_flush_.seconds() > seconds_between_flushes) flush();
}

void SceneRecorder::flush() {
  since_flush_.restart();
  const std::string text = std::exchange(unwritten_, {});
  if (text.empty()) return;
  const std::string bytes = extension_ == ".zst"  ? io::zstd_compress(text)
                            : extension_ == ".gz" ? io::gzip_compress(text)
                                                  : text;
  replacement_ ? replacement_->write(bytes) : new_file_->write(bytes);
}

void SceneRecorder::flush_unless_compressed() {
  if (extension_ != ".zst" && extension_ != ".gz") flush();
}

void SceneRecorder::finish() {
  flush();
  if (replacement_) replacement_->finish();
}

}  // namespace sandpit::sim
