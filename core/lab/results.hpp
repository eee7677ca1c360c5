#pragma once

#include <map>

#include "sandpit/core/lab/condition.hpp"
#include "sandpit/core/lab/experiment.hpp"
#include "sandpit/core/lab/statistic.hpp"

namespace sandpit::lab {

/// One run.
struct Row {
  std::int64_t run = 0;
  std::int64_t seed = 0;
  Names values;  ///< Of the varied parameters.
  sim::Tick tick = 0;
  std::uint64_t hash = 0;
  std::vector<double> metrics;  ///< None if it failed; `sim::no_value` for one that has none.
  std::string error;
  std::vector<double> history;  ///< If it was asked for: the metrics after each tick from 1, end to end.

  bool failed() const { return !error.empty(); }
  bool operator==(const Row& other) const;
};

/// The columns of a sweep's CSV: run, seed, the parameters, tick, hash, the metrics, error, sweep.
struct Columns {
  Names params;
  Names metrics;  ///< One that has a varied parameter's name gets "final_" before it.
  /// The experiment's. An r and a count follow its hash if the scene's rules have changed so many times.
  /// If scripts declare metrics, a dot and a letter for each metric come next, so
  /// that the rows can be summed up without it: a for an amount or y for yes or no, in upper case if it is
  /// optional.
  std::string fingerprint;

  static Columns of(const Experiment& experiment);
  bool operator==(const Columns&) const = default;
  /// The same, but marked with the rules that made those rows. Any release's rows can be read so.
  Columns under_rules_of(const Columns& other) const;
  std::int64_t run_count() const;
  /// Those letters; empty if there are none.
  std::string_view metric_kinds() const;
  /// Both end in a newline.
  std::string header() const;
  std::string line(const Row& row) const;
};

/// The shortest text that reads back as that number, or an empty field for no value.
std::string metric_field(double value);

struct Results {
  Columns columns;  ///< With no rows, there is no fingerprint.
  std::vector<Row> rows;

  /// A last line with no end is taken as cut off, and left out, unless it is whole. Throws InputError, with
  /// the line, for anything else that is not one sweep's CSV.
  static Results parse(std::string_view text);
  /// The text of such a file, which may have been cut off in the middle of a character.
  static std::string decode(std::string bytes);
  std::string text() const;
};

/// What is declared of a sweep's metrics. After them comes the tick at which a run ended.
struct Measures {
  std::vector<sim::MetricSpec> metrics;
  std::optional<Condition> ending;  ///< A run in which it does not hold was cut off.

  static Measures of(const Experiment& experiment);
  /// As far as the columns themselves say.
  static Measures undeclared(const Columns& columns);

  /// NaN where it has no value, which for a run that failed is everywhere.
  std::vector<double> values_of(const Row& row) const;
  Quantity quantity_of(std::size_t metric) const;
  Quantity quantity_of_difference(std::size_t metric) const;
};

/// The mean, interval and n of each setting, in the order in which they first come. A run in which a metric
/// has no value is left out of that metric.
class Summary {
 public:
  explicit Summary(const Columns& columns) : Summary(columns, Measures::undeclared(columns)) {}
  Summary(Columns columns, Measures measures)
      : columns_(std::move(columns)), measures_(std::move(measures)) {}
  void add(const Row& row);
  std::string text() const;

 private:
  struct Setting {
    Names values;
    std::int64_t failed = 0;
    std::vector<Statistic> statistics;  ///< The metrics, then the tick.
    std::int64_t unfinished = 0;
  };

  Columns columns_;
  Measures measures_;
  std::vector<Setting> settings_;
  std::map<Names, std::size_t> places_;
};

/// Counts the runs that failed.
class Failures {
 public:
  void add(const Row& row);
  bool are_all() const { return count_ > 0 && count_ == runs_; }
  /// Two sentences, which give the first failure's cause; or nothing if there are none.
  std::string text() const;

 private:
  std::int64_t runs_ = 0;
  std::int64_t count_ = 0;
  std::string first_;
};

struct Merged {
  Results results;                                             ///< In the order of their runs, each once.
  std::vector<std::pair<std::int64_t, std::int64_t>> missing;  ///< First and last of each stretch.
  std::vector<std::int64_t> doubled;
};

/// Throws InputError if a part is from another sweep than the first; it is named by its place in `names`.
Merged merge(std::vector<Results> parts, const Names& names);

}  // namespace sandpit::lab
