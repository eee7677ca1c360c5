#include "sandpit/core/bt/expression.hpp"

#include <forward_list>

#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/bt/mind.hpp"

namespace sandpit::bt {
namespace {

struct Operand {
  /// The first three are numbers. They differ only in the key that they make, and in how they are written.
  enum class Type : std::uint8_t { real, whole, flag, other };

  Type type = Type::real;
  union {
    double number = 0;
    const Datum* datum;
  };

  static Operand of(double value, Type kind = Type::real) { return {kind, {value}}; }
  static Operand of(bool holds) { return of(holds ? 1.0 : 0.0, Type::flag); }
  static Operand of(const Datum& held) {
    Operand operand{Type::other, {}};
    operand.datum = &held;
    return operand;
  }
  bool is_number() const { return type != Type::other; }
  const std::string* text() const { return is_number() ? nullptr : std::get_if<std::string>(datum); }
  std::string described() const { return is_number() ? cat(number) : datum_value(*datum).describe(); }
};

[[noreturn]] void refuse_operand(const char* need, Operand found) {
  throw InputError(cat(need, ", but found ", found.described()));
}

double number_in(Operand operand) {
  if (!operand.is_number()) refuse_operand("arithmetic needs numbers", operand);
  return operand.number;
}

/// Text against a number is read as one.
double number_like(Operand operand) {
  if (operand.is_number()) return operand.number;
  const std::string* text = operand.text();
  const std::optional<double> read = text == nullptr    ? std::nullopt
                                     : *text == "true"  ? 1
                                     : *text == "false" ? 0
                                                        : parse_number(trim(*text));
  if (!read) refuse_operand("a number is needed", operand);
  return *read;
}

SANDPIT_NOINLINE bool flag_like(Operand operand) {
  const double number = number_like(operand);
  if (number != 0 && number != 1) refuse_operand("true or false is needed, which is 1 or 0", operand);
  return number == 1;
}

bool flag_in(Operand operand) {
  return operand.type == Operand::Type::flag ? operand.number != 0 : flag_like(operand);
}

bool is_truthy(Operand operand) {
  return operand.text() != nullptr ? !operand.text()->empty() : number_in(operand) != 0;
}

bool is_whole(double number) {
  constexpr double exact_up_to = 0x1p53;
  return std::abs(number) <= exact_up_to && number == std::floor(number);
}

std::int64_t bits_in(Operand operand) {
  if (!is_whole(number_in(operand))) refuse_operand("a bit operator needs whole numbers", operand);
  return static_cast<std::int64_t>(operand.number);
}

Operand of_bits(std::int64_t bits) { return Operand::of(static_cast<double>(bits), Operand::Type::whole); }

/// As BehaviorTree.CPP writes a number.
std::string text_like(Operand operand) {
  constexpr int decimals = 6;
  if (operand.text() != nullptr) return *operand.text();
  return fixed_text(number_in(operand), operand.type == Operand::Type::whole ? 0 : decimals);
}

}  // namespace

class Expression::Evaluation {
 public:
  Evaluation(const Expression& expression, const Visit& visit)
      : terms_(expression.terms_.data()), script_(expression), visit_(visit) {}

  /// Most terms are keys and numbers, which it spares a call.
  SANDPIT_ALWAYS_INLINE Operand value_of(int index) {
    const Term& term = terms_[index];
    if (term.operation == Operation::key) return read(term);
    if (term.operation <= Operation::flag)
      return Operand::of(term.number, static_cast<Operand::Type>(term.operation));
    if (term.operation == Operation::text) return Operand::of(script_.words_[term.first]);
    return is_comparison(term.operation) ? compared(term) : computed(term);
  }

 private:
  static_assert(static_cast<int>(Operation::whole) == static_cast<int>(Operand::Type::whole) &&
                static_cast<int>(Operation::flag) == static_cast<int>(Operand::Type::flag));

  std::string name_of(const Term& key) const {
    return quote(std::get<std::string>(script_.words_[key.first]));
  }

  static bool is_comparison(Operation operation) {
    return operation >= Operation::equal && operation <= Operation::at_least;
  }

