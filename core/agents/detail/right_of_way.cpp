#include "sandpit/core/agents/detail/right_of_way.hpp"

#include "sandpit/core/agents/detail/refuge.hpp"

namespace sandpit::agents::detail {
namespace {

constexpr double patience_seconds = 0.4;
constexpr double follower_patience_seconds = 1.5;  ///< Behind one that is going the same way.
constexpr double asking_interval_seconds = 0.2;
constexpr double longest_wait_seconds = 20;
constexpr double longest_claim_seconds = 10;  ///< For which one may have the right of way, and gain nothing.
constexpr double way_needed_seconds = 0.4;    ///< Whoever is within so much of a walk is in the way.
constexpr double way_watched = 12;            ///< Cells of a leader's route that must be clear of a return.

/// The least comes first.
auto rank_of(const Walker& walker) { return std::tuple(!walker.has_business(), walker.since, walker.id); }

bool holds_its_ground(const Walker& walker, const Walker& asker) {
  // A chase sends the chaser to the quarry's centre, with a tolerance of both their radii.
  const bool is_quarry = asker.tolerance > walker.radius + asker.radius &&
                         distance(asker.goal, walker.position) < asker.tolerance;
  return walker.side != asker.side && walker.is_at_rest() && is_quarry;
}

Vec2 course_of(const Walker& walker) {
  return walker.is_moving() ? unit_or(walker.route.target() - walker.position) : Vec2();
}

}  // namespace

RightOfWay::Chain RightOfWay::chain_of(const Walker& walker) const {
  Chain chain;
  for (const Walker* link = &walker; link != nullptr && chain.size() < walkers_.size();
       link = find_walker(walkers_, link->gives_way_to))
    chain.push_back(link);
  return chain;
}

bool RightOfWay::outranks(const Chain& chain, const Walker& other) const {
  if (!other.yields || other.is_on_link() || std::ranges::count(chain, &other) > 0) return false;
  const Walker& head = *chain.back();
  if (holds_its_ground(other, head)) return false;
  const Walker& their_head = *chain_of(other).back();
  if (!head.has_business()) return false;  // It only wants its old place back.
  if (&their_head != &head) return rank_of(head) < rank_of(their_head);
  // Both serve one order. Let the other get on with that, unless it has stopped or is coming this way.
  return !other.is_moving() || dot(course_of(other), chain.front()->position - other.position) > 0;
}

/// The longer it has stalled, the wider a way it asks for: the narrowest has not been enough.
double RightOfWay::room_wanted(const Walker& walker) const {
  constexpr double cells_a_second = 0.1;
  constexpr double most = 0.4;
  return std::min(cells_a_second * walker.headway.stalled_ticks / ticks_per_second_, most);
}

bool RightOfWay::is_in_the_way(const Walker& walker, const Walker& other) const {
  constexpr double same_way_cosine = 0.5;
  const Vec2 course = course_of(walker);
  if (dot(course, other.position - walker.position) <= 0) return false;
  const bool goes_the_same_way = dot(course, course_of(other)) > same_way_cosine;
  if (goes_the_same_way && walker.headway.stalled_ticks < ticks(follower_patience_seconds)) return false;
  return walker.route.passes(walker.position, walker.speed * way_needed_seconds, other.position,
                             walker.radius + other.radius + room_wanted(walker));
}

RightOfWay::Chain RightOfWay::bystanders_of(const Walker& walker) const {
  Chain bystanders;
  grid_.for_each_near(walker.position, [&](int index) {
    if (&walkers_[index] != &walker) bystanders.push_back(&walkers_[index]);
  });
  std::ranges::sort(bystanders);  // The grid's order depends on walkers that are far away.
  return bystanders;
}

bool RightOfWay::send_aside(Walker& walker, const Chain& leaders) {
  const Chain bystanders = bystanders_of(walker);
  const double room = room_wanted(*leaders.front());
  std::vector<Vec2> way = way_aside(map_, walker, {leaders, leaders, bystanders, room}, effort_);
  // With no room to clear the whole chain's way, clearing the nearest one's still helps.
  const auto nearest = std::span(leaders).first(1);
  if (way.empty() && leaders.size() > 1)
    way = way_aside(map_, walker, {nearest, nearest, bystanders, room}, effort_);
  if (way.empty()) return false;
  if (walker.is_at_rest()) walker.goal = walker.position;
  walker.follow(std::move(way));
  walker.route.aim(map_, walker.position, walker.radius);
  walker.headway = {};
  walker.gives_way_to = leaders.front()->id;
  walker.gives_way_until = tick_ + ticks(longest_wait_seconds);
  return true;
}

void RightOfWay::let_out_first(Walker& cornered, const Chain& leaders) {
  if (cornered.errand != Errand::under_way) {
    std::vector<Vec2> way = way_aside(map_, cornered, {leaders, {}, bystanders_of(cornered)}, effort_);
    if (way.empty()) return;
    cornered.goal = way.back();
    cornered.follow(std::move(way));
    cornered.is_clearing_out = true;
  } else if (cornered.is_giving_way()) {
    cornered.follow({});
    queue_.ask(cornered);
  }
  cornered.gives_way_to = Walker::nobody;
  cornered.since = leaders.back()->since - 1;
}

void RightOfWay::give_up_right(Walker& walker) {
  for (const Walker* bystander : bystanders_of(walker)) {
    Walker& other = walkers_[bystander - walkers_.data()];
    if (other.gives_way_to != walker.id) continue;
    other.gives_way_until = tick_;
    walker.since = tick_;
    walker.headway.stalled_ticks = 0;
  }
}

void RightOfWay::clear_way_for(Walker& walker, std::int64_t most_effort) {
  const std::int64_t overdue = walker.headway.stalled_ticks -
                               ticks(walker.is_giving_way() ? asking_interval_seconds : patience_seconds);
  if (overdue < 0 || overdue % std::max<std::int64_t>(ticks(asking_interval_seconds), 1) != 0) return;
  if (!walker.is_giving_way() && overdue >= ticks(longest_claim_seconds)) give_up_right(walker);
  for (const Walker* bystander : bystanders_of(walker)) {
    Walker& other = walkers_[bystander - walkers_.data()];
    if (effort_ >= most_effort || !walker.is_moving() || !is_in_the_way(walker, other)) continue;
    const Chain chain = chain_of(walker);
    if (outranks(chain, other) && !send_aside(other, chain)) let_out_first(other, chain);
  }
}

bool RightOfWay::may_go_on(const Walker& walker) const {
  const Walker* leader = find_walker(walkers_, walker.gives_way_to);
  if (leader == nullptr || leader->route.empty() || tick_ >= walker.gives_way_until) return true;
  return std::ranges::none_of(walker.route.points(), [&](Vec2 point) {
    return leader->route.passes(leader->position, way_watched, point, walker.radius + leader->radius);
  });
}

}  // namespace sandpit::agents::detail
