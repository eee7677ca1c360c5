#pragma once

#include "sandpit/core/base/archive.hpp"

namespace sandpit::script {

/// What a script keeps between ticks: a table of numbers, texts, booleans, agents, constants and such tables,
/// as bytes. Equal tables have equal bytes, and copies share them.
class Data {
 public:
  static constexpr int deepest = 200;

  bool empty() const { return bytes_->empty(); }
  std::string_view bytes() const { return {reinterpret_cast<const char*>(bytes_->data()), bytes_->size()}; }
  void assign(std::string_view encoded);

  /// Each key with its value as Lua would write it, cut when long.
  std::vector<std::pair<std::string, std::string>> entries() const;
  /// Throws InputError on loading bytes that are no table.
  void fields(Archive& a);

 private:
  using Bytes = std::shared_ptr<const std::vector<std::uint8_t>>;
  static const Bytes& nothing();

  Bytes bytes_ = nothing();
};

}  // namespace sandpit::script
