#include "app/editor/model/score_keeper.hpp"

#include "app/base/log.hpp"

namespace sandpit::app::editor {

void ScoreKeeper::list(const sim::SceneType& scene, const std::function<void()>& first) {
  services_.mailbox.in_background("Scores", [this, board = board_, &scene, first] {
    if (first) first();
    Warnings warnings;
    std::vector<Score> scores = board.list(scene.info.name, warnings);
    log::warnings(warnings);
    return [this, &scene, scores] {
      if (const auto workspace = services_.documents.find(scene)) workspace->scores = scores;
    };
  });
}

void ScoreKeeper::add(Score score, const sim::Document& replay) {
  if (score.name.empty())
    score.name = net::clean_name(services_.settings.preference("player_name").as_text());
  if (score.name.empty()) score.name = "You";
  list(*replay.scene, [board = board_, score, replay] { board.add(score, replay); });
}

void ScoreKeeper::follow(Workspace& workspace) {
  list(workspace.scene);
  workspace.session.post([this](Engine& engine) {
    engine.on_score([this](const Score& score, const sim::Document& replay) {
      services_.mailbox.send([this, score, replay] { add(score, replay); });
    });
  });
}

void ScoreKeeper::watch_replay(const Score& score) {
  services_.mailbox.in_background("Opening", [this, score] {
    Warnings warnings;
    const sim::Document replay = services_.catalog.load_document(score.replay, warnings);
    return [this, score, replay] {
      opener_.show(replay, [score](Workspace& workspace) {
        workspace.session.post([score](Engine& engine) { engine.watch(score.player, score.since); });
      });
    };
  });
}

}  // namespace sandpit::app::editor
