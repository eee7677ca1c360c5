#pragma once

#include <deque>
#include <map>

#include "sandpit/core/runtime/state.hpp"
#include "sandpit/core/sim/event.hpp"

namespace sandpit::embed {

/// Something that has happened, for the game to show or answer.
struct GameEvent {
  /// The first are those of a Deed, in their order.
  enum class Kind : std::uint8_t {
    attack,
    tag,
    death,
    take,
    drop,
    door,
    signal,
    spawned,
    removed,
    noticed,
    lost,
    heard,
    said,
    put,
    over,
    reloaded,
    arrived,
    link_entered,
    link_left
  };

  Kind kind = Kind::attack;
  sim::Tick tick = 0;
  int agent = agents::nobody;
  int other = agents::nobody;
  std::optional<Vec2> position;
  std::string text;
};

/// Finds the events of each tick, mostly by comparing the state with that of the tick before. No run depends
/// on it.
class GameEvents {
 public:
  /// A game need not read them, so the oldest are dropped past this.
  static constexpr std::size_t most_waiting = 65'536;

  /// Forgets those that wait, and takes the state as it is.
  void start_at(const runtime::State& state, sim::Tick tick);
  /// So that an agent which the game has spawned is known, even if it does not outlive its first tick.
  void before_tick(const runtime::State& state);
  /// During a tick, while the dead are still there.
  void note_deed(const runtime::State& state, const agents::Deed& deed);
  void after_tick(const runtime::State& state, sim::Tick tick);
  /// Where the game has put a body that it moves, so that it can be told when a script puts that elsewhere.
  void note_external(int agent, Vec2 position) { external_[agent] = position; }
  void add(GameEvent event);
  /// The oldest, if there is one.
  std::optional<GameEvent> take();

 private:
  using Kind = GameEvent::Kind;
  using Sight = std::pair<int, int>;           ///< An agent, and an enemy that it has in sight.
  using Order = std::pair<int, std::int64_t>;  ///< An agent, and the tick at which it was sent somewhere.
  using Words = std::pair<int, std::string>;

  void tell(Kind kind, int agent, int other = agents::nobody, std::string text = {});
  void tell_newcomers();
  void tell_departures();
  void tell_senses_and_words();
  void tell_arrivals();
  void tell_crossings();
  void tell_puts();

  std::deque<GameEvent> waiting_;
  std::vector<GameEvent> deeds_;  ///< Of this tick. They are told after what was sensed in it.

  // During `after_tick`.
  const runtime::State* state_ = nullptr;
  sim::Tick tick_ = 0;

  // As of the tick before. All are sorted.
  std::map<int, std::string> names_;
  int next_id_ = 0;
  std::vector<Sight> sights_;
  std::vector<Words> words_;
  std::vector<Order> fulfilled_;
  std::map<int, MapLink> crossings_;  ///< By agent.
  std::map<int, Vec2> external_;
  bool was_over_ = false;
};

}  // namespace sandpit::embed
