#pragma once

#include "sandpit/core/plan/open_list.hpp"
#include "sandpit/core/plan/task.hpp"

namespace sandpit::plan {

/// A* for a cheapest plan, which can be paused. The same start and the same number of expansions give the
/// same result, however they are divided. It keeps its buffers from one search to the next.
class Search {
 public:
  enum class Outcome : std::uint8_t {
    searching,
    found,
    no_plan,  ///< That is proved.
    gave_up,  ///< It has reached its limit of states, so there may or may not be a plan.
  };
  static constexpr int usual_most_states = 250'000;
  /// A plan, or the beginning of one.
  struct Candidate {
    std::vector<int> steps;  ///< Of the domain's operators.
    Cost cost = 0;
    Cost estimate = 0;  ///< Of what is still to pay.
  };

  /// The task must outlive the search. `costs` has one for each of the domain's operators.
  void start(const Task& task, const Facts& facts, std::span<const Cost> costs,
             int most_states = usual_most_states);
  /// Expands at most `budget` more states.
  Outcome advance(std::int64_t budget = std::numeric_limits<std::int64_t>::max());

  int expanded() const { return expanded_; }
  int states() const { return static_cast<int>(nodes_.size()); }
  /// Once it is found.
  Candidate plan() const { return candidate_at(last_); }
  /// The best of the open list, in the order in which they would be expanded.
  std::vector<Candidate> frontier(std::size_t most) const;

 private:
  struct Node {
    Cost cost = 0;
    Cost estimate = 0;
    int parent = -1;
    int origin = -1;  ///< The operator that leads here from there.
  };
  /// A flag of the goal, and the least that it costs, if each operator's cost is split among those that it
  /// meets.
  struct Share {
    int word = 0;
    Task::Bits flag;
    Cost cost = never;
  };
  struct Bucket {
    std::uint32_t stamp = 0;  ///< It is empty unless this is the table's.
    int node = 0;
  };

  bool is_outdated(const OpenList::Item& open) const {
    return open.total != nodes_[open.node].cost + nodes_[open.node].estimate;
  }
  Candidate candidate_at(int node) const;
  void share_out_costs();
  Cost estimate_for(const Word* state) const;
  void expand_next();
  /// For a task of flags that fit in one word, which most are, and for any other.
  void expand_one_word(int parent);
  void expand(int parent);
  bool make_move(std::size_t move, const Word* state, Word* next) const;
  template <bool IsOneWord>
  void reach(const Word* state, int parent, int origin);
  template <bool IsOneWord>
  Bucket& bucket_for(const Word* state);
  void clear_table(std::size_t size);
  void grow_table();

  const Task* task_ = nullptr;
  Facts facts_;
  std::vector<Cost> costs_;
  std::vector<Share> shares_;  ///< Only if costs are above those that the task's tables were made for.
  int most_states_ = 0;
  Outcome outcome_ = Outcome::no_plan;
  int expanded_ = 0;
  int last_ = 0;  ///< The node that was last taken from the open list.
  std::vector<Node> nodes_;
  std::vector<Word> states_;  ///< The task's `words` for each node.
  std::vector<Word> next_;
  OpenList open_;
  std::vector<Bucket> table_;
  std::uint32_t stamp_ = 0;
};

}  // namespace sandpit::plan
