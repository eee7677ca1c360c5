#pragma once

#include "sandpit/core/nav/search.hpp"
#include "sandpit/core/path/labels.hpp"
#include "sandpit/core/path/search.hpp"

namespace sandpit::path::detail {

/// The tables of one map, each built when it is first needed and never changed after.
class SharedTables {
 public:
  SharedTables() = default;
  explicit SharedTables(int steps_a_cell) : grid_(std::make_shared<SearchGrid>(steps_a_cell)) {}
  /// Of `nodes`, which is a lattice of half cells on the map of `cells`.
  SharedTables(const Map& nodes, const SearchGrid& cells);

  void set_map(const Map& map);
  /// A copy with the same tables. An edit to either then leaves the other's alone.
  SharedTables share();

  const SearchGrid& grid() const { return *grid_; }
  /// A lattice may lack its map's costs or links, but is planned for as that map is.
  Plan plan_for_map(const Options& options) const;
  const Components& components();
  /// Each is null if the options do not call for it.
  const Landmarks* landmarks_for(const Options& options);
  const JumpTable* jumps_for(const Options& options);
  /// Null if they would take more than that.
  const Labels* labels_within(std::size_t bytes);
  const nav::Mesh& mesh();

  void use_labels(std::shared_ptr<const Labels> labels) { labels_ = std::move(labels); }
  const std::shared_ptr<const Labels>& labels() const { return labels_; }
  std::vector<Cell> landmark_cells() const { return landmarks_ ? landmarks_->cells() : std::vector<Cell>(); }
  std::size_t table_bytes() const;

 private:
  std::shared_ptr<SearchGrid> grid_ = std::make_shared<SearchGrid>();
  bool is_grid_shared_ = false;
  bool stands_for_costs_ = false;
  bool stands_for_links_ = false;
  std::shared_ptr<const Components> components_;
  std::shared_ptr<const Landmarks> landmarks_;
  std::shared_ptr<const JumpTable> jumps_;
  std::shared_ptr<const Labels> labels_;
  std::size_t too_few_label_bytes_ = 0;    ///< The most in which they have failed to fit.
  std::shared_ptr<const nav::Mesh> mesh_;  ///< It may be of an earlier map, and is updated from that.
};

/// Those tables, and one thread's search among them. It takes the map as it is, whatever the options' costs.
class Searcher : public SharedTables {
 public:
  Searcher() = default;
  explicit Searcher(SharedTables tables) : SharedTables(std::move(tables)) {}

  Plan plan(const Options& options);
  void prepare(const Options& options);
  Outcome classify(Cell start, Cell goal);

  void begin(Cell start, Cell goal, const Options& options, SearchLog* log);
  bool advance(std::int64_t expansions);
  /// Cancels a search that is not done.
  Result take_result();
  std::size_t bytes() const { return table_bytes() + workspace_.bytes() + label_workspace_.bytes(); }

 private:
  Outcome check_ends(Cell start, Cell goal) const;
  Cell cheapest_nearest(Cell start, Cell goal, bool diagonals);
  void prepare_mesh(const Options& options);
  void take_from_mesh(const nav::Path& path);

  Workspace workspace_;
  Labels::Workspace label_workspace_;
  nav::Search mesh_search_;

  Result result_;
  bool is_done_ = true;
  Cell start_;
  Cell goal_;
  SearchLog* log_ = nullptr;
  Bookmark bookmark_;
};

}  // namespace sandpit::path::detail
