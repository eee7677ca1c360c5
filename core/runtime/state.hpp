#pragma once

#include "sandpit/core/agents/cast.hpp"
#include "sandpit/core/bt/population.hpp"
#include "sandpit/core/runtime/reason.hpp"
#include "sandpit/core/runtime/taken_names.hpp"
#include "sandpit/core/script/data.hpp"

namespace sandpit::runtime {

using agents::nobody;

/// What is kept for a character's brain and scripts, besides what `core/agents` has.
struct Role {
  std::string tree;              ///< Empty is none. It has a mind only while there is a tree of that name.
  Value keys = Value::Object();  ///< The starting values that it has in place of its tree's.
  bool is_player = false;        ///< The keyboard takes it over, unless another was chosen.
  std::uint64_t seed = 0;        ///< For its tree's random choices.
  agents::Appearance appearance;
  std::string first_name;  ///< That it was placed under, if it has been renamed. Its seeds come from that.

  script::Data memory;
  script::Data hand_in_memory;  ///< What its team's hand-in has as `agent.memory`.
  std::string state;            ///< What a script says that it is doing.
  bool is_leaving = false;      ///< It goes when this tick's rules have run.

  Reason reason;

  void fields(Archive& a);
};

/// What a person is making one agent do.
struct Control {
  int agent = nobody;
  Vec2 direction;
  bool has_goal = false;
  Vec2 goal;
  bool sneaks = false;

  void fields(Archive& a);
};

/// The same for a learner. Any number of agents can have one.
struct Pilot {
  Control control;
  bool is_leafs = false;  ///< A Policy leaf works it, so the agent's tree runs on.

  void fields(Archive& a) {
    a("control", control);
    a("is_leafs", is_leafs);
  }
};

/// What is kept for a team that has a hand-in.
struct Team {
  int number = 0;
  script::Data memory;  ///< What the hand-in has as `world.memory`.
  Random random;
  std::int64_t debt = 0;  ///< The instructions that it has spent ahead of its share for each tick.
  std::string forfeit;    ///< Why it has; empty if it has not.

  void fields(Archive& a);
};

/// What every scene with agents, trees and scripts has. One with more derives its own from it.
struct State {
  agents::Cast cast;
  std::vector<Role> roles;  ///< In the order of the characters.
  bt::Population minds;     ///< Numbered by the characters' ids.
  Control control;
  std::vector<Pilot> pilots;
  std::vector<Team> teams;  ///< Each is added when it is first needed.

  script::Data memory;
  Random random;
  Names started;  ///< The scripts whose `on_start` has run.
  int born = 0;   ///< Numbers the agents that scripts add.
  bool is_over = false;
  std::string ending;
  Names troubles;  ///< That have been reported, so that each is only once.
  /// These two are of the latest tick, only for showing, and are not saved.
  std::vector<agents::Deed> latest_deeds;
  std::vector<std::pair<int, std::string>> departed;  ///< Their ids and names.
  mutable TakenNames taken_names;  ///< Only for those who change the state, since it has no lock.

  Role& role_of(const agents::Character& character) { return roles[&character - cast.characters().data()]; }
  const Role& role_of(const agents::Character& character) const {
    return roles[&character - cast.characters().data()];
  }
  /// Null unless a person or a learner has taken that agent from its tree; or, if asked, a leaf works it.
  const Control* control_of(int agent, bool or_a_leafs = false) const;
  Control* control_of(int agent) { return const_cast<Control*>(std::as_const(*this).control_of(agent)); }
  /// Null if there is none. It looks at each in turn.
  const agents::Character* character_named(std::string_view name) const;
  bool has_thing(std::string_view name) const;
  /// Null if nothing is kept for it yet.
  const Team* team_numbered(int number) const;
  /// In a word or two.
  std::string_view state_of(const agents::Character& character) const {
    return state_of(character, character.activity);
  }
  std::string_view state_of(const agents::Character& character, agents::Activity activity) const;

  /// What a script has said that an agent is doing. It is empty if none has.
  std::string_view scripted_state_of(int agent) const {
    const std::optional<std::size_t> index = cast.index_of(agent);
    return index ? std::string_view(roles[*index].state) : std::string_view();
  }
  void fields(Archive& a);
};

}  // namespace sandpit::runtime
