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

  click("workspace:lab");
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

  key("ctrl+p");
  enter("save the original");
  enter(home / "original.json");
  key("ctrl+s");
  enter(home / "fork.json");
  key("ctrl+shift+p");
  enter(home / "both.png");
  wait_until([this] { return io::file_exists(home / "both.png"); });
  EXPECT_EQ(sandpit({"diff", home / "original.json", home / "fork.json", "--ticks", "0"}).json().at("tick"),
            Value(60));
  EXPECT_NEAR(io::parse_png_map(io::read_file(home / "both.png"), 80).width(),
              bounds("pane:viewport").size().x, 2);
}

TEST_F(EditorTest, RendersComparisonsAndTrees) {
  const auto picture = [this](Names arguments) {
    arguments.insert(arguments.begin(), "render");
    arguments.insert(arguments.end(), {"--size", "402x160", "-o", home / "shot.png"});
    Process render(sandpit_command(arguments), {display()});
    EXPECT_EQ(render.wait(), 0) << render.err();
    return io::parse_png_map(io::read_file(home / "shot.png"), 80);
  };
  const auto top_left = [](const Map& whole) { return whole.resized(200, 120); };
  const Map same = picture({"swarm", "--ticks", "9", "--beside", "swarm"});
  const Map other = picture({"swarm", "--ticks", "9", "--beside", "swarm", "--seed", "2"});
  EXPECT_EQ(top_left(same), top_left(other));
  EXPECT_NE(same, other);
  EXPECT_NE(picture({"swarm", "--ticks", "9", "--seed", "2", "--ghost", "swarm"}),
            picture({"swarm", "--ticks", "9", "--seed", "2"}));
  EXPECT_EQ(picture({"tree-lab", "--ticks", "9"}),
            picture({"tree-lab", "--ticks", "9", "--graph", "main", "--layers", "results", "--save",
                     home / "at.json"}));
  EXPECT_EQ(picture({"tree-lab", "--ticks", "9"}), picture({home / "at.json", "--ticks", "0"}));
  EXPECT_NE(picture({"tree-lab", "--ticks", "9"}),
            picture({"tree-lab", "--ticks", "9", "--layers", "results"}));
}

TEST(Render, RefusesOptionsThatItWouldIgnore) {
  const TemporaryFolder folder;
  EXPECT_TRUE(has_text(sandpit({"render", "evaporation", "--seed", "2", "-o", folder / "a.png"}).err,
                       "--seed is for a scene"));
  EXPECT_TRUE(
      has_text(sandpit({"render", "astar", "--ticks", "1", "--histogram", "-o", folder / "a.png"}).err,
               "--histogram is for an experiment"));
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

TEST(Render, APictureOfASceneNeedsNoDisplay) {
  const TemporaryFolder folder;
  const std::string map = folder.write("halves.txt", "##..\n##..\n##..\n");
  Process render({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", sandpit_command({})[0], "render",
                  "playground", "--map", map, "--size", "400x300", "-o", folder / "a.png"});
  ASSERT_EQ(render.wait(), 0) << render.err();
  const io::Image image = io::parse_png(io::read_file(folder / "a.png"));
  ASSERT_EQ(image.size, (Cell{400, 300}));
  const auto red_at = [&image](std::size_t x, std::size_t y) {
    return image.pixels[(y * 400 + x) * image.channels];
  };
  EXPECT_EQ(red_at(70, 150), red_at(150, 150));
  EXPECT_NE(red_at(150, 150), red_at(250, 150));
}

}  // namespace
}  // namespace sandpit::test
