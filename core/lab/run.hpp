#pragma once

#include <set>

#include "sandpit/core/lab/measures.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::lab {

/// One run of a sweep, which can be done a little at a time. It fails on any error or forfeit, and if a node
/// names a thing that the scene never has.
class Run {
 public:
  /// What all the runs share. The experiment must last.
  struct Plan {
    Plan(const Experiment& given, bool with_history)
        : experiment(given),
          ending(ending_of(given)),
          metrics(names_of(given.declared()->metrics)),
          keeps_history(with_history) {}

    const Experiment& experiment;
    std::optional<Condition> ending;
    Names metrics;
    bool keeps_history;
  };

  /// `number` counts from 1. The plan must last.
  Run(const Plan& plan, std::int64_t number);

  /// Goes on until it ends, and returns false if it was interrupted first. What it throws goes into its row.
  bool advance(const sim::Interrupt& interrupt);
  const Row& row() const { return row_; }
  /// The first lines that scripts have printed.
  const Names& printed() const { return printed_; }

 private:
  bool is_over();
  /// Keeps what has been printed at this tick. Throws InputError if a hand-in has forfeited.
  void note_tick();
  /// Both return false if they were interrupted.
  bool play(const sim::Interrupt& interrupt);
  bool look_back_for_missing_things(const sim::Interrupt& interrupt);
  /// Strikes from `missing_` what the timeline's world has.
  void forget_things_that_are_there(sim::Timeline& timeline);
  void refuse_missing_things() const;

  const Plan& plan_;
  Row row_;
  Names printed_;
  std::unique_ptr<sim::Timeline> timeline_;
  std::set<sim::MissingThing> missing_;    ///< What nodes have named, and the scene is not known to have had.
  std::unique_ptr<sim::Timeline> replay_;  ///< That looks for those, once the run is over.
};

}  // namespace sandpit::lab
