#pragma once

#include "sandpit/core/bt/blackboard.hpp"

namespace sandpit::bt {

class Visit;

/// What a scene lets expressions ask, as in `distance('bed')`. It changes nothing, and may throw InputError.
struct Function {
  std::string name;
  std::string help;
  double (*call)(const Visit& visit, const Datum& argument) = nullptr;
  bool is_yes_or_no = false;
};

/// Whether it begins as "self.health" and "world.hour" do.
inline bool is_sense_name(std::string_view name) {
  return name.starts_with("self.") || name.starts_with("world.");
}

/// A script in BehaviorTree.CPP's language, such as `hits += 1; hits > 3`. See docs/behavior-trees.md.
class Expression {
 public:
  static constexpr std::size_t most_terms = 2000;

  /// An empty one.
  Expression() = default;
  /// `resolve` is called once for each name. Throws InputError, with the column.
  Expression(std::string_view text, const std::function<Slot(std::string_view)>& resolve,
             std::span<const Function> functions = {});

  explicit operator bool() const { return !terms_.empty(); }
  /// These three throw InputError. What was assigned before that stays.
  void run(const Visit& visit) const;
  bool holds(const Visit& visit) const;
  /// True is 1, and false 0.
  double number(const Visit& visit) const;
  /// No slot unless it is nothing but a key's name.
  Slot sole_key() const { return terms_.size() == 1 ? terms_[0].slot : Slot(); }
  bool assigns() const { return assigns_; }
  /// Whether it has a function or a name with a dot, which BehaviorTree.CPP's language lacks.
  bool is_extended() const { return is_extended_; }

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
    absolute,
    call,  ///< Of the function at `second` among `functions_`.
    least,
    most,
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
  std::vector<const Function*> functions_;
  bool assigns_ = false;
  bool is_extended_ = false;
};

}  // namespace sandpit::bt
