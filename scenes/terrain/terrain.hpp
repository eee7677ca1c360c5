#pragma once

#include <map>

#include "sandpit/core/sim/scene.hpp"
#include "sandpit/core/terrain/lookout.hpp"
#include "sandpit/core/terrain/visibility.hpp"
#include "scenes/terrain/hunter.hpp"
#include "scenes/terrain/player.hpp"

namespace sandpit::scenes::terrain {

struct Params {
  bool tag = true;
  HunterSettings enemy;
  bool bot = true;
  BotStyle bot_style = BotStyle::flee;
  double player_speed = 3.6;
  double facing = 0;
  double fov = 90;
  double range = 16;
  Spread spread;
  bool hold_sources = false;
  int choke_width = 3;
  double mix_openness = 0.3;
  double mix_visibility = -0.3;
  double mix_cover = 1;
  double mix_chokepoints = 0;
  double mix_influence = 0;
  double mix_teams = 0;

  void declare(Declarer& param);
};

/// The things that can be dragged about, in the order of `marker_names`.
enum Marker : std::uint8_t { observer, threat, start, goal, player, enemy };
inline constexpr std::array marker_names{"observer", "threat", "start", "goal", "player", "enemy"};

enum class Team : std::uint8_t { none, orange, blue };
inline const Names& enum_names(Team /*any*/) {
  static const Names names{"none", "orange", "blue"};
  return names;
}

struct Source {
  Cell at;
  Team team = Team::none;

  void fields(Archive& a) {
    a("at", at);
    a("team", team);
  }
};

/// The analysis layers are no part of it: they follow from the map, and are worked out when they are shown.
struct State {
  std::vector<Cell> markers;  ///< The first four.
  std::vector<Source> sources;
  Layer influence;  ///< Each is empty until it has a source.
  Layer teams;
  agents::Cast cast;  ///< Empty until tag has begun.
  Hunter hunter;
  Player runner;
  bool in_sight = false;
  int sightings = 0;
  int searches = 0;
  sim::Tick search_ticks = 0;  ///< Of all searches, one that has not ended included.
  sim::Tick caught_tick = -1;

  const agents::Walker& body_of(Agent who) const { return cast.traffic.walkers()[who]; }
  Vec2 facing_of(Agent who) const { return cast.characters()[who].facing; }
  void fields(Archive& a);
};

/// Each layer is kept until what it was made from changes.
class Scratch {
 public:
  Tables tables;
  Lookout lookout;  ///< The enemy's.
  sim::Room room;   ///< The player's.

  template <class Make>
  const Layer& cached(const std::string& name, std::uint64_t key, Make make) {
    auto& [made_from, layer] = layers_[name];
    if (layer.empty() || made_from != key) layer = make();
    made_from = key;
    return layer;
  }

  /// As far as it has got, over the last map's values; `progress` is 1 once it is whole.
  const Layer& visibility(const Map& map, bool wait, double& progress);
  /// Stops work on a map that has been edited.
  void cancel_unless(const Map& map);

  /// The shortest route, and the one that the mix prices.
  struct Routes {
    std::uint64_t key = 0;
    std::optional<Cell> best;
    std::array<std::vector<Vec2>, 2> lines;
  } routes;

 private:
  std::map<std::string, std::pair<std::uint64_t, Layer>> layers_;
  Layer visibility_;
  std::unique_ptr<VisibilityJob> job_;
};

template <Marker Which>
struct Place {
  static constexpr const char* name = marker_names[Which];
  static constexpr const char* help = "Moves the marker or agent of this name to a cell.";
  static constexpr sim::EventRole role = sim::EventRole::placement;
  Cell at;
  void declare(Declarer& field) {
    field(at, {.name = "at", .help = "The cell to move it to.", .required = true});
  }
};

struct AddSource {
  static constexpr const char* name = "source";
  static constexpr const char* help = "Paints influence of full strength along a line.";
  static constexpr sim::EventRole role = sim::EventRole::setup;
  Cell from;
  Cell to;
  Team team = Team::none;
  void declare(Declarer& field);
};

struct ClearSources {
  static constexpr const char* name = "clear-sources";
  static constexpr const char* help = "Removes all influence and its sources.";
  static constexpr sim::EventRole role = sim::EventRole::setup;
  static void declare(Declarer& /*field*/) {}
};

struct Walk {
  static constexpr const char* name = "walk";
  static constexpr const char* help = "Takes the player over from the bot, and sends it to a cell.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Cell at;
  void declare(Declarer& field) {
    field(at, {.name = "at", .help = "The cell to walk to.", .required = true});
  }
};

struct Steer {
  static constexpr const char* name = "steer";
  static constexpr const char* help =
      "Takes the player over from the bot, and keeps it moving in a direction. The keys W, A, S and D send "
      "this event.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 direction;
  void declare(Declarer& field) {
    field(direction,
          {.name = "direction", .help = "The direction to move in. [0, 0] stops.", .required = true});
  }
};

struct Scene {
  using Params = terrain::Params;
  using State = terrain::State;
  using Scratch = terrain::Scratch;
  using Command = std::variant<Place<observer>, Place<threat>, Place<start>, Place<goal>, Place<player>,
                               Place<enemy>, AddSource, ClearSources, Walk, Steer>;
  using Context = sim::Context<Scene>;
  using ConstContext = sim::ConstContext<Scene>;

  static sim::SceneInfo describe();
  static void create(Context c);
  template <Marker Which>
  static void apply(Context c, const Place<Which>& command) {
    place(c, Which, command.at);
  }
  static void apply(Context c, const AddSource& command);
  static void apply(Context c, const ClearSources& command);
  static void apply(Context c, const Walk& command);
  static void apply(Context c, const Steer& command);
  static void react(Context c, sim::Change change);
  static void step(Context c);
  static void validate(ConstContext c);
  static std::vector<double> metrics(ConstContext c);
  static void agents(ConstContext c, const sim::AgentVisitor& visit);
  static void draw(ConstContext c, sim::Canvas& canvas);
  static void inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection);

  // learning.cpp
  static std::vector<sim::Learner> learners(ConstContext c);
  static void observe(ConstContext c, int agent, sim::Observation& observation);
  static sim::Feedback feedback(ConstContext c, int agent);
  static void act(Context c, int agent, int action);

 private:
  static void place(Context c, Marker marker, Cell at);
};

sim::LearningSpec learning_spec();
/// The cells that the enemy sees, until the next call.
const std::vector<Cell>& enemys_view(Scene::ConstContext c);
void start_tag(Scene::Context c);
void step_tag(Scene::Context c);
void draw_analysis(Scene::ConstContext c, sim::Canvas& canvas);
/// Draws `layer` over the open cells, and reads it out under the cursor.
void show_layer(Scene::ConstContext c, sim::Canvas& canvas, sim::Pen& pen, const char* name,
                const Layer& layer, const sim::FieldStyle& style);
/// Rows for the Inspector.
void inspect_analysis(Scene::ConstContext c, Cell cell, sim::Section& section);

}  // namespace sandpit::scenes::terrain
