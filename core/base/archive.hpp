#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/map.hpp"
#include "sandpit/core/base/value.hpp"
#include "sandpit/core/math/random.hpp"

namespace sandpit {

/// Types whose bytes are all value, with no padding and no invalid pattern: a vector of them is hashed and
/// saved as one block.
template <class T>
inline constexpr bool is_plain_data = (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) ||
                                      std::is_same_v<T, Cell> || std::is_same_v<T, Vec2>;

/// What a state's `fields(Archive&)` is given. That one list of fields serves to hash, save, load and measure
/// it.
///
///     void fields(Archive& a) { a("position", position); a("route", route); }
///
/// A field is a number, bool, enum, string, Cell, Vec2, Random, Map, Value, struct with `fields`, vector of
/// any of these, or `shared_ptr<const T>` for a large part that keyframes share.
///
/// An enum is saved by name, so that it can be reordered, if its namespace or class declares its names in
/// order:
///
///     inline const Names& enum_names(Mood) { static const Names names{"calm", "angry"}; return names; }
class Archive {
 public:
  using Name = const char*;  ///< Null for an item of a list.

  /// A vector of plain data.
  struct Block {
    std::string_view bytes;
    std::size_t item_bytes = 1;
    std::string (*text_of)(const void* item) = nullptr;  ///< For people to read.
  };

  virtual ~Archive() = default;

  /// Visits one field under that name. While loading, it sets the field.
  template <class T>
  void operator()(Name name, T& field) {
    if constexpr (std::is_enum_v<T> ||
                  (std::is_integral_v<T> && !std::is_same_v<T, std::uint64_t> && !std::is_same_v<T, bool>)) {
      using Integer = typename std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>,
                                                  std::type_identity<T>>::type;
      auto number = static_cast<std::int64_t>(field);
      if constexpr (requires { enum_names(field); }) {
        choice(name, number, enum_names(field));
      } else {
        integer(name, number, std::numeric_limits<Integer>::min(), std::numeric_limits<Integer>::max());
      }
      if (is_loading()) field = static_cast<T>(number);
    } else if constexpr (std::is_same_v<T, float>) {
      double number = field;
      leaf(name, number);
      if (is_loading()) field = static_cast<float>(number);
    } else if constexpr (std::is_same_v<T, Random>) {
      leaf(name, field.state);
    } else if constexpr (requires { field.fields(*this); }) {
      begin_object(name);
      field.fields(*this);
      end();
    } else {
      leaf(name, field);
    }
  }

  /// The same for a vector, whose length is saved with it.
  template <class T>
  void operator()(Name name, std::vector<T>& items) {
    if constexpr (is_plain_data<T>) {
      described(name, items, item_text<T>);
    } else {
      const std::size_t count = begin_list(name, items.size(), sizeof(T));
      // Past this it grows an item at a time, so that a damaged list cannot claim much more memory than it
      // fills.
      constexpr std::size_t most_reserved = 256;
      const bool loads = is_loading();
      if (loads) {
        items.clear();
        items.reserve(std::min(count, most_reserved));
      }
      for (std::size_t i = 0; i < count; ++i) (*this)(nullptr, loads ? items.emplace_back() : items[i]);
      end();
    }
  }

  /// For plain data whose numbers would mean nothing to a person, such as fixed-point ones: `text_of` is
  /// given the address of an item.
  template <class T>
    requires is_plain_data<T>
  void described(Name name, std::vector<T>& items, std::string (*text_of)(const void* item)) {
    block(name, {{reinterpret_cast<char*>(items.data()), items.size() * sizeof(T)}, sizeof(T), text_of},
          [&items](std::string_view bytes) {
            if (bytes.size() % sizeof(T) != 0) throw_input_error("the array ends in the middle of an item");
            items.resize(bytes.size() / sizeof(T));
            if (!bytes.empty()) std::memcpy(static_cast<void*>(items.data()), bytes.data(), bytes.size());
            int not_finite = 0;  // Counted, so that the loop has no branch.
            for (const T& item : items) not_finite += is_finite(item) ? 0 : 1;
            if (not_finite > 0) throw_input_error("the array holds something that is not a number");
          });
  }

