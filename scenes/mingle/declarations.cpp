#include "scenes/builtin.hpp"
#include "scenes/mingle/leaves.hpp"

namespace sandpit::scenes::mingle {
namespace {

std::shared_ptr<const bt::Library> library() {
  auto nodes = std::make_shared<bt::Library>(bt::Library::standard());
  nodes->shared_keys = {{"$Order", bt::DatumType::text, std::string()},
                        {"$Circular Position", bt::DatumType::point, Vec2()}};
  add_round_leaves(*nodes);
  add_staff_leaves(*nodes);
  add_general_leaves(*nodes);
  return nodes;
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
                     .max = 20});
  param(auto_click, {.name = "auto_click",
                     .help = "Click by itself after waiting this long. 0 waits for you.",
                     .min = 0,
                     .max = 60,
                     .unit = "s"});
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
          "A party game run by four behavior trees. One click starts the march and the music; the next stops "
          "it, and whoever finds no group is eliminated.",
      .things_to_try = {"Play, and click the floor: once to start, and once to stop the music.",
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
                 {"partners", "Who is in a group with whom.", true, {{Hue::green, "group"}}},
                 {"agents",
                  "Participants, staff, bullets and confetti.",
                  true,
                  {{Hue::yellow, "leader"},
                   {Hue::green, "follower"},
                   {Hue::red, "left over"},
                   {Hue::purple, "guard"}}},
                 {"leaves", "The running leaf of every agent, not only of the selected one.", false}},
      .metrics = {{"alive", "Participants still in the game."},
                  {"eliminated", "Participants removed, over all rounds."},
                  {"groups", "Groups that stood together in the last round; it holds until the next."},
                  {"shots", "Bullets fired, over all rounds."},
                  {"round", "Rounds started."}},
      .tools = {{"click", "On the floor it moves the round on, and on an agent it selects it.", "\uf25a",
                 Click::name}},
      .presets = {{"nine", "Pairs from nine: one is left over."},
                  {"trios",
                   "Twenty in threes, clicking by itself.",
                   {{"participants", 20}, {"group_size", 3}, {"auto_click", 2}}},
                  {"crowd",
                   "456 in fives, on rings within rings.",
                   {{"participants", 456}, {"group_size", 5}, {"auto_click", 3}}}},
      .sounds = sounds(),
      .trees = trees(),
      .nodes = library(),
      .starts_with_tool = true,
  };
}

}  // namespace sandpit::scenes::mingle
