#pragma once

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/draw/inspection.hpp"
#include "sandpit/core/learn/network.hpp"
#include "sandpit/core/sim/part.hpp"
#include "sandpit/core/sim/scene_info.hpp"

namespace sandpit::sim {

struct Act {
  static constexpr const char* name = "act";
  static constexpr const char* help =
      "Takes an agent over, and gives it one of a learner's actions. A direction lasts until the next "
      "direction is given.";
  static constexpr EventRole role = EventRole::play;
  std::string agent;
  std::string action;

  void declare(Declarer& field) {
    field(agent, {.name = "agent", .help = "The agent's name.", .required = true});
    field(action, {.name = "action",
                   .help = "The action: stand, a direction such as north-east, one of the scene's buttons, "
                           "or a velocity such as steer 0.5 -1.",
                   .required = true});
  }
};

struct SetNetwork {
  static constexpr const char* name = "network";
  static constexpr const char* help = "Adds, replaces or removes a trained neural network.";
  static constexpr EventRole role = EventRole::placement;
  static constexpr const char* subject_field = "name";
  std::string network_name;
  Value network;
  std::string drives;

  void declare(Declarer& field) {
    field(
        network_name,
        {.name = "name", .help = "The name by which Policy leaves refer to the network.", .required = true});
    field(network, {.name = "network",
                    .help = "The contents of a network file. null removes the network.",
                    .required = true});
    field(drives, {.name = "drives",
                   .help = "The name of an agent for the network to control directly, without a tree, until "
                           "a person takes over."});
  }
};

/// The trained networks of a world, and what they last decided.
class Policies final : public Part {
 public:
  struct Entry {
    std::string name;
    std::shared_ptr<const Network> network;
    std::string drives;
    Tick since = 0;

    void fields(Archive& a);
  };
  using Observe = std::function<void(Observation&)>;

  bool empty() const { return entries_.empty(); }
  const std::vector<Entry>& entries() const { return entries_; }
  /// No network drives that agent any more; or any agent, for an empty name.
  void release(std::string_view agent);

  /// The action that the network of that name chooses, if its period has passed since it last chose for that
  /// agent. Throws InputError if there is none, or it does not fit the scene.
  std::optional<int> decide(std::string_view name, const Learner& agent, const SceneInfo& info, Tick tick,
                            std::uint64_t seed, const Observe& observe);
  /// For one agent, or for the first few if it is -1.
  void inspect(int agent, const SceneInfo& info, Inspection& inspection) const;

  bool apply(const Event& event, World& world, Scratch& scratch) override;
  /// Each network that drives an agent acts for it.
  void before_step(World& world, Scratch& scratch) override;
  void fields(Archive& a) override;

 private:
  struct Decision {
    int agent = 0;
    std::string agent_name;
    std::string network;
    Tick tick = 0;
    Tick due = 0;  ///< When the next one is.
    int action = 0;
    std::vector<double> probabilities;

    void fields(Archive& a);
  };

  void set(const SetNetwork& command, const SceneInfo& info, Tick tick);
  void drive(const Entry& entry, World& world, Scratch& scratch);

  std::vector<Entry> entries_;
  std::vector<Decision> decisions_;  ///< In the order of their agents.
};

/// What a Policy leaf calls its network, unless it is told otherwise.
inline constexpr const char* usual_network = "policy";

/// Throws InputError unless the network is for that scene, and has its inputs and actions.
void check_fits(const Network& network, const SceneInfo& info);

}  // namespace sandpit::sim
