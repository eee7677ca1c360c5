#include "sandpit/core/base/map.hpp"

#include <algorithm>
#include <limits>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit {
namespace {

std::vector<Terrain> uniform_cells(int width, int height, Terrain terrain) {
  Map::check_size(width, height);
  std::vector<Terrain> cells(static_cast<std::size_t>(width) * height, terrain);
  return cells;
}

/// Calls `visit(first cell, count)` for each piece of `run` that lies in one chunk.
template <class Visit>
void for_each_piece(Run run, Visit visit) {
  for (int x = run.first; x <= run.last;) {
    const int count = std::min(run.last + 1 - x, Map::chunk_side - x % Map::chunk_side);
    visit(Cell{x, run.y}, count);
    x += count;
  }
}

void seal(Map::Chunk& chunk) { chunk.hash = hash_bytes(chunk.cells.data(), chunk.cells.size()); }

}  // namespace

char symbol_of(Terrain terrain) { return "#.23456789"[terrain]; }

std::optional<Terrain> terrain_of(char symbol) {
  if (symbol == '#') return wall;
  if (symbol == '.') return ground;
  if (symbol >= '1' && symbol <= '9') return static_cast<Terrain>(symbol - '0');
  return std::nullopt;
}

void Map::check_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1 || width > max_side || height > max_side) {
    throw InputError(cat("a map of ", width, " x ", height, " cells is outside the limit of 1 to ", max_side,
                         " cells a side"));
  }
}

void Map::check_contains(Cell cell) const {
  if (contains(cell)) return;
  throw InputError(cat(cell.x, ",", cell.y, " is off the map, whose cells run from 0,0 to ", width_ - 1, ",",
                       height_ - 1));
}

Map::Map(int width, int height, Terrain terrain)
    : Map(width, height, uniform_cells(width, height, terrain)) {}

Map::Map(int width, int height, std::span<const Terrain> cells) : width_(width), height_(height) {
  check_size(width, height);
  if (cells.size() != cell_count())
    throw InputError(cat("expected ", cell_count(), " cells, found ", cells.size()));
  Terrain highest = wall;
  for (const Terrain terrain : cells) highest = std::max(highest, terrain);
  if (highest > dearest_terrain) throw InputError("a terrain cost is above 9");
  Chunks chunks(chunk_index({width - 1, height - 1}) + 1);
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    auto chunk = std::make_shared<Chunk>();
    const CellBox box = chunk_box(i);
    for (Cell at = box.min; at.y < box.end.y; ++at.y) {
      std::copy_n(&cells[index_of(at)], box.width(), &chunk->cells[index_in_chunk(at)]);
    }
    seal(*chunk);
    chunks[i] = i > 0 && chunks[i - 1]->cells == chunk->cells ? chunks[i - 1] : std::move(chunk);
  }
  adopt(std::move(chunks));
}

Map Map::from_rows(const std::vector<std::string_view>& rows) {
  const std::size_t width = rows.empty() ? 0 : rows[0].size();
  check_size(static_cast<std::int64_t>(width), std::ssize(rows));
  std::vector<Terrain> cells;
  cells.reserve(width * rows.size());
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < std::min(rows[y].size(), width + 1); ++x) {
      const auto terrain = terrain_of(rows[y][x]);
      if (!terrain) {
        const std::string_view rest = rows[y].substr(x);
        throw InputError(cat("row ", y, ", column ", x, ": ",
                             quote(rest.substr(0, std::max<std::size_t>(utf8_length(rest), 1))),
                             " is not a cell; use # for a wall, . for ground and 2 to 9 for a cost"));
      }
      cells.push_back(*terrain);
    }
    if (rows[y].size() != width) {
      throw InputError(cat("row ", y, " has ", rows[y].size(), " cells, but row 0 has ", width));
    }
  }
  return {static_cast<int>(width), static_cast<int>(rows.size()), cells};
}

CellBox Map::chunk_box(std::size_t index) const {
  const Cell min =
      Cell{static_cast<int>(index) % chunks_across(), static_cast<int>(index) / chunks_across()} * chunk_side;
  return {min, {std::min(min.x + chunk_side, width_), std::min(min.y + chunk_side, height_)}};
}

void Map::adopt(Chunks chunks) {
  chunks_ = std::make_shared<const Chunks>(std::move(chunks));
  rehash();
}

void Map::rehash() {
  std::vector<std::uint64_t> words{static_cast<std::uint64_t>(width_), static_cast<std::uint64_t>(height_)};
  for (const auto& chunk : *chunks_) words.push_back(chunk->hash);
  if (links_) words.push_back(links_hash_);
  hash_ = hash_bytes(words.data(), words.size() * sizeof words[0]);
}

