#pragma once

#include <limits>

#include "sandpit/core/base/params.hpp"
#include "sandpit/core/bt/blackboard.hpp"
#include "sandpit/core/bt/expression.hpp"

/// How a type of node is declared. See docs/add-a-node.md.
namespace sandpit::bt {

/// A node is skipped when it is disabled or a condition says so. Most parents then pass over it.
enum class Status : std::uint8_t { idle, running, success, failure, skipped };
inline const Names status_names{"idle", "running", "success", "failure", "skipped"};

/// The result of a condition.
inline Status status_of(bool holds) { return holds ? Status::success : Status::failure; }

enum class Exit : std::uint8_t { success, failure, halted };
inline const Names exit_names{"success", "failure", "halted"};

/// No children, exactly one, or one or more.
enum class Kind : std::uint8_t { leaf, decorator, composite };

/// How a node with children knows how far it has got. With this, it can run on when its children are edited.
enum class Progress : std::uint8_t {
  by_role,        ///< In a way of its own. It starts again if a running child gets another place.
  at_child,       ///< Its counter is the number of the child that it has reached.
  by_each_child,  ///< From its children's statuses. It starts a child that is idle.
};

/// A parameter that is a constant, or reads a key. While that key is unset, the node fails without running.
template <class T>
struct In {
  T value{};
  const char* default_key = nullptr;  ///< Read when the tree gives no value.
  Slot slot;
  double min = 0;  ///< A number from the blackboard is clamped to the declared range.
  double max = 0;
};

/// A parameter that names a key to write or test, with or without braces.
struct Key {
  Slot slot;
  const char* default_name =
      nullptr;  ///< Without one, the tree must name the key. With "", there may be none.
};

/// A constant of any type, or a key. The node runs even while that is unset.
struct Loose {
  Datum value;
  Slot slot;
};

/// A parameter that is a script.
struct Code {
  const char* example = "";  ///< For a new node.
  Expression expression;
};

/// A parameter that is a number, or an expression that gives one and writes no key.
struct Formula {
  double value = 0;  ///< Unless there is an expression.
  Expression expression;
  Slot sole_key;  ///< Most are just a key, which is then read directly.
};

/// A parameter that gives keys a value each, as in {"armed": true}.
struct KeyValues {
  struct Item {
    std::string key;
    Slot slot;
    Value value;
  };
  std::vector<Item> items;
};

/// What a node's `declare(Ports&)` is given: it lists the parameters, and later binds them.
class Ports {
 public:
  /// How the compiler answers.
  class Binder {
   public:
    virtual ~Binder() = default;
    /// The constant, or else null with `slot` set.
    virtual Value input(const ParamSpec& spec, Slot& slot) = 0;
    virtual Value constant(const ParamSpec& spec) = 0;
    virtual Slot key(const ParamSpec& spec) = 0;
    /// A key by its own name.
    virtual Slot named(std::string_view /*key*/) { return {}; }
    virtual Expression expression(std::string_view /*text*/) { return {}; }
  };

  /// Without a binder, it only lists the parameters.
  explicit Ports(Binder* binder = nullptr, const void* definition = nullptr)
      : binder_(binder), definition_(definition) {}

  /// Declares a yes-or-no parameter. Here and below, the port's value is the default.
  void operator()(In<bool>& port, ParamSpec spec) { bind(port, std::move(spec), ParamType::boolean); }
  /// Declares a whole number.
  void operator()(In<int>& port, ParamSpec spec) { bind(port, std::move(spec), ParamType::integer); }
  /// Declares a number.
  void operator()(In<double>& port, ParamSpec spec) { bind(port, std::move(spec), ParamType::number); }
  /// Declares a point.
  void operator()(In<Vec2>& port, ParamSpec spec) { bind(port, std::move(spec), ParamType::point); }
  /// Declares a text.
  void operator()(In<std::string>& port, ParamSpec spec) { bind(port, std::move(spec), ParamType::text); }
  /// Declares a value of any type.
  void operator()(In<Datum>& port, ParamSpec spec) { bind(port, std::move(spec), ParamType::any); }
  /// Declares the name of a key.
  void operator()(Key& port, ParamSpec spec);
  /// Declares a value of any type, whose key may be unset.
  void operator()(Loose& port, ParamSpec spec);
  /// Declares a script.
  void operator()(Code& port, ParamSpec spec);
  /// Declares a number that may be worked out.
  void operator()(Formula& port, ParamSpec spec);
  /// Declares some keys, with a value for each.
  void operator()(KeyValues& port, ParamSpec spec);
  /// Declares a number that is always a constant.
  void operator()(double& port, ParamSpec spec);
  /// Always a constant: one of the spec's `choices`, which name the enumerators in order.
  template <class Enum>
    requires std::is_enum_v<Enum>
  void operator()(Enum& port, ParamSpec spec) {
    port = static_cast<Enum>(choose(static_cast<std::size_t>(port), std::move(spec)));
  }

