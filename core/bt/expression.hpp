#pragma once

#include "sandpit/core/bt/blackboard.hpp"

namespace sandpit::bt {

class Visit;

/// A script in BehaviorTree.CPP's language, such as `hits += 1; hits > 3`. See docs/behavior-trees.md.
class Expression {
 public:
  static constexpr std::size_t most_terms = 2000;

  /// An empty one.
  Expression() = default;
  /// `resolve` is called once for each name. Throws InputError, with the column.
  Expression(std::string_view text, const std::function<Slot(std::string_view)>& resolve);

  explicit operator bool() const { return !terms_.empty(); }
  /// Both throw InputError. What was assigned before that stays.
  void run(const Visit& visit) const;
  bool holds(const Visit& visit) const;

 private:
  enum class Operation : std::uint8_t {
    real,
    whole,
    flag,
    text,
    key,
    negate,
    invert_bits,
    deny,
    times,
    over,
    plus,
    minus,
    join,
    and_bits,
    or_bits,
    xor_bits,
    equal,
    unequal,
    less,
    greater,
    at_most,
    at_least,
    chain,  ///< Of two comparisons that share an operand.
    both,
    either,
    choose,
    declare,
    assign,
    then
  };
  struct Term {
    Operation operation;
    int first = 0;  ///< Its operands among the terms. For a text or a key, its place among `words_`.
    int second = 0;
    int third = 0;
    Slot slot;
    double number = 0;
  };
  class Parser;
  class Evaluation;

  std::vector<Term> terms_;  ///< The whole is last.
  std::vector<Datum> words_;
  bool assigns_ = false;
};

}  // namespace sandpit::bt