  SANDPIT_ALWAYS_INLINE Operand read(const Term& key) {
    const Entry& entry = visit_.entry(key.slot);
    if (const auto* number = std::get_if<double>(&entry.value))
      return Operand::of(*number, entry.is_whole ? Operand::Type::whole : Operand::Type::real);
    if (const auto* flag = std::get_if<bool>(&entry.value)) return Operand::of(*flag);
    if (!script_.assigns_ && type_of(entry.value) != DatumType::any) return Operand::of(entry.value);
    return copy_of(key, entry.value);
  }

  /// For a script that may go on to write the key.
  SANDPIT_NOINLINE Operand copy_of(const Term& key, const Datum& held) {
    if (type_of(held) == DatumType::any) throw InputError(cat("the key ", name_of(key), " is not set"));
    return Operand::of(kept_.emplace_front(held));
  }

  // Conditions are mostly comparisons, joined by && and ||. These two functions stay small for them, and
  // leave the rest to `other`.
  SANDPIT_NOINLINE Operand compared(const Term& term) {
    const Operand a = value_of(term.first);
    const Operand b = value_of(term.second);
    const bool are_numbers = a.is_number() && b.is_number();
    return Operand::of(are_numbers ? compares(term.operation, a.number, b.number)
                                   : compares(term.operation, a, b));
  }

  SANDPIT_NOINLINE Operand computed(const Term& term) {
    if (term.operation != Operation::both && term.operation != Operation::either) return other(term);
    const Operand a = value_of(term.first);
    const Operand b = value_of(term.second);
    const bool first = flag_in(a);
    const bool second = flag_in(b);
    return Operand::of(term.operation == Operation::both ? first && second : first || second);
  }

  SANDPIT_NOINLINE Operand other(const Term& term) {
    switch (term.operation) {
      case Operation::negate: return Operand::of(-number_in(value_of(term.first)));
      case Operation::invert_bits: return of_bits(~bits_in(value_of(term.first)));
      case Operation::deny: return Operand::of(number_in(value_of(term.first)) == 0);
      case Operation::absolute: return Operand::of(std::abs(number_in(value_of(term.first))));
      case Operation::call: return called(*script_.functions_[term.second], value_of(term.first));
      case Operation::choose: return value_of(is_truthy(value_of(term.first)) ? term.second : term.third);
      case Operation::chain: return Operand::of(last_of_chain(term).has_value());
      case Operation::declare:
      case Operation::assign: return assigned(term);
      default: break;
    }
    const Operand a = value_of(term.first);
    const Operand b = value_of(term.second);
    return combined(term.operation, a, b);
  }

  SANDPIT_NOINLINE Operand called(const Function& function, Operand argument) const {
    const double result = argument.is_number() ? function.call(visit_, argument.number)
                                               : function.call(visit_, *argument.datum);
    return function.is_yes_or_no ? Operand::of(result != 0) : Operand::of(result);
  }

  Operand combined(Operation operation, Operand a, Operand b) {
    switch (operation) {
      case Operation::least: return Operand::of(std::min(number_in(a), number_in(b)));
      case Operation::most: return Operand::of(std::max(number_in(a), number_in(b)));
      case Operation::times: return Operand::of(number_in(a) * number_in(b));
      case Operation::over: return Operand::of(number_in(a) / number_in(b));
      case Operation::minus: return Operand::of(number_in(a) - number_in(b));
      case Operation::plus:
        return a.text() != nullptr && b.text() != nullptr ? joined(a, b)
                                                          : Operand::of(number_in(a) + number_in(b));
      case Operation::join: return joined(a, b);
      case Operation::and_bits: return of_bits(bits_in(a) & bits_in(b));
      case Operation::or_bits: return of_bits(bits_in(a) | bits_in(b));
      case Operation::xor_bits: return of_bits(bits_in(a) ^ bits_in(b));
      default: return b;  // Of two statements.
    }
  }

  SANDPIT_NOINLINE Operand joined(Operand a, Operand b) {
    constexpr std::size_t longest = std::size_t{64} << 10;
    if (a.is_number() && b.is_number()) refuse_operand(".. needs text on one side", a);
    std::string text = text_like(a) + text_like(b);
    if (text.size() > longest) throw InputError(cat("a text has at most ", longest, " bytes"));
    return Operand::of(kept_.emplace_front(std::move(text)));
  }

