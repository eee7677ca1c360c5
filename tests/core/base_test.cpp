#include "sandpit/core/base/params.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

TEST(Text, SuggestsTheNearestName) {
  EXPECT_TRUE(has_text(unknown_name("scene", "astr", {"swarm", "astar"}), "did you mean \"astar\""));
  EXPECT_TRUE(
      has_text(unknown_name("scene", "hide", {"swarm", "hide-and-seek"}), "did you mean \"hide-and-seek\""));
}

TEST(Text, QuotesControlCharactersAndBrokenUtf8) { EXPECT_EQ(quote("é\x1b[0m\xff"), "\"é\\x1b[0m\\xff\""); }

TEST(Text, ReadsOnlyWholeFiniteNumbers) {
  EXPECT_EQ(parse_integer(" 3.0 "), 3);
  for (const char* bad : {"", "3.5", "3x", "nan", "inf", "1e999", "+-1"})
    EXPECT_FALSE(parse_integer(bad)) << bad;
}

TEST(Text, Base64MatchesKnownValuesAndRoundTrips) {
  EXPECT_EQ(to_base64("fooba"), "Zm9vYmE=");
  for_seeds(50, [](Random& random) {
    std::string bytes(random.below(20), ' ');
    for (char& byte : bytes) byte = static_cast<char>(random.next());
    EXPECT_EQ(from_base64(to_base64(bytes)), bytes);
  });
}

TEST(Elementary, AgreesWithTheCLibrary) {
  for_seeds(2000, [](Random& random) {
    const double x = random.uniform(-30, 30);
    const double y = random.uniform(-30, 30);
    EXPECT_NEAR(math::direction(x).x, std::cos(x), 1e-13);
    EXPECT_NEAR(math::direction(x).y, std::sin(x), 1e-13);
    EXPECT_NEAR(math::angle_of({x, y}), std::atan2(y, x), 1e-13);
    EXPECT_NEAR(math::exp(x) / std::exp(x), 1, 1e-13);
  });
  EXPECT_EQ(math::direction_degrees(-270), (Vec2{0, 1}));
}

struct Sample {
  enum class Mode : std::uint8_t { slow, fast };
  int count = 3;
  Mode mode = Mode::fast;
  Cell at{1, 2};

  void declare(Declarer& param) {
    param(count, {.name = "count", .min = 1, .max = 9});
    param(mode, {.name = "mode", .choices = {"slow", "fast"}});
    param(at, {.name = "at"});
  }
};

TEST(Params, OneDeclarationListsParsesAndFills) {
  const ParamSpecs specs = Declarer::specs_of<Sample>();
  EXPECT_EQ(specs[1].default_value.as_text(), "fast");
  const auto filled =
      Declarer::fill<Sample>({specs[0].parse("7.0"), specs[1].parse("slow"), specs[2].parse("4, 5")});
  EXPECT_EQ(filled.count, 7);
  EXPECT_EQ(filled.mode, Sample::Mode::slow);
  EXPECT_EQ(filled.at, (Cell{4, 5}));
  EXPECT_EQ(error_of([&] { specs[0].parse("10"); }), "count: 10 is outside the range 1 to 9");
  EXPECT_EQ(error_of([&] { specs[0].parse("1,5"); }), "count: expected a whole number, found \"1,5\"");
  EXPECT_TRUE(has_text(error_of([&] { specs[1].parse("fsat"); }), "did you mean \"fast\""));
}

}  // namespace
}  // namespace sandpit::test
