#pragma once

#include "sandpit/core/sim/document.hpp"

namespace sandpit::sim {

/// What learners play, again and again.
class Task {
 public:
  /// Each episode starts at tick 0 and plays the events of `scene`, but for a person's or a learner's
  /// actions. Throws InputError.
  Task(const Document& scene, Names learners, int ticks_an_action, Tick most_ticks);

  Document start;
  Names agents;
  int period;    ///< The ticks that an action lasts.
  Tick longest;  ///< The tick at which an episode is cut off.
  std::shared_ptr<const SceneInfo> info;
  int observation_size;
  int action_count;
};

/// One world, in which learners act. It keeps no keyframes and reads no clock, and can be saved as a scene.
class Episode {
 public:
  /// What one agent's step came to.
  struct Outcome {
    double reward = 0;
    bool is_done = false;
  };
  /// All that it takes to play an episode again.
  struct Log {
    struct Move {
      Tick tick;
      int agent;  ///< In the task's list.
      int action;
    };
    std::uint64_t seed = 0;
    std::vector<Move> moves;
    Tick end = 0;

    /// It opens at the episode's end.
    Document document(const Task& task) const;
  };

  /// The task must outlive it. Call `restart` next.
  explicit Episode(const Task& task) : task_(&task) {}

  /// Runs on to the first tick at which one of the agents can act. These throw InputError or ScriptError.
  void restart(std::uint64_t seed);
  /// One action and one outcome for each of the task's agents. One that is done stays so, and gets nothing.
  void step(std::span<const int> actions, std::span<Outcome> outcomes);
  /// For each agent in turn.
  void observe(std::span<float> values);

  bool has_begun() const { return world_ != nullptr; }
  bool is_over() const;
  bool is_out_of_time() const { return world_->tick() >= task_->longest; }
  const World& world() const { return *world_; }
  Scratch& scratch() { return scratch_; }
  const Log& log() const { return log_; }
  /// The log's, with the state.
  Document document() const;

 private:
  struct Participant {
    int id = 0;
    int action = -1;
    double score = 0;
    bool is_done = false;
  };

  void tick();
  void apply_due_events();
  void find_participants();

  const Task* task_;
  std::unique_ptr<World> world_;
  Scratch scratch_;
  std::size_t events_applied_ = 0;
  std::vector<Participant> participants_;
  Log log_;
};

}  // namespace sandpit::sim
