#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/png.hpp"
#include "sandpit/core/lab/results.hpp"
#include "tests/ui/driver.hpp"

namespace sandpit::test {
namespace {

TEST_F(EditorTest, RunsASweepAndOpensARow) {
  const std::string experiment =
      home.write("experiment.json", R"({"format":"sandpit.experiment","version":1,"metric":"alignment",
      "vary":{"speed":[2,5]},"seeds":3,"ticks":90,"scene":{"scene":"swarm","params":{"agents":40}}})");
  const std::vector<lab::Row> rows = lab::Results::parse(sandpit({"sweep", experiment}).out).rows;
  start({experiment});
  click("button:Run");
  wait_until([this] { return shows("button:Setup") && shows("dot:highest"); });
  click("dot:highest");
  wait_until([this] { return state("tick") == Value(90); });
  EXPECT_EQ(state("hash").as_text(),
            hex_text(std::ranges::max(rows, {}, [](const lab::Row& row) { return row.metrics[1]; }).hash));

  click("tab:experiments");
  click("button:Table");
  click("column:seed");
  EXPECT_LT(bounds("row:run 4").min.y, bounds("row:run 2").min.y);
  click("row:run 5");
  wait_until([&] { return state("hash").as_text() == hex_text(rows[4].hash); });
}

TEST_F(EditorTest, ForksChangesAValueAndFindsTheFirstDifference) {
  start({"swarm"});
  key("shift+Right");
  key("ctrl+p");
  enter("fork here");
  key("ctrl+p");
  enter("predator");
  click("value:predator");
  key("shift+Right");
  EXPECT_EQ(state("tick"), Value(120));
  click("button:First difference");
  EXPECT_EQ(state("tick"), Value(60));
}

TEST_F(EditorTest, CapturesWhatTheViewportShows) {
  start({"astar"});
  key("ctrl+shift+p");
  enter(home / "shot.png");
  wait_until([this] { return io::file_exists(home / "shot.png"); });
  const Map bright = io::parse_png_map(io::read_file(home / "shot.png"), 80);
  EXPECT_NEAR(bright.width(), bounds("pane:viewport").size().x, 2);
  const std::vector<Terrain> pixels = bright.cells();
  EXPECT_GT(std::ranges::count(pixels, ground), 5000);
  EXPECT_GT(std::ranges::count(pixels, wall), 5000);

  Process film(
      sandpit_command({"render", "swarm", "--ticks", "30", "--size", "200x120", "-o", home / "film.gif"}),
      {display()});
  ASSERT_EQ(film.wait(), 0) << film.err();
  const std::string gif = io::read_file(home / "film.gif");
  EXPECT_TRUE(gif.starts_with("GIF89a\xC8"));
  int frames = 0;  // Each has a graphic control block.
  for (std::size_t at = 0; (at = gif.find("\x21\xF9\x04", at + 1)) != std::string::npos;) ++frames;
  EXPECT_EQ(frames, 11);
}

}  // namespace
}  // namespace sandpit::test
