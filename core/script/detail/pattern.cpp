#include "sandpit/core/script/detail/pattern.hpp"

#include <algorithm>
#include <locale>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::script::detail {
namespace {

using LetterSet = std::bitset<256>;

LetterSet only(char letter) { return LetterSet().set(static_cast<unsigned char>(letter)); }

/// What a % and that letter stand for.
const LetterSet& escaped_by(char letter) {
  static const auto table = [] {
    using Type = std::ctype_base;
    constexpr std::array<std::pair<char, Type::mask>, 10> classes{{{'a', Type::alpha},
                                                                   {'c', Type::cntrl},
                                                                   {'d', Type::digit},
                                                                   {'g', Type::graph},
                                                                   {'l', Type::lower},
                                                                   {'p', Type::punct},
                                                                   {'s', Type::space},
                                                                   {'u', Type::upper},
                                                                   {'w', Type::alnum},
                                                                   {'x', Type::xdigit}}};
    constexpr int ascii_letters = 128;
    const auto& types = std::use_facet<std::ctype<char>>(std::locale::classic());
    std::array<LetterSet, 256> sets;
    for (std::size_t code = 0; code < sets.size(); ++code) sets[code].set(code);
    for (const auto& [name, mask] : classes) {
      LetterSet& set = sets[static_cast<unsigned char>(name)];
      set.reset();
      for (int code = 0; code < ascii_letters; ++code) set[code] = types.is(mask, static_cast<char>(code));
      sets[static_cast<unsigned char>(types.toupper(name))] = ~set;
    }
    return sets;
  }();
  return table[static_cast<unsigned char>(letter)];
}

char take_letter(std::string_view& rest, const char* lack) {
  if (rest.empty()) throw InputError(cat("malformed pattern (", lack, ")"));
  const char letter = rest.front();
  rest.remove_prefix(1);
  return letter;
}

bool take_prefix(std::string_view& rest, std::string_view prefix) {
  const bool has = rest.starts_with(prefix);
  if (has) rest.remove_prefix(prefix.size());
  return has;
}

/// After its [. A ] in the first place is a letter.
LetterSet take_set(std::string_view& rest) {
  constexpr const char* lack = "missing ']'";
  const bool is_inverted = take_prefix(rest, "^");
  LetterSet letters;
  do {
    const char first = take_letter(rest, lack);
    if (first == '%') {
      letters |= escaped_by(take_letter(rest, lack));
    } else if (rest.size() > 1 && rest[0] == '-' && rest[1] != ']') {
      const auto low = static_cast<unsigned char>(first);
      const auto high = static_cast<unsigned char>(rest[1]);
      letters |= (~LetterSet() << low) & (~LetterSet() >> (letters.size() - 1 - high));
      rest.remove_prefix(2);
    } else {
      letters |= only(first);
    }
  } while (!take_prefix(rest, "]"));
  return is_inverted ? ~letters : letters;
}

LetterSet take_class(std::string_view& rest) {
  const char first = take_letter(rest, "");
  if (first == '.') return ~LetterSet();
  if (first == '%') return escaped_by(take_letter(rest, "ends with '%'"));
  return first == '[' ? take_set(rest) : only(first);
}

}  // namespace

Pattern::Pattern(std::string_view pattern, bool can_anchor, Budget& budget) : budget_(budget) {
  constexpr int instructions_a_letter = 5;
  budget.charge(instructions_a_letter * std::ssize(pattern));
  is_anchored_ = can_anchor && take_prefix(pattern, "^");
  items_.reserve(pattern.size());
  std::vector<int> open_captures;
  while (!pattern.empty()) read_item(pattern, open_captures);
  if (!open_captures.empty()) throw InputError("unfinished capture");
}

bool Pattern::read_special(std::string_view& rest, const std::vector<int>& open_captures) {
  if (rest == "$") {
    rest = {};
    items_.push_back({Kind::end});
  } else if (take_prefix(rest, "%b")) {
    const char opener = take_letter(rest, "missing arguments to '%b'");
    items_.push_back(
        {.kind = Kind::balanced, .opener = opener, .closer = take_letter(rest, "missing arguments to '%b'")});
  } else if (take_prefix(rest, "%f")) {
    if (!take_prefix(rest, "[")) throw InputError("missing '[' after '%f' in pattern");
    items_.push_back({Kind::frontier, take_set(rest)});
  } else if (rest.size() > 1 && rest[0] == '%' && rest[1] >= '0' && rest[1] <= '9') {
    const int index = rest[1] - '1';
    if (index < 0 || index >= capture_count_ ||
        std::ranges::find(open_captures, index) != open_captures.end())
      throw InputError(cat("invalid capture index %", index + 1, " in pattern"));
    rest.remove_prefix(2);
    items_.push_back({.kind = Kind::repeat_capture, .capture = index});
  } else {
    return false;
  }
  return true;
}

