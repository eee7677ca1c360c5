#include "sandpit/core/grid/polygon.hpp"
#include "sandpit/core/io/detail/outline.hpp"
#include "tests/core/level_reading.hpp"

namespace sandpit::test {
namespace {

using io::detail::Cells;
using io::detail::Outline;

Outline box_outline(Bounds box) {
  return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, true};
}
Vec2 middle_of(Cell cell) { return centre_of(cell) + Vec2{0.5, 0.5}; }

bool segments_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0;
}

bool are_joined(const Map& map, Cell from, Cell to) {
  std::vector<Cell> reached{from};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (int straight = 0; straight < 8; straight += 2) {
      const Cell next = reached[i] + directions[straight];
      if (map.is_open(next) && std::ranges::count(reached, next) == 0) reached.push_back(next);
    }
  }
  return std::ranges::count(reached, to) > 0;
}

TEST(ThinWalls, NoStepCrossesALineAndNoCellIsWalledThatItDoesNotPartFromANeighbour) {
  for_seeds(amount(300, 10'000), [](Random& random) {
    Outline line;
    for (int count = random.between(2, 5); count > 0; --count)
      line.points.push_back({random.uniform(-1, 11), random.uniform(-1, 11)});
    Cells cells({10, 10});
    cells.block(line);
    const Map map = cells.map();
    for (const Cell cell : all_cells(map)) {
      bool is_parted = false;
      for (int straight = 0; straight < 8; straight += 2) {
        const Cell next = cell + directions[straight];
        for (std::size_t i = 0; map.contains(next) && i + 1 < line.points.size(); ++i) {
          if (!segments_cross(middle_of(cell), middle_of(next), line.points[i], line.points[i + 1])) continue;
          is_parted = true;
          ASSERT_FALSE(map.is_open(cell) && map.is_open(next)) << cell << " to " << next;
        }
      }
      ASSERT_TRUE(is_parted || map.is_open(cell)) << cell;
    }
  });
}

TEST(ThinWalls, ALineThroughCentresOrAlongBordersLeavesNoGap) {
  for (const Outline& line : {Outline{{{0, 0}, {8, 8}}}, Outline{{{4, 0}, {4, 4}, {8, 4}}},
                              Outline{{{4.5, 0}, {4.5, 8}}}, Outline{{{0, 4}, {8, 4}}}}) {
    Cells cells({8, 8});
    cells.block(line);
    EXPECT_FALSE(are_joined(cells.map(), {7, 0}, {1, 6}));
  }
}

TEST(ThinWalls, ADoorwayAsWideAsACellStaysOpenAndTheWallBesideItStillBlocks) {
  for_seeds(amount(500, 10'000), [](Random& random) {
    const double top = random.uniform(3, 5);
    const double bottom = top + random.uniform(0.02, 0.98);
    const double left = random.uniform(2, 5);
    const double right = left + random.uniform(1.01, 1.6);
    const bool is_upright = random.chance(0.5);
    const auto box = [is_upright](Vec2 min, Vec2 max) {
      return box_outline(is_upright ? Bounds{{min.y, min.x}, {max.y, max.x}} : Bounds{min, max});
    };
    Cells cells({9, 9});
    cells.block(box({0, top}, {left, bottom}));
    cells.block(box({right, top}, {9, bottom}));
    ASSERT_TRUE(are_joined(cells.map(), {0, 0}, {8, 8}));
    cells.block(box({left, top}, {right, bottom}));
    ASSERT_FALSE(are_joined(cells.map(), {0, 0}, {8, 8}));
  });
}

TEST(ThinWalls, ADoorwayWithJambsOrAtAJunctionStaysOpen) {
  for_seeds(amount(1000, 20'000), [](Random& random) {
    const double thickness = random.uniform(0.05, 0.9);
    const double gap = random.uniform(1.02, 1.8);
    const Vec2 at{random.uniform(4, 5), random.uniform(3, 4)};
    Cells junction({11, 11});
    junction.block(box_outline({{0, at.y}, {11, at.y + thickness}}));
    junction.block(box_outline({{at.x, at.y + thickness + gap}, {at.x + thickness, 11}}));
    ASSERT_TRUE(are_joined(junction.map(), {0, 10}, {10, 10}));
    ASSERT_FALSE(are_joined(junction.map(), {0, 10}, {0, 0}));
    Cells jambs({11, 11});
    jambs.block(box_outline({{0, at.y}, {at.x, at.y + thickness}}));
    jambs.block(box_outline({{at.x + gap, at.y}, {11, at.y + thickness}}));
    jambs.block(box_outline({{at.x - thickness, at.y}, {at.x, at.y + 2.5}}));
    jambs.block(box_outline({{at.x + gap, at.y}, {at.x + gap + thickness, at.y + 2.5}}));
    ASSERT_TRUE(are_joined(jambs.map(), {0, 0}, {10, 10}));
  });
}

TEST(ThinWalls, ARoomThatIsDrawnAsALineHasStraightWalls) {
  Cells cells({7, 6});
  cells.block({{{1, 1}, {5, 1}, {5, 4}, {1, 4}, {1, 1}}});
  EXPECT_EQ(cells.map(), Map::from_rows({".......", ".####..", ".#...#.", ".#...#.", "..###..", "......."}))
      << "a corner that bars no step stays open";
}

TEST(ThinWalls, AFenceSparesTheCorridorBesideItAndALineOnAWallsBorderAddsNothing) {
  Cells cells({6, 4});
  cells.block(box_outline({{0, 3}, {6, 4}}));
  cells.block({{{0, 3}, {6, 3}}});
  EXPECT_EQ(cells.map(), Map::from_rows({"......", "......", "......", "######"}));
  cells.block({{{0, 2}, {6, 2}}});
  EXPECT_EQ(cells.map(), Map::from_rows({"......", "######", "......", "######"}));
}

TEST(ThinWalls, ADoorsFrameDoesNotFillItsTile) {
  const std::string tiles = R"(<tileset firstgid="1" tilewidth="10" tileheight="10">
    <tile id="0"><objectgroup><object width="10" height="10"/></objectgroup></tile>
    <tile id="1"><objectgroup><object width="2" height="10"/><object x="8" width="2" height="10"/></objectgroup></tile></tileset>
    <layer name="Level" width="3" height="3"><data encoding="csv">0,0,0, 1,2,1, 0,0,0</data></layer>)";
  EXPECT_EQ(level_from(small_tmx(tiles, R"(width="3" height="3" tilewidth="10" tileheight="10")")).rows(),
            "... #.# ...");
}

TEST(Polygon, ItsBoxesAreTheCellsFromWhichARayCrossesAnOddNumberOfEdges) {
  for_seeds(amount(300, 10'000), [](Random& random) {
    std::vector<Vec2> corners(random.between(3, 9));
    for (Vec2& corner : corners) corner = {random.uniform(-3, 14), random.uniform(-3, 14)};
    const std::vector<CellBox> boxes = cells_in_polygon(corners, {12, 12});
    for (const Cell cell : all_cells(Map(12, 12))) {
      int crossed = 0;
      for (std::size_t i = 0; i < corners.size(); ++i)
        crossed += segments_cross(centre_of(cell), {-50, -37}, corners[i], corners[(i + 1) % corners.size()])
                       ? 1
                       : 0;
      const auto holds_it = [cell](const CellBox& box) {
        return cell.x >= box.min.x && cell.y >= box.min.y && cell.x < box.end.x && cell.y < box.end.y;
      };
      ASSERT_EQ(std::ranges::count_if(boxes, holds_it), crossed % 2) << cell;
    }
  });
}

}  // namespace
}  // namespace sandpit::test
