#pragma once

#include "app/editor/ui/picture_view.hpp"
#include "sandpit/core/io/png.hpp"
#include "sandpit/core/sim/trails.hpp"

/// The half of taking a picture that runs the scene, and so can be on any thread. `Studio` is the other.
namespace sandpit::app::editor {

/// The size and the colours of a picture.
struct Print {
  Cell pixels;
  double scale = 1;  ///< Pixels for each point.
  bool light = false;
};

struct Framing {
  std::vector<float> opacity;  ///< For each layer; 0 hides it.
  std::optional<Bounds> view;
  std::optional<sim::Selection> selection;
  int player = 0;
  bool as_ghost = false;  ///< An original goes over the fork, and not beside it.
  /// Instead of the scene: the graph of this tree, as the selected agent runs it, or else the first that
  /// does.
  std::optional<int> tree;
  std::string subtree;
};

/// All that one picture shows.
struct Shot {
  struct Run {
    std::shared_ptr<const sim::World> world;  ///< For a graph,
    PictureView::Shared picture;              ///< or for the scene.
    std::string caption;                      ///< Beside another.
  };

  Framing framing;
  Run run;
  std::optional<Run> original;
  Bounds area;
  std::optional<Bounds> beside;  ///< Of the original, unless it is a ghost or a graph.
  double bar_height = 0;         ///< Above each of those two, for the notices, the gauges and the caption.
  render::Camera camera;

  Bounds bar_above(Bounds one) const { return {one.min - Vec2{0, bar_height}, {one.max.x, one.min.y}}; }
};

class Photographer {
 public:
  using Develop = std::function<io::Image(const Shot&)>;

  /// `original` may be null. It is another run of the scene, which is taken to the same ticks.
  Photographer(sim::Timeline& timeline, sim::Timeline* original, Framing framing, Print print)
      : timeline_(timeline), original_(original), framing_(std::move(framing)), print_(print) {}

  /// Of the timeline's tick.
  Shot shoot();
  /// The bytes of a GIF, from the timeline's tick on, with a frame each `every` ticks. `progress` hears of
  /// the ticks that are done, and may be empty.
  std::string film(sim::Tick ticks, int every, const Develop& develop,
                   const std::function<void(sim::Tick)>& progress = {});

 private:
  void frame_scene(Shot& shot);
  /// With so many rows for the bars.
  void draw_scene(Shot& shot, int bar_rows);

  sim::Timeline& timeline_;
  sim::Timeline* original_;
  Framing framing_;
  Print print_;
  sim::Trails trails_;
  sim::Trails original_trails_;
  int bar_rows_ = 0;  ///< It only grows, so that the map stands still in a film.
};

/// What a GIF shows unless it is told otherwise: five seconds, up to the tick of the scene if that is later.
inline constexpr sim::Tick usual_gif_ticks = 5 * sim::ticks_per_second;

}  // namespace sandpit::app::editor
