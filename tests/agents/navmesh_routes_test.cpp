#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/path/refine.hpp"
#include "tests/agents/trials.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

TEST(NavmeshRoutes, AreNoLongerThanTheGridsAndHaveAPointEveryCell) {
  int shorter = 0;
  for_seeds(amount(60, 1000), [&shorter](Random& random) {
    agents::Router router;
    router.set_map(random_map(random, 30));
    const agents::Router::Request request{centre_of(random_cell(random, router.map())),
                                          centre_of(random_cell(random, router.map())), 0.3};
    const auto on_mesh = router.search_mesh(request);
    if (!on_mesh) return;
    const double saved =
        path::polyline_length(router.search(request).points) - path::polyline_length(on_mesh->points);
    EXPECT_GE(saved, -1e-3);
    shorter += saved > 0.1 ? 1 : 0;
    for (std::size_t i = 1; i < on_mesh->points.size(); ++i)
      EXPECT_LE(distance(on_mesh->points[i - 1], on_mesh->points[i]), 1 + 1e-9);
  });
  EXPECT_GT(shorter, 10);
}

TEST(NavmeshRoutes, AllArriveInTheDeadlockTrials) {
  SKIP_UNDER_SANITIZERS();
  for (const TrialKind& kind : trial_kinds()) {
    SCOPED_TRACE(kind.name);
    for_seeds(kind.is_large ? amount(1, 5) : amount(3, 50), [&kind](Random& random) {
      Trial trial = kind.make(random);
      const TrialResult result = run_trial(trial, {.routing = agents::Routing::navmesh});
      EXPECT_EQ(result.latecomers, 0);
      EXPECT_LE(result.deepest_in_wall, 2 * agents::wall_slack + 1e-9);
    });
  }
}

}  // namespace
}  // namespace sandpit::test
