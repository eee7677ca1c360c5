#include "sandpit/core/lab/condition.hpp"

#include <cctype>
#include <cmath>

#include "sandpit/core/files/condition_text.hpp"

namespace sandpit::lab {
namespace {

using Metrics = std::vector<double>;
using Test = std::function<bool(sim::Tick, const Metrics&)>;

/// A metric, the tick, or a number.
struct Operand {
  std::function<double(sim::Tick, const Metrics&)> value;
  std::optional<double> number;  ///< If it is one.
  std::optional<double> none;    ///< Of a metric that declares it.
};

/// A metric never has its scene's `none` as a value, so a test for that number can only mean to ask whether
/// it is missing. It would otherwise silently never hold, or always.
Operand compared_with(Operand metric, const sim::Relation& relation, const Operand& other) {
  const bool tests_equality = relation.below == relation.above;
  const bool tests_sign = other.number == 0 && metric.none < 0;
  if (!metric.none || !((tests_equality && other.number == metric.none) || tests_sign)) return metric;
  return {[metric](sim::Tick tick, const Metrics& metrics) {
    const double value = metric.value(tick, metrics);
    return std::isnan(value) ? *metric.none : value;
  }};
}

constexpr std::size_t longest_condition = 500;  // Which also bounds the recursion.

class Parser {
 public:
  Parser(std::string_view text, const sim::SceneInfo& info)
      : text_(text), metrics_(info.metrics), names_(names_of(info.metrics)), token_(text.substr(0, 0)) {
    names_.emplace_back("tick");
    advance();
  }

  Test whole() {
    Test test = any_of();
    if (!token_.empty()) fail(R"(expected "and", "or" or the end)");
    return test;
  }

 private:
  [[noreturn]] void fail(const char* what) const {
    throw InputError(cat(column(), ": ", what, ", but found ", token_.empty() ? "the end" : quote(token_)));
  }

  std::string column() const { return cat("column ", token_.data() - text_.data() + 1); }
  void advance() { token_ = sim::next_condition_token(text_, token_); }

  bool take(std::string_view word, std::string_view sign = {}) {
    if (token_.empty() || (lower_case(token_) != word && token_ != sign)) return false;
    advance();
    return true;
  }

  Test any_of() {
    Test left = all_of();
    if (!take("or", "||")) return left;
    return [left, right = any_of()](sim::Tick tick, const Metrics& m) {
      return left(tick, m) || right(tick, m);
    };
  }

  Test all_of() {
    Test left = single();
    if (!take("and", "&&")) return left;
    return [left, right = all_of()](sim::Tick tick, const Metrics& m) {
      return left(tick, m) && right(tick, m);
    };
  }

  Test single() {
    if (take("not", "!"))
      return [inner = single()](sim::Tick tick, const Metrics& m) { return !inner(tick, m); };
    if (lower_case(token_) == "missing" && sim::next_condition_token(text_, token_) == "(") return missing();
    if (!take("(")) return comparison();
    Test inner = any_of();
    if (!take(")")) fail("expected a closing bracket");
    return inner;
  }

  Test missing() {
    advance();
    advance();
    if (parse_number(token_)) fail("expected a metric");
    const Operand metric = operand();
    if (!take(")")) fail("expected a closing bracket");
    return [metric](sim::Tick tick, const Metrics& m) { return std::isnan(metric.value(tick, m)); };
  }

  Test comparison() {
    const Operand first = operand();
    const sim::Relation* relation = sim::Relation::of(token_);
    if (relation == nullptr)
      return [first](sim::Tick tick, const Metrics& m) { return std::abs(first.value(tick, m)) > 0; };
    advance();
    const Operand second = operand();
    const Operand left = compared_with(first, *relation, second);
    const Operand right = compared_with(second, *relation, first);
    return [left, relation, right](sim::Tick tick, const Metrics& m) {
      return relation->holds(left.value(tick, m), right.value(tick, m));
    };
  }

  Operand operand() {
    if (const auto number = parse_number(token_)) {
      advance();
      return {.value = [number](sim::Tick, const Metrics&) { return *number; }, .number = number};
    }
    if (token_.empty() || std::isalpha(static_cast<unsigned char>(token_[0])) == 0)
      fail("expected a metric or a number");
    const std::string name =
        std::ranges::count(names_, token_) > 0 ? std::string(token_) : lower_case(token_);
    const std::size_t index = at_place(column(), [&] { return index_of_name("metric", name, names_); });
    advance();
    if (index == metrics_.size())
      return {[](sim::Tick tick, const Metrics&) { return static_cast<double>(tick); }};
    return {.value = [index](sim::Tick, const Metrics& m) { return m[index]; }, .none = metrics_[index].none};
  }

  std::string_view text_;
  const std::vector<sim::MetricSpec>& metrics_;
  Names names_;
  std::string_view token_;
};

}  // namespace

Condition::Condition(std::string_view text, const sim::SceneInfo& info) : names_(names_of(info.metrics)) {
  if (text.size() > longest_condition)
    throw InputError(cat("a condition has at most ", longest_condition, " characters"));
  test_ = Parser(text, info).whole();
}

}  // namespace sandpit::lab
