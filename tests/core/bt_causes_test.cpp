#include <map>
#include <regex>
#include <set>

#include "sandpit/core/bt/causes.hpp"
#include "tests/core/bt_trees.hpp"
#include "tests/support/support.hpp"

/// What is said of a mind is held against a plain log of what the engine did.
namespace sandpit::test {
namespace {

using bt::Exit;

/// A random tree, in which every node has a name of its own.
struct LoggedMind final : bt::Observer {
  explicit LoggedMind(Random& source) : random(source), tree(random_compiled_tree()) {}

  bt::Tree random_compiled_tree() {
    int serial = 0;
    return bt::compile({trees::random_tree(random, 4, serial, true)}, trees::library(), shared_keys);
  }
  bt::MindView view() const { return {tree, mind, shared_keys, shared}; }
  int step_count() const { return static_cast<int>(tree.steps.size()); }
  const std::string& name_of(int step) const { return tree.origins[step]->name; }

  void tick(bt::Observer* second = nullptr) {
    ++now;
    also_told = second;
    ticked_now.clear();
    ended_now.clear();
    bt::tick(tree, mind, {now, &shared, &random, nullptr, this});
  }

  void entered(int step) override {
    running.insert(step);
    if (also_told != nullptr) also_told->entered(step);
  }
  void ticked(int step) override { ticked_now.insert(step); }
  void exited(int step, Exit reason) override {
    running.erase(step);
    ended_now.insert(step);
    last_exit[name_of(step)] = reason;
    exits.insert({name_of(step), bt::stamp_of(now), reason});
  }

  /// It has run on through this tick, or has ended on it with a result.
  bool has_answered(int step) const {
    if (running.contains(step)) return ticked_now.contains(step);
    return ended_now.contains(step) && last_exit.at(name_of(step)) != Exit::halted;
  }

  Random& random;
  bt::Keys shared_keys;
  bt::Tree tree;
  bt::Mind mind{tree};
  bt::Blackboard shared = bt::blackboard_for(shared_keys);
  std::int64_t now = -1;
  bt::Observer* also_told = nullptr;
  std::set<int> running;
  std::set<int> ticked_now;
  std::set<int> ended_now;
  std::map<std::string, Exit> last_exit;
  std::set<std::tuple<std::string, bt::Stamp, Exit>> exits;
};

constexpr int ticks_a_tree = 25;

/// The node's name and its result, if the text ends with such a claim.
std::optional<std::pair<std::string, Exit>> claim_in(const std::string& text) {
  static const std::regex claim(R"((n\d+) (succeeded|failed)\.?$)");
  std::smatch parts;
  if (!std::regex_search(text, parts, claim)) return std::nullopt;
  return std::pair(parts[1].str(), parts[2] == "failed" ? Exit::failure : Exit::success);
}

TEST(Causes, WhyANodeIsNotRunningIsWhatHappened) {
  int claims = 0;
  for_seeds(amount(120, 5000), [&](Random& random) {
    LoggedMind logged(random);
    EXPECT_EQ(bt::why_not_running(logged.view(), 0).text, "The tree has not run yet.");
    while (logged.now < ticks_a_tree) {
      logged.tick();
      for (int step = 0; step < logged.step_count(); ++step) {
        const std::string text = bt::why_not_running(logged.view(), step).text;
        ASSERT_EQ(text == "It is running.", logged.running.contains(step)) << text;
        if (logged.running.contains(step)) continue;
        int blocker = step;
        while (!logged.has_answered(blocker)) blocker = logged.tree.parents[blocker];
        const std::string opening =
            blocker != step
                ? logged.name_of(blocker) + " "
                : cat("On its tree's latest tick it ",
                      logged.last_exit.at(logged.name_of(step)) == Exit::failure ? "failed" : "succeeded");
        ASSERT_TRUE(text.starts_with(opening)) << text << " should begin with " << opening;
        const auto claim = claim_in(text);
        if (!claim) continue;
        ASSERT_EQ(logged.last_exit.at(claim->first), claim->second) << text;
        ++claims;
      }
    }
  });
  EXPECT_GT(claims, 1000);
}

TEST(Causes, TheCauseOfANewBranchHappenedOnTheTickThatItNames) {
  int claims = 0;
  for_seeds(amount(400, 20'000), [&](Random& random) {
    LoggedMind logged(random);
    std::vector<bt::Status> room;
    int before = bt::no_step;
    while (logged.now < ticks_a_tree) {
      bt::CauseFinder finder(logged.view(), room);
      logged.tick(&finder);
      const int active = bt::active_step(logged.tree, logged.mind);
      ASSERT_TRUE(active == bt::no_step || logged.has_answered(active));
      const bt::Cause cause =
          active != before && active != bt::no_step ? finder.cause_of(active, before) : bt::Cause{};
      before = active;
      const auto claim = claim_in(cause.text);
      if (!claim) continue;
      ASSERT_EQ(logged.name_of(cause.step), claim->first);
      ASSERT_TRUE(logged.exits.contains({claim->first, cause.when, claim->second})) << cause.text;
      ++claims;
    }
  });
  EXPECT_GT(claims, 200);
}

TEST(Causes, AMindKnowsEachHaltOfItsLatestTick) {
  int halts = 0;
  for_seeds(amount(400, 20'000), [&](Random& random) {
    LoggedMind logged(random);
    while (logged.now < ticks_a_tree) {
      logged.tick();
      const bt::Stamp stamp = bt::stamp_of(logged.now);
      for (int step = 0; step < logged.step_count(); ++step) {
        const bool was_halted = logged.exits.contains({logged.name_of(step), stamp, Exit::halted});
        ASSERT_EQ(logged.mind.was_halted(step, stamp), was_halted) << logged.name_of(step);
        halts += static_cast<int>(was_halted);
      }
    }
  });
  EXPECT_GT(halts, 200);
}

}  // namespace
}  // namespace sandpit::test
