#include "sandpit/core/lab/chart.hpp"

#include <filesystem>
#include <set>

#include "sandpit/core/lab/measures.hpp"

namespace sandpit::lab {
namespace {

std::string titled(std::string_view name, std::string_view unit) {
  return unit.empty() ? title_of(name) : cat(title_of(name), " (", unit, ")");
}

/// Files go by their own names, without their folders, if those tell them apart.
Names labels_of(const Axis& axis) {
  Names whole;
  Names brief;
  for (const Value& value : axis.values) {
    whole.push_back(plain_text(value));
    brief.push_back(std::filesystem::path(whole.back()).filename().generic_string());
  }
  const bool are_distinct = std::set(brief.begin(), brief.end()).size() == brief.size();
  return axis.kind != Axis::Kind::parameter && are_distinct ? brief : whole;
}

Chart::Scale scale_of(const Axis& axis, const sim::SceneInfo& info) {
  const auto param = std::ranges::find(info.params, axis.name, &ParamSpec::name);
  Chart::Scale scale{titled(axis.name, param != info.params.end() ? param->unit : ""), labels_of(axis)};
  std::vector<double> numbers;
  for (const Value& value : axis.values) {
    if (value.is_number()) numbers.push_back(value.as_number());
  }
  scale.is_by_name = numbers.empty();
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

std::vector<Chart::Point> points_of(const Experiment& experiment, const Measures& measures,
                                    const std::vector<Row>& rows, const Chart::Options& options) {
  const bool is_paired = options.relative || options.difference;
  std::map<std::int64_t, double> baseline;
  std::vector<Chart::Point> points;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    const double value = measures.values_of(row)[std::min(options.metric, measures.metrics.size())];
    if (std::isnan(value)) continue;
    if (row.run <= experiment.seeds) baseline[row.seed] = value;
    const auto base = baseline.find(row.seed);
    if (!is_paired) {
      points.push_back({i, value});
    } else if (base != baseline.end() && options.difference) {
      points.push_back({i, value - base->second});
    } else if (base != baseline.end() && base->second != 0) {
      points.push_back({i, 100 * (value - base->second) / std::abs(base->second)});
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

void fill_settings(Chart& chart, const Experiment& experiment, const std::vector<Row>& rows,
                   const std::vector<Chart::Point>& points) {
  std::array<std::int64_t, 2> strides{1, 1};  // Runs for each value of the two axes.
  std::size_t found = 0;
  std::int64_t stride = experiment.run_count();
  for (const Axis& axis : experiment.axes) {
    stride /= std::ssize(axis.values);
    if (axis.values.size() < 2 || found == strides.size()) continue;
    (found == 0 ? chart.across : chart.down) = scale_of(axis, *experiment.declared());
    strides[found++] = stride;
  }
  const std::int64_t columns = std::ssize(chart.across.labels);
  const std::int64_t lines = std::max<std::int64_t>(std::ssize(chart.down.labels), 1);
  chart.groups.resize(columns * lines);
  for (const Chart::Point& point : points) {
    const std::int64_t run = rows[point.row].run - 1;
    add(chart.groups[run / strides[1] % lines * columns + run / strides[0] % columns], point);
  }
}

std::string note_on(const Chart& chart, const Experiment& experiment, const std::vector<Row>& rows) {
  CutOffs cut_offs(experiment);
  for (const Row& row : rows) cut_offs.add(row);
  const auto failed = std::ranges::count_if(rows, &Row::failed);
  Names sentences;
  if (const auto count = chart.common_count(); count && !chart.options.histogram) {
    const bool has_gaps =
        std::ranges::any_of(chart.groups, [](const Chart::Group& group) { return group.points.empty(); });
    const char* scope = has_gaps ? " for each setting that is drawn." : " for each setting.";
    sentences.push_back(cat("n = ", *count, chart.groups.size() > 1 ? scope : "."));
  }
  if (std::ssize(rows) < experiment.run_count())
    sentences.push_back(cat("These are ", rows.size(), " of its ", experiment.run_count(), " runs."));
  if (chart.left_out > failed)
    sentences.push_back(
        cat(chart.left_out - failed, " of ", rows.size(), " runs have no value, and are left out."));
  if (failed > 0) sentences.push_back(cat(failed, " of ", rows.size(), " runs failed."));
  sentences.push_back(cut_offs.text());
  return join(sentences, "\n");
}

}  // namespace

std::optional<std::size_t> Chart::common_count() const {
  std::optional<std::size_t> count;
  for (const Group& group : groups) {
    if (group.points.empty()) continue;
    if (count && count != group.points.size()) return std::nullopt;
    count = group.points.size();
  }
  return count;
}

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
  const Measures measures = Measures::of(experiment);
  const sim::MetricSpec measured = options.metric < measures.metrics.size() ? measures.metrics[options.metric]
                                                                            : sim::MetricSpec{"last_tick"};
  Chart chart{options, titled(measured.name, measured.unit), {"", {"all runs"}, {0.5}}};
  if (options.difference) {
    chart.title += ", less the first setting's";
    chart.quantity = measures.quantity_of_difference(options.metric);
  } else if (options.relative) {
    chart.title = titled(measured.name, "% above the first setting");
  } else {
    chart.quantity = measures.quantity_of(options.metric);
  }
  const std::vector<Point> points = points_of(experiment, measures, rows, options);
  chart.left_out = std::ssize(rows) - std::ssize(points);
  if (!points.empty()) {
    chart.low = points.front().value;
    chart.high = points.back().value;
    for (const Point& point : points) chart.all.add(point.value);
    options.histogram ? fill_bars(chart, points) : fill_settings(chart, experiment, rows, points);
  }
  chart.note = note_on(chart, experiment, rows);
  return chart;
}
}  // namespace sandpit::lab
