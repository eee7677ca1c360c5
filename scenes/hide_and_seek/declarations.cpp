#include "scenes/builtin.hpp"
#include "scenes/hide_and_seek/detail/leaves.hpp"

namespace sandpit::scenes::hide_and_seek {

void Params::declare(Declarer& param) {
  param.group("Match");
  param(hiders, {.name = "hiders",
                 .help = "How many hiders play. They win if at least one of them is never spotted.",
                 .min = 1,
                 .max = most_a_side,
                 .restarts = true});
  param(seekers, {.name = "seekers",
                  .help = "How many seekers play. They share everything that they see.",
                  .min = 1,
                  .max = most_a_side,
                  .restarts = true});
  param(arena, {.name = "arena",
                .help = "The kind of arena that is generated: rooms with doors, or cover made of short walls "
                        "and fences with slits.",
                .choices = {"rooms", "cover"},
                .restarts = true,
                .shapes_map = true});
  param(preparation_time, {.name = "preparation_time",
                           .help = "How long the hiders can build before the seekers are released. The "
                                   "seekers see nothing until then.",
                           .min = 0,
                           .max = 300,
                           .unit = "s",
                           .logarithmic = true});
  param(search_time, {.name = "search_time",
                      .help = "How long the search lasts. The hiders win when this time runs out.",
                      .min = 0,
                      .max = 600,
                      .unit = "s",
                      .logarithmic = true});
  param(hider_builds,
        {.name = "hider_builds",
         .help = "Whether the hiders build forts. If this is off, they only look for a hiding place."});
  param(hider_locks, {.name = "hider_locks",
                      .help = "Whether the hiders can lock tools in place. If this is off, they can still "
                              "wedge and brace them."});
  param(pry_time,
        {.name = "pry_time",
         .help = "How long one seeker needs to pry off a lock or a wedge. Two seekers need half as long.",
         .min = 1,
         .max = 1000,
         .unit = "s",
         .logarithmic = true});
  param(brace_time, {.name = "brace_time",
                     .help = "The total time for which a hider can hold a tool while one seeker pulls at it.",
                     .min = 0,
                     .max = 120,
                     .unit = "s"});
  param(stun_time, {.name = "stun_time",
                    .help = "When a hider can hold a tool no longer, the seeker that was pulling it falls "
                            "over, and is blind and helpless for this long. At 0, seekers do not fall.",
                    .min = 0,
                    .max = 30,
                    .unit = "s"});
  param(boxes, {.name = "boxes",
                .help = "How many boxes the arena has. A box closes a gap of 1 cell.",
                .min = 0,
                .max = 20,
                .restarts = true});
  param(planks, {.name = "planks",
                 .help = "How many planks the arena has. A plank closes a gap of 2 cells, or a corner. Every "
                         "third plank is long, and closes 3 cells.",
                 .min = 0,
                 .max = 20,
                 .restarts = true});
  param(ramps, {.name = "ramps",
                .help = "How many ramps the arena has. A seeker climbs a ramp to look over tools, and a "
                        "hider uses one as a wedge.",
                .min = 0,
                .max = 10,
                .restarts = true});
  param.group("Sight");
  param(
      fov,
      {.name = "fov", .help = "The width of a seeker's cone of vision.", .min = 0, .max = 360, .unit = "°"});
  param(range, {.name = "range", .help = "How far a seeker sees.", .min = 0, .max = 60, .unit = "cells"});
  param(body_points,
        {.name = "body_points",
         .help = "How many points across a hider's body are tested for line of sight, each with one ray.",
         .min = 1,
         .max = 15});
  param(points_needed, {.name = "points_needed",
                        .help = "How many of those points a seeker must see for a sighting. A number above "
                                "body_points means all of them.",
                        .min = 1,
                        .max = 15});
  param(spot_time, {.name = "spot_time",
                    .help = "How long a sighting must last before the hider counts as spotted.",
                    .min = 0,
                    .max = 10,
                    .unit = "s"});
  param(fade_rate, {.name = "fade_rate",
                    .help = "How fast the sighting timer falls while the hider is out of sight. At 1, it "
                            "falls as fast as it rises.",
                    .min = 0,
                    .max = 4});
  param(sense_radius,
        {.name = "sense_radius",
         .help = "A seeker hears a hider within this distance twice a second, even through walls.",
         .min = 0,
         .max = 20,
         .unit = "cells"});
  param(sense_noise, {.name = "sense_noise",
                      .help = "The largest error in the position at which a seeker hears a hider.",
                      .min = 0.5,
                      .max = 8,
                      .unit = "cells"});
  param.group("Bodies");
  param(hider_speed,
        {.name = "hider_speed", .help = "A hider's top speed.", .min = 0, .max = 7, .unit = "cells/s"});
  param(seeker_speed,
        {.name = "seeker_speed", .help = "A seeker's top speed.", .min = 0, .max = 7, .unit = "cells/s"});
  param(strength, {.name = "strength",
                   .help = "The largest force that an agent can exert. An agent weighs 2 kg.",
                   .min = 0,
                   .max = physics::top_force,
                   .unit = "N"});
  param(tool_density, {.name = "tool_density",
                       .help = "The mass of a tool for each square cell that it covers.",
                       .min = 0.2,
                       .max = 20,
                       .unit = "kg",
                       .logarithmic = true});
  param(tool_friction, {.name = "tool_friction",
                        .help = "The coefficient of friction between a tool and the floor.",
                        .min = 0,
                        .max = 2});
}

sim::SceneInfo Scene::describe() {
  using sim::Gesture;
  using sim::Hue;
  std::shared_ptr<bt::Library> nodes = runtime::general_library();
  runtime::add_policy_leaf(*nodes);
  for (const agents::Skill& skill : own_skills()) nodes->add(skill.leaf);
  leaves::add_common(*nodes);
  leaves::add_hiders(*nodes);
  leaves::add_searching(*nodes);
  leaves::add_breaking(*nodes);
  return {
      .name = "hide-and-seek",
      .title = "Hide-and-seek: physics",
      .summary =
          "Hiders drag boxes and planks into a fort while the seekers wait. The seekers then search, pry "
          "doors open and climb ramps, and the hiders run. Both sides are behavior trees that you can edit "
          "or play against.",
      .things_to_try = {"Play, and read in the Inspector what each agent is doing and why.",
                        "Try the next seed, and the presets teams and chase.",
                        "Disable a branch of the Hider tree, and sweep the seeds to see what it was worth.",
                        "Pick the Play tool, click the seeker, and find the hider yourself.",
                        "Paint a room of your own, with a door of up to 3 cells."},
      .has_map = true,
      .layers =
          {{"searched",
            "The cells that the seekers have seen, and those that they have left for later.",
            false,
            {{Hue::blue, "seen"}, {{Hue::blue, 0.5}, "left for later"}}},
           {"enclosure",
            "The area that a hider has sealed off from the seekers.",
            true,
            {{Hue::green, "enclosed"}}},
           {"suspicion", "Where the seekers suspect a hider: near tools that have moved, and near sounds.",
            true},
           {"cone", "Exactly the area that each seeker sees.", true, {{Hue::yellow, "in sight"}}},
           {"strategy",
            "The gaps that are still open in the chosen fort, and where each hider is taking its tool.",
            true,
            {{Hue::grey, "gap"}, {Hue::green, "planned"}}},
           {"paths", "The path that each agent is following.", true},
           {"bodies",
            "The agents and the tools. A padlock marks a lock, and a blue triangle marks a wedge.",
            true,
            {{Hue::sky, "hider"},
             {Hue::red, "seeker"},
             {Hue::orange, "tool"},
             {Hue::purple, "ramp"},
             {Hue::ink, "locked"},
             {Hue::sky, "wedged"}}},
           {"rays",
            "The rays from a seeker to the points on a hider's body, while the hider is near or in sight.",
            true,
            {{Hue::red, "seen"}, {Hue::grey, "blocked"}}},
           {"meter",
            "The progress of a sighting or of prying, and how much longer a hider can brace.",
            true,
            {{Hue::red, "spotting, prying"}, {Hue::sky, "bracing"}}},
           {"forces", "The forces that the agents exert.", false, {{Hue::green, "force"}}},
           {"contacts",
            "The points where bodies touch, with the contact normals.",
            false,
            {{Hue::yellow, "contact"}}}},
      .metrics = {sim::yes_or_no_metric("over", "1 once the match has ended."),
                  sim::yes_or_no_metric("hider_won", "1 if time ran out before the last hider was spotted."),
                  sim::yes_or_no_metric(
                      "sealed", "1 if every hider was sealed off from the seekers when the search began."),
                  {"tools_moved",
                   "The number of tools that are more than half a cell from where they started."},
                  {.name = "spotted_tick",
                   .help = "The tick at which the last hider was spotted. It has no value until then.",
                   .none = -1},
                  {"longest_stuck", "The longest time for which any agent made no progress toward its goal.",
                   "s"},
                  {"hiders_left", "The number of hiders that have not been spotted."},
                  {"idle_time",
                   "The preparation time that a hider spent standing still, although it had time to walk to "
                   "a loose ramp and back.",
                   "s"}},
      .tools = {{"place", "Click to add a tool, or to put an agent there.", "\uf1b2", Place::name},
                {"move", "Drag a tool or an agent to move it.", "\uf047", Move::name, Gesture::span},
                {"turn", "Drag from a tool or an agent in the direction that it should point.", "\uf01e",
                 Turn::name, Gesture::span},
                {"delete", "Click a tool or an agent to delete it.", "\uf014", Delete::name},
                {"play",
                 "Click an agent to take control of it, and click it again to let it go. Click the floor, or "
                 "use W, A, S and D, to walk. Shift grabs a tool, E uses the tool, and Q swings it round.",
                 "\uf11b", Click::name}},
      .presets = {{.name = "generated",
                   .help = "The arena is generated from the seed.",
                   .wants_made_map = true},
                  {"cabins", "The arena has four cabins, with doors of every width.", {}, "cabins"},
                  {"yard",
                   "The arena has no rooms, so the hider builds a fence.",
                   {{"preparation_time", 25}, {"search_time", 40}},
                   "yard"},
                  {"halls",
                   "Each room has two doors, and the hider has time to close both.",
                   {{"preparation_time", 30}, {"search_time", 35}},
                   "halls"},
                  {"no-locks",
                   "There are no locks. The hider has 40 s to drag the ramps into its room and wedge the "
                   "door with them.",
                   {{"hider_locks", false}, {"preparation_time", 40}}},
                  {"teams",
                   "Three hiders share the work, and two seekers split the search.",
                   {{"hiders", 3},
                    {"seekers", 2},
                    {"planks", 4},
                    {"search_time", 30},
                    {"pry_time", 4},
                    {"stun_time", 4}}},
                  {"chase",
                   "Nobody builds. The hider has to duck behind short walls and fences before it is spotted.",
                   {{"arena", "cover"},
                    {"hider_builds", false},
                    {"preparation_time", 6},
                    {"search_time", 40},
                    {"planks", 6},
                    {"ramps", 0}}}},
      .trees = hide_and_seek_trees(),
      .nodes = std::move(nodes),
      .end_metric = "over",
      .actions = {{Steer::name, "direction"}, {Grab::name}, {Use::name}, {Swing::name}},
      .largest_map_side = largest_arena,
      .upgrades = upgrades(),
      .scripting = script::spec_of<dialect>(hide_and_seek_scripts().front().text),
      .imports = {.migrate_tree = migrate_tree},
      .learning = learning_spec(),
      .usual_ticks = 150 * sim::Tick{sim::ticks_per_second},
  };
}

}  // namespace sandpit::scenes::hide_and_seek
