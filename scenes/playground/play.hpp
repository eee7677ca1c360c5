#pragma once

#include "sandpit/core/script/machine.hpp"
#include "scenes/playground/playground.hpp"

namespace sandpit::scenes::playground {

namespace lua {
struct Declarations;
struct RunningLeaf;
}  // namespace lua

/// The scene for the length of one tick, one edit or one look: the host of its leaves and of its scripts.
///
/// A script's error does not break off what is under way, which would leave half a state. No script runs
/// after it, and `finish` throws it.
class Play final : public agents::Stage, public script::Host {
 public:
  explicit Play(Scene::Context context);
  /// Scripts can then change nothing.
  explicit Play(Scene::ConstContext context);

  /// It has a mind after the next `match_minds`. Throws InputError past the limit.
  int add_agent(std::string name, Vec2 at, const Casting& casting, const Value& keys);
  /// Gives each agent the tree that its role names. Not for leaves to call.
  void match_minds();
  /// Gives one a new mind, with its starting keys.
  void renew_mind(int id);
  /// Removes the dead and the leaving. Not for leaves to call.
  void reap();
  bt::Population::Stage tree_stage() { return {*c.forest, c.tick, static_cast<agents::Stage*>(this)}; }
  /// In the Log, once.
  void report(const std::string& problem);

  /// Those whose centres are within `range`, with their distances, nearest first.
  std::vector<std::pair<double, int>> agents_near(Vec2 point, double range);
  /// After one has been added or put elsewhere.
  void forget_positions() { nearby_.reset(); }

  const lua::Declarations& declarations();
  /// Says whether it ran to its end.
  bool call(int function, int agent, const script::Machine::Exchange& give,
            const script::Machine::Exchange& take = {});
  /// Keeps the scripts' memories. Throws ScriptError if any call has failed.
  void finish();

  bool may_change() const override { return may_change_; }
  const script::Data* memory_of(int agent) const override;
  void keep_memory(int agent, std::string_view encoded) override;
  Random* random_of(int agent) override;
  std::string name_of(int agent) const override;
  Value params() const override;
  void print(const std::string& line) override;

  const Scene::Context c;
  bool minds_are_stale = false;
  /// What each agent was doing when the tick began. Leaves read that, or it would depend on whose tree runs
  /// first.
  std::vector<agents::Activity> earlier_activities;
  std::optional<Cell>
      paid_goal;  ///< Whose walks a script has been charged for, whether they were cached or not.
  // What the script that is running has been given, if anything.
  const lua::RunningLeaf* leaf = nullptr;
  sim::Canvas* canvas = nullptr;
  sim::Pen* pen = nullptr;

 private:
  lua::Program& program();

  bool may_change_ = true;
  script::Machine* machine_ = nullptr;  ///< Once its turn has begun.
  std::optional<Fault> fault_;
  std::optional<std::size_t> memory_bytes_;  ///< Of all the agents; counted when one first changes.
  std::optional<agents::BodyGrid> nearby_;
};

}  // namespace sandpit::scenes::playground