  /// The parameters that have been declared so far.
  const ParamSpecs& specs() const { return specs_; }
  /// For a type that is made at run time, and binds specs of its own in its `build`.
  const void* definition() const { return definition_; }
  /// For such a type too. There is none while the parameters are only listed.
  Binder& binder() const { return *binder_; }

 private:
  template <class T>
  void bind(In<T>& port, ParamSpec spec, ParamType type);
  std::size_t choose(std::size_t initial, ParamSpec spec);

  Binder* binder_;
  const void* definition_;
  ParamSpecs specs_;
};

class Visit;
class Children;
struct Cause;
struct MindView;
struct Table;

struct NodeType {
  std::string name;
  std::string help;
  Kind kind = Kind::leaf;
  bool remembers = false;  ///< Its counter and timer survive being entered again.
  ParamSpecs params;
  std::shared_ptr<const void> (*build)(Ports& ports) = nullptr;
  Status (*tick)(const void* node, Visit& visit) = nullptr;
  void (*enter)(const void* node, Visit& visit) = nullptr;
  void (*exit)(const void* node, Visit& visit, Exit reason) = nullptr;
  /// For a composite whose children have set roles.
  int fewest_children = 1;
  int most_children = std::numeric_limits<int>::max();
  /// Of a type that is made at run time, such as by a script. Its `build` finds it in the ports.
  std::shared_ptr<const void> definition;
  /// A disabled child keeps its place, and is skipped. The node then goes by `Visit::run_place`.
  bool keeps_places = false;
  bool is_condition = false;  ///< A leaf that only asks. It is drawn and exported as one.
  Progress progress = Progress::by_role;
  /// It is the game's own leaf, which a placeholder of its name only stood in for.
  bool replaces_placeholders = false;
  /// It decides by its keys alone, so an explanation names the key that changed, and not the node.
  bool tests_keys = false;
  const char* belongs_in = nullptr;  ///< The one type that its parent may have.
  bool is_passive = false;           ///< Its parent reads it, and never ticks it.
  /// Called once its children are compiled. It may throw InputError.
  void (*link)(void* node, const Children& children) = nullptr;
  /// For a node that chooses: why it has, or has not, chosen the step `child`, as a clause. For a passive
  /// child, it is whole sentences on that. An empty text leaves it to the usual explanations.
  Cause (*why)(const void* node, const MindView& view, int step, int child) = nullptr;
  /// What it has weighed. See `Table::stages`.
  Table (*table)(const void* node, const MindView& view, int step, int stage) = nullptr;

  /// Whether a node of this type may have so many children.
  bool takes(std::size_t children) const;
  /// "none", "one", "one or more" or "2 to 3".
  std::string children_text() const;

