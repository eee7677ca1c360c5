#include "sandpit/core/agents/limits.hpp"

namespace sandpit::agents {

void Limits::declare(Declarer& field) {
  field(tag_reach, {.name = "tag_reach", .help = "The widest gap.", .min = 0, .max = 64, .unit = "cells"});
  field(tag_seconds,
        {.name = "tag_seconds", .help = "The longest that a tag lasts.", .min = 0, .max = 600, .unit = "s"});
  field(tag_stops, {.name = "tag_stops", .help = "One who is tagged cannot move."});
  field(attack_damage, {.name = "attack_damage", .help = "The most for one blow.", .min = 0, .max = 10'000});
  field(attack_reach,
        {.name = "attack_reach", .help = "The widest gap.", .min = 0, .max = 64, .unit = "cells"});
  field(attack_every,
        {.name = "attack_every", .help = "The least time between blows.", .min = 0, .max = 600, .unit = "s"});
  field(loudness,
        {.name = "loudness", .help = "Of the loudest noise.", .min = 0, .max = 64, .unit = "cells"});
  field(avoidance, {.name = "avoidance", .help = "Off, it has no routes and does not step round others."});
}

}  // namespace sandpit::agents
