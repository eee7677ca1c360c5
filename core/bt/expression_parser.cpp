#include <charconv>

#include "sandpit/core/bt/expression.hpp"

namespace sandpit::bt {

class Expression::Parser {
 public:
  Parser(std::string_view text, const std::function<Slot(std::string_view)>& resolve,
         std::span<const Function> functions, Expression& made)
      : text_(text), resolve_(resolve), functions_(functions), made_(made) {}

  void parse_script() {
    int whole = parse_assignment();
    for (skip_semicolons(); at_ < text_.size(); skip_semicolons()) {
      const int next = parse_assignment();
      whole = add({Operation::then, whole, next});
    }
  }

 private:
  struct Sign {
    std::string_view text;
    Operation operation;
    int level;  ///< The higher, the tighter.
  };
  static constexpr int comparing_level = 2;
  static constexpr int tightest_level = 6;
  /// Each comes before those that it begins with.
  static constexpr auto signs = std::to_array<Sign>({{"||", Operation::either, 0},
                                                     {"&&", Operation::both, 1},
                                                     {"==", Operation::equal, 2},
                                                     {"!=", Operation::unequal, 2},
                                                     {"<=", Operation::at_most, 2},
                                                     {">=", Operation::at_least, 2},
                                                     {"<", Operation::less, 2},
                                                     {">", Operation::greater, 2},
                                                     {"|", Operation::or_bits, 3},
                                                     {"^", Operation::xor_bits, 3},
                                                     {"&", Operation::and_bits, 4},
                                                     {"+", Operation::plus, 5},
                                                     {"-", Operation::minus, 5},
                                                     {"..", Operation::join, 5},
                                                     {"*", Operation::times, 6},
                                                     {"/", Operation::over, 6}});

  [[noreturn]] void fail(std::string_view expected) const {
    throw InputError(cat("column ", at_ + 1, ": expected ", expected, ", found ",
                         at_ < text_.size() ? quote(text_.substr(at_, 12)) : "the end"));
  }

  std::string_view rest() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return text_.substr(at_);
  }
  bool take(std::string_view sign) {
    const bool is_next = rest().starts_with(sign);
    if (is_next) at_ += sign.size();
    return is_next;
  }
  void skip_semicolons() {
    while (take(";")) continue;
  }

  int add(Term term) {
    if (made_.terms_.size() == most_terms)
      throw InputError(cat("a script has at most ", most_terms, " terms"));
    made_.terms_.push_back(term);
    return static_cast<int>(made_.terms_.size()) - 1;
  }
  int add_word(std::string_view word) {
    made_.words_.emplace_back(std::string(word));
    return static_cast<int>(made_.words_.size()) - 1;
  }

  void go_deeper() {
    constexpr int deepest = 100;
    if (++depth_ > deepest) throw InputError(cat("a script is nested at most ", deepest, " deep"));
  }

  int parse_assignment() {
    go_deeper();
    const int target = parse_choice();
    const int whole = parse_assigned_value(target);
    --depth_;
    return whole;
  }

  int parse_assigned_value(int target) {
    const Sign* combining = next_sign();
    const bool combines = combining != nullptr && rest().substr(1).starts_with('=');
    if (!combines && !rest().starts_with(":=") && !rest().starts_with('=')) return target;
    if (made_.terms_[target].operation != Operation::key) fail("a key's name before this");
    if (const auto& name = std::get<std::string>(made_.words_[made_.terms_[target].first]);
        is_sense_name(name))
      throw InputError(cat("column ", at_ + 1, ": ", name, " can only be read"));
    const Operation operation = rest().starts_with(":=") ? Operation::declare : Operation::assign;
    at_ += rest().starts_with('=') ? 1 : 2;
    int value = parse_assignment();
    if (combines) value = add({combining->operation, target, value});
    return add({operation, target, value});
  }

  int parse_choice() {
    const int condition = parse_level(0);
    if (!take("?")) return condition;
    const int if_true = parse_assignment();
    if (!take(":")) fail("\":\"");
    go_deeper();
    const int if_false = parse_choice();
    --depth_;
    return add({Operation::choose, condition, if_true, if_false});
  }

  const Sign* next_sign() {
    for (const Sign& sign : signs) {
      if (rest().starts_with(sign.text)) return &sign;
    }
    return nullptr;
  }

  /// Null if what comes next is of another level, or assigns, as "+=" does.
  const Sign* take_sign(int level) {
    const Sign* sign = next_sign();
    if (sign == nullptr || sign->level != level) return nullptr;
    if (std::string_view("+-*/").find(sign->text) != std::string_view::npos &&
        rest().substr(1).starts_with('='))
      return nullptr;
    at_ += sign->text.size();
    return sign;
  }

  int parse_level(int level) {
    if (level > tightest_level) return parse_prefixed();
    int whole = parse_level(level + 1);
    for (bool is_first = true; const Sign* sign = take_sign(level); is_first = false) {
      const int right = parse_level(level + 1);
      const bool is_chained = level == comparing_level && !is_first;
      whole = is_chained ? add({Operation::chain, whole, right, static_cast<int>(sign->operation)})
                         : add({sign->operation, whole, right});
    }
    return whole;
  }

