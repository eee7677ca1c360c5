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
    "The name of the key. Write @key for a key of the agent's main tree, and $key for a key that all agents "
    "share.";

struct SetBlackboard {
  static constexpr const char* name = "SetBlackboard";
  static constexpr const char* help = "Writes a value to a blackboard key, and succeeds.";
  Key key;
  In<Datum> value{true};

  void declare(Ports& port) {
    port(key, {.name = "key", .help = key_help});
    port(value, {.name = "value",
                 .help = "The value to write: true, false, a number, text, a point, or another {key}.",
                 .required = true});
  }
  Status tick(Visit& v) const { return status_of(v.write(key.slot, v.get(value))); }
};

struct CheckBlackboard {
  static constexpr const char* name = "CheckBlackboard";
  static constexpr bool tests_keys = true;
  static constexpr bool is_condition = true;
  static constexpr const char* help =
      "Tests a blackboard key, and succeeds if the test passes. A key that is not set passes only the test "
      "is-unset.";
  enum class Test : std::uint8_t { equal, different, less, at_most, greater, at_least, set, unset };
  Key key;
  Test test = Test::equal;
  In<Datum> value;

  void declare(Ports& port) {
    port(key, {.name = "key", .help = key_help});
    port(test, {.name = "test",
                .help = "The test to make. The tests <, <=, > and >= work only on numbers.",
                .choices = {"==", "!=", "<", "<=", ">", ">=", "is-set", "is-unset"}});
    port(value,
         {.name = "value",
          .help = "The value to compare the key with. If there is none, the key is compared with true."});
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
  static constexpr const char* help = "Removes the value of a blackboard key, and succeeds.";
  Key key;

  void declare(Ports& port) { port(key, {.name = "key", .help = key_help}); }
  Status tick(Visit& v) const { return status_of(v.write(key.slot, {})); }
};

struct AddToList {
  static constexpr const char* name = "AddToList";
  static constexpr const char* help =
      "Adds a value to the end of the list in a key. It fails if the key holds something other than a list, "
      "or if the list is full.";
  In<Datum> value{true};
  Key key;

  void declare(Ports& port) {
    // The value comes first, because it does not have the key's type.
    port(value, {.name = "value",
                 .help = "The value to add, or a {key} that holds it. The value cannot be a list, unless "
                         "that list is a 3D point.",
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
      "Removes the first item from a list, and puts the item in another key. It fails if the list is empty.";
  Key key;
  Key into;

  void declare(Ports& port) {
    port(key, {.name = "key", .help = "The key that holds the list."});
    port(into, {.name = "into", .help = "The key that receives the item."});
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
      "Stands in for a real action, and returns the results that you give it, one on each tick. The last "
      "result repeats for ever. A halt does not take it back to the first result.";
  static constexpr bool remembers = true;
  In<std::string> results{"S"};

  void declare(Ports& port) {
    port(
        results,
        {.name = "results",
         .help =
             "One letter for each tick: R for running, S for success and F for failure. An example is RRS."});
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
      "Runs a subtree, which has its own blackboard. Each extra parameter sets the subtree's key of that "
      "name to a constant, or links that key to a {key} of the parent tree.";
  In<std::string> tree;
  In<bool> autoremap;

  void declare(Ports& port) {
    port(tree, {.name = "tree", .help = "The name of the subtree to run.", .required = true});
    port(autoremap, {.name = "autoremap",
                     .help = "If on, the subtree shares all its other keys with the parent tree, except keys "
                             "whose names start with _."});
  }
  static Status tick(Visit& v) { return v.run(0); }
};

}  // namespace

void add_leaves(Library& library) {
  library.add<AlwaysSuccess, AlwaysFailure, SetBlackboard, CheckBlackboard, UnsetBlackboard, AddToList,
              TakeFromList, Mock, SubTree>();
}

}  // namespace sandpit::bt
