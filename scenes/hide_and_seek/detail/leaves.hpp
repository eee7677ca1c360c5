#pragma once

#include "scenes/hide_and_seek/play.hpp"

/// The scene's leaves that keep state in their nodes or write keys. The rest are skills.
namespace sandpit::scenes::hide_and_seek::leaves {

using bt::In;
using bt::Key;
using bt::Ports;
using bt::Visit;

/// Those that either side can use.
void add_common(bt::Library& library);
void add_hiders(bt::Library& library);
void add_searching(bt::Library& library);
void add_breaking(bt::Library& library);

/// Only in `enter` and `tick`: a leaf can also be halted between turns.
inline Contestant& actor_of(const Visit& v) { return *static_cast<Play&>(runtime::play_of(v)).turn; }

/// For a skill that the rules give to one side, or that needs what only one side knows.
template <Kind side, class Leaf>
struct Only : Leaf {
  Status tick(Visit& v) const {
    Contestant& actor = actor_of(v);
    if (actor.side() != side)
      return v.fail(cat("only a ", kind_names[static_cast<int>(side)], " can do this"));
    return Leaf::run(v, actor);
  }
};

template <Kind side, class... Leaves>
void add_only(bt::Library& library) {
  library.add<Only<side, Leaves>...>();
}

struct ReadsTool {
  In<int> tool{.default_key = "tool"};

  void declare(Ports& port) {
    port(tool, {.name = "tool", .help = "The tool's number.", .min = 0, .max = most_bodies});
  }
  /// Runs `skill` on the tool's number, or fails with a message.
  template <class Skill>
  Status with_tool(const Visit& v, const Skill& skill) const {
    const State& state = actor_of(v).state;
    const int number = v.get(tool);
    if (number >= std::ssize(state.kinds) || state.kinds[number] > Kind::ramp)
      return v.fail(cat("there is no tool ", number));
    return skill(number);
  }
};

struct WritesTool {
  Key into{.default_name = "tool"};

  void declare(Ports& port) {
    port(into, {.name = "into", .help = "The key that receives the tool's number."});
  }
  /// Fails for `none`.
  Status give(const Visit& v, int tool) const {
    return bt::status_of(tool != none && v.write(into.slot, static_cast<double>(tool)));
  }
};

struct ReadsPlace {
  In<Vec2> place{.default_key = "place"};

  void declare(Ports& port) { port(place, {.name = "place", .help = "The position, in cells."}); }
  Vec2 place_in(const Visit& v) const {
    return actor_of(v).arena.map.bounds().grown(-0.01).clamp(v.get(place));
  }
};

}  // namespace sandpit::scenes::hide_and_seek::leaves
