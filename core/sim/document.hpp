#pragma once

#include "sandpit/core/bt/breakpoint.hpp"
#include "sandpit/core/sim/file_links.hpp"
#include "sandpit/core/sim/keyframes.hpp"
#include "sandpit/core/sim/scenario.hpp"

namespace sandpit::sim {

inline constexpr std::int64_t max_seed = (std::int64_t{1} << 53) - 1;

struct Bookmark {
  Tick tick = 0;
  std::string name;
  std::string note;

  bool operator==(const Bookmark&) const = default;
};

/// What the user has pinned to a scene. None of it changes a result.
struct Marks {
  std::vector<bt::Breakpoint> breakpoints;
  std::vector<Bookmark> bookmarks;           ///< In the order of their ticks.
  std::string stop_when;                     ///< A condition over metrics, or nothing.
  std::shared_ptr<const Scenario> scenario;  ///< Null if there is none.
  std::shared_ptr<const io::Art> art;        ///< The level's own picture; null if there is none.

  bool operator==(const Marks&) const = default;
};

struct Overrides;

/// Everything that a scene file holds.
struct Document {
  const SceneType* scene = nullptr;
  Setup setup;
  Events events;  ///< In the order of their ticks.
  Tick tick = 0;  ///< Where it opens.
  /// The state of a mid-run save. It is trusted over the events, which an algorithm's change can outdate.
  Keyframe saved;
  Marks marks;
  /// Only a scene file on a disk has them: a link or an experiment names no file.
  FileLinks links;

  /// At the scene's defaults.
  static Document of(const SceneType& scene);
  /// Of a preset that has a `level`.
  static Document of_level(const SceneType& scene, const Preset& preset);
  /// The one way to vary a document, for the command line, experiments, Python and the editor. An override
  /// holds from the document's tick to the end of the run, so events that would change it are dropped. Trees
  /// and scripts that are not overridden run in their newest form from that tick. Throws InputError.
  Document with(const Overrides& overrides) const;

  /// The scene's, with what the newest version of each script declares.
  std::shared_ptr<const SceneInfo> info() const;
  /// Where a parameter starts, be it the scene's or a script's. The value must have been checked.
  void set_param(std::string_view name, const Value& value);
  void take_params_of(const World& world);
  /// Puts it after every event of the same tick or earlier.
  void insert(Event event);
};

/// How many of the sorted `events` are at or before `tick`.
std::size_t count_through(const Events& events, Tick tick);

}  // namespace sandpit::sim
