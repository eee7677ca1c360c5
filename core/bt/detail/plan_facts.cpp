#include "sandpit/core/bt/detail/plan_facts.hpp"

namespace sandpit::bt::detail {
namespace {

using Relation = KeyTest::Relation;

struct ComparingSign {
  std::string_view text;
  Relation relation;
  bool is_denied;
};
/// Each comes before those that it begins with.
constexpr auto comparing_signs = std::to_array<ComparingSign>({{"==", Relation::equal, false},
                                                               {"!=", Relation::equal, true},
                                                               {"<=", Relation::at_most, false},
                                                               {">=", Relation::less, true},
                                                               {"<", Relation::less, false},
                                                               {">", Relation::at_most, true}});

const ComparingSign* sign_in(const Value& value) {
  for (const ComparingSign& sign : comparing_signs) {
    if (value.is_text() && trim(value.as_text()).starts_with(sign.text)) return &sign;
  }
  return nullptr;
}

/// For a text such as "+2".
std::optional<double> change_in(const Value& value) {
  const std::string_view text = value.is_text() ? trim(value.as_text()) : "";
  if (!text.starts_with('+') && !text.starts_with('-')) return std::nullopt;
  const std::optional<double> amount = parse_number(trim(text.substr(1)));
  return amount && text.starts_with('-') ? std::optional(-*amount) : amount;
}

Datum fact_value(const Value& value) {
  if (!value.is_bool() && !value.is_number() && !value.is_text())
    throw InputError(cat("expected true, false, a number or a text, found ", value.describe()));
  if (key_in(value)) throw InputError("a fact is compared with a constant, and not with a {key}");
  const std::string_view text = value.is_text() ? trim(value.as_text()) : "";
  if (text == "true" || text == "false") return text == "true";
  if (const std::optional<double> number = parse_number(text)) return *number;
  return datum_from(value);
}

int whole_count(const Datum& datum) {
  const double* number = std::get_if<double>(&datum);
  if (number == nullptr || *number != std::floor(*number) || std::abs(*number) > plan::largest_count)
    throw InputError(cat("a key that is added to takes whole numbers up to ", plan::largest_count, ", not ",
                         datum_value(datum).describe()));
  return static_cast<int>(*number);
}

plan::Condition range_of(int fact, const KeyTest& test) {
  const int bound = whole_count(test.value);
  if (test.relation == Relation::equal && test.is_denied)
    throw InputError("a key that is added to cannot be tested with !=; use < or >");
  if (test.relation == Relation::equal) return {fact, bound, bound};
  const int last_below = test.relation == Relation::less ? bound - 1 : bound;
  return test.is_denied ? plan::Condition{fact, last_below + 1, plan::largest_count}
                        : plan::Condition{fact, -plan::largest_count, last_below};
}

}  // namespace

KeyTest::KeyTest(const KeyValues::Item& item) : key(item.key), slot(item.slot) {
  if (change_in(item.value))
    throw InputError(cat(item.value.describe(), R"( is a change; a test is written as ">= 1")"));
  const ComparingSign* sign = sign_in(item.value);
  if (sign != nullptr) {
    relation = sign->relation;
    is_denied = sign->is_denied;
  }
  value = fact_value(sign == nullptr ? item.value
                                     : ParamSpec{.name = "its value", .type = ParamType::any}.parse(
                                           trim(item.value.as_text()).substr(sign->text.size())));
  if (relation != Relation::equal && type_of(value) != DatumType::number)
    throw InputError(cat(sign->text, " needs a number"));
  if (value == Datum(false)) {
    value = true;
    is_denied = !is_denied;
  }
}

bool KeyTest::relates_to(const Datum& held) const {
  if (const bool* flag = std::get_if<bool>(&held); flag != nullptr && type_of(value) == DatumType::boolean)
    return *flag;
  if (type_of(value) == DatumType::text) return held == value;
  const std::optional<double> number = as_number(held);
  // As true, it also takes an agent or a point, so that {"target": true} asks whether there is one.
  if (type_of(value) == DatumType::boolean) return number ? *number != 0 : type_of(held) != DatumType::any;
  const double bound = std::get<double>(value);
  const double own = number.value_or(0);
  return relation == Relation::equal ? own == bound : relation == Relation::less ? own < bound : own <= bound;
}

KeyChange::KeyChange(const KeyValues::Item& item)
    : key(item.key), slot(item.slot), value(fact_value(item.value)) {
  if (sign_in(item.value) != nullptr)
    throw InputError(cat(item.value.describe(), R"( is a test; a change is written as "+1")"));
  if (const std::optional<double> amount = change_in(item.value)) {
    value = static_cast<double>(whole_count(*amount));
    adds = true;
  } else if (item.value.is_text() && item.value.as_text().find_first_of("+=") != std::string::npos) {
    throw InputError(cat(item.value.describe(), R"( would be taken as a text; a change is written as "+1")"));
  }
}

bool KeyChange::carry_out(const Visit& visit) const {
  const Datum& held = visit.read(slot);
  if (adds) return visit.write(slot, as_number(held).value_or(0) + std::get<double>(value));
  const bool* flag = std::get_if<bool>(&value);
  if (flag == nullptr || type_of(held) == DatumType::boolean || type_of(held) == DatumType::any)
    return visit.write(slot, value);
  // A key that stands for "there is one" keeps what the operator's body has put there.
  if (type_of(held) != DatumType::number) return *flag || visit.write(slot, {});
  return *flag == (held != Datum(0.0)) || visit.write(slot, *flag ? 1.0 : 0.0);
}

void FactTable::note_counters(const std::vector<KeyChange>& changes) {
  for (const KeyChange& change : changes) {
    const auto is_its = [&change](const Fact& fact) { return fact.is_of(change.slot); };
    if (change.adds && std::ranges::none_of(facts_, is_its)) facts_.push_back({change.key, change.slot});
  }
}

plan::Conditions FactTable::conditions_of(const std::vector<KeyTest>& tests) {
  plan::Conditions conditions;
  for (const KeyTest& test : tests) {
    const auto decides_it = [&test](const Fact& fact) {
      return fact.is_of(test.slot) &&
             (!fact.test || (fact.test->relation == test.relation && fact.test->value == test.value));
    };
    const auto fact = static_cast<int>(std::ranges::find_if(facts_, decides_it) - facts_.begin());
    if (fact == std::ssize(facts_)) facts_.push_back({test.key, test.slot, test});
    const int wanted = test.is_denied ? 0 : 1;
    conditions.push_back(facts_[fact].test ? plan::Condition{fact, wanted, wanted}
                                           : at_place(test.key, [&] { return range_of(fact, test); }));
  }
  return conditions;
}

std::vector<plan::Effect> FactTable::effects_of(const std::vector<KeyChange>& changes) const {
  std::vector<plan::Effect> effects;
  for (const KeyChange& change : changes) {
    for (int fact = 0; fact < std::ssize(facts_); ++fact) {
      if (!facts_[fact].is_of(change.slot)) continue;
      if (std::ranges::find(effects, fact, &plan::Effect::fact) != effects.end())
        throw InputError(cat(change.key, ": it is given twice"));
      const std::optional<KeyTest>& test = facts_[fact].test;
      effects.push_back(test ? plan::Effect{fact, test->relates_to(change.value) ? 1 : 0}
                             : plan::Effect{fact,
                                            at_place(change.key, [&] { return whole_count(change.value); }),
                                            change.adds});
    }
  }
  return effects;
}

std::vector<bool> FactTable::which_are_counters() const {
  std::vector<bool> are_counters;
  are_counters.reserve(facts_.size());
  for (const Fact& fact : facts_) are_counters.push_back(!fact.test);
  return are_counters;
}

void FactTable::read(const Visit& visit, plan::Facts& values) const {
  values.clear();
  for (const Fact& fact : facts_) {
    const Datum& held = visit.read(fact.slot);
    if (fact.test) {
      values.push_back(fact.test->relates_to(held) ? 1 : 0);
    } else {
      values.push_back(
          type_of(held) == DatumType::any ? 0 : at_place(fact.key, [&held] { return whole_count(held); }));
    }
  }
}

std::string FactTable::text_of(const plan::Condition& condition) const {
  const Fact& fact = facts_[condition.fact];
  if (!fact.test) {
    if (condition.least == condition.most) return cat(fact.key, " == ", condition.least);
    return condition.most == plan::largest_count ? cat(fact.key, " >= ", condition.least)
                                                 : cat(fact.key, " <= ", condition.most);
  }
  const bool is_denied = condition.least == 0;
  if (type_of(fact.test->value) == DatumType::boolean) return cat(is_denied ? "not " : "", fact.key);
  const auto is_its = [&](const ComparingSign& sign) {
    return sign.relation == fact.test->relation && sign.is_denied == is_denied;
  };
  return cat(fact.key, " ", std::ranges::find_if(comparing_signs, is_its)->text, " ",
             plain_text(datum_value(fact.test->value)));
}

}  // namespace sandpit::bt::detail
