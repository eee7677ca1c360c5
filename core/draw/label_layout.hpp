#pragma once

#include <functional>
#include <optional>
#include <span>
#include <unordered_map>

#include "sandpit/core/draw/canvas.hpp"

/// Keeps labels off each other and off the agents. All lengths are in the pixels of whoever draws.
namespace sandpit::sim {

/// Hands out room on a picture, first come, first served.
class LabelSpace {
 public:
  explicit LabelSpace(Bounds area) : area_(area) {}

  void add_body(Bounds box) { add({box, true}); }
  /// Takes the box if it is free. A body that is centred on `own_body` is not in its way.
  bool take(Bounds box, std::optional<Vec2> own_body = {});
  /// Takes the free place that is nearest to the box, within a few lines of it and inside the area. Nothing
  /// if there is none.
  std::optional<Bounds> take_near(Bounds box);

 private:
  struct Taken {
    Bounds box;
    bool is_body = false;
  };

  void add(Taken taken);
  template <class Visit>
  void for_each_bin(Bounds box, const Visit& visit);

  Bounds area_;
  std::unordered_map<std::int64_t, std::vector<Taken>> bins_;
};

struct PlacedLabel {
  const Label* label;
  std::size_t layer;
  Bounds box;
};

/// How a picture lies on a surface.
struct LabelSurface {
  Bounds area;
  std::function<Vec2(Vec2 cells)> in_pixels;
  double zoom = 1;                            ///< Pixels for each cell.
  std::function<Vec2(const Label&)> size_of;  ///< With its plate, if it has one.
};

/// A label that is in another's way, or an agent's, moves aside, or else is left out. Those on plates come
/// first, then the figures, and then the rest; and in each kind, the upper layers. A layer with an `opacity`
/// of 0 takes no room.
std::vector<PlacedLabel> place_labels(const Picture& picture, const LabelSurface& surface,
                                      std::span<const float> opacity = {});

}  // namespace sandpit::sim
