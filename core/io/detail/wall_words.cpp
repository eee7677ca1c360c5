#include "sandpit/core/io/detail/wall_words.hpp"

#include <algorithm>

namespace sandpit::io::detail {
namespace {

/// In lower case, with only its letters: "No_Collision 2" is "nocollision".
std::string letters_of(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  return letters;
}

bool has_any(const std::string& letters, std::initializer_list<const char*> parts) {
  return std::ranges::any_of(
      parts, [&letters](const char* part) { return letters.find(part) != std::string::npos; });
}

/// In lower case. Anything but a letter ends a word, and a capital begins one: "isNot_Walkable2" has three.
Names words_of(std::string_view name) {
  const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const std::string lower = lower_case(name);
  Names words;
  for (std::size_t i = 0; i < std::min(name.size(), lower.size()); ++i) {
    if (!is_lower(lower[i])) continue;
    const bool begins = i == 0 || !is_lower(lower[i - 1]) || (!is_lower(name[i]) && is_lower(name[i - 1]));
    if (begins) words.emplace_back();
    words.back() += lower[i];
  }
  return words;
}

bool has_any_word(const Names& words, const Names& wanted) {
  return std::ranges::find_first_of(words, wanted) != words.end();
}

/// Such as "not_walkable" or "NoPass".
bool denies_passage(const std::string& letters) {
  for (const char* denial : {"un", "im", "no", "not", "non", "cant", "cannot"}) {
    for (const char* passage : {"walk", "pass", "travers"}) {
      if (letters.find(cat(denial, passage)) != std::string::npos) return true;
    }
  }
  return false;
}

bool denies_blocking(const std::string& letters) {
  return has_any(letters,
                 {"nocol", "noncol", "notcol", "withoutcol", "nonblock", "noblock", "notblock", "unblock",
                  "nonsolid", "notsolid", "collisionoff", "collisionsoff", "collisiondisabled"});
}

}  // namespace

WallSign sign_in(std::string_view name) {
  const std::string letters = letters_of(name);
  if (denies_blocking(letters)) return WallSign::none;
  if (has_any(letters, {"colli", "colisi", "kolli"})) return WallSign::collision;
  if (has_any(letters, {"deco", "paper", "shadow", "shade", "background", "detail"})) return WallSign::none;
  if (has_any(letters, {"blocking", "blocked", "blocker", "solid", "obstacle"}) || denies_passage(letters))
    return WallSign::blocking;
  if (letters == "wall" || letters == "walls") return WallSign::wall;
  return has_any(letters, {"wall"}) ? WallSign::wall_like : WallSign::none;
}

std::optional<bool> meaning_of_property(std::string_view name) {
  static const Names blocks{"collides",  "collide",     "collision",   "collisions",  "collidable",
                            "collider",  "gecollide",   "solid",       "block",       "blocked",
                            "blocking",  "blocks",      "wall",        "walls",       "obstacle",
                            "obstacles", "impassable",  "unwalkable",  "notwalkable", "nonwalkable",
                            "nowalk",    "notpassable", "nonpassable", "unpassable"};
  static const Names frees{"walkable",    "passable", "traversable", "canwalk",
                           "nocollision", "nonsolid", "notsolid"};
  // The member of a class, as in "physics.solid", speaks for itself.
  std::string letters = letters_of(name.substr(name.rfind('.') + 1));
  for (const std::string_view prefix : {"is", "has"}) {
    if (letters.starts_with(prefix)) letters.erase(0, prefix.size());
  }
  if (std::ranges::count(blocks, letters) > 0) return true;
  return std::ranges::count(frees, letters) > 0 ? std::optional(false) : std::nullopt;
}

bool names_hazard(std::string_view name) {
  static const Names hazards{"water", "lava", "pit", "hole", "void", "abyss", "chasm", "cliff"};
  const Names words = words_of(name);
  return has_any_word(words, hazards) && !has_any_word(words, {"bridge", "shallow"});
}

bool names_open_ground(std::string_view name) {
  static const Names grounds{"floor", "ladder",      "path",   "road",   "grass", "walk",
                             "door",  "stair",       "stairs", "bridge", "spawn", "passable",
                             "empty", "traversable", "sand",   "carpet"};
  static const Names barring{"no",   "not",    "non",    "locked",  "closed",
                             "shut", "sealed", "barred", "barrier", "fence"};
  const std::string letters = letters_of(name);
  if (denies_blocking(letters)) return true;
  const Names words = words_of(name);
  const bool is_barred = sign_in(name) != WallSign::none || names_hazard(name) ||
                         has_any(letters, {"block"}) || has_any_word(words, barring) ||
                         letters.starts_with("locked") || letters.starts_with("closed");
  const auto is_ground = [](const std::string& word) {
    const auto is_made_of = [&word](const std::string& part) {
      return word.starts_with(part) || word.ends_with(part);
    };
    return !has_any(word, {"indoor", "outdoor", "sandstone", "sandbag"}) &&
           std::ranges::any_of(grounds, is_made_of);
  };
  return !is_barred && std::ranges::any_of(words, is_ground);
}

bool names_walkable_area(std::string_view name) {
  return sign_in(name) == WallSign::none &&
         has_any(letters_of(name), {"walkable", "walkarea", "walkzone", "navmesh"});
}

bool may_name_floor(std::string_view name) {
  return sign_in(name) == WallSign::none && has_any(letters_of(name), {"walk", "floor", "nav"});
}

bool names_spawn_point(std::string_view name) {
  return has_any(letters_of(name), {"spawn", "playerstart", "startpoint"}) ||
         has_any_word(words_of(name), {"start", "player", "hero"});
}

}  // namespace sandpit::io::detail
