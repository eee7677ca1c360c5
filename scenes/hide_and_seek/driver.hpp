#pragma once

#include "scenes/hide_and_seek/hide_and_seek.hpp"

namespace sandpit::scenes::hide_and_seek {

/// For dragging that tool along a path.
inline double hauling_clearance(const Body& tool) {
  return tool.shape.half.y > 0.4 ? 0.75 : walking_clearance;
}

/// Works one agent's legs and arms for one tick. It only ever sets forces: the physics does the moving.
class Driver {
 public:
  /// `obstacles` gives what the agent believes to be in its way, but for one tool.
  Driver(Scene::Context c, int agent, Legs& legs, std::function<std::vector<Box>(int except)> obstacles);

  enum class Progress : std::uint8_t { going, arrived, blocked };

  Vec2 position() const { return body_.shape.centre; }
  /// Along a planned route, dragging whatever it holds. Blocked is at the end of a route that stops short.
  Progress go_to(Vec2 goal, double within = 0.3);
  /// Until it can touch the tool, which it believes to lie at `where`.
  Progress go_to_tool(const Box& where);
  /// Straight there, with no plan.
  void step_to(Vec2 goal);
  void stand();
  void face(Vec2 point);

  void grab(int tool);
  void release();
  /// Pushes and turns the held tool toward a pose, swinging it round the agent if need be. Returns whether it
  /// is there.
  bool work_tool(const Box& pose);
  /// Call last. Returns whether it has made no headway for so long that the task should be dropped.
  bool finish();

 private:
  void drive(Vec2 velocity);
  void trail_tool();

  Scene::Context c_;
  Body& body_;
  Legs& legs_;
  std::function<std::vector<Box>(int)> obstacles_;
  double speed_;
  Vec2 wanted_;
  Vec2 reaction_;
  std::optional<Vec2> gaze_;
};

}  // namespace sandpit::scenes::hide_and_seek
