#include <utility>

#include "sandpit/core/bt/detail/kinds.hpp"

// The nodes of BehaviorTree.CPP that run scripts, and those that watch, switch on or loop over keys.
namespace sandpit::bt::detail {
namespace {

struct Script {
  static constexpr const char* name = "Script";
  static constexpr const char* help = "Runs a script, such as hits += 1, and succeeds.";
  Code code{"done := true"};

  void declare(Ports& port) {
    port(code, {.name = "code", .help = ":= makes a key, and = changes one.", .required = true});
  }
  Status tick(Visit& v) const {
    return v.attempt([&] {
      code.expression.run(v);
      return Status::success;
    });
  }
};

struct ScriptCondition : Condition {
  static constexpr const char* name = "ScriptCondition";
  static constexpr const char* help = "Succeeds if a script, such as hits > 3 && armed, is true.";
  static constexpr bool tests_keys = true;
  Code code{"true"};

  void declare(Ports& port) {
    port(code, {.name = "code", .help = "Its value must be true or false.", .required = true});
  }
  Status tick(Visit& v) const {
    return v.attempt([&] { return status_of(code.expression.holds(v)); });
  }
};

struct Precondition : Decorator {
  static constexpr const char* name = "Precondition";
  static constexpr const char* help =
      "Starts its child only if a script is true. It does not ask while the child runs.";
  static constexpr bool tests_keys = true;
  Code condition{"true"};
  StatusPort otherwise{StatusPort::Choice::failure};

  void declare(Ports& port) {
    port(condition, {.name = "if", .help = "The script.", .required = true});
    otherwise.declare(port, "else", "Its result while the script is false.");
  }
  Status tick(Visit& v) const {
    const Status refusal = v.is_running(0) ? Status::idle : v.attempt([&] {
      return condition.expression.holds(v) ? Status::idle : otherwise.status();
    });
    return refusal == Status::idle ? v.run(0) : refusal;
  }
};

/// The node's timer holds the key's count of writes when it last looked.
struct Watching {
  static constexpr bool remembers = true;
  Key entry;

  void declare(Ports& port) {
    port(entry, {.name = "entry", .help = "The key. Writing the same value again counts too."});
  }
  bool has_news(const Visit& v) const {
    Entry& watched = v.entry(entry.slot);
    if (type_of(watched.value) == DatumType::any) return false;
    watched.writes = std::max(watched.writes, 1U);
    return std::exchange(v.state().since, watched.writes) != watched.writes;
  }
};

struct WasEntryUpdated : Watching, Condition {
  static constexpr const char* name = "WasEntryUpdated";
  static constexpr const char* help = "Succeeds if a key has been written since this node last looked.";
  Status tick(Visit& v) const { return status_of(has_news(v)); }
};

struct SkipUnlessUpdated : Watching, Decorator {
  static constexpr const char* name = "SkipUnlessUpdated";
  static constexpr const char* help =
      "Starts its child if a key has been written since this node last looked, and is otherwise skipped.";
  Status tick(Visit& v) const { return v.is_running(0) || has_news(v) ? v.run(0) : Status::skipped; }
};

struct WaitValueUpdate : Watching, Decorator {
  static constexpr const char* name = "WaitValueUpdate";
  static constexpr const char* help =
      "Waits until a key has been written since this node last looked, and then runs its child.";
  Status tick(Visit& v) const { return v.is_running(0) || has_news(v) ? v.run(0) : Status::running; }
};

template <int cases>
struct Switch : Composite {
  static constexpr std::array names{"Switch2", "Switch3", "Switch4", "Switch5", "Switch6"};
  static constexpr const char* name = names[cases - 2];
  static constexpr const char* help =
      "On each tick, runs the child of the first case that equals the variable, or else its last child.";
  static constexpr int fewest_children = cases + 1;
  static constexpr int most_children = cases + 1;
  static constexpr bool keeps_places = true;
  static constexpr bool tests_keys = true;
  Loose variable;
  std::array<Loose, cases> values;

