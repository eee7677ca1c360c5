#include "scenes/space_monster/packs.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace sandpit::scenes::space_monster {
namespace {

void enlist(int& tag, int pack) {
  Appetite bot = Appetite::of(tag);
  bot.pack = pack;
  tag = bot.tag();
}

/// Returns its index, or -1 if there are too many.
int add_pack(std::vector<Pack>& packs, Pack pack) {
  const auto index = static_cast<int>(std::ranges::find_if_not(packs, &Pack::exists) - packs.begin());
  if (index == most_packs) return -1;
  if (index == std::ssize(packs)) packs.emplace_back();
  packs[index] = pack;
  return index;
}

int pack_for_stray(std::vector<Pack>& packs, Vec2 at) {
  constexpr double earshot = 12;  // Cells beyond a pack's rim.
  int nearest = -1;
  double least = std::numeric_limits<double>::infinity();
  for (int i = 0; i < std::ssize(packs); ++i) {
    const double gap = distance(packs[i].centre, at) - packs[i].radius();
    if (!packs[i].exists() || gap >= least) continue;
    least = gap;
    nearest = i;
  }
  const int founded = least > earshot ? add_pack(packs, {.size = 1, .centre = at, .aim = at}) : -1;
  if (founded >= 0) return founded;
  ++packs[nearest].size;
  return nearest;
}

}  // namespace

const Names& enum_names(Role /*role*/) {
  static const Names names{"grazing",   "hunting",  "flanking", "cutting off",
                           "rejoining", "feasting", "fleeing"};
  return names;
}

void Pack::fields(Archive& a) {
  a("size", size);
  a("centre", centre);
  a("velocity", velocity);
  a("role", role);
  a("prey", prey);
  a("keeps_left", keeps_left);
  a("aim", aim);
  a("pace", pace);
  a("pounced", pounced);
}

const Pack* pack_of(const std::vector<Pack>& packs, int tag) {
  const int index = Appetite::of(tag).pack;
  return index >= 0 && index < std::ssize(packs) && packs[index].exists() ? &packs[index] : nullptr;
}

bool is_grazing(const std::vector<Pack>& packs, int tag) {
  const Pack* pack = pack_of(packs, tag);
  return pack != nullptr && pack->role == Role::grazing;
}

void muster(std::vector<Pack>& packs, crowd::Agents& bots) {
  struct Sums {
    std::int64_t count = 0, x = 0, y = 0, vx = 0, vy = 0;
  };
  std::array<Sums, most_packs> sums;
  for (int i = 0; i < bots.size(); ++i) {
    if (pack_of(packs, bots.tag[i]) == nullptr) enlist(bots.tag[i], pack_for_stray(packs, bots.position(i)));
    Sums& sum = sums[Appetite::of(bots.tag[i]).pack];
    ++sum.count;
    sum.x += bots.x[i];
    sum.y += bots.y[i];
    sum.vx += bots.vx[i];
    sum.vy += bots.vy[i];
  }
  for (std::size_t i = 0; i < packs.size(); ++i) {
    const Sums& sum = sums[i];
    Pack& pack = packs[i];
    pack.size = static_cast<int>(sum.count);
    if (!pack.exists()) continue;
    pack.centre = crowd::position_of(static_cast<std::int32_t>(sum.x / sum.count),
                                     static_cast<std::int32_t>(sum.y / sum.count));
    pack.velocity =
        Vec2{static_cast<double>(sum.vx), static_cast<double>(sum.vy)} / pack.size / crowd::units_per_cell;
  }
}

bool split(std::vector<Pack>& packs, crowd::Agents& bots, int index, Vec2 across) {
  const int other = add_pack(packs, packs[index]);
  if (other < 0) return false;
  std::vector<std::pair<double, int>> members;
  for (int i = 0; i < bots.size(); ++i) {
    if (Appetite::of(bots.tag[i]).pack == index) members.emplace_back(dot(bots.position(i), across), i);
  }
  std::ranges::sort(members);
  const auto count = static_cast<int>(members.size());
  packs[other].size = count / 2;
  packs[index].size = count - count / 2;
  for (int i = packs[index].size; i < count; ++i) enlist(bots.tag[members[i].second], other);
  return true;
}

void merge(std::vector<Pack>& packs, crowd::Agents& bots, int from, int into) {
  for (int& tag : bots.tag) {
    if (Appetite::of(tag).pack == from) enlist(tag, into);
  }
  packs[into].size += std::exchange(packs[from].size, 0);
}

}  // namespace sandpit::scenes::space_monster
