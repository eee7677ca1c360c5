#pragma once

#include "sandpit/core/plan/domain.hpp"

namespace sandpit::plan {

/// A state is words of flags, and then a word for each counter.
using Word = std::uint64_t;

/// One goal, made ready to search for. It keeps only the facts and operators that can matter, packs them into
/// words, and has tables that estimate what is left to pay. It never changes, so all agents can share it.
/// Each table, of up to 15 flags, takes up to 256 KB and about 10 ms to make.
class Task {
 public:
  /// The bits of one word that are looked at or set, and their values.
  struct Bits {
    Word mask = 0;
    Word values = 0;

    bool hold_in(Word word) const { return (word & mask) == values; }
    Word put_in(Word word) const { return (word & ~mask) | values; }
  };
  /// An operator. Its conditions and effects on counters go by their words, and not by their facts.
  struct Move {
    int origin = 0;  ///< Among the domain's operators.
    /// If there is one word of flags: those that it sets to a value which something needs. Where they all
    /// have that already, it could only do harm.
    Word helps = 0;
    Conditions counter_needs;
    std::vector<Effect> counter_gives;
  };

  /// The domain must outlive it.
  Task(const Domain& whole, Conditions wanted);

  void pack(const Facts& facts, Word* state) const;
  bool is_goal(const Word* state) const;
  const std::vector<Bits>& goal_flags() const { return goal_flags_; }
  /// It never overestimates, and falls by no more than a move costs. It may be `never`.
  Cost estimate(const Word* state) const {
    Cost sum = 0;
    for (const Pattern& pattern : patterns_) {
      const Cost part = pattern.costs[(state[pattern.word] >> pattern.shift) & (pattern.costs.size() - 1)];
      if (part == never) return never;
      sum += part;
    }
    return tallies_.empty() ? sum : sum + estimate_for_counters(state);
  }
  static int count_in(Word word) { return static_cast<int>(static_cast<std::int64_t>(word)); }
  static Word word_of(std::int64_t count) { return static_cast<Word>(count); }

  const Domain& domain;
  const Conditions goal;
  int flag_words = 1;
  int words = 1;
  std::vector<Move> moves;
  std::vector<Bits> needs;  ///< These two have `flag_words` for each move.
  std::vector<Bits> gives;

 private:
  /// The exact cost to the goal, from each setting of a few neighbouring bits, if nothing else mattered.
  struct Pattern {
    int word = 0;
    int shift = 0;
    std::vector<Cost> costs;
  };
  /// A counter that the goal bounds, with the least that it can cost to move it by 1.
  struct Tally {
    Condition wanted;
    Cost to_raise = 0;
    Cost to_lower = 0;
  };

  std::vector<int> choose_what_matters();
  /// False if they contradict each other.
  bool pack_conditions(const Conditions& conditions, Bits* flags, Conditions& counters) const;
  void add_move(int origin);
  // Each takes what it uses out of the moves' `spare` costs, so that the estimates can be added up.
  void add_pattern(int first_flag, std::vector<Cost>& spare);
  void add_tally(const Condition& wanted, std::vector<Cost>& spare);
  Cost estimate_for_counters(const Word* state) const;

  std::vector<int> flags_;  ///< The facts that matter, in the order in which they are packed.
  std::vector<int> counters_;
  std::vector<int> places_;         ///< For each fact, its place in one of those two; or -1.
  std::vector<int> needed_values_;  ///< For each flag: bit 0 if anything needs it false, and bit 1 if true.
  std::vector<Bits> goal_flags_;
  Conditions goal_counters_;
  std::vector<Pattern> patterns_;
  std::vector<Tally> tallies_;
};

}  // namespace sandpit::plan
