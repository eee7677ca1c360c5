#include "sandpit/core/mapf/detail/floor.hpp"

#include <climits>

namespace sandpit::mapf::detail {

Floor::Floor(const Map& map)
    : map_(map),
      stride_((map.width() / CHAR_BIT + 1) * CHAR_BIT),
      blank_(static_cast<std::size_t>(stride_) * (map.height() + 2), in_wall),
      queue_(blank_.size()) {
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (map.is_open({x, y})) blank_[index_of({x, y})] = unreached;
    }
  }
}

Trip Floor::trip(const Task& task) {
  const int goal = index_of(task.goal);
  std::vector<Distance>& table = tables_[goal];
  if (table.empty()) table = distances_to(goal);
  return {goal, table.data(), {index_of(task.start)}};
}

void Floor::keep_only(std::vector<int> goals) {
  std::ranges::sort(goals);
  std::erase_if(tables_,
                [&goals](const auto& table) { return !std::ranges::binary_search(goals, table.first); });
}

std::vector<Distance> Floor::distances_to(int goal) {
  std::vector<Distance> table = blank_;
  Distance* const distances = table.data();
  const std::array<int, 4> offsets = steps();
  const int* head = queue_.data();
  int* tail = queue_.data();
  *tail++ = goal;
  distances[goal] = 0;
  for (Distance ring = 1; head != tail; ring = std::min<Distance>(ring + 1, too_far)) {
    for (const int* ring_end = tail; head != ring_end; ++head) {
      const int index = *head;
      for (const int step : offsets) {
        if (distances[index + step] != unreached) continue;
        distances[index + step] = ring;
        *tail++ = index + step;
      }
    }
  }
  return table;
}

}  // namespace sandpit::mapf::detail
