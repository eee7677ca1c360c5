#include "sandpit/core/mapf/planner.hpp"

#include <map>
#include <numeric>

#include "sandpit/core/mapf/detail/lacam.hpp"
#include "sandpit/core/mapf/detail/refiner.hpp"

namespace sandpit::mapf {
namespace {

using detail::Floor;

std::string text_of(Cell cell) { return cat("(", cell.x, ", ", cell.y, ")"); }

/// Of all starts, or all goals.
Answer check_ends(const Map& map, std::span<const Task> tasks, Cell Task::* end, const char* name) {
  std::map<std::size_t, int> owners;
  for (int agent = 0; agent < std::ssize(tasks); ++agent) {
    const Cell cell = tasks[agent].*end;
    if (!map.is_open(cell)) {
      const char* where = map.contains(cell) ? " is in a wall." : " is off the map.";
      return {Verdict::impossible, cat("Agent ", agent, "'s ", name, " ", text_of(cell), where), {agent}};
    }
    const int owner = owners.emplace(map.index_of(cell), agent).first->second;
    if (owner == agent) continue;
    return {Verdict::impossible,
            cat("Agents ", owner, " and ", agent, " have the same ", name, ", ", text_of(cell), "."),
            {owner, agent}};
  }
  return {};
}

Answer check_tasks(const Floor& floor, std::span<const Task> tasks) {
  if (std::ssize(tasks) > Planner::max_agents)
    return {Verdict::gave_up, cat("At most ", Planner::max_agents, " agents can be planned for."), {}};
  const std::size_t bytes = tasks.size() * floor.size() * sizeof(detail::Distance);
  if (bytes > Planner::max_table_bytes) {
    return {Verdict::gave_up,
            cat("The distances of ", tasks.size(), " agents on this map would take ", bytes >> 20,
                " MB, and the limit is ", Planner::max_table_bytes >> 20, "."),
            {}};
  }
  const Answer starts = check_ends(floor.map(), tasks, &Task::start, "start");
  return starts.solved() ? check_ends(floor.map(), tasks, &Task::goal, "goal") : starts;
}

std::string list_of(const std::vector<int>& agents) {
  constexpr std::size_t most_named = 6;
  std::string text = agents.size() == 1 ? "agent " : "agents ";
  for (std::size_t i = 0; i < std::min(agents.size(), most_named); ++i)
    text += cat(i == 0 ? "" : i + 1 == agents.size() ? " and " : ", ", agents[i]);
  return agents.size() > most_named ? cat(text, " and ", agents.size() - most_named, " more") : text;
}

Answer answer_for(const detail::JointSearch& failed, const std::vector<int>& group) {
  std::vector<int> late;
  late.reserve(failed.late.size());
  for (const int member : failed.late) late.push_back(group[member]);
  if (failed.verdict == Verdict::impossible) {
    return {Verdict::impossible,
            cat("There is no room to pass: no order of moves brings ", list_of(late), " home with the rest."),
            late};
  }
  return {Verdict::gave_up,
          cat("The search reached its limit, and there may be no plan. At best, ", list_of(late),
              " stayed away from ", late.size() == 1 ? "its goal." : "their goals."),
          late};
}

}  // namespace

struct Planner::Parts {
  explicit Parts(const Map& map) : floor(map) {}

  Floor floor;
  std::vector<detail::Trip> trips;
  std::int64_t lower_bound = 0;
  std::unique_ptr<detail::Refiner> refiner;  ///< Of `trips`, made when it is first needed.

  void set_trips(std::span<const Task> tasks) {
    refiner.reset();
    std::vector<int> goals;
    for (const Task& task : tasks) goals.push_back(floor.index_of(task.goal));
    floor.keep_only(goals);
    trips.clear();
    lower_bound = 0;
    for (const Task& task : tasks) {
      const detail::Trip& trip = trips.emplace_back(floor.trip(task));
      if (trip.distance() < detail::too_far) lower_bound += trip.distance();
    }
  }

  Answer check_distances(std::span<const Task> tasks) const {
    for (int agent = 0; agent < std::ssize(trips); ++agent) {
      if (trips[agent].distance() < detail::too_far) continue;
      const std::string ends = cat(" from ", text_of(tasks[agent].start), " to ", text_of(tasks[agent].goal));
      if (trips[agent].distance() == detail::too_far)
        return {Verdict::gave_up,
                cat("Agent ", agent, "'s way", ends, " has ", detail::too_far, " steps or more."),
                {agent}};
      return {Verdict::impossible, cat("Walls leave agent ", agent, " no way", ends, "."), {agent}};
    }
    return {};
  }

