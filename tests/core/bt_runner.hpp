#pragma once

#include "sandpit/core/bt/machine_causes.hpp"
#include "sandpit/core/bt/population.hpp"
#include "tests/core/bt_trees.hpp"

namespace sandpit::test::trees {

/// One agent, whose tree can be edited while it runs.
class Runner final : public bt::Observer {
 public:
  explicit Runner(const Node& root, Value::Object keys = {})
      : keys_(std::move(keys)), forest_(forest_of(root)) {
    minds_.assign(context(), 0, 0);
  }

  bt::Status tick() {
    bt::CauseFinder finder(view(), room_);
    const int before = active();
    minds_.tick(context());
    ++now_;
    if (active() != before && active() != bt::no_step) cause = finder.cause_of(active(), before).text;
    return view().mind.nodes[0].status;
  }
  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) tick();
  }
  void set(std::string_view key, const bt::Datum& value) { minds_.set_key(context(), 0, key, value); }
  const bt::Datum& get(std::string_view key) const {
    return view().mind.board[find_named("key", key, view().tree.keys) - view().tree.keys.data()].value;
  }
  /// As when a keyframe is restored: only the state is left.
  void drop_caches() { minds_.replace(0, view().mind); }
  void halt() { minds_.halt_all(context()); }
  void edit(const Node& root) {
    bt::Forest next = forest_of(root);
    minds_.change_forest(context(), next);
    forest_ = std::move(next);
  }

  bt::MindView view() const {
    return {forest_.trees[0], minds_.minds()[0], forest_.shared_keys, minds_.shared};
  }
  int active() const { return bt::active_step(view().tree, view().mind); }
  std::string state_name() const {
    return std::string(bt::label_of(view().tree, bt::current_state(view(), 0)));
  }
  /// The innermost named branch that is at work.
  std::string doing() const {
    const std::vector<int> branches = bt::branches_to(view().tree, active());
    return branches.empty() ? "" : std::string(bt::label_of(view().tree, branches.back()));
  }
  /// A line for its summary, and one for each row.
  std::string table(const char* path, int stage = bt::Table::outcome) const {
    const bt::Table made = bt::table_of(view(), view().tree.steps_at(path).at(0), stage);
    std::string text = made.summary;
    for (const bt::Table::Row& row : made.rows) text += "\n" + join(row.cells, "|");
    return text;
  }
  std::string problems() const {
    Names all;
    for (const bt::Problem& problem : view().tree.problems)
      all.push_back(cat(problem.path, ": ", problem.message));
    return join(all, "\n");
  }
  std::string why_not(const char* path) const {
    return bt::why_not_running(view(), view().tree.steps_at(path).at(0)).text;
  }

  void entered(int /*step*/) override { ++open; }
  void ticked(int step) override { note("tick ", step); }
  void exited(int step, bt::Exit reason) override {
    --open;
    if (reason == bt::Exit::halted) note("halt ", step);
  }

  Names events;
  int open = 0;  ///< Entries that have had no exit.
  std::string cause;

 private:
  bt::Forest forest_of(const Node& root) const {
    return bt::Forest::of_drafts(
        Value::Object{{"t", bt::Source{.root = root, .blackboard = keys_}.to_value()}}, library());
  }
  bt::Population::Context context() { return {.forest = forest_, .tick = now_, .observer = this}; }
  void note(const char* verb, int step) {
    const Node& node = *forest_.trees[0].origins[step];
    if (node.type == "Mock") events.push_back(verb + node.name);
  }

  Value::Object keys_;
  bt::Forest forest_;
  bt::Population minds_{forest_, 1};
  std::vector<bt::Status> room_;
  int now_ = 0;
};

}  // namespace sandpit::test::trees
