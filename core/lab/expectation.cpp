#include "sandpit/core/lab/expectation.hpp"

namespace sandpit::lab {
namespace {

using Aggregate = Expectation::Aggregate;
using Comparison = Expectation::Relation;

/// Of sorted values.
double figure_of(const std::vector<double>& values, Aggregate aggregate) {
  if (aggregate == Aggregate::min) return values.front();
  if (aggregate == Aggregate::max) return values.back();
  if (aggregate == Aggregate::median)
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
  // A plain sum is exact for counts, so that 8 of 20 is 0.4 and not a hair above it.
  double sum = 0;
  for (const double value : values) sum += value;
  return std::clamp(sum / static_cast<double>(values.size()), values.front(), values.back());
}

bool satisfies(double figure, const Expectation& expectation) {
  switch (expectation.relation) {
    case Comparison::below: return figure < expectation.bound;
    case Comparison::at_most: return figure <= expectation.bound;
    case Comparison::above: return figure > expectation.bound;
    case Comparison::at_least: return figure >= expectation.bound;
    case Comparison::equal: return figure == expectation.bound;
    case Comparison::unequal: break;
  }
  return figure != expectation.bound;
}

/// How much one run's value speaks against it.
double offence_of(double value, const Expectation& expectation) {
  const double excess = value - expectation.bound;
  if (expectation.relation <= Comparison::at_most) return excess;
  if (expectation.relation <= Comparison::at_least) return -excess;
  return expectation.relation == Comparison::equal ? std::abs(excess) : -std::abs(excess);
}

Verdict verdict_on(const Expectation& expectation, const Measures& measures, std::span<const Row> rows) {
  Verdict verdict{.expectation = expectation.text, .witness = rows.front()};
  std::vector<double> values;
  for (const Row& row : rows) {
    const double value = measures.values_of(row)[expectation.metric];
    if (std::isnan(value)) {
      if (!row.failed()) ++verdict.without_value;
      continue;
    }
    values.push_back(value);
    if (verdict.witness_value &&
        offence_of(value, expectation) <= offence_of(*verdict.witness_value, expectation))
      continue;
    verdict.witness = row;
    verdict.witness_value = value;
  }
  std::ranges::sort(values);
  verdict.counted = std::ssize(values);
  if (!values.empty()) verdict.figure = figure_of(values, expectation.aggregate);
  verdict.passed = verdict.figure && satisfies(*verdict.figure, expectation);
  if (const auto failed = std::ranges::find_if(rows, &Row::failed); failed != rows.end()) {
    verdict.passed = false;
    verdict.witness = *failed;
    verdict.witness_value.reset();
  }
  return verdict;
}

}  // namespace

Expectation Expectation::parse(std::string_view text, const sim::SceneInfo& info) {
  const std::size_t open = text.find('(');
  const std::size_t close = text.find(')');
  if (close == std::string_view::npos || open > close)
    throw InputError(R"(expected mean, median, min or max of a metric, as in "mean(hider_won) > 0.4")");
  const std::string_view rest = trim(text.substr(close + 1));
  const std::string_view sign = rest.substr(0, rest.find_first_not_of("<>=!"));
  const std::string_view number = trim(rest.substr(sign.size()));
  const std::optional<double> bound = parse_number(number);
  Names metrics = names_of(info.metrics);
  metrics.emplace_back("tick");
  const Expectation read{std::string(trim(text)),
                         static_cast<Aggregate>(index_of_name("figure", trim(text.substr(0, open)),
                                                              {"mean", "median", "min", "max"})),
                         index_of_name("metric", trim(text.substr(open + 1, close - open - 1)), metrics),
                         static_cast<Relation>(index_of_name("comparison", sign == "=" ? "==" : sign,
                                                             {"<", "<=", ">", ">=", "==", "!="})),
                         bound.value_or(0)};
  if (!bound) throw InputError(cat("expected one number after ", sign, ", but found ", quote(number)));
  return read;
}

std::string Verdict::finding() const {
  std::string text =
      figure ? cat(*figure, " over ", counted, counted == 1 ? " run" : " runs") : "no run has a value";
  if (figure && without_value > 0) text += cat(", leaving out ", without_value, " with no value");
  if (witness.failed()) text += cat("; run ", witness.run, " ", witness.error);
  return text;
}

std::vector<Verdict> judge(const Experiment& experiment, const std::vector<Row>& rows) {
  const std::shared_ptr<const sim::SceneInfo> info = experiment.declared();
  const Measures measures = Measures::of(experiment);
  const auto seeds = static_cast<std::size_t>(experiment.seeds);
  std::vector<Verdict> verdicts;
  for (std::size_t first = 0; first + seeds <= rows.size(); first += seeds) {
    Names setting;
    for (const Axis& axis : experiment.axes)
      setting.push_back(cat(axis.name, " ", rows[first].values[setting.size()]));
    for (const Criterion& criterion : experiment.expect) {
      verdicts.push_back(verdict_on(Expectation::parse(criterion.test, *info), measures,
                                    std::span(rows).subspan(first, seeds)));
      if (!criterion.name.empty())
        verdicts.back().expectation = cat(criterion.name, " (", criterion.test, ")");
      verdicts.back().setting = join(setting);
    }
  }
  return verdicts;
}

}  // namespace sandpit::lab
