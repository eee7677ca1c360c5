#include "sandpit/core/lab/statistic.hpp"

#include <algorithm>
#include <cmath>

#include "sandpit/core/lab/detail/student.hpp"

namespace sandpit::lab {
namespace {

/// A 95% interval leaves out 2.5% at each end.
constexpr double upper_end = 0.975;
/// That percentile of the normal distribution.
constexpr double normal_percentile = 1.959964;

/// Half a pair is added to each of the four outcomes, so that two settings that never differ still have some
/// doubt.
Interval agresti_min(double gained, double lost, double count) {
  const double pairs = count + 2;
  const double lead = gained - lost;
  const double half = normal_percentile * std::sqrt(gained + lost + 1 - lead * lead / pairs) / pairs;
  return {std::max(lead / pairs - half, -1.0), std::min(lead / pairs + half, 1.0)};
}

}  // namespace

Interval wilson_interval(double yes, double count) {
  constexpr double z_squared = normal_percentile * normal_percentile;
  const double centre = (yes + z_squared / 2) / (count + z_squared);
  const double half =
      normal_percentile * std::sqrt(yes * (count - yes) / count + z_squared / 4) / (count + z_squared);
  return {yes == 0 ? 0 : centre - half, yes == count ? 1 : centre + half};
}

void Statistic::add(double value) {
  ++count_;
  const double step = value - mean_;
  mean_ += step / static_cast<double>(count_);
  squares_ += step * (value - mean_);
  if (value == 0) ++zeros_;
  if (value == 1) ++ones_;
}

std::optional<double> Statistic::margin() const {
  if (count_ < 2) return std::nullopt;
  return detail::student_quantile(count_ - 1, upper_end) *
         std::sqrt(squares_ / static_cast<double>(count_ - 1) / static_cast<double>(count_));
}

std::optional<Interval> Statistic::interval(Quantity quantity) const {
  const std::optional<double> half = margin();
  if (!half) return std::nullopt;
  const auto count = static_cast<double>(count_);
  const auto ones = static_cast<double>(ones_);
  if (quantity == Quantity::change_of_mind)
    return agresti_min(ones, count - ones - static_cast<double>(zeros_), count);
  if (quantity == Quantity::yes_or_no) return wilson_interval(ones, count);
  return Interval{mean_ - *half, mean_ + *half};
}

}  // namespace sandpit::lab
