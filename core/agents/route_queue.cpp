#include "sandpit/core/agents/route_queue.hpp"

#include "sandpit/core/agents/detail/straighten.hpp"

namespace sandpit::agents {
namespace {

constexpr std::int64_t effort_of_any_request = 50;
/// A flow field is made when so many of the next so many requests are for it.
constexpr int sharers_for_a_field = 16;
constexpr std::size_t requests_looked_at = 128;

Vec2 end_of_route(const Walker& walker, Router& router) {
  return router.end_for(walker.goal, walker.radius, walker.tolerance);
}

}  // namespace

void RouteQueue::ask(Walker& walker) {
  if (!walker.wants_route) waiting_.push_back(walker.id);
  walker.wants_route = true;
}

RouteQueue::Destination RouteQueue::destination_of(const Walker& walker, Router& router) {
  const Cell node =
      router.lattice(walker.radius).node_near(end_of_route(walker, router)).value_or(Cell{-1, -1});
  return {node, Lattice::size_of(walker.radius)};
}

bool RouteQueue::is_popular(const Destination& destination, std::size_t place, const Walkers& walkers,
                            Router& router) const {
  const Vec2 goal = find_walker(walkers, waiting_[place])->goal;
  const auto shares_it = [&](int id) {
    const Walker* other = find_walker(walkers, id);
    return other != nullptr && distance(other->goal, goal) < 2 &&
           destination_of(*other, router) == destination;
  };
  const auto next = std::span(waiting_).subspan(place, std::min(requests_looked_at, waiting_.size() - place));
  return std::ranges::count_if(next, shares_it) >= sharers_for_a_field;
}

Router::Answer RouteQueue::answer(std::size_t place, const Walkers& walkers, Router& router) {
  const Walker& walker = *find_walker(walkers, waiting_[place]);
  const Router::Request request{walker.position, end_of_route(walker, router), walker.radius};
  const bool may_share_a_field = !fields_.empty() || std::ssize(waiting_) >= sharers_for_a_field;
  if (router.map().empty() || !may_share_a_field) return router.search(request);
  const Destination destination = destination_of(walker, router);
  if (std::ranges::find(fields_, destination) != fields_.end()) return router.descend(request);
  if (!is_popular(destination, place, walkers, router)) return router.search(request);
  fields_.insert(fields_.begin(), destination);
  if (fields_.size() > Router::most_fields) fields_.pop_back();
  Router::Answer first = router.descend(request);
  first.effort += static_cast<std::int64_t>(router.lattice(walker.radius).nodes().cell_count());
  return first;
}

Router::Answer RouteQueue::first_leg(std::size_t place, const Walkers& walkers, Router& router,
                                     Routing routing) {
  const Walker& walker = *find_walker(walkers, waiting_[place]);
  Router::Request request{walker.position, end_of_route(walker, router), walker.radius, walker.barred_links};
  const bool has_links = !router.map().links().empty();
  Router::Answer leg = has_links ? router.search(request) : Router::Answer();
  if (!leg.links.empty()) {
    leg.points.resize(leg.links.front().step + 1);
    request.to = leg.points.back();
  }
  if (routing == Routing::navmesh || Router::is_wide(walker.radius)) {
    if (std::optional<Router::Answer> on_mesh = router.search_mesh(request))
      return {std::move(on_mesh->points), leg.effort + on_mesh->effort, std::move(leg.links)};
  }
  if (!has_links) leg = answer(place, walkers, router);
  leg.effort += detail::straighten(leg.points, router.map(), walker.radius);
  return leg;
}

std::int64_t RouteQueue::serve(Walkers& walkers, Router& router, std::int64_t effort_a_tick,
                               Routing routing) {
  std::int64_t spent = 0;
  std::size_t place = 0;
  for (; place < waiting_.size() && debt_ + spent < effort_a_tick; ++place) {
    Walker* walker = find_walker(walkers, waiting_[place]);
    if (walker == nullptr || !walker->wants_route) continue;
    walker->wants_route = false;
    if (walker->is_giving_way() || walker->is_on_link()) continue;  // It asks again afterwards.
    Router::Answer found = first_leg(place, walkers, router, routing);
    spent += found.effort + effort_of_any_request;
    if (found.points.empty() && walker->errand == Errand::under_way) walker->errand = Errand::no_route;
    walker->follow(std::move(found.points));
    if (!found.links.empty())
      walker->crossing = {.phase = Crossing::Phase::ahead, .link = found.links.front().link};
  }
  waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(place));
  debt_ = std::max<std::int64_t>(debt_ + spent - effort_a_tick, 0);
  return spent;
}

void RouteQueue::fields(Archive& a) {
  a("waiting", waiting_);
  a("debt", debt_);
  a("fields", fields_);
}

}  // namespace sandpit::agents
