#pragma once

#include <algorithm>
#include <cmath>

#include "sandpit/core/base/value.hpp"
#include "sandpit/core/draw/canvas.hpp"
#include "sandpit/core/draw/inspection.hpp"
#include "sandpit/core/sim/tape.hpp"

/// What a recording holds, in the game's own units. docs/recordings.md has the format.
namespace sandpit::record {

using sim::recording_format;

/// A number that the game wrote as null, NaN or Infinity, or did not write.
inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
inline bool is_known(Vec2 point) { return !std::isnan(point.x + point.y); }

/// What a node did in a frame, as its letter.
namespace letter {
inline constexpr char idle = '.';
inline constexpr char running = 'R';
inline constexpr char restarted = 'E';  ///< It is running, and was entered in this frame.
inline constexpr char success = 'S';
inline constexpr char failure = 'F';
inline constexpr char skipped = 'K';
inline constexpr char old_success = 's';  ///< It ended in an earlier frame, and has not been reset.
inline constexpr char old_failure = 'f';
inline constexpr std::string_view all = ".RESFKsf";

inline bool is_running(char one) { return one == running || one == restarted; }
}  // namespace letter

/// Fields as the game wrote them, wherever what we made of them says less: they are unknown, bad or rounded.
/// Two frames are also compared by these, so nothing that a game wrote goes uncompared.
using OtherFields = Value::Object;
/// The one among them that stands for text that is not UTF-8.
inline constexpr std::string_view stray_bytes_field = "bytes";

struct Actor {
  /// Ids from here on stand for the game's texts and larger numbers.
  static constexpr int first_made_id = 1 << 30;

  int id = -1;
  std::string own_id;  ///< Empty if `id` is the game's own.
  std::string name;
  std::string state;
  int team = 0;
  Vec2 at{unknown, unknown};
  bool has_place = false;  ///< It may still be unknown, which is worth a notice.
  std::optional<Vec2> velocity;
  std::optional<Vec2> facing;
  std::optional<double> radius;
  Value::Object keys;
  std::string tree;
  std::string status;  ///< A letter for each node, depth first.
  /// The other way to give them: by the nodes' names. A reader turns it into `status`.
  std::vector<std::pair<std::string, char>> status_by_name;
  OtherFields other;

  std::string id_text() const { return own_id.empty() ? cat(id) : own_id; }
};

struct Figure {
  enum class Kind : std::uint8_t { disc, circle, line, arrow, box, path, polygon, cone, text };
  static inline const Names kind_names{"disc", "circle",  "line", "arrow", "box",
                                       "path", "polygon", "cone", "text"};

  std::string layer = "shapes";
  Kind kind = Kind::disc;
  Vec2 at;
  Vec2 to;
  std::vector<Vec2> points;
  double radius = 0;
  double angle = 0;  ///< Of a cone, in degrees from edge to edge.
  std::string text;
  sim::Hue hue = sim::Hue::ink;
  std::optional<double> opacity;
  bool is_whole = true;  ///< Otherwise it lacks what its kind needs, and is not drawn.
  OtherFields other;
};

/// What is shown of one agent while it is selected.
struct Explanation {
  int agent = -1;  ///< As an Actor's id.
  std::string why;
  std::vector<Figure> figures;
  std::vector<sim::Section> sections;
  OtherFields other;
};

struct CellChange {
  Cell cell;
  Terrain terrain = ground;
};

/// How the game's units lie on the map.
struct Units {
  double cell_size = 1;
  Vec2 origin;  ///< The centre of the cell 0,0.
  bool y_is_up = false;
};

/// What a line changes for all the frames from there on.
struct Changes {
  Map map;  ///< Empty keeps the one that there is.
  std::vector<CellChange> cells;
  Value::Object trees;
  Value source;  ///< Of the header: the file that the game's trees are in, or {tree: file}.
};

/// A line that is no frame at all. It keeps its number, so that the later ones keep theirs.
struct Unreadable {
  std::string bytes;
  std::string cause;
};

struct Frame {
  double time = unknown;
  std::vector<Actor> actors;
  std::vector<Figure> figures;
  std::vector<Explanation> explanations;
  std::vector<std::pair<std::string, double>> metrics;
  OtherFields other_metrics;
  Names log;
  OtherFields other;
  std::optional<Unreadable> unreadable;

  // A reader adds these.
  Map map;
  Value::Object header;                 ///< Its units; and in the first frame, its other fields.
  Value::Object trees;                  ///< By name: what each is compared by.
  std::vector<sim::NodeTally> tallies;  ///< Of a tree's log: for each node, depth first.

  /// Forgets what a line gave it, but keeps the room.
  void clear() {
    time = unknown;
    actors.clear();
    figures.clear();
    explanations.clear();
    metrics.clear();
    other_metrics.clear();
    log.clear();
    other.clear();
    unreadable.reset();
  }

  /// Null if there is none.
  const Explanation* explanation_of(int id) const {
    const auto found = std::ranges::find(explanations, id, &Explanation::agent);
    return found != explanations.end() ? &*found : nullptr;
  }

  /// The actors must be in the order of their ids. Null if there is none.
  const Actor* actor(int id) const {
    const auto found = std::ranges::lower_bound(actors, id, {}, &Actor::id);
    return found != actors.end() && found->id == id ? &*found : nullptr;
  }
};

}  // namespace sandpit::record
