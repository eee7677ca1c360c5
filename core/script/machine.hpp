#pragma once

#include <functional>

#include "sandpit/core/base/script_error.hpp"
#include "sandpit/core/script/allowance.hpp"
#include "sandpit/core/script/call.hpp"

/// Lua 5.4 for simulations that rewind. See docs/scripts.md.
namespace sandpit::script {

/// Loaded scripts. Once they have loaded, nothing in it can change, so it can be dropped and made anew at any
/// time: what must last is the host's `Data`. Scripts cannot reach the computer, and fail when they pass a
/// budget. Use one for each thread.
class Machine {
 public:
  using Exchange = std::function<void(Call&)>;

  static constexpr std::size_t longest_script = std::size_t{1} << 20;
  static constexpr std::size_t most_agent_bytes = std::size_t{64} << 10;
  static constexpr std::size_t most_world_bytes = std::size_t{4} << 20;

  /// Runs {name: text} in order, with one table of globals, and with `host` for the members that they call.
  /// `members` must outlive it. Throws ScriptError.
  Machine(const Value& sources, std::span<const Member> members, Host& host);
  ~Machine();

  /// The number of a global function, if there is one of that name.
  std::optional<int> global_function(const char* name);
  /// The name of the script that a function is in.
  const std::string& script_of(int function) const;

  /// A turn is the calls that share their memories as Lua tables, such as those of one tick. One that was
  /// not ended is forgotten.
  void begin_turn(Host& host);
  /// Calls a function for an agent, or for `the_world`. Either exchange may be empty. It takes what
  /// it spends from the allowance. Throws ScriptError or Interrupted.
  void call(int function, int agent, Allowance& allowance, const Exchange& give_arguments,
            const Exchange& take_results = {});
  /// Hands the host each memory that was used. Throws ScriptError for one that it cannot keep, or that has
  /// changed though the host only looks.
  void end_turn();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sandpit::script
