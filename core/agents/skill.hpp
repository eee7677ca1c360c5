#pragma once

#include "sandpit/core/agents/actor.hpp"
#include "sandpit/core/bt/mind.hpp"

/// A skill is something that an agent can do or ask in one call. It is declared once, as a node is, but with
/// `Status use(const Actor&, Inputs) const` in place of `tick`, and with the name of its Lua `method`. That
/// gives the leaf and the method, and a button or a learner's action calls `use` with the ports' defaults.
namespace sandpit::agents {

/// Where a skill's ports get their values: from a tree, or else from the constants that they hold.
class Inputs {
 public:
  Inputs() = default;
  explicit Inputs(const bt::Visit& visit) : visit_(&visit) {}

  template <class T>
  T get(const bt::In<T>& port) const {
    return visit_ != nullptr ? visit_->get(port) : port.value;
  }
  /// Null outside a tree.
  const bt::Visit* visit() const { return visit_; }

 private:
  const bt::Visit* visit_ = nullptr;
};

/// What a skill's method returns: whether it did not fail, or its status.
enum class Answer : std::uint8_t { boolean, status };

inline Actor actor_of(const bt::Visit& visit) { return {visit.host<Stage>(), visit.agent()}; }

struct Skill {
  bt::NodeType leaf;
  std::string method;
  Answer answer = Answer::boolean;
  /// Of an instance that `leaf.build` has made. It may throw InputError.
  bt::Status (*use)(const void* instance, const Actor& actor) = nullptr;

  /// `T` may also have `answer`.
  template <class T>
  static Skill of() {
    struct Leaf : T {
      bt::Status tick(bt::Visit& visit) const {
        return visit.attempt([&] { return this->use(actor_of(visit), Inputs(visit)); });
      }
    };
    Skill skill{bt::NodeType::of<Leaf>(), T::method};
    if constexpr (requires { T::answer; }) skill.answer = T::answer;
    skill.use = [](const void* instance, const Actor& actor) {
      return static_cast<const Leaf*>(instance)->use(actor, Inputs());
    };
    return skill;
  }
};

template <class... Skills>
std::vector<Skill> skills_of() {
  return {Skill::of<Skills>()...};
}

/// Those that need only a body and senses, and so work in every scene with agents.
const std::vector<Skill>& general_skills();

/// What the player's button for attack uses, too.
struct Attack {
  static constexpr const char* name = "Attack";
  static constexpr const char* method = "attack";
  static constexpr const char* help =
      "Hits another agent, and succeeds. During the cooldown after a hit, it keeps running. Fails if the "
      "target is out of sight or out of reach, or if an ally or a neutral agent is in the line of fire.";
  bt::In<bt::Datum> target{.default_key = "target"};
  bt::In<double> damage{25};
  bt::In<double> reach{Actor::arms_reach};
  bt::In<double> every{0.6};

  void declare(bt::Ports& port);
  bt::Status use(const Actor& actor, Inputs in) const;
};

}  // namespace sandpit::agents
