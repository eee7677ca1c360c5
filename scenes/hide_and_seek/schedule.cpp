#include "scenes/hide_and_seek/schedule.hpp"

namespace sandpit::scenes::hide_and_seek {

Schedule::Schedule(const State& state, const Survey& survey, const Player& asker)
    : state_(&state), survey_(&survey) {
  for (const Player* hider : state.side(Kind::hider)) {
    if (state.control_of(hider->body) != nullptr) continue;  // Nobody knows what that will do.
    if (hider != &asker && hider->job) {
      workers_.push_back({false, survey.end_of(hider->job), survey.to_finish(*hider)});
      jobs_.push_back(hider->job);
    } else {
      workers_.push_back({hider == &asker, state.position_of(hider->body)});
    }
  }
}

std::pair<std::size_t, double> Schedule::soonest(const Job& job) const {
  std::pair<std::size_t, double> best{0, no_way};
  for (std::size_t i = 0; i < workers_.size(); ++i) {
    const double finish = workers_[i].free_at + survey_->to_do(job, workers_[i].place);
    if (finish < best.second) best = {i, finish};
  }
  return best;
}

bool Schedule::add(const Job& job) {
  const auto [index, finish] = soonest(job);
  if (finish >= no_way) return false;
  Worker& worker = workers_[index];
  worker.place = survey_->end_of(job);
  worker.free_at = finish;
  if (worker.is_asker && !first_own_job_) first_own_job_ = job;
  jobs_.push_back(job);
  return true;
}

std::optional<Job> Schedule::best_for(Job::Kind kind, const Piece& piece) const {
  constexpr double seconds_a_cell_of_tool = 0.3;
  std::optional<Job> best;
  double lowest = no_way;
  for (const int tool : survey_->free_tools()) {
    const Vec2 half = state_->bodies[tool].shape.half;
    if (uses(tool) || !piece.takes(half)) continue;
    const Job job{kind, tool, piece};
    const double cost = finish_of(job) + seconds_a_cell_of_tool * 2 * half.x;
    if (cost >= lowest || !survey_->suits(tool, piece)) continue;
    lowest = cost;
    best = job;
  }
  return best;
}

bool Schedule::covers(const Piece& piece) const {
  return std::ranges::any_of(jobs_, [&piece](const Job& job) {
    return (job.kind == Job::Kind::close || job.kind == Job::Kind::decoy) && job.piece.face == piece.face;
  });
}

double Schedule::seconds(const Fort& fort) const {
  /// Whoever pulls the last piece shut has to wait for the others.
  constexpr double to_shut_behind_a_mate = 2;
  double last = 0;
  for (const Worker& worker : workers_) {
    const auto stands_at = [&worker](const Piece& piece) { return piece.inside() == worker.place; };
    const bool is_inside = fort.contains(worker.place) || std::ranges::any_of(fort.pieces, stands_at);
    const double to_get_in = survey_->to_walk(worker.place, fort.pieces.back().face) + to_shut_behind_a_mate;
    last = std::max(last, worker.free_at + (is_inside ? 0 : to_get_in));
  }
  return last;
}

}  // namespace sandpit::scenes::hide_and_seek
