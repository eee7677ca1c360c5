#pragma once

#include "sandpit/core/crowd/agents.hpp"

namespace sandpit::crowd {

struct Disc {
  Vec2 at;
  double radius = 1;

  bool operator==(const Disc&) const = default;
  bool contains(Vec2 point) const { return dot(point - at, point - at) <= radius * radius; }
};

enum class Edges : std::uint8_t {
  walled,
  wrapping,  ///< Whoever leaves by one comes in by the opposite one.
};

/// Where agents can go: a flat copy of a map, with obstacles stamped on it. Its edge is a wall, unless it
/// wraps.
class Ground {
 public:
  /// Of a larger map, only the top left corner is in play: the models keep several numbers for each cell.
  static constexpr int max_side = 2048;
  /// How far `wall_push` reaches, in cells.
  static constexpr int margin = 2;

  Ground() = default;
  explicit Ground(const Map& map, const std::vector<Disc>& obstacles = {}) { update(map, obstacles); }
  Ground(const Map& map, const std::vector<Disc>& obstacles, Edges edges) { update(map, obstacles, edges); }
  /// Costs nothing unless something has changed. An obstacle closes the cells whose centres it covers.
  void update(const Map& map, const std::vector<Disc>& obstacles = {});
  void update(const Map& map, const std::vector<Disc>& obstacles, Edges edges);

  Cell size() const { return size_; }
  Period period() const { return {edges_ == Edges::wrapping ? size_ : Cell()}; }
  Bounds bounds() const { return {{-0.5, -0.5}, {size_.x - 0.5, size_.y - 0.5}}; }
  bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size_.x && cell.y < size_.y;
  }
  /// For a cell at most `margin` beyond the edge, where lies a wall or the opposite side.
  Terrain terrain(Cell cell) const { return terrain_[slot(cell)]; }
  bool is_open(Cell cell) const { return contains(cell) && terrain(cell) != wall; }
  bool is_near_wall(Cell cell) const { return near_wall_[slot(cell)] != 0; }
  /// The cells whose centres lie in `disc`, walls included.
  std::vector<Cell> cells_in(Disc disc) const;
  /// Away from the walls: of length about 2 right beside a straight one, and 0 from `margin` out.
  Vec2 wall_push(Vec2 at) const;

  /// Moves an agent by up to half a cell on each axis, sliding along walls. What it hits turns that part of
  /// its velocity back, scaled by `bounce`.
  Motion shifted(Motion body, std::int32_t dx, std::int32_t dy, double bounce) const {
    if (is_open_at(body.x + dx, body.y)) {
      body.x += dx;
    } else {
      body.vx = static_cast<std::int32_t>(body.vx * -bounce);
    }
    if (is_open_at(body.x, body.y + dy)) {
      body.y += dy;
    } else {
      body.vy = static_cast<std::int32_t>(body.vy * -bounce);
    }
    if (edges_ == Edges::wrapping) {
      body.x = wrapped(body.x, size_.x * units_per_cell);
      body.y = wrapped(body.y, size_.y * units_per_cell);
    }
    return body;
  }
  /// By one step of its velocity.
  Motion moved(Motion body, double bounce) const {
    return shifted(body, step_of(body.vx), step_of(body.vy), bounce);
  }
  void move(Agents& agents, int i, double bounce) const {
    agents.set_motion(i, moved(agents.motion(i), bounce));
  }
  static std::int32_t step_of(std::int32_t v) {
    return (v + (v < 0 ? -steps_per_second : steps_per_second) / 2) / steps_per_second;
  }

  /// The models need every agent on an open cell. This moves the others to one that is fewest steps away, or
  /// removes them if there is none.
  void evict(Agents& agents) const;
  bool holds(const Agents& agents) const;

 private:
  std::size_t slot(Cell cell) const {
    return static_cast<std::size_t>(cell.y + margin) * stride_ + cell.x + margin;
  }
  bool is_open_at(std::int32_t x, std::int32_t y) const {
    return terrain({x >> unit_bits, y >> unit_bits}) != wall;
  }
  void fill_margin_from_opposite_sides();
  void find_cells_near_walls();
  std::vector<Cell> nearest_open_cells() const;

  std::uint64_t map_hash_ = 0;
  std::vector<Disc> obstacles_;
  Edges edges_ = Edges::walled;
  Cell size_;
  int stride_ = 0;
  std::vector<Terrain> terrain_;
  std::vector<std::uint8_t> near_wall_;
};

}  // namespace sandpit::crowd
