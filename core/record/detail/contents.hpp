#pragma once

#include <set>
#include <utility>

#include "sandpit/core/record/detail/recorded_tree.hpp"
#include "sandpit/core/sim/scene_info.hpp"
#include "sandpit/core/sim/tape.hpp"

namespace sandpit::record {

/// What the panels need to know of a recording at one frame, as a scene would declare it.
struct Declarations {
  sim::SceneInfo info;
  std::shared_ptr<const bt::Forest> forest;                ///< Null if there is no tree.
  std::vector<std::shared_ptr<const RecordedTree>> trees;  ///< In the forest's order.
};

/// What reading a recording through has found in it: the names that it uses, its trees, and its extent.
class Contents {
 public:
  static constexpr std::size_t most_layers = 64;
  static constexpr std::size_t most_metrics = 256;
  static constexpr std::size_t most_keys = 256;  ///< Of a tree's blackboard.
  static constexpr std::size_t most_declared_nodes = 200'000;

  /// `base` must outlive it.
  explicit Contents(const sim::SceneInfo& base) : base_(base) {}

  /// From the next frame on. Throws InputError past the limit.
  void declare_tree(const std::string& name, RecordedTree tree);
  /// The next frame. What cannot be shown of it goes in `problems`, each once.
  void add(const Frame& frame, Warnings& problems);
  /// A next frame that names nothing new.
  void add_unseen() { ++frames_; }
  bool wants_sample() const { return plot_.wants(frames_); }

  sim::Tick frames() const { return frames_; }
  /// Of the agents and shapes, in the game's units.
  const std::optional<Bounds>& bounds() const { return bounds_; }
  const std::vector<sim::MetricLog::Sample>& metric_samples() const { return plot_.samples(); }
  const std::vector<sim::Tape::Note>& notes() const { return notes_; }
  /// Null if it has not been declared by that tick.
  const RecordedTree* tree_at(std::string_view name, sim::Tick tick) const;
  /// By name: each tree's digest; and at the tick where it is new, its nodes too, to show where two differ.
  Value::Object trees_to_compare(sim::Tick tick) const;
  std::shared_ptr<const Declarations> declarations_at(sim::Tick tick);

 private:
  struct Version {
    sim::Tick from;
    std::shared_ptr<const RecordedTree> tree;
  };
  struct NamedTree {
    std::string name;
    std::vector<Version> versions;
    Names keys;

    /// The first, before there was any.
    const Version& version_at(sim::Tick tick) const;
  };

  /// Its position, or `most` if there is no room for it.
  std::size_t enlist(Names& names, const std::string& name, std::size_t most, const char* what,
                     Warnings& problems);
  void complain(const std::string& problem, Warnings& problems);
  void add_actor(const Actor& actor, Warnings& problems);
  void add_notes(const Names& log);
  void stretch_to(Vec2 point);

  const sim::SceneInfo& base_;
  sim::Tick frames_ = 0;
  Names layers_;
  Names metrics_;
  std::vector<NamedTree> trees_;
  std::size_t declared_nodes_ = 0;
  std::optional<Bounds> bounds_;
  sim::MetricLog plot_;
  std::vector<sim::Tape::Note> notes_;
  sim::Tick note_spacing_ = 1;
  std::set<std::string> complaints_;
  std::shared_ptr<const Declarations> latest_;  ///< Null once a new name has outdated it.
};

}  // namespace sandpit::record
