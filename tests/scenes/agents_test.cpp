#include <map>

#include "sandpit/core/lab/difference.hpp"
#include "sandpit/core/sim/trails.hpp"
#include "tests/support/support.hpp"

/// What the scenes say of their agents and their state.
namespace sandpit::test {
namespace {

struct Motion {
  Vec2 position;
  Vec2 velocity;
};

std::map<int, Motion> motions_of(sim::Timeline& timeline) {
  std::map<int, Motion> motions;
  timeline.world().visit_agents(timeline.scratch(), [&motions](const sim::Agent& agent) {
    EXPECT_TRUE(motions.emplace(agent.id, Motion{agent.position, agent.velocity}).second)
        << "id " << agent.id;
    EXPECT_FALSE(agent.name.empty());
  });
  return motions;
}

TEST(Agents, KeepTheirIdsAndMoveAsFastAsTheySay) {
  for (const sim::SceneType* scene : catalog().scenes) {
    SCOPED_TRACE(scene->info.name);
    sim::Timeline timeline(sim::Document::of(*scene));
    double travelled = 0;
    double unexplained = 0;
    auto before = motions_of(timeline);
    ASSERT_FALSE(before.empty());
    while (timeline.tick() < 120) {
      timeline.step();
      const auto after = motions_of(timeline);
      for (const auto& [id, now] : after) {
        if (!before.contains(id)) continue;
        const Vec2 step = now.position - before[id].position;
        ASSERT_LT(length(step), 1) << "agent " << id;
        travelled += length(step);
        unexplained += length(step - now.velocity * sim::tick_seconds);
      }
      before = after;
    }
    EXPECT_LE(unexplained, 0.15 * travelled);
  }
}

std::string trails_text(sim::Trails& trails, sim::Timeline& timeline) {
  const sim::Picture picture = trails.draw(timeline, {});
  std::string text;
  for (const sim::Shape& line : picture.layers.at(*timeline.world().info().trails_layer).shapes)
    text += cat(line.x, ",", line.y, " ", line.u, ",", line.v, " ", line.alpha, "\n");
  return text;
}

TEST(Trails, DependOnlyOnTheTickHoweverItWasReached) {
  SKIP_UNDER_SANITIZERS();
  for_seeds(amount(4, 40), [](Random& random) {
    sim::Timeline timeline(document_of("swarm", {{"agents", 5}}));
    sim::Trails trails;
    for (int move = 0; move < 30; ++move) {
      if (random.chance(0.4)) timeline.seek(timeline.tick() + random.between(-150, 250));
      for (int steps = random.between(1, 12); steps > 0; --steps) {
        timeline.step();
        trails.record(timeline);
      }
      if (random.chance(0.2)) {
        timeline.append(event_of(timeline.world().info(), R"({"type": "add", "at": [5, 5], "count": 1})"));
        trails.forget_from(timeline.tick());
      }
      sim::Timeline replay(timeline.document(), {}, 0);
      replay.seek(timeline.tick());
      sim::Trails fresh;
      const std::string drawn = trails_text(trails, timeline);
      ASSERT_EQ(drawn, trails_text(fresh, replay));
      ASSERT_FALSE(drawn.empty());
      ASSERT_EQ(timeline.world().hash(), replay.world().hash());
    }
  });
}

std::string inspection_text(sim::Timeline& timeline, const sim::View& view = {}) {
  std::string text;
  for (const sim::Section& section : timeline.world().inspect(view, timeline.scratch()).sections) {
    text += cat(section.title, ": ", section.text, "\n");
    for (const auto& [name, value] : section.rows) text += cat(name, " = ", value, "\n");
  }
  return text;
}

TEST(Inspector, ASearchThatIsWatchedKeepsItsEndToItself) {
  sim::Timeline timeline(document_of("astar", {{"watch", true}, {"weight", 2}}));
  timeline.seek(3);
  EXPECT_TRUE(has_text(inspection_text(timeline), "under way"));
  EXPECT_FALSE(has_text(inspection_text(timeline), "Cost ="));
  timeline.seek(std::llround(metric(timeline, "expanded")));
  sim::Timeline best(document_of("astar"));
  const double excess = 100 * (metric(timeline, "cost") / metric(best, "cost") - 1);
  ASSERT_GT(excess, 0);
  EXPECT_TRUE(has_text(inspection_text(timeline), cat("Excess = ", fixed_text(excess, 2), "%")));
}

TEST(Inspector, ACellOfASwarmIsInspectedInEveryModel) {
  for (const char* model : {"flock", "vector-map", "pheromones", "continuum"}) {
    sim::Timeline timeline(document_of("swarm", {{"model", model}}));
    EXPECT_TRUE(has_text(inspection_text(timeline, {.selection = sim::Selection{{3, 4}}}), "Cell 3, 4"))
        << model;
  }
}

TEST(WhatIf, ShowsASwarmsPlacesInCells) {
  sim::Timeline a(document_of("swarm", {{"agents", 1}}, 1));
  const sim::Timeline b(document_of("swarm", {{"agents", 1}}, 2));
  const std::vector<lab::Difference> fields = lab::differing_fields(a.world(), b.world());
  const auto x = std::ranges::find(fields, "agents.x", &lab::Difference::field);
  ASSERT_NE(x, fields.end());
  EXPECT_NEAR(*parse_number(x->a), motions_of(a).at(0).position.x, 1e-3);
}

}  // namespace
}  // namespace sandpit::test
