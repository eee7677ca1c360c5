#include "sandpit/core/record/detail/line_parser.hpp"

#include <set>
#include <span>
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

simdjson::dom::array items_of(Element list) {
  const auto items = json::expect<simdjson::dom::array>(list, "a list");
  if (items.size() > LineParser::most_items)
    throw InputError(cat("it is past the limit of ", LineParser::most_items, " items"));
  return items;
}

/// For a list that is of no use without all its items.
template <class Read>
void for_all_items(Element list, const Read& read) {
  std::size_t index = 0;
  for (const Element item : items_of(list)) json::within([&] { read(item); }, "item ", ++index);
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

/// For an id that is a text, or too large.
int id_made_from(const std::string& own_id) {
  return Actor::first_made_id +
         static_cast<int>(hash_bytes(own_id.data(), own_id.size()) % (Actor::first_made_id / 2));
}

void read_status(Element status, Actor& actor) {
  static const Names words{"idle", "running", "success", "failure", "skipped"};
  constexpr std::array letters{letter::idle, letter::running, letter::success, letter::failure,
                               letter::skipped};
  if (!status.is_object()) {
    const std::string_view given = json::text_of(status);
    const std::size_t bad = given.find_first_not_of(letter::all);
    if (bad != std::string::npos) throw InputError(cat("letter ", bad + 1, " is none of ", letter::all));
    actor.status = given;
    return;
  }
  std::vector<std::pair<std::string, char>> named;
  for (const auto [node, word] : json::members_of(status))
    named.emplace_back(node, letters[index_of_name("status", json::text_of(word), words)]);
  actor.status_by_name = std::move(named);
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
  for_all_items(list, [&rows](Element row) { rows.push_back(json::text_of(row)); });
  return Map::from_rows(rows);
}

std::vector<Vec2> read_points(Element list) {
  std::vector<Vec2> points;
  for_all_items(list, [&points](Element point) { points.push_back(json::point_of(point)); });
  return points;
}

void read_rows_of(sim::Section& section, Element list) {
  for_all_items(list, [&section](Element row) {
    const Value pair = json::value_of(row);
    if (pair.as_array().size() != 2) throw InputError("expected [name, value]");
    const Value& value = pair.as_array()[1];
    section.row(pair.as_array()[0].as_text(), value.is_text() ? value.as_text() : io::json_line(value));
  });
}

Value read_source(Element given) {
  if (!given.is_object()) return json::text_of(given);
  Value::Object files;
  for (const auto [tree, file] : json::members_of(given)) files.emplace_back(tree, json::text_of(file));
  return files;
}

void read_keys(Element object, Value::Object& into) {
  const simdjson::dom::object members = json::members_of(object);
  into.reserve(members.size());
  for (const auto [key, value] : members) into.emplace_back(key, json::value_of(value));
}

sim::Hue hue_of(std::string_view name) {
  return static_cast<sim::Hue>(index_of_name("colour", name == "gray" ? "grey" : name, sim::hue_names));
}

void read_unit(std::string_view key, Element value, Units& units) {
  constexpr double most = 1e9;
  if (key == "cell_size") units.cell_size = json::number_of(value);
  if (key == "origin") units.origin = json::point_of(value);
  if (key == "y") units.y_is_up = index_of_name("direction", json::text_of(value), {"down", "up"}) == 1;
  const bool is_in_range = units.cell_size >= 1 / most && units.cell_size <= most;
  if (!is_in_range) json::refuse(value, "from 1e-9 to 1e9");
  if (!is_known(units.origin)) json::refuse(value, "two numbers");
}

}  // namespace

class LineParser::Reader {
 public:
  simdjson::dom::parser parser;
  Warnings warnings;

