#pragma once

#include "sandpit/core/draw/canvas.hpp"
#include "sandpit/core/io/decor.hpp"
#include "sandpit/core/io/movingai.hpp"
#include "sandpit/core/learn/learning.hpp"
#include "sandpit/core/sim/agents.hpp"
#include "sandpit/core/sim/contest.hpp"
#include "sandpit/core/sim/event.hpp"
#include "sandpit/core/sim/upgrade.hpp"

namespace sandpit::bt {
struct Library;
}

/// What a scene declares about itself. The panels, `sandpit list` and the reference are made from it.
namespace sandpit::sim {

/// A file that is built into the program.
struct BuiltinFile {
  std::string_view name;
  std::string_view text;
};

struct LegendEntry {
  Color color;
  std::string meaning;
};

struct LayerSpec {
  std::string name;
  std::string help;
  bool shown = true;
  std::vector<LegendEntry> legend;  ///< A field with a ramp gets its legend from what was drawn.
  std::string when;                 ///< As for a parameter.
  bool lies_below = false;          ///< Under all the others, wherever it is in the list.
};

struct MetricSpec {
  std::string name;
  std::string help;
  std::string unit;
  std::string when;  ///< As for a parameter.

  bool is_yes_or_no = false;
  /// The number by which the scene's `metrics` function says that there is no value, such as -1 for the tick
  /// of what has not happened. Nobody else sees it: `World::metrics` gives NaN.
  std::optional<double> none;
  /// An earlier metric: while that is 0 or has no value, this one has none.
  std::string needs;
  /// Its function is expected to give NaN at times, as a script's does for nil.
  bool is_optional = false;

  bool can_be_missing() const { return none || !needs.empty() || is_optional; }
};

inline MetricSpec yes_or_no_metric(std::string name, std::string help) {
  return {.name = std::move(name), .help = std::move(help), .is_yes_or_no = true};
}

/// `values` begin with one for each metric. Those that `none` or `needs` rules out become `no_value`.
void blank_missing(std::span<const MetricSpec> metrics, std::span<double> values);

/// How the mouse makes a tool's command.
enum class Gesture : std::uint8_t {
  click,   ///< On a press, with "at" if the command has that field.
  drag,    ///< On the press and on every move, with "at".
  stroke,  ///< On every move, "from" the last position "to" this one.
  span,    ///< On release, "from" the press "to" the release.
};

/// The command's other fields become the tool's options.
struct ToolSpec {
  std::string name;
  std::string help;
  std::string icon;  ///< A Font Awesome 4 character, such as "\uf024".
  std::string event;
  Gesture gesture = Gesture::click;
  Value::Object fixed;  ///< Fields that the user cannot change.

  std::string when;  ///< As for a parameter.
  std::string start_field =
      "from";  ///< Gets the place where a stroke or span begins; other places get its end.
  /// For a tool that places a thing: what its field "name" is filled from, such as "door" for "door 3".
  std::string name_stem;
  bool extends = false;  ///< Each use adds to the thing that the last one made, until the tool is put down.
};

struct Preset {
  std::string name;
  std::string help;
  Value::Object params;
  std::string map;      ///< The name of a built-in one.
  Value::Array events;  ///< As in a scene file.
  Names layers;         ///< Shown in place of the default ones.
  /// It is about the map that the scene makes. So is one that sets a parameter that shapes that map.
  bool wants_made_map = false;
  /// For a preset that is a whole document: a scene file's text, whose map, parameters and events it takes,
  /// and the trees and scripts that replace the scene's.
  std::string_view level;
  std::vector<BuiltinFile> trees;
  std::vector<BuiltinFile> scripts;
};

/// A table that is worked out on request, and may time things: it is no part of the state.
struct ReportSpec {
  std::string name;
  std::string help;
  bool follows_edits = false;  ///< Cheap enough to redo after each change.
};

/// How a scene is asked for a path, and answers: with this, it can run the queries of a scenario.
struct PathRequestSpec {
  std::string event = "request";
  std::string from_field = "from";
  std::string to_field = "to";
  std::string found_metric = "found";
  std::string cost_metric = "cost";
};

/// What a scene is mainly about. That gets the room in the editor, and is its picture.
enum class Subject : std::uint8_t {
  viewport,
  tree,  ///< Its first tree is all that there is, so a tree's file opens as a document of its own.
};

/// One function or field that scripts can use, for the reference and for editors.
struct ScriptWord {
  std::string_view owner;  ///< Such as "agent". Empty for the name of a type.
  std::string_view name;
  /// In the notation of Lua's language server: "fun(x: number): boolean", or a field's type.
  std::string_view type;
  std::string_view help;

  bool is_function() const { return type.starts_with("fun"); }
  /// Only the functions of agents and vectors take a colon.
  bool is_method() const { return is_function() && (owner == "agent" || owner == "vector"); }
  /// Such as "agent:face(place: Place)".
  std::string usage() const;
};

struct SceneInfo;

/// How a scene takes scripts.
struct ScriptingSpec {
  /// Loads {name: text}, and adds what it declares to a copy of the scene's info. Throws ScriptError.
  void (*declare)(const Value& sources, SceneInfo& info, Names& printed) = nullptr;
  std::vector<ScriptWord> (*words)() = nullptr;
  std::string_view starter;  ///< What a new script holds.

