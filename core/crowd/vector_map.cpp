#include "sandpit/core/crowd/vector_map.hpp"

#include "sandpit/core/crowd/parallel.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::crowd {
namespace {

constexpr int channels = 3;
constexpr int border = 2;  // Texels.

/// Texels along a cell. A large world takes fewer, so that its keyframes stay small.
int resolution_of(Cell extent) { return extent.x * extent.y <= 256 * 256 ? 2 : 1; }
Cell texels_of(Cell extent) { return extent * resolution_of(extent) + Cell{2 * border, 2 * border}; }
std::size_t floats_of(Cell extent) {
  return static_cast<std::size_t>(texels_of(extent).x) * texels_of(extent).y * channels;
}
float kept_by(const VectorMapRules& rules) {
  return static_cast<float>(math::exp(-rules.decay * step_seconds));
}

}  // namespace

/// The three by three texels round a place, with quadratic B-spline weights, whose slope has no jumps.
struct VectorMap::Footprint {
  std::array<std::array<std::size_t, 3>, 2> offset{};  ///< A column's and a row's add up to a texel's place.
  float resolution = 1;
  std::array<std::array<float, 3>, 2> weight{}, slope{};
};

VectorMap::Footprint VectorMap::footprint(Vec2 at, Cell extent, Period period) {
  const int resolution = resolution_of(extent);
  Footprint place{.resolution = static_cast<float>(resolution)};
  const auto along = [&](int axis, double where, int cells, std::size_t stride) {
    const double texel = std::clamp(where + 0.5, 0.0, static_cast<double>(cells)) * resolution;
    const int whole = static_cast<int>(texel);
    const auto t = static_cast<float>(texel - whole);
    place.weight[axis] = {(1 - t) * (1 - t) / 2, 0.5F + t * (1 - t), t * t / 2};
    place.slope[axis] = {t - 1, 1 - 2 * t, t};
    for (int i = 0; i < 3; ++i) {
      const int index = period ? wrapped(whole - 1 + i, cells * resolution) : whole - 1 + i;
      place.offset[axis][i] = (index + border) * stride;
    }
  };
  const Vec2 inside = period.inside(at);
  along(0, inside.x, extent.x, channels);
  along(1, inside.y, extent.y, static_cast<std::size_t>(texels_of(extent).x) * channels);
  return place;
}

VectorMap::Reading VectorMap::read(const Footprint& place) const {
  float presence = 0, slope_x = 0, slope_y = 0, flow_x = 0, flow_y = 0;
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) {
      const float* texel = &texels_[place.offset[0][x] + place.offset[1][y]];
      const float weight = place.weight[0][x] * place.weight[1][y];
      presence += texel[0] * weight;
      slope_x += texel[0] * place.slope[0][x] * place.weight[1][y];
      slope_y += texel[0] * place.weight[0][x] * place.slope[1][y];
      flow_x += texel[1] * weight;
      flow_y += texel[2] * weight;
    }
  }
  return {presence, Vec2{slope_x, slope_y} * place.resolution, {flow_x, flow_y}};
}

VectorMap::Reading VectorMap::read(Vec2 at) const { return read(at, Period()); }

VectorMap::Reading VectorMap::read(Vec2 at, Period period) const {
  return texels_.empty() ? Reading() : read(footprint(at, extent_, period));
}

void VectorMap::imprint(const Agents& agents, float keep, Period period) {
  // Cut to 0 before they get denormal, and slow.
  for (float& value : texels_) value = std::abs(value) > 1e-6F ? value * keep : 0;
  // On one thread: sums of floats depend on their order.
  for (int i = 0; i < agents.size(); ++i) {
    const Footprint place = footprint(agents.position(i), extent_, period);
    const Vec2 velocity = agents.velocity(i);
    const float amount = (1 - keep) * place.resolution * place.resolution;
    for (int y = 0; y < 3; ++y) {
      for (int x = 0; x < 3; ++x) {
        float* texel = &texels_[place.offset[0][x] + place.offset[1][y]];
        const float share = amount * place.weight[0][x] * place.weight[1][y];
        texel[0] += share;
        texel[1] += share * static_cast<float>(velocity.x);
        texel[2] += share * static_cast<float>(velocity.y);
      }
    }
  }
}

VectorMap::Steering VectorMap::steering(int index, const Agents& agents, const Ground& ground,
                                        const VectorMapRules& rules, const Pulls& pulls) const {
  constexpr double comfortable = 1.2;  // Agents for each cell; more company than that is no draw.
  if (texels_.empty()) return {};
  const Vec2 at = agents.position(index);
  const Vec2 velocity = agents.velocity(index);
  const Vec2 ahead = unit_or(velocity, {1, 0});
  const Vec2 side = perpendicular(ahead);
  // An agent's own imprints lie in a line behind it. They have no slope across that line, and the feelers
  // reach past them, so all that it reads is the others'.
  const Period period = ground.period();
  const Reading here = read(at, period);
  const Reading front = read(at + ahead * 1.2, period);
  const Reading right = read(at + ahead * 1.5 + side * 1.5, period);
  const Reading left = read(at + ahead * 1.5 - side * 1.5, period);
  const double company = front.presence + right.presence + left.presence;
  const Vec2 flow = front.flow + right.flow + left.flow;
  const double crowding = read(at + ahead * 0.8, period).presence;
  const double lean = std::min(right.presence, comfortable) - std::min(left.presence, comfortable);
  return {
      .avoidance =
          limited(side * (-14 * dot(here.slope, side)) - ahead * (2 * (crowding - here.presence / 2)), 14) *
          (rules.avoidance * rules.speed),
      .following = (flow - velocity * company) * (5 * rules.following / (company + 0.1)),
      .gathering = side * (lean * 1.5 * rules.gathering * rules.speed),
      .outside = (ground.wall_push(at) * (7 * rules.wall_avoidance) +
                  pulls.toward_target(at, agents.id[index]) * (1.2 * rules.target) + pulls.lured(at) * 3 +
                  noise(pulls.seed, agents.id[index]) * 0.5 + pulls.roost.pull(at)) *
                 rules.speed};
}

void VectorMap::step(Agents& agents, const Ground& ground, const VectorMapRules& rules, const Pulls& pulls) {
  constexpr double cruise_rate = 3;  // A second.
  conform(ground);
  imprint(agents, kept_by(rules), ground.period());
  parallel_for(agents.size(), 1024, [&](int first, int end) {
    for (int i = first; i < end; ++i) {
      const Steering why = steering(i, agents, ground, rules, pulls);
      const Vec2 velocity =
          agents.velocity(i) + (why.avoidance + why.following + why.gathering + why.outside) * step_seconds;
      agents.set_velocity(i, lerp(velocity, unit_or(velocity) * rules.speed, cruise_rate * step_seconds));
      ground.move(agents, i, 0.5);
    }
  });
}

void VectorMap::conform(const Ground& ground) {
  if (extent_ == ground.size()) return;
  extent_ = ground.size();
  texels_.assign(floats_of(extent_), 0);
}

void VectorMap::fields(Archive& a) {
  a("extent", extent_);
  a("texels", texels_);
}

bool VectorMap::fits(const Ground& ground) const {
  if (extent_ == Cell()) return texels_.empty();
  if (extent_ != ground.size() || texels_.size() != floats_of(extent_)) return false;
  for (std::size_t i = 0; i < texels_.size(); ++i) {
    if (std::abs(texels_[i]) > 1e12F || (i % channels == 0 && texels_[i] < 0)) return false;
  }
  return true;
}

}  // namespace sandpit::crowd
