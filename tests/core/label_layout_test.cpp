#include "sandpit/core/draw/label_layout.hpp"

#include <map>

#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

const sim::LabelSurface page{
    .area = {{0, 0}, {400, 300}},
    .in_pixels = [](Vec2 cells) { return cells * 10; },
    .zoom = 10,
    .size_of =
        [](const sim::Label& label) { return Vec2{7.0 * static_cast<double>(label.text.size()), 14}; }};

bool share_room(Bounds a, Bounds b) {
  return std::max(a.min.x, b.min.x) < std::min(a.max.x, b.max.x) &&
         std::max(a.min.y, b.min.y) < std::min(a.max.y, b.max.y);
}

TEST(Labels, NoneLiesOnAnotherOrOnAnAgentOrOffThePicture) {
  std::size_t placed_in_all = 0;
  for_seeds(300, [&](Random& random) {
    const auto somewhere = [&random] { return Vec2{random.uniform(0, 40), random.uniform(0, 30)}; };
    sim::Picture picture;
    picture.layers.resize(3);
    for (int i = random.below(60); i > 0; --i)
      picture.bodies.push_back({i, somewhere(), random.uniform(0.2, 1)});
    for (int i = random.below(80); i > 0; --i)
      picture.layers[random.below(3)].labels.push_back(
          {.at = somewhere(), .text = std::string(random.between(1, 20), 'x'), .boxed = random.chance(0.3)});
    const std::vector<sim::PlacedLabel> placed = sim::place_labels(picture, page);
    placed_in_all += placed.size();
    for (const sim::PlacedLabel& one : placed) {
      ASSERT_TRUE(page.area.grown(1e-9).contains(one.box.min) && page.area.grown(1e-9).contains(one.box.max));
      for (const sim::PlacedLabel& other : placed)
        ASSERT_TRUE(&one == &other || !share_room(one.box, other.box));
      for (const sim::Picture::Body& body : picture.bodies)
        ASSERT_FALSE(share_room(one.box, Bounds{body.at * 10, body.at * 10}.grown(body.radius * 10)));
    }
  });
  EXPECT_GT(placed_in_all, 6000U);
}

TEST(Labels, OneInTheWayMovesAsideAndAFigureGivesWay) {
  sim::Picture picture;
  picture.layers.resize(2);
  picture.layers[0].labels = {{.at = {20, 15}, .text = "lower"},
                              {.at = {5, 5}, .text = "7", .is_figure = true}};
  picture.layers[1].labels = {{.at = {20, 15}, .text = "upper"},
                              {.at = {5, 5}, .text = "8", .is_figure = true}};
  std::map<std::string, Vec2> centres;
  for (const sim::PlacedLabel& one : sim::place_labels(picture, page))
    centres[one.label->text] = one.box.centre();
  EXPECT_EQ(centres.at("upper"), (Vec2{200, 150}));
  EXPECT_LT(distance(centres.at("lower"), {200, 150}), 20);
  EXPECT_EQ(centres.at("8"), (Vec2{50, 50}));
  EXPECT_FALSE(centres.contains("7"));

  const std::vector<float> only_the_lower{1, 0};
  EXPECT_EQ(sim::place_labels(picture, page, only_the_lower).at(0).label->text, "7");
}

}  // namespace
}  // namespace sandpit::test
