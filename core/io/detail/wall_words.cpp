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

}  // namespace

WallSign sign_in(std::string_view name) {
  const std::string letters = letters_of(name);
  if (has_any(letters, {"nocol", "noncol", "notcol", "withoutcol", "nonblock", "noblock", "unblock",
                        "nonsolid", "notsolid"}))
    return WallSign::none;
  if (has_any(letters, {"colli", "colisi", "kolli"})) return WallSign::collision;
  if (has_any(letters, {"deco", "paper", "shadow", "shade", "background", "detail"})) return WallSign::none;
  if (has_any(letters, {"blocking", "blocked", "blocker", "solid", "obstacle", "impassable", "unwalkable"}))
    return WallSign::blocking;
  if (letters == "wall" || letters == "walls") return WallSign::wall;
  return has_any(letters, {"wall"}) ? WallSign::wall_like : WallSign::none;
}

std::optional<bool> meaning_of_property(std::string_view name) {
  static const Names blocks{"collides",  "collide",  "collision",  "collidable", "collider",
                            "gecollide", "solid",    "blocked",    "blocking",   "blocks",
                            "wall",      "obstacle", "impassable", "unwalkable"};
  static const Names frees{"walkable", "passable", "traversable"};
  std::string letters = letters_of(name);
  if (letters.starts_with("is")) letters.erase(0, 2);
  if (std::ranges::count(blocks, letters) > 0) return true;
  return std::ranges::count(frees, letters) > 0 ? std::optional(false) : std::nullopt;
}

}  // namespace sandpit::io::detail
