#include "sandpit/core/mapf/detail/lacam.hpp"

#include <numeric>

#include "sandpit/core/base/hash.hpp"

namespace sandpit::mapf::detail {
namespace {

struct ConfigurationHash {
  std::size_t operator()(const Configuration& cells) const {
    return hash_bytes(cells.data(), cells.size() * sizeof(int));
  }
};

class Lacam {
 public:
  Lacam(Pibt& stepper, std::span<Trip* const> trips, Random& random)
      : stepper_(stepper), trips_(trips), random_(random) {}

  JointSearch run(const Limits& limits) {
    constexpr int moves_between_asking = 1 << 16;
    std::vector<Node*> open{&add_root()};
    std::int64_t moves = 0;
    std::int64_t next_asking = moves_between_asking;
    while (best_->second.away > 0) {
      if (open.empty()) return {Verdict::impossible, late()};
      moves += std::ssize(trips_) + Limits::moves_a_step;
      if (moves > limits.moves) return {Verdict::gave_up, late()};
      if (moves > next_asking) {
        if (limits.goes_on && !limits.goes_on()) return {Verdict::gave_up, late()};
        next_asking = moves + moves_between_asking;
      }
      Node& node = *open.back();
      if (!choose_fixed_moves(node)) {
        open.pop_back();
      } else if (stepper_.step({trips_, node.first, node.second.order, fixed_}, random_, next_)) {
        // One that is known is taken up again, which leaves a livelock sooner than going on from here.
        open.push_back(&add_child(node));
      }
    }
    write_routes();
    return {};
  }

 private:
  struct Visit;
  using Node = std::pair<const Configuration, Visit>;
  struct Visit {
    const Node* parent = nullptr;
    std::vector<int> order;  ///< Those that have been away from their goals the longest come first.
    int away = 0;
    /// The next try fixes the moves of the first `depth` in the order, as the digits of `choice` say.
    int depth = 0;
    std::uint64_t choice = 0;
  };

  Node& add_root() {
    for (const Trip* trip : trips_) next_.push_back(trip->start());
    std::vector<int> order(trips_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [this](int agent) { return trips_[agent]->distance(); });
    return add(nullptr, order);
  }

  Node& add_child(const Node& parent) { return add(&parent, parent.second.order); }

  Node& add(const Node* parent, const std::vector<int>& order) {
    const auto [place, is_new] = nodes_.try_emplace(next_);
    if (!is_new) return *place;
    Visit& visit = place->second;
    visit.parent = parent;
    visit.order = order;
    const auto home = std::ranges::stable_partition(
        visit.order, [this](int agent) { return next_[agent] != trips_[agent]->goal; });
    visit.away = static_cast<int>(order.size() - home.size());
    if (best_ == nullptr || visit.away < best_->second.away) best_ = &*place;
    return *place;
  }

  /// False once every step from there has been tried.
  bool choose_fixed_moves(Node& node) {
    Visit& visit = node.second;
    if (visit.depth > std::ssize(trips_)) return false;
    fixed_.clear();
    std::uint64_t digits = visit.choice++;
    bool is_last = true;
    for (int i = 0; i < visit.depth; ++i) {
      const Choices choices = stepper_.floor().choices_at(node.first[visit.order[i]]);
      const int digit = static_cast<int>(digits % choices.count);
      digits /= choices.count;
      is_last = is_last && digit == choices.count - 1;
      fixed_.push_back(choices.cells[digit]);
    }
    if (is_last) {
      ++visit.depth;
      visit.choice = 0;
    }
    return true;
  }

  std::vector<int> late() const {
    std::vector<int> agents(best_->second.order.begin(), best_->second.order.begin() + best_->second.away);
    std::ranges::sort(agents);
    return agents;
  }

  void write_routes() const {
    std::vector<const int*> steps;
    for (const Node* node = best_; node != nullptr; node = node->second.parent)
      steps.push_back(node->first.data());
    std::ranges::reverse(steps);
    for (std::size_t agent = 0; agent < trips_.size(); ++agent) {
      Trip& trip = *trips_[agent];
      std::size_t length = steps.size();
      while (length > 1 && steps[length - 2][agent] == trip.goal) --length;
      trip.route.resize(length);
      for (std::size_t time = 0; time < length; ++time) trip.route[time] = steps[time][agent];
    }
  }

  Pibt& stepper_;
  std::span<Trip* const> trips_;
  Random& random_;
  std::unordered_map<Configuration, Visit, ConfigurationHash> nodes_;
  const Node* best_ = nullptr;
  std::vector<int> fixed_;
  Configuration next_;
};

}  // namespace

JointSearch search_jointly(Pibt& stepper, std::span<Trip* const> trips, Random& random,
                           const Limits& limits) {
  return Lacam(stepper, trips, random).run(limits);
}

}  // namespace sandpit::mapf::detail