  /// Calls `read` with the position of each key among `known`, and returns a bit for each that it took. A
  /// null is left out. `read` returns whether it has kept all that the field says, and if not, the field goes
  /// in `other`. So does an unknown one, unless there is a `home_of_unknown`.
  template <std::size_t Count, class Read>
  unsigned for_members(Element object, const std::array<std::string_view, Count>& known, OtherFields& other,
                       const Read& read, Value::Object* home_of_unknown = nullptr) {
    unsigned taken = 0;
    for (const auto member : json::members_of(object)) {
      const auto index = static_cast<std::size_t>(std::ranges::find(known, member.key) - known.begin());
      if (index == Count) {
        if (home_of_unknown == nullptr) warn_of_unknown(member.key, known);
        (home_of_unknown == nullptr ? other : *home_of_unknown)
            .emplace_back(member.key, json::value_of(member.value));
        continue;
      }
      if (member.value.is_null()) continue;
      keep_or_set_aside(member.key, member.value, other, [&] {
        if ((taken >> index & 1U) != 0) throw InputError("it is given twice");
        const bool is_kept_whole = read(index, member.value);
        taken |= 1U << index;
        return is_kept_whole;
      });
    }
    return taken;
  }

  /// An item at which `read` throws goes in `other`, under the name of the list.
  template <class Read>
  void for_items(std::string_view name, Element list, OtherFields& other, const Read& read) {
    const simdjson::dom::array items = items_of(list);
    list_ = name;
    item_ = 0;
    for (const Element item : items) {
      ++item_;
      try {
        read(item);
      } catch (const InputError& error) {
        warn_once("", cat(error.what(), "; the item is left out"));
        other.emplace_back(name, json::value_of(item));
      }
    }
    list_ = {};
  }

  Actor read_actor(Element object) {
    enum Key : std::uint8_t { id, name, at, state, team, velocity, facing, radius, own_keys, tree, status };
    static constexpr auto known =
        keys("id", "name", "at", "state", "team", "velocity", "facing", "radius", "keys", "tree", "status");
    Actor actor;
    const auto read = [&actor](std::size_t key, Element value) {
      switch (key) {
        case id: read_id(value, actor); return true;
        case name: actor.name = json::text_of(value); return true;
        case state: actor.state = json::text_of(value); return true;
        case team: actor.team = json::integer_of(value); return true;
        case own_keys: read_keys(value, actor.keys); return true;
        case tree: actor.tree = json::text_of(value); return true;
        case status: read_status(value, actor); return true;
        case at: actor.at = json::point_of(value); break;
        case velocity: actor.velocity = json::point_of(value); break;
        case facing: actor.facing = json::point_of(value); break;
        default: actor.radius = length_of(value);
      }
      return json::is_exact(value);
    };
    Value::Object more_keys;
    const unsigned taken = for_members(object, known, actor.other, read, &more_keys);
    std::ranges::move(more_keys, std::back_inserter(actor.keys));
    actor.has_place = (taken >> at & 1U) != 0;
    if (actor.id >= 0) return actor;
    if (actor.own_id.empty()) actor.own_id = actor.name;
    if (actor.own_id.empty()) throw InputError(R"(it needs an "id" or a "name")");
    actor.id = id_made_from(actor.own_id);
    return actor;
  }

  Figure read_figure(Element object) {
    enum Key : std::uint8_t { layer, kind, at, to, radius, colour, opacity, text, points, angle, color };
    static constexpr auto known =
        keys("layer", "kind", "at", "to", "radius", "colour", "opacity", "text", "points", "angle", "color");
    constexpr double full_turn = 360;
    Figure figure;
    const unsigned taken = for_members(object, known, figure.other, [&](std::size_t key, Element value) {
      switch (key) {
        case layer: figure.layer = json::text_of(value); return true;
        case kind:
          figure.kind =
              static_cast<Figure::Kind>(index_of_name("kind", json::text_of(value), Figure::kind_names));
          return true;
        case text: figure.text = json::text_of(value); return true;
        case colour:
        case color: figure.hue = hue_of(json::text_of(value)); return true;
        case opacity: figure.opacity = std::min(length_of(value), 1.0); return length_of(value) <= 1;
        case angle:
          figure.angle = std::min(length_of(value), full_turn);
          return length_of(value) <= full_turn;
        case at: figure.at = json::point_of(value); break;
        case to: figure.to = json::point_of(value); break;
        case radius: figure.radius = length_of(value); break;
        default: figure.points = read_points(value);
      }
      return json::is_exact(value);
    });
    static const std::array<std::vector<Key>, 9> needs{{{kind, at, radius},
                                                        {at, radius},
                                                        {at, to},
                                                        {at, to},
                                                        {at, to},
                                                        {points},
                                                        {points},
                                                        {at, to, angle},
                                                        {at, text}}};  // One with no kind is left a disc.
    for (const Key needed : needs[static_cast<int>(figure.kind)]) {
      if ((taken >> needed & 1U) != 0) continue;
      // One that is there has had its warning, or is a number that went wrong in the game.
      if (figure.is_whole && object[known[needed]].error() != simdjson::SUCCESS)
        warn_once("", cat("it needs ", quote(known[needed]), ", and is not drawn"));
      figure.is_whole = false;
      figure.other.emplace_back(known[needed], Value());
    }
    return figure;
  }

