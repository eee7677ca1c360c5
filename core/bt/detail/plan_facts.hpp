#pragma once

#include "sandpit/core/bt/mind.hpp"
#include "sandpit/core/plan/domain.hpp"

/// Blackboard keys as the facts of a planner.
namespace sandpit::bt::detail {

/// What a goal wants of a key, or an operator needs: true, 3, "hall", or a comparison such as ">= 3".
struct KeyTest {
  /// With `is_denied`, these make all six comparisons.
  enum class Relation : std::uint8_t { equal, less, at_most };

  std::string key;
  Slot slot;
  Relation relation = Relation::equal;
  bool is_denied = false;
  Datum value;

  /// Throws InputError.
  explicit KeyTest(const KeyValues::Item& item);
  /// Leaving `is_denied` aside. An unset key is false, and 0.
  bool relates_to(const Datum& held) const;
};

/// What an operator gives a key: a value, or a change such as "+1".
struct KeyChange {
  std::string key;
  Slot slot;
  Datum value;
  bool adds = false;

  /// Throws InputError.
  explicit KeyChange(const KeyValues::Item& item);
  /// False if the key holds another type.
  bool carry_out(const Visit& visit) const;
};

/// A key that anything adds to is a counter. For any other, each different test of it is a flag, since the
/// search need know no more of its value. Texts and fractions thus cost no more than yes and no.
class FactTable {
 public:
  /// Give it every change, then every test, and only then ask for effects. The last two throw InputError.
  void note_counters(const std::vector<KeyChange>& changes);
  plan::Conditions conditions_of(const std::vector<KeyTest>& tests);
  std::vector<plan::Effect> effects_of(const std::vector<KeyChange>& changes) const;

  std::size_t size() const { return facts_.size(); }
  std::vector<bool> which_are_counters() const;
  /// Throws InputError if a counter holds no whole number.
  void read(const Visit& visit, plan::Facts& values) const;
  /// Such as "armed", "not armed" or "wood >= 3".
  std::string text_of(const plan::Condition& condition) const;

 private:
  struct Fact {
    std::string key;
    Slot slot;
    std::optional<KeyTest> test;  ///< Nothing for a counter.

    bool is_of(Slot other) const { return slot.index == other.index && slot.shared == other.shared; }
  };

  std::vector<Fact> facts_;
};

}  // namespace sandpit::bt::detail
