#pragma once

#include "sandpit/core/lab/expectation.hpp"
#include "sandpit/core/lab/submission.hpp"

namespace sandpit::lab {

/// What one submission has earned.
struct Mark {
  std::string name;
  std::vector<double>
      points;  ///< For each expectation: all of its points if it holds in every setting, or else 0.
  std::string error;
  Names printed;              ///< In the run that failed, or else in the first.
  std::vector<Row> failures;  ///< The runs that speak against it, each once.
};

/// An experiment with a place for a hand-in.
class Exercise {
 public:
  /// Throws InputError unless it expects something, and has one hand-in, which is fenced.
  explicit Exercise(Experiment experiment);

  const sim::HandIn& hand_in() const { return hand_in_; }
  /// With the submission in that place. Throws InputError.
  Experiment with(const Submission& submission) const;
  /// On all cores. A submission that fails in any way costs only its own mark.
  std::vector<Mark> grade(const std::vector<Submission>& submissions,
                          const std::function<void(std::int64_t)>& note_progress = {}) const;

 private:
  void run(const Submission& submission, Mark& mark, const std::function<void()>& note_tick) const;

  Experiment experiment_;  ///< With its starter in place, and no axis for that.
  sim::HandIn hand_in_;
};

}  // namespace sandpit::lab
