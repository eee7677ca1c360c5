#include "app/editor/documents.hpp"
#include "app/log.hpp"

// The Documents' part in the scoreboard.
namespace sandpit::app::editor {

void Documents::list_scores(const sim::SceneType& scene, const std::function<void()>& first) {
  mailbox_.in_background("Scores", [this, board = scoreboard_, &scene, first] {
    if (first) first();
    Warnings warnings;
    std::vector<Score> scores = board.list(scene.info.name, warnings);
    log::warnings(warnings);
    return [this, &scene, scores] {
      if (const auto workspace = find(scene)) workspace->scores = scores;
    };
  });
}

void Documents::keep_scores(Workspace& workspace) {
  list_scores(workspace.scene);
  workspace.session.post([this](Engine& engine) {
    engine.on_score = [this](const Score& score, const sim::Document& replay) {
      mailbox_.send([this, named = score, replay]() mutable {
        if (named.name.empty()) named.name = net::clean_name(settings_.preference("player_name").as_text());
        if (named.name.empty()) named.name = "You";
        list_scores(*replay.scene, [board = scoreboard_, named, replay] { board.add(named, replay); });
      });
    };
  });
}

void Documents::watch_replay(const Score& score) {
  mailbox_.in_background("Opening", [this, score] {
    Warnings warnings;
    const sim::Document replay = catalog_.load_document(score.replay, warnings);
    return [this, score, replay] {
      show(replay, [score](Workspace& workspace) {
        workspace.session.post([score](Engine& engine) { engine.watch(score.player, score.since); });
      });
    };
  });
}

}  // namespace sandpit::app::editor
