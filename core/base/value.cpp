#include "sandpit/core/base/value.hpp"

#include <algorithm>
#include <cmath>

namespace sandpit {

Value::Value() = default;
Value::Value(bool flag) : data_(flag) {}
Value::Value(double number) : data_(number) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(Array items) : data_(std::move(items)) {}
Value::Value(Object members) : data_(std::move(members)) {}
Value::Value(const Names& names) : data_(Array(names.begin(), names.end())) {}
Value::Value(const Value&) = default;
Value::Value(Value&&) noexcept = default;
Value& Value::operator=(const Value&) = default;
Value& Value::operator=(Value&&) noexcept = default;
Value::~Value() = default;

template <class Type>
const Type& Value::expect(const char* name) const {
  if (const Type* held = std::get_if<Type>(&data_)) return *held;
  throw InputError(cat("expected ", name, ", found ", describe()));
}

bool Value::as_bool() const { return expect<bool>("true or false"); }
const std::string& Value::as_text() const { return expect<std::string>("text"); }
const Value::Array& Value::as_array() const { return expect<Array>("a list"); }
const Value::Object& Value::as_object() const { return expect<Object>("an object"); }
Value::Array& Value::as_array() { return const_cast<Array&>(std::as_const(*this).as_array()); }
Value::Object& Value::as_object() { return const_cast<Object&>(std::as_const(*this).as_object()); }

std::int64_t Value::as_integer() const {
  const double* number = std::get_if<double>(&data_);
  if (number != nullptr && *number == std::floor(*number) && std::abs(*number) <= 9e15) {
    return static_cast<std::int64_t>(*number);
  }
  return expect<std::int64_t>("a whole number");
}

std::int64_t Value::as_integer(std::int64_t min, std::int64_t max) const {
  const std::int64_t number = as_integer();
  if (number < min || number > max) throw InputError(cat(number, " is outside the range ", min, " to ", max));
  return number;
}

double Value::as_number() const {
  return is_integer() ? static_cast<double>(as_integer()) : expect<double>("a number");
}

const Value* Value::find(std::string_view key) const {
  if (!is_object()) return nullptr;
  for (const auto& [name, member] : as_object()) {
    if (name == key) return &member;
  }
  return nullptr;
}

const Value& Value::at(std::string_view key) const {
  if (const Value* member = find(key)) return *member;
  Names present;
  for (const auto& member : as_object()) {
    if (present.size() < 12) present.push_back(quote(member.first));
  }
  throw InputError(
      cat("the key ", quote(key), " is missing", present.empty() ? "" : cat(" (found ", join(present), ")")));
}

void Value::set(std::string_view key, Value value) {
  if (is_null()) data_ = Object();
  if (const Value* member = find(key)) {
    const_cast<Value&>(*member) = std::move(value);
  } else {
    as_object().emplace_back(key, std::move(value));
  }
}

void Value::erase(std::string_view key) {
  if (is_object()) std::erase_if(as_object(), [key](const auto& member) { return member.first == key; });
}

void Value::push(Value item) {
  if (is_null()) data_ = Array();
  as_array().push_back(std::move(item));
}

const std::string& Value::text_at(std::string_view key) const {
  return read(key, [](const Value& member) -> const std::string& { return member.as_text(); });
}

std::int64_t Value::integer_at(std::string_view key, std::int64_t min, std::int64_t max) const {
  return read(key, [=](const Value& member) { return member.as_integer(min, max); });
}

void Value::warn_of_unknown_keys(const Names& known, Warnings& warnings) const {
  constexpr std::size_t most_warnings = 100;
  for (const auto& [key, member] : as_object()) {
    if (warnings.size() >= most_warnings) return;
    if (key != "$schema" && std::ranges::find(known, key) == known.end()) {
      warnings.push_back(cat("ignored the ", unknown_name("key", key, known)));
    }
  }
}

std::string Value::describe() const {
  if (is_bool()) return std::get<bool>(data_) ? "true" : "false";
  if (is_integer()) return cat(std::get<std::int64_t>(data_));
  if (is_number()) return cat(std::get<double>(data_));
  if (is_text()) return quote(std::get<std::string>(data_));
  if (is_array()) return "a list";
  return is_object() ? "an object" : "null";
}

bool Value::operator==(const Value& other) const {
  if (is_number() && other.is_number() && is_integer() != other.is_integer()) {
    return as_number() == other.as_number();
  }
  return data_ == other.data_;
}

}  // namespace sandpit
