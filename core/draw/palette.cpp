#include "sandpit/core/draw/palette.hpp"

#include <algorithm>

namespace sandpit::sim {
namespace {

constexpr Palette dark{{rgb(0xE9ECF2), rgb(0x14171C), rgb(0x8B94A3), rgb(0x2F86D6), rgb(0x6CC4F5),
                        rgb(0x1FBF93), rgb(0xF0E442), rgb(0xF5A623), rgb(0xF0662B), rgb(0xD98BB9)},
                       rgb(0x111317),
                       rgb(0x1C2027),
                       rgb(0x5B6474),
                       rgb(0x1E6B50)};
constexpr Palette light{{rgb(0x1D232C), rgb(0xFFFFFF), rgb(0x77808E), rgb(0x0072B2), rgb(0x2F9BD8),
                         rgb(0x00906A), rgb(0xD6B600), rgb(0xE08600), rgb(0xCC4A00), rgb(0xB85C94)},
                        rgb(0xE3E6EB),
                        rgb(0xFCFCFD),
                        rgb(0x596273),
                        rgb(0x4F9E82)};

// Both rise steadily in lightness, so they read without hue.
constexpr std::array viridis{rgb(0x440154), rgb(0x3B528B), rgb(0x21918C), rgb(0x5EC962), rgb(0xFDE725)};
constexpr std::array heat{rgb(0x1B0C41), rgb(0x781C6D), rgb(0xCF4446), rgb(0xFB9B06), rgb(0xFCFFA4)};

Rgba along(const std::array<Rgba, 5>& stops, float t) {
  const int first = std::min(static_cast<int>(t * 4), 3);
  return mix(stops[first], stops[first + 1], t * 4 - static_cast<float>(first));
}

Rgba faded(Rgba color, float alpha) { return {color.r, color.g, color.b, color.a * alpha}; }

}  // namespace

Rgba mix(Rgba from, Rgba to, float t) {
  return {std::lerp(from.r, to.r, t), std::lerp(from.g, to.g, t), std::lerp(from.b, to.b, t),
          std::lerp(from.a, to.a, t)};
}

const Palette& Palette::of(bool is_light) { return is_light ? light : dark; }

Rgba Palette::color(Color color) const { return faded(hues[static_cast<int>(color.hue)], color.alpha); }

Rgba Palette::terrain(Terrain terrain) const {
  if (terrain == sandpit::wall) return wall;
  return terrain == sandpit::ground ? ground
                                    : mix(ground, dearest, 0.1F + 0.1F * static_cast<float>(terrain));
}

Rgba Palette::ramp(const FieldStyle& style, float t) const {
  const float curved = std::pow(t, style.gamma);
  switch (style.ramp) {
    case Ramp::viridis: return faded(along(viridis, curved), style.color.alpha);
    case Ramp::heat: return faded(along(heat, curved), style.color.alpha);
    case Ramp::tint: return faded(color(style.color), curved);
    case Ramp::diverging:
      return color({t < 0.5F ? Hue::blue : Hue::orange,
                    style.color.alpha * std::pow(std::abs(2 * t - 1), style.gamma)});
    case Ramp::hues: break;
  }
  return faded(hues[std::lround(t * (hue_count - 1))], style.color.alpha);
}

}  // namespace sandpit::sim
