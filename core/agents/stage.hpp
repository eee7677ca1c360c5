#pragma once

#include <unordered_map>

#include "sandpit/core/agents/cast.hpp"
#include "sandpit/core/agents/limits.hpp"
#include "sandpit/core/agents/survey.hpp"
#include "sandpit/core/path/pathfinder.hpp"

namespace sandpit::agents {

struct StageSettings {
  TrafficSettings traffic;
  double seconds_to_forget = 20;
  double footsteps = 5;  ///< The cells that they carry at full pace. At `quiet_pace` there are none.
  Bounds open_floor;     ///< On an empty map, which has no walls, agents keep to this.
  double hours = 0;      ///< What the clock of the day reads, counted on from the first day's midnight.
};
inline constexpr double hours_a_day = 24;
inline constexpr double quiet_pace = 0.55;

/// Tables and buffers. They can be dropped at any time, and no result changes.
struct StageScratch {
  Floorplan floorplan;
  TrafficScratch traffic;
  Atlas atlas;
  terrain::Spreader spreader;
  path::Pathfinder finder;

  /// Each team's bodies, and last the items.
  struct Crowd {
    std::vector<Body> bodies;
    std::vector<int> indices;  ///< In the cast, or among the items.
    BodyGrid grid;
  };
  std::array<Crowd, team_count + 1> crowds;
  std::vector<Unheeded> unheeded;
};

/// Something that a leaf has found wrong with its scene, such as a name that nothing bears.
struct Trouble {
  /// What the leaf asked for.
  struct Wanted {
    std::string kind;  ///< Such as "route". Empty if any thing would do.
    std::string name;  ///< Empty if any of that kind would do.

    bool operator==(const Wanted&) const = default;
  };

  int agent = nobody;  ///< The first that had it.
  std::string text;    ///< For the Log. Empty where it is an everyday matter for the thing to be gone.
  std::optional<Wanted> wanted;
};

/// A place or a thing, as far as one character knows it.
struct Target {
  Vec2 at;
  Vec2 velocity;
  double radius = 0;  ///< Of an agent.
  int agent = nobody;
  bool is_current = true;  ///< False for an enemy that is out of sight: `at` is where it was last seen.
  std::optional<Area> zone;
  bool is_thing = false;  ///< A door or an item, which each must reach for itself.
};

/// A cast on a map, for one tick. It is the host of the leaves in `leaves.hpp`. See docs/agents.md.
///
///     Stage stage(cast, map, scratch, settings);
///     stage.sense();
///     minds.tick({forest, tick, &stage});
///     stage.move();
class Stage {
 public:
  /// All but the settings must outlive it.
  Stage(Cast& players, const Map& bare, StageScratch& buffers, const StageSettings& chosen = {});
  virtual ~Stage() = default;

  /// Each character looks and listens.
  void sense();
  /// Carries out their orders.
  void move();

  /// What a character sees. A scene with more in the way than walls and doors overrides it.
  virtual Vision vision_of(const Character& character) const { return {opaque(), cast.eyes_of(character)}; }
  /// Gives a character an order for this tick; see `Actor::go`. A scene with its own physics overrides it.
  virtual Errand send(Character& character, Order order, double slack);
  /// Null for a character that may do whatever its nodes ask.
  virtual const Limits* limits_on(const Character& /*character*/) { return nullptr; }
  /// Whether the scene's rules give a meaning to that name, which no thing bears, such as "leader".
  virtual bool has_place(std::string_view /*name*/) const { return false; }
  /// What such a name means to one character. Nothing if it means nobody just now.
  virtual std::optional<Target> find_place(std::string_view /*name*/, const Character& /*asker*/) const {
    return std::nullopt;
  }

  /// The map, in which locked doors are walls.
  const Map& walkable() const { return scratch.floorplan.walkable(); }
  /// The same, in which shut ones are too.
  const Map& opaque() const { return scratch.floorplan.opaque(); }
  /// Those of the map, or of the open floor.
  Bounds bounds() const { return bare_.empty() ? settings.open_floor : bare_.bounds(); }
  /// Whether a character may choose to stand there.
  bool is_floor(Cell cell) const {
    return bare_.empty() ? bounds().grown(-1).contains(centre_of(cell)) : walkable().is_open(cell);
  }
  /// By the settings.
  double seconds_a_tick() const { return 1.0 / settings.traffic.ticks_per_second; }
  /// The time of day, from 0 up to 24.
  double hour() const { return std::fmod(settings.hours, hours_a_day); }
  /// After a change to the doors, or to who is on it.
  void refresh();

  /// Null if there is none. It lasts until a character is added or removed.
  Character* find(int id);
  /// The same by name.
  Character* find(std::string_view name);
  /// False, with nothing changed, if someone stands in a door that is to be shut.
  bool set_door(Door& door, Door::State state, const Character* by);
  /// The other teams hear it in the next `sense`.
  void make_noise(Vec2 at, double loudness, int team);
  /// The indices of all that have a hunch, and perhaps of others. Whoever gives one a hunch adds it.
  std::vector<std::size_t>& searchers();
  /// What leaves have found wrong, each once, in the order in which they did.
  std::vector<Trouble> troubles;

  Cast& cast;
  StageScratch& scratch;
  const StageSettings settings;

 private:
  bool has_own_physics() const { return settings.traffic.locomotion == Locomotion::physics; }
  bool is_off_the_open_floor(Vec2 point) const;
  void sort_crowds();
  void look(Character& character, std::vector<Presence>& others);
  void listen();
  void carry_out_order(Character& character);
  void follow_through(Character& character);
  void work_doors();
  bool is_occupied(const Door& door, double margin) const;

  const Map& bare_;
  std::optional<std::vector<std::size_t>> searchers_;  ///< Filled when it is first needed.
  std::size_t last_found_ = 0;
  std::unordered_map<std::string_view, int> ids_by_name_;  ///< Filled when it is first needed.
};

}  // namespace sandpit::agents
