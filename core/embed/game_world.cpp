#include "sandpit/core/embed/game_world.hpp"

#include "sandpit/core/agents/skill.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::embed {
namespace {

/// As with a script's leaf, an order that a leaf has given ends when that is halted, and an agent is a place.
GameLeaves with_bodies(GameLeaves leaves, const bool& has_bodies) {
  for (GameLeaf& leaf : leaves) {
    leaf.halt = [own = leaf.halt, &has_bodies](const LeafCall& call) {
      if (has_bodies) runtime::play_of(call.visit).note_halted(call.visit.agent());
      if (own) own(call);
    };
    leaf.locate = [&has_bodies](const bt::Visit& visit, int agent) {
      const std::optional<agents::Target> found =
          has_bodies ? agents::actor_of(visit).locate(agent) : std::nullopt;
      if (!found)
        throw InputError("a port needs a point, and its key holds an agent whose place is not known");
      return found->at;
    };
  }
  return leaves;
}

}  // namespace

GameWorld::GameWorld(const Playground& playground, Source source, const GameSettings& settings)
    : playground_(playground),
      log_(settings.log),
      leaves_(library_of(with_bodies(settings.leaves, has_bodies_))),
      editions_(std::move(source), leaves_,
                [this](LogLevel level, const std::string& line) { log(level, line); }),
      has_bodies_(editions_.newest().as_saved.scene == &playground.type()),
      watches_(settings.watches),
      snapshots_(has_bodies_ ? playground.catalog : sim::Catalog{.scenes = {&BrainsScene::type()}},
                 settings.leaves, leaves_) {
  open(settings);
  if (!settings.recording.empty()) recorder_.emplace(settings.recording, editions_.source().origin, log_);
  log_what_was_printed();
  if (!has_bodies_) return;
  bodies().scratch.on_deed = [this](const agents::Deed& deed) { events.note_deed(bodies().state, deed); };
  events.start_at(bodies().state, world_->tick());
  if (recorder_) recorder_->add(*world_, scratch_, 0);
}

GameWorld::~GameWorld() {
  record_frame();
  if (recorder_) recorder_->flush();
}

void GameWorld::open(const GameSettings& settings) {
  const Edition& edition = editions_.newest();
  if (settings.restarts || settings.seed) {
    sim::Document document = edition.restarted;
    document.setup.seed = settings.seed.value_or(document.setup.seed);
    const auto complain = [this](const std::string& line) { log(LogLevel::warning, line); };
    world_ = sim::Timeline(document, complain, 0).world().clone();
    schedule_ = document.events;
  } else {
    world_ = edition.as_saved.saved.world->clone();
    schedule_ = edition.as_saved.events;
  }
  if (!leaves_) return;
  lines_logged_ = world_->printed().size();  // Those may be about keys that only the game's leaves use.
  world_->set_game_leaves(leaves_, scratch_);
}

void GameWorld::require_bodies() const {
  if (!has_bodies_) throw InputError("this world has only brains, and neither a map nor bodies");
}

runtime::Context GameWorld::bodies() {
  require_bodies();
  return playground_.context_of(*world_, scratch_);
}

BrainsScene::Context GameWorld::brains() {
  if (has_bodies_)
    throw InputError("this is for brains alone; in a whole world, agents are spawned and stepped");
  return BrainsScene::context_of(*world_, scratch_);
}

const agents::Floorplan& GameWorld::floorplan() {
  const runtime::Context c = bodies();
  c.scratch.stage.floorplan.update(c.map, c.state.cast.scenery.doors);
  return c.scratch.stage.floorplan;
}

void GameWorld::log(LogLevel level, const std::string& line) {
  if (recorder_) recorder_->note(line);
  log_(level, line);
}

void GameWorld::log_what_was_printed() {
  constexpr std::string_view warning_mark = "Warning: ";
  while (lines_logged_ < world_->printed().size()) {
    const std::string line = world_->printed()[lines_logged_++];
    if (line.starts_with(warning_mark)) {
      log(LogLevel::warning, line.substr(warning_mark.size()));
    } else {
      log(LogLevel::info, line);
    }
  }
}

void GameWorld::take_edits() {
  if (editions_.is_up_to_date()) return;
  Warnings warnings;
  editions_.bring_up_to_date({playground_, *world_, scratch_, schedule_, warnings});
  log_what_was_printed();
  events.add({.kind = GameEvent::Kind::reloaded, .tick = world_->tick()});
}

void GameWorld::reload() {
  editions_.reload();
  take_edits();
}

