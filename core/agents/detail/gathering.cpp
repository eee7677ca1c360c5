#include "sandpit/core/agents/detail/gathering.hpp"

#include <numbers>
#include <queue>
#include <unordered_set>

#include "sandpit/core/agents/detail/cell_key.hpp"
#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/base/hash.hpp"

namespace sandpit::agents::detail {
namespace {

constexpr std::size_t smallest_crowd = 4;
constexpr double claiming_distance = 8;  ///< Cells from where the crowd will stand.
constexpr double door_distance = 1.2;    ///< Likewise, for a room.
constexpr double spot_tolerance = 0.15;
constexpr double seconds_to_settle = 0.3;  ///< Less than it takes to ask anyone to step aside.

auto order_of(const Walker* walker) {
  const Bounds area = walker->gathering.area;
  // Zones of different shapes can have one box, as the two halves of a square do.
  std::uint64_t shape = 0;
  for (const AreaPart& part : walker->gathering.parts)
    shape = hash_combine(hash_combine(shape, key_of(part.first)), key_of(part.last));
  return std::tuple(area.min.x, area.min.y, area.max.x, area.max.y, shape);
}

bool wants_a_spot(const Walker& walker) {
  return walker.errand == Errand::under_way && !walker.gathering.has_spot;
}

/// Those that gather at one place. Spots lie on a square lattice, as far apart as the widest needs.
class Crowd {
 public:
  Crowd(std::span<Walker* const> members, Router& router)
      : members_(members), router_(router), area_(members[0]->gathering.place()) {
    for (const Walker* member : members) widest_ = std::max(widest_, member->radius);
    spacing_ = static_cast<int>(std::ceil(2 * widest_));
    const double floor_needed = static_cast<double>(members.size()) * spacing_ * spacing_;
    radius_ = std::sqrt(floor_needed / std::numbers::pi);
    const Vec2 sides = area_.box.size() + Vec2{0.5, 0.5};
    is_spread_out_ = (area_.parts.empty() ? sides.x * sides.y : area_.extent()) >= 2 * floor_needed;
    middle_ = area_.centre();
    unplaced_ = std::ranges::count_if(members, [](const Walker* member) { return wants_a_spot(*member); });
    if (!is_point() && area_.parts.empty()) find_doors();
  }

  bool is_due_to_claim(const Walker& walker) const {
    if (!wants_a_spot(walker) || walker.route.empty() || walker.heads_for_link()) return false;
    if (!is_a_room() && (!walker.is_moving() || walker.is_giving_way())) return false;
    // They all fit within the tolerance, which may be a distance that is to be kept.
    if (is_point() && walker.tolerance >= radius_) return false;
    // A room is filled in the order in which they come through its door.
    const double near = is_a_room() ? door_distance : claiming_distance + (is_point() ? radius_ : 0);
    return distance(walker.position, area_.clamp(walker.position)) < near &&
           walker.route.length_from(walker.position) < 2 * near + length(area_.box.size()) / 2;
  }

  /// Nothing if there is no room.
  std::optional<Vec2> claim_spot(const Walker& walker, std::int64_t& effort) {
    constexpr double cost_of_turning_aside = 2;  // For each cell, in cells of depth.
    if (!knows_taken_) note_taken_spots();
    const Vec2 entry = entry_of(walker);
    const Vec2 onward = unit_or(entry - walker.position, unit_or(middle_ - walker.position));
    const auto depth_of = [&](Vec2 spot) {
      if (is_a_room()) return distance(spot, entry);
      return dot(spot - walker.position, onward) -
             cost_of_turning_aside * std::abs(cross(onward, spot - walker.position));
    };
    const std::vector<Vec2> spots = free_spots_round(cell_at(entry), effort);
    if (spots.empty()) return std::nullopt;
    const Vec2 spot = *std::ranges::max_element(spots, {}, depth_of);
    take(spot, walker.radius);
    --unplaced_;
    return router_.connects({walker.position, spot, walker.radius, walker.barred_links}) ? std::optional(spot)
                                                                                         : std::nullopt;
  }

  /// Those who are through a room's door go before those behind them, who would otherwise send them aside.
  void let_go_first(Walker& claimant) const {
    if (!is_a_room()) return;
    for (const Walker* member : members_) {
      if (wants_a_spot(*member)) claimant.since = std::min(claimant.since, member->since - 1 - unplaced_);
    }
  }

