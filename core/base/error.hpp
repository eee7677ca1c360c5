#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace sandpit {

/// Something the user gave us is wrong. The message names the place and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// For headers, which must compile in a game that is built without exceptions.
[[noreturn]] void throw_input_error(const char* message);

/// Remarks about input that was accepted all the same.
using Warnings = std::vector<std::string>;

/// Runs `action`, and puts `place` in front of any InputError, so that nested readers build a full address.
template <class Action>
decltype(auto) at_place([[maybe_unused]] const std::string& place, Action&& action) {
#ifdef __cpp_exceptions
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
#else
  return action();
#endif
}

/// As above, for the warnings that `action` adds too.
template <class Action>
decltype(auto) at_place(const std::string& place, Warnings& warnings, Action&& action) {
  struct Prefixer {
    const std::string& place;
    Warnings& warnings;
    std::size_t first;
    ~Prefixer() {
      for (std::size_t i = first; i < warnings.size(); ++i) warnings[i].insert(0, place + ": ");
    }
  };
  const Prefixer prefixer{place, warnings, warnings.size()};
  return at_place(place, action);
}

}  // namespace sandpit