  /// Those that can meet, the smallest group first: on its own, a closet is soon proven impossible.
  std::vector<std::vector<int>> groups() const {
    std::vector<std::vector<int>> found;
    for (int agent = 0; agent < std::ssize(trips); ++agent) {
      const auto group = std::ranges::find_if(found, [&](const std::vector<int>& members) {
        return trips[members[0]].distances[trips[agent].goal] != detail::unreached;
      });
      (group != found.end() ? *group : found.emplace_back()).push_back(agent);
    }
    std::ranges::stable_sort(found, {}, &std::vector<int>::size);
    return found;
  }

  Answer search(Random& random, const Limits& limits) {
    detail::Pibt stepper(floor);
    for (const std::vector<int>& group : groups()) {
      std::vector<detail::Trip*> members;
      members.reserve(group.size());
      for (const int agent : group) members.push_back(&trips[agent]);
      const detail::JointSearch result = detail::search_jointly(stepper, members, random, limits);
      if (result.verdict != Verdict::solved) return answer_for(result, group);
    }
    return {};
  }

  bool refiner_fits() const { return detail::Refiner::bytes_for(floor, trips) <= max_table_bytes; }

  detail::Refiner& ready_refiner() {
    if (!refiner) refiner = std::make_unique<detail::Refiner>(floor, trips);
    return *refiner;
  }
};

Planner::Planner(const Map& map) : parts_(std::make_unique<Parts>(map)) {}
Planner::Planner(Planner&&) noexcept = default;
Planner& Planner::operator=(Planner&&) noexcept = default;
Planner::~Planner() = default;

const Map& Planner::map() const { return parts_->floor.map(); }

Answer Planner::plan(std::span<const Task> tasks, Random& random, const Limits& limits) {
  Answer answer = check_tasks(parts_->floor, tasks);
  parts_->set_trips(answer.solved() ? tasks : std::span<const Task>());
  if (answer.solved()) answer = parts_->check_distances(tasks);
  if (answer.solved()) answer = parts_->search(random, limits);
  if (!answer.solved()) parts_->trips.clear();
  return answer;
}

void Planner::adopt(const Paths& paths) {
  std::vector<Task> tasks;
  for (const Path& path : paths) tasks.push_back({path.front(), path.back()});
  parts_->set_trips(tasks);
  for (std::size_t agent = 0; agent < paths.size(); ++agent) {
    detail::Route& route = parts_->trips[agent].route;
    route.clear();
    for (const Cell cell : paths[agent]) route.push_back(parts_->floor.index_of(cell));
  }
}

bool Planner::can_improve() const { return sum_of_costs() > lower_bound() && parts_->refiner_fits(); }

void Planner::improve(std::int64_t iterations, Random& random) {
  if (iterations > 0 && can_improve()) parts_->ready_refiner().improve(iterations, random);
}

bool Planner::redirect(int agent, Cell goal, Random& random) {
  Parts& parts = *parts_;
  if (!map().is_open(goal) || !parts.refiner_fits()) return false;
  const int distance_before = distance_of(agent);
  const detail::Trip trip = parts.floor.trip({parts.floor.cell_of(parts.trips[agent].start()), goal});
  if (trip.distance() >= detail::too_far || !parts.ready_refiner().redirect(agent, trip, random))
    return false;
  parts.lower_bound += trip.distance() - distance_before;
  return true;
}

Paths Planner::paths() const {
  Paths paths;
  for (const detail::Trip& trip : parts_->trips) {
    Path& path = paths.emplace_back();
    path.reserve(trip.route.size());
    for (const int index : trip.route) path.push_back(parts_->floor.cell_of(index));
  }
  return paths;
}

std::int64_t Planner::sum_of_costs() const {
  std::int64_t sum = 0;
  for (const detail::Trip& trip : parts_->trips) sum += trip.cost();
  return sum;
}

std::int64_t Planner::lower_bound() const { return parts_->lower_bound; }
int Planner::makespan() const { return detail::makespan_of(parts_->trips); }
int Planner::distance_of(int agent) const { return parts_->trips[agent].distance(); }

}  // namespace sandpit::mapf
