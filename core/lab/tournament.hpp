#pragma once

#include "sandpit/core/lab/statistic.hpp"
#include "sandpit/core/lab/submission.hpp"

namespace sandpit::lab {

/// One game between two entrants. Each array has the game's first side, and then its second.
struct Match {
  std::array<std::size_t, 2> entrants{};
  std::int64_t seed = 1;

  sim::Tick ticks = 0;
  std::array<double, 2> scores{};
  std::array<std::string, 2> forfeits;  ///< Why; empty for a side that played to the end.
  std::string error;                    ///< Of the rules. It makes the match a draw.

  /// 1 for a win, 0.5 for a draw and 0 for a loss. A forfeit loses, even if the other side forfeits too.
  double result_for(int side) const;
};

/// One entrant's row in the table.
struct LeagueRow {
  std::string name;
  int played = 0;
  int won = 0;
  int drawn = 0;
  int forfeits = 0;
  std::string error;  ///< Of its first forfeit.

  int lost() const { return played - won - drawn; }
  double points() const { return won + drawn / 2.0; }
  double share() const { return points() / played; }
  /// Of the share, at 95%.
  Interval interval() const { return wilson_interval(points(), played); }
};

/// Everyone against everyone, on both sides, with each seed.
class Tournament {
 public:
  /// Throws InputError unless the scene declares a game, and there are at least two entrants. `ticks` of 0
  /// are the game's own.
  Tournament(const sim::Document& scene, std::vector<Submission> entrants, std::int64_t seeds,
             sim::Tick ticks);

  const std::vector<Submission>& entrants() const { return entrants_; }
  const std::vector<sim::Contest::Side>& sides() const { return sides_; }
  std::int64_t match_count() const { return std::ssize(schedule_); }
  /// On all cores.
  std::vector<Match> play(const std::function<void(std::int64_t)>& note_progress = {}) const;
  /// The best first.
  std::vector<LeagueRow> table_of(const std::vector<Match>& matches) const;
  /// At its start. Throws InputError if an entrant cannot be read.
  sim::Document document_of(const Match& match) const;

 private:
  sim::Overrides::Player player_of(const Submission& entrant, int side) const;
  void play_out(Match& match, const std::function<void()>& note_tick) const;

  sim::Document scene_;
  std::vector<Submission> entrants_;
  std::vector<sim::Contest::Side> sides_;
  sim::Tick ticks_;
  std::vector<Match> schedule_;
};

}  // namespace sandpit::lab
