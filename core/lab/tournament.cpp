#include "sandpit/core/lab/tournament.hpp"

#include "sandpit/core/lab/detail/watchdog.hpp"
#include "sandpit/core/lab/detail/workers.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::lab {

double Match::result_for(int side) const {
  if (!forfeits[side].empty()) return 0;
  if (!forfeits[1 - side].empty()) return 1;
  return scores[side] > scores[1 - side] ? 1 : scores[side] < scores[1 - side] ? 0 : 0.5;
}

Tournament::Tournament(const sim::Document& scene, std::vector<Submission> entrants, std::int64_t seeds,
                       sim::Tick ticks)
    : scene_(scene.with({.restarts = true})), entrants_(std::move(entrants)), ticks_(ticks) {
  constexpr double most_matches = 1e6;
  const std::shared_ptr<const sim::SceneInfo> info = scene_.info();
  sides_ = info->contest.sides;
  if (sides_.empty())
    throw InputError(
        "this scene is no game: its rules must call sandpit.game, as those of capture-the-flag and squad do");
  for (const sim::Contest::Side& side : sides_)
    at_place("sandpit.game", [&] { info->metric_index(side.score); });
  if (ticks_ == 0) ticks_ = info->contest.ticks;
  const std::size_t count = entrants_.size();
  if (count < 2) throw InputError("a tournament needs at least two entrants");
  if (static_cast<double>(count * (count - 1)) * static_cast<double>(seeds) > most_matches)
    throw InputError(cat("a tournament has at most ", fixed_text(most_matches, 0), " matches"));
  // One that cannot be loaded forfeits all its matches, and none of those is played.
  for (Submission& entrant : entrants_) {
    try {
      if (!entrant.problem.empty()) continue;
      std::shared_ptr<const sim::SceneInfo> with_it;
      detail::with_watchdog([&](const auto& /*note_tick*/) {
        with_it = scene_.with({.players = {player_of(entrant, 0)}}).info();
      });
      for (const sim::HandIn& hand_in : with_it->contest.hand_ins) {
        if (hand_in.problem) entrant.problem = hand_in.problem->text();
      }
    } catch (const InputError& error) {
      entrant.problem = error.what();
    }
  }
  const auto first_seed = static_cast<std::int64_t>(scene_.setup.seed);
  for (std::size_t pair = 0; pair < count * count; ++pair) {
    if (pair / count == pair % count) continue;
    for (std::int64_t seed = first_seed; seed < first_seed + seeds; ++seed)
      schedule_.push_back({{pair / count, pair % count}, seed});
  }
}

sim::Overrides::Player Tournament::player_of(const Submission& entrant, int side) const {
  return {sides_[side].team, entrant.script, entrant.tree};
}

sim::Document Tournament::document_of(const Match& match) const {
  return scene_.with(
      {.seed = match.seed,
       .players = {player_of(entrants_[match.entrants[0]], 0), player_of(entrants_[match.entrants[1]], 1)}});
}

void Tournament::play_out(Match& match, const std::function<void()>& note_tick) const {
  for (const int side : {0, 1}) match.forfeits[side] = entrants_[match.entrants[side]].problem;
  if (!match.forfeits[0].empty() || !match.forfeits[1].empty()) return;
  sim::Timeline timeline(document_of(match), nullptr, 0);
  const auto metric = [&timeline](const std::string& name) {
    return timeline.world().metric(name, timeline.scratch());
  };
  // Nothing moves once a game is over, so it is enough to ask now and then.
  const auto is_over = [&] {
    return timeline.tick() % sim::ticks_per_second == 0 && metric(timeline.world().info().end_metric) != 0;
  };
  while (timeline.tick() < ticks_ && timeline.world().forfeits().empty() && !is_over()) {
    timeline.step();
    note_tick();
    match.ticks = timeline.tick();
  }
  for (const int side : {0, 1}) {
    for (const sim::Forfeit& forfeit : timeline.world().forfeits()) {
      if (forfeit.team == sides_[side].team) match.forfeits[side] = forfeit.cause;
    }
  }
  match.scores = {metric(sides_[0].score), metric(sides_[1].score)};
}

std::vector<Match> Tournament::play(const std::function<void(std::int64_t)>& note_progress) const {
  const auto play_one = [this](std::size_t index) {
    Match match = schedule_[index];
    try {
      detail::with_watchdog([&](const auto& note_tick) { play_out(match, note_tick); });
    } catch (const std::exception& error) {
      match.error = error.what();
    }
    return match;
  };
  return detail::on_all_cores<Match>(schedule_.size(), play_one, note_progress);
}

std::vector<LeagueRow> Tournament::table_of(const std::vector<Match>& matches) const {
  std::vector<LeagueRow> table;
  table.reserve(entrants_.size());
  for (const Submission& entrant : entrants_) table.push_back({entrant.name});
  for (const Match& match : matches) {
    for (const int side : {0, 1}) {
      LeagueRow& row = table[match.entrants[side]];
      ++row.played;
      if (match.result_for(side) == 1) ++row.won;
      if (match.result_for(side) == 0.5) ++row.drawn;
      if (match.forfeits[side].empty()) continue;
      ++row.forfeits;
      if (row.error.empty()) row.error = match.forfeits[side];
    }
  }
  std::ranges::stable_sort(table, std::greater(), &LeagueRow::points);
  return table;
}

}  // namespace sandpit::lab
