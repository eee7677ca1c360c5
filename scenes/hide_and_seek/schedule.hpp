#pragma once

#include "scenes/hide_and_seek/survey.hpp"

namespace sandpit::scenes::hide_and_seek {

/// Jobs, shared out among the hiders: each goes to whoever would finish it first.
class Schedule {
 public:
  /// It starts with what the asker's mates have begun.
  Schedule(const State& state, const Survey& survey, const Player& asker);

  /// When it would be finished, in seconds from now; `no_way` or more if nobody can do it.
  double finish_of(const Job& job) const { return soonest(job).second; }
  /// Returns false, and changes nothing, if nobody can do it.
  bool add(const Job& job);
  /// Keeps a tool where it is.
  void reserve(int tool) { jobs_.push_back({.tool = tool}); }
  /// With the free tool that would be there soonest. Of two that would do, the larger is kept for later.
  std::optional<Job> best_for(Job::Kind kind, const Piece& piece) const;

  bool uses(int tool) const { return std::ranges::count(jobs_, tool, &Job::tool) > 0; }
  bool covers(const Piece& piece) const;
  int count_of(Job::Kind kind) const { return static_cast<int>(std::ranges::count(jobs_, kind, &Job::kind)); }
  /// Until every job is done, and everyone is in the fort.
  double seconds(const Fort& fort) const;
  /// It has no kind if the asker has nothing to do.
  const Job& first_own_job() const { return first_own_job_; }

 private:
  struct Worker {
    bool is_asker = false;
    Vec2 place;
    double free_at = 0;
  };
  std::pair<std::size_t, double> soonest(const Job& job) const;

  const State* state_;
  const Survey* survey_;
  std::vector<Worker> workers_;
  std::vector<Job> jobs_;
  Job first_own_job_;
};

}  // namespace sandpit::scenes::hide_and_seek
