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
                       .help = "How many participants start, including the leader.",
                       .min = 2,
                       .max = 2000,
                       .restarts = true,
                       .logarithmic = true});
  param(group_size, {.name = "group_size",
                     .help = "How many participants make a group. Those who are left over are eliminated.",
                     .min = 1,
                     .max = largest_group,
                     .when = "game=false"});
  param(auto_click,
        {.name = "auto_click",
         .help = "After waiting this long for a click, the scene goes on by itself. At 0, it waits for you.",
         .min = 0,
         .max = 60,
         .unit = "s"});
  param.group("Game");
  param(game, {.name = "game",
               .help = "Whether to play the whole game: a new group size is called in each round, the "
                       "participants find their own groups, and the game has an end.",
               .restarts = true});
  param(largest_call, {.name = "largest_call",
                       .help = "The largest group size that is called. A larger size is called only if no "
                               "smaller one would leave anybody over.",
                       .min = 2,
                       .max = largest_group,
                       .when = "game=true"});
  param(scramble_time, {.name = "scramble_time",
                        .help = "How long the participants have to find a group after the call. Anyone who "
                                "is not in a full group by then is left over.",
                        .min = 1,
                        .max = 60,
                        .unit = "s",
                        .when = "game=true"});
  param(survivors, {.name = "survivors",
                    .help = "The game ends when no more than this many participants are left.",
                    .min = 2,
                    .max = 100,
                    .when = "game=true"});
  param.group("Movement");
  param(walk_speed, {.name = "walk_speed",
                     .help = "The participants' walking speed. They hurry at up to twice this speed.",
                     .min = 0.5,
                     .max = 8,
                     .unit = "cells/s"});
  param(circle_speed, {.name = "circle_speed",
                       .help = "The speed of the participants on the outermost ring.",
                       .min = 0,
                       .max = 6,
                       .unit = "cells/s"});
  param(guard_speed,
        {.name = "guard_speed", .help = "The guard's speed.", .min = 0.5, .max = 12, .unit = "cells/s"});
  param(spacing, {.name = "spacing",
                  .help = "The distance between two slots of a formation. A body is 0.8 cells wide. A change "
                          "applies from the next formation.",
                  .min = 1,
                  .max = 3,
                  .unit = "cells"});
  param(ring_radius, {.name = "ring_radius",
                      .help = "The radius of the innermost ring. A change applies from the next formation.",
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
          "A party game that four behavior trees run. The participants walk in a circle until the music "
          "stops, and anyone who then finds no group is eliminated.",
      .things_to_try = {"Play, and see who is too slow. Then shorten Scramble time.",
                        "In the preset nine, click the floor: once to start, and once to stop the music.",
                        "Select an agent (Esc, then click) and watch its running branch light up.",
                        "In AgentTriangle, change Repeat to 5.",
                        "Right-click Shoot, break on its entry, play past it, and run back to it.",
                        "While they circle, edit $Circular Position in the Blackboard panel."},
      .layers = {{"floor", "The hall, with its turntable and the staff's door."},
                 {"slots", "Where each participant should stand.", true, {{Hue::sky, "slot"}}},
                 {"targets",
                  "Where each agent is heading, and the target of each guard and bullet.",
                  false,
                  {{Hue::grey, "goal"}, {Hue::red, "target"}}},
                 {"partners",
                  "The groups. During a scramble, each circle shows how many of its members stand in it.",
                  true,
                  {{Hue::green, "group"}, {Hue::orange, "needs more"}}},
                 {"agents",
                  "The participants, the guard, the bullets and the confetti.",
                  true,
                  {{Hue::yellow, "leader"},
                   {Hue::green, "follower"},
                   {Hue::orange, "not safe yet"},
                   {Hue::red, "left over"},
                   {Hue::purple, "guard"}}},
                 {"leaves", "The running leaf of every agent, not only of the selected one.", false}},
      .metrics =
          {{"alive", "The number of participants who are still in the game."},
           {"eliminated", "The number of participants who have been eliminated, over all rounds."},
           {"groups",
            "The number of groups that stood together in the last round. It keeps its value until the next "
            "round."},
           {"shots", "The number of bullets fired, over all rounds."},
           {"round", "The number of rounds that have started."},
           sim::yes_or_no_metric("over", "1 once a game has ended with its survivors."),
           {.name = "called_size",
            .help = "The group size that was last called in a game. It has no value before the first call.",
            .none = 0},
           {"too_slow",
            "The number of participants who were left over although they could have formed more groups, over "
            "all rounds of a game."}},
      .tools = {{"click", "Click the floor to move the round on, or click an agent to select it.", "\uf25a",
                 Click::name}},
      .presets =
          {{"game",
            "A new group size is called in each round, and everyone scrambles for partners, until only a few "
            "survive."},
           {"nine",
            "Nine participants form pairs, which leaves one over. The other eight are safe from then on.",
            rounds_of(9, 2, 0)},
           {"trios", "Twenty participants form groups of three. The scene goes on without clicks.",
            rounds_of(20, 3, 2)},
           {"crowd", "456 participants form groups of five, after circling on several rings.",
            rounds_of(456, 5, 3)}},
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
