#pragma once

#include <functional>
#include <memory>

#include "sandpit/core/path/jump_table.hpp"
#include "sandpit/core/path/options.hpp"

namespace sandpit::path {

namespace detail {
struct LabelArrays;
}

/// Hub labels: tables from which a cheapest path is read with no search, for a map without terrain costs.
/// Each corner of a wall lists a few hubs with its distance to them, such that the lists of any two corners
/// share a hub on a cheapest path between them. They never change, so any number of threads can use them.
class Labels {
 public:
  /// Is told the share that is done, from 0 to 1, and returns false to stop the work.
  using Watcher = std::function<bool(double share)>;

  /// Null if the map has terrain costs, if it would take more than `most_bytes`, or if `watcher` stops it.
  static std::shared_ptr<const Labels> build(const Map& map, std::size_t most_bytes = default_label_bytes,
                                             const Watcher& watcher = {});
  /// From what `save` gave. Throws InputError if that is damaged, or was made for another map.
  static std::shared_ptr<const Labels> load(std::string_view bytes, const Map& map);
  std::string save() const;

  /// A jump point that one end of a query reaches directly.
  struct Foothold {
    Cell cell;
    std::uint32_t node = 0;
    std::uint64_t cost = 0;
  };

  /// What one thread reuses from query to query: 8 bytes for each corner. It also tells how the last went.
  class Workspace {
   public:
    std::array<std::vector<Foothold>, 2> footholds;  ///< Of the start, and of the goal.
    /// The links that the path climbs from each end to its hub.
    std::array<std::vector<std::uint32_t>, 2> climbs;

    std::size_t bytes() const { return offers_.capacity() * sizeof offers_[0]; }

   private:
    friend class Labels;
    std::vector<std::uint64_t> offers_;
    std::uint64_t round_ = 0;
  };

  /// Between two open cells. Fills in the result's cells and cost, and as `expanded` the labels that were
  /// read. Returns false if there is no path.
  bool find(Cell start, Cell goal, Workspace& workspace, Result& result) const;

  const Map& map() const { return grid_.map(); }
  std::size_t bytes() const;

  /// For showing the tables. Corners are numbered from the most important, which is 0.
  int corner_count() const;
  Cell corner(int node) const;
  /// -1 if the cell is no corner.
  int corner_at(Cell cell) const;
  /// The more important corners that it is joined to.
  std::vector<int> links_of(int node) const;
  int end_of_link(std::uint32_t link) const;
  /// It is one of its own.
  std::vector<int> hubs_of(int node) const;
  std::size_t entry_count() const;

  Labels(SearchGrid grid, detail::LabelArrays arrays);
  Labels(const Labels&) = delete;
  Labels& operator=(const Labels&) = delete;
  ~Labels();

 private:
  class Query;

  SearchGrid grid_;
  detail::JumpTable jumps_;
  std::vector<std::uint32_t> nodes_;  ///< By the grid's index.
  std::unique_ptr<const detail::LabelArrays> arrays_;
};

}  // namespace sandpit::path
