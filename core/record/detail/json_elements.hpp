#pragma once

#include <simdjson.h>

#include "sandpit/core/record/detail/frame.hpp"

/// simdjson's elements as our own types, with errors in our own words. Each throws InputError.
namespace sandpit::record::json {

using Element = simdjson::dom::element;

struct Parsed {
  Element root;
  /// Empty unless the line is not UTF-8. Then it is all its bytes beyond ASCII, since `root` has lost some.
  std::string stray_bytes;
};

/// Takes JSON as games really write it. NaN becomes null; Infinity, and whole numbers past 64 bits, become
/// texts that `number_of` takes; and bytes that are not UTF-8 become U+FFFD. `simdjson::SIMDJSON_PADDING`
/// bytes after `line` must be readable.
Parsed parse(simdjson::dom::parser& parser, std::string_view line);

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
double number_of(Element element);
/// Whether `number_of` gives a number, or each in a point or a list, with nothing lost.
bool is_exact(Element element);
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
