#include "sandpit/core/nav/detail/gates.hpp"

#include <algorithm>

namespace sandpit::nav::detail {

Gates::Gates(const Mesh& mesh) {
  std::size_t side_count = 0;
  for (int tile = 0; tile < mesh.tile_count(); ++tile) {
    first_sides_.push_back(side_count);
    side_count += mesh.tile(tile).sides.size();
  }
  if (side_count > most_sides) return;
  gates_.resize(side_count);
  ranks_.resize(side_count);
  for (int tile = 0; tile < mesh.tile_count(); ++tile) {
    for (const Side& side : mesh.tile(tile).sides) {
      const SideRef polygon{static_cast<std::uint16_t>(tile), side.polygon};
      if (rank_of(polygon) == 0) walk_from(mesh, polygon);
    }
  }
}

/// Tarjan's search for bridges: a side is one if nothing beyond it has another way back.
void Gates::walk_from(const Mesh& mesh, SideRef root) {
  struct Visit {
    SideRef entry;       ///< The side of its own by which it was entered.
    std::uint16_t next;  ///< The side to leave by next.
    std::uint32_t rank;
    std::uint32_t lowest;  ///< The least rank that it, and all beyond it, can get back to.
    bool is_done;
  };
  ranks_[index_of(root)] = ++last_rank_;
  std::vector<Visit> open{{root, root.side, last_rank_, last_rank_, false}};
  for (;;) {
    Visit& visit = open.back();
    const std::vector<Side>& sides = mesh.tile(visit.entry.tile).sides;
    if (visit.is_done) {
      const Visit done = visit;
      open.pop_back();
      if (open.empty()) return;
      open.back().lowest = std::min(open.back().lowest, done.lowest);
      if (done.lowest < done.rank) continue;
      const std::uint32_t beyond = last_rank_ + 1 - done.rank;
      gates_[index_of(across(mesh, done.entry.tile, sides[done.entry.side]))] = {done.rank, beyond};
      gates_[index_of(done.entry)] = {last_rank_ + 1, ~beyond + 1};
      continue;
    }
    const Side& side = sides[visit.next];
    visit.next = side.next;
    visit.is_done = side.next == visit.entry.side;
    if (side.beyond == Side::Beyond::wall) continue;
    const SideRef entry = across(mesh, visit.entry.tile, side);
    const Side& twin = mesh.tile(entry.tile).sides[entry.side];
    std::uint32_t& rank = ranks_[index_of({entry.tile, twin.polygon})];
    if (rank == 0) {
      rank = ++last_rank_;
      open.push_back({entry, twin.next, rank, rank, false});
    } else {
      visit.lowest = std::min(visit.lowest, rank);
    }
  }
}

}  // namespace sandpit::nav::detail
