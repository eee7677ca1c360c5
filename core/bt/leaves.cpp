#include "sandpit/core/bt/mind.hpp"

namespace sandpit::bt {
namespace {

struct AlwaysSuccess {
  static constexpr const char* name = "AlwaysSuccess";
  static constexpr const char* help = "Succeeds at once.";
  static Status tick(Visit& /*visit*/) { return Status::success; }
};

struct AlwaysFailure {
  static constexpr const char* name = "AlwaysFailure";
  static constexpr const char* help = "Fails at once.";
  static Status tick(Visit& /*visit*/) { return Status::failure; }
};

constexpr const char* key_help =
    "Its name. @key is the agent's top blackboard, and $key is shared by all agents.";

struct SetBlackboard {
  static constexpr const char* name = "SetBlackboard";
  static constexpr const char* help = "Writes a key, and succeeds.";
  Key key;
  In<Datum> value{true};

  void declare(Ports& port) {
    port(key, {.name = "key", .help = key_help});
    port(value, {.name = "value",
                 .help = "true, false, a number, text, a point, or another {key}.",
                 .required = true});
  }
  Status tick(Visit& v) const { return status_of(v.write(key.slot, v.get(value))); }
};

struct CheckBlackboard {
  static constexpr const char* name = "CheckBlackboard";
  static constexpr bool tests_keys = true;
  static constexpr bool is_condition = true;
  static constexpr const char* help = "Succeeds if a key passes the test. An unset key passes only is-unset.";
  enum class Test : std::uint8_t { equal, different, less, at_most, greater, at_least, set, unset };
  Key key;
  Test test = Test::equal;
  In<Datum> value;

  void declare(Ports& port) {
    port(key, {.name = "key", .help = key_help});
    port(test, {.name = "test",
                .help = "Only numbers have an order.",
                .choices = {"==", "!=", "<", "<=", ">", ">=", "is-set", "is-unset"}});
    port(value, {.name = "value", .help = "What to compare it with. Without one, true."});
  }
  Status tick(Visit& v) const {
    static const Datum yes = true;
    const Datum& held = v.read(key.slot);
    const Datum& other = type_of(v.get(value)) == DatumType::any ? yes : v.get(value);
    const bool is_set = type_of(held) != DatumType::any;
    if (!is_set || test >= Test::set) return status_of(is_set == (test != Test::unset));
    if (test <= Test::different) return status_of((held == other) == (test == Test::equal));
    const double* a = std::get_if<double>(&held);
    const double* b = std::get_if<double>(&other);
    if (a == nullptr || b == nullptr) return Status::failure;
    if (*a == *b) return status_of(test == Test::at_most || test == Test::at_least);
    return status_of((*a < *b) == (test <= Test::at_most));
  }
};

struct UnsetBlackboard {
  static constexpr const char* name = "UnsetBlackboard";
  static constexpr const char* help = "Empties a key, and succeeds.";
  Key key;

  void declare(Ports& port) { port(key, {.name = "key", .help = key_help}); }
  Status tick(Visit& v) const { return status_of(v.write(key.slot, {})); }
};

struct AddToList {
  static constexpr const char* name = "AddToList";
  static constexpr const char* help =
      "Puts a value at the end of the list in a key. It fails if the key holds something else, or the list "
      "is full.";
  In<Datum> value{true};
  Key key;

  void declare(Ports& port) {
    // The value comes first, because it does not have the key's type.
    port(value, {.name = "value",
                 .help = "Anything but a list, unless that is a 3D point; or a {key}.",
                 .required = true});
    port(key, {.name = "key", .help = key_help});
  }
  Status tick(Visit& v) const {
    const Datum& held = v.read(key.slot);
    const bool is_list = type_of(held) == DatumType::list;
    if (!is_list && type_of(held) != DatumType::any) return Status::failure;
    List list = is_list ? std::get<List>(held) : List();
    if (list.items.size() == List::most_items || !can_be_listed(v.get(value))) return Status::failure;
    list.items.push_back(datum_value(v.get(value)));
    return status_of(v.write(key.slot, list));
  }
};

struct TakeFromList {
  static constexpr const char* name = "TakeFromList";
  static constexpr const char* help =
      "Moves the first item of a list into another key. It fails if there is none.";
  Key key;
  Key into;

  void declare(Ports& port) {
    port(key, {.name = "key", .help = "The key that holds the list."});
    port(into, {.name = "into", .help = "The key that gets the item."});
  }
  Status tick(Visit& v) const {
    const List* held = std::get_if<List>(&v.read(key.slot));
    if (held == nullptr || held->items.empty()) return Status::failure;
    const List rest{{held->items.begin() + 1, held->items.end()}};
    return status_of(v.write(into.slot, datum_from(held->items.front())) && v.write(key.slot, rest));
  }
};

struct Mock {
  static constexpr const char* name = "Mock";
  static constexpr const char* help =
      "Returns its next letter each time it is ticked, and repeats the last for ever. A halt does not rewind "
      "it.";
  static constexpr bool remembers = true;
  In<std::string> results{"S"};

  void declare(Ports& port) {
    port(results,
         {.name = "results", .help = "R for running, S for success and F for failure, such as RRS."});
  }
  void check() const {
    if (results.value.empty() || results.value.find_first_not_of("RSF") != std::string::npos) {
      throw InputError(
          cat("results: expected one or more of the letters R, S and F, found ", quote(results.value)));
    }
  }
  Status tick(Visit& v) const {
    const std::string& letters = v.get(results);
    if (letters.empty()) return Status::failure;
    const int place = std::min(v.state().counter, static_cast<int>(letters.size()) - 1);
    v.state().counter = place + 1;
    return letters[place] == 'R' ? Status::running : status_of(letters[place] == 'S');
  }
};

/// The compiler gives it the subtree's root as its child, and handles the remappings.
struct SubTree {
  static constexpr const char* name = subtree_type.data();
  static constexpr const char* help =
      "Runs a subtree with a blackboard of its own. Any further parameter sets one of its keys: to a "
      "constant, or to be a {key} of the parent's.";
  In<std::string> tree;
  In<bool> autoremap;

  void declare(Ports& port) {
    port(tree, {.name = "tree", .help = "The subtree's name.", .required = true});
    port(autoremap, {.name = "autoremap",
                     .help = "Share every other key with the parent, but for those that start with _."});
  }
  static Status tick(Visit& v) { return v.run(0); }
};

}  // namespace

void add_leaves(Library& library) {
  library.add<AlwaysSuccess, AlwaysFailure, SetBlackboard, CheckBlackboard, UnsetBlackboard, AddToList,
              TakeFromList, Mock, SubTree>();
}

}  // namespace sandpit::bt
