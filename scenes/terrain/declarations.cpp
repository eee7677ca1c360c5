#include "sandpit/core/io/json.hpp"
#include "sandpit/core/runtime/old_states.hpp"
#include "sandpit/core/sim/archives.hpp"
#include "scenes/builtin.hpp"
#include "scenes/terrain/terrain.hpp"

namespace sandpit::scenes::terrain {
namespace {

using sim::Hue;

Value source(Cell at, const char* team) {
  return sim::command(AddSource::name, {{"from", value_of(at)}, {"to", value_of(at)}, {"team", team}});
}

Value trained_player() {
  const Value network = io::parse_json(terrain_networks().front().text);
  return sim::command(sim::SetNetwork::name,
                      {{"name", "player"}, {"network", network}, {"drives", "player"}});
}

std::vector<sim::Preset> presets() {
  const auto study = [](const char* layer, const char* help, Value::Array events = {}) {
    return sim::Preset{layer, help, {{"tag", false}}, "", std::move(events), {layer}};
  };
  std::vector<sim::Preset> all{
      {"tag", "An enemy hunts the player, guided by a map of where it believes the player to be."},
      {"streets",
       "The player is faster than the enemy and has many routes, so the enemy gains from knowing the "
       "player's last heading.",
       {{"player_speed", 5}},
       "streets"},
      {"learned",
       "A trained neural network controls the player. The Inspector shows the probability that it gives to "
       "each move.",
       {},
       "",
       {trained_player()}},
      study("openness", "Shows how enclosed each cell is."),
      study("visibility", "Shows how many cells can be seen from each cell."),
      study("sight", "Shows what can be seen from the cell under the cursor."),
      study("probe",
            "Shows the line of sight from the observer to the cursor, and the corner that blocks it."),
      study("cone", "Shows the observer's vision cone."),
      study("influence", "Press play to watch influence spread, and paint more sources.",
            {source({12, 7}, "none"), source({33, 23}, "none")}),
      study("teams", "Shows the influence of two teams, and the front line between them.",
            {source({4, 27}, "blue"), source({12, 7}, "blue"), source({40, 12}, "orange")}),
      study("cover", "Shows where to hide from the threat."),
      study("chokepoints", "Finds narrow passages, such as doors, gates and corridors."),
      study("mix",
            "Adds up weighted layers, and uses the sum to find a sneaking route, which is shown beside the "
            "shortest.")};
  all.back().layers.emplace_back("routes");
  return all;
}

/// To version 2.
void add_search_counts(Value& state) {
  state.set("searches", 0);
  state.set("search_ticks", 0);
}

/// A save of release 1 had the bot that hides.
void keep_the_hiding_bot(Value& file) {
  if (file.find("state") != nullptr) sim::add_params(file, R"({"bot_style": "hide"})");
}

/// To version 3. Each goes on to the end of its route, by a new one.
void gather_cast(Value& state) {
  runtime::add_cast(state);
  const Value random = state.at("player").at("random");
  for (const Agent who : {enemy_agent, player_agent}) {
    const char* name = who == enemy_agent ? "enemy" : "player";
    const Value old = state.at(name).at("body");
    std::vector<Vec2> route;
    sim::load_fields(old, [&route](Archive& a) { a("route", route); });
    Value& walker =
        runtime::add_to_cast(state, {who, name, who == enemy_agent ? 1 : 0, runner_radius, old.at("position"),
                                     value_of(Vec2()), old.at("heading"), random});
    walker.set("is_solid", false);
    if (old.at("next").as_integer() >= std::ssize(route) || route.empty()) continue;
    walker.set("errand", "under way");
    walker.set("goal", value_of(route.back()));
  }
}

}  // namespace

void AddSource::declare(Declarer& field) {
  field(from, {.name = "from", .help = "The cell where the drag began.", .required = true});
  field(to, {.name = "to", .help = "The cell where the drag ended.", .required = true});
  field(team, {.name = "team",
               .help = "The choice none paints the influence layer. A team's colour paints the teams layer.",
               .choices = {"none", "orange", "blue"}});
}

void Params::declare(Declarer& param) {
  const auto in_tag = [&param](auto& member, ParamSpec spec) {
    spec.when = "tag=true";
    param(member, std::move(spec));
  };
  param.group("Tag");
  param(tag, {.name = "tag", .help = "Play tag. Turning it on starts a new game."});
  in_tag(enemy.believes, {.name = "belief",
                          .help = "Let the enemy track where the player may be. When off, the enemy only "
                                  "patrols, and chases what it sees."});
  in_tag(enemy.heading_bias,
         {.name = "heading_bias",
          .help = "How much faster belief spreads along the player's last known heading; 0 turns it off.",
          .min = 0,
          .max = 5});
  in_tag(enemy.belief_seconds,
         {.name = "belief_time",
          .help = "How long the enemy's belief takes to fade away after it loses sight of the player.",
          .min = 0,
          .max = 120,
          .unit = "s"});
  in_tag(enemy.speed, {.name = "enemy_speed",
                       .help = "The enemy's speed on plain ground.",
                       .min = 0,
                       .max = 20,
                       .unit = "cells/s"});
  in_tag(enemy.fov, {.name = "enemy_fov",
                     .help = "The full width of the enemy's vision cone.",
                     .min = 0,
                     .max = 360,
                     .unit = "°"});
  in_tag(enemy.range, {.name = "enemy_range",
                       .help = "How far the enemy sees; 0 is no limit.",
                       .min = 0,
                       .max = 200,
                       .unit = "cells",
                       .logarithmic = true});
  in_tag(enemy.notice_radius, {.name = "notice_radius",
                               .help = "Within this distance, the enemy notices the player in any direction, "
                                       "unless a wall is in the way.",
                               .min = 0,
                               .max = 10,
                               .unit = "cells"});
  in_tag(bot, {.name = "bot",
               .help = "Let a bot control the player until you steer. Switch this off and on again to hand "
                       "control back to the bot."});
  in_tag(
      bot_style,
      {.name = "bot_style",
       .help = "With flee, the bot runs far away by a random route. With hide, it ducks behind nearby cover.",
       .choices = {"flee", "hide"}});
  in_tag(player_speed, {.name = "player_speed",
                        .help = "The player's speed on plain ground.",
                        .min = 0,
                        .max = 20,
                        .unit = "cells/s"});
  param.group("Observer's cone");
  param(facing, {.name = "facing",
                 .help = "The direction that the observer faces: 0 is right, and 90 is down.",
                 .min = -180,
                 .max = 360,
                 .unit = "°"});
  param(fov, {.name = "fov",
              .help = "The full width of the observer's vision cone.",
              .min = 0,
              .max = 360,
              .unit = "°"});
  param(range, {.name = "range",
                .help = "How far the observer sees; 0 is no limit.",
                .min = 0,
                .max = 200,
                .unit = "cells",
                .logarithmic = true});
  param.group("Influence");
  param(spread.decay, {.name = "decay",
                       .help = "How fast influence fades with distance. A neighbour counts for exp(-decay × "
                               "distance) of its value.",
                       .min = 0,
                       .max = 2});
  param(spread.growth,
        {.name = "growth",
         .help = "How far a cell's influence moves toward that of its strongest neighbour in one tick.",
         .min = 0,
         .max = 1});
  param(spread.normalise, {.name = "normalise",
                           .help = "After every tick, rescale the influence so that its peak is 1. Each team "
                                   "is rescaled separately."});
  param(hold_sources, {.name = "hold_sources", .help = "Keep the sources at full strength."});
  param.group("Chokepoints and mix");
  param(choke_width, {.name = "choke_width",
                      .help = "The widest passage that counts as a chokepoint.",
                      .min = 1,
                      .max = 20,
                      .unit = "cells"});
  const auto weight = [&param](double& member, const char* layer) {
    param(member, {.name = cat("mix_", layer),
                   .help = cat("The weight of the ", layer,
                               " layer in the mix. The layer is first scaled to a peak of 1."),
                   .min = -2,
                   .max = 2});
  };
  weight(mix_openness, "openness");
  weight(mix_visibility, "visibility");
  weight(mix_cover, "cover");
  weight(mix_chokepoints, "chokepoints");
  weight(mix_influence, "influence");
  weight(mix_teams, "teams");
}

sim::SceneInfo Scene::describe() {
  return {
      .name = "terrain",
      .title = "Terrain: analysis and tag",
      .summary =
          "Analysis layers, such as visibility, cover and influence, show what each place is good for, and "
          "update as you paint. In the game of tag, an enemy hunts the player without cheating, by tracking "
          "where the player may be.",
      .things_to_try = {"Play, and watch the belief spread when the player slips out of sight.",
                        "Take over with W, A, S and D, and double back behind the enemy.",
                        "Choose a layer's preset, and paint walls across it.",
                        "In the mix preset, drag the threat, and see the sneaking route change.",
                        "Export a layer with the button beside it in Layers."},
      .has_map = true,
      .layers = {{"staleness", "The seconds since the enemy last saw each cell.", false},
                 {"belief", "Where the enemy thinks that the player is.", true},
                 {"enemy-view",
                  "The cells that the enemy sees.",
                  true,
                  {{Hue::yellow, "in view"}, {Hue::red, "player in view"}}},
                 {"openness",
                  "How enclosed each cell is: 1 / d², where d is the distance to the nearest wall.", false},
                 {"visibility", "How many cells can be seen from each cell.", false},
                 {"cover",
                  "Cover from the threat: 0 is exposed, 0.5 is hidden, and 1 is hidden right behind a wall.",
                  false},
                 {"chokepoints", "Narrow passages that open out at both ends. The value is 1 / width.",
                  false},
                 {"influence", "The influence that spreads from the sources that you paint.", false},
                 {"teams", "Two teams' influence, from blue at -1 to orange at 1, with the front line.",
                  false},
                 {"mix", "The weighted sum of the other layers, with its best cell marked.", false},
                 {"sight",
                  "What can be seen from the cell under the cursor, or else from the selected cell.",
                  false,
                  {{{Hue::sky, 0.8}, "seen"}, {{Hue::sky, 0.35}, "just hidden"}}},
                 {"cone", "The cells that the observer sees.", false, {{Hue::yellow, "seen"}}},
                 {"probe",
                  "The line of sight from the observer to the cursor.",
                  false,
                  {{Hue::green, "clear"}, {Hue::red, "wall"}, {Hue::yellow, "corner"}}},
                 {"routes",
                  "The shortest route from the start to the goal, and a sneaking route that prefers cells "
                  "with a high mix.",
                  false,
                  {{Hue::ink, "shortest"}, {Hue::orange, "sneaking"}}},
                 {"tag",
                  "The player, the enemy, and where the enemy is going.",
                  true,
                  {{Hue::red, "enemy"}, {Hue::sky, "player"}}}},
      .metrics = {sim::yes_or_no_metric("caught", "1 once the enemy has caught the player."),
                  {.name = "caught_tick",
                   .help = "The tick at which the player was caught. It has no value until then.",
                   .none = -1},
                  {"sightings", "How many times the player came into the enemy's view."},
                  {"searches", "How many times the enemy lost sight of the player."},
                  {.name = "mean_search",
                   .help = "The mean time from losing sight of the player to seeing the player again. An "
                           "unfinished search counts with its length so far.",
                   .unit = "s",
                   .needs = "searches"}},
      .tools = {{"walk", "Click to send the player there.", "\uf183", Walk::name},
                {"source", "Drag to paint influence, which shows in the Influence or Teams layer.", "\uf140",
                 AddSource::name, sim::Gesture::stroke},
                {"clear-sources", "Click to remove all influence.", "\uf014", ClearSources::name}},
      .presets = presets(),
      .actions = {{.event = Steer::name, .direction_field = "direction"}},
      .upgrades = {{add_search_counts, keep_the_hiding_bot}, {.apply = gather_cast, .changes_runs = true}},
      .learning = learning_spec(),
      .usual_ticks = 60 * sim::Tick{sim::ticks_per_second},
  };
}

}  // namespace sandpit::scenes::terrain
