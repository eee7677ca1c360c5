#include "scenes/hide_and_seek/play.hpp"

// What agents do with tools, as leaves and as Lua's methods.
namespace sandpit::scenes::hide_and_seek {
namespace {

using agents::Inputs;

/// Throws InputError if the rules give the skill to the other side.
Contestant& contestant_as(Kind side, const agents::Actor& actor) {
  Contestant& contestant = contestant_of(actor);
  if (contestant.side() != side)
    throw InputError(cat("only a ", kind_names[static_cast<int>(side)], " can do this"));
  return contestant;
}

struct ToolSkill {
  static constexpr agents::Answer answer = agents::Answer::status;
  bt::In<int> tool{.default_key = "tool"};

  void declare(bt::Ports& port) {
    port(tool, {.name = "tool", .help = "The tool's number.", .min = 0, .max = most_bodies});
  }
  /// Throws InputError if there is no such tool.
  int tool_for(const Contestant& contestant, Inputs in) const {
    const std::vector<Kind>& kinds = contestant.state.kinds;
    const int number = in.get(tool);
    if (number >= std::ssize(kinds) || kinds[number] > Kind::ramp)
      throw InputError(cat("there is no tool ", number));
    return number;
  }
};

struct Fetch : ToolSkill {
  static constexpr const char* name = "Fetch";
  static constexpr const char* method = "fetch";
  static constexpr const char* help =
      "Walks to a tool and takes hold of it. It fails if the tool is locked, wedged, or held by a teammate.";
  Status use(const agents::Actor& actor, Inputs in) const {
    Contestant& contestant = contestant_of(actor);
    const int number = tool_for(contestant, in);
    return contestant.noting_failure(contestant.fetch(number), number);
  }
};

struct Release {
  static constexpr const char* name = "Drop";
  static constexpr const char* method = "release";
  static constexpr const char* help =
      "Lets go of the tool that the agent holds, so that a teammate may take it.";
  static Status use(const agents::Actor& actor, Inputs /*in*/) {
    contestant_of(actor).drop_job();
    return Status::success;
  }
};

struct Lock : ToolSkill {
  static constexpr const char* name = "Lock";
  static constexpr const char* method = "lock";
  static constexpr const char* help =
      "Walks to a tool and locks it. It fails if hider_locks is off, or if the tool's lock has been pried "
      "off before.";
  Status use(const agents::Actor& actor, Inputs in) const {
    Contestant& hider = contestant_as(Kind::hider, actor);
    const int number = tool_for(hider, in);
    const Status status = hider.lock(number);
    return hider.player.job.kind == Job::Kind::lock ? hider.noting_failure(status, number) : status;
  }
};

struct Brace : ToolSkill {
  static constexpr const char* name = "Brace";
  static constexpr const char* method = "brace";
  static constexpr const char* help =
      "The hider holds a tool in place with its body. It fails once seekers have pulled at the tool for "
      "brace_time.";
  Status use(const agents::Actor& actor, Inputs in) const {
    Contestant& hider = contestant_as(Kind::hider, actor);
    hider.drop_job();
    return hider.brace(tool_for(hider, in));
  }
};

struct Climb : ToolSkill {
  static constexpr const char* name = "Climb";
  static constexpr const char* method = "climb";
  static constexpr const char* help = "Walks up a ramp. From the top, the seeker sees over all tools.";
  Climb() { tool.default_key = "ramp"; }
  Status use(const agents::Actor& actor, Inputs in) const {
    Contestant& seeker = contestant_as(Kind::seeker, actor);
    return seeker.climb(tool_for(seeker, in));
  }
};

struct Pry : ToolSkill {
  static constexpr const char* name = "Pry";
  static constexpr const char* method = "pry";
  static constexpr const char* help =
      "Pries at a tool until its wedges and its lock are off. Each takes pry_time, or half as long for two "
      "seekers.";
  Status use(const agents::Actor& actor, Inputs in) const {
    Contestant& seeker = contestant_as(Kind::seeker, actor);
    return seeker.pry(tool_for(seeker, in));
  }
};

}  // namespace

const std::vector<agents::Skill>& own_skills() {
  static const std::vector<agents::Skill> all = agents::skills_of<Fetch, Release, Lock, Brace, Climb, Pry>();
  return all;
}

}  // namespace sandpit::scenes::hide_and_seek
