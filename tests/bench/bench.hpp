#pragma once

#include <algorithm>
#include <limits>

#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::bench {

/// No behaviour was tuned on the seeds from here on.
inline constexpr int first_unseen_seed = 9001;

/// A hundredth of the work, to show that the benchmarks still run and agree with their peers.
bool is_quick();

/// The fastest of several runs, in seconds: other work on the machine only ever adds time.
template <class Work>
double best_seconds(int runs, Work work) {
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < (is_quick() ? 1 : runs); ++run) {
    const Stopwatch watch;
    work();
    best = std::min(best, watch.seconds());
  }
  return best;
}

/// Prints a Markdown table, whose first row is its header.
void print_table(const std::string& title, const std::vector<Names>& rows);
/// A time is worth nothing if the answer is wrong: this stops the program.
void check(bool holds, const std::string& what);

void paths();
void labels();
void navmesh();
void mapf_plans();
void timeline();
void trees();
void machines();
void considerations();
void queries();
void planners();
void layers();
void tag();
void hide_and_seek();
void crowds();
void crowd_patterns();
void avoidance();
void traffic();
void playground();
void lua_leaves();
void c_api();
void game();
void monster_play();
void sweeps();
void grading();
void recordings();
void panels();

}  // namespace sandpit::bench
