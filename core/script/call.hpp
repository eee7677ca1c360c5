#pragma once

#include <functional>

#include "sandpit/core/base/value.hpp"
#include "sandpit/core/math/random.hpp"
#include "sandpit/core/math/vec2.hpp"
#include "sandpit/core/script/data.hpp"

struct lua_State;

/// How a program offers functions to scripts, without seeing Lua.
namespace sandpit::script {

/// In place of an agent's id.
inline constexpr int the_world = -1;

/// What scripts run in, for one turn of a Machine.
class Host {
 public:
  virtual ~Host() = default;
  /// False while it only looks, as for a metric.
  virtual bool may_change() const { return false; }
  /// Of an agent or `the_world`. Null if there is none.
  virtual const Data* memory_of(int /*agent*/) const { return nullptr; }
  virtual void keep_memory(int /*agent*/, std::string_view /*encoded*/) {}
  /// Null unless it may change.
  virtual Random* random_of(int /*agent*/) { return nullptr; }
  virtual std::string name_of(int agent) const { return cat(agent); }
  /// {name: value}
  virtual Value params() const { return Value::Object(); }
  /// False for a script that belongs in another machine. It is asked just before that one would load.
  virtual bool loads(const std::string& /*script*/) { return true; }
  virtual void print(const std::string& /*line*/) {}
};

/// The arguments of one call, read in order, and the values that it gives back. Each reader throws
/// InputError, saying which argument is wrong.
class Call {
 public:
  enum class Kind : std::uint8_t { nothing, boolean, number, text, table, agent, other };

  Call(lua_State* lua, int first, int self = the_world)
      : lua_(lua), first_(first), next_(first), self_(self) {}

  /// The agent whose member this is.
  int self() const { return self_; }
  /// The agent for which the script was called, or `the_world`.
  int running_for() const;
  template <class Derived>
  Derived& host() const {
    return static_cast<Derived&>(any_host());
  }
  /// Counts as so many instructions. Throws InputError past the budget.
  void charge(std::int64_t instructions) const;

  Kind next_kind() const;
  /// Passes over an argument that is nil or missing, and says whether it did.
  bool skips();
  bool flag();
  /// Finite.
  double number();
  /// Passes over the next argument if it is NaN, which `number` refuses.
  bool skips_nan();
  double number_or(double usual) { return skips() ? usual : number(); }
  double number_within(double least, double most);
  /// Until the call returns.
  std::string_view text();
  int agent();
  /// Two numbers, or a table with x and y, or with two items.
  Vec2 point();
  /// A sequence becomes an array, a table of just x and y a point, and an agent {"agent": id}. While scripts
  /// load, a function becomes {"function": its number}.
  Value value();

  void give(bool flag);
  void give(int number);
  void give(std::int64_t number);
  void give(double number);
  void give(std::string_view text);
  void give(const char* text) { give(std::string_view(text)); }
  void give(Vec2 point);
  void give_nil();
  void give_agent(int id);
  /// The reverse of `value`, but that two numbers stay a list.
  void give_value(const Value& value);
  /// One of the owners of members, such as "world".
  void give_object(int owner);
  void give_list();
  /// Moves the value that was given last to the end of the list before it.
  void add_to_list();
  void give_params();
  void give_memory(int agent);
  /// The next argument becomes that memory.
  void replace_memory(int agent);
  int given() const { return given_; }

 private:
  Host& any_host() const;
  [[noreturn]] void refuse(const char* expected) const;

  lua_State* lua_;
  int first_;
  int next_;
  int self_;
  int given_ = 0;
};

/// Whose members there are. Each but an agent is a single object.
enum Owner : std::uint8_t { of_sandpit, of_world, of_agent, of_draw, of_ports };
inline constexpr std::array<const char*, 5> owner_names{"sandpit", "world", "agent", "draw", "ports"};

/// A function, or a field that one computes.
struct Member {
  using Action = std::function<void(Call& call)>;

  Owner owner;
  /// "*" answers for every other name, which it reads as its first argument.
  std::string name;
  /// In the notation of Lua's language server. A function's starts with "fun".
  std::string type;
  std::string help;
  Action run;
  Action assign = nullptr;  ///< For a field that can be written.
  /// Of a field of `world`: it is the same for a whole turn, unless it is written, and so is worked out once.
  bool is_steady = false;

  bool is_function() const { return type.starts_with("fun"); }
};

}  // namespace sandpit::script
