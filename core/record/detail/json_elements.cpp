#include "sandpit/core/record/detail/json_elements.hpp"

#include "sandpit/core/io/json.hpp"

namespace sandpit::record::json {
namespace {

constexpr std::string_view infinity = "Infinity";

std::string_view without_sign(std::string_view number) {
  return number.substr(number.starts_with('-') ? 1 : 0);
}

bool is_huge_integer(std::string_view word) {
  const std::string_view digits = without_sign(word);
  constexpr std::size_t fewest_digits = 19;
  return digits.size() >= fewest_digits && digits.find_first_not_of("0123456789") == std::string_view::npos &&
         !parse_integer(word);
}

/// Such as 1e999.
bool is_past_any_double(std::string_view word) {
  const bool is_numeral = word.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
  return is_numeral && word.find_first_of("eE") != std::string_view::npos &&
         std::isinf(std::strtod(std::string(word).c_str(), nullptr));
}

/// The length of the escape with which `text` starts, and whether that is half of a UTF-16 pair on its own.
std::pair<std::size_t, bool> escape_at(std::string_view text) {
  constexpr std::size_t unit_size = 6;
  constexpr std::uint64_t first_half = 0xD800;
  constexpr std::uint64_t second_half = 0xDC00;
  const auto half_at = [](std::string_view rest) {
    return rest.starts_with("\\u") ? parse_hex(rest.substr(2, 4)).value_or(0) & 0xFC00 : 0;
  };
  const std::uint64_t half = half_at(text);
  if (half != first_half && half != second_half) return {2, false};
  const bool is_paired = half == first_half && half_at(text.substr(unit_size)) == second_half;
  return {is_paired ? 2 * unit_size : unit_size, !is_paired};
}

/// Mends the words that Python, C and GDScript print for what JSON, or its parser, has no number for.
std::string mended_word(std::string_view given) {
  const std::string word = lower_case(without_sign(given));
  if (word == "nan" || word == "nan(ind)") return "null";
  if (word == "inf" || word == "infinity" || is_past_any_double(word))
    return cat(given.starts_with('-') ? "\"-" : "\"", infinity, '"');
  return is_huge_integer(given) ? cat('"', given, '"') : std::string(given);
}

std::string with_values_mended(std::string_view line) {
  std::string mended;
  bool is_in_text = false;
  while (!line.empty()) {
    auto [size, is_half_a_letter] =
        is_in_text && line[0] == '\\' ? escape_at(line) : std::pair<std::size_t, bool>(1, false);
    if (is_half_a_letter) mended += '\\';  // So it is kept as it was spelled.
    if (line[0] == '"') is_in_text = !is_in_text;
    if (!is_in_text) size = std::max<std::size_t>(line.find_first_of("\"[]{},: \t"), 1);
    const std::string_view piece = line.substr(0, size);
    mended += is_in_text ? std::string(piece) : mended_word(piece);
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

Parsed parse(simdjson::dom::parser& parser, std::string_view line) {
  Parsed parsed;
  if (parser.parse(line.data(), line.size(), false).get(parsed.root) == simdjson::SUCCESS) return parsed;
  const std::string text = with_broken_utf8_replaced(line);
  const auto is_beyond_ascii = [](unsigned char byte) { return byte > 0x7F; };
  if (text != line) std::ranges::copy_if(line, std::back_inserter(parsed.stray_bytes), is_beyond_ascii);
  const std::string mended = with_values_mended(text);
  if (parser.parse(mended).get(parsed.root) == simdjson::SUCCESS) return parsed;
  const std::string plain = in_plain_json(mended);
  if (const auto error = parser.parse(plain).get(parsed.root))
    throw InputError(simdjson::error_message(error));
  return parsed;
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

double number_of(Element element) {
  double number = unknown;
  if (element.get(number) == simdjson::SUCCESS) return number;
  if (element.is_null()) return unknown;
  const std::string_view word = element.is_string() ? text_of(element) : "";
  if (without_sign(word) == infinity || word == "NaN") return unknown;
  if (!is_huge_integer(word)) refuse(element, "a number");
  return parse_number(word).value_or(unknown);
}

bool is_exact(Element element) {
  using Type = simdjson::dom::element_type;
  constexpr std::int64_t largest = std::int64_t{1} << 53;
  bool are_all_exact = true;
  switch (element.type()) {
    case Type::INT64: {
      const std::int64_t number = element.get_int64().value_unsafe();
      return number >= -largest && number <= largest;
    }
    case Type::UINT64:
    case Type::STRING: return false;
    case Type::ARRAY:
      for (const Element item : expect<simdjson::dom::array>(element, "a list"))
        are_all_exact = are_all_exact && is_exact(item);
      return are_all_exact;
    case Type::OBJECT:
      for (const auto member : members_of(element)) are_all_exact = are_all_exact && is_exact(member.value);
      return are_all_exact;
    default: return true;
  }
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
