#pragma once

#include "sandpit/core/agents/avoidance.hpp"
#include "sandpit/core/agents/detour.hpp"
#include "sandpit/core/agents/route_queue.hpp"
#include "sandpit/core/base/ticks.hpp"

namespace sandpit::agents {

inline constexpr double fastest_speed = 20;  ///< Cells a second.

/// How the wish to follow a route, or to steer, becomes motion.
enum class Locomotion : std::uint8_t {
  walking,  ///< Bodies avoid each other, never touch, and take turns where there is no room.
  forces,   ///< Bodies have inertia, swerve late, and push each other aside.
  physics,  ///< As `forces`, but the scene's own physics engine plans for the bodies and moves them.
};

struct TrafficSettings {
  int ticks_per_second = sandpit::ticks_per_second;
  /// Nodes a tick, for routes; and a tenth as many again for places to step aside to.
  std::int64_t search_effort = 20'000;
  Routing routing = Routing::grid;
  Locomotion locomotion = Locomotion::walking;
};

/// A walker that is not to swerve for another, of which it does not know. Both are ids.
struct Unheeded {
  int walker;
  int other;
};

/// Tables and buffers. They can be dropped at any time, and no result changes.
struct TrafficScratch {
  Router router;
  DetourSearch detours;
  std::vector<Body> fixed_bodies;  ///< Those that stand, and will not step aside.
  Avoidance avoidance;
  Avoidance private_avoidance;  ///< For one walker, among those that it heeds.
  BodyGrid grid;                ///< For forces.
  std::vector<Vec2> velocities;
  std::vector<Body> bodies;   ///< Of the last step, in the order of the walkers.
  std::vector<int> landed;    ///< The ids of those that came off a link in it.
  std::int64_t searched = 0;  ///< The effort that routes took in it.
};

/// Walkers that find routes for their size, avoid each other, and take turns where there is no room to pass.
/// It is plain data: a copy goes on exactly as the original does. See docs/agents.md.
class Traffic {
 public:
  /// Returns its id, which is never used again. The next step moves it out of any wall, and off any other
  /// walker. Throws InputError for a radius or speed out of range.
  int add(Vec2 position, double radius, double speed);
  /// The same under an id that no walker has, for a game that numbers its agents itself.
  void insert(int id, Vec2 position, double radius, double speed);
  /// The id that `add` will give.
  int next_id() const { return next_id_; }
  /// Takes it off the map at once.
  void remove(int id);
  /// It stops within `tolerance` of its route's end. Where it does not fit at the goal, a route may end in
  /// the goal's cell, about half a cell away, or within `tolerance`. With none, the errand ends as
  /// `no_route`.
  void send(int id, Vec2 goal, double tolerance = 0.1);
  /// After `send`, lets it share `area`, which is its goal or a zone round that, with others who gather
  /// there. Once there are four, each takes a spot of its own. Returns whether it has arrived at such a spot.
  /// A zone that is no rectangle also gives its `parts`.
  bool gather(int id, Bounds area, std::span<const AreaPart> parts = {});
  /// Ends its errand, or its steering.
  void stop(int id);
  /// Until it is sent or stopped, it takes that velocity as nearly as walls and others allow. Under
  /// forces it swerves for those within `way_left` cells.
  void steer(int id, Vec2 velocity, double way_left = 0, bool ignores_others = false);
  /// From 0.01 to 1.
  void set_pace(int id, double pace);
  /// See `Walker::yields`.
  void set_yielding(int id, bool yields) { changeable(id).yields = yields; }
  /// See `Walker::side`.
  void set_side(int id, int side) { changeable(id).side = side; }
  /// Its routes then take no link of those kinds, which have commas between them.
  void bar_links(int id, std::string kinds);
  /// Moves it at once, as `add` would place it. It keeps its errand.
  void put(int id, Vec2 position);
  /// Likewise for another size or speed.
  void reshape(int id, double radius, double speed);
  /// From now on the game moves that walker, and this is where it is. Others avoid it, and it still finds
  /// routes: see `Walker::wish`.
  void move_externally(int id, Vec2 position, Vec2 velocity);
  /// Ends that. The next step moves it out of any wall, and off any other walker.
  void end_external_moves(int id);
  /// Whether sending it there would find a route. Only a wide body that its lattice fails takes a search.
  bool can_reach(int id, Vec2 goal, double tolerance, const Map& map, TrafficScratch& scratch) const;

  /// The first part of a step: puts new walkers in their places, and follows a change to the map.
  void settle(const Map& map, TrafficScratch& scratch);
  /// Moves all by one tick. Each walker's entries in `unheeded` must be together.
  void step(const Map& map, TrafficScratch& scratch, const TrafficSettings& settings = {},
            std::span<const Unheeded> unheeded = {});

  /// In the order of their ids.
  const Walkers& walkers() const { return walkers_; }
  /// Throws InputError if there is none, as do all that take an id.
  const Walker& walker(int id) const;
  /// For what moves a body by other means, such as a physics engine or a blow.
  Walker& changeable(int id) { return walkers_[&walker(id) - walkers_.data()]; }
  /// The one that it gives way to, or that is on the link that it waits for, or else the nearest that is in
  /// its way. Null if there is none.
  const Walker* holder_of(int id) const;
  /// How many walkers are waiting for a route.
  std::size_t routes_awaited() const { return queue_.size(); }

  /// Throws InputError on loading what `step` could not work with.
  void fields(Archive& a);

 private:
  void unplace(Walker& walker);
  void land_from_links(const Map& map, TrafficScratch& scratch);
  void leave_out(std::span<const Unheeded> unheeded, const Map& map, TrafficScratch& scratch,
                 double seconds) const;
  void keep_to_route(Walker& walker, const Map& map, const TrafficSettings& settings,
                     std::span<const Body> fixed_bodies);
  void walk(const Map& map, TrafficScratch& scratch, double seconds);
  void take_turns(const Map& map, const BodyGrid& grid, const TrafficSettings& settings);

  Walkers walkers_;
  RouteQueue queue_;
  int next_id_ = 0;
  bool has_unplaced_ = false;
  std::int64_t tick_ = 0;
  std::uint64_t map_hash_ = 0;  ///< Of the last step's.
};

}  // namespace sandpit::agents
