#pragma once

#include "scenes/playground/playground.hpp"
#include "scenes/scripting/session.hpp"

namespace sandpit::scenes::playground {

/// The scene for the length of one tick, one edit or one look: the host of its leaves and of its scripts.
class Play final : public agents::Stage, public scripting::Session {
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

  Vec2 read_place(script::Call& call) override;
  void note_halted(int agent) override { find(agent)->order.lasts = false; }
  bool may_change() const override { return may_change_; }
  const script::Data* memory_of(int agent) const override;
  void keep_memory(int agent, std::string_view encoded) override;
  Random* random_of(int agent) override;
  std::string name_of(int agent) const override;

  const Scene::Context c;
  bool minds_are_stale = false;
  /// What each agent was doing when the tick began. Leaves read that, or it would depend on whose tree runs
  /// first.
  std::vector<agents::Activity> earlier_activities;
  std::optional<Cell>
      paid_goal;  ///< Whose walks a script has been charged for, whether they were cached or not.

 private:
  bool may_change_ = true;
  std::optional<std::size_t> memory_bytes_;  ///< Of all the agents; counted when one first changes.
  std::optional<agents::BodyGrid> nearby_;
};

}  // namespace sandpit::scenes::playground