  sim::Section read_section(Element object, OtherFields& other) {
    enum Key : std::uint8_t { title, text, rows };
    sim::Section section;
    for_members(object, keys("title", "text", "rows"), other, [&section](std::size_t key, Element value) {
      if (key == title) section.title = json::text_of(value);
      if (key == text) section.text = json::text_of(value);
      if (key == rows) read_rows_of(section, value);
      return true;
    });
    return section;
  }

  Explanation read_explanation(Element object) {
    enum Key : std::uint8_t { agent, why, shapes, sections };
    static constexpr auto known = keys("agent", "why", "shapes", "sections");
    Explanation read;
    Actor subject;
    const auto add_figure = [&](Element one) { read.figures.push_back(read_figure(one)); };
    const auto add_section = [&](Element one) { read.sections.push_back(read_section(one, read.other)); };
    const unsigned taken = for_members(object, known, read.other, [&](std::size_t key, Element value) {
      if (key == agent) read_id(value, subject);
      if (key == why) read.why = json::text_of(value);
      if (key == shapes) for_all_items(value, add_figure);
      if (key == sections) for_all_items(value, add_section);
      return true;
    });
    if ((taken >> agent & 1U) == 0) throw InputError(R"(it needs an "agent")");
    read.agent = subject.id >= 0 ? subject.id : id_made_from(subject.own_id);
    return read;
  }

  /// What is wrong within it goes in `other`, under "map".
  void read_map(Element object, Changes& changes, OtherFields& other) {
    enum Key : std::uint8_t { rows, cells };
    OtherFields within;
    for_members(object, keys("rows", "cells", "format", "version"), within,
                [&](std::size_t key, Element value) {
                  if (key == rows) changes.map = read_rows(value);
                  if (key == cells)
                    for_items("cells", value, within,
                              [&](Element cell) { changes.cells.push_back(read_cell(cell)); });
                  return true;
                });
    if (!within.empty()) other.emplace_back("map", std::move(within));
  }

  void read_metrics(Element object, Frame& frame) {
    const simdjson::dom::object members = json::members_of(object);
    list_ = "metrics";
    item_ = 0;
    for (const auto metric : members) {
      keep_or_set_aside(metric.key, metric.value, frame.other_metrics, [&] {
        bool flag = false;
        const bool is_flag = metric.value.get(flag) == simdjson::SUCCESS;
        frame.metrics.emplace_back(metric.key,
                                   is_flag ? static_cast<double>(flag) : json::number_of(metric.value));
        return json::is_exact(metric.value);
      });
    }
    list_ = {};
  }

  void read_log(Element given, Frame& frame) {
    const auto add = [&frame](Element line) { frame.log.emplace_back(json::text_of(line)); };
    if (given.is_string()) {
      add(given);
    } else {
      for_items("log", given, frame.other, add);
    }
  }

  void keep_stray_bytes(const json::Parsed& parsed, OtherFields& other) {
    if (parsed.stray_bytes.empty()) return;
    if (is_news(stray_bytes_field))
      warn("", "the text is not valid UTF-8, so some of its letters cannot be shown");
    other.emplace_back(stray_bytes_field, to_base64(parsed.stray_bytes));
  }

 private:
  template <class Read>
  void keep_or_set_aside(std::string_view key, Element value, OtherFields& other, const Read& read) {
    bool is_kept_whole = false;
    try {
      is_kept_whole = read();
    } catch (const InputError& error) {
      warn_once(key, cat(error.what(), "; the field is left out"));
    }
    if (!is_kept_whole) other.emplace_back(key, json::value_of(value));
  }

