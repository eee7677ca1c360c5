#pragma once

#include "scenes/hide_and_seek/driver.hpp"

namespace sandpit::scenes::hide_and_seek {

/// How long one hider expects each kind of job to take, as things lie now. Times are in seconds, and
/// `no_way` or more for what cannot be done.
class Survey {
 public:
  Survey(Scene::Context c, const Player& asker);

  /// Those that nobody has fastened, claimed or failed with too often.
  const std::vector<int>& free_tools() const { return free_tools_; }
  /// For the one who asks.
  bool can_walk_to(Vec2 place, int slack = 1) const { return own_ways_.to(place, slack) < no_way; }
  /// Roughly, since it has no table for this.
  double to_walk(Vec2 from, Vec2 to) const;
  /// From the start of the walk to its tool. Only for a free tool.
  double to_do(const Job& job, Vec2 from) const;
  /// For a job that a mate has begun.
  double to_finish(const Player& mate) const;
  /// Whether the tool would close that piece, and fit there.
  bool suits(int tool, const Piece& piece) const;
  /// Where one stands after the job.
  Vec2 end_of(const Job& job) const;

 private:
  struct Reach {
    Arena::Distances walking;
    Arena::Distances hauling;
  };

  const State& state_;
  Arena& arena_;
  double speed_;
  Arena::Distances own_ways_;
  std::vector<int> free_tools_;
  std::map<int, Reach> reaches_;
};

}  // namespace sandpit::scenes::hide_and_seek
