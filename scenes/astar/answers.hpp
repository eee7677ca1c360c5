#pragma once

#include "sandpit/core/path/pathfinder.hpp"
#include "sandpit/core/path/refine.hpp"
#include "sandpit/core/path/search_log.hpp"
#include "sandpit/core/script/heuristic.hpp"
#include "scenes/astar/audit.hpp"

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

/// Each is kept until its question changes. Those that run a script throw ScriptError.
class Answers {
 public:
  path::Pathfinder& finder(const Map& map);
  /// This one is not kept.
  path::Result search(const Question& question, path::SearchLog* log = nullptr);
  const path::Result& result(const Question& question);
  const path::Refinement& stages(const Question& question);
  /// Of the cheapest path along the grid, whatever the options would find.
  double cheapest_cost(const Question& question);
  path::SearchLog& log(const Question& question);
  /// Only for a question with scripts.
  const Audit& audit(const Question& question);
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
  Kept<path::Result> result_;
  Kept<path::Refinement> stages_;
  Kept<double> cheapest_cost_;
  Kept<path::SearchLog> log_;
  Kept<Audit> audit_;
  std::shared_ptr<const Value> scripts_;  ///< That are loaded.
  std::unique_ptr<script::Heuristic> heuristic_;
};

}  // namespace sandpit::scenes::astar
