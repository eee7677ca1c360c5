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
  static constexpr const char* help = "Succeeds if a key passes the test. An unset key passes none.";
  enum class Test : std::uint8_t { equal, different, less, at_most, greater, at_least, set };
  Key key;
  Test test = Test::equal;
  In<Datum> value;

  void declare(Ports& port) {
    port(key, {.name = "key", .help = key_help});
    port(test, {.name = "test",
                .help = "Only numbers have an order.",
                .choices = {"==", "!=", "<", "<=", ">", ">=", "is-set"}});
    port(value, {.name = "value", .help = "What to compare it with. Without one, true."});
  }
  Status tick(Visit& v) const {
    static const Datum yes = true;
    const Datum& held = v.read(key.slot);
    const Datum& other = type_of(v.get(value)) == DatumType::any ? yes : v.get(value);
    if (type_of(held) == DatumType::any || test == Test::set)
      return status_of(type_of(held) != DatumType::any);
    if (test <= Test::different) return status_of((held == other) == (test == Test::equal));
    const double* a = std::get_if<double>(&held);
    const double* b = std::get_if<double>(&other);
    if (a == nullptr || b == nullptr) return Status::failure;
    if (*a == *b) return status_of(test == Test::at_most || test == Test::at_least);
    return status_of((*a < *b) == (test <= Test::at_most));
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
    port(autoremap, {.name = "autoremap", .help = "Share every other key with the parent."});
  }
  static Status tick(Visit& v) { return v.run(0); }
};

}  // namespace

void add_leaves(Library& library) {
  library.add<AlwaysSuccess, AlwaysFailure, SetBlackboard, CheckBlackboard, Mock, SubTree>();
}

}  // namespace sandpit::bt
