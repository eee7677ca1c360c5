#pragma once

#include <map>
#include <unordered_set>

#include "sandpit/core/base/text.hpp"

namespace sandpit::runtime {

struct State;

/// Finds out whether a name is in use without looking at every thing. It is a cache, of which a copy is
/// empty. It sees for itself what has been added, but must be cleared when a thing is removed or renamed.
class TakenNames {
 public:
  TakenNames() = default;
  TakenNames(const TakenNames& /*other*/) {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it reads nothing of the other.
  TakenNames& operator=(const TakenNames& /*other*/) {
    clear();
    return *this;
  }

  void clear() { index_ = {}; }
  bool has(const State& state, const std::string& name);
  /// The stem and the lowest number, from `first`, that makes a name which nothing has. A renamed agent does
  /// not free its first name, or the next agent would get that, and other random choices.
  std::string first_free(const State& state, std::string_view stem, int first);

 private:
  struct Index {
    std::unordered_set<std::string> names;
    std::unordered_set<std::string> first_names;
    /// For each stem, a number below which all are taken.
    std::map<std::string, int, std::less<>> lowest_free;
    // How many of each have been seen.
    std::size_t agents = 0;
    std::size_t marks = 0;
    std::size_t doors = 0;
    std::size_t items = 0;
  };

  void catch_up(const State& state);

  Index index_;
};

}  // namespace sandpit::runtime