void Map::read(Run run, Terrain* out) const {
  for_each_piece(run, [&](Cell at, int count) {
    out = std::copy_n(&(*chunks_)[chunk_index(at)]->cells[index_in_chunk(at)], count, out);
  });
}

std::vector<Terrain> Map::cells() const {
  std::vector<Terrain> all(cell_count());
  for (int y = 0; y < height_; ++y) read({y, 0, width_ - 1}, &all[index_of({0, y})]);
  return all;
}

std::string Map::row_text(int y) const {
  std::vector<Terrain> row(width_);
  read({y, 0, width_ - 1}, row.data());
  std::string text(row.size(), ' ');
  std::ranges::transform(row, text.begin(), symbol_of);
  return text;
}

bool Map::has_costs() const {
  return !empty() && std::ranges::any_of(
                         *chunks_, [](const auto& chunk) { return std::ranges::max(chunk->cells) > ground; });
}

std::optional<Cell> Map::nearest_open(Cell cell) const {
  std::optional<Cell> best;
  auto best_rank = std::pair(std::numeric_limits<std::int64_t>::max(), std::size_t{0});
  const auto consider = [&](Cell other) {
    if (!is_open(other)) return;
    const auto rank = std::pair(squared_distance(cell, other), index_of(other));
    if (rank >= best_rank) return;
    best_rank = rank;
    best = other;
  };
  const int last_ring = std::max({cell.x, cell.y, width_ - cell.x, height_ - cell.y});
  for (int ring = 0; ring <= last_ring && std::int64_t{ring} * ring <= best_rank.first; ++ring) {
    for (int i = -ring; i <= ring; ++i) {
      for (const Cell offset : {Cell{i, -ring}, Cell{i, ring}, Cell{-ring, i}, Cell{ring, i}})
        consider(cell + offset);
    }
  }
  return best;
}

void Map::paint(std::span<const Run> runs, Terrain terrain) {
  if (terrain > dearest_terrain) throw InputError("a terrain cost is above 9");
  if (empty()) return;
  std::vector<std::shared_ptr<Chunk>> edited(chunks_->size());
  bool changed = false;
  for (const Run& run : runs) {
    if (run.y < 0 || run.y >= height_) continue;
    for_each_piece({run.y, std::max(run.first, 0), std::min(run.last, width_ - 1)}, [&](Cell at, int count) {
      std::shared_ptr<Chunk>& copy = edited[chunk_index(at)];
      if (!copy) {
        const Chunk& original = *(*chunks_)[chunk_index(at)];
        const Terrain* first = &original.cells[index_in_chunk(at)];
        if (std::count(first, first + count, terrain) == count) return;
        copy = std::make_shared<Chunk>(original);
        changed = true;
      }
      std::fill_n(&copy->cells[index_in_chunk(at)], count, terrain);
    });
  }
  if (!changed) return;
  Chunks chunks = *chunks_;
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    if (!edited[i]) continue;
    seal(*edited[i]);
    chunks[i] = std::move(edited[i]);
  }
  adopt(std::move(chunks));
  if (terrain == wall) take_links_of(*this);
}

void Map::paint(Cell cell, Terrain terrain) {
  const Run run{cell.y, cell.x, cell.x};
  paint({&run, 1}, terrain);
}

Map Map::resized(int width, int height) const {
  std::vector<Terrain> all = uniform_cells(width, height, ground);
  for (int y = 0; y < std::min(height, height_); ++y) {
    read({y, 0, std::min(width, width_) - 1}, &all[static_cast<std::size_t>(y) * width]);
  }
  Map other(width, height, all);
  other.take_links_of(*this);
  return other;
}

std::vector<Cell> Map::cells_changed_since(const Map& before) const {
  std::vector<Cell> changed;
  for (const CellBox box : changes_since(before)) {
    for (int y = box.min.y; y < box.end.y; ++y) {
      for (int x = box.min.x; x < box.end.x; ++x) {
        if (at({x, y}) != before.at({x, y})) changed.push_back({x, y});
      }
    }
  }
  return changed;
}

std::vector<CellBox> Map::changes_since(const Map& before) const {
  std::vector<CellBox> boxes;
  if (empty() || *this == before) return boxes;
  for (std::size_t i = 0; i < chunks_->size(); ++i) {
    if (!same_size(before) || (*chunks_)[i]->hash != (*before.chunks_)[i]->hash)
      boxes.push_back(chunk_box(i));
  }
  return boxes;
}

}  // namespace sandpit
