#pragma once

#include "sandpit/core/agents/earshot.hpp"
#include "sandpit/core/agents/sight.hpp"
#include "sandpit/core/base/archive.hpp"

namespace sandpit::agents {

/// Something that could be seen, as it really is.
struct Presence {
  int id = 0;
  Vec2 position;
  Vec2 velocity;
  double radius = 0;
};

/// Something that has been seen, as it was then.
struct Sighting {
  int id = 0;
  Vec2 position;
  Vec2 velocity;
  double seconds_ago = 0;  ///< 0 while it is in sight.
  /// Rises to 1 while it is in sight. Until it has got there, it falls as fast when it is not.
  double awareness = 0;

  bool operator==(const Sighting&) const = default;
  bool is_noticed() const { return awareness >= 1; }
  bool is_in_sight() const { return seconds_ago == 0; }
  /// Items have ids below 0.
  bool is_noticed_agent() const { return id >= 0 && is_noticed(); }
  bool is_agent_in_sight() const { return is_noticed_agent() && is_in_sight(); }
  void fields(Archive& a);
};

/// A noise tells where it came from, and not who made it.
struct HeardNoise {
  Vec2 position;
  double strength = 0;
  double seconds_ago = 0;

  bool operator==(const HeardNoise&) const = default;
  void fields(Archive& a);
};

struct Attention {
  double seconds_to_notice = 0.3;
  double seconds_to_forget = 20;
};

/// All that an agent knows of others. Only its senses write to it, so behaviour that reads nothing
/// else cannot cheat.
class Memory {
 public:
  /// Lets `seconds` go by, which must be above 0, and takes in those that are in sight.
  void take_in(std::span<const Presence> in_sight, const Attention& attention, double seconds);
  /// Of the noises since the last `take_in`, it keeps the strongest.
  void listen(Vec2 ears, Vec2 source, const Earshot& earshot);
  /// It has been hit from there, which it also hears.
  void feel_blow(Vec2 source, double damage);
  /// If it has that one in view, it has seen it take a link, and knows where that comes out.
  void watch_leave(int id, Vec2 exit);

  /// In the order of their ids, with those that are not noticed yet.
  const std::vector<Sighting>& sightings() const { return sightings_; }
  /// Null unless it has been noticed, and not forgotten.
  const Sighting* recall(int id) const;
  /// Noticed or not.
  bool has_in_view(int id) const;
  /// From 0 to 1: the most of any agent that is in sight.
  double awareness_of_enemies() const;
  void forget(int id);
  /// Null if none is remembered.
  const HeardNoise* last_noise() const { return noise_.empty() ? nullptr : noise_.data(); }
  /// The same for where it was last hit from. The strength is the damage.
  const HeardNoise* last_blow() const { return blow_.empty() ? nullptr : blow_.data(); }

  bool operator==(const Memory&) const = default;
  void fields(Archive& a);

 private:
  std::vector<Sighting> sightings_;
  std::vector<HeardNoise> noise_;  ///< One at most.
  std::vector<HeardNoise> blow_;   ///< Likewise.
};

}  // namespace sandpit::agents
