#include "app/editor/panels/game_controls.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw_banner(const std::string& banner, Bounds area) {
  const auto lines = split(banner, '\n');
  const Vec2 at{area.centre().x, area.min.y + area.size().y * 0.3};
  const double half =
      std::min(std::max(ui::text_size(lines[0]).x * 1.5, ui::text_size(lines.back()).x) / 2 + px(16),
               area.size().x / 2);
  ui::fill({at - Vec2{half, px(22)}, at + Vec2{half, px(44)}}, faded(theme().ground, 0.97F), px(8));
  ui::draw_title(at, lines[0], theme().text);
  if (lines.size() > 1) ui::draw_text(at + Vec2{0, px(26)}, lines[1], theme().muted, {0.5, 0.5});
}

void draw_standings(const Frame& frame, Bounds area) {
  const double row = ImGui::GetTextLineHeight() + px(2);
  const Vec2 corner{area.max.x - px(226), area.min.y + px(6)};
  ui::fill({corner, corner + Vec2{px(220), row * static_cast<double>(frame.standings.size()) + px(8)}},
           faded(theme().ground, 0.8F), px(6));
  Vec2 at = corner + Vec2{px(8), px(4)};
  for (const sim::Standing& standing : frame.standings) {
    const ImU32 color = !standing.alive                   ? theme().muted
                        : standing.player == frame.player ? theme().accent
                                                          : theme().text;
    ui::draw_text(at, ui::shortened(standing.name, px(104)), color);
    ui::draw_text(at + Vec2{px(146), 0}, cat(standing.score), color, {1, 0});
    ui::draw_text(at + Vec2{px(204), 0}, ping_text(frame, standing.player), theme().muted, {1, 0});
    at.y += row;
  }
}

std::string lobby_banner(const net::MatchStatus& match) {
  const char* advice = "The host will start the match.";
  if (match.hosts) advice = "Press R to start the match.";
  if (match.lobby.countdown > 0) advice = "Get ready.";
  return cat(lobby_title(match.lobby), "\n", advice);
}

}  // namespace

std::string lobby_title(const net::Lobby& lobby) {
  if (lobby.countdown > 0) return cat("Starting in ", lobby.countdown);
  const std::size_t present = lobby.members.size();
  if (lobby.awaited > 1) return cat("Lobby: ", present, " of ", lobby.awaited, " players");
  return cat("Lobby: ", present, present == 1 ? " player" : " players");
}

std::string ping_text(const Frame& frame, int player) {
  if (!frame.in_match() || player >= std::ssize(frame.match->pings)) return "";
  return player == 0 ? "host" : cat(frame.match->pings[player], " ms");
}

std::vector<sim::Picture::Gauge> gauges_of(const Workspace& work) {
  std::vector<sim::Picture::Gauge> gauges = work.frame->picture.gauges;
  const auto best = std::ranges::find_if(work.scores, [](const Score& score) { return score.marks.empty(); });
  if (!gauges.empty() && best != work.scores.end()) gauges.push_back({"Best", cat(best->score)});
  return gauges;
}

void add_game_notices(const Workspace& work, std::vector<sim::Picture::Notice>& notices) {
  const Frame& frame = *work.frame;
  if (!frame.picture.banner.empty()) {
    if (!frame.picture.map.empty()) notices.insert(notices.begin(), {frame.picture.banner, sim::Tone::good});
  } else if (work.info.is_game && !frame.in_match() && (frame.is_replay || !frame.playing)) {
    notices.push_back(
        {frame.is_replay ? "Replay. Pause it to take over." : "Paused. Space or steering plays on.",
         sim::Tone::warning});
  }
}

void draw_hud(const Workspace& work, Bounds area) {
  const Frame& frame = *work.frame;
  if (frame.in_match() && frame.match->is_stalled) {
    draw_banner("Waiting for the host\nNothing has come from it for a while.", area);
  } else if (frame.match && frame.match->phase == net::MatchStatus::Phase::broken &&
             frame.world->tick() == frame.end_tick && !frame.playing) {
    draw_banner(
        frame.end_tick == 0
            ? "The lobby has closed\nThe host is gone. Press R for a game of your own."
            : "The match is over\nThe host is gone. You can save it, rewind it, or press R for a new game.",
        area);
  } else if (frame.in_match() && frame.match->phase == net::MatchStatus::Phase::waiting) {
    draw_banner(lobby_banner(*frame.match), area);
  } else if (frame.in_match() && frame.match->phase == net::MatchStatus::Phase::connecting) {
    draw_banner(cat("Connecting\n", frame.match->text), area);
  } else if (!frame.picture.banner.empty() && frame.picture.map.empty()) {
    draw_banner(frame.picture.banner, area);
  }
  if (frame.standings.size() > 1) draw_standings(frame, area);
}

}  // namespace sandpit::app::editor
