#pragma once

#include "sandpit/core/lab/results.hpp"

namespace sandpit::lab {

/// A sweep's rows, ready to be drawn. It is laid out by the first two parameters that have several values;
/// any others are pooled.
struct Chart {
  static constexpr std::size_t most_lines = 8;  ///< With more, it is a heat map.

  struct Options {
    std::size_t metric = 0;  ///< One past the last is the tick at which a run ended.
    bool histogram = false;
    /// In percent above the first setting's run with the same seed.
    bool relative = false;
    bool difference = false;  ///< The same in the metric's own unit.
    bool lines = false;       ///< For two factors: a line for each value of the second, and no heat map.

    bool operator==(const Options&) const = default;
  };
  struct Scale {
    std::string title;  ///< With its unit.
    Names labels;
    std::vector<double> places;  ///< From 0 to 1: by value, unless they are names or are spaced by factors.
    bool is_by_name = false;
  };
  struct Point {
    std::size_t row = 0;
    double value = 0;
  };
  /// The runs of one setting, or of one bar.
  struct Group {
    Statistic statistic;
    std::vector<Point> points;  ///< Lowest first.

    /// The one furthest from `centre`. There must be one.
    const Point& outlier(double centre) const {
      return centre - points.front().value > points.back().value - centre ? points.front() : points.back();
    }
  };

  Options options;
  std::string title;  ///< Of what is measured, with its unit.
  Scale across;
  Scale down;                 ///< With labels, it makes a heat map.
  std::vector<Group> groups;  ///< In row order; or a histogram's bars.
  Statistic all;
  double low = 0, high = 1;  ///< Of the runs' values; a histogram's bars span exactly that.
  Quantity quantity = Quantity::amount;
  std::int64_t left_out = 0;  ///< Runs with no value, those that failed included.
  std::string note;           ///< A sentence a line, on n and on what is left out.

  bool is_heat_map() const {
    return !down.labels.empty() && !(options.lines && down.labels.size() <= most_lines);
  }
  /// The n of every group that has runs, if that is one number.
  std::optional<std::size_t> common_count() const;

  static Chart of(const Experiment& experiment, const std::vector<Row>& rows, const Options& options);
};

/// Round numbers from `low` to `high`, about `count` of them.
std::vector<double> round_ticks(double low, double high, int count);

}  // namespace sandpit::lab
