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
      {"tag", "An enemy hunts the player through a belief layer."},
      {"streets",
       "A player who outruns the enemy among many routes, where the last known heading pays.",
       {{"player_speed", 5}},
       "streets"},
      {"learned",
       "A trained network plays, and the Inspector shows what it makes of each move.",
       {},
       "",
       {trained_player()}},
      study("openness", "How enclosed each cell is."),
      study("visibility", "How many cells each cell sees."),
      study("sight", "What the cursor's cell sees."),
      study("probe", "The line from the observer to the cursor, and the corner that blocks it."),
      study("cone", "The observer's vision cone."),
      study("influence", "Play to watch it spread, and paint more sources.",
            {source({12, 7}, "none"), source({33, 23}, "none")}),
      study("teams", "Two teams' influence, and the front line between them.",
            {source({4, 27}, "blue"), source({12, 7}, "blue"), source({40, 12}, "orange")}),
      study("cover", "Where to hide from the threat."),
      study("chokepoints", "Doors, gates and corridors."),
      study("mix", "A weighted sum of layers, and a sneaking route beside the shortest.")};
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
  field(from, {.name = "from", .help = "Where the drag began.", .required = true});
  field(to, {.name = "to", .help = "Where it ended.", .required = true});
  field(team, {.name = "team",
               .help = "none paints the influence layer, and a colour paints the teams layer.",
               .choices = {"none", "orange", "blue"}});
}

void Params::declare(Declarer& param) {
  const auto in_tag = [&param](auto& member, ParamSpec spec) {
    spec.when = "tag=true";
    param(member, std::move(spec));
  };
  param.group("Tag");
  param(tag, {.name = "tag", .help = "Play tag. Turning it on starts a new game."});
  in_tag(enemy.believes, {.name = "belief", .help = "Off, the enemy only patrols, and chases what it sees."});
  in_tag(enemy.heading_bias,
         {.name = "heading_bias",
          .help = "How much faster belief spreads along the player's last known heading; 0 turns it off.",
          .min = 0,
          .max = 5});
  in_tag(enemy.belief_seconds, {.name = "belief_time",
                                .help = "Until a belief that nothing renews has died out.",
                                .min = 0,
                                .max = 120,
                                .unit = "s"});
  in_tag(enemy.speed,
         {.name = "enemy_speed", .help = "On plain ground.", .min = 0, .max = 20, .unit = "cells/s"});
  in_tag(enemy.fov,
         {.name = "enemy_fov", .help = "The width of the enemy's cone.", .min = 0, .max = 360, .unit = "°"});
  in_tag(enemy.range, {.name = "enemy_range",
                       .help = "How far the enemy sees; 0 is no limit.",
                       .min = 0,
                       .max = 200,
                       .unit = "cells",
                       .logarithmic = true});
  in_tag(enemy.notice_radius, {.name = "notice_radius",
                               .help = "Within it, the enemy notices all round, given sight.",
                               .min = 0,
                               .max = 10,
                               .unit = "cells"});
  in_tag(bot, {.name = "bot",
               .help = "A bot flees and takes cover, until you steer and so take over. Switch it off and on "
                       "to hand back."});
  in_tag(bot_style,
         {.name = "bot_style",
          .help = "flee runs far, by a route that it picks at random. hide ducks behind cover near by.",
          .choices = {"flee", "hide"}});
  in_tag(player_speed,
         {.name = "player_speed", .help = "On plain ground.", .min = 0, .max = 20, .unit = "cells/s"});
  param.group("Observer's cone");
  param(facing, {.name = "facing", .help = "From +X toward +Y.", .min = -180, .max = 360, .unit = "°"});
  param(fov, {.name = "fov", .help = "From edge to edge.", .min = 0, .max = 360, .unit = "°"});
  param(range, {.name = "range",
                .help = "0 is no limit.",
                .min = 0,
                .max = 200,
                .unit = "cells",
                .logarithmic = true});
  param.group("Influence");
  param(spread.decay, {.name = "decay",
                       .help = "A neighbour counts for exp(-decay × distance) of its value.",
                       .min = 0,
                       .max = 2});
  param(spread.growth, {.name = "growth",
                        .help = "How far a cell moves toward its strongest neighbour in a tick.",
                        .min = 0,
                        .max = 1});
  param(spread.normalise, {.name = "normalise", .help = "Scale each sign's peak to 1 after every tick."});
  param(hold_sources, {.name = "hold_sources", .help = "Keep the sources at full strength."});
  param.group("Chokepoints and mix");
  param(choke_width, {.name = "choke_width",
                      .help = "The widest passage that counts.",
                      .min = 1,
                      .max = 20,
                      .unit = "cells"});
  const auto weight = [&param](double& member, const char* layer) {
    param(member, {.name = cat("mix_", layer),
                   .help = cat("The weight of the ", layer, " layer, scaled to a peak of 1."),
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
          "Exact layers that say what a place is good for, and follow the brush. In tag, an enemy hunts by a "
          "layer of belief, and never peeks.",
      .things_to_try = {"Play, and watch the belief spread when the player slips out of sight.",
                        "Take over with W, A, S and D, and double back behind the enemy.",
                        "Choose a layer's preset, and paint walls across it.",
                        "In the mix preset, drag the threat, and see the sneaking route change.",
                        "Export a layer with the button beside it in Layers."},
      .has_map = true,
      .layers = {{"staleness", "Seconds since the enemy saw each cell.", false},
                 {"belief", "Where the enemy thinks that the player is.", true},
                 {"enemy-view",
                  "Exactly the cells that the enemy sees.",
                  true,
                  {{Hue::yellow, "in view"}, {Hue::red, "player in view"}}},
                 {"openness", "1 / d² to the nearest wall: high is enclosed.", false},
                 {"visibility", "How many cells each cell sees.", false},
                 {"cover", "From the threat: 0.5 is hidden, and 1 is also right behind a wall.", false},
                 {"chokepoints", "1 / width, in passages that open out at both ends.", false},
                 {"influence", "Spreads from painted sources.", false},
                 {"teams", "Two teams' influence, from blue at -1 to orange at 1, with the front line.",
                  false},
                 {"mix", "The weighted sum of layers, with its best cell.", false},
                 {"sight",
                  "What the cursor's cell sees, or else the selected one.",
                  false,
                  {{{Hue::sky, 0.8}, "seen"}, {{Hue::sky, 0.35}, "just hidden"}}},
                 {"cone", "Exactly the cells that the observer sees.", false, {{Hue::yellow, "seen"}}},
                 {"probe",
                  "The line from the observer to the cursor.",
                  false,
                  {{Hue::green, "clear"}, {Hue::red, "wall"}, {Hue::yellow, "corner"}}},
                 {"routes",
                  "From the start to the goal.",
                  false,
                  {{Hue::ink, "shortest"}, {Hue::orange, "sneaking"}}},
                 {"tag",
                  "The two of them, and where the enemy is going.",
                  true,
                  {{Hue::red, "enemy"}, {Hue::sky, "player"}}}},
      .metrics =
          {sim::yes_or_no_metric("caught", "1 once the enemy has caught the player."),
           {.name = "caught_tick", .help = "When; no value until then.", .none = -1},
           {"sightings", "Times that the player came into the enemy's view."},
           {"searches", "Times that the enemy lost sight of the player."},
           {.name = "mean_search",
            .help = "From losing the player to seeing them again. A search that has not ended counts for as "
                    "long as it has lasted.",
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
