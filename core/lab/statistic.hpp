#pragma once

#include <cstdint>
#include <optional>

namespace sandpit::lab {

struct Interval {
  double low = 0;
  double high = 0;
};

/// Wilson's score interval at 95%, for a share of so many tries.
Interval wilson_interval(double yes, double count);

/// What the values are, which decides how their mean's interval is worked out.
enum class Quantity : std::uint8_t {
  amount,          ///< Student's t.
  yes_or_no,       ///< Wilson's score interval, which stays within 0 and 1.
  change_of_mind,  ///< Between two yes-or-no values: Agresti and Min's interval, which stays within -1 and 1.
};

/// Mean and spread, without keeping the values (Welford's method).
class Statistic {
 public:
  void add(double value);
  std::int64_t count() const { return count_; }
  double mean() const { return mean_; }
  /// Half the width of the mean's 95% interval, by Student's t. It takes two values.
  std::optional<double> margin() const;
  /// At 95%. It takes two values.
  std::optional<Interval> interval(Quantity quantity) const;

 private:
  std::int64_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
  std::int64_t zeros_ = 0;
  std::int64_t ones_ = 0;
};

}  // namespace sandpit::lab
