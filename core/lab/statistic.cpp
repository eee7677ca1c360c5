#include "sandpit/core/lab/statistic.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sandpit::lab {
namespace {

/// The 97.5th percentile of the normal distribution.
constexpr double normal_percentile = 1.959964;

/// The same of Student's t.
double student(std::int64_t freedom) {
  constexpr std::array few{12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622};
  if (freedom <= std::ssize(few)) return few[freedom - 1];
  // Cornish and Fisher's series, good to 1e-4 from here on.
  const double r = 1 / static_cast<double>(freedom);
  return normal_percentile + r * (2.372271 + r * (2.822499 + r * (2.555850 + r * 1.589534)));
}

Interval wilson(double yes, double count) {
  constexpr double z_squared = normal_percentile * normal_percentile;
  const double centre = (yes + z_squared / 2) / (count + z_squared);
  const double half =
      normal_percentile * std::sqrt(yes * (count - yes) / count + z_squared / 4) / (count + z_squared);
  return {yes == 0 ? 0 : centre - half, yes == count ? 1 : centre + half};
}

/// Half a pair is added to each of the four outcomes, so that two settings that never differ still have some
/// doubt.
Interval agresti_min(double gained, double lost, double count) {
  const double pairs = count + 2;
  const double lead = gained - lost;
  const double half = normal_percentile * std::sqrt(gained + lost + 1 - lead * lead / pairs) / pairs;
  return {std::max(lead / pairs - half, -1.0), std::min(lead / pairs + half, 1.0)};
}

}  // namespace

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
  return student(count_ - 1) *
         std::sqrt(squares_ / static_cast<double>(count_ - 1) / static_cast<double>(count_));
}

std::optional<Interval> Statistic::interval(Quantity quantity) const {
  const std::optional<double> half = margin();
  if (!half) return std::nullopt;
  const auto count = static_cast<double>(count_);
  const auto ones = static_cast<double>(ones_);
  if (quantity == Quantity::change_of_mind)
    return agresti_min(ones, count - ones - static_cast<double>(zeros_), count);
  const bool looks_yes_or_no = zeros_ > 0 && ones_ > 0 && zeros_ + ones_ == count_;
  if (quantity == Quantity::yes_or_no || looks_yes_or_no) return wilson(ones, count);
  return Interval{mean_ - *half, mean_ + *half};
}

}  // namespace sandpit::lab
