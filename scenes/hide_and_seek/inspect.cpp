#include "scenes/hide_and_seek/rules.hpp"

// What the Inspector says.
namespace sandpit::scenes::hide_and_seek {
namespace {

std::string purpose_of(const State& state, const Job& job) {
  const std::string fort = enum_names(Fort::Kind())[static_cast<int>(state.works.fort.kind)];
  switch (job.kind) {
    case Job::Kind::stash: return " into the fort, where no seeker can climb it";
    case Job::Kind::close: return cat(" to close its ", fort);
    case Job::Kind::decoy: return " to shut an empty room, as a decoy";
    case Job::Kind::wedge: return " to wedge the door";
    case Job::Kind::lean: return " to look over what it cannot move";
    default: return "";
  }
}

std::string account_of(const State& state, const Player& player) {
  const std::string tool = player.tool == none ? "tool" : state.name_of(player.tool);
  const std::string purpose = player.job.tool == player.tool ? purpose_of(state, player.job) : "";
  switch (player.activity) {
    case Activity::stand: return "Standing.";
    case Activity::walk: return "Walking.";
    case Activity::fetch: return cat("Going for the ", tool, purpose, ".");
    case Activity::haul: return cat("Dragging the ", tool, purpose, ".");
    case Activity::seat: return cat("Setting the ", tool, purpose, ".");
    case Activity::hold_door: return cat("Waiting with the ", tool, ", so that a teammate is not shut out.");
    case Activity::lock: return cat("Going to lock the ", tool, ".");
    case Activity::hide:
      return state.works.has_fort() ? "Staying in its place, because no job would make it safer in time."
                                    : "Keeping out of sight, with no fort.";
    case Activity::duck: return "Ducking into cover, along the path that the seekers see least.";
    case Activity::brace: return cat("Bracing the ", tool, ", since a seeker could pull it away.");
    case Activity::slip_out: return "Running out of the fort, because the door cannot be held.";
    case Activity::visit: return "Going to look at the nearest place that its side has not seen.";
    case Activity::investigate:
      return "Going to look: a moved tool, a sound or a glimpse has made it suspicious.";
    case Activity::circle: return "Circling the obstacle, to look behind it.";
    case Activity::pursue: return "Closing in on where it glimpsed a hider.";
    case Activity::shove: return cat("Heaving at the ", tool, ".");
    case Activity::pry: return cat("Prying the ", tool, " loose, because there is no ramp to use.");
    case Activity::climb: return "Climbing the ramp.";
    case Activity::peek: return "Looking over from the top of the ramp.";
    case Activity::stunned: return "Lying stunned, because the tool that it was pulling gave way.";
    case Activity::vault: break;
  }
  return "Stepping over the tool, because the top of the ramp did not show everything behind it.";
}

std::string summary_of(const State& state, const Player& player) {
  const bool is_seeker = state.kinds[player.body] == Kind::seeker;
  if (player.is_spotted) return "Spotted.";
  if (!state.bodies[player.body].present) return "Not in the arena.";
  if (state.phase == Phase::over && !is_seeker) return "Never spotted.";
  if (state.phase == Phase::over)
    return state.spotted_tick >= 0 ? "Every hider has been spotted." : "Out of time.";
  if (is_seeker && state.phase == Phase::preparation) return "Waiting, blind, until the search begins.";
  if (!is_shown(state, player)) return "Out of your sight.";
  return cat(player.body == state.control.agent         ? "Yours. "
             : state.control_of(player.body) != nullptr ? "A learner's. "
                                                        : "",
             account_of(state, player));
}

}  // namespace

void Scene::inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection) {
  const State& state = c.state;
  if (const int tool = view.selected_agent(); state.has_tool(tool)) {
    const Fastening& fastening = state.fastenings[tool];
    inspection.section(title_of(state.name_of(tool)))
        .row("Number", tool)
        .row("Mass", fixed_text(state.bodies[tool].mass, 2), " kg")
        .row("Locked", fastening.is_locked   ? "yes"
                       : fastening.is_broken ? "pried off"
                                             : "no")
        .row("Wedged", state.fastenings[holder_of(state, tool)].is_wedged ? "yes" : "no")
        .row("Left to pry", fixed_text(strength_of(c.params, state, tool), 1), " s");
  }
  for (const Kind side : {Kind::hider, Kind::seeker}) {
    for (const Player& player : state.players) {
      if (state.kinds[player.body] != side) continue;
      sim::Section& section =
          inspection.section(title_of(state.name_of(player.body)), summary_of(state, player));
      if (side == Kind::seeker) continue;
      section.row("Sighting", fixed_text(player.sighting_ticks * sim::tick_seconds * 1000, 0), " of ",
                  fixed_text(c.params.spot_time * 1000, 0), " ms");
      if (player.braced > 0)
        section.row("Can brace for", fixed_text(std::max(c.params.brace_time - player.braced, 0.0), 1), " s");
    }
  }
}

}  // namespace sandpit::scenes::hide_and_seek
