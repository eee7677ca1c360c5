#include <filesystem>
#include <thread>

#include "app/editor/model/engine.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace app::editor;

TEST(Scoreboard, TwoEditorsAtOnceLoseNoneOfTheBest) {
  const TemporaryFolder folder;
  const Scoreboard board(folder / "scores");
  const sim::Document replay = document_of("space-monster");
  const auto add_every_other = [&](int first) {
    for (int score = first; score < 30; score += 2)
      board.add({.scene = "space-monster", .score = score}, replay);
  };
  {
    const std::jthread one(add_every_other, 0);
    const std::jthread other(add_every_other, 1);
  }
  board.add({.scene = "space-monster", .score = 1, .marks = {"rewound"}}, replay);
  folder.write("scores/torn.score.json", "{\"format\":");
  Warnings warnings;
  const std::vector<Score> scores = board.list("space-monster", warnings);
  ASSERT_EQ(scores.size(), Scoreboard::kept + 1);
  for (std::size_t i = 0; i < Scoreboard::kept; ++i) {
    EXPECT_EQ(scores[i].score, 29 - i);
    EXPECT_TRUE(std::filesystem::exists(scores[i].replay));
  }
  EXPECT_TRUE(has_text(join(warnings), "torn.score.json"));
}

/// Drifts until it is eaten.
std::vector<Score> scores_of(const std::function<void(Engine&)>& meddle) {
  Engine engine(document_of("space-monster"), 1 << 24);
  std::vector<Score> scores;
  engine.on_score([&scores](const Score& score, const sim::Document&) { scores.push_back(score); });
  const auto play_to = [&engine](sim::Tick tick) {
    engine.set_speed(flat_out);
    engine.play(true);
    while (engine.timeline().tick() < tick) engine.advance([] { return false; });
  };
  meddle(engine);
  play_to(3000);
  engine.seek(0);  // Watching it again is no new game.
  engine.advance([] { return false; });
  play_to(3000);
  return scores;
}

TEST(Scoreboard, MarksChangedAndRewoundGames) {
  const auto stand = [](Engine& engine) {
    engine.edit(sim::command("steer", {{"direction", value_of(Vec2{0.25, 0.125})}}), 0);
  };
  const auto marks = [](const std::vector<Score>& scores) {
    return scores.size() == 1 ? join(scores[0].marks) : cat(scores.size(), " scores");
  };
  EXPECT_EQ(marks(scores_of([](Engine&) {})), "0 scores");
  EXPECT_EQ(marks(scores_of(stand)), "");
  EXPECT_EQ(marks(scores_of([&](Engine& engine) {
              stand(engine);
              engine.edit(sim::set_command("dash_cost", 0.1), 0);
            })),
            "changed");
  EXPECT_EQ(marks(scores_of([&](Engine& engine) {
              stand(engine);
              for (const sim::Tick tick : {50, 20}) {
                engine.seek(tick);
                engine.advance([] { return false; });
              }
            })),
            "rewound");
}

}  // namespace
}  // namespace sandpit::test
