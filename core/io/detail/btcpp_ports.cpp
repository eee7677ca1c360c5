#include "sandpit/core/io/detail/btcpp_ports.hpp"

#include <cmath>

#include "sandpit/core/io/json.hpp"

namespace sandpit::io::btcpp {
namespace {

/// A port's text as its type wants it; nothing if that cannot be.
std::optional<Value> typed(const std::string& text, const ParamSpec& spec) {
  const bool must_be_constant =
      spec.type == ParamType::choice || spec.is_constant || (spec.is_script && spec.type == ParamType::text);
  if (bt::key_in(text)) return must_be_constant ? std::nullopt : std::optional<Value>(text);
  if (spec.type == ParamType::text || spec.type == ParamType::choice) return text;
  if (spec.type == ParamType::boolean) return flag_from(text);
  if (spec.type != ParamType::integer && spec.type != ParamType::number) return attribute_value(text);
  const auto number = parse_number(trim(text));
  if (!number) return std::nullopt;
  const Value value = attribute_value(cat(*number));
  const bool fits =
      *number >= spec.min && *number <= spec.max && (spec.type == ParamType::number || value.is_integer());
  return fits ? std::optional(value) : std::nullopt;
}

/// The library reads as much of a text as is a number, so that 0.5f is 0.5.
std::optional<double> leading_number(std::string_view text) {
  constexpr std::size_t longest_number = 64;
  for (std::size_t size = std::min(text.size(), longest_number); size > 0; --size) {
    if (const std::optional<double> number = parse_number(text.substr(0, size))) return number;
  }
  return std::nullopt;
}

/// The number within our port's range that runs as theirs does. An export still has the file's own text.
double with_same_effect(double number, const ParamSpec& spec) {
  if (spec.type == ParamType::integer) number = std::trunc(number);
  // Only -1 is for ever, and any other count below 1 allows no run.
  if (spec.name == "times" && number < -1) return 0;
  // Nav2 counts retries without a sign, and a negative rate gives a period that has always passed.
  const bool acts_as_largest = number < 0 && (spec.name == "number_of_retries" || spec.name == "hz");
  return acts_as_largest ? spec.max : std::clamp(number, spec.min, spec.max);
}

/// For a node that both sides have, which stays that node whatever number it is given.
std::optional<Value> their_value(const std::string& text, const ParamSpec& spec) {
  const bool is_status = std::ranges::count(spec.choices, "SUCCESS") > 0;
  if (is_status) return text;
  const bool is_numeric = spec.type == ParamType::integer || spec.type == ParamType::number;
  const std::optional<double> number = is_numeric ? leading_number(text) : std::nullopt;
  return typed(number ? cat(with_same_effect(*number, spec) + 0.0) : text, spec);
}

/// As seconds where that means the same, and otherwise with the unit.
bool read_milliseconds(const std::string& text, const bt::NodeType& type, const ParamSpec& spec,
                       Value::Object& params) {
  constexpr double unsigned_range = 0x1p32;  // Theirs has no sign, so -1 is the longest time.
  std::optional<double> number = leading_number(text);
  if (number && *number < 0) *number += unsigned_range;
  const bool keeps_unit = !number || (*number == 0 && type.name == "Timeout");  // Theirs then has no timer.
  const std::optional<Value> value = their_value(keeps_unit ? text : cat(*number / 1000), spec);
  if (value) params.emplace_back(spec.name, *value);
  if (keeps_unit) params.emplace_back("unit", "ms");
  return value.has_value();
}

}  // namespace

std::optional<std::string> take(Value::Object& attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &Value::Object::value_type::first);
  if (found == attributes.end()) return std::nullopt;
  std::string text = found->second.as_text();
  attributes.erase(found);
  return text;
}

std::optional<bool> flag_from(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word == "true" || word == "1") return true;
  return word == "false" || word == "0" ? std::optional(false) : std::nullopt;
}

std::string with_own_name(const std::string& text, std::string_view port) {
  return trim(text) == "{=}" || text == "=" ? cat("{", port, "}") : text;
}

Value own_value(const std::string& text) {
  try {
    if (text.starts_with('[') || text.starts_with("{\"") || text == "{}") return parse_json(text);
  } catch (const InputError&) {
    return text;
  }
  return attribute_value(text);
}

bool read_port(const bt::NodeType& type, const ParamSpec& spec, const Spelling* spelling,
               Value::Object& attributes, Value::Object& params) {
  const Port* port = spelling != nullptr ? spelling->port(spec.name) : nullptr;
  Names names{spec.name};
  if (port != nullptr) names.insert(names.end(), {port->version_4, port->version_3});
  if (port != nullptr && spec.name == "success_count") names.emplace_back("threshold");
  for (const std::string& name : names) {
    const std::optional<std::string> given = take(attributes, name);
    if (!given) continue;
    // Groot writes an empty attribute for a port that is not set.
    const bool is_unset = spelling != nullptr && given->empty() && spec.type != ParamType::any;
    if (is_unset && !spec.required) return true;
    const std::string text = with_own_name(*given, name);
    if (port != nullptr && port->is_milliseconds && name != spec.name)
      return read_milliseconds(text, type, spec, params);
    const bool takes_anything = spelling == nullptr && spec.type == ParamType::any;
    const std::optional<Value> value = takes_anything        ? own_value(text)
                                       : spelling != nullptr ? their_value(text, spec)
                                                             : typed(text, spec);
    if (value) params.emplace_back(spec.name, *value);
    return value.has_value();
  }
  return !spec.required;
}

}  // namespace sandpit::io::btcpp