  bool is_stopped_by_the_arrived(const Walker& walker, const Walkers& walkers, const BodyGrid& grid) const {
    constexpr double touching = 0.3;  // Cells.
    constexpr double room_kept_at_a_door = 2.5;
    if (!is_point() && !area_.contains(walker.position)) return false;
    const auto is_near = [&walker](Cell door) {
      return distance(walker.position, centre_of(door)) < room_kept_at_a_door;
    };
    if (std::ranges::any_of(doors_, is_near)) return false;
    bool is_stopped = false;
    grid.for_each_near(walker.position, [&](int index) {
      const Walker& other = walkers[index];
      is_stopped =
          is_stopped || (other.gathering.is_wanted && other.gathering.is_for(area_) && other.is_at_rest() &&
                         distance(other.position, walker.position) < other.radius + walker.radius + touching);
    });
    return is_stopped;
  }

 private:
  bool is_point() const { return area_.box.min == area_.box.max; }
  bool is_a_room() const { return !doors_.empty(); }

  /// A zone is a room if nearly all the cells round it are walls. The others are its doors.
  void find_doors() {
    constexpr double most_open_share = 0.15;
    const Map& map = router_.map();
    if (map.empty()) return;
    const Cell first = cell_at(map.bounds().clamp(area_.box.min)) - Cell{1, 1};
    const Cell last = cell_at(map.bounds().clamp(area_.box.max)) + Cell{1, 1};
    for (int x = first.x + 1; x < last.x; ++x) doors_.insert(doors_.end(), {{x, first.y}, {x, last.y}});
    for (int y = first.y + 1; y < last.y; ++y) doors_.insert(doors_.end(), {{first.x, y}, {last.x, y}});
    const auto perimeter = static_cast<double>(doors_.size());
    std::erase_if(doors_, [&map](Cell cell) { return !map.is_open(cell); });
    if (static_cast<double>(doors_.size()) > most_open_share * perimeter) doors_.clear();
  }

  bool is_floor(Cell cell) const {
    return (router_.map().empty() || router_.map().is_open(cell)) &&
           (is_point() || area_.contains(centre_of(cell)));
  }

  Vec2 inner_point_near(Vec2 place) const {
    constexpr double depth = 0.25;
    if (area_.parts.empty()) return area_.box.grown(-depth).clamp(place);
    const Vec2 on_rim = area_.clamp(place);
    return on_rim + unit_or(on_rim - place) * depth;
  }

  Vec2 entry_of(const Walker& walker) const {
    if (is_point()) return area_.box.min;
    const Vec2 nearest = centre_of(cell_at(inner_point_near(walker.position)));
    if (is_floor(cell_at(nearest)) && can_slide(router_.map(), walker.position, nearest, walker.radius))
      return nearest;
    const auto ahead = walker.route.ahead();
    const auto inside = std::ranges::find_if(ahead, [this](Vec2 point) { return is_floor(cell_at(point)); });
    return inside != ahead.end() ? *inside : ahead.back();
  }

  void take(Vec2 place, double radius) {
    const double gap = radius + widest_ - wall_slack;
    const Cell first = cell_at(place - Vec2{gap, gap});
    const Cell last = cell_at(place + Vec2{gap, gap});
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        if (distance(place, centre_of({x, y})) < gap) taken_.insert(key_of({x, y}));
      }
    }
    taken_.insert(key_of(cell_at(place)));
  }

  void note_taken_spots() {
    knows_taken_ = true;
    for (const Walker* member : members_) {
      if (!wants_a_spot(*member)) take(member->goal, member->radius);
    }
  }

  bool is_free_spot(Cell cell) const {
    const Cell offset = cell - cell_at(middle_);
    if (offset.x % spacing_ != 0 || offset.y % spacing_ != 0) return false;
    if (is_spread_out_ && (offset.x + offset.y) / spacing_ % 2 != 0) return false;
    return !taken_.contains(key_of(cell)) && fits(router_.map(), centre_of(cell), widest_);
  }

  /// One for each member that has none, nearest first, on the floor that joins the entry.
  std::vector<Vec2> free_spots_round(Cell entry, std::int64_t& effort) const {
    constexpr std::size_t cells_a_member = 8;  // Times the spacing squared. It bounds the flood.
    using Entry = std::tuple<std::int64_t, int, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    std::unordered_set<std::int64_t> flooded{key_of(entry)};
    std::vector<Vec2> spots;
    open.emplace(0, entry.x, entry.y);
    const std::ptrdiff_t wanted = is_a_room() ? 2 * unplaced_ : unplaced_;  // That leaves the door clear.
    const std::size_t most_cells = cells_a_member * members_.size() * spacing_ * spacing_;
    for (; !open.empty() && std::ssize(spots) < wanted && flooded.size() < most_cells; ++effort) {
      const Cell cell{std::get<1>(open.top()), std::get<2>(open.top())};
      open.pop();
      if (is_floor(cell) && is_free_spot(cell)) spots.push_back(centre_of(cell));
      for (int straight = 0; straight < 8; straight += 2) {
        const Cell next = cell + directions[straight];
        if (is_floor(next) && flooded.insert(key_of(next)).second)
          open.emplace(squared_distance(next, entry), next.x, next.y);
      }
    }
    return spots;
  }

