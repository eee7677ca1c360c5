#pragma once

#include <map>

#include "sandpit/core/lab/experiment.hpp"

namespace sandpit::lab {

/// One run.
struct Row {
  std::int64_t run = 0;
  std::int64_t seed = 0;
  Names values;  ///< Of the varied parameters.
  sim::Tick tick = 0;
  std::uint64_t hash = 0;
  std::vector<double> metrics;  ///< None if it failed.
  std::string error;
  std::vector<double> history;  ///< If it was asked for: the metrics after each tick from 1, end to end.

  bool failed() const { return !error.empty(); }
  bool operator==(const Row&) const = default;
};

/// The columns of a sweep's CSV: run, seed, the parameters, tick, hash, the metrics, error, sweep.
struct Columns {
  Names params;
  Names metrics;  ///< One that has a varied parameter's name gets "final_" before it.
  std::string fingerprint;

  static Columns of(const Experiment& experiment);
  bool operator==(const Columns&) const = default;
  std::int64_t run_count() const;
  /// Both end in a newline.
  std::string header() const;
  std::string line(const Row& row) const;
};

struct Results {
  Columns columns;  ///< With no rows, there is no fingerprint.
  std::vector<Row> rows;

  /// A last line with no end is taken as cut off, and left out, unless it is whole. Throws InputError, with
  /// the line, for anything else that is not one sweep's CSV.
  static Results parse(std::string_view text);
  std::string text() const;
};

/// Mean and spread, without keeping the values (Welford's method).
class Statistic {
 public:
  void add(double value);
  std::int64_t count() const { return count_; }
  double mean() const { return mean_; }
  /// Half the width of the mean's 95% interval, by Student's t. It takes two values.
  std::optional<double> margin() const;

 private:
  std::int64_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

/// The mean, interval and n of each setting, in the order in which they first come.
class Summary {
 public:
  explicit Summary(Columns columns) : columns_(std::move(columns)) {}
  void add(const Row& row);
  std::string text() const;

 private:
  struct Setting {
    Names values;
    std::int64_t failed = 0;
    std::vector<Statistic> statistics;  ///< The metrics, then the tick.
  };

  Columns columns_;
  std::vector<Setting> settings_;
  std::map<Names, std::size_t> places_;
};

struct Merged {
  Results results;                                             ///< In the order of their runs, each once.
  std::vector<std::pair<std::int64_t, std::int64_t>> missing;  ///< First and last of each stretch.
  std::vector<std::int64_t> doubled;
};

/// Throws InputError if a part is from another sweep than the first; it is named by its place in `names`.
Merged merge(std::vector<Results> parts, const Names& names);

}  // namespace sandpit::lab
