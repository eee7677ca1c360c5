#include "sandpit/core/grid/clearance.hpp"
#include "sandpit/core/path/refine.hpp"
#include "tests/navigation/disc_search.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test::tangents {
namespace {

/// Of sparse walls, so that wide discs find ways too; often across a tile's border.
Map scattered_map(Random& random, double radius) {
  Map map(random.chance(0.3) ? random.between(66, 80) : random.between(6, 30), random.between(6, 30));
  const double share = random.uniform(0.01, 0.3) / std::max(4 * radius * radius, 1.0);
  for (const Cell cell : all_cells(map)) {
    if (!random.chance(share)) continue;
    const Cell way = random.pick(directions);
    for (int i = random.chance(0.7) ? 0 : random.below(6); i >= 0; --i) map.paint(cell + way * i, wall);
  }
  return map;
}

double random_radius(Random& random) {
  return random.chance(0.5) ? random.pick(std::array{0.0, 0.25, 0.4, 0.5, std::numbers::sqrt2 / 2, 1.0, 1.5})
                            : random.uniform(0.01, random.chance(0.5) ? 0.5 : 2.2);
}

nav::Request random_request(Random& random, const Map& map, double radius) {
  const auto point = [&] {
    const double off = random.chance(0.5) ? 0 : 0.49;
    return centre_of(random_cell(random, map)) + Vec2{random.uniform(-off, off), random.uniform(-off, off)};
  };
  return {point(), point(), radius};
}

/// Below 0 if there is none.
double exact_length(const nav::Mesh& mesh, const nav::Request& request) {
  nav::Path path{nav::Status::searching};
  if (request.radius == 0) {
    path = nav::Search().find(mesh, request);
  } else {
    nav::detail::DiscSearch oracle;
    oracle.start(mesh, request);
    oracle.advance(std::numeric_limits<std::int64_t>::max(), path);
  }
  return path.status == nav::Status::found ? path::polyline_length(path.points) : -1;
}

TEST(Tangents, GiveTheOraclesLengthsWithLandmarksAndWithoutThroughEdits) {
  int bent = 0;
  for_seeds(amount(150, 20'000), [&](Random& random) {
    const double radius = random_radius(random);
    Map map = scattered_map(random, radius);
    nav::Mesh mesh(map);
    nav::Search lazy;
    nav::Search prepared;
    for (int edit = 0; edit < 4; ++edit) {
      prepared.prepare(mesh, radius);
      for (int query = 0; query < 8; ++query) {
        const nav::Request request = random_request(random, map, radius);
        const nav::Path fresh = nav::Search().find(mesh, request);
        if (fresh.status == nav::Status::start_blocked || fresh.status == nav::Status::goal_blocked) continue;
        const double exact = exact_length(mesh, request);
        for (nav::Search* search : {&lazy, &prepared}) {
          const nav::Path& path = search->find(mesh, request);
          // The two draw their polygons round an arc in pieces of different sizes.
          ASSERT_NEAR(path.status == nav::Status::found ? path.length : -1, exact,
                      1e-6 + 2e-4 * radius * static_cast<double>(path.points.size()))
              << "radius " << radius;
          for (std::size_t i = 1; i < path.points.size() && radius > 0; ++i)
            ASSERT_FALSE(comes_near_wall(map, path.points[i - 1], path.points[i], radius * (1 - 2e-3)));
        }
        // What is cached changes nothing, so that a scene's hash cannot depend on it.
        const nav::Path& again = prepared.find(mesh, {request.start, request.goal, radius, false});
        ASSERT_EQ(again.points, fresh.points);
        ASSERT_EQ(again.expanded, fresh.expanded);
        bent += fresh.points.size() > 3 ? 1 : 0;
      }
      for (int i = random.between(1, 4); i > 0; --i) {
        const Cell cell = random_cell(random, map);
        map.paint(cell, map.is_open(cell) ? wall : ground);
      }
      mesh = mesh.updated(map);
    }
  });
  EXPECT_GT(bent, 500);
}

TEST(Tangents, OfOnePillarAreItsFourSides) {
  Map map(9, 9);
  map.paint({4, 4}, wall);
  const auto lines = nav::Search().tangents_in(nav::Mesh(map), 0.25, map.bounds(), 100);
  ASSERT_EQ(lines.size(), 4);
  for (const auto& [from, to] : lines) EXPECT_NEAR(distance(lerp(from, to, 0.5), {4, 4}), 0.75, 1e-9);
}

}  // namespace
}  // namespace sandpit::test::tangents
