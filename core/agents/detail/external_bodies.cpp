#include "sandpit/core/agents/detail/external_bodies.hpp"

#include "sandpit/core/agents/walls.hpp"

namespace sandpit::agents::detail {
namespace {

/// A game's collision shape may be smaller than the radius, and no route starts from within a wall.
Vec2 clear_of_walls(Vec2 at, double radius, Router& router) {
  const Map& map = router.map();
  if (fits(map, at, radius)) return at;
  return router.nearest_fit(pushed_off_walls(map, at, radius), radius).value_or(at);
}

}  // namespace

void ExternalBodies::rehearse(Walker& walker, Router& router) {
  originals_.push_back({&walker, walker.position, walker.velocity});
  const bool is_going = !walker.route.empty() || (walker.is_steered && walker.steering != Vec2());
  if (!is_going) return;
  walker.position = clear_of_walls(walker.position, walker.radius, router);
  // It speeds up from its last wish, so that a game which reports no velocity still gets the full speed.
  walker.velocity = walker.wish;
}

void ExternalBodies::put_back() {
  for (const Original& original : originals_) {
    original.walker->wish = original.walker->velocity;
    original.walker->position = original.position;
    original.walker->velocity = original.velocity;
  }
}

}  // namespace sandpit::agents::detail
