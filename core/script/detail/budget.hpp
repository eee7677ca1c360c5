#pragma once

#include "sandpit/core/script/allowance.hpp"

namespace sandpit::script::detail {

/// What the call that is running may still spend.
class Budget {
 public:
  void begin_call(const Allowance& allowance);
  /// Throws InputError once it is spent or an Interruption is wanted, and each time after that.
  void charge(std::int64_t instructions) {
    spent_ += instructions;
    if (spent_ > next_check_) check();
  }
  /// For an amount that a script has chosen, which may be any number.
  void charge_at_most_all(double instructions);

  std::int64_t spent() const { return spent_; }
  bool has_ended() const { return was_interrupted_ || spent_ > limit_; }
  bool was_interrupted() const { return was_interrupted_; }

 private:
  void check();

  std::int64_t limit_ = 0;
  std::int64_t spent_ = 0;
  std::int64_t next_check_ = 0;
  std::int64_t next_question_ =
      0;  ///< When to ask whether to stop. It carries over, since calls may be short.
  const char* span_ = "";
  bool was_interrupted_ = false;
};

}  // namespace sandpit::script::detail
