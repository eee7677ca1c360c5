#pragma once

#include <array>

#include "sandpit/core/draw/canvas.hpp"

namespace sandpit::sim {

/// From 0 to 1, not premultiplied.
struct Rgba {
  float r = 0, g = 0, b = 0, a = 1;
};

constexpr Rgba rgb(unsigned hex, float alpha = 1) {
  return {static_cast<float>(hex >> 16) / 255, static_cast<float>(hex >> 8 & 255) / 255,
          static_cast<float>(hex & 255) / 255, alpha};
}
Rgba mix(Rgba from, Rgba to, float t);

/// The colours of a scene. The hues follow the Okabe-Ito set, which stays apart under colour blindness.
struct Palette {
  std::array<Rgba, hue_count> hues;
  Rgba backdrop;
  Rgba ground;
  Rgba wall;
  Rgba dearest;  ///< Terrain of cost 9.

  static const Palette& of(bool light);
  Rgba color(Color color) const;
  Rgba terrain(Terrain terrain) const;
  /// For `t` from 0 at the style's low value to 1 at its high one.
  Rgba ramp(const FieldStyle& style, float t) const;
};

}  // namespace sandpit::sim