  /// Never null.
  template <class T>
  void operator()(Name name, std::shared_ptr<const T>& part) {
    if (is_loading()) {
      auto loaded = std::make_shared<T>();
      (*this)(name, *loaded);
      part = std::move(loaded);
    } else {
      shared(part.get(), [&] { (*this)(name, const_cast<T&>(*part)); });
    }
  }

  /// For a count of work done, such as pairs checked: saved, but not hashed.
  template <class T>
  void counter(Name name, T& field) {
    if (keeps_counters()) (*this)(name, field);
  }

  /// For a field that most states do without, and that then takes no room and changes no hash: whether to
  /// visit it. While loading, that is whether it was saved.
  virtual bool has(Name /*name*/, bool is_in_use) { return is_in_use; }

  /// Visits a field in that way, unless it has its type's default value.
  template <class T>
  void optional(Name name, T& field) {
    if (has(name, field != T{})) {
      (*this)(name, field);
    } else if (is_loading()) {
      field = {};
    }
  }

  /// Whether the fields are being set from a file, and not only read.
  virtual bool is_loading() const { return false; }

  /// Whether only this very program reads what is written, so that a field can take a quicker form.
  virtual bool is_transient() const { return false; }

 protected:
  virtual bool keeps_counters() const { return true; }
  virtual void integer(Name name, std::int64_t& number, std::int64_t min, std::int64_t max) = 0;
  /// An enum with names.
  virtual void choice(Name name, std::int64_t& number, const Names& names) {
    integer(name, number, 0, std::ssize(names) - 1);
  }
  virtual void leaf(Name name, bool& flag) = 0;
  virtual void leaf(Name name, std::uint64_t& bits) = 0;
  virtual void leaf(Name name, double& number) = 0;
  virtual void leaf(Name name, std::string& text) = 0;
  virtual void leaf(Name name, Map& map) = 0;
  virtual void leaf(Name name, Value& value) = 0;
  virtual void coordinates(Name name, Vec2& point) { pair(name, point); }
  virtual void block(Name name, const Block& items, const std::function<void(std::string_view)>& load) = 0;
  virtual void begin_object(Name name) = 0;
  /// Returns how many items to visit.
  virtual std::size_t begin_list(Name name, std::size_t count, std::size_t item_bytes) = 0;
  virtual void end() = 0;
  virtual void shared(const void* /*address*/, const std::function<void()>& visit) { visit(); }

 private:
  void leaf(Name name, Cell& cell) { pair(name, cell); }
  void leaf(Name name, Vec2& point) { coordinates(name, point); }

  template <class Pair>
  void pair(Name name, Pair& both) {
    if (begin_list(name, 2, 0) != 2) throw_input_error("expected [x, y]");
    (*this)(nullptr, both.x);
    (*this)(nullptr, both.y);
    end();
  }

  template <class T>
  static std::string item_text(const void* address) {
    const T& item = *static_cast<const T*>(address);
    if constexpr (std::is_arithmetic_v<T>) {
      return cat(+item);
    } else if constexpr (requires { item.text(); }) {
      return item.text();
    } else if constexpr (std::is_same_v<T, Cell> || std::is_same_v<T, Vec2>) {
      return cat(item.x, ", ", item.y);
    } else {
      return to_base64({static_cast<const char*>(address), sizeof(T)});
    }
  }

  template <class T>
  static bool is_finite(const T& item) {
    if constexpr (std::is_same_v<T, Vec2>) {
      return std::isfinite(item.x + item.y);
    } else if constexpr (std::is_floating_point_v<T>) {
      return std::isfinite(item);
    } else {
      return true;
    }
  }
};

}  // namespace sandpit
