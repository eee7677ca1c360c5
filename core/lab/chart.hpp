#pragma once

#include "sandpit/core/lab/results.hpp"

namespace sandpit::lab {

/// A sweep's rows, ready to be drawn. It is laid out by the first two parameters that have several values;
/// any others are pooled.
struct Chart {
  struct Options {
    std::size_t metric = 0;  ///< One past the last is the tick at which a run ended.
    bool histogram = false;
    /// In percent above the first setting's run with the same seed.
    bool relative = false;

    bool operator==(const Options&) const = default;
  };
  struct Scale {
    std::string title;  ///< With its unit.
    Names labels;
    std::vector<double> places;  ///< From 0 to 1: by value, unless they are names or are spaced by factors.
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

  static Chart of(const Experiment& experiment, const std::vector<Row>& rows, const Options& options);
};

/// Round numbers from `low` to `high`, about `count` of them.
std::vector<double> round_ticks(double low, double high, int count);

}  // namespace sandpit::lab
