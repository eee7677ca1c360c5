#pragma once

#include "sandpit/core/embed/game_events.hpp"
#include "sandpit/core/embed/game_recorder.hpp"
#include "sandpit/core/embed/snapshots.hpp"

namespace sandpit::embed {

struct GameSettings {
  GameLeaves leaves;
  bool restarts = false;              ///< A scene that was saved in mid-run starts at tick 0.
  std::optional<std::uint64_t> seed;  ///< In place of the scene's. It restarts that too.
  bool watches = false;
  std::string recording;  ///< Empty is none.
  Log log;
};

/// A playground, or brains alone, inside a game. It runs the world, and has the parts that follow its files,
/// keep its snapshots, record it and report its events. Failures are InputErrors.
class GameWorld {
 public:
  /// `playground` must outlive it.
  GameWorld(const Playground& playground, Source source, const GameSettings& settings);
  GameWorld(const GameWorld&) = delete;
  GameWorld& operator=(const GameWorld&) = delete;
  ~GameWorld();

  const sim::World& world() const { return *world_; }
  sim::Scratch& scratch() { return scratch_; }
  bool has_bodies() const { return has_bodies_; }
  void require_bodies() const;
  /// Each throws if the world is of the other kind.
  runtime::Context bodies();
  BrainsScene::Context brains();
  /// The map with its doors put in.
  const agents::Floorplan& floorplan();

  /// Throws ScriptError while a script's error holds the world.
  void step(int ticks);
  /// For brains alone. It returns what the root did.
  bt::Status think(int agent, double seconds);
  void think_for_all(double seconds);

  /// An event as in a scene file, without its tick.
  void apply(const Value& command);
  /// For a change that may halt trees, and so run scripts.
  void edit(const std::function<void(runtime::Play&)>& change);
  /// Reads the files again, and takes what has changed.
  void reload();

  /// It lasts until the next call.
  std::string_view snapshot() { return snapshots_.quick(head(), *world_); }
  std::string save() { return snapshots_.lasting(head(), *world_); }
  /// Takes either. If it is refused, nothing has changed.
  void restore(std::string_view bytes);
  std::string save_brain(int agent) { return snapshots_.of_brain(brains(), agent); }
  void restore_brain(int agent, std::string_view text);

  GameEvents events;
  PathQueries paths;

 private:
  SnapshotHead head() const { return {editions_.source().name, editions_.running(), paths.open()}; }
  void open(const GameSettings& settings);
  void log(LogLevel level, const std::string& line);
  void log_what_was_printed();
  void take_edits();
  void tick_bodies();
  void apply_scheduled_events();
  /// These two are for brains alone.
  void record_frame();
  void end_frame();
  bt::Status think_at(std::size_t index, double seconds);

  const Playground& playground_;
  Log log_;
  std::optional<GameRecorder> recorder_;
  std::shared_ptr<const bt::Library> leaves_;
  Editions editions_;
  bool has_bodies_;
  bool watches_;
  Snapshots snapshots_;

  std::unique_ptr<sim::World> world_;
  sim::Scratch scratch_;
  sim::Events schedule_;          ///< The file's events, in the order of their ticks.
  std::size_t lines_logged_ = 0;  ///< Of those that the world has printed in this tick.
  /// For brains alone: the shortest time step in this frame, once one has thought.
  std::optional<double> frame_seconds_;
};

}  // namespace sandpit::embed
