#pragma once

#include "sandpit/core/agents/stage.hpp"
#include "sandpit/core/bt/blackboard.hpp"

namespace sandpit::agents {

/// What one character can know and do. Of enemies and items it tells only what is in that character's memory;
/// the level's layout and where team mates are, everyone knows. Every leaf goes through it.
class Actor {
 public:
  static constexpr double arms_reach = agents::arms_reach;

  /// Throws InputError if there is no such character.
  Actor(Stage& on, int id);

  const Walker& body() const { return stage.cast.body_of(self); }
  Vec2 position() const { return body().position; }
  bool sees(Vec2 point) const;
  double gap_to(const Target& target) const;

  /// A point, an agent, or the name of a thing; or "home". Nothing if it does not know where that is, and a
  /// name that nothing bears is also the stage's trouble.
  std::optional<Target> locate(const bt::Datum& what) const;
  std::optional<Target> locate(int agent) const;
  /// Where it would look for it.
  Vec2 whereabouts_of(const Item& item) const;
  /// Adds to the stage's troubles.
  void complain(std::string text, std::optional<Trouble::Wanted> wanted = {}) const;
  /// The same, in the usual words, for a name that no thing of that kind bears.
  void complain_of_name(const std::string& kind, const std::string& name) const;
  /// For a leaf that asks after an item which may have been used up: it notes the name, but says nothing.
  void note_if_no_item_is(const std::string& label) const;

  /// Each holds for this tick. A goal that has moved by less than `slack` keeps its route. With `no_route`,
  /// the order that it had stands.
  Errand go(Vec2 goal, double tolerance, double pace, double slack = 0) const;
  void steer(Vec2 velocity) const;
  /// These two hold until the next order.
  Errand keep_going(Vec2 goal, double tolerance, double pace, double slack = 0) const;
  void keep_steering(Vec2 velocity, bool ignores_others = false) const;
  void face(Vec2 point) const { self.gaze = point - position(); }

  /// Both say whether they could: the other must be in sight, and within that gap. It does not shoot
  /// through anyone but enemies.
  bool attack(int other, double damage, double reach, double seconds_between) const;
  bool tag(int other, double reach, double seconds) const;
  /// Whether another has reserved it. An enemy under limits cannot keep it from anything.
  bool is_reserved(const Item& item) const;
  bool take(Item& item) const;
  void make_noise(double loudness) const;
  bool drop(std::string_view item) const;
  bool carries(std::string_view item) const;
  bool can_reach(const Door& door) const;
  /// A lock needs the door's key.
  bool may_set(const Door& door, Door::State state) const;
  /// To team mates within `range`, walls or no walls; 0 is any range.
  void signal(const std::string& name, Vec2 place, double range) const;
  void say(std::string text, double seconds) const;
  /// From none to its full health. With none it dies.
  void set_health(double health) const;

  Stage& stage;
  Character& self;

 private:
  Character* within_reach(int other, double reach) const;
  bool is_anyone_in_the_way(const Character& victim) const;
};

}  // namespace sandpit::agents
