#include "sandpit/core/record/detail/line_parser.hpp"

#include <set>
#include <utility>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/record/detail/json_elements.hpp"

namespace sandpit::record {
namespace {

using json::Element;

static_assert(LineParser::padding >= simdjson::SIMDJSON_PADDING);

template <class... Names>
constexpr std::array<std::string_view, sizeof...(Names)> keys(const Names&... names) {
  return {names...};
}

template <class Read>
void for_items(Element list, const Read& read) {
  const auto items = json::expect<simdjson::dom::array>(list, "a list");
  if (items.size() > LineParser::most_items)
    throw InputError(cat("it is past the limit of ", LineParser::most_items, " items"));
  std::size_t index = 0;
  for (const Element item : items) json::within([&] { read(item); }, "item ", ++index);
}

void read_id(Element id, Actor& actor) {
  double number = -1;
  const bool is_small = id.get(number) == simdjson::SUCCESS && number >= 0 && number < Actor::first_made_id;
  if (is_small && number == std::floor(number)) {
    actor.id = static_cast<int>(number);
  } else if (id.is_string()) {
    actor.own_id = json::text_of(id);
  } else if (id.is_number()) {
    actor.own_id = simdjson::minify(id);
  } else {
    json::refuse(id, "a number or text");
  }
}

void read_status(Element status, Actor& actor) {
  static const Names words{"idle", "running", "success", "failure", "skipped"};
  constexpr std::array letters{letter::idle, letter::running, letter::success, letter::failure,
                               letter::skipped};
  if (!status.is_object()) {
    actor.status = json::text_of(status);
    const std::size_t bad = actor.status.find_first_not_of(letter::all);
    if (bad != std::string::npos) throw InputError(cat("letter ", bad + 1, " is none of ", letter::all));
    return;
  }
  for (const auto [node, word] : json::members_of(status))
    actor.status_by_name.emplace_back(node, letters[index_of_name("status", json::text_of(word), words)]);
}

double length_of(Element element) {
  const double number = json::number_of(element);
  if (number < 0) json::refuse(element, "0 or more");
  return number;
}

CellChange read_cell(Element element) {
  const Value given = json::value_of(element);
  const Value::Array& items = given.as_array();
  if (items.size() != 3) throw InputError(R"(expected [x, y, "#"])");
  const std::string& symbol = items[2].as_text();
  const std::optional<Terrain> terrain = symbol.size() == 1 ? terrain_of(symbol[0]) : std::nullopt;
  if (!terrain) throw InputError(cat("expected #, . or 2 to 9, but found ", quote(symbol)));
  const auto coordinate = [&items](int axis) {
    return static_cast<int>(items[axis].as_integer(0, Map::max_side - 1));
  };
  return {{coordinate(0), coordinate(1)}, *terrain};
}

Map read_rows(Element list) {
  std::vector<std::string_view> rows;
  for_items(list, [&rows](Element row) { rows.push_back(json::text_of(row)); });
  return Map::from_rows(rows);
}

}  // namespace

class LineParser::Reader {
 public:
  simdjson::dom::parser parser;
  Warnings warnings;

  /// Calls `read` with the position of each key among `known`, and returns a bit for each. A null is left
  /// out.
  template <std::size_t Count, class Read>
  unsigned for_members(Element object, const std::array<std::string_view, Count>& known, const Read& read) {
    unsigned seen = 0;
    for (const auto member : json::members_of(object)) {
      const auto index = static_cast<std::size_t>(std::ranges::find(known, member.key) - known.begin());
      if (index == Count) note_unknown(member.key, {known.begin(), known.end()});
      if (index == Count || member.value.is_null()) continue;
      if ((seen >> index & 1U) != 0) throw InputError(cat("the key ", quote(member.key), " is given twice"));
      seen |= 1U << index;
      json::within([&] { read(index, member.value); }, member.key);
    }
    return seen;
  }

