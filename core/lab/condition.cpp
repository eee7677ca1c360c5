#include "sandpit/core/lab/condition.hpp"

#include <cctype>

namespace sandpit::lab {
namespace {

using Metrics = std::vector<double>;
using Test = std::function<bool(sim::Tick, const Metrics&)>;
struct Term {
  double number = 0;
  bool is_missing = false;  ///< The number only stands for no value, as -1 does for never.
};
using Operand = std::function<Term(sim::Tick, const Metrics&)>;

/// What has no value is neither less nor more than a real amount. But `spotted_tick == -1` and `cost <= 0`
/// ask for just that case, so against 0 or less its number counts.
bool are_comparable(Term a, Term b) {
  if (std::isnan(a.number) || std::isnan(b.number)) return false;
  return (!a.is_missing || b.number <= 0) && (!b.is_missing || a.number <= 0);
}

constexpr std::size_t longest_condition = 500;  // Which also bounds the recursion.

class Parser {
 public:
  Parser(std::string_view text, const sim::SceneInfo& info)
      : text_(text), metrics_(info.metrics), names_(names_of(info.metrics)) {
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
    throw InputError(
        cat("column ", start_ + 1, ": ", what, ", but found ", token_.empty() ? "the end" : quote(token_)));
  }

  void advance() {
    constexpr std::string_view signs = "<>=!&|";
    start_ = std::min(text_.find_first_not_of(" \t", start_ + token_.size()), text_.size());
    const std::string_view rest = text_.substr(start_);
    const bool is_sign = !rest.empty() && signs.find(rest[0]) != std::string_view::npos;
    const std::size_t size = is_sign ? rest.find_first_not_of(signs) : rest.find_first_of("<>=!&|() \t");
    token_ = rest.substr(0, std::max<std::size_t>(size, 1));
  }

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
    if (!take("(")) return comparison();
    Test inner = any_of();
    if (!take(")")) fail("expected a closing bracket");
    return inner;
  }

  Test comparison() {
    struct Relation {
      const char* sign;
      bool below, equal, above;
    };
    constexpr std::array<Relation, 7> relations{{{"<", true, false, false},
                                                 {"<=", true, true, false},
                                                 {">", false, false, true},
                                                 {">=", false, true, true},
                                                 {"==", false, true, false},
                                                 {"=", false, true, false},
                                                 {"!=", true, false, true}}};
    const Operand left = operand();
    for (const Relation& relation : relations) {
      if (!take(relation.sign)) continue;
      return [left, relation, right = operand()](sim::Tick tick, const Metrics& m) {
        const Term a = left(tick, m);
        const Term b = right(tick, m);
        if (!are_comparable(a, b)) return relation.below && relation.above;
        return a.number < b.number ? relation.below : a.number > b.number ? relation.above : relation.equal;
      };
    }
    return [left](sim::Tick tick, const Metrics& m) {
      const Term term = left(tick, m);
      return !term.is_missing && std::abs(term.number) > 0;
    };
  }

  Operand operand() {
    if (const auto number = parse_number(token_)) {
      advance();
      return [value = *number](sim::Tick, const Metrics&) { return Term{value}; };
    }
    if (token_.empty() || std::isalpha(static_cast<unsigned char>(token_[0])) == 0)
      fail("expected a metric or a number");
    const std::string name =
        std::ranges::count(names_, token_) > 0 ? std::string(token_) : lower_case(token_);
    const std::size_t index =
        at_place(cat("column ", start_ + 1), [&] { return index_of_name("metric", name, names_); });
    advance();
    if (index + 1 == names_.size())
      return [](sim::Tick tick, const Metrics&) { return Term{static_cast<double>(tick)}; };
    const auto needed = static_cast<std::size_t>(
        std::ranges::find(metrics_, metrics_[index].needs, &sim::MetricSpec::name) - metrics_.begin());
    const bool has_need = needed < metrics_.size();
    return [index, needed, has_need, none = metrics_[index].none](sim::Tick, const Metrics& m) {
      return Term{m[index], none == m[index] || (has_need && m[needed] == 0)};
    };
  }

  std::string_view text_;
  const std::vector<sim::MetricSpec>& metrics_;
  Names names_;
  std::size_t start_ = 0;
  std::string_view token_;
};

}  // namespace

Condition::Condition(std::string_view text, const sim::SceneInfo& info) : names_(names_of(info.metrics)) {
  if (text.size() > longest_condition)
    throw InputError(cat("a condition has at most ", longest_condition, " characters"));
  test_ = Parser(text, info).whole();
}

}  // namespace sandpit::lab