  int parse_prefixed() {
    for (const auto& [sign, operation] :
         {std::pair{"-", Operation::negate}, {"~", Operation::invert_bits}, {"!", Operation::deny}}) {
      if (!take(sign)) continue;
      go_deeper();
      const int operand = parse_prefixed();
      --depth_;
      return add({operation, operand});
    }
    if (!take("(")) return parse_atom();
    const int inner = parse_assignment();
    if (!take(")")) fail("\")\"");
    return inner;
  }

  static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
  /// Bytes above 127 are those of other alphabets.
  static bool is_letter(char letter) {
    return letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           static_cast<unsigned char>(letter) > 127;
  }
  char ahead(std::size_t by = 0) const { return at_ + by < text_.size() ? text_[at_ + by] : '\0'; }
  void skip_digits() {
    while (is_digit(ahead())) ++at_;
  }

  /// In either kind of quotes, with no escapes.
  int parse_text() {
    const char mark = text_[at_++];
    const std::size_t end = text_.find(mark, at_);
    if (end == std::string_view::npos) fail(cat("a text that ends with ", std::string(1, mark)));
    const std::string_view words = text_.substr(at_, end - at_);
    at_ = end + 1;
    return add({Operation::text, add_word(words)});
  }

  int parse_atom() {
    if (rest().starts_with('\'') || rest().starts_with('"')) return parse_text();
    if (is_digit(ahead())) return parse_number_here();
    const std::size_t start = at_;
    while (ahead() == '@' || ahead() == '$') ++at_;
    if (!is_letter(ahead())) fail("a number, a key, or text in quotes");
    skip_word();
    if (const std::string_view stem = text_.substr(start, at_ + 1 - start);
        is_letter(ahead(1)) && has_members(stem)) {
      ++at_;
      skip_word();
      made_.is_extended_ = true;
    }
    const std::string_view name = text_.substr(start, at_ - start);
    if (ahead() == '(') return parse_call(name);
    if (name == "true" || name == "false")
      return add({.operation = Operation::flag, .number = name == "true" ? 1.0 : 0.0});
    return add({.operation = Operation::key, .first = add_word(name), .slot = resolve_(name)});
  }

  void skip_word() {
    while (is_letter(ahead()) || is_digit(ahead())) ++at_;
  }
  /// `stem` ends with its dot.
  static bool has_members(std::string_view stem) {
    return is_sense_name(stem) || stem == team_prefix || team_of_key(stem);
  }

  int parse_call(std::string_view name) {
    Names known{"abs", "min", "max"};
    const std::size_t built_in = known.size();
    for (const Function& function : functions_) known.push_back(function.name);
    const std::size_t index = at_place(cat("column ", at_ + 1 - name.size()),
                                       [&] { return index_of_name("function", name, known); });
    made_.is_extended_ = true;
    take("(");
    Term term{Operation::absolute, parse_assignment()};
    if (index >= built_in) {
      term = {Operation::call, term.first, static_cast<int>(made_.functions_.size())};
      made_.functions_.push_back(&functions_[index - built_in]);
    } else if (name != "abs") {
      if (!take(",")) fail("a comma and a second number");
      term = {name == "min" ? Operation::least : Operation::most, term.first, parse_assignment()};
    }
    if (!take(")")) fail("\")\"");
    return add(term);
  }

  int parse_number_here() {
    const std::size_t start = at_;
    std::optional<double> number;
    bool is_whole = true;
    if (take("0x") || take("0X")) {
      std::uint64_t bits = 0;
      const auto [end, error] = std::from_chars(text_.data() + at_, text_.data() + text_.size(), bits, 16);
      at_ = end - text_.data();
      if (error == std::errc()) number = static_cast<double>(bits);
    } else {
      is_whole = !skip_decimal_number();
      number = parse_number(text_.substr(start, at_ - start));
    }
    const bool runs_on = is_letter(ahead()) || (ahead() == '.' && ahead(1) != '.');
    if (number && !runs_on)
      return add({.operation = is_whole ? Operation::whole : Operation::real, .number = *number});
    at_ = start;
    fail("a number such as 3, 0.5, 1e3 or 0xFF");
  }

  /// Says whether it has a point or an exponent.
  bool skip_decimal_number() {
    skip_digits();
    const std::size_t end_of_whole = at_;
    if (ahead() == '.' && is_digit(ahead(1))) ++at_;
    skip_digits();
    const std::size_t mark = ahead(1) == '+' || ahead(1) == '-' ? 2 : 1;
    if ((ahead() == 'e' || ahead() == 'E') && is_digit(ahead(mark))) at_ += mark;
    skip_digits();
    return at_ != end_of_whole;
  }

  std::string_view text_;
  const std::function<Slot(std::string_view)>& resolve_;
  std::span<const Function> functions_;
  Expression& made_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

Expression::Expression(std::string_view text, const std::function<Slot(std::string_view)>& resolve,
                       std::span<const Function> functions) {
  Parser(text, resolve, functions, *this).parse_script();
  assigns_ = std::ranges::any_of(terms_, [](const Term& term) {
    return term.operation == Operation::declare || term.operation == Operation::assign;
  });
}

}  // namespace sandpit::bt
