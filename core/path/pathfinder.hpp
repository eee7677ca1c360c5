#pragma once

#include <memory>

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/path/options.hpp"

namespace sandpit::path {

class SearchGrid;
class SearchLog;

/// Answers path queries on one map. It builds the tables that a query needs on first use and keeps them until
/// the map changes. No query changes the answer to another. Use one for each thread.
///
///     path::Pathfinder finder(map);
///     path::Result result = finder.find({0, 0}, {9, 4});
class Pathfinder {
 public:
  explicit Pathfinder(const Map& map = {});
  Pathfinder(Pathfinder&&) noexcept;
  Pathfinder& operator=(Pathfinder&&) noexcept;
  ~Pathfinder();

  /// Cheap when little has changed, and free when nothing has.
  void set_map(const Map& map);
  /// Builds now what `options` would build in its first query. Throws InputError for options out of range.
  void prepare(const Options& options);

  /// Allocates only the result's cells, once its buffers have grown. `log` records the search for watching.
  Result find(Cell start, Cell goal, const Options& options = {}, SearchLog* log = nullptr);
  /// The cell closest to `goal` that the open cell `start` reaches. Of equals it gives the first in row
  /// order, where `Options::nearest` searches for the cheapest.
  Cell closest_reachable(Cell start, Cell goal);
  /// Without a search.
  bool connected(Cell a, Cell b);

  const SearchGrid& grid() const;
  /// The landmarks of the latest query that used any; empty after a change to the map.
  std::vector<Cell> landmark_cells() const;
  /// Of all tables and buffers.
  std::size_t bytes() const;

 private:
  struct Tables;
  std::unique_ptr<Tables> tables_;
};

}  // namespace sandpit::path
