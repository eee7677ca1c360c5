#include "scenes/astar/answers.hpp"

namespace sandpit::scenes::astar {

path::Pathfinder& Answers::finder(const Map& map) {
  finder_.set_map(map);
  return finder_;
}

script::Heuristic& Answers::heuristic(const Question& question) {
  if (scripts_ != question.scripts) heuristic_ = std::make_unique<script::Heuristic>(*question.scripts);
  scripts_ = question.scripts;
  return *heuristic_;
}

path::Result Answers::search(const Question& question, path::SearchLog* log) {
  path::Pathfinder& searcher = finder(question.map);
  path::Options options = question.options;
  if (searcher.algorithm_for(options) == path::Algorithm::labels) {
    options = {.algorithm = path::Algorithm::jps,
               .nearest = options.nearest,
               .radius = options.radius,
               .barred_links = options.barred_links};
  }
  if (!question.scripts) return searcher.find(question.start, question.goal, options, log);
  return heuristic(question).find(searcher, question.start, question.goal, question.options, log);
}

const path::Result& Answers::result(const Question& question) {
  return result_.to(question.unrefined(), [&](path::Result& found) { found = search(question); });
}

const path::Refinement& Answers::stages(const Question& question) {
  return stages_.to(question, [&](path::Refinement& refined) {
    refined = path::refine_result(finder(question.map).grid(), result(question), question.rubberband,
                                  question.smooth);
  });
}

double Answers::cheapest_cost(const Question& question) {
  const Question plain{question.map,
                       question.start,
                       question.goal,
                       {.diagonals = question.options.diagonals,
                        .radius = question.options.radius,
                        .barred_links = question.options.barred_links}};
  return cheapest_cost_.to(plain, [&](double& cost) { cost = search(plain).cost; });
}

path::SearchLog& Answers::log(const Question& question) {
  return log_.to(question.unrefined(), [&](path::SearchLog& record) {
    result_ = {question.unrefined(), search(question, &record)};
  });
}

const Audit& Answers::audit(const Question& question) {
  const Question plain{
      question.map, {}, question.goal, {.diagonals = question.options.diagonals}, question.scripts};
  return audit_.to(plain, [&](Audit& audited) {
    script::Heuristic& script = heuristic(question);
    script.renew_allowance();
    const auto estimate = [&script](Cell cell, Cell goal) { return script.estimate(cell, goal); };
    audited = Audit(finder(question.map).grid(), question.goal, question.options.diagonals, estimate);
  });
}

const std::vector<nav::Sighting>& Answers::sightings(const Question& question) {
  return sightings_.to(question.unrefined(), [&](std::vector<nav::Sighting>& seen) {
    seen.clear();
    const path::Result& found = result(question);
    if (found.expanded == 0) return;
    const Cell goal = found.cells.empty() ? question.goal : found.cells.back();
    const nav::Mesh& mesh = finder(question.map).mesh();
    const bool has_landmarks = question.options.landmarks > 0;
    if (has_landmarks) mesh_search_.prepare(mesh, question.options.radius);
    mesh_search_.find(
        mesh, {centre_of(question.start), centre_of(goal), question.options.radius, has_landmarks}, &seen);
  });
}

const LabelAnswer& Answers::label_answer(const Question& question,
                                         const std::shared_ptr<const path::Labels>& labels) {
  return label_answer_.to(question, [&](LabelAnswer& answer) {
    // JPS has already found where the path ends, or why there is none.
    const path::Result& stand_in = result(question);
    answer = {.labels = labels, .result = {.outcome = stand_in.outcome, .cells = stand_in.cells}};
    if (stand_in.cells.size() > 1) {
      answer.result.cells.clear();
      labels->find(stand_in.cells.front(), stand_in.cells.back(), answer.workspace, answer.result);
    }
    answer.result.plan = stand_in.plan;
    answer.result.plan.options.algorithm = path::Algorithm::labels;
    answer.stages =
        path::refine_result(finder(question.map).grid(), answer.result, question.rubberband, question.smooth);
  });
}

void Answers::drop_labels() {
  builder_.stop();
  label_answer_ = {};
}

}  // namespace sandpit::scenes::astar
