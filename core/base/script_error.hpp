#pragma once

#include <cstdint>
#include <vector>

#include "sandpit/core/base/error.hpp"

namespace sandpit {

class Archive;

/// What went wrong in a user's script, and where.
struct Fault {
  /// A function that was running, and the line that it had reached.
  struct Call {
    std::string script;
    int line = 0;
    std::string function;  ///< Empty if it has no name.

    bool operator==(const Call&) const = default;
    void fields(Archive& a);
  };

  std::string script;
  int line = 0;  ///< From 1.
  std::string cause;
  std::int64_t tick = 0;
  int agent = -1;  ///< For whom the script was running, if anyone.
  std::string agent_name;
  std::vector<Call> calls;  ///< Innermost first. Empty unless it was raised while a script ran.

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
