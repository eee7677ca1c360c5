#include <malloc.h>

#include "tests/scenes/random_commands.hpp"

namespace sandpit::test {
namespace {

/// A million ticks over all the scenes under `./test.sh --long`. Only the list of events may grow.
TEST(Soak, RandomCommandsRunInFlatMemory) {
  SKIP_UNDER_SANITIZERS();
  constexpr std::size_t budget = 4 << 20;
  constexpr std::int64_t bytes_an_event = 1000;
  constexpr std::int64_t caches = 4 << 20;
  const auto heap = [] { return static_cast<std::int64_t>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  const sim::Tick ticks = amount(7000, 1'000'000) / std::ssize(catalog().scenes) + 1;
  for (const sim::SceneType* scene : catalog().scenes) {
    Random random(1);
    sim::Timeline timeline(capped(sim::Document::of(*scene)), [](const std::string&) {}, budget);
    std::int64_t halfway = 0;
    for (sim::Tick tick = 1; tick <= ticks; ++tick) {
      timeline.step();
      if (tick == ticks / 2) halfway = heap() - static_cast<std::int64_t>(timeline.keyframes().bytes());
      if (!random.chance(0.01)) continue;
      Warnings none;
      error_of([&] {
        timeline.append(scene->info.read_event(
            random_command(random, timeline.world(), timeline.scratch(), {{0, 0}, {40, 30}}), 0, none));
      });
      if (random.chance(0.1)) timeline.seek(tick - random.below(200));
      timeline.seek(tick);
    }
    const std::int64_t growth = heap() - static_cast<std::int64_t>(timeline.keyframes().bytes()) - halfway;
    EXPECT_LE(timeline.keyframes().bytes(), budget);
    EXPECT_LT(growth, caches + bytes_an_event * std::ssize(timeline.events()) / 2) << scene->info.name;
    if (amount(0, 1) == 1)
      std::cout << scene->info.name << " grew by " << growth / 1024 << " KiB over its last " << ticks / 2
                << " ticks\n";
  }
}

}  // namespace
}  // namespace sandpit::test
