#include "sandpit/core/record/recording.hpp"

#include <malloc.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "sandpit/core/io/json.hpp"
#include "sandpit/core/math/random.hpp"
#include "sandpit/core/record/sandpit_record.h"
#include "sandpit/core/sim/timeline.hpp"
#include "tests/bench/bench.hpp"

namespace sandpit::bench {
namespace {

constexpr int recorded_agents = 100;
constexpr double bytes_a_megabyte = 1e6;

/// With all the digits that a game's floats have.
Vec2 recorded_place(std::int64_t frame, int id) {
  return {static_cast<float>(id * 1.37 + static_cast<double>(frame % 997) * 0.0131),
          static_cast<float>(static_cast<double>(frame) * 0.00071 + id * 0.29)};
}

void write_with_header(const std::string& path, std::int64_t frames) {
  sandpit_recorder* recorder = sandpit_record_open(path.c_str(), nullptr);
  for (std::int64_t frame = 0; frame < frames; ++frame) {
    for (int id = 0; id < recorded_agents; ++id) {
      const Vec2 at = recorded_place(frame, id);
      const std::array keys{sandpit_number("health", 100 - id), sandpit_flag("alert", id % 2)};
      const sandpit_agent agent{.id = id,
                                .name = "guard",
                                .x = at.x,
                                .y = at.y,
                                .state = "patrol",
                                .keys = keys.data(),
                                .key_count = 2};
      sandpit_record_agent(recorder, &agent);
    }
    sandpit_record_metric(recorder, "frame", static_cast<double>(frame));
    sandpit_record_frame(recorder, static_cast<double>(frame) / 60);
  }
  check(sandpit_record_has_failed(recorder) == 0, "the recording was written");
  sandpit_record_close(recorder);
}

/// What a game would do without the header, though with no escaping, and no lock around a frame.
void write_with_fprintf(const std::string& path, std::int64_t frames) {
  std::vector<char> buffer(std::size_t{1} << 16);
  std::FILE* file = std::fopen(path.c_str(), "wb");
  check(file != nullptr && std::setvbuf(file, buffer.data(), _IOFBF, buffer.size()) == 0, "the file opens");
  std::fputs("{\"format\":\"sandpit.recording\",\"version\":1}\n", file);
  for (std::int64_t frame = 0; frame < frames; ++frame) {
    std::fprintf(file, R"({"time":%.17g,"agents":[)", static_cast<double>(frame) / 60);
    for (int id = 0; id < recorded_agents; ++id) {
      const Vec2 at = recorded_place(frame, id);
      std::fprintf(
          file, R"(%s{"id":%d,"name":"%s","at":[%.17g,%.17g],"state":"%s","keys":{"health":%d,"alert":%s}})",
          id > 0 ? "," : "", id, "guard", at.x, at.y, "patrol", 100 - id, id % 2 == 1 ? "true" : "false");
    }
    std::fprintf(file, "],\"metrics\":{\"frame\":%d}}\n", static_cast<int>(frame));
    std::fflush(file);
  }
  std::fclose(file);
}

void time_writers(const std::string& path) {
  const std::int64_t frames = is_quick() ? 50 : 5000;
  std::vector<Names> rows{{"Writer", "ns an agent a frame"}};
  for (const auto& [name, write] :
       {std::pair("sandpit_record.h", &write_with_header), std::pair("fprintf", &write_with_fprintf)}) {
    double seconds = std::numeric_limits<double>::infinity();
    for (int trial = 0; trial < 5; ++trial) {
      std::filesystem::remove(path);  // Freeing the last trial's file is no part of writing.
      seconds = std::min(seconds, best_seconds(1, [&, run = write] { run(path, frames); }));
    }
    const auto tape = record::open_recording(path).value().setup.tape;
    tape->read_to(frames, {});
    check(tape->extent().frames == frames && tape->take_warnings().empty(), "every frame reads back");
    rows.push_back({name, fixed_text(seconds * 1e9 / static_cast<double>(frames * recorded_agents), 0)});
  }
  print_table("Writing 100 agents with a name, a place, a state and two keys; each frame is flushed", rows);
}

double resident_megabytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;  // The second is what is resident.
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / bytes_a_megabyte;
}

/// As the editor's engine would: go there, and draw it.
void show_frame(sim::Timeline& timeline, sim::Tick tick) {
  timeline.seek(tick);
  const sim::World& world = timeline.world();
  world.draw({.layers = std::vector<bool>(world.info().layers.size(), true)}, timeline.scratch());
  check(world.metrics(timeline.scratch()).at(0) == static_cast<double>(tick),
        "it is the frame that was asked for");
}

/// The first twentieth of the file, a line at a time through the general JSON reader, scaled up.
double seconds_to_parse_plainly(const std::string& path, std::int64_t frames) {
  constexpr int share = 20;
  return share * best_seconds(1, [&] {
           std::ifstream file(path);
           std::string line;
           for (std::int64_t i = 0; i < frames / share && std::getline(file, line); ++i)
             check(io::parse_json(line).is_object(), "a line is an object");
         });
}

void time_reader(const std::string& path) {
  const std::int64_t frames = is_quick() ? 500 : 96'000;
  write_with_header(path, frames);
  malloc_trim(0);
  const double megabytes_before = resident_megabytes();
  const Stopwatch since_opening;
  sim::Timeline timeline(record::open_recording(path).value());
  show_frame(timeline, 0);
  const double first_frame = since_opening.seconds();
  timeline.document().setup.tape->read_to(frames, {});
  const double indexed = since_opening.seconds();
  Random random(1);
  std::vector<double> seeks(is_quick() ? 10 : 1000);
  for (double& seconds : seeks)
    seconds = best_seconds(1, [&] { show_frame(timeline, static_cast<sim::Tick>(random.below(frames))); });
  std::ranges::sort(seeks);
  const double megabytes = resident_megabytes() - megabytes_before;
  const double size = static_cast<double>(std::filesystem::file_size(path)) / bytes_a_megabyte;
  print_table(
      cat("Reading ", fixed_text(size, 0), " MB of that, ", frames, " frames"),
      {{"Step", "Figure"},
       {"First frame", fixed_text(first_frame * 1e3, 1) + " ms"},
       {"Indexed, with every line checked", fixed_text(indexed, 2) + " s"},
       {"Only parsed, by nlohmann/json", fixed_text(seconds_to_parse_plainly(path, frames), 1) + " s"},
       {"Seek and draw, median", fixed_text(seeks[seeks.size() / 2] * 1e3, 2) + " ms"},
       {"Seek and draw, slowest", fixed_text(seeks.back() * 1e3, 2) + " ms"},
       {"Memory that it adds", fixed_text(megabytes, 1) + " MB"}});
}

}  // namespace

void recordings() {
  const std::string path = std::filesystem::temp_directory_path() / cat("sandpit-bench-", getpid(), ".jsonl");
  time_writers(path);
  time_reader(path);
  std::filesystem::remove(path);
}

}  // namespace sandpit::bench
