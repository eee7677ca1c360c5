#pragma once

#include "sandpit/core/bt/causes.hpp"
#include "sandpit/core/draw/canvas.hpp"

namespace sandpit::runtime {

/// Why a mind is in the branch that it is. Nothing in a run depends on it, so it is saved but not hashed.
class Reason {
 public:
  /// After a tick that `finder` has observed. `time` is on the mind's clock, as all times here are.
  void follow(const bt::CauseFinder& finder, std::int64_t time);
  /// An edit gives the nodes of a tree other numbers.
  void follow_edit(const bt::Tree& tree, const bt::Mind& mind);
  /// Such as "Ann is in Pursue, since CanSee succeeded 1.2 s ago."
  sim::Picture::Notice sentence(std::string_view name, const bt::MindView& view, std::int64_t time,
                                int ticks_per_second) const;
  /// Whether the mind's leaf runs on, or has run and now succeeds again and again, as Chase does beside its
  /// quarry.
  bool is_running(const bt::Mind& mind) const;

  void fields(Archive& a);

 private:
  /// Why one branch began.
  struct Beginning {
    int branch = 0;
    int step = 0;  ///< The node that the text is about.
    std::string text;
    std::int64_t time = always;

    void fields(Archive& a);
  };
  static constexpr std::int64_t always = -1;

  int active_ = bt::no_step;
  bool has_run_ = false;               ///< That node has, and has not only succeeded at once.
  std::vector<Beginning> beginnings_;  ///< For each of the branches that it lies in, outermost first.
};

}  // namespace sandpit::runtime