  /// How many functions the loaded scripts have given the scene to call, such as by `on_tick`.
  std::size_t hook_count = 0;
  Names starting;  ///< The scripts that have an `on_start`, but for hand-ins.

  explicit operator bool() const { return declare != nullptr; }
};

/// How a new document of a scene begins.
struct StartSpec {
  std::string preset;        ///< A whole document, which the scene is at its defaults.
  std::string blank_preset;  ///< One to build on from nothing, which the editor offers first.
  bool with_tool = false;    ///< The editor opens with the first tool in hand, not with Select.
};

/// What a scene makes of files that are not scenes. Each is null if it takes no such thing.
struct ImportSpec {
  /// The event, without its tick, that places one of a level's points, routes or zones.
  Value (*event_for_mark)(const io::LevelMark& mark) = nullptr;
  /// The event, without its tick, that makes an agent of each query of a scenario.
  Value (*event_for_scenario)(const std::vector<io::ScenarioQuery>& queries) = nullptr;
  /// Rewrites the nodes that a tree's file has from an earlier release, and leaves today's alone.
  void (*migrate_tree)(Value& tree) = nullptr;
};

struct SceneInfo {
  // What it is.
  std::string name;
  std::string title;
  std::string summary;
  Names things_to_try;

  // What it is made of.
  bool has_map = false;
  bool takes_links = false;       ///< Otherwise it gets its map without them, and no tool to draw them.
  std::vector<LayerSpec> layers;  ///< From the bottom up.
  std::vector<MetricSpec> metrics;
  std::vector<ToolSpec> tools;
  std::vector<Preset> presets;
  std::vector<ReportSpec> reports;
  std::vector<SoundSpec> sounds;
  std::vector<BuiltinFile> trees;
  std::shared_ptr<const bt::Library> nodes;  ///< That its trees may use.

  // How it is played. Nothing is inferred from its names.
  bool is_game = false;  ///< It takes the commands of game.hpp, and can be hosted and joined.
  Subject subject = Subject::viewport;
  std::string end_metric;  ///< Nonzero once the scene is over. It ends a sweep's run.
  std::optional<PathRequestSpec> path_request;
  std::vector<ActionSpec> actions;  ///< At most one direction, and `max_buttons` buttons.

  // What its documents may hold.
  int largest_map_side = Map::max_side;  ///< Of a larger map, only the top left corner is in play.
  std::vector<StateUpgrade> upgrades;    ///< The first takes a saved state from version 1 to 2, and so on.
  ScriptingSpec scripting;
  bool names_own_trees = false;  ///< A document may add trees of any name, and remove them.
  StartSpec start;
  ImportSpec imports;

  // For experiments.
  bool takes_players = false;  ///< It fences hand-ins, and lists its `forfeits`.
  Contest contest;
  LearningSpec learning;  ///< For a scene with `learners`, `observe`, `feedback` and `act`.
  Tick usual_ticks = 10 * Tick{ticks_per_second};  ///< Of a run: enough to reach its end, if it has one.

  // What sandpit fills in, from the scene's types and functions.
  ParamSpecs params;
  std::vector<EventSpec> events;
  bool has_agents = false;
  bool has_things = false;
  std::optional<std::size_t> trails_layer;
  const SceneInfo* unscripted = nullptr;  ///< Set in a copy to which scripts have added their declarations.
  bool is_recording = false;              ///< Its worlds come from `Setup::tape`.

  /// What the scene itself declares, which lasts as long as the program.
  const SceneInfo& own() const { return unscripted != nullptr ? *unscripted : *this; }

  int state_version() const { return static_cast<int>(upgrades.size()) + 1; }
  /// Null if there is none. Buttons count from 0.
  const ActionSpec* direction_action() const;
  const ActionSpec* button_action(int button) const;
  /// Of a learner: the moves, the buttons, and then those of a script's task.
  Names action_names() const;
  /// As an `act` event has it: one of those, or such as "steer 0.5 -1". The first throws InputError.
  int action_from(std::string_view text) const;
  std::string action_text(int action) const;
  /// Null unless a player's controls send that event.
  const ActionSpec* action_of(std::string_view event) const;

  /// Checks an event as it is written in a file; without a tick it gets `default_tick`. Throws InputError.
  Event read_event(const Value& value, Tick default_tick, Warnings& warnings) const;
  /// A tree in its normal form. Unless it is a draft, it must have no problem. Throws InputError.
  Value read_tree(const Value& value, bool draft, Warnings& warnings) const;
  /// Throws InputError, suggesting the nearest name.
  std::size_t metric_index(std::string_view metric) const;
  /// For `sandpit list`.
  Value describe() const;
};

/// Adds the parameters, the scene's own commands, and the commands and tools that all scenes share.
SceneInfo complete(SceneInfo info, ParamSpecs params, const std::vector<EventSpec>& commands);

/// An event without its tick, such as `command("goal", {{"at", value_of(cell)}})`.
Value command(std::string_view type, Value::Object fields = {});
Value set_command(std::string_view parameter, Value value);
/// A button ignores `direction`.
Value action_command(const ActionSpec& action, int player, Vec2 direction = {});

}  // namespace sandpit::sim
