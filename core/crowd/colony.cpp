#include "sandpit/core/crowd/colony.hpp"

#include "sandpit/core/crowd/parallel.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::crowd {
namespace {

constexpr float faintest = 0.004F;  // Less is no scent at all: ants would climb a dead trail however faint.
constexpr int one_step = 2;         // In a tag, above the load.

/// The cosine and sine of each feeler's angle. Straight ahead is first, and so wins a tie.
constexpr std::array<Vec2, Colony::feeler_count> feeler_turns{
    {{1, 0}, {0.8, 0.6}, {0.8, -0.6}, {0.28, 0.96}, {0.28, -0.96}}};

bool can_reach(const Ground& ground, Vec2 from, Vec2 way, double reach) {
  const int samples = static_cast<int>(reach * 1.5) + 1;
  for (int i = 1; i <= samples; ++i) {
    if (!ground.is_open(ground.period().inside(cell_at(from + way * (reach * i / samples))))) return false;
  }
  return true;
}

}  // namespace

void Food::fields(Archive& a) {
  a("at", disc.at);
  a("radius", disc.radius);
  a("amount", amount);
}

double Colony::smell(Scent kind, Vec2 at) const {
  const Cell corner = cell_at(at - Vec2{0.5, 0.5});
  const Vec2 t = at - centre_of(corner);
  const float* top = &scents_[kind][slot(corner)];
  const float* bottom = top + extent_.x + 2;
  return (top[0] * (1 - t.x) + top[1] * t.x) * (1 - t.y) + (bottom[0] * (1 - t.x) + bottom[1] * t.x) * t.y;
}

std::array<Colony::Feeler, Colony::feeler_count> Colony::feelers(int index, const Agents& ants,
                                                                 const Ground& ground,
                                                                 const AntRules& rules) const {
  const Vec2 at = ants.position(index);
  const Vec2 ahead = unit_or(ants.velocity(index), {1, 0});
  const bool in_the_open = rules.feelers <= Ground::margin && !ground.is_near_wall(ants.cell(index));
  std::array<Feeler, feeler_count> all;
  for (int i = 0; i < feeler_count; ++i) {
    const Vec2 way = rotated(ahead, feeler_turns[i]);
    all[i] = {at + way * rules.feelers, 0, !in_the_open && !can_reach(ground, at, way, rules.feelers)};
    if (!all[i].blocked)
      all[i].scent = smell(carries(ants.tag[index]) ? home : food, ground.period().inside(all[i].at));
  }
  return all;
}

void Colony::walk(int index, Agents& ants, const Ground& ground, const AntRules& rules,
                  const Pulls& pulls) const {
  constexpr double turn_rate = 9;  // A second.
  const Vec2 at = ants.position(index);
  const Vec2 ahead = unit_or(ants.velocity(index), {1, 0});
  const auto all = feelers(index, ants, ground, rules);
  const Feeler& best = *std::ranges::max_element(
      all, {}, [](const Feeler& feeler) { return feeler.blocked ? -1 : feeler.scent; });
  const Vec2 whim = noise(pulls.seed, ants.id[index]);
  // Now and then an ant ignores its feelers: otherwise no better way would ever be found.
  const bool strays = whim.y > 1 - 0.2 * rules.wander && !all[0].blocked;
  const Vec2 wanted = strays ? ahead : unit_or(best.at - at);
  const Vec2 turn =
      wanted * turn_rate + perpendicular(ahead) * (whim.x * 2.5 * rules.wander) + pulls.lured(at) * turn_rate;
  ants.set_velocity(
      index, unit_or(ahead + turn * step_seconds, ahead) * (rules.speed / ground.terrain(ants.cell(index))));
  ground.move(ants, index, 1);
}

