#include "scenes/hide_and_seek/building.hpp"
#include "scenes/hide_and_seek/detail/leaves.hpp"

namespace sandpit::scenes::hide_and_seek::leaves {
namespace {

struct PlaceTool {
  static constexpr const char* name = "Place";
  static constexpr const char* help =
      "Drags the tool that the agent holds to the place that PlanFort or FindRamp chose, sets it there, and "
      "lets go.";
  static Status tick(Visit& v) {
    Contestant& actor = actor_of(v);
    const Status status = place_tool(actor, v.state().counter);
    if (status != Status::running) actor.driver.release();
    return actor.noting_failure(status, actor.player.job.tool);
  }
};

struct IsPreparing {
  static constexpr const char* name = "IsPreparing";
  static constexpr const char* help = "Succeeds during the preparation, while the seekers still wait.";
  static constexpr bool is_condition = true;
  In<double> seconds{0};
  void declare(Ports& port) {
    port(seconds, {.name = "seconds",
                   .help = "At least this much of the preparation must be left.",
                   .min = 0,
                   .max = 300,
                   .unit = "s"});
  }
  Status tick(Visit& v) const {
    const Contestant& actor = actor_of(v);
    return bt::status_of(actor.state.phase == Phase::preparation &&
                         seconds_left(actor.c.params, actor.state) >= v.get(seconds));
  }
};

}  // namespace

void add_common(bt::Library& library) { library.add<PlaceTool, IsPreparing>(); }

}  // namespace sandpit::scenes::hide_and_seek::leaves