  void read_actor(Element object, Actor& actor) {
    enum Key : std::uint8_t { id, name, at, state, team, velocity, facing, radius, own_keys, tree, status };
    static constexpr auto known =
        keys("id", "name", "at", "state", "team", "velocity", "facing", "radius", "keys", "tree", "status");
    const unsigned seen = for_members(object, known, [&](std::size_t key, Element value) {
      switch (key) {
        case id: read_id(value, actor); break;
        case name: actor.name = json::text_of(value); break;
        case at: actor.at = json::point_of(value); break;
        case state: actor.state = json::text_of(value); break;
        case team: actor.team = json::integer_of(value); break;
        case velocity: actor.velocity = json::point_of(value); break;
        case facing: actor.facing = json::point_of(value); break;
        case radius: actor.radius = length_of(value); break;
        case own_keys: read_keys(json::members_of(value), actor.keys); break;
        case tree: actor.tree = json::text_of(value); break;
        default: read_status(value, actor);
      }
    });
    actor.has_place = (seen >> at & 1U) != 0;
    if (actor.id >= 0) return;
    if (actor.own_id.empty()) actor.own_id = actor.name;
    if (actor.own_id.empty()) throw InputError(R"(it needs an "id" or a "name")");
    const std::uint64_t hash = hash_bytes(actor.own_id.data(), actor.own_id.size());
    actor.id = Actor::first_made_id + static_cast<int>(hash % (Actor::first_made_id / 2));
  }

  void read_figure(Element object, Figure& figure) {
    enum Key : std::uint8_t { layer, kind, at, to, radius, colour, opacity, text, points, angle, color };
    static constexpr auto known =
        keys("layer", "kind", "at", "to", "radius", "colour", "opacity", "text", "points", "angle", "color");
    const unsigned seen = for_members(object, known, [&](std::size_t key, Element value) {
      switch (key) {
        case layer: figure.layer = json::text_of(value); break;
        case kind:
          figure.kind =
              static_cast<Figure::Kind>(index_of_name("kind", json::text_of(value), Figure::kind_names));
          break;
        case at: figure.at = json::point_of(value); break;
        case to: figure.to = json::point_of(value); break;
        case radius: figure.radius = length_of(value); break;
        case opacity: figure.opacity = std::min(length_of(value), 1.0); break;
        case text: figure.text = json::text_of(value); break;
        case points:
          for_items(value, [&](Element point) { figure.points.push_back(json::point_of(point)); });
          break;
        case angle: figure.angle = std::min(length_of(value), 360.0); break;
        default: figure.hue = hue_of(json::text_of(value));
      }
    });
    static const std::array<std::vector<Key>, 9> needs{{{at, radius},
                                                        {at, radius},
                                                        {at, to},
                                                        {at, to},
                                                        {at, to},
                                                        {points},
                                                        {points},
                                                        {at, to, angle},
                                                        {at, text}}};
    if ((seen >> kind & 1U) == 0) throw InputError(R"(it needs a "kind")");
    for (const Key needed : needs[static_cast<int>(figure.kind)]) {
      // One that is there as null is a number that went wrong in the game, and no reason to lose the frame.
      if ((seen >> needed & 1U) == 0 && object[known[needed]].error() != simdjson::SUCCESS)
        throw InputError(cat("it needs ", quote(known[needed])));
    }
  }

  void read_map(Element object, Changes& changes) {
    for_members(object, keys("rows", "cells", "format", "version"), [&](std::size_t key, Element value) {
      if (key == 0) changes.map = read_rows(value);
      if (key == 1) for_items(value, [&](Element cell) { changes.cells.push_back(read_cell(cell)); });
    });
  }

  static void read_trees(Element object, Changes& changes) {
    read_keys(json::members_of(object), changes.trees);
  }

