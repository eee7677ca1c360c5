#include "sandpit/core/io/file.hpp"
#include "sandpit/core/sim/world_source.hpp"

namespace sandpit::sim {
namespace {

/// Reads each world from a recording, and ends at its last frame.
class Playback final : public WorldSource {
 public:
  explicit Playback(Run& run) : run_(run), tape_(*run.document.setup.tape) {}

  const World& world() const override { return *world_; }
  Tick last_tick() const override { return tape_.extent().last(); }
  double seconds_at(Tick tick) const override { return tape_.seconds_at(tick); }
  std::string file_name() const override { return std::string(io::file_name_of(tape_.path())); }

  void step() override { seek(world_->tick() + 1, {}); }
  bool seek(Tick target, const Interrupt& interrupt) override {
    if (!read_to(target, interrupt)) return false;
    world_ = tape_.world_at(target);
    return true;
  }
  bool revisit(std::span<const Tick> ticks, const WorldListener& look, const Interrupt& interrupt) override {
    for (const Tick tick : ticks) {
      if (tick < 0) continue;
      if (!read_to(tick, interrupt)) return false;
      look(*tape_.world_at(tick));
      if (tick != ticks.back() && interrupt && interrupt()) return false;
    }
    return true;
  }

 private:
  bool read_to(Tick tick, const Interrupt& interrupt) {
    const bool is_there = tape_.read_to(tick, interrupt);
    if (run_.complain) std::ranges::for_each(tape_.take_warnings(), run_.complain);
    return is_there;
  }

  Run& run_;
  Tape& tape_;
  std::unique_ptr<World> world_;
};

}  // namespace

std::unique_ptr<WorldSource> playback_of(WorldSource::Run& run) { return std::make_unique<Playback>(run); }

}  // namespace sandpit::sim
