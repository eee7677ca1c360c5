#pragma once

#include <map>

#include "app/editor/model/activity.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::app::editor {

/// Keeps what the watched agents and keys do. It takes in ticks as they are played, and replays those that it
/// has missed, a slice of time at a time. A long recording is sampled.
class ActivityLog {
 public:
  explicit ActivityLog(sim::Timeline& timeline) : timeline_(timeline) {}

  void watch(Watch wanted);
  /// For each tick that the timeline reaches.
  void hear(const sim::World& world);
  /// For a recording whose file has been started anew.
  void forget_all();

  /// Whether it lacks a tick up to `last`.
  bool lags(sim::Tick last) const { return first_missing() <= last; }
  void catch_up(sim::Tick last, const sim::Interrupt& interrupt);
  Activity activity(sim::Tick last);

 private:
  struct AgentTrack {
    sim::Tick next = 0;  ///< The first tick that it lacks.
    Lane lane;
    std::map<const std::string*, std::vector<Stretch>> runs;  ///< By `Watch::node`.
  };
  struct KeyTrack {
    sim::Tick next = 0;
    std::vector<KeyPlot::Sample> samples;
  };
  /// For each step of a tree, its `Watch::node`.
  struct NodeKeys {
    std::shared_ptr<const bt::Source> source;
    std::vector<const std::string*> of_steps;
  };

  sim::Tick first_missing() const;
  /// Forgets whatever an edit or an undo has changed.
  void follow_document();
  void forget_from(sim::Tick tick);
  /// `world` stands for the ticks up to `end`. It goes into the tracks that lack it, and no tick before
  /// `first`.
  void record(const sim::World& world, sim::Tick first, sim::Tick end);
  void record_agent(const sim::World& world, sim::Tick end, AgentTrack& track);
  void record_nodes(const sim::World& world, const bt::Mind& mind, sim::Tick end, AgentTrack& track);
  void record_key(const sim::World& world, sim::Tick end, const Watch::Key& key, KeyTrack& track);
  void record_score(const sim::World& world, sim::Tick end, const Watch::Key& key, KeyTrack& track);
  void add_mark(Lane& lane, const sim::Incident& incident, sim::Tick tick, sim::Tick end);
  const std::vector<const std::string*>& node_keys(const bt::Forest& forest, int tree);
  const std::string* kept(std::string_view text);

  sim::Timeline& timeline_;
  Watch watch_;
  sim::Document document_ = timeline_.document();  ///< That the tracks are of.
  sim::Tick first_tick_ = 0;
  std::map<int, AgentTrack> agents_;
  std::map<Watch::Key, KeyTrack> keys_;
  std::map<int, NodeKeys> node_keys_;
  std::shared_ptr<std::set<std::string, std::less<>>> texts_ =
      std::make_shared<std::set<std::string, std::less<>>>();
  sim::Tick batch_ticks_ = 1;  ///< About as many as a slice of time holds.
};

/// Before it, two runs of a scene cannot differ. It is `sim::max_tick` if they never can.
sim::Tick first_changed_tick(const sim::Document& a, const sim::Document& b);

}  // namespace sandpit::app::editor