  static void read_metrics(Element object, Frame& frame) {
    for (const auto metric : json::members_of(object)) {
      json::within(
          [&] {
            bool flag = false;
            const bool is_flag = metric.value.get(flag) == simdjson::SUCCESS;
            frame.metrics.emplace_back(metric.key,
                                       is_flag ? static_cast<double>(flag) : json::number_of(metric.value));
          },
          metric.key);
    }
  }

  static void read_log(Element given, Frame& frame) {
    const auto add = [&frame](Element line) { frame.log.emplace_back(json::text_of(line)); };
    given.is_string() ? add(given) : for_items(given, add);
  }

 private:
  static void read_keys(simdjson::dom::object object, Value::Object& into) {
    into.reserve(object.size());
    for (const auto [key, value] : object) into.emplace_back(key, json::value_of(value));
  }

  sim::Hue hue_of(std::string_view name) {
    const auto found = std::ranges::find(colour_names, name == "gray" ? "grey" : name);
    if (found != colour_names.end()) return static_cast<sim::Hue>(found - colour_names.begin());
    note_unknown(name, colour_names, "colour");
    return sim::Hue::ink;
  }

  void note_unknown(std::string_view name, const Names& known, const char* what = "key") {
    constexpr std::size_t most_noted = 20;
    if (noted_.size() < most_noted && noted_.emplace(name).second)
      warnings.push_back(cat("there is no ", what, " ", quote(name), "; there are ", join(known)));
  }

  std::set<std::string> noted_;
};

LineParser::LineParser() : reader_(std::make_unique<Reader>()) {}
LineParser::~LineParser() = default;
Warnings LineParser::take_warnings() { return std::exchange(reader_->warnings, {}); }

void LineParser::read_header(std::string_view line, Units& units, Changes& changes) {
  enum Key : std::uint8_t { format, version, map, trees, cell_size, origin, y };
  static constexpr auto known = keys("format", "version", "map", "trees", "cell_size", "origin", "y");
  const Element root = json::parse(reader_->parser, line);
  Value identity = Value::Object();
  for (const auto [key, value] : json::members_of(root)) {
    if (key == known[format] || key == known[version]) identity.set(key, json::value_of(value));
  }
  io::check_header(identity, recording_format);
  reader_->for_members(root, known, [&](std::size_t key, Element value) {
    constexpr double most = 1e9;
    if (key == map) reader_->read_map(value, changes);
    if (key == trees) Reader::read_trees(value, changes);
    if (key == cell_size) units.cell_size = json::number_of(value);
    if (key == origin) units.origin = json::point_of(value);
    if (key == y) units.y_is_up = index_of_name("direction", json::text_of(value), {"down", "up"}) == 1;
    if (units.cell_size < 1 / most || units.cell_size > most) json::refuse(value, "from 1e-9 to 1e9");
    if (!is_known(units.origin)) json::refuse(value, "two numbers");
  });
}

void LineParser::read_frame(std::string_view line, Frame& frame, Changes& changes) {
  enum Key : std::uint8_t { time, agents, shapes, metrics, log, map, trees, format };
  static constexpr auto known = keys("time", "agents", "shapes", "metrics", "log", "map", "trees", "format");
  frame.time = unknown;
  frame.actors.clear();
  frame.figures.clear();
  frame.metrics.clear();
  frame.log.clear();
  changes = {};
  Reader& reader = *reader_;
  reader.for_members(json::parse(reader.parser, line), known, [&](std::size_t key, Element value) {
    switch (key) {
      case time: frame.time = json::number_of(value); break;
      case agents:
        for_items(value, [&](Element one) { reader.read_actor(one, frame.actors.emplace_back()); });
        break;
      case shapes:
        for_items(value, [&](Element one) { reader.read_figure(one, frame.figures.emplace_back()); });
        break;
      case metrics: Reader::read_metrics(value, frame); break;
      case log: Reader::read_log(value, frame); break;
      case map: reader.read_map(value, changes); break;
      case trees: Reader::read_trees(value, changes); break;
      default: throw InputError("this is a second header; start a new file for each run");
    }
  });
}

}  // namespace sandpit::record
