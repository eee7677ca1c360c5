#include <utility>

#include "sandpit/core/bt/detail/kinds.hpp"

// The nodes of BehaviorTree.CPP that choose what to run by comparing two values. There the values are text,
// while here an attribute such as 5 or true has become a number or a flag.
namespace sandpit::bt::detail {
namespace {

bool are_nearly_equal(std::optional<double> a, std::optional<double> b) {
  return a && b && std::abs(*a - *b) <= std::numeric_limits<float>::epsilon();
}

bool are_same_text(const Datum& a, const Datum& b) {
  if (type_of(a) == DatumType::any || type_of(b) == DatumType::any) return false;
  if (type_of(a) == type_of(b)) return a == b;
  return plain_text(datum_value(a)) == plain_text(datum_value(b));
}

/// A text counts only if it is a number and nothing else: no blank, no plus sign, and no word.
std::optional<double> exact_number(const Datum& datum) {
  const auto* text = std::get_if<std::string>(&datum);
  if (text == nullptr) return as_number(datum);
  const bool is_bare = trim(*text).size() == text->size() && !text->starts_with('+');
  return is_bare ? parse_number(*text) : std::nullopt;
}

template <int cases>
struct Switch : Composite {
  static constexpr std::array names{"Switch2", "Switch3", "Switch4", "Switch5", "Switch6"};
  static constexpr const char* name = names[cases - 2];
  static constexpr const char* help =
      "On each tick, compares a variable with each case, and runs the child of the first case that is equal. "
      "If no case is equal, it runs its last child.";
  static constexpr int fewest_children = cases + 1;
  static constexpr int most_children = cases + 1;
  static constexpr bool keeps_places = true;
  static constexpr bool tests_keys = true;
  Loose variable;
  std::array<Loose, cases> values;

  void declare(Ports& port) {
    port(variable, {.name = "variable",
                    .help = "The value to compare, which is usually a {key}. An unset key equals no case."});
    for (int i = 0; i < cases; ++i)
      port(values[i],
           {.name = cat("case_", i + 1), .help = cat("The number or text that selects child ", i + 1, ".")});
  }
  static bool are_equal(const Datum& a, const Datum& b) {
    const std::optional<double> first = exact_number(a);
    const std::optional<double> second = exact_number(b);
    return first && second ? are_nearly_equal(first, second) : are_same_text(a, b);
  }
  Status tick(Visit& v) const {
    int place = 0;
    while (place < cases && !are_equal(v.get(variable), v.get(values[place]))) ++place;
    const int last = std::exchange(v.state().counter, place);
    if (last != place) v.stop_place(last);
    return v.run_place(place);
  }
};

enum class Compared : std::uint8_t { flags, reals, wholes, texts };

template <Compared compared>
struct BlackboardCheck : Decorator {
  static constexpr std::array names{"BlackboardCheckBool", "BlackboardCheckDouble", "BlackboardCheckInt",
                                    "BlackboardCheckString"};
  static constexpr const char* name = names[static_cast<int>(compared)];
  static constexpr const char* help =
      "From BehaviorTree.CPP 3. On each tick, compares two values, and runs its child if they are equal. If "
      "they differ, or a key is unset, it halts the child.";
  static constexpr bool tests_keys = true;
  Loose first{example()};
  Loose second{example()};
  StatusPort on_mismatch{"FAILURE"};

  static Datum example() {
    if constexpr (compared == Compared::texts) return std::string("text");
    return compared == Compared::flags ? Datum(true) : Datum(0.0);
  }
  void declare(Ports& port) {
    port(first, {.name = "value_A", .help = "The first value, which is usually a {key}.", .required = true});
    port(second, {.name = "value_B", .help = "The value to compare it with.", .required = true});
    on_mismatch.declare(port, "return_on_mismatch",
                        "The result that this node returns while the values differ.");
  }
  static bool are_equal(const Datum& a, const Datum& b) {
    if constexpr (compared == Compared::texts) return are_same_text(a, b);
    const std::optional<double> x = as_number(a);
    const std::optional<double> y = as_number(b);
    // The library reads the text 3.7 as the whole number 3.
    if (compared == Compared::wholes && x && y) return std::trunc(*x) == std::trunc(*y);
    return are_nearly_equal(x, y);
  }
  Status tick(Visit& v) const {
    if (are_equal(v.get(first), v.get(second))) return v.run(0);
    v.stop(0);
    return on_mismatch.status(v);
  }
};

}  // namespace

void add_comparing_nodes(Library& library) {
  library.add<Switch<2>, Switch<3>, Switch<4>, Switch<5>, Switch<6>, BlackboardCheck<Compared::flags>,
              BlackboardCheck<Compared::reals>, BlackboardCheck<Compared::wholes>,
              BlackboardCheck<Compared::texts>>();
}

}  // namespace sandpit::bt::detail
