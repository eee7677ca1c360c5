#pragma once

#include <deque>

#include "sandpit/core/record/detail/frame_reader.hpp"
#include "sandpit/core/record/detail/log_tree.hpp"
#include "sandpit/core/record/tree_log.hpp"

namespace sandpit::record {

/// The layout of a .btlog.
namespace btlog {
inline constexpr std::string_view mark = "BTCPP4-FileLogger2";
inline constexpr char version = 1;
inline constexpr std::size_t length_bytes = 4;
inline constexpr std::size_t start_bytes = 8;
inline constexpr std::size_t time_bytes = 6;
inline constexpr std::size_t uid_bytes = 2;
inline constexpr std::size_t record_bytes = time_bytes + uid_bytes + 1;
}  // namespace btlog

/// What a program has said of some transitions, by their numbers from 0.
using Extras = std::map<std::int64_t, std::string>;

/// A BehaviorTree.CPP log. Frame 0 is its start, and each record makes a frame, even a bad one.
class TreeLogReader final : public FrameReader {
 public:
  /// Reads the tree. `extras` may be null.
  TreeLogReader(std::unique_ptr<Store> bytes, const sim::SceneInfo& base,
                std::shared_ptr<const Extras> extras);

  bool read_on() override;
  Frame frame(sim::Tick tick) override { return frame_of(state_at(tick)); }
  double share_read() const override { return store->share_at(offset_of(ahead_.tick)); }
  std::string remark() const override;
  std::string unreadable_end() const override;

  const LogTree& tree() const { return tree_; }
  /// The one that makes that frame, which is 1 or more; nothing if it is unreadable.
  std::optional<Transition> transition(sim::Tick tick);

 private:
  struct NodeAccount {
    bt::Status status = bt::Status::idle;
    std::int64_t since = 0;  ///< Microseconds, as are the next.
    std::int64_t time_running = 0;
    sim::NodeTally tally;
  };
  /// After so many records.
  struct State {
    sim::Tick tick = 0;
    std::int64_t time = 0;
    int changed = -1;                      ///< The place of the node of the last transition.
    std::optional<Unreadable> unreadable;  ///< If the last record was no transition of this tree.
    std::vector<NodeAccount> nodes;
  };

  std::uint64_t offset_of(std::int64_t record) const { return first_record_ + record * btlog::record_bytes; }
  /// Null if it has not been written whole.
  const char* record_at(std::int64_t record);
  void apply(const char* record, State& state) const;
  const State& state_at(sim::Tick tick);
  /// Of the last transition, as the program wrote it.
  std::string_view extra_of(const State& state) const;
  Transition latest_of(const State& state) const;
  Frame frame_of(const State& state) const;

  LogTree tree_;
  std::map<int, int> places_by_uid_;
  std::shared_ptr<const Extras> extras_;
  std::uint64_t first_record_ = 0;
  std::string window_;  ///< Of records, from `window_start_`.
  std::int64_t window_start_ = 0;
  std::deque<State> marks_;
  sim::Tick ticks_between_marks_ = 0;
  State ahead_;
  State behind_;
  std::string cut_record_;
};

}  // namespace sandpit::record