  /// From a struct with `name`, `help` and `Status tick(Visit&) const`. It may also have `kind`, `remembers`,
  /// `keeps_places`, `is_condition`, `tests_keys`, `progress`, `fewest_children` with `most_children`,
  /// `declare(Ports&)`, `check() const` (which throws InputError), `enter(Visit&) const`, `exit(Visit&,
  /// Exit) const`, `belongs_in`, `is_passive`, `link`, `why` and `table`. One instance serves all agents, so
  /// it keeps no state of its own.
  template <class T>
  static NodeType of() {
    NodeType type{T::name, T::help};
    if constexpr (requires { T::kind; }) type.kind = T::kind;
    if constexpr (requires { T::remembers; }) type.remembers = T::remembers;
    if constexpr (requires { T::keeps_places; }) type.keeps_places = T::keeps_places;
    if constexpr (requires { T::is_condition; }) type.is_condition = T::is_condition;
    if constexpr (requires { T::tests_keys; }) type.tests_keys = T::tests_keys;
    if constexpr (requires { T::progress; }) type.progress = T::progress;
    if constexpr (requires { T::belongs_in; }) type.belongs_in = T::belongs_in;
    if constexpr (requires { T::is_passive; }) type.is_passive = T::is_passive;
    if constexpr (requires { T::most_children; }) {
      type.fewest_children = T::fewest_children;
      type.most_children = T::most_children;
    }
    if constexpr (requires(T node, Ports ports) { node.declare(ports); }) {
      Ports listing;
      T().declare(listing);
      type.params = listing.specs();
    }
    type.build = []([[maybe_unused]] Ports& ports) -> std::shared_ptr<const void> {
      auto node = std::make_shared<T>();
      if constexpr (requires { node->declare(ports); }) node->declare(ports);
      if constexpr (requires { node->check(); }) node->check();
      return node;
    };
    type.tick = [](const void* node, Visit& visit) { return static_cast<const T*>(node)->tick(visit); };
    if constexpr (requires { &T::enter; })
      type.enter = [](const void* node, Visit& visit) { static_cast<const T*>(node)->enter(visit); };
    if constexpr (requires { &T::exit; }) {
      type.exit = [](const void* node, Visit& visit, Exit reason) {
        static_cast<const T*>(node)->exit(visit, reason);
      };
    }
    if constexpr (requires { &T::link; })
      type.link = [](void* node, const Children& children) { static_cast<T*>(node)->link(children); };
    if constexpr (requires { &T::why; }) {
      type.why = [](const void* node, const MindView& view, int step, int child) {
        return static_cast<const T*>(node)->why(view, step, child);
      };
    }
    if constexpr (requires { &T::table; }) {
      type.table = [](const void* node, const MindView& view, int step, int stage) {
        return static_cast<const T*>(node)->table(view, step, stage);
      };
    }
    return type;
  }
};

struct Node;

/// A key such as "self.health", which is filled in before each tick of a tree that reads it.
struct Sense {
  std::string name;
  std::string help;
  Datum (*read)(const Visit& visit) = nullptr;
};

/// The types that trees may use, and the shared keys that the program itself reads or writes.
struct Library {
  std::vector<NodeType> types;
  Keys shared_keys;  ///< They keep these positions in the shared blackboard.
  /// Set while types may be missing, such as those of a script with an error. A node of one then says this.
  std::string why_incomplete;
  std::vector<Sense> senses;
  std::vector<Function> functions;
  /// Of the agent that is being ticked, for its "$team." keys. Without it, all are of team 0.
  int (*team_of)(const Visit& visit) = nullptr;

  /// The composites, decorators and leaves that need no game.
  static Library standard();

  /// It takes the place of any type of its name.
  void add(NodeType type);
  /// The same for structs, as `NodeType::of` reads them.
  template <class... Nodes>
  void add() {
    (add(NodeType::of<Nodes>()), ...);
  }
  /// Null if there is none.
  const NodeType* find(std::string_view name) const;
  /// The type that a node runs as: for a placeholder, Mock, Sequence or Fallback. Null if there is none.
  const NodeType* find(const Node& node) const;
};

/// The three parts of `Library::standard`. This one adds Sequence, Fallback and their kin.
void add_composites(Library& library);
/// Adds the nodes with one child, such as Inverter and Cooldown.
void add_decorators(Library& library);
/// Adds the leaves that need no game, such as Wait and SetBlackboard.
void add_leaves(Library& library);

inline constexpr std::string_view subtree_type = "SubTree";

/// "key" for the value "{key}"; otherwise nothing.
std::optional<std::string> key_in(const Value& value);

/// The scripts that any node can have. The first four are tested before it starts, in this order.
inline const Names condition_names{"_failureIf", "_successIf", "_skipIf", "_while",
                                   "_onSuccess", "_onFailure", "_post",   "_onHalted"};

}  // namespace sandpit::bt