  void warn_of_unknown(std::string_view key, std::span<const std::string_view> known) {
    if (is_news(key))
      warn("", cat("there is no key ", quote(key), "; there are ", join({known.begin(), known.end()})));
  }

  void warn_once(std::string_view key, const std::string& problem) {
    if (is_news(key)) warn(key, problem);
  }

  /// A game repeats its mistake in every frame, so only the first time counts.
  bool is_news(std::string_view key) {
    constexpr std::size_t most_warnings = 20;
    return warned_of_.size() < most_warnings && warned_of_.insert(cat(list_, ".", key)).second;
  }

  void warn(std::string_view key, const std::string& problem) {
    std::string place;
    if (!list_.empty()) place = item_ == 0 ? cat(list_, ": ") : cat(list_, ": item ", item_, ": ");
    if (!key.empty()) place += cat(item_ == 0 && !list_.empty() ? quote(key) : std::string(key), ": ");
    warnings.push_back(place + problem);
  }

  std::string_view list_;  ///< The one that is being read, if any.
  std::size_t item_ = 0;   ///< Of that list, from 1; or 0 if its items have names.
  std::set<std::string> warned_of_;
};

LineParser::LineParser() : reader_(std::make_unique<Reader>()) {}
LineParser::~LineParser() = default;
Warnings LineParser::take_warnings() { return std::exchange(reader_->warnings, {}); }

OtherFields LineParser::read_header(std::string_view line, Units& units, Changes& changes) {
  enum Key : std::uint8_t { format, version, map, trees, source };
  static constexpr auto known =
      keys("format", "version", "map", "trees", "source", "cell_size", "origin", "y");
  const json::Parsed parsed = json::parse(reader_->parser, line);
  Value identity = Value::Object();
  for (const auto [key, value] : json::members_of(parsed.root)) {
    if (key == known[format] || key == known[version]) identity.set(key, json::value_of(value));
  }
  io::check_header(identity, recording_format);
  for (const auto member : json::members_of(parsed.root)) {
    if (!member.value.is_null())
      json::within([&] { read_unit(member.key, member.value, units); }, member.key);
  }
  OtherFields other;
  reader_->keep_stray_bytes(parsed, other);
  reader_->for_members(parsed.root, known, other, [&](std::size_t key, Element value) {
    if (key == map) reader_->read_map(value, changes, other);
    if (key == trees) read_keys(value, changes.trees);
    if (key == source) changes.source = read_source(value);
    return key != source;  // So that it is compared.
  });
  return other;
}

void LineParser::read_frame(std::string_view line, Frame& frame, Changes& changes) {
  enum Key : std::uint8_t { time, agents, shapes, explanations, metrics, log, map, trees };
  static constexpr auto known =
      keys("time", "agents", "shapes", "explanations", "metrics", "log", "map", "trees");
  frame.clear();
  changes = {};
  Reader& reader = *reader_;
  const json::Parsed parsed = json::parse(reader.parser, line);
  std::string_view format;
  if (json::members_of(parsed.root)["format"].get(format) == simdjson::SUCCESS && format == recording_format)
    throw InputError("this is a second header; start a new file for each run");
  reader.keep_stray_bytes(parsed, frame.other);
  const auto add_actor = [&](Element one) { frame.actors.push_back(reader.read_actor(one)); };
  const auto add_figure = [&](Element one) { frame.figures.push_back(reader.read_figure(one)); };
  const auto add_explanation = [&](Element one) {
    frame.explanations.push_back(reader.read_explanation(one));
  };
  reader.for_members(parsed.root, known, frame.other, [&](std::size_t key, Element value) {
    switch (key) {
      case time: frame.time = json::number_of(value); return json::is_exact(value);
      case agents: reader.for_items(known[agents], value, frame.other, add_actor); break;
      case shapes: reader.for_items(known[shapes], value, frame.other, add_figure); break;
      case explanations: reader.for_items(known[explanations], value, frame.other, add_explanation); break;
      case metrics: reader.read_metrics(value, frame); break;
      case log: reader.read_log(value, frame); break;
      case map: reader.read_map(value, changes, frame.other); break;
      default: read_keys(value, changes.trees);
    }
    return true;
  });
}

}  // namespace sandpit::record