void Colony::work(int index, Agents& ants, const AntRules& rules) {
  int& tag = ants.tag[index];
  const Vec2 at = ants.position(index);
  const bool carried = carries(tag);
  if (tag < newcomer) tag += one_step;
  if (nest.contains(at)) {
    delivered += carried ? 1 : 0;
    tag = 0;
  } else if (const auto pile = std::ranges::find_if(
                 piles, [at](const Food& f) { return f.amount > 0 && f.disc.contains(at); });
             pile != piles.end()) {
    pile->amount -= carried ? 0 : 1;
    tag = 1;
  }
  if (carries(tag) != carried) ants.set_velocity(index, -ants.velocity(index));
  if (tag >= newcomer) return;
  const int steps_walked = tag / one_step;
  float& scent = scents_[carries(tag) ? food : home][slot(ants.cell(index))];
  // Topping up, not adding: the scent then always rises toward its source, and no ring of ants can feed on
  // itself.
  scent = std::max(scent, static_cast<float>(math::exp(-steps_walked * step_seconds / rules.memory)));
}

void Colony::fill_border(std::vector<float>& scent, Period period) const {
  const auto fill = [&](Cell cell) { scent[slot(cell)] = period ? scent[slot(period.inside(cell))] : 0; };
  for (int x = -1; x <= extent_.x; ++x) {
    fill({x, -1});
    fill({x, extent_.y});
  }
  for (int y = 0; y < extent_.y; ++y) {
    fill({-1, y});
    fill({extent_.x, y});
  }
}

void Colony::weather(std::vector<float>& scent, const Ground& ground, const AntRules& rules) const {
  const auto keep = static_cast<float>(math::exp(-rules.evaporation * step_seconds));
  const auto cross = static_cast<float>(std::min(rules.spread * step_seconds, 0.2));
  const std::size_t stride = extent_.x + 2;
  fill_border(scent, ground.period());
  std::vector<float> above(scent.data(), scent.data() + stride);
  std::vector<float> here(stride);
  for (int y = 0; y < extent_.y; ++y, above.swap(here)) {
    float* row = &scent[slot({-1, y})];
    std::copy_n(row, stride, here.begin());
    for (int x = 0; x < extent_.x; ++x) {
      const float own = here[x + 1];
      const auto gain = [&](Cell cell, float other) {
        return ground.terrain(cell) != wall ? other - own : 0.0F;
      };
      const float value =
          keep * (own + cross * (gain({x - 1, y}, here[x]) + gain({x + 1, y}, here[x + 2]) +
                                 gain({x, y - 1}, above[x + 1]) + gain({x, y + 1}, row[stride + x + 1])));
      row[x + 1] = value > faintest ? value : 0;
    }
  }
  fill_border(scent, ground.period());
}

void Colony::step(Agents& ants, const Ground& ground, const AntRules& rules, const Pulls& pulls) {
  conform(ground);
  parallel_for(ants.size(), 1024, [&](int first, int end) {
    for (int i = first; i < end; ++i) walk(i, ants, ground, rules, pulls);
  });
  for (int i = 0; i < ants.size(); ++i) work(i, ants, rules);
  std::erase_if(piles, [](const Food& pile) { return pile.amount <= 0; });
  for (std::vector<float>& scent : scents_) weather(scent, ground, rules);
}

void Colony::conform(const Ground& ground) {
  if (extent_ == ground.size()) return;
  extent_ = ground.size();
  for (std::vector<float>& scent : scents_) scent.assign(slot(extent_) + 1, 0);
}

void Colony::fields(Archive& a) {
  a("nest", nest.at);
  a("nest_radius", nest.radius);
  a("piles", piles);
  a("delivered", delivered);
  a("extent", extent_);
  a("home_scent", scents_[home]);
  a("food_scent", scents_[food]);
}

bool Colony::fits(const Ground& ground) const {
  if (extent_ != Cell() && extent_ != ground.size()) return false;
  return std::ranges::all_of(scents_, [this](const std::vector<float>& scent) {
    return scent.size() == (extent_ == Cell() ? 0 : slot(extent_) + 1) &&
           std::ranges::all_of(scent, [](float value) { return value >= 0 && value < 2; });
  });
}

}  // namespace sandpit::crowd
