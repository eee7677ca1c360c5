#pragma once

#include "sandpit/core/agents/character.hpp"
#include "sandpit/core/agents/traffic.hpp"

namespace sandpit::agents {

struct Noise {
  Vec2 position;
  double loudness = 0;  ///< The cells that it carries.
  int team = 0;         ///< Of its maker, which does not heed it.
  double seconds_ago = 0;

  void fields(Archive& a);
};

/// Something that a game's rules may want to answer.
struct Deed {
  enum class Kind : std::uint8_t { attack, tag, death, take, drop, door, signal };
  friend const Names& enum_names(Kind /*any*/) {
    static const Names names{"attack", "tag", "death", "take", "drop", "door", "signal"};
    return names;
  }

  Kind kind = Kind::attack;
  int by = nobody;
  int to = nobody;
  std::string name;  ///< Of the item, door or signal.

  void fields(Archive& a);
};

/// How two teams stand to each other. Only enemies are noticed, remembered and heard. Allies are as team
/// mates, but for their "$team." keys.
enum class Stance : std::uint8_t { hostile, neutral, allied };
inline const Names& enum_names(Stance /*any*/) {
  static const Names names{"hostile", "neutral", "allied"};
  return names;
}

/// The characters of a level, with their bodies and the scenery. It is plain data. `Stage` makes it act.
class Cast {
 public:
  static constexpr std::size_t most_characters = 100'000;

  /// Returns its id. Its random choices come from `seed` and its name. Throws InputError past the limit.
  int add(std::string name, Vec2 position, const Traits& traits, std::uint64_t seed);
  /// The same under an id that no character has.
  void insert(int id, std::string name, Vec2 position, const Traits& traits, std::uint64_t seed);
  /// It drops what it carries.
  void remove(int id);
  /// Also makes that its home.
  void place(int id, Vec2 position);
  /// A change of team clears its memory.
  void set_traits(int id, const Traits& traits);
  /// It holds both ways. Throws InputError for a team and itself.
  void set_stance(int team, int other, Stance stance);
  /// A team is allied with itself, and hostile to any other until it is told otherwise.
  Stance stance(int team, int other) const {
    return team == other      ? Stance::allied
           : stances_.empty() ? Stance::hostile
                              : stances_[team * team_count + other];
  }
  /// Whether they are of one team, or of allied ones.
  bool are_friends(const Character& one, const Character& other) const {
    return stance(one.traits.team, other.traits.team) == Stance::allied;
  }
  /// Whether their teams are hostile.
  bool are_enemies(const Character& one, const Character& other) const {
    return stance(one.traits.team, other.traits.team) == Stance::hostile;
  }

  /// In the order of their ids, as are the walkers.
  std::span<Character> characters() { return characters_; }
  /// The same, to look at.
  std::span<const Character> characters() const { return characters_; }
  /// In both of those; nothing if it has gone.
  std::optional<std::size_t> index_of(int id) const;
  /// Of one of those characters.
  const Walker& body_of(const Character& character) const {
    return traffic.walkers()[&character - characters_.data()];
  }
  /// From its traits, place and facing.
  Eyes eyes_of(const Character& character) const;

  void fields(Archive& a);

  Traffic traffic;  ///< Add and remove walkers only through the cast.
  Scenery scenery;
  std::vector<Noise> noises;  ///< Of the last half second, oldest first.
  std::vector<Deed> deeds;    ///< For the game to take away.

 private:
  std::vector<Character> characters_;
  std::vector<Stance> stances_;  ///< For each pair of teams. Empty while none has been set.
};

}  // namespace sandpit::agents
