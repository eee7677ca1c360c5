#include "sandpit/core/files/condition_text.hpp"

#include <array>
#include <cmath>

namespace sandpit::sim {
namespace {

/// What took the place of no value: for a script's optional metric it was -1.
double stand_in_of(const MetricSpec& metric) { return metric.none.value_or(metric.is_optional ? -1 : 0); }

const MetricSpec* metric_called(std::string_view word, std::span<const MetricSpec> metrics) {
  for (const std::string& name : {std::string(word), lower_case(word)}) {
    const auto found = std::ranges::find(metrics, name, &MetricSpec::name);
    if (found != metrics.end()) return &*found;
  }
  return nullptr;
}

/// Nothing unless the three tokens are a comparison whose meaning has changed.
std::optional<std::string> migrate_comparison(std::string_view left, std::string_view sign,
                                              std::string_view right, const SceneInfo& info) {
  const bool starts_with_number = parse_number(left).has_value();
  const std::optional<double> number = parse_number(starts_with_number ? left : right);
  const MetricSpec* metric = metric_called(starts_with_number ? right : left, info.metrics);
  const Relation* relation = Relation::of(sign);
  if (relation == nullptr || metric == nullptr || !number) return std::nullopt;
  const bool is_a_scripts = metric - info.metrics.data() >= std::ssize(info.own().metrics);
  const bool nil_was_zero = is_a_scripts && !metric->is_optional && !metric->is_yes_or_no;
  // A stand-in was never taken to be below an amount above 0.
  if (!nil_was_zero && (!metric->can_be_missing() || *number > 0)) return std::nullopt;
  const double stand_in = stand_in_of(*metric);
  const bool held =
      starts_with_number ? relation->holds(*number, stand_in) : relation->holds(stand_in, *number);
  if (held == relation->holds(no_value, *number)) return std::nullopt;
  const std::string test = cat(held ? "" : "not ", "missing(", metric->name, ")");
  const bool asks_for_nothing_else = metric->none == number && relation->below == relation->above;
  return asks_for_nothing_else ? test
                               : cat("(", left, " ", sign, " ", right, held ? " or " : " and ", test, ")");
}

}  // namespace

std::string_view next_condition_token(std::string_view text, std::string_view token) {
  constexpr std::string_view signs = "<>=!&|";
  const auto end = static_cast<std::size_t>(token.data() - text.data()) + token.size();
  const std::string_view rest = text.substr(std::min(text.find_first_not_of(" \t", end), text.size()));
  const bool is_sign = !rest.empty() && signs.find(rest[0]) != std::string_view::npos;
  const std::size_t size = is_sign ? rest.find_first_not_of(signs) : rest.find_first_of("<>=!&|() \t");
  return rest.substr(0, std::max<std::size_t>(size, 1));
}

const Relation* Relation::of(std::string_view sign) {
  static constexpr std::array<Relation, 7> relations{{{"<", true, false, false},
                                                      {"<=", true, true, false},
                                                      {">", false, false, true},
                                                      {">=", false, true, true},
                                                      {"==", false, true, false},
                                                      {"=", false, true, false},
                                                      {"!=", true, false, true}}};
  for (const Relation& relation : relations) {
    if (sign == relation.sign) return &relation;
  }
  return nullptr;
}

bool Relation::holds(double left, double right) const {
  if (std::isnan(left) || std::isnan(right)) return below && above;
  if (left < right) return below;
  return left > right ? above : equal;
}

std::string migrate_condition(std::string_view text, const SceneInfo& info) {
  std::string migrated;
  const char* copied_to = text.data();
  std::string_view left = next_condition_token(text, text.substr(0, 0));
  while (!left.empty()) {
    const std::string_view sign = next_condition_token(text, left);
    const std::string_view right = next_condition_token(text, sign);
    const std::optional<std::string> replacement = migrate_comparison(left, sign, right, info);
    if (replacement) {
      migrated.append(copied_to, left.data() - copied_to).append(*replacement);
      copied_to = right.data() + right.size();
    }
    left = replacement ? next_condition_token(text, right) : sign;
  }
  return migrated.append(copied_to, text.data() + text.size());
}

}  // namespace sandpit::sim
