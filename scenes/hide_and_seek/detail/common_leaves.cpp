#include "scenes/hide_and_seek/building.hpp"
#include "scenes/hide_and_seek/detail/leaves.hpp"

namespace sandpit::scenes::hide_and_seek::leaves {
namespace {

struct GoTo : ReadsPlace {
  static constexpr const char* name = "GoTo";
  static constexpr const char* help = "Walks there, dragging whatever it holds. It fails if there is no way.";
  Status tick(Visit& v) const {
    Actor& actor = actor_of(v);
    actor.does(actor.self.legs.held == none ? Activity::walk : Activity::haul, actor.self.legs.held);
    return status_of(actor.driver.go_to(place_in(v)));
  }
};

struct Fetch : ReadsTool {
  static constexpr const char* name = "Fetch";
  static constexpr const char* help =
      "Walks to a tool and takes hold of it. It fails if that is locked, wedged, or held by a mate.";
  Status tick(Visit& v) const {
    Actor& actor = actor_of(v);
    return with_tool(v, [&actor](int number) { return actor.noting_failure(actor.fetch(number), number); });
  }
};

struct PlaceTool {
  static constexpr const char* name = "Place";
  static constexpr const char* help =
      "Drags the tool that it holds to where PlanFort or FindRamp wants it, sets it there, and lets go.";
  static Status tick(Visit& v) {
    Actor& actor = actor_of(v);
    const Status status = place_tool(actor, v.state().counter);
    if (status != Status::running) actor.driver.release();
    return actor.noting_failure(status, actor.self.job.tool);
  }
};

struct Drop {
  static constexpr const char* name = "Drop";
  static constexpr const char* help = "Lets go of any tool, and leaves it to its mates.";
  static Status tick(Visit& v) {
    actor_of(v).drop_job();
    return Status::success;
  }
};

struct IsPreparing {
  static constexpr const char* name = "IsPreparing";
  static constexpr const char* help = "Succeeds while the seekers still wait.";
  static constexpr bool is_condition = true;
  In<double> seconds{0};
  void declare(Ports& port) {
    port(seconds,
         {.name = "seconds", .help = "At least so many must be left.", .min = 0, .max = 300, .unit = "s"});
  }
  Status tick(Visit& v) const {
    const Actor& actor = actor_of(v);
    return bt::status_of(actor.state.phase == Phase::preparation &&
                         seconds_left(actor.c.params, actor.state) >= v.get(seconds));
  }
};

}  // namespace

void add_common(bt::Library& library) { library.add<GoTo, Fetch, PlaceTool, Drop, IsPreparing>(); }

}  // namespace sandpit::scenes::hide_and_seek::leaves