  void declare(Ports& port) {
    port(variable, {.name = "variable", .help = "Usually a {key}. While that is unset, no case is equal."});
    for (int i = 0; i < cases; ++i)
      port(values[i], {.name = cat("case_", i + 1), .help = "A number or text."});
  }
  static bool are_equal(const Datum& a, const Datum& b) {
    if (a == b) return type_of(a) != DatumType::any;
    return std::abs(as_number(a).value_or(NAN) - as_number(b).value_or(NAN)) <=
           std::numeric_limits<float>::epsilon();
  }
  Status tick(Visit& v) const {
    int place = 0;
    while (place < cases && !are_equal(v.get(variable), v.get(values[place]))) ++place;
    if (const int last = std::exchange(v.state().counter, place); last != place) v.stop_place(last);
    return v.run_place(place);
  }
};

enum class Item : std::uint8_t { flag, real, whole, text };

template <Item item>
struct LoopOver : Decorator {
  static constexpr std::array names{"LoopBool", "LoopDouble", "LoopInt", "LoopString"};
  static constexpr const char* name = names[static_cast<int>(item)];
  static constexpr const char* help =
      "Puts each item of a queue in a key in turn, and runs its child for it. It fails when the child does.";
  Loose queue{std::string(item == Item::flag ? "true;false" : "1;2;3")};
  Loose value;
  StatusPort if_empty{StatusPort::Choice::success};

  void declare(Ports& port) {
    port(queue, {.name = "queue",
                 .help = "Items with ; between them, or a {key}. A key's list is used up.",
                 .required = true});
    port(value, {.name = "value", .help = "The {key} that gets the item."});
    if_empty.declare(port, "if_empty", "Its result when no item is left.");
  }

  static Datum converted(const Datum& given) {
    if constexpr (item == Item::text)
      return type_of(given) == DatumType::text ? given : Datum(plain_text(datum_value(given)));
    const std::optional<double> number = as_number(given);
    const bool fits = number && (item == Item::real || (item == Item::whole ? *number == std::floor(*number)
                                                                            : *number == 0 || *number == 1));
    if (!fits) throw InputError(cat("queue: ", datum_value(given).describe(), " is no item for ", name));
    return item == Item::flag ? Datum(*number == 1) : Datum(*number);
  }

  /// The counter is how many have been taken, unless the key itself shows that.
  std::optional<Datum> take(const Visit& v) const {
    const Datum& held = v.get(queue);
    const auto* list = std::get_if<List>(&held);
    if (type_of(held) == DatumType::any || held == Datum(std::string()) ||
        (list != nullptr && list->items.empty()))
      return std::nullopt;
    if (list != nullptr && queue.slot) {
      Datum first = datum_from(list->items.front());
      v.write(queue.slot, List{{list->items.begin() + 1, list->items.end()}});
      return first;
    }
    Value::Array items = list != nullptr ? list->items : Value::Array{datum_value(held)};
    if (type_of(held) == DatumType::point) items = datum_value(held).as_array();
    if (const auto* text = std::get_if<std::string>(&held)) {
      const std::vector<std::string_view> parts = split(*text, ';');
      items.assign(parts.begin(), parts.end() - (parts.back().empty() ? 1 : 0));
    }
    int& taken = v.state().counter;
    return taken < std::ssize(items) ? std::optional(datum_from(items[taken++])) : std::nullopt;
  }

  Status hand_out(const Visit& v) const {
    const std::optional<Datum> next = take(v);
    if (!next) return if_empty.status();
    if (!value.slot) return Status::idle;
    if (!v.write(value.slot, converted(*next))) throw InputError("value: its key holds another type");
    v.entry(value.slot).is_whole = item == Item::whole;
    return Status::idle;
  }

  Status tick(Visit& v) const {
    const Status end = v.is_running(0) ? Status::idle : v.attempt([&] { return hand_out(v); });
    if (end != Status::idle) return end;
    return v.run(0) == Status::failure ? Status::failure : Status::running;
  }
};

}  // namespace

void add_scripted_nodes(Library& library) {
  library.add<Script, ScriptCondition, Precondition, WasEntryUpdated, SkipUnlessUpdated, WaitValueUpdate,
              Switch<2>, Switch<3>, Switch<4>, Switch<5>, Switch<6>, LoopOver<Item::flag>,
              LoopOver<Item::real>, LoopOver<Item::whole>, LoopOver<Item::text>>();
}

}  // namespace sandpit::bt::detail
