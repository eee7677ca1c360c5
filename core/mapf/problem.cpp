#include "sandpit/core/mapf/problem.hpp"

#include <algorithm>

namespace sandpit::mapf {
namespace {

std::string fault_in_path(const Map& map, const Task& task, const Path& path) {
  if (path.empty() || path.front() != task.start) return "does not begin at its start";
  if (path.back() != task.goal) return "does not end at its goal";
  if (path.size() > 1 && path[path.size() - 2] == task.goal) return "waits after its last arrival";
  for (std::size_t time = 0; time < path.size(); ++time) {
    if (!map.is_open(path[time])) return cat("is in a wall at time ", time);
    const Cell step = path[time] - cell_at(path, time + 1);
    if (std::abs(step.x) + std::abs(step.y) > 1) return cat("jumps after time ", time);
  }
  return "";
}

}  // namespace

std::string fault_in(const Map& map, std::span<const Task> tasks, const Paths& paths) {
  if (paths.size() != tasks.size())
    return cat("there are ", paths.size(), " paths for ", tasks.size(), " agents");
  std::size_t longest = 0;
  for (std::size_t agent = 0; agent < paths.size(); ++agent) {
    const std::string fault = fault_in_path(map, tasks[agent], paths[agent]);
    if (!fault.empty()) return cat("agent ", agent, " ", fault);
    longest = std::max(longest, paths[agent].size());
  }
  std::vector<const Path*> holders(map.cell_count());
  for (std::size_t time = 0; time < longest; ++time) {
    const auto both = [&](const Path& one, const Path& other, const char* what) {
      return cat("agents ", &one - paths.data(), " and ", &other - paths.data(), what, time);
    };
    for (const Path& path : paths) {
      const Path*& holder = holders[map.index_of(cell_at(path, time))];
      if (holder != nullptr) return both(*holder, path, " share a cell at time ");
      holder = &path;
    }
    for (const Path& path : paths) {
      const Path* ahead = holders[map.index_of(cell_at(path, time + 1))];
      if (ahead != nullptr && ahead != &path && cell_at(*ahead, time + 1) == cell_at(path, time))
        return both(path, *ahead, " swap places after time ");
    }
    for (const Path& path : paths) holders[map.index_of(cell_at(path, time))] = nullptr;
  }
  return "";
}

}  // namespace sandpit::mapf
