#include "app/editor/studio.hpp"

#include "app/editor/lab/chart_view.hpp"
#include "app/editor/widgets.hpp"

namespace sandpit::app::editor {

Studio::Studio(Cell pixels, double scale, bool light) : size_(pixels), window_({64, 64}, scale, false) {
  apply_theme(light, scale);
}

io::Image Studio::shoot(const std::function<void(Bounds)>& draw) {
  window_.begin_frame(size_);
  ui::begin_whole_window("studio");
  draw({{}, centre_of(size_)});
  ImGui::End();
  ImGui::Render();
  return {size_, 3, render::read_pixels(size_, Window::draw_interface)};
}

io::Image Studio::shoot(const lab::Chart& chart) {
  return shoot([&chart](Bounds area) { draw_chart(chart, area.grown(-px(10))); });
}

io::Image Studio::shoot(sim::Timeline& timeline, const Framing& framing) {
  const sim::World& world = timeline.world();
  render::Camera camera{.size = centre_of(size_) / theme().scale};
  sim::View view{.selection = framing.selection,
                 .layers = std::vector<bool>(framing.opacity.size()),
                 .waits = true,
                 .player = framing.player};
  framing.view ? camera.fit(*framing.view, 0) : camera.frame(world.draw(view, timeline.scratch()));
  view.visible = camera.visible();
  view.points_per_cell = camera.zoom;
  for (std::size_t i = 0; i < view.layers.size(); ++i) view.layers[i] = framing.opacity[i] > 0;
  const auto picture = std::make_shared<const sim::Picture>(world.draw(view, timeline.scratch()));
  io::Image image;
  do {
    image = shoot([&](Bounds area) {
      view_.draw(picture, framing.opacity, {area, camera});
      draw_gauges(picture->gauges, area);
    });
  } while (!view_.is_complete());
  return image;
}

}  // namespace sandpit::app::editor
