#pragma once

#include <variant>

#include "sandpit/core/base/archive.hpp"

namespace sandpit::bt {

/// In a file, {"agent": 3}.
struct AgentId {
  int id = 0;

  bool operator==(const AgentId&) const = default;
};

/// In a file, an array; or {"list": [1, 2]}, for two numbers that are not a point. A list of three numbers
/// is also how a key holds a 3D point.
struct List {
  static constexpr std::size_t most_items = 10'000;
  Value::Array items;  ///< Each is a `datum_value` of what `can_be_listed`.

  bool operator==(const List&) const = default;
};

/// Of a point in a key, along each axis. It leaves room for a game whose trees work in pixels.
inline constexpr double farthest_coordinate = 500'000;

/// What a key holds; nothing until it is first set.
using Datum = std::variant<std::monostate, bool, double, Vec2, std::string, AgentId, List>;

/// In the order of Datum's alternatives. A key that nothing gives a type to is `any`.
enum class DatumType : std::uint8_t { any, boolean, number, point, text, agent, list };
inline const Names datum_type_names{"anything", "true or false", "a number", "a point",
                                    "text",     "an agent",      "a list"};

inline DatumType type_of(const Datum& datum) { return static_cast<DatumType>(datum.index()); }
/// Throws InputError for what no key can hold.
Datum datum_from(const Value& value);
Value datum_value(const Datum& datum);
/// Nothing unless it is a list of three numbers.
std::optional<std::array<double, 3>> as_point_3d(const Datum& datum);
/// Whether a list can hold it: anything that is set, but no other list than a 3D point.
bool can_be_listed(const Datum& datum);
/// A number; a flag as 1 or 0; or a text that spells either.
std::optional<double> as_number(const Datum& datum);

struct KeySpec {
  std::string name;  ///< A subtree's own keys start with the path of its SubTree node.
  DatumType type = DatumType::any;
  Datum initial;
  bool may_be_written = false;  ///< By a node of its tree.
  int subtree_step = -1;        ///< The SubTree node whose own key it is, if any.
  std::string name_in_subtree;
};
using Keys = std::vector<KeySpec>;

/// A key, resolved when the tree is loaded.
struct Slot {
  int index = -1;
  bool shared = false;
  bool of_team = false;  ///< It is shared, and `index` is team 0's. The other teams' follow.

  explicit operator bool() const { return index >= 0; }
  int index_for(int team) const { return of_team ? index + team : index; }
};

/// "$team.plan" is a key that each team has for itself. Among the shared keys, team 2's is "$team2.plan".
inline constexpr int team_count = 8;
inline constexpr std::string_view team_prefix = "$team.";
/// Any other name than one with that prefix stays as it is.
std::string key_for_team(std::string_view name, int team);
/// Nothing unless it is a name such as "$team2.plan".
std::optional<int> team_of_key(std::string_view name);

/// Ticks are kept in 32 bits, one up, so that 0 is "never". Their differences stay right when they wrap.
using Stamp = std::uint32_t;
inline Stamp stamp_of(std::int64_t tick) { return static_cast<Stamp>(tick + 1); }

struct Entry {
  Datum value;
  Stamp changed = 0;
  std::uint32_t writes = 0;  ///< Counted only once a node watches for them.
  bool is_whole = false;     ///< A script made it from a whole number, so scripts can give it no other kind.

  void set(const Datum& datum, Stamp now) {
    if (writes > 0) ++writes;
    if (value == datum) return;
    value = datum;
    changed = now;
    if (!is_whole) return;
    const double* number = std::get_if<double>(&datum);
    is_whole = number != nullptr && *number == std::floor(*number);
  }
  void fields(Archive& a);
};

/// One entry for each key.
using Blackboard = std::vector<Entry>;

Blackboard blackboard_for(const Keys& keys);
/// For other keys: keeps each value whose key still has its name, type and starting value.
Blackboard carried_over(const Blackboard& board, const Keys& before, const Keys& after);

}  // namespace sandpit::bt
