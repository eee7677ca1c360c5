#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <utility>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::io {
namespace {

using Json = nlohmann::json;

/// Builds a Value from the library's events, so that no second tree is made and the limits act at once.
class Builder {
 public:
  Builder(std::string_view text, std::string_view bulk_key) : text_(text), bulk_key_(bulk_key) {}
  Value take() { return std::move(root_); }

  bool null() { return add({}); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(std::int64_t number) { return add(number); }
  bool number_unsigned(std::uint64_t number) {
    if (!bulk_.empty()) {  // Nearly all of a large Tiled map comes this way.
      std::array<char, 21> text{','};
      bulk_.append(text.data(), std::to_chars(text.data() + 1, text.data() + text.size(), number).ptr);
      return true;
    }
    return number > std::numeric_limits<std::int64_t>::max() ? add(static_cast<double>(number)) : add(number);
  }
  bool number_float(double number, const std::string& /*text*/) { return add(number); }
  bool string(std::string& text) { return add(text); }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }
  bool start_array(std::size_t /*size*/) { return open(Value::Array()); }
  bool start_object(std::size_t /*size*/) { return open(Value::Object()); }
  bool key(std::string& name) {
    open_.back().as_object().emplace_back(name, Value());
    return true;
  }
  bool end_array() {
    if (!bulk_.empty()) open_.back() = std::exchange(bulk_, {});
    return close();
  }
  bool end_object() {
    std::vector<std::string_view> keys;
    for (const auto& member : open_.back().as_object()) keys.emplace_back(member.first);
    std::ranges::sort(keys);
    if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end()) {
      throw InputError(cat(path(), "the key ", quote(*twice), " is given twice"));
    }
    return close();
  }

  bool parse_error(std::size_t offset, const std::string& /*token*/, const Json::exception& error) const {
    // The library's text is "[id] parse error at ...: syntax error while ... - CAUSE; last read: '...'".
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash == std::string_view::npos ? cause.find(']') + 2 : dash + 3);
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200));
    throw InputError(cat(place_in(text_, offset == 0 ? 0 : offset - 1), ": not valid JSON: ", cause));
  }

 private:
  std::string path() const {
    std::string text;
    for (std::size_t i = 0; i + 1 < open_.size() && i < 8; ++i) {
      text += open_[i].is_array() ? cat("[", open_[i].as_array().size(), "]")
                                  : cat(i == 0 ? "" : ".", open_[i].as_object().back().first.substr(0, 40));
    }
    return text.empty() ? text : text + ": ";
  }

  /// Whether the open list is one to keep as text from here on.
  bool has_become_bulk() const {
    constexpr std::size_t shortest = 16;
    const Value::Array& items = open_.back().as_array();
    return items.size() == shortest && !bulk_key_.empty() && open_.size() > 1 &&
           open_.end()[-2].is_object() && open_.end()[-2].as_object().back().first == bulk_key_ &&
           std::ranges::all_of(items, &Value::is_integer);
  }

  bool add(Value value) {
    if (!bulk_.empty()) {
      if (!value.is_number()) throw InputError(cat(path(), "expected a number, found ", value.describe()));
      (bulk_ += ',') += value.is_integer() ? cat(value.as_integer()) : cat(value.as_number());
      return true;
    }
    if (++values_ > max_values)
      throw InputError(cat(path(), "past the limit of ", max_values, " JSON values"));
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (open_.back().is_array()) {
      open_.back().push(std::move(value));
      if (!has_become_bulk()) return true;
      for (const Value& item : open_.back().as_array())
        bulk_ += cat(bulk_.empty() ? "" : ",", item.as_integer());
    } else {
      open_.back().as_object().back().second = std::move(value);
    }
    return true;
  }

  bool open(Value container) {
    if (!bulk_.empty()) return add(std::move(container));
    if (open_.size() == max_nesting)
      throw InputError(cat(path(), "nested past the limit of ", max_nesting, " levels"));
    open_.push_back(std::move(container));
    return true;
  }

  bool close() {
    Value done = std::move(open_.back());
    open_.pop_back();
    return add(std::move(done));
  }

  std::string_view text_;
  std::string_view bulk_key_;
  std::string bulk_;  ///< The open list, if it is kept as text.
  std::vector<Value> open_;
  Value root_;
  std::size_t values_ = 0;
};

}  // namespace

Value parse_json(std::string_view text, std::string_view bulk_key) {
  if (trim(text).empty()) throw InputError("it is empty");
  // The library takes a zero byte for the end, and would not notice what follows.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw InputError(cat(place_in(text, zero), ": not valid JSON: a zero byte"));
  }
  Builder builder(text, bulk_key);
  Json::sax_parse(text.data(), text.data() + text.size(), &builder, Json::input_format_t::json, true, true);
  return builder.take();
}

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
