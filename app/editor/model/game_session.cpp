#include "app/editor/model/game_session.hpp"

#include "app/base/log.hpp"

namespace sandpit::app::editor {

bool GameSession::is_out() {
  const auto standings = timeline_.world().standings(timeline_.scratch());
  const auto own = std::ranges::find(standings, player_, &sim::Standing::player);
  return own != standings.end() && !own->alive;
}

void GameSession::reset() {
  player_ = 0;
  is_watching_ = false;
  match_status_.reset();
  referee_ = {};
}

void GameSession::watch(int player) {
  player_ = player;
  is_watching_ = true;
}

bool GameSession::take_action(const Value& command) {
  const sim::SceneInfo& info = timeline_.world().info();
  const sim::ActionSpec* action = info.action_of(command.text_at("type"));
  if (!info.is_game || action == nullptr) return false;
  if (is_watching_) return true;
  referee_.note_input();
  if (!match_) return false;
  if (!action->is_button()) match_->steer(point_from(command.at(action->direction_field)));
  for (int button = 0; button < sim::max_buttons; ++button) {
    if (info.button_action(button) == action) match_->press(button);
  }
  return true;
}

void GameSession::record_score(sim::Tick certain_until) {
  const auto score = referee_.finished_game(timeline_, player_, certain_until);
  if (!score || score->score == 0 || !on_score_) return;
  on_score_(*score, timeline_.snapshot());
  if (!match_) scored_revision_ = history_.revision();
}

void GameSession::refuse_in_match() const {
  if (match_) throw InputError("During a match, nobody pauses, rewinds or edits.");
}

void GameSession::start_match(const net::MatchOptions& options) {
  match_ = net::Match::open(options, timeline_);
  match_status_ = match_->status();
}

bool GameSession::advance_match() {
  const sim::Tick tick_before = timeline_.tick();
  const net::MatchStatus before = *match_status_;
  if (!match_->status().is_over()) match_->advance();
  const net::MatchStatus& now = match_status_.emplace(match_->status());
  player_ = now.player;
  // A death that was only predicted may yet be taken back.
  record_score(timeline_.tick() - sim::ticks_per_second);
  if (now.is_over()) {
    log::write(now.phase == net::MatchStatus::Phase::finished ? log::Level::info : log::Level::error,
               now.text);
    match_.reset();
  }
  return now.is_over() || timeline_.tick() != tick_before || now.phase != before.phase ||
         now.is_stalled != before.is_stalled || now.lobby != before.lobby || now.pings != before.pings;
}

void GameSession::show(Frame& frame) {
  frame.standings = timeline_.world().standings(timeline_.scratch());
  std::ranges::stable_sort(frame.standings, std::greater(), &sim::Standing::score);
  frame.player = player_;
  frame.is_on_scoreboard = scored_revision_ != 0 && scored_revision_ == history_.revision();
  frame.match = match_status_;
  frame.is_replay = is_watching_;
  if (match_) frame.playing = match_status_->phase == net::MatchStatus::Phase::playing;
}

}  // namespace sandpit::app::editor
