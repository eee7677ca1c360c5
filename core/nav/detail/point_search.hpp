#pragma once

#include "sandpit/core/nav/detail/open_list.hpp"
#include "sandpit/core/nav/detail/sight.hpp"
#include "sandpit/core/nav/search.hpp"

namespace sandpit::nav::detail {

/// A* over intervals: stretches of a side that one root sees. A corner that an interval grazes becomes a
/// root in its turn, and sees only what lies behind its wall.
class PointSearch {
 public:
  void start(const Mesh& mesh, const Request& request, std::vector<Sighting>* log);
  void advance(std::int64_t expansions, Path& path);

  // As the visitor of a view from `root_`.
  void corner(int tile, const Side& side);
  void through(int tile, const Side& side, const Cone& cone);
  void polygon(SideRef polygon, const Cone& cone);

 private:
  struct Root {
    Vec2 at;
    double cost = 0;
    std::uint32_t parent = 0;
  };
  struct Node {
    enum class Kind : std::uint8_t { interval, corner, goal };

    Cone cone;
    std::uint32_t root = 0;  ///< That sees it.
    SideRef side;            ///< That an interval comes in by, or that starts at a corner.
    Kind kind = Kind::interval;
  };
  struct Best {
    double cost = 0;
    std::uint32_t search = 0;  ///< It counts only in that one.
  };

  void stand_at(std::uint32_t root);
  void push(double estimate, const Node& node);
  void push_interval(const Node& node);
  void expand_interval(Node node);
  void expand_corner(const Node& node);
  void record(const Node& node, bool is_expanded);
  Best& best_of(int tile, const Side& side) { return bests_[mesh_->first_corner(tile) + side.corner]; }

  const Mesh* mesh_ = nullptr;
  Place goal_;
  std::uint32_t goal_rank_ = 0;
  std::array<Vec2, 4>
      mouths_;  ///< Of any dead ends in which the start and the goal are: no wedge holds there.
  std::vector<Root> roots_;
  std::vector<Node> nodes_;
  OpenList open_;
  std::vector<Best> bests_;  ///< For each corner.
  std::uint32_t search_ = 0;

  // Of the expansion at hand.
  Root root_;
  std::uint32_t root_number_ = 0;
  std::vector<Node> successors_;
  std::int64_t expanded_ = 0;

  std::vector<Sighting>* log_ = nullptr;
  std::vector<std::size_t> logged_;  ///< For each node: its place in the log.
};

}  // namespace sandpit::nav::detail
