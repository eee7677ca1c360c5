#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit {

/// Data in the shape of JSON, free of any JSON library. Objects keep their keys in the order given.
/// The `as_` accessors throw InputError, saying what was expected and what was found.
class Value {
 public:
  using Array = std::vector<Value>;
  using Object = std::vector<std::pair<std::string, Value>>;

  Value();
  Value(bool flag);
  template <std::integral Integer>
  Value(Integer number) : data_(static_cast<std::int64_t>(number)) {}
  Value(double number);
  Value(const char* text);
  Value(std::string_view text);
  Value(std::string text);
  Value(Array items);
  Value(Object members);
  explicit Value(const Names& names);
  // Out of line: inlining a recursive variant into every user triples their compile time.
  Value(const Value&);
  Value(Value&&) noexcept;
  Value& operator=(const Value&);
  Value& operator=(Value&&) noexcept;
  ~Value();

  bool is_null() const { return std::holds_alternative<std::monostate>(data_); }
  bool is_bool() const { return std::holds_alternative<bool>(data_); }
  bool is_integer() const { return std::holds_alternative<std::int64_t>(data_); }
  bool is_number() const { return is_integer() || std::holds_alternative<double>(data_); }
  bool is_text() const { return std::holds_alternative<std::string>(data_); }
  bool is_array() const { return std::holds_alternative<Array>(data_); }
  bool is_object() const { return std::holds_alternative<Object>(data_); }

  bool as_bool() const;
  /// Takes 3.0 for 3.
  std::int64_t as_integer() const;
  std::int64_t as_integer(std::int64_t min, std::int64_t max) const;
  double as_number() const;
  const std::string& as_text() const;
  const Array& as_array() const;
  Array& as_array();
  const Object& as_object() const;
  Object& as_object();

  /// Null when the key is absent, or this is no object.
  const Value* find(std::string_view key) const;
  const Value& at(std::string_view key) const;
  /// Adds or replaces a member. A null value becomes an object first.
  void set(std::string_view key, Value value);
  void erase(std::string_view key);
  /// A null value becomes an array first.
  void push(Value item);

  /// Calls `reader` on the member `key`, and names the key in its errors.
  template <class Reader>
  decltype(auto) read(std::string_view key, Reader&& reader) const {
    const Value& member = at(key);
    return at_place(std::string(key), [&]() -> decltype(auto) { return reader(member); });
  }
  const std::string& text_at(std::string_view key) const;
  std::int64_t integer_at(std::string_view key, std::int64_t min, std::int64_t max) const;

  void warn_of_unknown_keys(const Names& known, Warnings& warnings) const;
  /// For messages: `"abc"`, `3.5`, `a list`.
  std::string describe() const;

  /// Numbers compare by value: 3 equals 3.0.
  bool operator==(const Value& other) const;

 private:
  template <class Type>
  const Type& expect(const char* name) const;

  std::variant<std::monostate, bool, std::int64_t, double, std::string, Array, Object> data_;
};

}  // namespace sandpit
