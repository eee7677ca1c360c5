#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <utility>

#include "sandpit/core/io/detail/json_builder.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::io {
namespace detail {

/// The interface that the library calls. Each true means "go on".
struct JsonBuilder::Listener {
  JsonBuilder& builder;
  std::string_view text;

  bool null() const { return add({}); }
  bool boolean(bool flag) const { return add(flag); }
  bool number_integer(std::int64_t number) const { return add(number); }
  bool number_unsigned(std::uint64_t number) const {
    return number > std::numeric_limits<std::int64_t>::max() ? add(static_cast<double>(number)) : add(number);
  }
  bool number_float(double number, const std::string& /*text*/) const { return add(number); }
  bool string(const std::string& content) const { return add(content); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_array(std::size_t /*size*/) const { return open(Value::Array()); }
  bool start_object(std::size_t /*size*/) const { return open(Value::Object()); }
  bool key(const std::string& name) const {
    builder.open_.back().as_object().emplace_back(name, Value());
    return true;
  }
  bool end_array() const {
    builder.close();
    return true;
  }
  bool end_object() const {
    builder.check_keys_differ();
    builder.close();
    return true;
  }

  bool parse_error(std::size_t offset, const std::string& /*token*/,
                   const nlohmann::json::exception& error) const {
    // The library's text is "[id] parse error at ...: syntax error while ... - CAUSE; last read: '...'".
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash == std::string_view::npos ? cause.find(']') + 2 : dash + 3);
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200));
    throw InputError(cat(place_in(text, offset == 0 ? 0 : offset - 1), ": not valid JSON: ", cause));
  }

  bool add(Value value) const {
    builder.add(std::move(value));
    return true;
  }
  bool open(Value container) const {
    builder.open(std::move(container));
    return true;
  }
};

Value JsonBuilder::parse(std::string_view text) {
  if (trim(text).empty()) throw InputError("it is empty");
  // The library takes a zero byte for the end, and would not notice what follows.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos)
    throw InputError(cat(place_in(text, zero), ": not valid JSON: a zero byte"));
  constexpr bool is_strict = true;
  constexpr bool skips_comments = true;
  Listener listener{*this, text};
  nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &listener,
                            nlohmann::json::input_format_t::json, is_strict, skips_comments);
  return std::move(root_);
}

void JsonBuilder::add(Value value) {
  if (++values_ > max_values)
    throw InputError(cat(place(), "past the limit of ", max_values, " JSON values"));
  if (open_.empty()) {
    root_ = std::move(value);
  } else if (open_.back().is_array()) {
    open_.back().push(std::move(value));
  } else {
    open_.back().as_object().back().second = std::move(value);
  }
}

void JsonBuilder::open(Value container) {
  if (open_.size() == max_nesting)
    throw InputError(cat(place(), "nested past the limit of ", max_nesting, " levels"));
  open_.push_back(std::move(container));
}

void JsonBuilder::close() {
  Value done = std::move(open_.back());
  open_.pop_back();
  add(std::move(done));
}

void JsonBuilder::check_keys_differ() const {
  std::vector<std::string_view> keys;
  for (const auto& member : open_.back().as_object()) keys.emplace_back(member.first);
  std::ranges::sort(keys);
  if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end())
    throw InputError(cat(place(), "the key ", quote(*twice), " is given twice"));
}

std::string JsonBuilder::place() const {
  std::string text;
  for (std::size_t i = 0; i + 1 < open_.size() && i < 8; ++i) {
    text += open_[i].is_array() ? cat("[", open_[i].as_array().size(), "]")
                                : cat(i == 0 ? "" : ".", open_[i].as_object().back().first.substr(0, 40));
  }
  return text.empty() ? text : text + ": ";
}

}  // namespace detail

Value parse_json(std::string_view text) { return detail::JsonBuilder().parse(text); }

std::size_t value_count(const Value& value) {
  std::size_t count = 1;
  if (value.is_array()) {
    for (const Value& item : value.as_array()) count += value_count(item);
  } else if (value.is_object()) {
    for (const auto& [key, member] : value.as_object()) count += value_count(member);
  }
  return count;
}

bool looks_like_json(std::string_view text) {
  text = trim(text);
  return text.starts_with('{') || text.starts_with("//") || text.starts_with("/*");
}

}  // namespace sandpit::io
