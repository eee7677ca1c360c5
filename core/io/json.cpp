#include "sandpit/core/io/json.hpp"

#include <algorithm>
#include <cmath>

namespace sandpit::io {
namespace {

constexpr std::size_t line_width = 110;

/// The JSON library spells a tab or a carriage return otherwise. It cannot take this one's place, since the
/// fingerprints in saved sweeps and the hashes in saves of version 1 cover this spelling.
void append_text(std::string& out, std::string_view text) {
  const auto needs_escape = [](unsigned char byte) { return byte < ' ' || byte == '"' || byte == '\\'; };
  const std::string sound = with_broken_utf8_replaced(text);
  out += '"';
  for (auto rest = sound.begin();; ++rest) {
    const auto plain = rest;
    rest = std::find_if(rest, sound.end(), needs_escape);
    out.append(plain, rest);
    if (rest == sound.end()) break;
    if (*rest == '\n') {
      out += "\\n";
    } else if (*rest < ' ') {
      out += "\\u" + hex_text(*rest).substr(12);
    } else {
      out += {'\\', *rest};
    }
  }
  out += '"';
}

void append_scalar(std::string& out, const Value& value) {
  if (value.is_text()) {
    append_text(out, value.as_text());
  } else if (value.is_number() && !std::isfinite(value.as_number())) {
    out += "null";
  } else {
    const std::string text = value.describe();
    out += text == "-0" ? "-0.0" : text;  // "-0" would be read as a whole number, and lose its sign.
  }
}

/// Gives up, returning false, once `out` is longer than `limit`.
bool append_line(std::string& out, const Value& value, std::string_view gap, std::size_t limit) {
  const bool object = value.is_object();
  if (!object && !value.is_array()) {
    append_scalar(out, value);
    return out.size() <= limit;
  }
  out += object ? '{' : '[';
  const std::size_t count = object ? value.as_object().size() : value.as_array().size();
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) out += cat(",", gap);
    if (object) {
      append_text(out, value.as_object()[i].first);
      out += cat(":", gap);
    }
    if (out.size() > limit) return false;
    if (!append_line(out, object ? value.as_object()[i].second : value.as_array()[i], gap, limit))
      return false;
  }
  out += object ? '}' : ']';
  return out.size() <= limit;
}

bool is_short_item(const Value& item) {
  return item.is_number() || (item.is_array() && item.as_array().size() <= 4 &&
                              std::ranges::all_of(item.as_array(), &Value::is_number));
}

/// Texts read best one above the other, as the lines of a page or of a picture.
bool holds_lines(const Value& value) {
  if (value.is_object())
    return std::ranges::any_of(value.as_object(),
                               [](const auto& member) { return holds_lines(member.second); });
  return value.is_array() && value.as_array().size() > 1 && value.as_array()[0].is_text();
}

void append_indented(std::string& out, const Value& value, std::size_t indent) {
  const std::size_t start = out.size();
  if (!value.is_array() && !value.is_object()) return append_scalar(out, value);
  if (indent > 0 && !holds_lines(value) && append_line(out, value, " ", out.rfind('\n') + line_width)) return;
  out.resize(start);
  const std::string margin = "\n" + std::string(indent + 2, ' ');
  if (value.is_object()) {
    out += '{';
    for (const auto& [key, member] : value.as_object()) {
      out += out.size() == start + 1 ? margin : "," + margin;
      append_text(out, key);
      out += ": ";
      append_indented(out, member, indent + 2);
    }
  } else {
    out += '[';
    const bool packed = std::ranges::all_of(value.as_array(), is_short_item);
    std::size_t line_start = 0;
    for (const Value& item : value.as_array()) {
      const bool first = out.size() == start + 1;
      if (!first && packed && out.size() - line_start < line_width - 20) {
        out += ", ";
      } else {
        line_start = out.size();
        out += first ? margin : "," + margin;
      }
      if (packed) {
        append_line(out, item, " ", std::string::npos);
      } else {
        append_indented(out, item, indent + 2);
      }
    }
  }
  out += margin.substr(0, indent + 1) + (value.is_object() ? '}' : ']');
}

}  // namespace

std::string json_line(const Value& value) {
  std::string out;
  append_line(out, value, "", std::string::npos);
  return out;
}

std::string json_text(const Value& value) {
  std::string out;
  append_indented(out, value, 0);
  return out + '\n';
}

Value file_header(std::string_view format) { return Value::Object{{"format", format}, {"version", 1}}; }

std::string format_of(const Value& file) {
  const Value* format = file.find("format");
  return format != nullptr && format->is_text() ? format->as_text() : "";
}

void check_header(const Value& file, std::string_view format) { check_header(file, format, 1); }

int check_header(const Value& file, std::string_view format, int newest_version) {
  if (file.text_at("format") != format) {
    throw InputError(cat("format: expected ", quote(format), ", found ", quote(file.text_at("format"))));
  }
  const std::int64_t version = file.read("version", [](const Value& value) { return value.as_integer(); });
  if (version < 1) throw InputError(cat("version: ", format, " has no version ", version));
  if (version > newest_version) {
    throw InputError(cat("version: ", format, " version ", version,
                         " is newer than this sandpit, which reads up to version ", newest_version));
  }
  return static_cast<int>(version);
}

}  // namespace sandpit::io
