#include "scenes/space_monster/space_monster.hpp"

namespace sandpit::scenes::space_monster {
namespace {

using sim::Hue;
using sim::Wave;

/// A slow bass figure in A minor, under a bell that answers it.
sim::SoundSpec pulse() {
  constexpr double beat = 0.3;
  constexpr std::array bass{55.0, 55.0, 65.41, 49.0};
  constexpr std::array bell{440.0, 329.63, 523.25, 392.0};
  sim::SoundSpec tune{"music", {}, 8 * beat * bass.size()};
  for (std::size_t bar = 0; bar < bass.size(); ++bar) {
    const double start = static_cast<double>(bar) * 8 * beat;
    for (int i = 0; i < 8; ++i)
      tune.notes.push_back(
          {start + i * beat, beat * 0.9, bass[bar] * (i % 4 == 3 ? 3 : 2), 0.07, Wave::reed});
    tune.notes.push_back({start + 2 * beat, 4 * beat, bell[bar], 0.05, Wave::bell});
  }
  return tune;
}

/// In the order of `Sound`.
std::vector<sim::SoundSpec> sounds() {
  return {{"gulp", {{0, 0.08, 520, 0.14, Wave::sine, 1.6}}},
          {"high-gulp", {{0, 0.08, 660, 0.14, Wave::sine, 1.6}}},
          {"bite", {{0, 0.05, 900, 0.09, Wave::noise}, {0, 0.06, 180, 0.1, Wave::reed, 0.6}}},
          {"dash", {{0, 0.35, 600, 0.16, Wave::noise}, {0, 0.3, 140, 0.2, Wave::sine, 4}}},
          {"eaten",
           {{0, 0.3, 330, 0.2, Wave::reed},
            {0.25, 0.3, 262, 0.2, Wave::reed},
            {0.5, 1.2, 220, 0.22, Wave::reed, 0.4}}},
          pulse(),
          {"wave", {{0, 0.5, 110, 0.2, Wave::reed}, {0.3, 0.9, 164.81, 0.2, Wave::reed}}},
          {"star",
           {{0, 0.3, 523.25, 0.16, Wave::bell},
            {0.1, 0.3, 659.26, 0.16, Wave::bell},
            {0.2, 0.6, 880, 0.16, Wave::bell}}},
          {"bait", {{0, 0.2, 260, 0.2, Wave::sine, 0.4}}}};
}

/// Version 2 has packs, bait and stars.
void add_packs(Value& state) {
  for (const char* list : {"packs", "baits"}) state.set(list, Value::Array());
  state.set("stars", "");
  for (Value& monster : sim::member_of(state, "monsters").as_array()) {
    monster.set("baited", never);
    monster.set("starred", never);
    const Course unseen;
    monster.set("course", Value::Object{{"heading", value_of(unseen.heading)},
                                        {"speed", unseen.speed},
                                        {"turn", unseen.turn},
                                        {"doubt", unseen.doubt}});
  }
}

}  // namespace

void DropBait::declare(Declarer& field) {
  field(player, {.name = "player",
                 .help = "The player's number. Player 0 is the first player, and the host of a match.",
                 .min = 0,
                 .max = sim::max_players - 1});
}

void Params::declare(Declarer& param) {
  param.group("Swarm");
  param(drive, {.name = "swarm",
                .help = "The crowd algorithm that moves the bots.",
                .choices = {"flock", "vector-map", "continuum"}});
  param(bots,
        {.name = "bots",
         .help = "The number of bots at the start. Starvation never shrinks the swarm below this number.",
         .min = 0,
         .max = 200'000,
         .restarts = true,
         .logarithmic = true});
  param(bot_speed, {.name = "bot_speed",
                    .help = "The speed of the bots at the start.",
                    .min = 0,
                    .max = 20,
                    .unit = "cells/s"});
  param(evolution, {.name = "evolution",
                    .help = "How much speed the bots gain in each minute.",
                    .min = 0,
                    .max = 20,
                    .unit = "cells/s"});
  param(bite_seconds, {.name = "bite_time",
                       .help = "The time between two bites of the same bot.",
                       .min = 0.1,
                       .max = 10,
                       .unit = "s",
                       .logarithmic = true});
  param(starve_seconds, {.name = "starve_time",
                         .help = "A bot that has not bitten for this long, or for up to 1.5 times as long, "
                                 "starves and turns into a dot.",
                         .min = 1,
                         .max = 300,
                         .unit = "s",
                         .logarithmic = true});
  param(wave_seconds, {.name = "wave_time",
                       .help = "The length of one wave of attacks. The last fifth of each wave is a pause.",
                       .min = 5,
                       .max = 300,
                       .unit = "s",
                       .logarithmic = true});
  param.group("Monster");
  param(start_mass, {.name = "start_mass",
                     .help = "The monster's mass at the start. One dot or bot has a mass of 1.",
                     .min = 1,
                     .max = 20'000,
                     .restarts = true,
                     .logarithmic = true});
  param(monster_speed, {.name = "monster_speed",
                        .help = "The monster's speed up to a mass of 60. A heavier monster is slower: at a "
                                "mass of 960, it has half this speed.",
                        .min = 0,
                        .max = 30,
                        .unit = "cells/s"});
  param(dash_cost, {.name = "dash_cost",
                    .help = "The fraction of its mass that the monster loses in a dash.",
                    .min = 0,
                    .max = 0.5});
  param(
      dash_seconds,
      {.name = "dash_time", .help = "The cooldown between two dashes.", .min = 0.5, .max = 20, .unit = "s"});
  param(bait_cost, {.name = "bait_cost",
                    .help = "The fraction of its mass that the monster leaves behind as bait.",
                    .min = 0,
                    .max = 0.5});
  param(star_seconds,
        {.name = "star_time",
         .help = "How long the monster can eat bots after it takes a star. With 0, there are no stars.",
         .min = 0,
         .max = 30,
         .unit = "s"});
  param.group("Space");
  param(dots, {.name = "dots",
               .help = "The number of food dots. Eaten dots respawn, up to this number.",
               .min = 0,
               .max = 20'000,
               .restarts = true,
               .logarithmic = true});
  param(width, {.name = "width",
                .help = "The width of the arena.",
                .min = 20,
                .max = 1024,
                .unit = "cells",
                .restarts = true,
                .logarithmic = true});
  param(height, {.name = "height",
                 .help = "The height of the arena.",
                 .min = 20,
                 .max = 1024,
                 .unit = "cells",
                 .restarts = true,
                 .logarithmic = true});
}

sim::SceneInfo Scene::describe() {
  return {
      .name = "space-monster",
      .title = "Space Monster",
      .summary =
          "Eat dots and grow. A swarm of nanomachines eats you bit by bit, and builds more of itself from "
          "what it takes.",
      .things_to_try = {"Press P for play mode: the monster follows the pointer, and a click dashes.",
                        "Leave a star until the packs close in. Then take it, and eat them.",
                        "Dash through a pack that is grazing, or press E to leave bait for those that hunt.",
                        "Show the layer Tactics, and fly in a circle: the packs learn where to wait.",
                        "When you are eaten, drag the timeline back a few seconds, and steer another way.",
                        "Change Swarm while it hunts you.", "Host a match in the Multiplayer panel."},
      .layers = {{"space", "The stars, and the arena's edge."},
                 {"vector-map", "The field that the bots steer by.", false, {}, "swarm=vector-map"},
                 {"quadtree", "The quadtree of the bots, whose cells are smaller where the bots are dense.",
                  false},
                 {"dots",
                  "The food dots, each with a mass of 1, and the stars that let a monster eat bots.",
                  true,
                  {{Hue::yellow, "dot"}, {Hue::sky, "star"}}},
                 {"metaballs",
                  "The monsters and the swarm.",
                  true,
                  {{Hue::green, "monster"},
                   {Hue::red, "hunting"},
                   {Hue::purple, "grazing"},
                   {Hue::blue, "fleeing"}}},
                 {"metaball-cells",
                  "The quadtree that lets the drawing of metaballs skip empty space.",
                  false,
                  {{Hue::yellow, "evaluated"}, {Hue::grey, "skipped"}}},
                 {"bots", "Each bot, with its heading.", false},
                 {"faces",
                  "Eyes, names and the shock wave of a dash. Arrows point to hunting packs and stars that "
                  "are out of view."},
                 {"tactics",
                  "Each pack's role and target, and the course that it predicts for each monster.",
                  false,
                  {}}},
      .metrics = {{"matter",
                   "The total mass of dots, monsters, bots and bait, plus the mass that is waiting to "
                   "respawn. It never changes.",
                   "units"},
                  {"score", "The number of dots and bots that all players have eaten.", "dots"},
                  {"mass", "The total mass of all monsters.", "units"},
                  {"bots", "The size of the swarm."},
                  sim::yes_or_no_metric("over", "1 while no monster is alive."),
                  {"dots", "The number of food dots in the arena."},
                  {"players", "The number of players in the game, whether alive or not."},
                  {"wave", "The number of the current wave, counted from 1."},
                  {"packs", "The number of packs that the swarm is split into."}},
      .presets = {{"classic", "The standard game, whose scores go on the scoreboard."},
                  {"vector-map",
                   "The bots steer by a vector field instead of looking at their neighbours.",
                   {{"swarm", "vector-map"}}},
                  {"continuum",
                   "The bots use Continuum Crowds, and flow around their own jams.",
                   {{"swarm", "continuum"}}},
                  {"horde",
                   "20,000 slow bots attack a giant monster.",
                   {{"bots", 20'000},
                    {"bot_speed", 2},
                    {"start_mass", 1500},
                    {"monster_speed", 22},
                    {"bite_time", 4},
                    {"dots", 4000},
                    {"width", 320},
                    {"height", 220}}}},
      .sounds = sounds(),
      .is_game = true,
      .end_metric = "over",
      .actions = {{.event = sim::Steer::name, .direction_field = "direction", .player_field = "player"},
                  {.event = sim::Dash::name, .player_field = "player"},
                  {.event = DropBait::name, .player_field = "player"}},
      .upgrades = {{.apply = add_packs},
                   {.migrate_file = [](Value& file) { sim::remove_param(file, "packs"); }}},
      .learning = learning_spec(),
      .usual_ticks = 600 * sim::Tick{sim::ticks_per_second},
  };
}

}  // namespace sandpit::scenes::space_monster
