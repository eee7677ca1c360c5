#pragma once

#include "sandpit/core/bt/mind.hpp"

namespace sandpit::runtime {

/// Finds the node that best explains one tick of one mind.
class CauseFinder final : public bt::Observer {
 public:
  /// From the least telling up. Of equals, the first counts.
  enum class Rank : std::uint8_t { none, first_answer, action_ended, answer_changed };

  CauseFinder(const bt::Tree& tree, const bt::Mind& mind) : tree_(tree), mind_(mind) {}

  void entered(int step) override {
    entered_ = step;
    last_answer_ = mind_.nodes[step].status;
  }
  void ticked(int /*step*/) override {}
  void exited(int step, bt::Exit reason) override {
    if (reason == bt::Exit::halted || rank_ == Rank::answer_changed) return;
    const Rank rank = rank_of(step);
    if (rank <= rank_) return;
    rank_ = rank;
    step_ = step;
    has_succeeded_ = reason == bt::Exit::success;
  }

  Rank rank() const { return rank_; }
  std::string text() const {
    return rank_ == Rank::none
               ? ""
               : cat(tree_.origins[step_]->label(), has_succeeded_ ? " succeeded" : " failed");
  }

 private:
  Rank rank_of(int step) const {
    const bt::NodeState& node = mind_.nodes[step];
    if (!node.did(bt::NodeState::entered, node.visited)) return Rank::action_ended;
    if (step != entered_ || node.status == last_answer_) return Rank::none;
    return last_answer_ == bt::Status::idle ? Rank::first_answer : Rank::answer_changed;
  }

  const bt::Tree& tree_;
  const bt::Mind& mind_;
  int entered_ = -1;
  bt::Status last_answer_ = bt::Status::idle;  ///< Of that node, before it was entered.
  Rank rank_ = Rank::none;
  int step_ = 0;
  bool has_succeeded_ = false;
};

/// Why a mind is running the leaf that it is.
struct Reason {
  int doing = -1;    ///< The step of its tree that is running.
  std::string text;  ///< Such as "CanSee succeeded".
  std::int64_t since = 0;

  /// After a tick that `cause` has observed.
  void follow(const bt::Tree& tree, const bt::Mind& mind, const CauseFinder& cause, std::int64_t time);
  /// An edit gives the nodes of a tree other numbers.
  void follow_edit(const bt::Mind& mind) {
    if (doing >= 0 && mind.leaf >= 0) doing = mind.leaf;
  }
  /// The end of a sentence on what an agent is doing, such as " (Chase), since CanSee succeeded 1.2 s ago."
  std::string clause(const bt::Tree& tree, const bt::Mind& mind, double seconds_ago) const;
  bool is_running(const bt::Mind& mind) const { return doing >= 0 && doing == mind.leaf; }
  void fields(Archive& a);
};

}  // namespace sandpit::runtime
