#include <sandpit/sandpit.h>

#include <filesystem>
#include <random>

#include "sandpit/core/io/json.hpp"
#include "sandpit/core/platform/signals.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/guards.hpp"

namespace sandpit::bench {
namespace {

using World = std::unique_ptr<sandpit_world, void (*)(sandpit_world*)>;

World world_of(const test::Level& level, const char* recording = nullptr) {
  const std::string text = io::json_text(level.file());
  const char* content = text.c_str();
  const sandpit_options options{.record = recording, .texts = &content};
  World world(sandpit_open("guards.json", &options), sandpit_close);
  check(world != nullptr, sandpit_error());
  return world;
}

std::string microseconds(double seconds) { return fixed_text(seconds * 1e6, 0); }

/// Each form in turn runs the same stretch of ticks, so that other work on the machine falls on all alike.
Names cost_row(int guards, int side) {
  constexpr int stretch = 20;
  const int stretches = is_quick() ? 2 : 150;
  const test::Level level = guarded_level(guards, side);
  const std::unique_ptr<sim::World> bare = sim::Timeline(level.document(), {}, 0).world().clone();
  sim::Scratch scratch;
  const World world = world_of(level);
  std::vector<char> buffer(std::size_t{1} << 24);
  std::size_t size = 0;
  std::array<double, 4> seconds{};  // Bare, through the API, a snapshot, and a restore.
  const auto time = [&](std::size_t part, int repeats, const auto& work) {
    const Stopwatch watch;
    for (int i = 0; i < repeats; ++i) work();
    seconds[part] += watch.seconds() / repeats / stretches;
  };
  bare->step(scratch);  // Which makes the tables.
  sandpit_step(world.get(), 1);
  for (int round = 0; round < stretches; ++round) {
    time(0, stretch, [&] { bare->step(scratch); });
    time(1, stretch, [&] {
      sandpit_step(world.get(), 1);
      for (sandpit_event event; sandpit_next_event(world.get(), &event) != 0;) continue;
    });
  }
  // As in rollback netcode: after each tick.
  for (int round = 0; round < stretches; ++round) {
    bare->step(scratch);
    sandpit_step(world.get(), 1);
    time(2, 1, [&] { size = sandpit_snapshot(world.get(), buffer.data(), buffer.size()); });
    time(3, 1, [&] {
      check(sandpit_restore(world.get(), buffer.data(), size) == SANDPIT_OK, "the snapshot is restored");
    });
  }
  check(sandpit_hash(world.get()) == bare->hash(), "the C API gives the scene's hash");
  const double save = best_seconds(3, [&] { sandpit_save(world.get(), buffer.data(), buffer.size()); });
  return {cat(guards),
          microseconds(seconds[0]),
          microseconds(seconds[1]),
          fixed_text(seconds[1] / seconds[0], 3),
          microseconds(seconds[2]),
          microseconds(seconds[3]),
          fixed_text((seconds[2] + seconds[3]) / seconds[0], 2),
          cat(size >> 10),
          fixed_text(save * 1e3, 1)};
}

Names recording_row(int guards, int side) {
  const int ticks = is_quick() ? 2 : 300;
  const platform::TemporaryName file(
      (std::filesystem::temp_directory_path() / cat("sandpit-bench-", std::random_device()(), ".jsonl"))
          .string());
  const World world = world_of(guarded_level(guards, side), file.path().c_str());
  const double seconds = best_seconds(1, [&] {
    for (int tick = 0; tick < ticks; ++tick) sandpit_step(world.get(), 1);
  });
  return {cat(guards), fixed_text(seconds * 1e3 / ticks, 2),
          cat(std::filesystem::file_size(file.path()) / ticks >> 10)};
}

}  // namespace

void c_api() {
  print_table("Guards through the C API, in microseconds",
              {{"Guards", "A bare tick", "Through the API", "Ratio", "Snapshot", "Restore", "Both, in ticks",
                "KiB", "A save, ms"},
               cost_row(200, 81),
               cost_row(is_quick() ? 20 : 2000, 256)});
  print_table("The same while it is recorded",
              {{"Guards", "ms a tick", "KiB a tick"}, recording_row(10, 32), recording_row(200, 81)});
}

}  // namespace sandpit::bench
