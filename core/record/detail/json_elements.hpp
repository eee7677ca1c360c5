#pragma once

#include <simdjson.h>

#include "sandpit/core/record/detail/frame.hpp"

/// simdjson's elements as our own types, with errors in our own words. Each throws InputError.
namespace sandpit::record::json {

using Element = simdjson::dom::element;

/// Takes JSON as games really write it: also with NaN and Infinity, which become null, and with text that is
/// not UTF-8. `simdjson::SIMDJSON_PADDING` bytes after `line` must be readable.
Element parse(simdjson::dom::parser& parser, std::string_view line);

Value value_of(Element element);
[[noreturn]] void refuse(Element found, const char* expected);

template <class Type>
Type expect(Element element, const char* expected) {
  Type result{};
  if (element.get(result) != simdjson::SUCCESS) refuse(element, expected);
  return result;
}

inline std::string_view text_of(Element element) { return expect<std::string_view>(element, "text"); }
inline simdjson::dom::object members_of(Element element) {
  return expect<simdjson::dom::object>(element, "an object");
}
inline double number_of(Element element) {
  return element.is_null() ? unknown : expect<double>(element, "a number");
}
int integer_of(Element element);
/// [x, y] or {"x": x, "y": y}.
Vec2 point_of(Element element);

/// As `at_place`, but it spends nothing on the place's name unless there is an error.
template <class Action, class... Parts>
void within(const Action& action, const Parts&... place) {
  try {
    action();
  } catch (const InputError& error) {
    throw InputError(cat(place..., ": ", error.what()));
  }
}

}  // namespace sandpit::record::json
