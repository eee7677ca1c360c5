#pragma once

#include "scenes/hide_and_seek/rules.hpp"

namespace sandpit::scenes::hide_and_seek {

/// For dragging that tool along a path.
inline double hauling_clearance(const Body& tool) {
  constexpr double widest_slim = 0.4;
  constexpr double for_a_box = 0.75;
  return tool.shape.half.y > widest_slim ? for_a_box : walking_clearance;
}

/// The seekers that wait for the search to begin, each with room for that tool to be dragged past it.
std::vector<Box> waiting_seekers(const State& state, int tool);
/// The tools that a hider has to go round: all but one, those that mates are taking away, and the loose ones
/// at its elbow, which it can shove aside unless they shut its fort.
std::vector<Box> lasting_obstacles(const State& state, const Player& hider, int except = none);

/// Works one agent's legs and arms for one tick. It only ever sets forces: the physics does the moving.
class Driver {
 public:
  Driver(Scene::Context c, Player& player);

  /// Blocked is at the end of a route that stops short, or after too long without headway.
  enum class Progress : std::uint8_t { going, arrived, blocked };

  Vec2 position() const { return body_.shape.centre; }
  /// A hider knows where every tool is; a seeker, where its side last saw each.
  Box believed(int tool) const;
  /// What it believes to be in its way, but for one tool.
  std::vector<Box> obstacles(int except = none) const;

  /// Along a planned route, dragging whatever it holds.
  Progress go_to(Vec2 goal, double within = 0.3, double pace = 1);
  /// Until it can touch the tool.
  Progress go_to_tool(int tool);
  /// Straight there, with no plan.
  void step_to(Vec2 goal);
  /// At a share of its top speed, dragging whatever it holds.
  void steer(Vec2 direction, bool is_crosswise = false);
  void stand();
  bool is_on_a_route() const { return !route_.empty(); }
  /// Whether anything has told its legs what to do on this tick.
  bool is_driven() const { return is_driven_; }
  void keep_going() { wanted_ = body_.velocity; }
  void face(Vec2 point);

  void grab(int tool);
  void release();
  /// Pushes and turns the held tool toward a pose, swinging it round the agent if need be. Returns how far
  /// its ends are from there.
  double work_tool(const Box& pose);

  /// For work that `go_to` does not measure: how far it is from `goal`, by any measure in cells. Returns
  /// false once that has not improved for so long that the work should be dropped.
  bool strive(Vec2 goal, double way_left);
  /// Call last.
  void finish();

 private:
  void plan(Vec2 goal);
  void drive(Vec2 velocity);
  void trail_tool(bool is_crosswise);
  void wriggle();

  Scene::Context c_;
  Body& body_;
  Legs& legs_;
  agents::Route& route_;
  Random& random_;
  int number_;
  bool is_seeker_;
  double speed_;
  Vec2 wanted_;
  Vec2 reaction_;
  std::optional<Vec2> gaze_;
  bool has_striven_ = false;
  bool is_driven_ = false;
};

}  // namespace sandpit::scenes::hide_and_seek
