#pragma once

#include "sandpit/core/lab/condition.hpp"
#include "sandpit/core/lab/results.hpp"

namespace sandpit::lab {

/// What ends a run before its last tick: the scene's own end, or the experiment's condition.
std::optional<Condition> ending_of(const Experiment& experiment);

/// Counts the runs that the tick limit cut off before their ending.
class CutOffs {
 public:
  explicit CutOffs(const Experiment& experiment);
  void add(const Row& row);
  std::int64_t count() const { return count_; }
  /// A sentence, or nothing if there are none.
  std::string text() const;

 private:
  std::optional<Condition> ending_;  ///< Nothing if neither the scene nor the experiment has an end.
  sim::Tick ticks_;
  bool has_own_end_;
  std::int64_t runs_ = 0;
  std::int64_t count_ = 0;
};

/// CSV with a line for each metric of each setting but the first: its mean difference from the first setting,
/// seed by seed, with a 95% interval. Throws InputError if there is only one setting.
std::string comparison_text(const Columns& columns, const Measures& measures, const std::vector<Row>& rows);

/// For rows whose experiment is not at hand: what the scene with those metrics declares, and what the columns
/// say of those that scripts added.
Measures guess_measures(const Columns& columns, const sim::Catalog& catalog);

}  // namespace sandpit::lab
