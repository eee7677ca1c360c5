#include "sandpit/core/terrain/forecast.hpp"

#include <algorithm>
#include <numeric>

#include "sandpit/core/grid/line.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::terrain {
namespace {

/// A route's start is the way to the point this many cells along it.
constexpr double start_length = 3;
/// At a bias of 1, a start at right angles to the heading counts for exp(-this) of one along it.
constexpr double sharpness_per_bias = 4;
/// What even a turn right round counts for, because people do double back.
constexpr double least_weight = 0.02;
/// The guesses run at from this share of the speed up to all of it.
constexpr double slowest_pace = 0.75;

constexpr int goals_tried = 12;
constexpr int guesses_watched = 48;
/// Cells between the places on a walk from which the view is tried.
constexpr double look_spacing = 3;
/// A sighting this many seconds off is worth half of one now.
constexpr double half_worth_seconds = 3;
/// How much better another goal must be, or the lookout would dither between two.
constexpr double loyalty = 1.2;

double agreement(const Routes& routes, int route, Vec2 heading, double bias) {
  if (heading == Vec2()) return 1;
  const Vec2 start = unit_or(routes.along(route, start_length) - routes.along(route, 0));
  return least_weight + (1 - least_weight) * math::exp(bias * sharpness_per_bias * (dot(start, heading) - 1));
}

/// A cell's route, by a table over the square that the routes can reach.
class RouteIndex {
 public:
  explicit RouteIndex(const Routes& routes)
      : corner_(routes.end(0) - Cell{Forecast::reach, Forecast::reach}) {
    for (int route = 0; route < routes.count(); ++route) routes_[place_of(routes.end(route))] = route;
  }
  /// -1 if there is none.
  int find(Cell cell) const {
    const Cell offset = cell - corner_;
    const bool is_inside = std::min(offset.x, offset.y) >= 0 && std::max(offset.x, offset.y) < side;
    return is_inside ? routes_[place_of(cell)] : -1;
  }

 private:
  static constexpr int side = 2 * Forecast::reach + 1;
  int place_of(Cell cell) const { return (cell.y - corner_.y) * side + cell.x - corner_.x; }

  Cell corner_;
  std::vector<int> routes_ = std::vector<int>(std::size_t{side} * side, -1);
};

}  // namespace

Forecast::Forecast(const Map& map, Cell last_seen, Vec2 heading, double bias, double speed)
    : routes_(std::make_shared<Routes>(map, last_seen, reach)), speed_(speed) {
  for (int route = 0; route < routes_->count(); ++route)
    weights_.push_back(static_cast<float>(agreement(*routes_, route, heading, bias)));
}

Vec2 Forecast::position_of(int guess, double time) const {
  const double pace = Random(guess).uniform(slowest_pace, 1);
  return routes_->along(guess, speed_ * pace * time);
}

void Forecast::rule_out(const Map& map, const std::vector<Cell>& seen, double time) {
  std::vector<bool> is_seen(map.cell_count());
  for (const Cell cell : seen) is_seen[map.index_of(cell)] = true;
  for (int guess = 0; guess < routes_->count(); ++guess) {
    if (weights_[guess] == 0) continue;
    const Cell cell = cell_at(position_of(guess, time));
    if (!map.is_open(cell) || is_seen[map.index_of(cell)]) weights_[guess] = 0;
  }
}

bool Forecast::has_guesses() const {
  return std::ranges::any_of(weights_, [](float weight) { return weight > 0; });
}

void Forecast::paint(Layer& belief, double time) const {
  std::ranges::fill(belief.values, 0.0F);
  float peak = 0;
  for (int guess = 0; guess < routes_->count(); ++guess) {
    if (weights_[guess] == 0) continue;
    const Cell cell = cell_at(position_of(guess, time));
    if (!belief.contains(cell)) continue;
    belief[cell] += weights_[guess];
    peak = std::max(peak, belief[cell]);
  }
  if (peak == 0) return;
  for (float& value : belief.values) value /= peak;
}

std::vector<int> Forecast::sample(int count) const {
  const double share = std::accumulate(weights_.begin(), weights_.end(), 0.0) / count;
  std::vector<int> chosen;
  double passed = 0;
  for (int guess = 0; guess < routes_->count(); ++guess) {
    passed += weights_[guess];
    while (std::ssize(chosen) < count && (static_cast<double>(chosen.size()) + 0.5) * share < passed)
      chosen.push_back(guess);
  }
  return chosen;
}

double Forecast::worth_of_walk(const Map& map, const Lookout& lookout, const Routes& walks, int walk,
                               std::vector<int> unseen, double time) const {
  double worth = 0;
  const int looks = static_cast<int>(walks.cost(walk) / look_spacing) + 1;
  for (int look = 1; look <= looks; ++look) {
    const double spent = look * look_spacing;
    const double delay = spent / lookout.speed;
    const Vec2 eye = walks.along(walk, spent);
    const auto found = std::erase_if(unseen, [&](int guess) {
      const Vec2 runner = position_of(guess, time + delay);
      if (lookout.range > 0 && distance(eye, runner) > lookout.range) return false;
      return line_of_sight(map, cell_at(eye), cell_at(runner));
    });
    worth += static_cast<double>(found) / (1 + delay / half_worth_seconds);
  }
  return worth;
}

std::optional<Cell> Forecast::best_goal(const Map& map, const Lookout& lookout, std::optional<Cell> current,
                                        double time) const {
  const Routes walks(map, cell_at(lookout.position), reach);
  if (walks.count() == 0 || lookout.speed <= 0) return std::nullopt;
  const RouteIndex index(walks);
  const std::vector<int> watched = sample(guesses_watched);
  std::optional<Cell> best;
  double best_worth = 0;
  const auto consider = [&](Cell goal, double favour) {
    const int walk = index.find(goal);
    if (walk <= 0) return;
    const double worth = favour * worth_of_walk(map, lookout, walks, walk, watched, time);
    if (worth <= best_worth) return;
    best_worth = worth;
    best = goal;
  };
  if (current) consider(*current, loyalty);
  for (const int guess : sample(goals_tried)) consider(routes_->end(guess), 1);
  return best;
}

void Forecast::fields(Archive& a) {
  a("routes", routes_);
  a("weights", weights_);
  a("speed", speed_);
}

bool Forecast::is_sound() const {
  const auto is_weight = [](float weight) { return weight >= 0 && weight <= 1; };
  return routes_->is_sound() && std::ssize(weights_) == routes_->count() &&
         std::ranges::all_of(weights_, is_weight) && speed_ >= 0 && speed_ < 1e6;
}

}  // namespace sandpit::terrain
