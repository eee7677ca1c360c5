#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sandpit/core/base/archive.hpp"
#include "sandpit/core/base/ticks.hpp"

/// Many simple agents. Positions are whole numbers, because sums of those do not depend on their order: that
/// is what gives one result for every neighbour structure, vector width and thread count.
namespace sandpit::crowd {

inline constexpr int unit_bits = 10;
inline constexpr int units_per_cell = 1 << unit_bits;
inline constexpr int steps_per_second = ticks_per_second;
inline constexpr double step_seconds = 1.0 / steps_per_second;
/// In cells a second, along each axis: half a cell a step, so nobody can jump a wall.
inline constexpr double top_speed = 30;
inline constexpr int max_agents = 2'000'000;

/// Rounds a length or a speed toward zero, which favours no direction.
inline std::int32_t to_units(double cells) { return static_cast<std::int32_t>(cells * units_per_cell); }
/// Positions count from the corner of cell 0,0, so that a shift gives the cell.
inline Vec2 position_of(std::int32_t x, std::int32_t y) {
  return {x * (1.0 / units_per_cell) - 0.5, y * (1.0 / units_per_cell) - 0.5};
}

/// `value`, brought into the range from 0 up to `period`.
inline int wrapped(int value, int period) {
  if (value >= 0 && value < period) return value;
  return (value % period + period) % period;
}

/// The size of a world whose opposite edges are joined, in cells. Zero stands for one whose edges are not.
struct Period {
  Cell cells;

  explicit operator bool() const { return cells.x > 0; }
  Cell units() const { return cells * units_per_cell; }
  /// The offset between two places of the world, taken the short way round. Half way round, it stays as it
  /// is.
  Vec2 short_way(Vec2 offset) const {
    return {shortened<double>(offset.x, cells.x), shortened<double>(offset.y, cells.y)};
  }
  Cell short_way_in_units(Cell offset) const {
    return {shortened(offset.x, units().x), shortened(offset.y, units().y)};
  }
  /// The cell of the world that lies under any other.
  Cell inside(Cell cell) const {
    return *this ? Cell{wrapped(cell.x, cells.x), wrapped(cell.y, cells.y)} : cell;
  }
  Vec2 inside(Vec2 place) const {
    return *this ? place + centre_of(inside(cell_at(place)) - cell_at(place)) : place;
  }

 private:
  template <class T>
  static T shortened(T offset, T period) {
    if (2 * offset > period) return offset - period;
    return 2 * offset < -period ? offset + period : offset;
  }
};

/// One agent's place and velocity, in units.
struct Motion {
  std::int32_t x = 0, y = 0, vx = 0, vy = 0;
};

/// A structure of arrays. An agent's index changes as they are sorted; its `id` does not.
struct Agents {
  using Column = std::vector<std::int32_t>;
  Column x, y;
  Column vx, vy;  ///< Units a second.
  Column id;
  Column tag;  ///< A model's own: a group, or what an ant carries.
  int next_id = 0;

  static constexpr std::array<Column Agents::*, 6> columns() {
    return {&Agents::x, &Agents::y, &Agents::vx, &Agents::vy, &Agents::id, &Agents::tag};
  }
  int size() const { return static_cast<int>(x.size()); }
  Vec2 position(int i) const { return position_of(x[i], y[i]); }
  Vec2 velocity(int i) const {
    return Vec2{static_cast<double>(vx[i]), static_cast<double>(vy[i])} / units_per_cell;
  }
  Cell cell(int i) const { return {x[i] >> unit_bits, y[i] >> unit_bits}; }
  Motion motion(int i) const { return {x[i], y[i], vx[i], vy[i]}; }
  void set_motion(int i, Motion to) {
    x[i] = to.x;
    y[i] = to.y;
    vx[i] = to.vx;
    vy[i] = to.vy;
  }
  void set_position(int i, Vec2 at) {
    x[i] = to_units(at.x + 0.5);
    y[i] = to_units(at.y + 0.5);
  }
  void set_velocity(int i, Vec2 cells_a_second) {
    vx[i] = to_units(std::clamp(cells_a_second.x, -top_speed, top_speed));
    vy[i] = to_units(std::clamp(cells_a_second.y, -top_speed, top_speed));
  }
  /// -1 if there is none.
  int index_of(int agent_id) const;

  void add(Vec2 at, Vec2 cells_a_second = {}, int with_tag = 0);
  void resize(int count);
  void copy(int to, const Agents& source, int from) {
    x[to] = source.x[from];
    y[to] = source.y[from];
    vx[to] = source.vx[from];
    vy[to] = source.vy[from];
    id[to] = source.id[from];
    tag[to] = source.tag[from];
  }

  /// Asks `goes(index)` once of each, in order.
  template <class Goes>
  void remove_if(Goes goes) {
    int kept = 0;
    for (int i = 0; i < size(); ++i) {
      if (!goes(i)) copy(kept++, *this, i);
    }
    resize(kept);
  }

  void fields(Archive& a);
  /// For a loaded state: the columns are of one length, and every speed and id is in range.
  bool is_sound() const;
};

/// From -1 to 1 on each axis. It depends on nothing but its arguments, so agents can be handled in any order.
inline Vec2 noise(std::uint64_t seed, int id) {
  const std::uint64_t bits = Random::mix(seed + 0x9E3779B97F4A7C15ULL * static_cast<std::uint64_t>(id));
  return Vec2{static_cast<double>(static_cast<std::int32_t>(bits)),
              static_cast<double>(static_cast<std::int32_t>(bits >> 32))} *
         0x1p-31;
}

}  // namespace sandpit::crowd
