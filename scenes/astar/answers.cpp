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
  if (!question.scripts) return searcher.find(question.start, question.goal, question.options, log);
  return heuristic(question).find(searcher, question.start, question.goal, question.options, log);
}

const path::Result& Answers::result(const Question& question) {
  return result_.to(question.unrefined(), [&](path::Result& found) { found = search(question); });
}

const path::Refinement& Answers::stages(const Question& question) {
  return stages_.to(question, [&](path::Refinement& refined) {
    refined = path::refine(finder(question.map).grid(), result(question).cells, question.rubberband,
                           question.smooth);
  });
}

double Answers::cheapest_cost(const Question& question) {
  const Question plain{
      question.map, question.start, question.goal, {.diagonals = question.options.diagonals}};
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
    const auto estimate = [&script](Cell cell, Cell goal) { return script.estimate(cell, goal); };
    audited = Audit(finder(question.map).grid(), question.goal, question.options.diagonals, estimate);
  });
}

}  // namespace sandpit::scenes::astar
