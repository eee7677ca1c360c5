#include <set>

#include "tests/support/level.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using sim::Hue;
using sim::ShapeKind;

/// Those of the shapes that are centred there.
std::set<std::pair<ShapeKind, Hue>> drawn_at(sim::Timeline& timeline, Vec2 at) {
  std::set<std::pair<ShapeKind, Hue>> found;
  for (const sim::Layer& layer : timeline.world().draw({}, timeline.scratch()).layers) {
    for (const sim::Shape& shape : layer.shapes) {
      if (distance({shape.x, shape.y}, at) < 0.2) found.emplace(shape.kind, shape.hue);
    }
  }
  return found;
}

TEST(Appearance, ColoursAndLooksAreDrawnCopiedAndSaved) {
  sim::Timeline edited(
      Level(Map(16, 10))
          .event("zone", R"("name": "base", "from": [10, 2], "to": [12, 4], "colour": "orange")")
          .event("item", R"("name": "flag", "at": [6, 8], "colour": "purple")")
          .agent("ann", {2, 2}, "", R"("colour": "green", "look": "square")")
          .document());
  edited.seek(5);
  for (const char* event : {R"({"type": "copy", "name": "ann", "as": "bea", "by": [0, 4]})",
                            R"({"type": "property", "name": "ann", "property": "colour", "value": "red"})"})
    edited.append(event_of(edited.world().info(), event));
  sim::Timeline reopened(reloaded(edited.document()));
  reopened.seek(6);
  EXPECT_TRUE(drawn_at(reopened, {11, 3}).contains({ShapeKind::box, Hue::orange}));
  EXPECT_TRUE(drawn_at(reopened, {6, 8}).contains({ShapeKind::box, Hue::purple}));
  EXPECT_TRUE(drawn_at(reopened, {2, 2}).contains({ShapeKind::box, Hue::red}));
  EXPECT_TRUE(drawn_at(reopened, {2, 6}).contains({ShapeKind::box, Hue::green}));
}

}  // namespace
}  // namespace sandpit::test
