#pragma once

#include <optional>

#include "sandpit/core/nav/detail/open_list.hpp"
#include "sandpit/core/nav/detail/sight.hpp"
#include "sandpit/core/nav/detail/tangent.hpp"
#include "sandpit/core/nav/search.hpp"

namespace sandpit::nav::detail {

/// The exact oracle for a disc: A* that keeps every arrival at a circle which no other outdoes, and looks for
/// the tangents anew from each. It has no cache, no landmarks, and none of the tangent graph's shortcuts.
class DiscSearch {
 public:
  void start(const Mesh& mesh, const Request& request);
  void advance(std::int64_t expansions, Path& path);

  // As the visitor of a view from the circle of `from_`.
  void corner(int tile, const Side& side);
  void through(int tile, const Side& side, const Cone& cone);
  void polygon(SideRef polygon, const Cone& cone);

 private:
  static constexpr std::uint32_t no_leg = ~0U;

  /// A tangent, and the circle at which it ends. The start and the goal are circles with no turn.
  struct Leg {
    Vec2 centre;
    Vec2 heading;  ///< Of length 1.
    int turn = 0;  ///< 1 if it goes round toward +Y from +X, and -1 for the other way.
    SideRef side;  ///< That starts at the corner.
    double cost = 0;
    std::uint32_t parent = 0;
    std::uint32_t earlier = no_leg;  ///< The last that was settled before it on that circle, turning alike.
  };
  struct Settled {
    std::uint32_t last = no_leg;
    std::uint32_t search = 0;  ///< It counts only in that one.
  };

  /// Where the disc's centre is on that circle, when it has that heading.
  Vec2 rim(const Leg& circle, Vec2 heading) const {
    return circle.centre - perpendicular(heading) * (circle.turn * radius_);
  }
  void offer(Leg leg);
  Settled& settled_at(const Leg& leg);
  bool is_outdone(const Leg& leg);
  bool is_arc_clear(const Leg& circle, Vec2 leaving) const;
  bool is_clear(const Leg& leg) const;
  void expand(std::uint32_t number);
  void look_on();
  std::vector<Vec2> points_to(std::uint32_t goal) const;

  const Mesh* mesh_ = nullptr;
  double radius_ = 0;
  Place goal_;
  std::array<Vec2, 2> ends_;  ///< The start and the goal, just as they were asked for.
  std::vector<Leg> legs_;
  OpenList open_;
  std::vector<Settled> settled_;  ///< Two for each corner.
  std::uint32_t search_ = 0;
  std::uint32_t from_ = 0;
  Vec2 eye_;
  std::vector<std::pair<SideRef, Cone>> views_;
  std::int64_t expanded_ = 0;
};

}  // namespace sandpit::nav::detail
