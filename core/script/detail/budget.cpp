#include "sandpit/core/script/detail/budget.hpp"

#include <algorithm>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/interruption.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::script::detail {

void Budget::begin_call(const Allowance& allowance) {
  next_question_ -= spent_;
  spent_ = 0;
  limit_ = std::min(allowance.left, Allowance::for_one_call);
  next_check_ = std::min(limit_, next_question_);
  span_ = allowance.span;
  was_interrupted_ = false;
}

void Budget::charge_at_most_all(double instructions) {
  charge(static_cast<std::int64_t>(std::clamp(instructions, 0.0, Allowance::for_one_call + 1.0)));
}

void Budget::check() {
  constexpr std::int64_t between_questions = 50'000;
  if (was_interrupted_ || Interruption::is_wanted()) {
    was_interrupted_ = true;
    throw InputError("interrupted");
  }
  if (spent_ > limit_) {
    // One that has had most of a call's budget is itself to blame.
    const std::string which =
        limit_ > Allowance::for_one_call / 2
            ? cat("of ", Allowance::for_one_call / 1'000'000, " million instructions for one call")
            : cat("for ", span_);
    throw InputError(cat("the script has used up its budget ", which, "; is there an endless loop?"));
  }
  next_question_ = spent_ + between_questions;
  next_check_ = std::min(limit_, next_question_);
}

}  // namespace sandpit::script::detail
