#pragma once

#include "sandpit/core/base/value.hpp"

namespace sandpit::io::detail {

/// Builds a Value from the JSON library's events, so that no second tree is made and the limits act at once.
class JsonBuilder {
 public:
  virtual ~JsonBuilder() = default;
  /// Throws InputError.
  Value parse(std::string_view text);

 protected:
  /// Puts a finished value into the innermost list or object.
  virtual void add(Value value);
  /// Ends the innermost list or object.
  virtual void close();
  /// Such as "layers[2].data: ", to go before a message.
  std::string place() const;

  std::vector<Value> open_;  ///< The lists and objects that have begun and not ended, the outermost first.

 private:
  struct Listener;

  void open(Value container);
  void check_keys_differ() const;

  Value root_;
  std::size_t values_ = 0;
};

}  // namespace sandpit::io::detail
