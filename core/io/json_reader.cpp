#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::io {
namespace {

using Json = nlohmann::json;

/// Builds a Value from the library's events, so that no second tree is made and the limits act at once.
class Builder {
 public:
  explicit Builder(std::string_view text) : text_(text) {}
  Value take() { return std::move(root_); }

  bool null() { return add({}); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(std::int64_t number) { return add(number); }
  bool number_unsigned(std::uint64_t number) {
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
  bool end_array() { return close(); }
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
  /// Keeps the tree under about 1 GiB, however the 512 MiB of a file are spent.
  static constexpr std::size_t max_values = 8'000'000;

  std::string path() const {
    std::string text;
    for (std::size_t i = 0; i + 1 < open_.size() && i < 8; ++i) {
      text += open_[i].is_array() ? cat("[", open_[i].as_array().size(), "]")
                                  : cat(i == 0 ? "" : ".", open_[i].as_object().back().first.substr(0, 40));
    }
    return text.empty() ? text : text + ": ";
  }

  bool add(Value value) {
    if (++values_ > max_values)
      throw InputError(cat(path(), "past the limit of ", max_values, " JSON values"));
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (open_.back().is_array()) {
      open_.back().push(std::move(value));
    } else {
      open_.back().as_object().back().second = std::move(value);
    }
    return true;
  }

  bool open(Value container) {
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
  std::vector<Value> open_;
  Value root_;
  std::size_t values_ = 0;
};

}  // namespace

Value parse_json(std::string_view text) {
  if (trim(text).empty()) throw InputError("it is empty");
  // The library takes a zero byte for the end, and would not notice what follows.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw InputError(cat(place_in(text, zero), ": not valid JSON: a zero byte"));
  }
  Builder builder(text);
  Json::sax_parse(text.data(), text.data() + text.size(), &builder, Json::input_format_t::json, true, true);
  return builder.take();
}

bool looks_like_json(std::string_view text) {
  text = trim(text);
  return text.starts_with('{') || text.starts_with("//") || text.starts_with("/*");
}

}  // namespace sandpit::io
