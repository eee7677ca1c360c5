#pragma once

#include "sandpit/core/bt/curve.hpp"
#include "sandpit/core/bt/explanation.hpp"

/// Position queries: some places are filtered and scored, and one is chosen. See docs/queries.md.
namespace sandpit::agents {

/// What is asked of each place. NaN drops the place.
using Measure = std::function<double(Vec2 place)>;

struct Criterion {
  /// The cheap ones run first, so that the dear ones have fewer places left.
  enum class Expense : std::uint8_t { cheap, moderate, dear };

  Measure measure;
  Expense expense = Expense::cheap;
  double at_least = -HUGE_VAL;
  double at_most = HUGE_VAL;
  double weight = 0;  ///< At 0 it only filters.
  bool prefers_low = false;
  /// If its `from` and `to` are equal, the lowest and highest values of the places that are left stand in.
  bt::Curve curve{.from = 0, .to = 0};
};

/// How a query went, as it is kept for showing.
struct PlaceReport {
  /// A fate of 0 or more is the criterion that dropped the place.
  enum Fate : std::int8_t { kept = -1, taken = -2, unreachable = -3 };
  struct Place {
    Vec2 at;
    double score = 0;
    int fate = kept;
  };
  struct Mark {
    double value = 0;
    double points = 0;
  };
  static constexpr int none = -1;

  std::vector<Place> places;
  int winner = none;
  int runner_up = none;
  /// For each criterion. They are zeros where there is no such place.
  std::vector<Mark> winners_marks;
  std::vector<Mark> runner_ups_marks;

  /// Of a node's latest query. Nothing if it has made none.
  static std::optional<PlaceReport> of(const bt::NodeData* data);
  /// Of whichever node of the mind made one last.
  static std::optional<PlaceReport> latest_in(const bt::Mind& mind) { return of(mind.latest_report()); }
  void keep(const bt::Visit& visit) const;
  /// With a name, and a step or `no_step`, for each criterion.
  bt::Table table(const Names& names, std::span<const int> steps = {}) const;
};

class PlaceQuery {
 public:
  explicit PlaceQuery(std::span<const Vec2> places);

  /// The box round them all.
  Bounds area() const { return area_; }
  /// Drops those that lie nearer than `room` to a place that someone else has.
  void leave_to_another(Vec2 place, double room);
  /// Filters, and then scores those that are left.
  void apply(std::span<const Criterion> criteria);
  /// The best that `can_reach`; of equals, the nearest to `from` and then the first. With a `share` below 1,
  /// any of those that score at least that share of the best.
  std::optional<Vec2> choose(Vec2 from, double share, Random& random,
                             const std::function<bool(Vec2)>& can_reach);

  const PlaceReport& report() const { return report_; }

 private:
  PlaceReport::Mark& mark_of(std::size_t criterion, int place) {
    return marks_[criterion * report_.places.size() + place];
  }
  void filter(std::size_t index, const Criterion& criterion);
  void score(std::size_t index, const Criterion& criterion);
  int best_of_those_left(Vec2 from, int except) const;
  void drop(int place, int fate);
  std::vector<PlaceReport::Mark> marks_of(int place);

  PlaceReport report_;
  Bounds area_;
  std::vector<int> left_;  ///< The places that have not been dropped, in order.
  std::size_t criteria_ = 0;
  std::vector<PlaceReport::Mark> marks_;
};

}  // namespace sandpit::agents
