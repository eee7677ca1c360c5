#pragma once

#include <cstdint>

#include "sandpit/core/base/error.hpp"

namespace sandpit {

/// What went wrong in a user's script, and where.
struct Fault {
  std::string script;
  int line = 0;  ///< From 1.
  std::string cause;
  std::int64_t tick = 0;
  int agent = -1;  ///< For whom the script was running, if anyone.
  std::string agent_name;

  bool operator==(const Fault&) const = default;
  /// `script "main", line 3, tick 20, agent "ann": the cause`
  std::string text() const;
};

class ScriptError : public InputError {
 public:
  explicit ScriptError(Fault what) : InputError(what.text()), fault(std::move(what)) {}

  Fault fault;
};

}  // namespace sandpit
