#include "sandpit/core/base/params.hpp"

#include <algorithm>

namespace sandpit {
namespace {

/// Wide enough for a drag that leaves the largest map, and small enough for any loop over it.
constexpr int farthest_coordinate = 32'000;

const Value::Array& pair_from(const Value& value) {
  if (!value.is_array() || value.as_array().size() != 2)
    throw InputError(cat("expected [x, y], found ", value.describe()));
  return value.as_array();
}

void check_range(double number, double min, double max) {
  if (!(number >= min && number <= max))
    throw InputError(cat(number, " is outside the range ", min, " to ", max));
}

Value normal_form(const ParamSpec& spec, const Value& value) {
  switch (spec.type) {
    case ParamType::boolean: return value.as_bool();
    case ParamType::integer:
      return value.as_integer(static_cast<std::int64_t>(spec.min), static_cast<std::int64_t>(spec.max));
    case ParamType::number: check_range(value.as_number(), spec.min, spec.max); return value.as_number();
    case ParamType::choice: {
      const std::string name = value.is_number() ? value.describe() : value.as_text();
      return spec.choices[index_of_name("choice", name, spec.choices)];
    }
    case ParamType::text: return value.as_text();
    case ParamType::cell: return value_of(cell_from(value));
    case ParamType::point: return value_of(point_from(value));
    case ParamType::cells: {
      Value::Array cells;
      for (const Value& cell : value.as_array()) cells.push_back(value_of(cell_from(cell)));
      return cells;
    }
    case ParamType::any: break;
  }
  return value;
}

/// Text that does not fit stays text, so that `normal_form` can say what was expected.
Value loose_value(std::string_view text) {
  if (const auto number = parse_integer(text)) return *number;
  if (const auto number = parse_number(text)) return *number;
  if (text == "true" || text == "false") return text == "true";
  const auto pieces = split(text, ',');
  if (pieces.size() == 2 && parse_number(pieces[0]))
    return Value::Array{loose_value(pieces[0]), loose_value(pieces[1])};
  return text;
}

}  // namespace

bool when_holds(std::string_view when, const std::function<Value(std::string_view)>& value_of_name) {
  if (when.empty()) return true;
  const auto sides = split(when, '=');
  return std::ranges::count(split(sides[1], '|'), plain_text(value_of_name(sides[0]))) > 0;
}

bool when_holds(std::string_view when, const ParamSpecs& specs, const ParamValues& values) {
  return when_holds(when, [&](std::string_view name) { return values[index_of_param(specs, name)]; });
}

Value value_of(Cell cell) { return Value::Array{cell.x, cell.y}; }
Value value_of(Vec2 point) { return Value::Array{point.x, point.y}; }

Cell cell_from(const Value& value) {
  const auto coordinate = [](const Value& item) {
    return static_cast<int>(item.as_integer(-farthest_coordinate, farthest_coordinate));
  };
  return {coordinate(pair_from(value)[0]), coordinate(pair_from(value)[1])};
}

Vec2 point_from(const Value& value) {
  for (const Value& item : pair_from(value))
    check_range(item.as_number(), -farthest_coordinate, farthest_coordinate);
  return {pair_from(value)[0].as_number(), pair_from(value)[1].as_number()};
}

Cell parse_cell(std::string_view text) {
  const Value value = loose_value(text);
  if (!value.is_array()) throw InputError(cat("expected X,Y, found ", quote(text)));
  return cell_from(value);
}

std::string plain_text(const Value& value) {
  if (value.is_text()) return value.as_text();
  if (!value.is_array()) return value.describe();
  Names items;
  for (const Value& item : value.as_array()) items.push_back(plain_text(item));
  return join(items, ",");
}

Value ParamSpec::checked(const Value& value) const {
  return at_place(name, [&] { return normal_form(*this, value); });
}

Value ParamSpec::parse(std::string_view text) const {
  if (type == ParamType::text) return checked(text);
  text = trim(text);
  if (type == ParamType::choice) return checked(text);
  if (type == ParamType::boolean) {
    const std::string word = lower_case(text);
    if (word == "true" || word == "on" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "off" || word == "no" || word == "0") return false;
  }
  const bool numeric = type == ParamType::integer || type == ParamType::number;
  return checked(numeric && !parse_number(text) ? Value(text) : loose_value(text));
}

Value ParamSpec::describe() const {
  const bool ranged = type == ParamType::integer || type == ParamType::number;
  return Value::Object{{"name", name},
                       {"type", param_type_names[static_cast<int>(type)]},
                       {"default", default_value},
                       {"min", ranged ? Value(min) : Value()},
                       {"max", ranged ? Value(max) : Value()},
                       {"choices", Value(choices)},
                       {"unit", unit},
                       {"help", help},
                       {"restarts", restarts}};
}

ParamValues defaults_of(const ParamSpecs& specs) {
  ParamValues values;
  for (const ParamSpec& spec : specs) values.push_back(spec.default_value);
  return values;
}

std::size_t index_of_param(const ParamSpecs& specs, std::string_view name) {
  return find_named("parameter", name, specs) - specs.data();
}

Value params_object(const ParamSpecs& specs, const ParamValues& values) {
  Value::Object object;
  for (std::size_t i = 0; i < specs.size(); ++i) object.emplace_back(specs[i].name, values[i]);
  return object;
}

void read_params(const ParamSpecs& specs, const Value& object, ParamValues& values, Warnings& warnings) {
  object.warn_of_unknown_keys(names_of(specs), warnings);
  for (std::size_t i = 0; i < specs.size(); ++i) {
    if (specs[i].required) object.at(specs[i].name);
    if (const Value* given = object.find(specs[i].name)) values[i] = specs[i].checked(*given);
  }
}

const Value* Declarer::bind(ParamSpec&& spec, ParamType type, Value initial) {
  if (values_ != nullptr) return &(*values_)[next_++];
  spec.type = type;
  spec.group = group_;
  spec.default_value = std::move(initial);
  specs_.push_back(std::move(spec));
  return nullptr;
}

void Declarer::operator()(bool& member, ParamSpec spec) {
  if (const Value* value = bind(std::move(spec), ParamType::boolean, member)) member = value->as_bool();
}

void Declarer::operator()(int& member, ParamSpec spec) {
  if (const Value* value = bind(std::move(spec), ParamType::integer, member))
    member = static_cast<int>(value->as_integer());
}

void Declarer::operator()(double& member, ParamSpec spec) {
  if (const Value* value = bind(std::move(spec), ParamType::number, member)) member = value->as_number();
}

void Declarer::operator()(std::string& member, ParamSpec spec) {
  const ParamType type = spec.choices.empty() ? ParamType::text : ParamType::choice;
  if (const Value* value = bind(std::move(spec), type, member)) member = value->as_text();
}

void Declarer::operator()(Cell& member, ParamSpec spec) {
  if (const Value* value = bind(std::move(spec), ParamType::cell, value_of(member)))
    member = cell_from(*value);
}

void Declarer::operator()(Vec2& member, ParamSpec spec) {
  if (const Value* value = bind(std::move(spec), ParamType::point, value_of(member)))
    member = point_from(*value);
}

void Declarer::operator()(std::vector<Cell>& member, ParamSpec spec) {
  const Value* value = bind(std::move(spec), ParamType::cells, Value::Array());
  if (value == nullptr) return;
  for (const Value& cell : value->as_array()) member.push_back(cell_from(cell));
}

void Declarer::operator()(Value& member, ParamSpec spec) {
  if (const Value* value = bind(std::move(spec), ParamType::any, member)) member = *value;
}

std::size_t Declarer::choose(std::size_t initial, ParamSpec spec) {
  const Names choices = spec.choices;
  std::string name = choices[initial];
  (*this)(name, std::move(spec));
  return std::ranges::find(choices, name) - choices.begin();
}

}  // namespace sandpit
