#include "sandpit/core/agents/leaves.hpp"

#include "sandpit/core/agents/detail/leaf_kit.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::agents {
namespace detail {

Status walk_to(const Actor& actor, Vec2 goal, double pace, Activity activity) {
  constexpr double hindered = 0.5;
  const double away = distance(actor.position(), goal);
  const bool is_crowded_out =
      away < 3 * actor.self.traits.radius + arrival_tolerance && actor.body().headway.hindrance > hindered;
  if (away <= arrival_tolerance || is_crowded_out) return Status::success;
  const Errand errand = actor.go(goal, arrival_tolerance, pace);
  if (errand != Errand::under_way) return status_of(errand == Errand::arrived);
  actor.self.activity = activity;
  return Status::running;
}

std::optional<Cell> best_cell_for(const Actor& actor, double range, const Liking& liking) {
  const auto liking_on_floor = [&](Cell cell, double walk) {
    return actor.stage.is_floor(cell) ? liking(cell, walk) : std::nullopt;
  };
  return best_cell_near(actor.stage.walkable(), actor.position(), actor.self.traits.radius, range,
                        liking_on_floor);
}

Status report(const Visit& visit, const Key& key, const Datum& found) {
  if (visit.write(key.slot, found)) return Status::success;
  actor_of(visit).complain(cat("a node found ", bt::datum_type_names[static_cast<int>(bt::type_of(found))],
                               ", but its key holds another type"));
  return Status::failure;
}

void glance_about(const Actor& actor, Vec2 ahead, double seconds) {
  constexpr double widest_radians = 1.2;
  constexpr double seconds_a_sweep = 2.5;
  const double angle = widest_radians * math::direction(2 * math::pi * seconds / seconds_a_sweep).y;
  actor.self.gaze = rotated(ahead, math::direction(angle));
  actor.self.activity = Activity::looking;
}

double seconds_since_entry(const Visit& visit) {
  return (visit.now() - visit.state().since) * visit.host<Stage>().seconds_a_tick();
}

}  // namespace detail

const std::vector<Skill>& general_skills() {
  static const std::vector<Skill> all = [] {
    std::vector<Skill> skills;
    for (const auto& some : {detail::moving_skills(), detail::sensing_skills(), detail::acting_skills()})
      skills.insert(skills.end(), some.begin(), some.end());
    return skills;
  }();
  return all;
}

void add_leaves(bt::Library& library) {
  detail::add_go_to_leaf(library);
  detail::add_moving_leaves(library);
  detail::add_tactical_leaves(library);
  detail::add_query_leaves(library);
  detail::add_fixed_query_leaves(library);
  detail::add_group_leaves(library);
  detail::add_senses(library);
  detail::add_sensing_leaves(library);
  detail::add_acting_leaves(library);
  for (const Skill& skill : general_skills()) library.add(skill.leaf);
}

}  // namespace sandpit::agents
