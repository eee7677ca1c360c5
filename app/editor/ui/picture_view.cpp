#include "app/editor/ui/picture_view.hpp"

#include <bit>

#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw_labels(const sim::Picture& picture, const std::vector<float>& opacity, const Screen& screen) {
  constexpr std::size_t most_labels = 3000;  // ImGui's 16-bit indices, and the reader, take no more.
  const auto& layers = picture.layers;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    for (const sim::Label& label :
         std::span(layers[i].labels).first(std::min(layers[i].labels.size(), most_labels))) {
      const ImU32 color = faded(packed(label.color), opacity[i]);
      if (label.boxed) {
        ui::plate(screen.from_world(label.at), label.text, color, {0.5, 1});
      } else {
        ui::draw_text(screen.from_world(label.at), label.text, color, {0.5, 0.5}, 0.875F);
      }
    }
  }
}

/// Down the right edge, where they hide least of a map that is shown whole.
void draw_small_gauges(const std::vector<sim::Picture::Gauge>& gauges, Bounds area) {
  Vec2 corner{area.max.x - px(6), area.min.y + px(38)};
  for (const sim::Picture::Gauge& gauge : gauges)
    corner.y =
        ui::plate(corner, cat(gauge.name, "  ", gauge.value), packed(gauge.color), {1, 0}).max.y + px(3);
}

}  // namespace

Vec2 Screen::to_world(Vec2 point) const { return camera.to_world((point - area.min) / theme().scale); }
Vec2 Screen::from_world(Vec2 world) const { return area.min + camera.to_view(world) * theme().scale; }

void draw_ring(const sim::Picture::Body& body, const Screen& screen, float opacity) {
  const auto radius = static_cast<float>(body.radius * screen.camera.zoom) * theme().scale + px(4);
  ImGui::GetWindowDrawList()->AddCircle(ui::im(screen.from_world(body.at)), radius,
                                        faded(theme().accent, opacity), 32, px(2));
}

void draw_notices(const sim::Picture& picture, Bounds area) {
  const std::array colors{theme().text, theme().good, theme().warning};
  Vec2 corner = area.min + Vec2{px(6), px(6)};
  for (const sim::Picture::Notice& notice : picture.notices) {
    const float wrap = std::max(static_cast<float>(area.size().x) - px(70), px(50));
    corner.y = ui::plate(corner, notice.text, colors[static_cast<int>(notice.tone)], {}, wrap).max.y + px(3);
  }
}

void draw_gauges(const sim::Picture& picture, const std::vector<sim::Picture::Gauge>& gauges, Bounds area) {
  const Vec2 size{px(84), px(50)};
  const bool fits = (size.x + px(6)) * static_cast<double>(gauges.size()) <= area.size().x;
  if (!picture.map.empty() || !fits) return draw_small_gauges(gauges, area);
  Vec2 corner{area.centre().x - (size.x + px(6)) * static_cast<double>(gauges.size()) / 2,
              area.max.y - size.y - px(10)};
  for (const sim::Picture::Gauge& gauge : gauges) {
    ui::fill({corner, corner + size}, faded(theme().ground, 0.97F), px(6));
    ui::draw_text(corner + Vec2{size.x / 2, px(3)}, gauge.name, theme().muted, {0.5, 0}, 0.875F);
    ui::draw_title(corner + Vec2{size.x / 2, px(30)}, gauge.value, packed(gauge.color));
    const Bounds track{corner + Vec2{px(8), size.y - px(7)}, corner + size - Vec2{px(8), px(4)}};
    if (gauge.fill >= 0) ui::fill(track, theme().line);
    if (gauge.fill > 0)
      ui::fill({track.min, {track.min.x + track.size().x * gauge.fill, track.max.y}}, packed(gauge.color));
    corner.x += size.x + px(6);
  }
}

void draw_caption(Bounds area, std::string_view text, ImU32 color) {
  ui::plate(area.max - Vec2{px(6), px(6)}, text, color, {1, 1});
}

Bounds split_off(Bounds& area, Bounds content) {
  const Vec2 fit{area.size().x / std::max(content.size().x, 1.0),
                 area.size().y / std::max(content.size().y, 1.0)};
  const auto axis = std::min(fit.x / 2, fit.y) * 1.5 >= std::min(fit.x, fit.y / 2) ? &Vec2::x : &Vec2::y;
  const double half = std::max(std::floor(area.size().*axis / 2) - 1, 1.0);
  Bounds first = area;
  first.max.*axis = area.min.*axis + half;
  area.min.*axis = area.max.*axis - half;
  return first;
}

void PictureView::draw(const Shared& picture, const std::vector<float>& opacity, const Screen& screen,
                       const Shared& ghost) {
  render::Look look{screen.camera, theme().scale * theme().density, theme().light, opacity};
  // The scripts of another tick, or of a fork's original, may declare more layers.
  look.opacity.resize(std::max(picture->layers.size(), ghost ? ghost->layers.size() : 0), 1);
  if (look != drawn_look_ || picture != drawn_ || ghost != drawn_ghost_ || !is_complete())
    renderer_.draw(*picture, look, ghost.get());
  drawn_look_ = look;
  drawn_ = picture;
  drawn_ghost_ = ghost;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(ui::im(screen.area.min), ui::im(screen.area.max), true);
  // ImTextureID is a pointer in some versions of ImGui and a number in others.
  list.AddImage(std::bit_cast<ImTextureID>(std::uintptr_t{renderer_.texture()}), ui::im(screen.area.min),
                ui::im(screen.area.max));
  draw_labels(*picture, look.opacity, screen);
  if (picture->selected) draw_ring(*picture->selected, screen, 1);
  draw_notices(*picture, screen.area);
  list.PopClipRect();
}

}  // namespace sandpit::app::editor
