#include <set>

#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/nav/detail/gates.hpp"
#include "sandpit/core/nav/search.hpp"
#include "tests/navigation/oracles.hpp"

namespace sandpit::test {
namespace {

void expect_shortest_for_point(const nav::Mesh& mesh, nav::Search& search, Vec2 start, Vec2 goal) {
  SCOPED_TRACE(cat(start.x, ",", start.y, " to ", goal.x, ",", goal.y));
  const double expected = shortest_for_point(mesh.map(), start, goal);
  const nav::Path& path = search.find(mesh, {start, goal});
  ASSERT_EQ(path.status == nav::Status::found, std::isfinite(expected));
  if (!std::isfinite(expected)) return;
  EXPECT_NEAR(path.length, expected, 1e-9);
  EXPECT_EQ(path.points.front(), start);
  EXPECT_EQ(path.points.back(), goal);
  for (std::size_t i = 1; i < path.points.size(); ++i)
    EXPECT_TRUE(point_passes(mesh.map(), path.points[i - 1], path.points[i]));
}

/// Boxes, some of which lie on the seams between tiles.
Map map_of_several_tiles(Random& random) {
  Map map(random.between(65, 140), random.between(65, 140));
  for (int box = random.between(0, 45); box > 0; --box) {
    Cell corner = random_cell(random, map);
    const Cell size{random.between(1, random.chance(0.5) ? 3 : 40),
                    random.between(1, random.chance(0.5) ? 3 : 40)};
    if (random.chance(0.3)) corner.x = nav::Mesh::tile_side - random.below(2) * size.x;
    if (random.chance(0.3)) corner.y = nav::Mesh::tile_side - random.below(2) * size.y;
    for (int i = 0; i < size.x * size.y; ++i) map.paint(corner + Cell{i % size.x, i / size.x}, wall);
  }
  return map;
}

TEST(Navmesh, ConvexPolygonsCoverJustTheFloor) {
  for_seeds(amount(60, 1500), [](Random& random) {
    const Map map = random_map(random, 100);
    double area = 0;
    for (const nav::Mesh::Polygon& corners : nav::Mesh(map).polygons_in(map.bounds())) {
      Vec2 middle;
      for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 next = corners[(i + 1) % corners.size()];
        ASSERT_GE(cross(next - corners[i], corners[(i + 2) % corners.size()] - next), 0);
        area += cross(corners[i], next) / 2;
        middle += corners[i] / static_cast<double>(corners.size());
      }
      for (const Vec2 corner : corners) ASSERT_TRUE(map.is_open(cell_at(lerp(middle, corner, 0.9001))));
    }
    EXPECT_EQ(area, std::ranges::count(map.cells(), ground));
  });
}

TEST(Navmesh, EqualsTheVisibilityGraph) {
  nav::Search search;
  for_seeds(amount(200, 5000), [&search](Random& random) {
    const nav::Mesh mesh(random_map(random, 20));
    for (int query = 0; query < 8; ++query) {
      const Vec2 start = centre_of(random_cell(random, mesh.map()));
      expect_shortest_for_point(mesh, search, start, centre_of(random_cell(random, mesh.map())));
    }
  });
}

TEST(Navmesh, EqualsItAcrossTilesAndBetweenCentres) {
  nav::Search search;
  for_seeds(amount(40, 1000), [&search](Random& random) {
    const nav::Mesh mesh(map_of_several_tiles(random));
    const auto place = [&] {
      const Vec2 offset = Vec2{random.between(-3, 3) / 8.0, random.between(-3, 3) / 8.0};
      return centre_of(random_cell(random, mesh.map())) + offset * random.below(2);
    };
    for (int query = 0; query < 6; ++query) {
      const Vec2 start = place();
      expect_shortest_for_point(mesh, search, start, place());
    }
  });
}

TEST(Navmesh, EqualsItAmongStaircases) {
  nav::Search search;
  for_seeds(amount(80, 3000), [&search](Random& random) {
    Map map(random.between(10, 30), random.between(10, 30));
    for (int diamonds = random.between(1, 6); diamonds > 0; --diamonds) {
      const Cell centre = random_cell(random, map);
      const int size = random.between(1, 7);
      const int steepness = random.between(1, 2);
      for (const Cell cell : all_cells(map)) {
        if (std::abs(cell.x - centre.x) * steepness + std::abs(cell.y - centre.y) <= size)
          map.paint(cell, wall);
      }
    }
    const nav::Mesh mesh(map);
    for (int query = 0; query < 30; ++query) {
      // Those that are moved out of a wall land in the steps.
      const Vec2 start = centre_of(map.nearest_open(random_cell(random, map)).value_or(Cell()));
      expect_shortest_for_point(mesh, search, start,
                                centre_of(map.nearest_open(random_cell(random, map)).value_or(Cell())));
    }
  });
}

TEST(Navmesh, EqualsItAlongWallsThatCrossTiles) {
  nav::Search search;
  for_seeds(amount(16, 300), [&search](Random& random) {
    const nav::Mesh mesh(generate_map({.kind = random.pick(std::array{Generator::maze, Generator::rooms}),
                                       .width = 140,
                                       .height = 140,
                                       .seed = random.next(),
                                       .room_size = 20,
                                       .corridor_width = random.between(7, 12)}));
    for (int query = 0; query < 4; ++query) {
      const Vec2 start = centre_of(random_cell(random, mesh.map()));
      const Vec2 goal = centre_of(random_cell(random, mesh.map()));
      expect_shortest_for_point(mesh, search, start, goal);
      const double length = search.find(mesh, {start, goal}).length;
      EXPECT_NEAR(search.find(mesh, {start, goal, 1e-4}).length, length, 0.05);
    }
  });
}

/// The ranks of the polygons that can be reached from beyond a side, without crossing it again.
std::set<std::uint32_t> ranks_beyond(const nav::Mesh& mesh, nav::detail::SideRef crossed) {
  using namespace nav::detail;
  const SideRef entry = across(mesh, crossed.tile, mesh.tile(crossed.tile).sides[crossed.side]);
  std::set<std::uint32_t> ranks;
  for (std::vector<SideRef> open{entry}; !open.empty();) {
    const std::vector<Side>& sides = mesh.tile(open.back().tile).sides;
    const SideRef polygon{open.back().tile, sides[open.back().side].polygon};
    open.pop_back();
    if (!ranks.insert(mesh.gates().rank_of(polygon)).second) continue;
    for (const Side& side : sides) {
      const bool leads_on = side.polygon == polygon.side && side.beyond != Side::Beyond::wall;
      if (leads_on && ref_of(mesh, polygon.tile, side) != entry)
        open.push_back(across(mesh, polygon.tile, side));
    }
  }
  return ranks;
}

TEST(Navmesh, AGateIsOpenJustForWhatLiesBeyondIt) {
  int shut = 0;
  for_seeds(amount(6, 100), [&shut](Random& random) {
    const nav::Mesh mesh(generate_map({.width = 70, .height = 20, .seed = random.next(), .room_size = 5}));
    const auto goal =
        nav::detail::place_of(mesh, centre_of(*mesh.map().nearest_open(random_cell(random, mesh.map()))));
    const std::uint32_t rank = mesh.gates().rank_of(goal.polygon);
    for (int tile = 0; tile < mesh.tile_count(); ++tile) {
      for (const nav::detail::Side& side : mesh.tile(tile).sides) {
        if (side.beyond == nav::detail::Side::Beyond::wall) continue;
        const nav::detail::SideRef crossed = nav::detail::ref_of(mesh, tile, side);
        const bool is_open = mesh.gates().may_lead_to(crossed, rank);
        ASSERT_EQ(is_open, ranks_beyond(mesh, crossed).contains(rank));
        shut += is_open ? 0 : 1;
      }
    }
  });
  EXPECT_GT(shut, 0);
}

TEST(Navmesh, DoesNotSlipBetweenWallsThatMeetAtACorner) {
  EXPECT_EQ(nav::Search().find(nav::Mesh(Map::from_rows({".#", "#."})), {{0, 0}, {1, 1}}).status,
            nav::Status::unreachable);
}

TEST(Navmesh, ADiscKeepsClearAndTakesTheShortestWay) {
  nav::Search search;
  int bent = 0;
  for_seeds(amount(120, 3000), [&](Random& random) {
    Map map(random.between(4, 11), random.between(4, 11));
    for (int walls = random.between(1, 12); walls > 0; --walls) map.paint(random_cell(random, map), wall);
    const nav::Mesh mesh(map);
    const double radius = random.pick(std::array{0.1, 0.3, 0.5, 0.6, 0.75, 1.0, 1.2});
    for (int query = 0; query < 4; ++query) {
      const Vec2 start = centre_of(random_cell(random, map));
      const Vec2 goal = centre_of(random_cell(random, map));
      SCOPED_TRACE(cat(start.x, ",", start.y, " to ", goal.x, ",", goal.y, " radius ", radius));
      const double longest = nearly_shortest_for_disc(map, start, goal, radius);
      const nav::Path& path = search.find(mesh, {start, goal, radius});
      if (path.status != nav::Status::found) {
        EXPECT_FALSE(std::isfinite(longest));
        continue;
      }
      EXPECT_LE(path.length, longest * 1.001 + 1e-9);
      EXPECT_EQ(path.points.front(), start);
      EXPECT_EQ(path.points.back(), goal);
      for (std::size_t i = 1; i < path.points.size(); ++i)
        EXPECT_GE(clearance_of(map, path.points[i - 1], path.points[i]), radius - 1e-6);
      bent += path.points.size() > 2 ? 1 : 0;
    }
  });
  EXPECT_GT(bent, 40);
}

TEST(Navmesh, AThinDiscGoesAsAPointDoesAcrossTiles) {
  nav::Search search;
  for_seeds(amount(25, 500), [&search](Random& random) {
    const nav::Mesh mesh(map_of_several_tiles(random));
    const Vec2 start = centre_of(random_cell(random, mesh.map()));
    const Vec2 goal = centre_of(random_cell(random, mesh.map()));
    const nav::Path point = search.find(mesh, {start, goal});
    const nav::Path& disc = search.find(mesh, {start, goal, 1e-4});
    ASSERT_EQ(disc.status, point.status);
    EXPECT_NEAR(disc.length, point.length, 0.01);
  });
}

TEST(Navmesh, AnEditRebuildsOnlyTheTilesNearItAndLeavesTheOldMesh) {
  Map map = generate_map({.width = 200, .height = 200});
  nav::Mesh mesh(map);
  Random random(1);
  for (int edit = 0; edit < 40; ++edit) {
    const nav::Mesh before = mesh;
    const std::string text_before = before.obj_text();
    const Cell cell =
        edit % 2 == 0 ? random_cell(random, map) : Cell{random.between(62, 65), random.between(62, 65)};
    map.paint(cell, map.is_open(cell) ? wall : ground);
    mesh = before.updated(map);
    ASSERT_GE(mesh.tiles_built(), 1);
    ASSERT_LE(mesh.tiles_built(), 4);
    const nav::Mesh fresh(map);
    ASSERT_EQ(mesh.obj_text(), fresh.obj_text());
    const nav::Request request{centre_of(*map.nearest_open({2, 2})),
                               centre_of(*map.nearest_open({150, 150}))};
    ASSERT_EQ(nav::Search().find(mesh, request).points, nav::Search().find(fresh, request).points);
    ASSERT_EQ(before.obj_text(), text_before);
  }
}

TEST(Navmesh, ExportsFacesThatLookUp) {
  const nav::Mesh mesh(Map::from_rows({"....", ".#..", "...."}));
  std::istringstream text(mesh.obj_text());
  std::vector<Vec2> corners;
  double area = 0;
  for (std::string line; std::getline(text, line);) {
    std::istringstream words(line.substr(1));
    if (double height = 0; line[0] == 'v') words >> corners.emplace_back().x >> height >> corners.back().y;
    if (line[0] != 'f') continue;
    const std::vector<int> face{std::istream_iterator<int>(words), {}};
    for (std::size_t i = 0; i < face.size(); ++i)
      area += cross(corners.at(face[(i + 1) % face.size()] - 1), corners.at(face[i] - 1)) / 2;
  }
  EXPECT_EQ(area, 11);
}

}  // namespace
}  // namespace sandpit::test