void Pattern::read_item(std::string_view& rest, std::vector<int>& open_captures) {
  if (take_prefix(rest, "(")) {
    if (capture_count_ == most_captures) throw InputError("too many captures");
    captures_[capture_count_].is_position = rest.starts_with(')');
    open_captures.push_back(capture_count_);
    items_.push_back({.kind = Kind::open, .capture = capture_count_++});
  } else if (take_prefix(rest, ")")) {
    if (open_captures.empty()) throw InputError("invalid pattern capture");
    items_.push_back({.kind = Kind::close, .capture = open_captures.back()});
    open_captures.pop_back();
  } else if (!read_special(rest, open_captures)) {
    const LetterSet letters = take_class(rest);
    const bool repeats_once = take_prefix(rest, "+");
    if (repeats_once) items_.push_back({Kind::one, letters});
    const Kind kind = repeats_once || take_prefix(rest, "*") ? Kind::most
                      : take_prefix(rest, "-")               ? Kind::fewest
                      : take_prefix(rest, "?")               ? Kind::optional
                                                             : Kind::one;
    items_.push_back({kind, letters});
  }
}

std::optional<std::size_t> Pattern::pass_balanced(const Item& item, std::size_t at) {
  if (at == text_.size() || text_[at] != item.opener) return std::nullopt;
  int depth = 1;
  std::size_t end = at + 1;
  for (; depth > 0 && end < text_.size(); ++end)
    depth += text_[end] == item.closer ? -1 : text_[end] == item.opener ? 1 : 0;
  budget_.charge(static_cast<std::int64_t>(end - at) / 2);
  return depth == 0 ? std::optional(end) : std::nullopt;
}

std::optional<std::size_t> Pattern::pass(const Item& item, std::size_t at) {
  const auto only_if = [](bool holds, std::size_t end) { return holds ? std::optional(end) : std::nullopt; };
  Capture& capture = captures_[item.capture];
  switch (item.kind) {
    case Kind::open: return capture.start = at;
    case Kind::close: return capture.end = at;
    case Kind::end: return only_if(at == text_.size(), at);
    case Kind::balanced: return pass_balanced(item, at);
    case Kind::frontier: {
      // Beyond both ends lie zero bytes.
      const bool was_inside = at > 0 ? has_letter(item, at - 1) : item.letters[0];
      const bool is_inside = at < text_.size() ? has_letter(item, at) : item.letters[0];
      return only_if(!was_inside && is_inside, at);
    }
    case Kind::repeat_capture: {
      const std::string_view earlier = text_.substr(capture.start, capture.end - capture.start);
      budget_.charge(std::ssize(earlier) / 32);
      return only_if(!capture.is_position && text_.substr(at).starts_with(earlier), at + earlier.size());
    }
    default: return only_if(has_letter(item, at), at + 1);
  }
}

std::optional<std::size_t> Pattern::match_repeat(std::size_t item, std::size_t at, int depth) {
  constexpr int deepest = 200;
  if (depth > deepest) throw InputError("pattern too complex");
  const Item& repeated = items_[item];
  if (repeated.kind == Kind::fewest) {
    for (;; ++at) {
      if (const auto end = match(item + 1, at, depth + 1)) return end;
      if (!has_letter(repeated, at)) return std::nullopt;
    }
  }
  const std::size_t farthest = repeated.kind == Kind::optional ? at + 1 : text_.size();
  std::size_t next = at;
  while (next < farthest && has_letter(repeated, next)) ++next;
  budget_.charge(static_cast<std::int64_t>(next - at) / 2);
  for (; next > at; --next) {
    if (const auto end = match(item + 1, next, depth + 1)) return end;
  }
  return match(item + 1, at, depth + 1);
}

std::optional<std::size_t> Pattern::match(std::size_t item, std::size_t at, int depth) {
  for (; item < items_.size(); ++item) {
    budget_.charge(2);
    const Kind kind = items_[item].kind;
    if (kind == Kind::optional || kind == Kind::most || kind == Kind::fewest) {
      if (has_letter(items_[item], at)) return match_repeat(item, at, depth);
      continue;
    }
    const std::optional<std::size_t> end = pass(items_[item], at);
    if (!end) return std::nullopt;
    at = *end;
  }
  return at;
}

std::optional<Pattern::Capture> Pattern::search(std::string_view text, std::size_t from,
                                                std::size_t barred_end) {
  text_ = text;
  for (std::size_t start = from; start <= text.size(); ++start) {
    const std::optional<std::size_t> end = match(0, start, 0);
    if (end && *end != barred_end) return Capture{start, *end};
    if (is_anchored_) break;
  }
  return std::nullopt;
}

}  // namespace sandpit::script::detail
