#pragma once

#include <set>

#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/sim/document.hpp"

namespace sandpit::sim {

/// Who learns, besides the agents that a task names, and where.
struct TaskOptions {
  /// How many agents that it does not name can take part at one time. They join as they appear.
  int open_places = 0;
  std::optional<int> team;                ///< If it is given, only those of that team join.
  std::optional<GeneratorSettings> maps;  ///< Gives each episode a map of its own.
};

/// What learners play, again and again.
class Task {
 public:
  /// Each episode starts at tick 0 and plays the events of `scene`, but for a person's or a learner's
  /// actions. Throws InputError.
  Task(const Document& scene, Names learners, int ticks_an_action, Tick most_ticks,
       const TaskOptions& further = {});

  /// The agents that it names come first, and then the open places.
  std::size_t places() const { return agents.size() + options.open_places; }
  Document start_with(std::uint64_t seed) const;

  Document start;
  Names agents;  ///< One that is not there at the start joins when it appears.
  int period;    ///< The ticks that an action lasts.
  Tick longest;  ///< The tick at which an episode is cut off.
  TaskOptions options;
  std::shared_ptr<const SceneInfo> info;
  int observation_size;
  int action_count;
  bool may_add_agents = false;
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
      Tick tick = 0;
      int agent = 0;  ///< In `agents`.
      int action = 0;

      void fields(Archive& a);
    };
    std::uint64_t seed = 0;
    Names agents;  ///< In the order in which they joined.
    std::vector<Move> moves;
    Tick end = 0;

    /// It opens at the episode's end.
    Document document(const Task& task) const;
    void fields(Archive& a);
  };

  /// The task must outlive it. Call `restart` next.
  explicit Episode(const Task& task) : task_(&task) {}

  /// Runs on to the first tick at which one of the agents can act. These throw InputError or ScriptError.
  void restart(std::uint64_t seed);
  /// The same for another task from now on.
  void restart(std::uint64_t seed, const Task& task);
  /// Restarts, and plays to where that log ends.
  void replay(const Log& log);
  /// One action and one outcome for each of the task's places. One that is done stays so, and gets nothing.
  /// Each of `presses`, if there are any, has a bit for each button that is pressed besides.
  void step(std::span<const int> actions, std::span<Outcome> outcomes,
            std::span<const std::uint64_t> presses = {});
  /// For each place in turn. One that nobody is in gets zeros.
  void observe(std::span<float> values);

  bool has_begun() const { return world_ != nullptr; }
  bool is_over() const;
  bool is_out_of_time() const { return world_->tick() >= task_->longest; }
  bool is_playing(std::size_t place) const { return participants_[place].is_playing(); }
  /// Of the agent in that place; empty if there is none.
  std::string name_at(std::size_t place) const;
  const World& world() const { return *world_; }
  Scratch& scratch() { return scratch_; }
  const Log& log() const { return log_; }
  /// The log's, with the state.
  Document document() const;

 private:
  struct Participant {
    Learner learner;
    int number = -1;  ///< In the log's agents; -1 until it has joined.
    int action = -1;  ///< The direction that it holds.
    double score = 0;
    bool is_done = false;

    bool is_playing() const { return number >= 0 && !is_done; }
  };

  void tick();
  void apply_due_events();
  void act(Participant& participant, int action);
  /// The ticks of one step.
  void play_period(std::span<Outcome> outcomes);
  void admit_newcomers();
  bool is_of_team(int agent);
  void refuse_unknown_agents();

  const Task* task_;
  std::unique_ptr<World> world_;
  Scratch scratch_;
  Events events_;
  std::size_t events_applied_ = 0;
  std::vector<Participant> participants_;  ///< By place.
  std::set<int> admitted_;                 ///< The ids of those who have joined, or never will.
  Log log_;
};

}  // namespace sandpit::sim
