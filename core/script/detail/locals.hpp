#pragma once

#include "sandpit/core/script/detail/vm.hpp"

namespace sandpit::script::detail {

/// The locals that outlive a script's loading. Lua cannot make them read-only, so each that some function
/// might assign to is compared after every call.
class LastingLocals {
 public:
  struct Change {
    std::string name;
    Place place;
  };

  /// Takes the list of the scripts' functions from the top of the stack. `sources` are by script.
  void watch(lua_State* lua, const Names& sources);
  /// Puts back every one that has changed, and returns the first. `called` decides which line is blamed.
  std::optional<Change> restore(lua_State* lua, const Function& called) const;

  std::int64_t count() const { return std::ssize(locals_); }

 private:
  struct Local {
    std::string name;
    int function;  ///< A reference to one that has it.
    int upvalue;
    int value;  ///< A reference to what it held.
    std::vector<Place> writers;
  };

  std::vector<Local> locals_;
};

}  // namespace sandpit::script::detail
