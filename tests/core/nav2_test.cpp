#include <utility>

#include "sandpit/core/bt/mind.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using bt::Status;

/// Nav2's nodes, and a few that pass over a skipped child, as their own libraries have them: each node keeps
/// its last status until its parent resets it. A mock's _skipIf and _failureIf read the one flag `is_on`.
class Keeper {
 public:
  Keeper(const bt::Node& node, Names& events) : node_(node), events_(events) {
    for (const bt::Node& child : node.children) children_.emplace_back(child, events);
  }

  Status tick(int now, bool is_on) {
    const bool is_decided = status_ == Status::idle && is_on && !node_.conditions.empty();
    const Status result = !is_decided                              ? own_tick(now, is_on)
                          : node_.conditions[0].first == "_skipIf" ? Status::skipped
                                                                   : Status::failure;
    if (result != Status::running) reset_children();
    status_ = result == Status::skipped ? Status::idle : result;
    return result;
  }

  void reset() {
    if (std::exchange(status_, Status::idle) != Status::running) return;
    if (is("Mock")) return events_.push_back("halt " + node_.name);
    reset_children();
    place_ = count_ = 0;
  }

 private:
  bool is(const char* type) const { return node_.type == type; }
  int size() const { return static_cast<int>(children_.size()); }
  void reset_children() {
    for (Keeper& child : children_) child.reset();
  }
  Status ended(Status result) {
    place_ = count_ = 0;
    return result;
  }

  Status own_tick(int now, bool is_on) {
    if (is("RecoveryNode")) return recover(now, is_on);
    if (is("RoundRobin")) return take_turns(now, is_on);
    if (is("RateController") || is("SingleTrigger")) return limit(now, is_on);
    if (is("PipelineSequence") || is("NonblockingSequence")) return overlap(now, is_on);
    if (!is("Mock")) return in_order(now, is_on);
    events_.push_back("tick " + node_.name);
    const std::string& letters = node_.param("results")->as_text();
    const char letter = letters[std::min<std::size_t>(count_++, letters.size() - 1)];
    return letter == 'R' ? Status::running : bt::status_of(letter == 'S');
  }

  Status recover(int now, bool is_on) {
    for (;;) {
      const Status status = children_[place_].tick(now, is_on);
      if (status == Status::running) return status;
      if (place_ == 0 &&
          (status != Status::failure || count_ == node_.param("number_of_retries")->as_integer()))
        return ended(status);
      if (place_ == 1 && status != Status::success) return ended(Status::failure);
      children_[place_].reset();
      count_ += place_;
      place_ = 1 - place_;
    }
  }

  Status take_turns(int now, bool is_on) {
    int skipped = 0;
    for (; count_ < size(); ++count_) {
      const Status status = children_[place_].tick(now, is_on);
      if (status == Status::running) return status;
      skipped += status == Status::skipped ? 1 : 0;
      place_ = (place_ + 1) % size();
      if (place_ == 0 && !node_.param("wrap_around")->as_bool()) return ended(Status::failure);
      if (status != Status::success) continue;
      count_ = 0;
      return status;
    }
    return ended(skipped == size() ? Status::skipped : Status::failure);
  }

  /// The count is 1 once the child has ended.
  Status limit(int now, bool is_on) {
    const bool is_first = status_ == Status::idle;
    if (is_first) since_ = now;
    if (is("SingleTrigger") && !is_first && count_ == 1) return Status::failure;
    constexpr int period = 3;
    if (is("RateController") && !is_first && children_[0].status_ != Status::running && now - since_ < period)
      return Status::running;
    const Status status = children_[0].tick(now, is_on);
    if (status == Status::success) since_ = now;
    count_ = status == Status::success || status == Status::failure ? 1 : 0;
    return status;
  }

  Status overlap(int now, bool is_on) {
    int skipped = 0;
    bool is_running = false;
    for (int i = 0; i < size(); ++i) {
      const Status status = children_[i].tick(now, is_on);
      if (status == Status::failure) return ended(status);
      skipped += status == Status::skipped ? 1 : 0;
      is_running = is_running || (status == Status::running && is("NonblockingSequence"));
      if (status != Status::running || !is("PipelineSequence") || i < place_) continue;
      place_ = i;
      return status;
    }
    return is_running ? Status::running : ended(skipped == size() ? Status::skipped : Status::success);
  }

