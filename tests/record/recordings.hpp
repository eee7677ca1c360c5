#pragma once

#include <fstream>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/record/recording.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {

inline const std::string recording_header = "{\"format\": \"sandpit.recording\", \"version\": 1}\n";

/// A frame whose metric "n" tells which it is.
inline std::string numbered_frame(int number) { return cat(R"({"metrics": {"n": )", number, "}}\n"); }

inline void append_to(const std::string& path, std::string_view bytes) {
  std::ofstream(path, std::ios::app | std::ios::binary) << bytes;
}

/// A file that has been read to its end.
struct Replay {
  explicit Replay(const std::string& path, const io::ReadOptions& options = {})
      : tape(record::open_recording(path, options).value().setup.tape) {
    catch_up();
  }

  sim::Tape::Extent catch_up() const {
    tape->look_again();
    tape->read_to(sim::max_tick, {});
    return tape->extent();
  }
  sim::Tick frames() const { return tape->extent().frames; }
  std::string warnings() const { return join(tape->take_warnings(), "\n"); }
  double metric(sim::Tick tick, const std::string& name) const {
    sim::Scratch scratch;
    return tape->world_at(tick)->metrics_named({name}, scratch)[0];
  }
  /// Of the agent with the lowest id, the labels of the nodes that have that status.
  Names nodes(sim::Tick tick, bt::Status status) const {
    const auto world = tape->world_at(tick);
    const bt::Mind& mind = world->population()->minds().at(0);
    const bt::Tree& tree = world->forest()->trees[mind.tree];
    Names labels;
    for (std::size_t step = 0; step < tree.steps.size(); ++step) {
      if (mind.nodes[step].status == status) labels.push_back(tree.origins[step]->label());
    }
    return labels;
  }

  std::shared_ptr<sim::Tape> tape;
};

/// What `run --trace` writes, without its header.
inline std::string trace_of(Names arguments) {
  const TemporaryFolder folder;
  arguments.insert(arguments.begin(), "run");
  arguments.insert(arguments.end(), {"--trace", folder / "trace.csv"});
  const Outcome outcome = sandpit(arguments);
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  const std::string text = io::read_file(folder / "trace.csv");
  return text.substr(text.find('\n') + 1);
}

inline std::vector<Value> json_lines(const std::string& text) {
  std::vector<Value> lines;
  for (const std::string_view line : split(text, '\n')) {
    if (!line.empty()) lines.push_back(io::parse_json(line));
  }
  return lines;
}

}  // namespace sandpit::test
