#include "app/editor/lab/studio.hpp"

#include "app/editor/lab/chart_view.hpp"
#include "app/editor/shell/window.hpp"
#include "app/editor/tree/graph_paint.hpp"
#include "app/editor/ui/imgui_backends.hpp"
#include "app/editor/ui/notice_bar.hpp"
#include "app/editor/ui/widgets.hpp"
#include "app/render/gl.hpp"

namespace sandpit::app::editor {
namespace {

GraphLayout layout_of(const sim::World& world, const Framing& framing) {
  const bt::Tree& tree = world.forest()->trees[framing.tree.value_or(0)];
  // An edit can take the subtree away.
  return GraphLayout::of(tree, tree.source->root_of(framing.subtree) != nullptr ? framing.subtree : "",
                         *world.info().nodes);
}

void draw_graph_of(const sim::World& world, const Framing& framing, Bounds area) {
  constexpr double largest_zoom = 1;  // Text is blurred beyond its own size.
  const int tree = framing.tree.value_or(0);
  if (world.forest() == nullptr || tree >= std::ssize(world.forest()->trees))
    return;  // In the other of two runs.
  const std::vector<bt::Mind>& minds = world.population()->minds();
  const int agent = framing.selection ? framing.selection->agent : -1;
  const auto mind = std::ranges::find_if(
      minds, [&](const bt::Mind& one) { return one.tree == tree && (agent < 0 || one.agent == agent); });
  const GraphLayout layout = layout_of(world, framing);
  render::Camera camera{.size = area.size() / theme().scale};
  camera.fit(layout.bounds, 12);
  camera.zoom = std::min(camera.zoom, largest_zoom);
  paint_graph(layout,
              {.tree = world.forest()->trees[tree],
               .source = *layout.tree->source,
               .library = *world.info().nodes,
               .mind = mind == minds.end() ? nullptr : &*mind},
              {area, camera});
  ui::plate(area.min + Vec2{px(6), px(6)}, cat("Tick ", world.tick()), theme().muted);
}

void draw_captions(const Shot& shot, Bounds original, Bounds fork) {
  const Vec2 corner{std::min(original.max.x, fork.min.x), std::min(original.max.y, fork.min.y)};
  const Vec2 opposite{std::max(original.max.x, fork.min.x), std::max(original.max.y, fork.min.y)};
  ImGui::GetWindowDrawList()->AddRectFilled(ui::im(corner), ui::im(opposite), theme().line);  // The gap.
  draw_caption(original, shot.original->caption, theme().warning);
  draw_caption(fork, shot.run.caption, theme().accent);
}

void draw_graphs(const Shot& shot, Bounds area) {
  if (shot.original) {
    const Bounds beside = split_off(area, layout_of(*shot.run.world, shot.framing).bounds);
    draw_graph_of(*shot.original->world, shot.framing, beside);
    draw_captions(shot, beside, area);
  }
  draw_graph_of(*shot.run.world, shot.framing, area);
}

void draw_bar(const Shot& shot, const Shot::Run& run, Bounds area, ImU32 caption_color) {
  NoticeBar(run.picture->notices, run.picture->gauges, area.size().x, shot.beside ? run.caption : "",
            caption_color)
      .draw(shot.bar_above(area));
}

/// It does not become the current one.
ImGuiContext* new_context() {
  ImGuiContext* current = ImGui::GetCurrentContext();
  ImGuiContext* created = ImGui::CreateContext();
  ImGui::SetCurrentContext(current);
  return created;
}

}  // namespace

/// While it lives, ImGui and the theme are the studio's.
class Studio::Visit {
 public:
  explicit Visit(Studio& studio) : studio_(studio), home_(ImGui::GetCurrentContext()) {
    ImGui::SetCurrentContext(studio.context_);
    swap_theme(studio.theme_);
  }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() {
    swap_theme(studio_.theme_);
    ImGui::SetCurrentContext(home_);
  }

 private:
  Studio& studio_;
  ImGuiContext* home_;
};

Studio::Studio(Print print) : print_(print), context_(new_context()) {
  const Visit visit(*this);
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().DisplaySize = ui::im(centre_of(print.pixels));
  ImGui_ImplOpenGL3_Init(SANDPIT_GLSL_VERSION);
  apply_theme(print.light, print.scale);
}

Studio::~Studio() {
  const Visit visit(*this);
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext(context_);
}

io::Image Studio::develop(const std::function<void(Bounds)>& draw) {
  const Visit visit(*this);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  ui::begin_whole_window("studio");
  draw({{}, centre_of(print_.pixels)});
  ImGui::End();
  ImGui::Render();
  return {print_.pixels, 3, render::read_pixels(print_.pixels, Window::draw_interface)};
}

io::Image Studio::develop(const lab::Chart& chart) {
  return develop([&chart](Bounds area) { draw_chart(chart, area.grown(-px(10))); });
}

io::Image Studio::develop(const Shot& shot) {
  if (shot.framing.tree) return develop([&shot](Bounds area) { draw_graphs(shot, area); });
  io::Image image;
  do {
    image = develop([&](Bounds /*whole*/) { draw_scene(shot); });
  } while (!view_.is_complete() || (shot.beside && !original_view_.is_complete()));
  return image;
}

void Studio::draw_scene(const Shot& shot) {
  const PictureView::Shared original = shot.original ? shot.original->picture : nullptr;
  view_.draw(shot.run.picture, shot.framing.opacity, {shot.area, shot.camera},
             shot.beside ? nullptr : original);
  draw_bar(shot, shot.run, shot.area, theme().accent);
  if (!shot.beside) return;
  original_view_.draw(original, shot.framing.opacity, {*shot.beside, shot.camera});
  draw_bar(shot, *shot.original, *shot.beside, theme().warning);
}

}  // namespace sandpit::app::editor