  /// The count is of those that were skipped.
  Status in_order(int now, bool is_on) {
    const Status onward = bt::status_of(node_.type.ends_with("Sequence"));
    while (place_ < size()) {
      const bool was_idle = children_[place_].status_ == Status::idle;
      const Status status = children_[place_].tick(now, is_on);
      if (status == Status::running) return status;
      if (status != onward && status != Status::skipped) return ended(status);
      count_ += status == Status::skipped ? 1 : 0;
      if (++place_ < size() && status == onward && was_idle && node_.type.starts_with("Async"))
        return Status::running;
    }
    return ended(count_ == size() ? Status::skipped : onward);
  }

  const bt::Node& node_;
  Names& events_;
  std::vector<Keeper> children_;
  Status status_ = Status::idle;
  int place_ = 0;
  int count_ = 0;
  int since_ = 0;
};

bt::Node random_robot(Random& random, int depth, int& serial) {
  if (depth == 0 || random.chance(0.15)) {
    std::string letters(random.between(1, 14), ' ');
    for (char& letter : letters) letter = random.pick(std::string_view("RRSSSF"));
    bt::Node mock{"Mock", cat("m", serial++), {{"results", letters}}};
    if (random.chance(0.2)) mock.conditions = {{random.chance(0.5) ? "_skipIf" : "_failureIf", "is_on"}};
    return mock;
  }
  bt::Node node{random.pick(Names{"RecoveryNode", "RoundRobin", "RateController", "SingleTrigger",
                                  "PipelineSequence", "PipelineSequence", "NonblockingSequence", "Sequence",
                                  "Fallback", "AsyncSequence", "AsyncFallback"})};
  int children = random.between(1, 3);
  if (node.type == "RecoveryNode") node.params = {{"number_of_retries", random.below(3)}};
  if (node.type == "RoundRobin") node.params = {{"wrap_around", random.chance(0.5)}};
  if (node.type == "RateController") node.params = {{"hz", 20}};
  if (node.type == "RecoveryNode") children = 2;
  if (node.type == "RateController" || node.type == "SingleTrigger") children = 1;
  for (int i = 0; i < children; ++i) node.children.push_back(random_robot(random, depth - 1, serial));
  return node;
}

struct MockEvents final : bt::Observer {
  const bt::Tree& tree;
  Names events;

  explicit MockEvents(const bt::Tree& watched) : tree(watched) {}
  void note(const char* verb, int step) {
    if (tree.origins[step]->type == "Mock") events.push_back(verb + tree.origins[step]->name);
  }
  void entered(int /*step*/) override {}
  void ticked(int step) override { note("tick ", step); }
  void exited(int step, bt::Exit reason) override {
    if (reason == bt::Exit::halted) note("halt ", step);
  }
};

TEST(Nav2, RandomTreesMatchNodesThatKeepTheirStatus) {
  const bt::Library library = bt::Library::standard();
  for_seeds(amount(3000, 100'000), [&library](Random& random) {
    int serial = 0;
    bt::Keys none;
    const bt::Tree tree = bt::compile(
        {.root = random_robot(random, 3, serial), .blackboard = {{"is_on", false}}}, library, none);
    bt::Mind mind(tree);
    MockEvents seen(tree);
    Names expected;
    Keeper oracle(tree.source->root, expected);
    for (int tick = 0; tick < 25; ++tick) {
      const bool is_on = random.chance(0.4);
      mind.board[0].value = is_on;
      const Status status = oracle.tick(tick, is_on);
      if (status != Status::running) oracle.reset();
      ASSERT_EQ(bt::tick(tree, mind, {.tick = tick, .observer = &seen}), status) << "tick " << tick;
      ASSERT_EQ(std::exchange(seen.events, {}), std::exchange(expected, {})) << "tick " << tick;
    }
  });
}

}  // namespace
}  // namespace sandpit::test
