#include "app/editor/studio.hpp"

#include "app/editor/lab/chart_view.hpp"
#include "app/editor/tree/graph_paint.hpp"
#include "app/editor/widgets.hpp"

namespace sandpit::app::editor {
namespace {

GraphLayout layout_of(const sim::World& world, const Framing& framing) {
  const auto& source = world.forest()->trees[framing.tree.value_or(0)].source;
  // An edit can take the subtree away.
  return GraphLayout::of(source, source->root_of(framing.subtree) != nullptr ? framing.subtree : "");
}

void draw_graph(const sim::World& world, const Framing& framing, Bounds area) {
  constexpr double largest_zoom = 1;  // Text is blurred beyond its own size.
  const int tree = framing.tree.value_or(0);
  const std::vector<bt::Mind>& minds = world.population()->minds();
  const int agent = framing.selection ? framing.selection->agent : -1;
  const auto mind = std::ranges::find_if(
      minds, [&](const bt::Mind& one) { return one.tree == tree && (agent < 0 || one.agent == agent); });
  const GraphLayout layout = layout_of(world, framing);
  render::Camera camera{.size = area.size() / theme().scale};
  camera.fit(layout.bounds, 12);
  camera.zoom = std::min(camera.zoom, largest_zoom);
  paint_graph(layout, {world.forest()->trees[tree], mind == minds.end() ? nullptr : &*mind, world.tick()},
              {area, camera});
  ui::plate(area.min + Vec2{px(6), px(6)}, cat("Tick ", world.tick()), theme().muted);
}

void draw_captions(Bounds original, Bounds fork) {
  const Vec2 corner{std::min(original.max.x, fork.min.x), std::min(original.max.y, fork.min.y)};
  const Vec2 opposite{std::max(original.max.x, fork.min.x), std::max(original.max.y, fork.min.y)};
  ImGui::GetWindowDrawList()->AddRectFilled(ui::im(corner), ui::im(opposite), theme().line);  // The gap.
  draw_caption(original, "Original", theme().warning);
  draw_caption(fork, "Fork", theme().accent);
}

}  // namespace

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
  if (framing.original != nullptr) framing.original->seek(timeline.tick());
  if (!framing.tree) return shoot_scene(timeline, framing);
  return shoot([&](Bounds area) {
    if (framing.original != nullptr) {
      const Bounds beside = split_off(area, layout_of(timeline.world(), framing).bounds);
      draw_graph(framing.original->world(), framing, beside);
      draw_captions(beside, area);
    }
    draw_graph(timeline.world(), framing, area);
  });
}

io::Image Studio::shoot_scene(sim::Timeline& timeline, const Framing& framing) {
  sim::View view{.selection = framing.selection,
                 .layers = std::vector<bool>(framing.opacity.size()),
                 .waits = true,
                 .player = framing.player};
  const auto picture_of = [&view](sim::Timeline* run) {
    return run == nullptr ? nullptr
                          : std::make_shared<const sim::Picture>(run->world().draw(view, run->scratch()));
  };
  const PictureView::Shared outline = picture_of(&timeline);
  Bounds area{{}, centre_of(size_)};
  const std::optional<Bounds> beside = framing.original != nullptr && !framing.as_ghost
                                           ? std::optional(split_off(area, outline->bounds))
                                           : std::nullopt;
  render::Camera camera{.size = area.size() / theme().scale};
  framing.view ? camera.fit(*framing.view, 0) : camera.frame(*outline, picture_of(framing.original).get());
  view.visible = camera.visible();
  view.points_per_cell = camera.zoom;
  for (std::size_t i = 0; i < view.layers.size(); ++i) view.layers[i] = framing.opacity[i] > 0;
  const PictureView::Shared picture = picture_of(&timeline);
  const PictureView::Shared original = picture_of(framing.original);
  io::Image image;
  do {
    image = shoot([&](Bounds /*whole*/) {
      view_.draw(picture, framing.opacity, {area, camera}, beside ? nullptr : original);
      draw_gauges(picture->gauges, area);
      if (!beside) return;
      original_view_.draw(original, framing.opacity, {*beside, camera});
      draw_gauges(original->gauges, *beside);
      draw_captions(*beside, area);
    });
  } while (!view_.is_complete() || (beside && !original_view_.is_complete()));
  return image;
}

}  // namespace sandpit::app::editor
