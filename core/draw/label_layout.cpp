#include "sandpit/core/draw/label_layout.hpp"

#include <algorithm>
#include <array>

namespace sandpit::sim {
namespace {

constexpr double bin_pixels = 64;
/// ImGui's 16-bit indices, and the reader, take no more.
constexpr std::size_t most_labels = 3000;

bool overlap(Bounds a, Bounds b) {
  return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

int rank_of(const Label& label) {
  if (label.boxed) return 0;
  return label.is_figure ? 1 : 2;
}

}  // namespace

template <class Visit>
void LabelSpace::for_each_bin(Bounds box, const Visit& visit) {
  constexpr std::int64_t bins_a_row = 1 << 16;
  const Cell first = cell_at(area_.clamp(box.min) / bin_pixels);
  const Cell last = cell_at(area_.clamp(box.max) / bin_pixels);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) visit(bins_[y * bins_a_row + x]);
  }
}

void LabelSpace::add(Taken taken) {
  for_each_bin(taken.box, [taken](std::vector<Taken>& bin) { bin.push_back(taken); });
}

bool LabelSpace::take(Bounds box, std::optional<Vec2> own_body) {
  const auto is_in_the_way = [&](const Taken& other) {
    const bool is_own = other.is_body && own_body && distance(other.box.centre(), *own_body) < 1;
    return overlap(box, other.box) && !is_own;
  };
  bool is_free = true;
  for_each_bin(box, [&](const std::vector<Taken>& bin) {
    is_free = is_free && std::ranges::none_of(bin, is_in_the_way);
  });
  if (is_free) add({box});
  return is_free;
}

std::optional<Bounds> LabelSpace::take_near(Bounds box) {
  // Across in widths of the label, and down in its heights; the nearest first.
  constexpr auto shifts = std::to_array<Vec2>({{0, 0},
                                               {0, 0.4},
                                               {0, -0.4},
                                               {0, 0.8},
                                               {0, -1.05},
                                               {0, 1.2},
                                               {0.6, 0},
                                               {-0.6, 0},
                                               {0, -1.7},
                                               {0, -2.2},
                                               {0.7, -1},
                                               {-0.7, -1},
                                               {0, -2.7},
                                               {0, 2.2},
                                               {0.7, 1},
                                               {-0.7, 1},
                                               {0, -3.2}});
  const Vec2 size = box.size();
  const Bounds corners{area_.min, area_.max - size};
  if (corners.size().x < 0 || corners.size().y < 0 || !overlap(box, area_)) return std::nullopt;
  for (const Vec2 shift : shifts) {
    const Vec2 corner = corners.clamp(box.min + Vec2{shift.x * size.x, shift.y * size.y});
    if (take({corner, corner + size})) return Bounds{corner, corner + size};
  }
  return std::nullopt;
}

std::vector<PlacedLabel> place_labels(const Picture& picture, const LabelSurface& surface,
                                      std::span<const float> opacity) {
  std::vector<PlacedLabel> wanted;
  for (std::size_t layer = picture.layers.size(); layer-- > 0;) {
    if (layer < opacity.size() && opacity[layer] <= 0) continue;
    for (const Label& label : picture.layers[layer].labels) wanted.push_back({&label, layer});
  }
  if (wanted.empty()) return wanted;
  std::ranges::stable_sort(wanted, {}, [](const PlacedLabel& one) { return rank_of(*one.label); });
  wanted.resize(std::min(wanted.size(), most_labels));

  LabelSpace space(surface.area);
  for (const Picture::Body& body : picture.bodies) {
    const Vec2 centre = surface.in_pixels(body.at);
    space.add_body(Bounds{centre, centre}.grown(body.radius * surface.zoom));
  }
  std::vector<PlacedLabel> placed;
  for (const PlacedLabel& one : wanted) {
    const Vec2 at = surface.in_pixels(one.label->at);
    const Vec2 size = surface.size_of(*one.label);
    const Vec2 corner = at - Vec2{size.x / 2, one.label->boxed ? size.y : size.y / 2};
    const Bounds box{corner, corner + size};
    if (one.label->is_figure) {
      if (space.take(box, at)) placed.push_back({one.label, one.layer, box});
    } else if (const std::optional<Bounds> found = space.take_near(box)) {
      placed.push_back({one.label, one.layer, *found});
    }
  }
  return placed;
}

}  // namespace sandpit::sim
