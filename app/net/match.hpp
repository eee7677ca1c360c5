#pragma once

#include "app/net/link.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::app::net {

/// For `MatchOptions::players`: however many come, the lobby stays open until `Match::begin`.
inline constexpr int until_begun = 0;

struct MatchOptions {
  bool hosts = false;
  Address address;
  std::string code;
  std::string name;
  int players = 1;                      ///< A host waits for so many, itself included.
  sim::Tick last_tick = sim::max_tick;  ///< Where the match stops.
  int countdown = 0;  ///< Seconds from the lobby to the first tick, up to `longest_countdown`.
};

struct MatchStatus {
  enum class Phase : std::uint8_t {
    connecting,
    waiting,  ///< In the lobby, where no tick passes.
    playing,
    finished,  ///< At its last tick.
    refused,   ///< It never began.
    broken,    ///< The host is gone. The timeline holds the match so far.
  };
  Phase phase = Phase::connecting;
  bool hosts = false;
  int player = 0;
  std::string text;         ///< For the user.
  std::vector<int> pings;   ///< Milliseconds, for each player's number.
  bool is_stalled = false;  ///< The host has been silent for a second.
  Lobby lobby;              ///< While it is waiting.

  bool is_over() const { return phase >= Phase::finished; }
};

/// One player's end of a match. It drives a timeline, which nothing else may change until it is over.
class Match {
 public:
  /// Throws InputError if the scene is no game, or the address cannot be used.
  static std::unique_ptr<Match> open(const MatchOptions& options, sim::Timeline& timeline);
  virtual ~Match() = default;

  /// Sends, receives and brings the timeline up to the clock. Call it every few milliseconds.
  virtual void advance() = 0;
  /// Starts the countdown, with whoever is in the lobby. It does nothing for a guest, or a second time.
  virtual void begin() {}
  /// The timeline is left at the last tick that the host confirmed.
  virtual void leave() = 0;
  void steer(Vec2 direction) { wanted_ = quantised(direction); }
  /// One of the scene's buttons, from 0.
  void press(int button) { buttons_[button].is_wanted = true; }
  const MatchStatus& status() const { return status_; }

 protected:
  /// What the player has asked for since the last call, at a pace that the host accepts.
  std::vector<Order> take_inputs(sim::Tick now);

  MatchStatus status_;

 private:
  struct Button {
    bool is_wanted = false;
    sim::Tick next_press = 0;
  };

  std::optional<Cell> wanted_;
  std::optional<Cell> sent_;
  sim::Tick next_steer_ = 0;
  std::array<Button, sim::max_buttons> buttons_;
};

std::unique_ptr<Match> open_host(const MatchOptions& options, sim::Timeline& timeline);
std::unique_ptr<Match> open_client(const MatchOptions& options, sim::Timeline& timeline);
Check check_of(const sim::World& world);
std::uint64_t hash_of_code(std::string_view code);
/// Eight characters that are hard to mistake.
std::string random_code();

}  // namespace sandpit::app::net
