#include <set>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/runtime/missing_names.hpp"
#include "sandpit/core/runtime/playground.hpp"

namespace sandpit::runtime {
namespace {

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

/// Each mind's parts lie elsewhere on the heap, and among thousands of agents none is still in the cache.
/// Each part says where the next is, so they are fetched at falling distances.
void fetch_ahead(std::span<const bt::Mind> coming) {
  static constexpr std::size_t line_bytes = 64;
  static constexpr std::size_t most_bytes = 8 * line_bytes;
  static constexpr std::size_t most_keys = 8;
  constexpr std::array<std::size_t, 3> distances{6, 4, 2};
  if (coming.size() <= distances[0]) return;
  const auto fetch = [](const auto& items) {
    const auto* first = reinterpret_cast<const char*>(items.data());
    for (std::size_t at = 0; at < std::min(std::span(items).size_bytes(), most_bytes); at += line_bytes)
      portable::prefetch(first + at);
  };
  const auto for_each_list = [](const bt::Mind& mind, const auto& visit) {
    for (const bt::Entry& entry : std::span(mind.board).first(std::min(mind.board.size(), most_keys))) {
      if (const auto* list = std::get_if<bt::List>(&entry.value)) visit(list->items);
    }
  };
  fetch(coming[distances[0]].nodes);
  fetch(coming[distances[0]].board);
  for_each_list(coming[distances[1]], fetch);
  for_each_list(coming[distances[2]], [&fetch](const Value::Array& items) {
    for (const Value& item : std::span(items).first(std::min(items.size(), most_keys))) {
      if (item.is_array()) fetch(item.as_array());
    }
  });
}

void note_reason(Role& role, const bt::Tree& tree, const bt::Mind& mind, const CauseFinder& cause,
                 sim::Tick tick) {
  const auto has_status = [&mind](int step, bt::Status status) {
    return step >= 0 && step < std::ssize(mind.nodes) && mind.nodes[step].status == status;
  };
  // One that succeeds again and again, as Chase does beside its quarry, goes on for the reason that it began.
  if (mind.leaf == role.doing && has_status(mind.leaf, bt::Status::success)) return;
  const int doing = has_status(mind.leaf, bt::Status::running) ? mind.leaf : -1;
  if (doing == role.doing) return;
  // A root that has ended starts again on the next tick, for the reason that it ended.
  const bool has_news = cause.rank() >= CauseFinder::Rank::action_ended;
  if (!has_news && has_status(role.doing, bt::Status::success)) {
    role.reason = tree.origins[role.doing]->label() + " succeeded";
  } else if (has_news || role.doing >= 0 || role.reason.empty()) {
    role.reason = cause.text();
  }
  role.doing = doing;
  role.since = tick;
}

}  // namespace

void Play::think_at(std::size_t mind_index) {
  State& state = c.state;
  const bt::Mind& mind = state.minds.minds()[mind_index];
  const agents::Character& character = *find(mind.agent);
  const auto index = static_cast<std::size_t>(&character - cast.characters().data());
  if (state.control_of(character.id) != nullptr || character.health <= 0 || state.roles[index].is_leaving)
    return;
  const bt::Tree& tree = c.forest->trees[mind.tree];
  const bool is_first_of_its_tree = mind.nodes[0].visited == 0 && checked_trees_.insert(mind.tree).second;
  CauseFinder cause(tree, mind);
  bt::Population::Context context = tree_context();
  context.observer = &cause;
  Random random(hash_combine(state.roles[index].seed, c.tick));
  state.minds.tick_one(context, mind_index, random);  // It may add characters, and so move them all.
  note_reason(state.roles[index], tree, mind, cause, c.tick);
  if (is_first_of_its_tree) note_missing_names(*this, tree);
}

void Play::think() {
  const std::vector<bt::Mind>& minds = c.state.minds.minds();
  for (std::size_t i = 0; i < minds.size(); ++i) {
    fetch_ahead(std::span(minds).subspan(i));
    think_at(i);
  }
}

void Play::think_for(int agent) {
  if (const bt::Mind* mind = c.state.minds.find(agent)) think_at(mind - c.state.minds.minds().data());
}

}  // namespace sandpit::runtime
