#include "sandpit/core/record/recording.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "sandpit/core/sim/world.hpp"
#include "tests/fuzz/fuzz.hpp"

/// Recordings, .btlog and .db3 alike, since a file's content says which it is. Only the seeds differ.
void sandpit::fuzz::try_input(const std::string& bytes) {
  constexpr sim::Tick most_frames = 5000;  // A few compressed bytes can hold millions.
  constexpr sim::Tick most_looks = 8;
  // The readers seek, so they need a real file.
  static const std::string path = std::filesystem::temp_directory_path() / cat("sandpit-fuzz-", getpid());
  std::ofstream(path, std::ios::binary) << bytes;
  std::optional<sim::Document> document;
  accepts([&] { document = record::open_recording(path); });
  if (document) accepts([&] { document->setup.tape->read_to(most_frames, {}); });
  std::filesystem::remove(path);
  if (!document) return;

  sim::Tape& tape = *document->setup.tape;
  const sim::Tick last = tape.extent().last();
  const std::uint64_t first_hash = tape.world_at(0)->hash();
  sim::Scratch scratch;
  for (sim::Tick tick = last; tick >= 0; tick -= last / most_looks + 1) {
    std::unique_ptr<sim::World> world;
    insist(accepts([&] { world = tape.world_at(tick); }), "a frame that was indexed can be read");
    const sim::View view{.layers = std::vector<bool>(world->info().layers.size(), true)};
    world->draw(view, scratch);
    world->inspect(view, scratch);
    world->hash();
  }
  insist(tape.world_at(0)->hash() == first_hash, "a frame is the same after a seek");
}
