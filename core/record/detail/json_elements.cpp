#include "sandpit/core/record/detail/json_elements.hpp"

#include "sandpit/core/io/json.hpp"

namespace sandpit::record::json {
namespace {

/// The words that Python, C and GDScript print for what JSON has no number for.
std::string with_null_for_nan(std::string_view line) {
  std::string mended;
  bool is_in_text = false;
  while (!line.empty()) {
    std::size_t size = is_in_text && line[0] == '\\' ? 2 : 1;
    if (line[0] == '"') is_in_text = !is_in_text;
    if (!is_in_text) size = std::max<std::size_t>(line.find_first_of("\"[]{},: \t"), 1);
    const std::string_view piece = line.substr(0, size);
    const std::string word = is_in_text ? "" : lower_case(piece.substr(piece.starts_with('-') ? 1 : 0));
    const bool is_no_number = word == "nan" || word == "nan(ind)" || word == "inf" || word == "infinity";
    mended += is_no_number ? "null" : piece;
    line.remove_prefix(piece.size());
  }
  return mended;
}

/// Our usual parser takes comments, and says where a fault is.
std::string in_plain_json(std::string_view line) {
  try {
    return io::json_line(io::parse_json(line));
  } catch (const InputError& error) {
    constexpr std::string_view own_line = "line 1, ";
    const std::string_view message = error.what();
    throw InputError(std::string(message.substr(message.starts_with(own_line) ? own_line.size() : 0)));
  }
}

}  // namespace

Element parse(simdjson::dom::parser& parser, std::string_view line) {
  Element root;
  if (parser.parse(line.data(), line.size(), false).get(root) == simdjson::SUCCESS) return root;
  const std::string mended = with_null_for_nan(with_broken_utf8_replaced(line));
  if (parser.parse(mended).get(root) == simdjson::SUCCESS) return root;
  const std::string plain = in_plain_json(mended);
  if (const auto error = parser.parse(plain).get(root)) throw InputError(simdjson::error_message(error));
  return root;
}

Value value_of(Element element) {
  using Type = simdjson::dom::element_type;
  switch (element.type()) {
    case Type::INT64: return element.get_int64().value_unsafe();
    case Type::UINT64:
      return simdjson::minify(element);  // As text, since a double would lose its last digits.
    case Type::DOUBLE: return number_of(element);
    case Type::STRING: return text_of(element);
    case Type::BOOL: return element.get_bool().value_unsafe();
    case Type::ARRAY: {
      const auto list = expect<simdjson::dom::array>(element, "a list");
      Value::Array items;
      items.reserve(list.size());
      for (const Element item : list) items.push_back(value_of(item));
      return items;
    }
    case Type::OBJECT: {
      Value::Object members;
      for (const auto [key, member] : members_of(element)) members.emplace_back(key, value_of(member));
      return members;
    }
    default: return {};
  }
}

void refuse(Element found, const char* expected) {
  const std::string what = found.is_array()    ? "a list"
                           : found.is_object() ? "an object"
                                               : value_of(found).describe();
  throw InputError(cat("expected ", expected, ", but found ", what));
}

int integer_of(Element element) {
  constexpr double largest = 1e9;
  const auto number = expect<double>(element, "a whole number");
  if (number != std::floor(number) || std::abs(number) > largest)
    refuse(element, "a whole number within ±1,000,000,000");
  return static_cast<int>(number);
}

Vec2 point_of(Element element) {
  simdjson::dom::array pair;
  if (element.get(pair) == simdjson::SUCCESS) {
    if (pair.size() != 2)
      throw InputError(cat("expected [x, y], but found ", pair.size(),
                           " items; of a 3D place, give the two axes of the ground"));
    auto item = pair.begin();
    const double x = number_of(*item);
    return {x, number_of(*++item)};
  }
  Element x;
  Element y;
  if (element["x"].get(x) != simdjson::SUCCESS || element["y"].get(y) != simdjson::SUCCESS ||
      members_of(element).size() != 2)
    refuse(element, "[x, y]");
  return {number_of(x), number_of(y)};
}

}  // namespace sandpit::record::json