void GameWorld::apply_scheduled_events() {
  const sim::Tick tick = world_->tick();
  if (schedule_.empty() || schedule_.back()->tick < tick) return;
  for (std::size_t i = sim::count_through(schedule_, tick - 1);
       i < schedule_.size() && schedule_[i]->tick == tick; ++i) {
    try {
      world_->apply(*schedule_[i], scratch_);
    } catch (const InputError& error) {
      log(LogLevel::warning,
          cat("Skipped the ", schedule_[i]->spec->name, " event at tick ", tick, ": ", error.what()));
    }
  }
}

void GameWorld::tick_bodies() {
  events.before_tick(bodies().state);
  world_->step(scratch_);
  lines_logged_ = 0;
  apply_scheduled_events();
  log_what_was_printed();
  events.after_tick(bodies().state, world_->tick());
  while (world_->fault() != nullptr && editions_.fall_back(*world_->fault())) take_edits();
  if (recorder_) recorder_->add(*world_, scratch_, sim::tick_seconds);
}

void GameWorld::step(int ticks) {
  if (ticks < 0)
    throw InputError(cat("a world cannot step by ", ticks, " ticks; restore a snapshot to go back"));
  if (!has_bodies_) {
    for (int tick = 0; tick < ticks; ++tick) think_for_all(sim::tick_seconds);
    return;
  }
  if (watches_) editions_.watch();
  take_edits();
  for (int tick = 0; tick < ticks && world_->fault() == nullptr; ++tick) tick_bodies();
  if (recorder_) recorder_->end_step();
  if (world_->fault() != nullptr) throw ScriptError(*world_->fault());
}

void GameWorld::record_frame() {
  if (recorder_ && frame_seconds_) recorder_->add(*world_, scratch_, *frame_seconds_);
  if (recorder_) recorder_->end_step();
  frame_seconds_.reset();
}

void GameWorld::end_frame() {
  record_frame();
  if (watches_) editions_.watch();
  take_edits();
  world_->step(scratch_);
  lines_logged_ = 0;
  log_what_was_printed();
}

bt::Status GameWorld::think_at(std::size_t index, double seconds) {
  constexpr double longest_step = 86'400;  // Its ticks must stay far below the 32 bits of a timer.
  if (!(seconds >= 0 && seconds <= longest_step))
    throw InputError(cat("a time step is from 0 to ", longest_step, " seconds"));
  if (BrainsScene::has_thought_in_this_frame(brains(), index)) end_frame();
  frame_seconds_ = std::min(frame_seconds_.value_or(seconds), seconds);
  return BrainsScene::think(brains(), index, seconds);
}

bt::Status GameWorld::think(int agent, double seconds) {
  return think_at(brains().state.index_of(agent), seconds);
}

void GameWorld::think_for_all(double seconds) {
  const std::size_t count = brains().state.brains.size();
  for (std::size_t index = 0; index < count; ++index) think_at(index, seconds);
}

void GameWorld::apply(const Value& command) {
  Warnings warnings;
  const sim::Event event = world_->info().read_event(command, world_->tick(), warnings);
  if (event.tick != world_->tick()) throw InputError("tick: an event is applied at once, so leave that out");
  const auto tree = sim::command_of<sim::SetTree>(event);
  if (tree && tree->tree.is_null() && !has_bodies_) throw InputError("brains alone keep all their trees");
  for (const std::string& warning : warnings) log(LogLevel::warning, warning);
  world_->apply(event, scratch_);
  log_what_was_printed();
}

void GameWorld::edit(const std::function<void(runtime::Play&)>& change) {
  runtime::Play play(bodies());
  change(play);
  try {
    play.finish();
  } catch (const ScriptError& error) {
    world_->note_fault(error.fault);
  }
  log_what_was_printed();
}

void GameWorld::restore(std::string_view bytes) {
  SnapshotHead read;
  std::unique_ptr<sim::World> restored = at_place("the snapshot is refused", [&] {
    std::unique_ptr<sim::World> world = snapshots_.read(bytes, *world_, read, scratch_);
    editions_.check_is_ours(read.source, read.edition);
    return world;
  });
  record_frame();
  world_.swap(restored);
  snapshots_.recycle(std::move(restored));
  editions_.note_running(read.edition);
  paths.restore(std::move(read.searches));
  lines_logged_ = world_->printed().size();
  if (has_bodies_) events.start_at(bodies().state, world_->tick());
  if (recorder_) recorder_->note(cat("Restored to tick ", world_->tick(), "."));
}

void GameWorld::restore_brain(int agent, std::string_view text) {
  at_place("the brain is refused", [&] { snapshots_.read_brain(brains(), agent, text); });
}

}  // namespace sandpit::embed
