#include "scenes/builtin.hpp"
#include "scenes/mingle/leaves.hpp"
#include "scenes/mingle/upgrades.hpp"

namespace sandpit::scenes::mingle {
namespace {

std::shared_ptr<const bt::Library> library() {
  std::shared_ptr<bt::Library> nodes = runtime::general_library();
  nodes->shared_keys = {{"$Order", bt::DatumType::text, std::string()},
                        {"$Circular Position", bt::DatumType::point, Vec2()}};
  add_round_leaves(*nodes);
  add_staff_leaves(*nodes);
  add_general_leaves(*nodes);
  add_game_leaves(*nodes);
  return nodes;
}

/// The parameters for rounds with one size of group, in place of the game.
Value::Object rounds_of(int participants, int group_size, double auto_click) {
  return {{"game", false},
          {"participants", participants},
          {"group_size", group_size},
          {"auto_click", auto_click},
          {"ring_radius", 4}};
}

std::vector<sim::BuiltinFile> trees() {
  const std::vector<sim::BuiltinFile> files = mingle_trees();
  std::vector<sim::BuiltinFile> by_role;
  for (const std::string& name : tree_names) by_role.push_back(*find_named("tree", name, files));
  return by_role;
}

}  // namespace

void Params::declare(Declarer& param) {
  param.group("Round");
  param(participants, {.name = "participants",
                       .help = "How many start, the leader included.",
                       .min = 2,
                       .max = 2000,
                       .restarts = true,
                       .logarithmic = true});
  param(group_size, {.name = "group_size",
                     .help = "How many make a group. Whoever is left over is eliminated.",
                     .min = 1,
                     .max = largest_group,
                     .when = "game=false"});
  param(auto_click, {.name = "auto_click",
                     .help = "Click by itself after waiting this long. 0 waits for you.",
                     .min = 0,
                     .max = 60,
                     .unit = "s"});
  param.group("Game");
  param(game,
        {.name = "game",
         .help =
             "A new size is called each round, participants find their own groups, and the game has an end.",
         .restarts = true});
  param(largest_call,
        {.name = "largest_call",
         .help = "The largest size that is called, unless all up to it would leave nobody over.",
         .min = 2,
         .max = largest_group,
         .when = "game=true"});
  param(scramble_time, {.name = "scramble_time",
                        .help = "From the call until whoever is not in a full group is left over.",
                        .min = 1,
                        .max = 60,
                        .unit = "s",
                        .when = "game=true"});
  param(survivors, {.name = "survivors",
                    .help = "The game ends when no more than this many are left.",
                    .min = 2,
                    .max = 100,
                    .when = "game=true"});
  param.group("Movement");
  param(walk_speed, {.name = "walk_speed",
                     .help = "Of participants. They hurry at up to twice this.",
                     .min = 0.5,
                     .max = 8,
                     .unit = "cells/s"});
  param(circle_speed,
        {.name = "circle_speed", .help = "Along the outermost ring.", .min = 0, .max = 6, .unit = "cells/s"});
  param(guard_speed,
        {.name = "guard_speed", .help = "Of the guard.", .min = 0.5, .max = 12, .unit = "cells/s"});
  param(spacing, {.name = "spacing",
                  .help = "Between slots, from the next formation on. A body is 0.8 wide.",
                  .min = 1,
                  .max = 3,
                  .unit = "cells"});
  param(ring_radius, {.name = "ring_radius",
                      .help = "Of the innermost ring, from the next formation on.",
                      .min = 2,
                      .max = 20,
                      .unit = "cells"});
}

sim::SceneInfo Scene::describe() {
  using sim::Hue;
  return {
      .name = "mingle",
      .title = "Mingle: behavior trees",
      .summary =
          "A party game run by four behavior trees. They circle until the music stops, and whoever then "
          "finds no group is eliminated.",
      .things_to_try = {"Play, and see who is too slow. Then shorten Scramble time.",
                        "In the preset nine, click the floor: once to start, and once to stop the music.",
                        "Select an agent (Esc, then click) and watch its running branch light up.",
                        "In AgentTriangle, change Repeat to 5.",
                        "Right-click Shoot, break on its entry, play past it, and run back to it.",
                        "While they circle, edit $Circular Position in the Blackboard panel."},
      .layers = {{"floor", "The hall, with its turntable and the staff's door."},
                 {"slots", "Where each participant should stand.", true, {{Hue::sky, "slot"}}},
                 {"targets",
                  "Where each agent is heading, and whom the staff are after.",
                  false,
                  {{Hue::grey, "goal"}, {Hue::red, "target"}}},
                 {"partners",
                  "Who is in a group with whom.",
                  true,
                  {{Hue::green, "group"}, {Hue::orange, "needs more"}}},
                 {"agents",
                  "Participants, staff, bullets and confetti.",
                  true,
                  {{Hue::yellow, "leader"},
                   {Hue::green, "follower"},
                   {Hue::orange, "not safe yet"},
                   {Hue::red, "left over"},
                   {Hue::purple, "guard"}}},
                 {"leaves", "The running leaf of every agent, not only of the selected one.", false}},
      .metrics = {{"alive", "Participants still in the game."},
                  {"eliminated", "Participants removed, over all rounds."},
                  {"groups", "Groups that stood together in the last round; it holds until the next."},
                  {"shots", "Bullets fired, over all rounds."},
                  {"round", "Rounds started."},
                  sim::yes_or_no_metric("over", "1 once a game has ended with its survivors."),
                  {.name = "called_size",
                   .help = "The size that was last called in a game; no value before the first.",
                   .none = 0},
                  {"too_slow",
                   "Those left over in a game who were enough for more groups, over all rounds."}},
      .tools = {{"click", "On the floor it moves the round on, and on an agent it selects it.", "\uf25a",
                 Click::name}},
      .presets = {{"game", "A new size each round, and a scramble for partners, until a few survive."},
                  {"nine", "One round: pairs from nine leave one over, and the other eight are then safe.",
                   rounds_of(9, 2, 0)},
                  {"trios", "Twenty in threes, clicking by itself.", rounds_of(20, 3, 2)},
                  {"crowd", "456 in fives, on rings within rings.", rounds_of(456, 5, 3)}},
      .sounds = sounds(),
      .trees = trees(),
      .nodes = library(),
      .end_metric = "over",
      .upgrades = upgrades(),
      .scripting = script::spec_of<dialect>(mingle_scripts().front().text),
      .start = {.with_tool = true},
      .imports = {.migrate_tree = migrate_tree},
      .usual_ticks = 300 * sim::Tick{sim::ticks_per_second},
  };
}

}  // namespace sandpit::scenes::mingle
