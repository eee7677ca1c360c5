#include "sandpit/core/bt/blackboard.hpp"

#include <algorithm>
#include <cmath>

#include "sandpit/core/base/params.hpp"

namespace sandpit::bt {

namespace {

bool is_point(const Value::Array& items) {
  return items.size() == 2 && std::ranges::all_of(items, &Value::is_number);
}

Vec2 checked_point(Vec2 point) {
  for (const double coordinate : {point.x, point.y}) {
    if (!(std::abs(coordinate) <= farthest_coordinate))
      throw InputError(
          cat(coordinate, " is outside the range ", -farthest_coordinate, " to ", farthest_coordinate));
  }
  return point;
}

void check_list_size(const Value::Array& items) {
  if (items.size() > List::most_items)
    throw InputError(cat("a list has at most ", List::most_items, " items"));
}

Datum listed_datum_from(const Value& item) {
  Datum datum = datum_from(item);
  if (!can_be_listed(datum)) throw InputError("a list can hold neither lists nor null, but for 3D points");
  return datum;
}

List list_from(const Value::Array& items) {
  check_list_size(items);
  List list;
  for (const Value& item : items) list.items.push_back(datum_value(listed_datum_from(item)));
  return list;
}

/// While loading, `datum` is first given that type.
template <class Held>
Held& held_in(Datum& datum, const Archive& a) {
  return a.is_loading() ? datum.emplace<Held>() : std::get<Held>(datum);
}

/// As it lies, which saves copying it into a Value and out again.
void transient_fields(Archive& a, Datum& datum) {
  DatumType type = type_of(datum);
  a("type", type);
  switch (type) {
    case DatumType::any: held_in<std::monostate>(datum, a); break;
    case DatumType::boolean: a("flag", held_in<bool>(datum, a)); break;
    case DatumType::number: a("number", held_in<double>(datum, a)); break;
    case DatumType::point: a("point", held_in<Vec2>(datum, a)); break;
    case DatumType::text: a("text", held_in<std::string>(datum, a)); break;
    case DatumType::agent: a("agent", held_in<AgentId>(datum, a).id); break;
    case DatumType::list: a("items", held_in<List>(datum, a).items); break;
    default: throw InputError("a key has an unknown type");
  }
  if (!a.is_loading()) return;
  if (const auto* point = std::get_if<Vec2>(&datum)) checked_point(*point);
  if (const auto* agent = std::get_if<AgentId>(&datum); agent != nullptr && agent->id < 0)
    throw InputError("an agent's id is negative");
  if (const auto* list = std::get_if<List>(&datum)) {
    check_list_size(list->items);
    for (const Value& item : list->items) listed_datum_from(item);
  }
}

}  // namespace

Datum datum_from(const Value& value) {
  if (value.is_null()) return {};
  if (value.is_bool()) return value.as_bool();
  if (value.is_number()) return value.as_number();
  if (value.is_text()) return value.as_text();
  if (value.is_array() && is_point(value.as_array()))
    return checked_point({value.as_array()[0].as_number(), value.as_array()[1].as_number()});
  if (value.is_array()) return list_from(value.as_array());
  if (const Value* list = value.find("list")) return list_from(list->as_array());
  if (value.find("agent") != nullptr)
    return AgentId{static_cast<int>(value.integer_at("agent", 0, std::numeric_limits<int>::max()))};
  throw InputError(
      R"(expected true, false, a number, text, [x, y], a list or {"agent": id}, found an object)");
}

Value datum_value(const Datum& datum) {
  switch (type_of(datum)) {
    case DatumType::boolean: return std::get<bool>(datum);
    case DatumType::number: return std::get<double>(datum);
    case DatumType::point: return value_of(std::get<Vec2>(datum));
    case DatumType::text: return std::get<std::string>(datum);
    case DatumType::agent: return Value::Object{{"agent", std::get<AgentId>(datum).id}};
    case DatumType::list: {
      const Value::Array& items = std::get<List>(datum).items;
      return is_point(items) ? Value(Value::Object{{"list", items}}) : Value(items);
    }
    case DatumType::any: break;
  }
  return {};
}

std::optional<std::array<double, 3>> as_point_3d(const Datum& datum) {
  const auto* list = std::get_if<List>(&datum);
  if (list == nullptr || list->items.size() != 3 || !std::ranges::all_of(list->items, &Value::is_number))
    return std::nullopt;
  return std::array{list->items[0].as_number(), list->items[1].as_number(), list->items[2].as_number()};
}

bool can_be_listed(const Datum& datum) {
  return type_of(datum) == DatumType::list ? as_point_3d(datum).has_value()
                                           : type_of(datum) != DatumType::any;
}

std::optional<double> as_number(const Datum& datum) {
  if (const auto* number = std::get_if<double>(&datum)) return *number;
  if (const auto* flag = std::get_if<bool>(&datum)) return *flag ? 1 : 0;
  const auto* text = std::get_if<std::string>(&datum);
  if (text == nullptr) return std::nullopt;
  const std::string word = lower_case(trim(*text));
  return word == "true" ? 1 : word == "false" ? 0 : parse_number(word);
}

std::string key_for_team(std::string_view name, int team) {
  return name.starts_with(team_prefix) ? cat("$team", team, ".", name.substr(team_prefix.size()))
                                       : std::string(name);
}

std::optional<int> team_of_key(std::string_view name) {
  constexpr std::size_t digit = team_prefix.size() - 1;
  if (!name.starts_with("$team") || name.size() <= digit + 1 || name[digit + 1] != '.') return std::nullopt;
  const int team = name[digit] - '0';
  return team >= 0 && team < team_count ? std::optional(team) : std::nullopt;
}

void Entry::fields(Archive& a) {
  if (a.is_transient()) {
    transient_fields(a, value);
    a("writes", writes);
    a("is_whole", is_whole);
    a("changed", changed);
    return;
  }
  Value saved = datum_value(value);
  if (writes > 0 || is_whole)
    saved = Value::Object{{"held", std::move(saved)}, {"writes", writes}, {"is_whole", is_whole}};
  a("value", saved);
  if (a.is_loading()) {
    const bool is_plain = saved.find("held") == nullptr;
    value = datum_from(is_plain ? saved : saved.at("held"));
    writes = is_plain ? 0 : saved.integer_at("writes", 0, std::numeric_limits<std::uint32_t>::max());
    is_whole = !is_plain && saved.at("is_whole").as_bool();
  }
  a("changed", changed);
}

Blackboard blackboard_for(const Keys& keys) {
  Blackboard board;
  board.reserve(keys.size());
  for (const KeySpec& key : keys) board.push_back({key.initial});
  return board;
}

Blackboard carried_over(const Blackboard& board, const Keys& before, const Keys& after) {
  Blackboard carried = blackboard_for(after);
  for (std::size_t i = 0; i < after.size(); ++i) {
    const auto old = std::ranges::find(before, after[i].name, &KeySpec::name);
    if (old != before.end() && old->type == after[i].type && old->initial == after[i].initial)
      carried[i] = board[old - before.begin()];
  }
  return carried;
}

}  // namespace sandpit::bt
