#include "sandpit/core/lab/chart.hpp"

namespace sandpit::lab {
namespace {

std::string titled(std::string_view name, std::string_view unit) {
  return unit.empty() ? title_of(name) : cat(title_of(name), " (", unit, ")");
}

Chart::Scale scale_of(const Axis& axis, const sim::SceneInfo& info) {
  Chart::Scale scale{titled(axis.name, find_named("parameter", axis.name, info.params)->unit)};
  std::vector<double> numbers;
  for (const Value& value : axis.values) {
    scale.labels.push_back(plain_text(value));
    if (value.is_number()) numbers.push_back(value.as_number());
  }
  const auto count = static_cast<double>(axis.values.size());
  bool by_value = !numbers.empty() && std::ranges::is_sorted(numbers);
  for (std::size_t i = 1; by_value && i < numbers.size(); ++i)
    by_value = (numbers[i] - numbers[i - 1]) * count * 4 > numbers.back() - numbers.front();
  const auto gap = [&numbers](std::size_t i) { return numbers[i] - numbers[i - 1]; };
  if (!by_value && numbers.size() > 2 && std::abs(gap(1) - gap(numbers.size() - 1)) > 1e-9)
    scale.title += ", not to scale";
  for (std::size_t i = 0; i < axis.values.size(); ++i)
    scale.places.push_back(by_value ? (numbers[i] - numbers.front()) / (numbers.back() - numbers.front())
                                    : static_cast<double>(i) / (count - 1));
  return scale;
}

std::vector<Chart::Point> points_of(const Experiment& experiment, const std::vector<Row>& rows,
                                    const Chart::Options& options) {
  const auto value_of = [&options](const Row& row) {
    return options.metric < row.metrics.size() ? row.metrics[options.metric] : static_cast<double>(row.tick);
  };
  std::map<std::int64_t, double> baseline;
  std::vector<Chart::Point> points;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    if (row.failed()) continue;
    if (options.relative && row.run <= experiment.seeds) baseline[row.seed] = value_of(row);
    if (!options.relative) {
      points.push_back({i, value_of(row)});
    } else if (const double base = baseline[row.seed]; base != 0) {
      points.push_back({i, 100 * (value_of(row) - base) / std::abs(base)});
    }
  }
  std::ranges::stable_sort(points, {}, &Chart::Point::value);
  return points;
}

void add(Chart::Group& group, const Chart::Point& point) {
  group.statistic.add(point.value);
  group.points.push_back(point);
}

void fill_bars(Chart& chart, const std::vector<Chart::Point>& points) {
  const int wanted = std::clamp(static_cast<int>(2 * std::cbrt(static_cast<double>(points.size()))), 6, 40);
  const std::vector<double> ticks = round_ticks(chart.low, chart.high, wanted);
  const bool are_whole = std::ranges::all_of(
      points, [](const Chart::Point& point) { return point.value == std::floor(point.value); });
  const double width = std::max(ticks.size() > 1 ? ticks[1] - ticks[0] : 1, are_whole ? 1 : 0.0);
  chart.low = std::floor(chart.low / width) * width - (are_whole && width == 1 ? 0.5 : 0);
  const auto bar_of = [&](double value) {
    return static_cast<std::size_t>(std::clamp((value - chart.low) / width, 0.0, 200.0));
  };
  chart.groups.resize(bar_of(chart.high) + 1);
  chart.high = chart.low + width * static_cast<double>(chart.groups.size());
  for (const Chart::Point& point : points) add(chart.groups[bar_of(point.value)], point);
}

}  // namespace

std::vector<double> round_ticks(double low, double high, int count) {
  if (high - low <= 1e-9 * std::max(std::abs(high), 1e-9)) return {low};
  const double rough = (high - low) / std::max(count, 1);
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  const double step = decade * (rough / decade < 1.5   ? 1
                                : rough / decade < 3.2 ? 2
                                : rough / decade < 7   ? 5
                                                       : 10);
  std::vector<double> ticks;
  for (auto i = std::llround(std::ceil(low / step - 1e-9));
       static_cast<double>(i) * step <= high + step * 1e-9; ++i)
    ticks.push_back(static_cast<double>(i) * step);
  return ticks;
}

Chart Chart::of(const Experiment& experiment, const std::vector<Row>& rows, const Options& options) {
  const std::shared_ptr<const sim::SceneInfo> info = experiment.declared();
  const std::vector<sim::MetricSpec>& metrics = info->metrics;
  const sim::MetricSpec measured =
      options.metric < metrics.size() ? metrics[options.metric] : sim::MetricSpec{"last_tick"};
  Chart chart{options,
              titled(measured.name, options.relative ? "% above the first setting" : measured.unit),
              {"", {"all runs"}, {0.5}}};
  const std::vector<Point> points = points_of(experiment, rows, options);
  if (points.empty()) return chart;
  chart.low = points.front().value;
  chart.high = points.back().value;
  for (const Point& point : points) chart.all.add(point.value);
  if (options.histogram) {
    fill_bars(chart, points);
    return chart;
  }
  std::array<std::int64_t, 2> strides{1, 1};  // Runs for each value of the two axes.
  std::size_t found = 0;
  std::int64_t stride = experiment.run_count();
  for (const Axis& axis : experiment.axes) {
    stride /= std::ssize(axis.values);
    if (axis.values.size() < 2 || found == strides.size()) continue;
    (found == 0 ? chart.across : chart.down) = scale_of(axis, *info);
    strides[found++] = stride;
  }
  const std::int64_t columns = std::ssize(chart.across.labels);
  const std::int64_t lines = std::max<std::int64_t>(std::ssize(chart.down.labels), 1);
  chart.groups.resize(columns * lines);
  for (const Point& point : points) {
    const std::int64_t run = rows[point.row].run - 1;
    add(chart.groups[run / strides[1] % lines * columns + run / strides[0] % columns], point);
  }
  return chart;
}

}  // namespace sandpit::lab
