#include "scenes/builtin.hpp"
#include "scenes/hide_and_seek/detail/leaves.hpp"

namespace sandpit::scenes::hide_and_seek {

void Params::declare(Declarer& param) {
  param.group("Match");
  param(
      hiders,
      {.name = "hiders", .help = "They win if one is left.", .min = 1, .max = most_a_side, .restarts = true});
  param(seekers, {.name = "seekers",
                  .help = "They tell each other all that they see.",
                  .min = 1,
                  .max = most_a_side,
                  .restarts = true});
  param(arena, {.name = "arena",
                .help = "What the seed makes: rooms with doors, or short walls and locked fences with slits.",
                .choices = {"rooms", "cover"},
                .restarts = true,
                .shapes_map = true});
  param(preparation_time, {.name = "preparation_time",
                           .help = "The seeker waits, blind, while the hider builds.",
                           .min = 0,
                           .max = 300,
                           .unit = "s",
                           .logarithmic = true});
  param(search_time, {.name = "search_time",
                      .help = "The hider wins by lasting this long.",
                      .min = 0,
                      .max = 600,
                      .unit = "s",
                      .logarithmic = true});
  param(hider_builds, {.name = "hider_builds", .help = "Off, it only hides."});
  param(hider_locks,
        {.name = "hider_locks", .help = "It can lock tools in place. Off, it can still wedge and brace."});
  param(pry_time, {.name = "pry_time",
                   .help = "How long one seeker takes over a lock, and over each wedge.",
                   .min = 1,
                   .max = 1000,
                   .unit = "s",
                   .logarithmic = true});
  param(brace_time, {.name = "brace_time",
                     .help = "How long a hider can hold a tool against one seeker, in all.",
                     .min = 0,
                     .max = 120,
                     .unit = "s"});
  param(boxes,
        {.name = "boxes", .help = "One closes a gap of 1 cell.", .min = 0, .max = 20, .restarts = true});
  param(planks, {.name = "planks",
                 .help = "One closes a gap of 2 cells, or a corner; every third is long, and closes 3.",
                 .min = 0,
                 .max = 20,
                 .restarts = true});
  param(ramps, {.name = "ramps",
                .help = "From the top of one, the seeker sees over tools.",
                .min = 0,
                .max = 10,
                .restarts = true});
  param.group("Sight");
  param(fov, {.name = "fov", .help = "The width of the seeker's cone.", .min = 0, .max = 360, .unit = "°"});
  param(range, {.name = "range", .help = "How far the seeker sees.", .min = 0, .max = 60, .unit = "cells"});
  param(body_points, {.name = "body_points",
                      .help = "Points across the hider's body, each with a ray.",
                      .min = 1,
                      .max = 15});
  param(points_needed, {.name = "points_needed",
                        .help = "How many of them make a sighting; more than there are means all.",
                        .min = 1,
                        .max = 15});
  param(spot_time,
        {.name = "spot_time", .help = "How long a sighting must last.", .min = 0, .max = 10, .unit = "s"});
  param(fade_rate, {.name = "fade_rate",
                    .help = "How fast the timer falls while sight is lost, against how fast it rises.",
                    .min = 0,
                    .max = 4});
  param(sense_radius, {.name = "sense_radius",
                       .help = "Within it, the seeker gets a noisy cue twice a second, even through walls.",
                       .min = 0,
                       .max = 20,
                       .unit = "cells"});
  param(sense_noise,
        {.name = "sense_noise", .help = "How far off a cue can be.", .min = 0.5, .max = 8, .unit = "cells"});
  param.group("Bodies");
  param(hider_speed,
        {.name = "hider_speed", .help = "Its top speed.", .min = 0, .max = 7, .unit = "cells/s"});
  param(seeker_speed,
        {.name = "seeker_speed", .help = "Its top speed.", .min = 0, .max = 7, .unit = "cells/s"});
  param(strength, {.name = "strength",
                   .help = "The most force that an agent exerts. It weighs 2 kg.",
                   .min = 0,
                   .max = physics::top_force,
                   .unit = "N"});
  param(tool_density, {.name = "tool_density",
                       .help = "A tool's mass for each square cell.",
                       .min = 0.2,
                       .max = 20,
                       .unit = "kg",
                       .logarithmic = true});
  param(tool_friction,
        {.name = "tool_friction", .help = "Between a tool and the floor.", .min = 0, .max = 2});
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
          "Hiders drag boxes and planks into a fort while the seekers wait. Those then search, heave, pry, "
          "and climb ramps. Both sides are trees that you can edit, or play against.",
      .things_to_try = {"Play, and read in the Inspector what each is doing and why.",
                        "Try the next seed, and the presets teams and chase.",
                        "Disable a branch of the Hider tree, and sweep the seeds to see what it was worth.",
                        "Pick the Play tool, click the seeker, and find the hider yourself.",
                        "Paint a room of your own, with a door of up to 3 cells."},
      .has_map = true,
      .layers = {{"searched",
                  "What the seekers have seen, or put off.",
                  false,
                  {{Hue::blue, "seen"}, {{Hue::blue, 0.5}, "put off"}}},
                 {"enclosure",
                  "Where the hider can get to, while that is shut off from the seeker.",
                  true,
                  {{Hue::green, "enclosed"}}},
                 {"suspicion", "Near tools that have moved, and noisy cues.", true},
                 {"cone", "Exactly what the seeker sees.", true, {{Hue::yellow, "in sight"}}},
                 {"strategy",
                  "The open pieces of the chosen fort, and where each job takes its tool.",
                  true,
                  {{Hue::grey, "gap"}, {Hue::green, "planned"}}},
                 {"paths", "The routes being followed.", true},
                 {"bodies",
                  "The agents and tools.",
                  true,
                  {{Hue::sky, "hider"},
                   {Hue::red, "seeker"},
                   {Hue::orange, "tool"},
                   {Hue::purple, "ramp"},
                   {Hue::ink, "locked or wedged"}}},
                 {"rays",
                  "To the points on the hider's body, while it is near or in sight.",
                  true,
                  {{Hue::red, "seen"}, {Hue::grey, "blocked"}}},
                 {"meter",
                  "How far a sighting or a prying has got, and how long a hider can still brace.",
                  true,
                  {{Hue::red, "spotting, prying"}, {Hue::sky, "bracing"}}},
                 {"forces", "Those that the agents exert.", false, {{Hue::green, "force"}}},
                 {"contacts", "Where bodies touch, with the normal.", false, {{Hue::yellow, "contact"}}}},
      .metrics = {sim::yes_or_no_metric("over", "1 once the match has ended."),
                  sim::yes_or_no_metric("hider_won", "1 if time ran out with a hider in the arena."),
                  sim::yes_or_no_metric("sealed", "1 if every hider was enclosed when the search began."),
                  {"tools_moved", "Tools more than half a cell from where they were put."},
                  {.name = "spotted_tick",
                   .help = "When the last hider was spotted; no value until then.",
                   .none = -1},
                  {"longest_stuck", "The longest that an agent has come no nearer to what it was after.",
                   "s"},
                  {"hiders_left", "Those that have not been spotted."},
                  {"idle_time",
                   "Preparation in which a hider stood still, with time to go to a loose ramp and back.",
                   "s"}},
      .tools = {{"place", "Click to add a tool, or to put an agent there.", "\uf1b2", Place::name},
                {"move", "Drag a tool or agent.", "\uf047", Move::name, Gesture::span},
                {"turn", "Drag from a tool or agent toward where it should point.", "\uf01e", Turn::name,
                 Gesture::span},
                {"delete", "Click a tool or agent.", "\uf014", Delete::name},
                {"play",
                 "Click an agent to take it over, and again to let it go. Click the floor, or use W, A, S "
                 "and D, to move it. Shift grabs a tool, E uses it and Q swings it.",
                 "\uf11b", Click::name}},
      .presets = {{.name = "generated", .help = "An arena made from the seed.", .wants_made_map = true},
                  {"cabins", "Four cabins, with doors of every width.", {}, "cabins"},
                  {"yard",
                   "No rooms, so the hider builds a fence.",
                   {{"preparation_time", 25}, {"search_time", 75}},
                   "yard"},
                  {"halls",
                   "Rooms with two doors each, and time to close both.",
                   {{"preparation_time", 30}},
                   "halls"},
                  {"no-locks",
                   "In 40 s the hider drags the ramps in, wedges the door and braces it.",
                   {{"hider_locks", false}, {"preparation_time", 40}}},
                  {"teams",
                   "Three hiders share the work, and two seekers split the search.",
                   {{"hiders", 3}, {"seekers", 2}, {"planks", 4}}},
                  {"chase",
                   "No building: among short walls and slits, the hider has to duck out of sight in time.",
                   {{"arena", "cover"},
                    {"hider_builds", false},
                    {"preparation_time", 4},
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