  std::span<Walker* const> members_;
  Router& router_;
  Area area_;
  Vec2 middle_;
  double widest_ = 0;
  int spacing_ = 1;
  double radius_ = 0;           ///< Of the disc that they would fill.
  bool is_spread_out_ = false;  ///< There is room to leave every other spot free.
  std::ptrdiff_t unplaced_ = 0;
  std::vector<Cell> doors_;
  bool knows_taken_ = false;
  std::unordered_set<std::int64_t> taken_;
};

void give_spot(Walker& walker, Vec2 spot) {
  walker.gathering.has_spot = true;
  walker.goal = spot;
  walker.tolerance = spot_tolerance;
}

bool heads_for_a_spot_at(const Area& area, const Walker& walker) {
  return walker.gathering.is_at(area) && walker.errand == Errand::under_way && !walker.is_giving_way() &&
         walker.crossing.phase == Crossing::Phase::none;
}

/// Two neighbours trade spots if that lessens the sum of their squared distances. Ways then do not cross.
void trade_spots(Walker& walker, Walkers& walkers, const BodyGrid& grid, const Map& map) {
  constexpr double least_gain = 0.25;
  const Area area = walker.gathering.place();
  if (!heads_for_a_spot_at(area, walker)) return;
  std::pair<double, int> best{least_gain, -1};
  grid.for_each_near(walker.position, [&](int index) {
    const Walker& other = walkers[index];
    const std::pair gain{dot(walker.position - other.position, other.goal - walker.goal), index};
    if (gain > best && heads_for_a_spot_at(area, other) &&
        distance(walker.position, other.position) < AvoidanceSettings().range)
      best = gain;
  });
  if (best.second < 0) return;
  Walker& other = walkers[best.second];
  if (!can_slide(map, walker.position, other.goal, walker.radius) ||
      !can_slide(map, other.position, walker.goal, other.radius))
    return;
  std::swap(walker.goal, other.goal);
  for (Walker* one : {&walker, &other}) {
    one->wants_route = false;
    std::vector<Vec2> points{one->position};
    extend_by_cells(points, one->goal);
    one->follow(std::move(points));
    one->route.aim(map, one->position, one->radius);
  }
}

}  // namespace

void gather_crowds(Walkers& walkers, RouteQueue& queue, Router& router, const BodyGrid& grid,
                   int ticks_per_second, std::int64_t most_effort) {
  std::vector<Walker*> all;
  for (Walker& walker : walkers) {
    if (walker.gathering.is_wanted) all.push_back(&walker);
  }
  std::ranges::stable_sort(all, {}, order_of);
  std::int64_t effort = 0;
  for (std::span rest(all); !rest.empty();) {
    const std::span members(rest.begin(), std::ranges::upper_bound(rest, order_of(rest[0]), {}, order_of));
    rest = rest.subspan(members.size());
    if (members.size() < smallest_crowd) continue;
    Crowd crowd(members, router);
    std::vector<Walker*> claimants;
    for (Walker* member : members) {
      const bool has_stalled = member->errand == Errand::under_way && !member->is_giving_way() &&
                               member->headway.stalled_ticks > seconds_to_settle * ticks_per_second;
      if (has_stalled && crowd.is_stopped_by_the_arrived(*member, walkers, grid)) {
        give_spot(*member, member->position);
        member->arrive();
      } else if (crowd.is_due_to_claim(*member)) {
        claimants.push_back(member);
      } else {
        trade_spots(*member, walkers, grid, router.map());
      }
    }
    std::ranges::stable_sort(claimants, {}, [](const Walker* one) {
      return distance(one->position, one->gathering.place().clamp(one->position));
    });
    for (Walker* claimant : claimants) {
      const std::optional<Vec2> spot =
          effort < most_effort ? crowd.claim_spot(*claimant, effort) : std::nullopt;
      if (!spot) break;
      give_spot(*claimant, *spot);
      crowd.let_go_first(*claimant);
      queue.ask(*claimant);
    }
  }
}

}  // namespace sandpit::agents::detail
