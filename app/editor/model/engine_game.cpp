#include "app/editor/model/engine.hpp"
#include "app/log.hpp"

// The Engine's part in games: matches, and scores.
namespace sandpit::app::editor {

void Engine::refuse_in_match() const {
  if (match_) throw InputError("During a match, nobody pauses, rewinds or edits.");
}

bool Engine::take_as_game_input(const Value& command) {
  const std::string& type = command.text_at("type");
  if (!timeline_.world().info().is_game || (type != sim::Steer::name && type != sim::Dash::name))
    return false;
  if (is_replay_) return true;
  referee_.note_input();
  if (!match_) return false;
  type == sim::Dash::name ? match_->dash() : match_->steer(point_from(command.at("direction")));
  return true;
}

void Engine::play_again() {
  if (match_) {
    const auto standings = timeline_.world().standings(timeline_.scratch());
    const auto own = std::ranges::find(standings, player_, &sim::Standing::player);
    if (own != standings.end() && !own->alive) edit(sim::command(sim::Dash::name), 0);
    return;
  }
  restart("new game",
          [](sim::Document& document) { document.setup.seed = (document.setup.seed + 1) % sim::max_seed; });
  edit(sim::command(sim::Steer::name, {{"direction", value_of(Vec2())}}),
       0);  // It is the user's game, not the autopilot's.
  play(true);
}

void Engine::watch(int player, sim::Tick from) {
  player_ = player;
  seek(from);
  playing_ = is_replay_ = true;
}

void Engine::start_match(const net::MatchOptions& options) {
  restart("match", [](sim::Document&) {});  // The game so far can then be had back by an undo.
  playing_ = false;
  end_fork();
  match_ = net::Match::open(options, timeline_);
  match_status_ = match_->status();
}

void Engine::leave_match() {
  if (!match_) return;
  match_->leave();
  advance_match();
}

bool Engine::advance_match() {
  const sim::Tick before = timeline_.tick();
  const auto phase = match_status_->phase;
  const bool was_stalled = match_status_->is_stalled;
  if (!match_->status().is_over()) match_->advance();
  match_status_ = match_->status();
  player_ = match_status_->player;
  playing_ = match_status_->phase == net::MatchStatus::Phase::playing;
  ticks_in_window_ +=
      static_cast<int>(std::clamp<sim::Tick>(timeline_.tick() - before, 0, sim::ticks_per_second));
  // A death that was only predicted may yet be taken back.
  record_score(timeline_.tick() - sim::ticks_per_second);
  if (!match_status_->is_over())
    return timeline_.tick() != before || phase != match_status_->phase ||
           match_status_->is_stalled != was_stalled;
  log::write(match_status_->phase == net::MatchStatus::Phase::finished ? log::Level::info : log::Level::error,
             match_status_->text);
  match_.reset();
  history_.touch();
  after_edit();
  furthest_tick_ = end_tick_;
  return true;
}

void Engine::record_score(sim::Tick certain_until) {
  const auto score = referee_.finished_game(timeline_, player_, certain_until);
  if (!score || score->score == 0 || !on_score) return;
  on_score(*score, timeline_.snapshot());
  if (!match_) scored_revision_ = revision();
}

}  // namespace sandpit::app::editor
