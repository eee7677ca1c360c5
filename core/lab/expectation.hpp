#pragma once

#include "sandpit/core/lab/results.hpp"

namespace sandpit::lab {

/// Such as `mean(hider_won) > 0.4`. It has to hold for the runs of each setting.
struct Expectation {
  enum class Aggregate : std::uint8_t { mean, median, min, max };
  enum class Relation : std::uint8_t { below, at_most, above, at_least, equal, unequal };

  std::string text;
  Aggregate aggregate = Aggregate::mean;
  std::size_t metric = 0;  ///< One past the last is the tick at which a run ended.
  Relation relation = Relation::equal;
  double bound = 0;

  /// Throws InputError.
  static Expectation parse(std::string_view text, const sim::SceneInfo& info);
};

/// One expectation, for one setting.
struct Verdict {
  std::string expectation;
  std::string setting;           ///< Such as "weight 2, map trap". Empty if nothing is varied.
  bool passed = false;           ///< Never, if a run failed or none has a value.
  std::optional<double> figure;  ///< Of the runs that have a value.
  std::int64_t counted = 0;
  std::int64_t without_value = 0;
  Row witness;  ///< The first run that failed, or else the one that speaks most against it.
  std::optional<double> witness_value;

  /// The figure, and what it is of.
  std::string finding() const;
};

/// `rows` are all of the experiment's, in order. Each setting gets a verdict on each expectation, in order.
std::vector<Verdict> judge(const Experiment& experiment, const std::vector<Row>& rows);

}  // namespace sandpit::lab
