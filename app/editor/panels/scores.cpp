#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

std::string duration_text(sim::Tick ticks) {
  const sim::Tick seconds = std::max<sim::Tick>(ticks, 0) / sim::ticks_per_second;
  return cat(seconds / 60, seconds % 60 < 10 ? ":0" : ":", seconds % 60);
}

void draw_live(const Frame& frame) {
  if (!ui::begin_table("live", {"Now", "Score", "Top", "Ping"})) return;
  for (const sim::Standing& standing : frame.standings) {
    ui::table_row({standing.name.empty() ? "You" : standing.name, cat(standing.score), cat(standing.best),
                   ping_text(frame, standing.player)},
                  standing.alive ? theme().text : theme().muted);
  }
  ImGui::EndTable();
}

void draw_scores_panel(Editor& editor, Workspace& work) {
  if (ui::button("Play mode", true)) editor.set_play_mode(true);
  ui::tooltip("Hides the panels (P).");
  draw_live(*work.frame);
  ui::heading("Best scores");
  if (work.scores.empty())
    return ui::hint("None yet. Each game that you play to its end is kept, with its replay.");
  if (!ui::begin_table("best", {"Name", "Score", "Time", "Marks"})) return;
  for (const Score& score : work.scores) {
    ImGui::PushID(&score);
    const bool chosen = ui::table_row(
        {score.name, cat(score.score), duration_text(score.until - score.since), join(score.marks)},
        score.marks.empty() ? theme().text : theme().muted, cat("score ", &score - work.scores.data() + 1),
        cat(score.date, score.marks.empty() ? "" : "; ", join(score.marks), ". Click to watch it."));
    if (chosen && !work.frame->in_match()) editor.score_keeper.watch_replay(score);
    ImGui::PopID();
  }
  ImGui::EndTable();
  ui::hint("Only a game with no marks counts as your best.");
}

}  // namespace

bool is_game(const sim::SceneInfo& info) { return info.is_game; }

Panel scores_panel() { return {"scores", "\uf091", draw_scores_panel, is_game}; }

}  // namespace sandpit::app::editor
