#pragma once

#include <memory>

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/path/options.hpp"

namespace sandpit::nav {
class Mesh;
}

namespace sandpit::path {

class Labels;
class SearchGrid;
class SearchLog;

/// Answers path queries on one map. It builds the tables that a query needs on first use and keeps them until
/// the map changes. No query changes the answer to another. Use one for each thread: `share` makes more.
///
///     path::Pathfinder finder(map);
///     path::Result result = finder.find({0, 0}, {9, 4});
class Pathfinder {
 public:
  /// It keeps a copy of the map, and builds nothing yet.
  explicit Pathfinder(const Map& map = {});
  /// For a map of nodes that lie closer than cells, and whose links are still priced in cells.
  Pathfinder(const Map& nodes, int nodes_a_cell);
  Pathfinder(Pathfinder&&) noexcept;
  Pathfinder& operator=(Pathfinder&&) noexcept;
  ~Pathfinder();

  /// Cheap when little has changed, and free when nothing has.
  void set_map(const Map& map);
  /// Builds now what `options` would build in its first query. Throws InputError for options out of range.
  void prepare(const Options& options);

  /// What would be run, on this map. It builds the labels, to know whether they fit.
  Plan plan(const Options& options);
  /// The algorithm of that plan, without building the labels.
  Algorithm algorithm_for(const Options& options);
  /// Another, for any thread, with a workspace of its own. It shares the tables that have been built so far,
  /// and those never change: `set_map` on either leaves the other as it was.
  Pathfinder share();

  /// Allocates only the result's cells, once its buffers have grown. `log` records the search for watching.
  Result find(Cell start, Cell goal, const Options& options = {}, SearchLog* log = nullptr);

  /// The same a slice at a time, as in `begin(a, b); while (!advance(500)) draw_a_frame(); take_result();`.
  /// Another query, `prepare`, `plan` or a new map cancels it. Tables are built at once, so `prepare` them
  /// first.
  void begin(Cell start, Cell goal, const Options& options = {}, SearchLog* log = nullptr);
  /// Makes at most so many expansions, and returns whether it has ended. However it is sliced, the result is
  /// that of `find`.
  bool advance(std::int64_t expansions);
  /// Its outcome is `cancelled` unless the search has ended.
  Result take_result();
  /// Ends the search that is under way.
  void cancel();

  /// Tables that were built elsewhere, or loaded. Throws InputError if they are for another map.
  void use_labels(std::shared_ptr<const Labels> labels);
  /// Null unless they have been built for this map.
  std::shared_ptr<const Labels> labels() const;
  /// It is brought up to date, and lasts until the next `set_map`.
  const nav::Mesh& mesh();

  /// The cell closest to `goal` that the open cell `start` reaches. Of equals it gives the first in row
  /// order, where `Options::nearest` searches for the cheapest. Here and below, barring links cancels a
  /// search that is under way.
  Cell closest_reachable(Cell start, Cell goal, std::string_view barred_links = {});
  /// Whether a path leads from `a` to `b`, without a search.
  bool connected(Cell a, Cell b, std::string_view barred_links = {});

  /// The map in the form that searches read.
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