  SANDPIT_NOINLINE static bool compares(Operation operation, Operand a, Operand b) {
    if (a.is_number() || b.is_number()) return compares(operation, number_like(a), number_like(b));
    if (a.text() != nullptr && b.text() != nullptr)
      return compares(operation, a.text()->compare(*b.text()), 0);
    if (operation > Operation::unequal)
      refuse_operand("only numbers and texts have an order", a.text() != nullptr ? b : a);
    return (*a.datum == *b.datum) == (operation == Operation::equal);
  }

  static bool compares(Operation operation, double a, double b) {
    constexpr double same_within = std::numeric_limits<float>::epsilon();
    switch (operation) {
      case Operation::equal: return std::abs(a - b) <= same_within;
      case Operation::unequal: return !(std::abs(a - b) <= same_within);
      case Operation::less: return a < b;
      case Operation::greater: return a > b;
      case Operation::at_most: return a <= b;
      default: return a >= b;
    }
  }

  /// Its last operand, or nothing once one comparison has failed.
  std::optional<Operand> last_of_chain(const Term& term) {
    const bool is_chain = term.operation == Operation::chain;
    const std::optional<Operand> a = is_chain ? last_of_chain(terms_[term.first]) : value_of(term.first);
    if (!a) return std::nullopt;
    const Operand b = value_of(term.second);
    return compares(is_chain ? static_cast<Operation>(term.third) : term.operation, *a, b) ? std::optional(b)
                                                                                           : std::nullopt;
  }

  /// A key keeps its first type.
  Datum datum_for(const Term& key, Operand value) const {
    const Entry& entry = visit_.entry(key.slot);
    const DatumType declared = visit_.type_at(key.slot);
    const DatumType held = declared != DatumType::any ? declared : type_of(entry.value);
    const bool wants_number = held == DatumType::number || held == DatumType::boolean ||
                              (held == DatumType::any && value.is_number());
    if (!wants_number) {
      if (!value.is_number() && (held == DatumType::any || held == type_of(*value.datum)))
        return *value.datum;
      throw InputError(cat("the key ", name_of(key), " holds ", datum_type_names[static_cast<int>(held)],
                           ", not ", value.described()));
    }
    const double number = number_like(value);
    if (!std::isfinite(number))
      throw InputError(cat("the key ", name_of(key), " cannot hold infinity; is there a division by 0?"));
    if (entry.is_whole && !is_whole(number))
      throw InputError(cat("the key ", name_of(key), " holds whole numbers, not ", number,
                           "; first give it a number with a point, such as 1.0"));
    const bool stays_flag = held == DatumType::boolean && (number == 0 || number == 1);
    if (declared == DatumType::boolean || stays_flag ||
        (held == DatumType::any && value.type == Operand::Type::flag))
      return flag_in(value);
    return number;
  }

  SANDPIT_NOINLINE Operand assigned(const Term& term) {
    const Term& key = terms_[term.first];
    const Operand value = value_of(term.second);
    const bool is_new = type_of(visit_.read(key.slot)) == DatumType::any;
    if (is_new && term.operation == Operation::assign)
      throw InputError(cat("the key ", name_of(key), " is not set; := makes a new one"));
    Entry& entry = visit_.entry(key.slot);
    entry.set(datum_for(key, value), visit_.now());
    if (is_new)
      entry.is_whole = value.type == Operand::Type::whole && type_of(entry.value) == DatumType::number;
    return read(key);
  }

  const Term* terms_;
  const Expression& script_;

  const Visit& visit_;
  std::forward_list<Datum> kept_;
};

void Expression::run(const Visit& visit) const {
  Evaluation(*this, visit).value_of(static_cast<int>(terms_.size()) - 1);
}

bool Expression::holds(const Visit& visit) const {
  Evaluation evaluation(*this, visit);
  return flag_in(evaluation.value_of(static_cast<int>(terms_.size()) - 1));
}

double Expression::number(const Visit& visit) const {
  Evaluation evaluation(*this, visit);
  return number_like(evaluation.value_of(static_cast<int>(terms_.size()) - 1));
}

}  // namespace sandpit::bt
