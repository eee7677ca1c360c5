#pragma once

#include "sandpit/core/agents/area.hpp"
#include "sandpit/core/terrain/layer.hpp"

/// What stands on a level besides its walls and its characters.
namespace sandpit::agents {

inline constexpr int nobody = -1;

/// These two change nothing but how a thing is drawn. The `usual` colour is its kind's, or an agent's team's.
enum class Colour : std::uint8_t { usual, ink, grey, blue, sky, green, yellow, orange, red, purple };
enum class Look : std::uint8_t { disc, square, diamond, triangle, ring };
const Names& enum_names(Colour any);
const Names& enum_names(Look any);

struct Appearance {
  Colour colour = Colour::usual;
  Look look = Look::disc;
};

/// A named point, route or zone.
struct Mark {
  enum class Kind : std::uint8_t { point, route, zone };
  friend const Names& enum_names(Kind /*any*/) {
    static const Names names{"point", "route", "zone"};
    return names;
  }

  std::string name;
  Kind kind = Kind::point;
  std::vector<Vec2> points;  ///< One, one or more, or the centres of two opposite corner cells.
  bool loops = true;         ///< Otherwise a route is walked there and back.
  Colour colour = Colour::usual;
  std::vector<AreaPart> parts;  ///< Of a zone that does not fill the box between its corners.

  /// A zone's reach the edges of its cells.
  Bounds bounds() const;
  /// Of a zone.
  Area area() const { return {bounds(), parts}; }
  void fields(Archive& a);
};

/// Its cells are floor while it is open, whatever the map has there. A shut one stops sight and sound, and
/// opens for whoever walks into it. A locked one is a wall.
struct Door {
  enum class State : std::uint8_t { open, shut, locked };
  friend const Names& enum_names(State /*any*/) {
    static const Names names{"open", "shut", "locked"};
    return names;
  }
  static constexpr int widest = 64;

  std::string name;
  Cell first;  ///< Its top left cell.
  Cell last;
  State state = State::shut;
  std::string key;         ///< The name or kind of the item that works its lock. With none, anyone can.
  double shuts_after = 0;  ///< Seconds, once nobody is near; 0 is never.
  double open_for = 0;     ///< Seconds so far.

  Bounds bounds() const { return Bounds{centre_of(first), centre_of(last)}.grown(0.5); }
  void fields(Archive& a);
};

struct Item {
  int id = 0;
  std::string name;
  std::string kind;
  Vec2 position;
  Vec2 home;  ///< Where it was placed, which everyone knows.
  int carrier = nobody;
  Colour colour = Colour::usual;
  int user = nobody;  ///< Who has reserved it.

  bool is_free_for(int agent) const { return carrier == nobody && (user == nobody || user == agent); }
  /// An empty `label` stands for any.
  bool answers_to(std::string_view label) const { return label.empty() || label == name || label == kind; }
  /// What a Memory knows it by: no character has such an id.
  int sighting_id() const { return -2 - id; }
  void fields(Archive& a);
};

/// Numbers that scripts paint on the floor.
struct NamedLayer {
  std::string name;
  terrain::Layer values;

  void fields(Archive& a);
};

struct Scenery {
  std::vector<Mark> marks;
  std::vector<Door> doors;
  std::vector<Item> items;
  std::vector<NamedLayer> layers;
  int next_item_id = 0;

  bool has(std::string_view name) const;
  /// Throws InputError on loading what could not have been placed.
  void fields(Archive& a);
};

/// Null if none has that name.
template <class Things>
auto* named(Things& things, std::string_view name) {
  const auto found = std::ranges::find_if(things, [name](const auto& thing) { return thing.name == name; });
  return found == things.end() ? nullptr : &*found;
}

/// A map with its doors put in. It is a cache.
class Floorplan {
 public:
  void update(const Map& bare, const std::vector<Door>& doors);

  /// In which locked doors are walls.
  const Map& walkable() const { return walkable_; }
  /// In which shut ones are too.
  const Map& opaque() const { return opaque_; }

 private:
  using Placing = std::tuple<Cell, Cell, Door::State>;

  Map bare_;
  std::vector<Placing> doors_;
  Map walkable_;
  Map opaque_;
};

}  // namespace sandpit::agents
