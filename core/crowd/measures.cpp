#include "sandpit/core/crowd/measures.hpp"

#include <array>
#include <vector>

namespace sandpit::crowd {
namespace {

int open_cells_of_square(const Ground& ground, Cell square) {
  int open = 0;
  for (int y = 0; y < density_square; ++y) {
    for (int x = 0; x < density_square; ++x)
      open += ground.is_open(square * density_square + Cell{x, y}) ? 1 : 0;
  }
  return open;
}

/// The ways to pick one of so many, and then another.
double ordered_pairs(double count) { return count * (count - 1); }

}  // namespace

double mean_speed_of(const Agents& agents) {
  double sum = 0;
  for (int i = 0; i < agents.size(); ++i) sum += length(agents.velocity(i));
  return sum / std::max(agents.size(), 1);
}

double density_of(const Agents& agents, const Ground& ground) {
  const int columns = ground.size().x / density_square + 1;
  const int rows = ground.size().y / density_square + 1;
  std::vector<int> counts(static_cast<std::size_t>(columns) * rows);
  for (int i = 0; i < agents.size(); ++i)
    ++counts[agents.cell(i).y / density_square * columns + agents.cell(i).x / density_square];
  double sum = 0;
  for (int square = 0; square < columns * rows; ++square) {
    if (counts[square] < 2) continue;
    sum += ordered_pairs(counts[square]) / open_cells_of_square(ground, {square % columns, square / columns});
  }
  return sum / std::max(agents.size(), 1);
}

double rotation_of(const Agents& agents, Vec2 centre) {
  double sum = 0;
  for (int i = 0; i < agents.size(); ++i)
    sum += cross(unit_or(agents.position(i) - centre), unit_or(agents.velocity(i)));
  return std::abs(sum) / std::max(agents.size(), 1);
}

double lane_order_of(const Agents& agents, const Meeting& meeting) {
  const Vec2 across = perpendicular(meeting.along);
  const int middle_strip = static_cast<int>(length(meeting.area.size()) / 2) + 1;
  std::vector<std::array<int, 2>> strips(2 * static_cast<std::size_t>(middle_strip));
  std::array<double, 2> totals{};
  for (int i = 0; i < agents.size(); ++i) {
    const bool is_second = agents.tag[i] == meeting.second_group;
    if (!is_second && agents.tag[i] != meeting.first_group) continue;
    if (!meeting.area.contains(agents.position(i))) continue;
    const double aside = dot(agents.position(i) - meeting.area.centre(), across);
    ++strips[middle_strip + static_cast<int>(std::floor(aside))][is_second ? 1 : 0];
    ++totals[is_second ? 1 : 0];
  }
  // Each agent that has company adds the share of that company which is of the other group.
  double strangers = 0;
  int with_company = 0;
  for (const auto& [first, second] : strips) {
    if (first + second < 2) continue;
    strangers += 2.0 * first * second / (first + second - 1);
    with_company += first + second;
  }
  if (with_company == 0 || totals[0] == 0 || totals[1] == 0) return 0;
  // Measured against chance, or a place that one group has taken over would count as ordered.
  const double by_chance = 2 * totals[0] * totals[1] / ordered_pairs(totals[0] + totals[1]);
  return std::max(1 - strangers / with_company / by_chance, 0.0);
}

}  // namespace sandpit::crowd
