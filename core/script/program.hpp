#pragma once

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/script/machine.hpp"
#include "sandpit/core/sim/scene_info.hpp"

/// What the scenes whose trees take Lua leaves share. See docs/scripts.md.
namespace sandpit::script {

using Members = std::vector<Member>;

class Session;

/// What one scene offers to scripts. It lasts as long as the program.
struct Dialect {
  Members members;
  Members hand_in_members;  ///< What a fenced script gets in their place. Empty if the scene fences none.
  std::vector<sim::ScriptWord> types;  ///< That its members name, besides those that all scenes have.
  Session& (*session_of)(const bt::Visit& visit) = nullptr;  ///< From its trees' host.
};

/// Functions are known by the numbers that their Machine gives them, which are the same at each load.
inline constexpr int no_function = -1;
/// In place of a hand-in's team: the scene's own scripts.
inline constexpr int the_rules = -1;

struct LeafDefinition {
  struct Port {
    ParamSpec spec;
    bool is_key = false;  ///< It names a key, which the leaf can write.
  };

  std::string name;
  std::string help;
  std::vector<Port> ports;
  int tick = no_function;
  int enter = no_function;
  int exit = no_function;
  const Dialect* dialect = nullptr;
  int team = the_rules;          ///< Whose machine has its functions.
  bool is_for_hand_ins = false;  ///< A tree that is handed in may use it, though the rules have declared it.
};

struct TaskDefinition {
  std::string help;  ///< Empty unless there is a task.
  int reward = no_function;
  int score = no_function;
  int done = no_function;
  int observe = no_function;
  int size = 0;  ///< Of the list that `observe` returns.
  double when_gone = 0;
  int grid = 0;  ///< The cells to each side of the agent that it observes.

  struct Action {
    std::string name;
    int run = no_function;
  };
  std::vector<Action> actions;

  /// Walls, mates, enemies and items.
  static constexpr int grid_planes = 4;
  int grid_size() const { return grid == 0 ? 0 : grid_planes * (2 * grid + 1) * (2 * grid + 1); }
};

struct Declarations {
  struct Metric : sim::MetricSpec {
    int value = no_function;
  };
  struct Layer : sim::LayerSpec {
    int draw = no_function;
    int team = the_rules;
  };

  ParamSpecs params;
  std::vector<LeafDefinition> leaves;
  std::vector<Metric> metrics;
  std::vector<Layer> layers;
  std::vector<int> on_start;
  std::vector<int> on_tick;
  std::vector<int> on_event;
  TaskDefinition task;
  sim::Contest contest;
};

/// Scripts that have loaded, and what they have declared. Each hand-in among them is a Program of its own,
/// with a machine of its own.
class Program final : public Host {
 public:
  /// From {name: text}. Throws ScriptError.
  Program(const Dialect& words, const sim::SceneInfo& scene_info, std::shared_ptr<const Value> texts,
          int own_team = the_rules);

  /// The leaves and layers of the hand-ins are among those of the rules.
  const Declarations& declarations() const { return declarations_; }
  Machine& machine() { return machine_; }
  /// This one for `the_rules`. Null if that team has no script that has loaded.
  Program* of_team(int wanted) { return wanted == the_rules ? this : hand_ins_.at(wanted).get(); }
  /// Whether a script of that name has begun to load.
  bool has_loaded(std::string_view script) const {
    return std::ranges::find(loaded_, script) != loaded_.end();
  }
  /// Throws InputError unless the call is made while scripts load.
  static Declarations& being_declared(const Call& call);

  bool loads(const std::string& script) override;
  void print(const std::string& line) override;

  const Dialect& dialect;
  const sim::SceneInfo& scene;  ///< Without what these scripts declare.
  const std::shared_ptr<const Value> sources;
  const int team;
  Names printed;

 private:
  void load_hand_in(sim::HandIn& hand_in);
  void adopt_declarations(const Program& hand_in, const std::string& script);

  Declarations declarations_;
  Names loaded_;
  Machine machine_;
  std::array<std::unique_ptr<Program>, bt::team_count> hand_ins_;
};

void declare_scripts(const Dialect& dialect, const Value& sources, sim::SceneInfo& info, Names& printed);
std::vector<sim::ScriptWord> words_of(const Dialect& dialect);

template <const Dialect& (*dialect)()>
sim::ScriptingSpec spec_of(std::string_view starter) {
  return {[](const Value& sources, sim::SceneInfo& info, Names& printed) {
            declare_scripts(dialect(), sources, info, printed);
          },
          [] { return words_of(dialect()); }, starter};
}

/// For the Log. It cuts a long line, and drops all but the first hundred.
void keep_line(Names& printed, std::string line);

}  // namespace sandpit::script
