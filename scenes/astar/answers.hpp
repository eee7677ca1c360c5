#pragma once

#include "sandpit/core/nav/search.hpp"
#include "sandpit/core/path/pathfinder.hpp"
#include "sandpit/core/path/refine.hpp"
#include "sandpit/core/path/search_log.hpp"
#include "sandpit/core/script/heuristic.hpp"
#include "scenes/astar/audit.hpp"
#include "scenes/astar/label_builder.hpp"

namespace sandpit::scenes::astar {

/// All that a search depends on.
struct Question {
  Map map;
  Cell start;
  Cell goal;
  path::Options options;
  std::shared_ptr<const Value> scripts;  ///< If there are any, they are the heuristic.
  bool rubberband = false;
  bool smooth = false;

  bool operator==(const Question&) const = default;
  Question unrefined() const { return {map, start, goal, options, scripts}; }
};

struct LabelAnswer {
  std::shared_ptr<const path::Labels> labels;
  path::Labels::Workspace workspace;
  path::Result result;
  path::Refinement stages;
};

/// Each is kept until its question changes. Those that run a script throw ScriptError.
class Answers {
 public:
  path::Pathfinder& finder(const Map& map);
  /// This one is not kept. JPS stands in for labels, so that no state depends on when their tables are ready.
  path::Result search(const Question& question, path::SearchLog* log = nullptr);
  const path::Result& result(const Question& question);
  const path::Refinement& stages(const Question& question);
  /// Of the cheapest path along the grid, whatever the options would find.
  double cheapest_cost(const Question& question);
  path::SearchLog& log(const Question& question);
  /// Only for a question with scripts.
  const Audit& audit(const Question& question);
  /// Of a search on the navmesh, in the order in which they were opened.
  const std::vector<nav::Sighting>& sightings(const Question& question);
  nav::Search& mesh_search() { return mesh_search_; }
  LabelBuilder::Status label_status(const Question& question, bool waits) {
    return builder_.ask(question.map, question.options.label_bytes, waits);
  }
  const LabelAnswer& label_answer(const Question& question,
                                  const std::shared_ptr<const path::Labels>& labels);
  void drop_labels();
  Names take_printed() { return heuristic_ ? heuristic_->take_printed() : Names(); }

 private:
  template <class Answer>
  struct Kept {
    std::optional<Question> question;
    Answer answer{};

    template <class Work>
    Answer& to(const Question& asked, Work work) {
      if (question == asked) return answer;
      question.reset();  // In case the work throws.
      work(answer);
      question = asked;
      return answer;
    }
  };

  script::Heuristic& heuristic(const Question& question);

  path::Pathfinder finder_;
  nav::Search mesh_search_;
  Kept<path::Result> result_;
  Kept<path::Refinement> stages_;
  Kept<double> cheapest_cost_;
  Kept<path::SearchLog> log_;
  Kept<Audit> audit_;
  Kept<std::vector<nav::Sighting>> sightings_;
  Kept<LabelAnswer> label_answer_;
  LabelBuilder builder_;
  std::shared_ptr<const Value> scripts_;  ///< That are loaded.
  std::unique_ptr<script::Heuristic> heuristic_;
};

}  // namespace sandpit::scenes::astar
