#include <utility>

#include "sandpit/core/bt/detail/kinds.hpp"

// The nodes of BehaviorTree.CPP that run scripts, and those that watch or loop over keys.
namespace sandpit::bt::detail {
namespace {

struct Script {
  static constexpr const char* name = "Script";
  static constexpr const char* help = "Runs a script, such as hits += 1, and succeeds.";
  Code code{"done := true"};

  void declare(Ports& port) {
    port(code, {.name = "code",
                .help = "The script to run. Use := to create a key, and = to change a key that exists.",
                .required = true});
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
  static constexpr const char* help =
      "Succeeds if a script, such as hits > 3 && armed, is true. Otherwise it fails.";
  static constexpr bool tests_keys = true;
  Code code{"true"};

  void declare(Ports& port) {
    port(code,
         {.name = "code", .help = "The script to test. Its value must be true or false.", .required = true});
  }
  Status tick(Visit& v) const {
    return v.attempt([&] { return status_of(code.expression.holds(v)); });
  }
};

struct Precondition : Decorator {
  static constexpr const char* name = "Precondition";
  static constexpr const char* help =
      "Starts its child only if a script is true. The script is not tested again while the child runs.";
  static constexpr bool tests_keys = true;
  Code condition{"true"};
  StatusPort otherwise{"FAILURE"};

  void declare(Ports& port) {
    port(condition,
         {.name = "if", .help = "The script that must be true for the child to start.", .required = true});
    otherwise.declare(port, "else", "The result that this node returns while the script is false.");
  }
  Status tick(Visit& v) const {
    const Status refusal = v.is_running(0) ? Status::idle : v.attempt([&] {
      return condition.expression.holds(v) ? Status::idle : otherwise.status(v);
    });
    return refusal == Status::idle ? v.run(0) : refusal;
  }
};

/// The node's timer holds the key's count of writes when it last looked.
struct Watching {
  static constexpr bool remembers = true;
  Key entry;

  void declare(Ports& port) {
    port(entry, {.name = "entry",
                 .help = "The key to watch. A write counts as an update even if the value stays the same."});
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
  static constexpr const char* help =
      "Succeeds if a key has been written since this node last checked it. Otherwise it fails.";
  Status tick(Visit& v) const { return status_of(has_news(v)); }
};

struct SkipUnlessUpdated : Watching, Decorator {
  static constexpr const char* name = "SkipUnlessUpdated";
  static constexpr const char* help =
      "Starts its child if a key has been written since this node last checked it. Otherwise this node is "
      "skipped.";
  Status tick(Visit& v) const { return v.is_running(0) || has_news(v) ? v.run(0) : Status::skipped; }
};

struct WaitValueUpdate : Watching, Decorator {
  static constexpr const char* name = "WaitValueUpdate";
  static constexpr const char* help =
      "Waits until a key has been written since this node last checked it, and then runs its child.";
  Status tick(Visit& v) const { return v.is_running(0) || has_news(v) ? v.run(0) : Status::running; }
};

enum class Item : std::uint8_t { flag, real, whole, text };

template <Item item>
struct LoopOver : Decorator {
  static constexpr std::array names{"LoopBool", "LoopDouble", "LoopInt", "LoopString"};
  static constexpr const char* name = names[static_cast<int>(item)];
  static constexpr const char* help =
      "Runs its child once for each item of a queue, after putting the item in a key. The loop fails as soon "
      "as the child fails.";
  static constexpr bool remembers = true;
  Loose queue{std::string(item == Item::flag ? "true;false" : "1;2;3")};
  Loose value;
  StatusPort if_empty{"SUCCESS"};

  void declare(Ports& port) {
    port(queue, {.name = "queue",
                 .help = "The items, separated by semicolons, or a {key} that holds them. If the key holds a "
                         "list, the loop removes each item from the list.",
                 .required = true});
    port(value, {.name = "value", .help = "The {key} that receives the current item."});
    if_empty.declare(port, "if_empty", "The result that this node returns when no item is left.");
  }

  /// As in BehaviorTree.CPP, the queue starts again only if the parent has reset this node. IfThenElse and
  /// WhileDoElse may ask their condition again without doing so.
  static void enter(Visit& v) {
    if (v.was_reset()) v.state().counter = 0;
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
    if (!next) return if_empty.status(v);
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
              LoopOver<Item::flag>, LoopOver<Item::real>, LoopOver<Item::whole>, LoopOver<Item::text>>();
}

}  // namespace sandpit::bt::detail
