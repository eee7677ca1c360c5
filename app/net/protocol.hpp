#pragma once

#include <optional>

#include "sandpit/core/sim/game.hpp"
#include "sandpit/core/sim/scene_info.hpp"

/// What goes over the wire. Only inputs do, so the traffic does not depend on the size of the world.
/// Each side repeats whatever the other has not yet acknowledged, so a lost packet delays nothing but itself.
namespace sandpit::app::net {

inline constexpr std::size_t longest_name = 32;  ///< Bytes.
inline constexpr std::size_t most_inputs = 64;   ///< In a packet.
/// Of anything that a client sends.
inline constexpr std::size_t largest_request = 1024;
inline constexpr int longest_countdown = 60;  ///< Seconds.
inline constexpr int direction_steps = 16;    ///< From 0 to full speed, on each axis.

/// One thing that a player does, at a tick.
struct Order {
  enum class Kind : std::uint8_t { steer, press, join, leave };
  sim::Tick tick = 0;
  Kind kind = Kind::steer;
  int player = 0;
  Cell direction;
  std::string name;
  int button = 0;  ///< Among the scene's.

  bool is_action() const { return kind == Kind::steer || kind == Kind::press; }
  /// Null if it is none, or the scene has no such action.
  const sim::ActionSpec* action(const sim::SceneInfo& info) const;
  bool operator==(const Order&) const = default;
  /// Throws InputError if the scene has no such command.
  sim::Event event(const sim::SceneInfo& info) const;
};

/// Its layout never changes, so that any two versions can tell that they differ.
struct Hello {
  std::string version;
  std::uint64_t code_hash = 0;
  std::string name;
};

/// From a client. The host ignores the `player` in them.
struct Inputs {
  std::uint64_t orders_received = 0;
  std::uint64_t snapshots_received = 0;
  bool needs_snapshot = false;
  std::uint64_t first = 0;  ///< How many of its inputs came before these.
  std::vector<Order> inputs;
};

struct Check {
  sim::Tick tick = 0;
  std::uint64_t state = 0;
  std::uint64_t params = 0;

  bool operator==(const Check&) const = default;
};

struct Update {
  sim::Tick confirmed = 0;  ///< No further order will have this tick, or an earlier one.
  bool is_running = false;
  Check check;
  std::vector<int> pings;   ///< Milliseconds, for each player's number.
  std::uint64_t first = 0;  ///< How many orders came before these.
  std::vector<Order> orders;
};

struct Snapshot {
  int player = 0;
  std::uint64_t orders = 0;      ///< How many the scene holds,
  std::uint64_t own_inputs = 0;  ///< and how many of those were this client's inputs.
  std::string scene;             ///< A scene file, compressed.
};

/// Who waits for the match to begin. The host sends it whenever it changes.
struct Lobby {
  struct Member {
    int player = 0;
    std::string name;

    bool operator==(const Member&) const = default;
  };
  std::vector<Member> members;  ///< In the order of their numbers.
  int awaited = 0;              ///< It begins once so many are there. With 0, only when the host says so.
  int countdown = 0;            ///< Seconds left, rounded up. 0 until it has been started.

  bool operator==(const Lobby&) const = default;
};

using Message = std::variant<Hello, Inputs, Update, Snapshot, Lobby>;

std::string encode(const Message& message);
/// Nothing, unless `bytes` are exactly one message with every value in range.
std::optional<Message> decode(std::string_view bytes);

/// Why a connection was ended. It travels with ENet's disconnection.
enum class Farewell : std::uint8_t { lost, left, ended, version, code, full, malformed, flooding };
std::string reason_of(Farewell farewell);

/// Two programs play together only if theirs are the same.
std::string version_of(const sim::SceneInfo& info);
/// Cut to `longest_name`, without control characters or broken UTF-8.
std::string clean_name(std::string_view name);
Cell quantised(Vec2 direction);

}  // namespace sandpit::app::net
