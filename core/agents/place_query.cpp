#include "sandpit/core/agents/place_query.hpp"

#include <numeric>

namespace sandpit::agents {

PlaceQuery::PlaceQuery(std::span<const Vec2> places) : left_(places.size()) {
  std::iota(left_.begin(), left_.end(), 0);
  report_.places.reserve(places.size());
  if (!places.empty()) area_ = {places.front(), places.front()};
  for (const Vec2 at : places) {
    report_.places.push_back({at});
    area_ = {{std::min(area_.min.x, at.x), std::min(area_.min.y, at.y)},
             {std::max(area_.max.x, at.x), std::max(area_.max.y, at.y)}};
  }
}

void PlaceQuery::leave_to_another(Vec2 place, double room) {
  if (!area_.grown(room).contains(place)) return;
  std::erase_if(left_, [&](int index) {
    PlaceReport::Place& own = report_.places[index];
    if (dot(own.at - place, own.at - place) < room * room) own.fate = PlaceReport::taken;
    return own.fate == PlaceReport::taken;
  });
}

void PlaceQuery::apply(std::span<const Criterion> criteria) {
  criteria_ = criteria.size();
  marks_.resize(criteria.size() * report_.places.size());
  std::vector<std::size_t> order(criteria.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [criteria](std::size_t index) {
    const bool only_scores = criteria[index].at_least == -HUGE_VAL && criteria[index].at_most == HUGE_VAL;
    return std::tuple(only_scores, criteria[index].expense, index);
  });
  for (const std::size_t index : order) filter(index, criteria[index]);
  for (std::size_t index = 0; index < criteria.size(); ++index) {
    if (criteria[index].weight != 0) score(index, criteria[index]);
  }
}

void PlaceQuery::filter(std::size_t index, const Criterion& criterion) {
  std::size_t kept = 0;
  for (const int place : left_) {
    const double value = criterion.measure(report_.places[place].at);
    const bool passes = value >= criterion.at_least && value <= criterion.at_most && std::isfinite(value);
    mark_of(index, place).value = value;
    report_.places[place].fate = passes ? static_cast<int>(PlaceReport::kept) : static_cast<int>(index);
    left_[kept] = place;
    kept += passes ? 1 : 0;
  }
  left_.resize(kept);
}

void PlaceQuery::score(std::size_t index, const Criterion& criterion) {
  bt::Curve curve = criterion.curve;
  if (curve.from == curve.to) {
    curve.from = HUGE_VAL;
    curve.to = -HUGE_VAL;
    for (const int place : left_) {
      curve.from = std::min(curve.from, mark_of(index, place).value);
      curve.to = std::max(curve.to, mark_of(index, place).value);
    }
  }
  if (criterion.prefers_low != (curve.from > curve.to)) std::swap(curve.from, curve.to);
  for (const int place : left_) {
    PlaceReport::Mark& mark = mark_of(index, place);
    mark.points = criterion.weight * (curve.from == curve.to ? curve.at(1) : curve.score_of(mark.value));
    report_.places[place].score += mark.points;
  }
}

int PlaceQuery::best_of_those_left(Vec2 from, int except) const {
  const auto rank = [&](int place) {
    const Vec2 way = report_.places[place].at - from;
    return std::pair(report_.places[place].score, -dot(way, way));
  };
  int best = PlaceReport::none;
  std::pair best_rank(-HUGE_VAL, 0.0);
  for (const int place : left_) {
    if (report_.places[place].score < best_rank.first || place == except || rank(place) <= best_rank)
      continue;
    best = place;
    best_rank = rank(place);
  }
  return best;
}

void PlaceQuery::drop(int place, int fate) {
  report_.places[place].fate = fate;
  std::erase(left_, place);
}

std::vector<PlaceReport::Mark> PlaceQuery::marks_of(int place) {
  std::vector<PlaceReport::Mark> marks(criteria_);
  for (std::size_t i = 0; i < criteria_ && place != PlaceReport::none; ++i) marks[i] = mark_of(i, place);
  return marks;
}

std::optional<Vec2> PlaceQuery::choose(Vec2 from, double share, Random& random,
                                       const std::function<bool(Vec2)>& can_reach) {
  const auto first_reachable = [&](const auto& next) {
    int place = next();
    for (; place != PlaceReport::none && !can_reach(report_.places[place].at); place = next())
      drop(place, PlaceReport::unreachable);
    return place;
  };
  int winner = first_reachable([&] { return best_of_those_left(from, PlaceReport::none); });
  if (winner != PlaceReport::none && share < 1) {
    const double bar = share * report_.places[winner].score;
    winner = first_reachable([&] {
      std::vector<int> good = left_;
      std::erase_if(good, [&](int place) { return report_.places[place].score < bar; });
      return random.pick(good);
    });
  }
  report_.winner = winner;
  report_.runner_up = best_of_those_left(from, winner);
  report_.winners_marks = marks_of(winner);
  report_.runner_ups_marks = marks_of(report_.runner_up);
  return winner != PlaceReport::none ? std::optional(report_.places[winner].at) : std::nullopt;
}

}  // namespace sandpit::agents
