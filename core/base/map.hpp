#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sandpit/core/math/cell.hpp"

namespace sandpit {

/// What entering a cell costs, from 1 to 9, or `wall`.
using Terrain = std::uint8_t;
inline constexpr Terrain wall = 0;
inline constexpr Terrain ground = 1;
inline constexpr Terrain dearest_terrain = 9;

/// '#', '.', and '2' to '9'.
char symbol_of(Terrain terrain);
/// The reverse of `symbol_of`. It gives nothing for any other character.
std::optional<Terrain> terrain_of(char symbol);

class Archive;

/// A way from one cell to another that is not walked, such as a jump, a ladder, a lift or a teleport.
struct MapLink {
  static constexpr double dearest = 1e6;
  static constexpr std::size_t longest_kind = 100;  ///< Bytes.

  Cell from;
  Cell to;
  double cost = 1;   ///< In place of the walk's, from 0 to `dearest`. It may be less than the distance.
  std::string kind;  ///< Any word. It may be empty.
  bool both_ways = false;

  /// Its kind, or "link" if it has none.
  std::string_view kind_name() const { return kind.empty() ? std::string_view("link") : kind; }
  /// Whether that name is in a list with commas, such as "ladder, drop".
  bool is_among(std::string_view kinds) const;
  /// Whether it can be taken from the one cell to the other.
  bool leads(Cell start, Cell end) const {
    return (from == start && to == end) || (both_ways && from == end && to == start);
  }
  /// The same link, as it is taken from `start`, which is one of its ends.
  MapLink taken_from(Cell start) const { return {start, start == from ? to : from, cost, kind, both_ways}; }
  /// Such as "the ladder from 1,0 to 3,0".
  std::string described() const;

  bool operator==(const MapLink&) const = default;
  /// See Archive.
  void fields(Archive& a);
};

/// A grid of terrain, and the links between its cells. A copy shares both, and an edit copies only the chunks
/// that it changes, so thousands of versions of a large map fit in memory. Different copies may be used by
/// different threads.
class Map {
 public:
  static constexpr int max_side = 8192;
  static constexpr int chunk_side = 64;
  static constexpr std::size_t max_links = 100'000;
  /// Of all links together, so that no path's cost overflows.
  static constexpr double max_cost_of_links = 1e8;

  struct Chunk {
    std::array<Terrain, std::size_t{chunk_side} * chunk_side> cells{};  ///< Beyond the map's edge: walls.
    std::uint64_t hash = 0;
  };
  using Chunks = std::vector<std::shared_ptr<const Chunk>>;

  /// No cells at all: the map of a scene that has none.
  Map() = default;
  /// Every cell has that terrain. Throws InputError as `check_size` does.
  Map(int width, int height, Terrain terrain = ground);
  /// `cells` is in row order.
  Map(int width, int height, std::span<const Terrain> cells);
  /// From rows of symbols. Throws InputError, naming the row and column.
  static Map from_rows(const std::vector<std::string_view>& rows);
  /// Throws InputError unless both sides are from 1 to `max_side`.
  static void check_size(std::int64_t width, std::int64_t height);

  /// The number of columns.
  int width() const { return width_; }
  /// The number of rows.
  int height() const { return height_; }
  /// Whether it has no cells.
  bool empty() const { return width_ == 0; }
  /// Walls count too.
  std::size_t cell_count() const { return static_cast<std::size_t>(width_) * height_; }
  /// A cell's place in row order. The cell must be on the map.
  std::size_t index_of(Cell cell) const { return static_cast<std::size_t>(cell.y) * width_ + cell.x; }
  /// Its outer edges. A cell's centre has whole coordinates.
  Bounds bounds() const { return {{-0.5, -0.5}, {width_ - 0.5, height_ - 0.5}}; }
  /// Whether the cell is on the map, be it floor or wall.
  bool contains(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_; }
  /// Throws InputError, saying which cells there are.
  void check_contains(Cell cell) const;

  /// Cells beyond the edge are walls.
  Terrain at(Cell cell) const {
    if (!contains(cell)) return wall;
    return (*chunks_)[chunk_index(cell)]->cells[index_in_chunk(cell)];
  }
  /// Whether the cell is on the map and is not a wall.
  bool is_open(Cell cell) const { return at(cell) != wall; }
  /// Copies a run that lies on the map.
  void read(Run run, Terrain* out) const;
  /// A copy of all the cells, in row order.
  std::vector<Terrain> cells() const;
  /// A row as the symbols that `from_rows` reads.
  std::string row_text(int y) const;
  /// Whether any floor costs more than `ground`.
  bool has_costs() const;
  /// The open cell closest to `cell`, the first in row order among equals.
  std::optional<Cell> nearest_open(Cell cell) const;

  /// Whatever lies beyond the edge is ignored. A wall on an end of a link removes that link.
  void paint(std::span<const Run> runs, Terrain terrain);
  /// The same for one cell.
  void paint(Cell cell, Terrain terrain);
  /// Keeps the top left corner, and the links within it; new cells are ground.
  Map resized(int width, int height) const;

  /// Both ends of each are floor.
  const std::vector<MapLink>& links() const;
  /// Throws InputError, naming the link, if an end is in a wall or off the map, or its cost or kind is bad.
  void check_link(const MapLink& link) const;
  /// Throws InputError as `check_link` does, or past the limits, and then changes nothing.
  void set_links(std::vector<MapLink> links);
  /// In place of its own links, it takes those of `other` whose ends are floor here.
  void take_links_of(const Map& other);
  /// A copy with the same cells, for code that only walks.
  Map without_links() const;

  /// Of the size, the cells and the links, however they came about. Costs nothing.
  std::uint64_t hash() const { return hash_; }
  /// It compares the hashes, so it takes no time.
  bool operator==(const Map& other) const { return hash_ == other.hash_; }
  /// Whether both have the same width and height.
  bool same_size(const Map& other) const { return width_ == other.width_ && height_ == other.height_; }
  /// The chunks in which this differs from `before`; all of them if the size differs.
  std::vector<CellBox> changes_since(const Map& before) const;
  /// The very cells, for a map of the same size.
  std::vector<Cell> cells_changed_since(const Map& before) const;
  /// For counting shared memory once.
  const Chunks* chunks() const { return chunks_.get(); }

 private:
  int chunks_across() const { return (width_ + chunk_side - 1) / chunk_side; }
  std::size_t chunk_index(Cell cell) const {
    return static_cast<std::size_t>(cell.y / chunk_side) * chunks_across() + cell.x / chunk_side;
  }
  static std::size_t index_in_chunk(Cell cell) {
    return cell.y % chunk_side * chunk_side + cell.x % chunk_side;
  }
  CellBox chunk_box(std::size_t index) const;
  void adopt(Chunks chunks);
  void adopt(std::vector<MapLink> links);
  void rehash();

  int width_ = 0;
  int height_ = 0;
  std::uint64_t hash_ = 0;
  std::uint64_t links_hash_ = 0;
  std::shared_ptr<const Chunks> chunks_;
  std::shared_ptr<const std::vector<MapLink>> links_;  ///< Null if there is none.
};

}  // namespace sandpit
