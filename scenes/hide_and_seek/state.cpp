#include "scenes/hide_and_seek/hide_and_seek.hpp"

namespace sandpit::scenes::hide_and_seek {

void Legs::fields(Archive& a) {
  a("route", route);
  a("goal", goal);
  a("arrives", arrives);
  a("ticks_to_replan", ticks_to_replan);
  a("held", held);
  a("trail", trail);
  a("anchor", anchor);
  a("stuck_ticks", stuck_ticks);
  a("wriggle", wriggle);
  a("random", random);
}

void Hider::fields(Archive& a) {
  a("legs", legs);
  a("task", task);
  a("task_ticks", task_ticks);
  a("first_distance", first_distance);
  a("jobs", jobs);
  a("has_fort", has_fort);
  a("hiding_place", hiding_place);
  a("stash", stash);
  a("ramp", ramp);
  a("spent", spent);
  a("given_up", given_up);
  a("glimpsed_ticks", glimpsed_ticks);
}

void Seeker::Memory::fields(Archive& a) {
  a("centre", centre);
  a("axis", axis);
  a("present", present);
  a("locked", locked);
}

void Seeker::fields(Archive& a) {
  a("legs", legs);
  a("task", task);
  a("task_ticks", task_ticks);
  a("target", target);
  a("barrier", barrier);
  a("ramp", ramp);
  a("outward", outward);
  a("on_top", on_top);
  a("tools", tools);
  a("searched", searched);
  a("suspicion", suspicion);
}

void State::fields(Archive& a) {
  a("bodies", bodies);
  a("kinds", kinds);
  a("homes", homes);
  a("contacts", contacts);
  a("hider", hider);
  a("seeker", seeker);
  a("cue_noise", cue_noise);
  a("phase", phase);
  a("phase_ticks", phase_ticks);
  a("sighting_ticks", sighting_ticks);
  a("sealed", sealed);
  a("spotted_tick", spotted_tick);
  a("longest_stuck", longest_stuck);
}

void Scene::validate(ConstContext c) {
  const State& state = c.state;
  const Hider& hider = state.hider;
  const Seeker& seeker = state.seeker;
  const std::size_t count = state.bodies.size();
  sim::require(count >= first_tool && count <= most_bodies && state.kinds.size() == count &&
                   state.homes.size() == count && seeker.tools.size() == count,
               "each body is listed once");
  const auto is_tool = [count](int body) { return body >= first_tool && body < static_cast<int>(count); };
  for (std::size_t i = 0; i < count; ++i) {
    sim::require(state.bodies[i].is_sound() && state.kinds[i] <= Kind::ramp &&
                     length(seeker.tools[i].centre) < 1e5 && length(seeker.tools[i].axis) < 2,
                 "bodies are in range");
  }
  for (const int tool : {hider.legs.held, hider.ramp, seeker.legs.held, seeker.ramp, seeker.barrier}) {
    sim::require(tool == -1 || is_tool(tool), "the agents' tools exist");
  }
  sim::require(std::ranges::all_of(hider.jobs, is_tool, &Hider::Job::tool), "the fort's tools exist");
  const bool builds = hider.task >= Hider::Task::fetch && hider.task <= Hider::Task::seat;
  const bool secures = hider.task == Hider::Task::secure_ramp || hider.task == Hider::Task::stash_ramp;
  sim::require(
      hider.task <= Hider::Task::duck && (!builds || !hider.jobs.empty()) && (!secures || hider.ramp >= 0),
      "the hider has what its task needs");
  sim::require(seeker.task <= Seeker::Task::descend &&
                   (seeker.task < Seeker::Task::try_tool || seeker.barrier >= 0) &&
                   (seeker.task < Seeker::Task::fetch_ramp || seeker.ramp >= 0),
               "the seeker has what its task needs");
  const Map& arena = c.scratch.arena(c.map).map;
  sim::require(seeker.searched.fits(arena) && seeker.suspicion.fits(arena),
               "the seeker's memory fits the map");
  sim::require(state.phase <= Phase::over &&
                   sim::are_counts(state.phase_ticks, hider.task_ticks, seeker.task_ticks,
                                   hider.glimpsed_ticks, hider.legs.stuck_ticks, seeker.legs.stuck_ticks,
                                   hider.legs.ticks_to_replan, seeker.legs.ticks_to_replan),
               "counts are in range");
}

}  // namespace sandpit::scenes::hide_and_seek
