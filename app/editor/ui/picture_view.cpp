#include "app/editor/ui/picture_view.hpp"

#include <bit>

#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/draw/label_layout.hpp"

namespace sandpit::app::editor {
namespace {

void draw_labels(const sim::Picture& picture, const std::vector<float>& opacity, const Screen& screen) {
  constexpr float small = 0.875F;
  constexpr float backing = 0.65F;   // An opacity.
  constexpr double longest_gap = 3;  // Points. A label that has moved further has a line back to its place.
  constexpr double inked = 0.8;      // Of a line's height; the rest is blank.
  const auto size_of = [](const sim::Label& label) {
    const Vec2 text = ui::text_size(label.text);
    return label.boxed ? text + Vec2{px(14), px(4)} : Vec2{text.x + px(2), text.y * inked} * small;
  };
  const sim::LabelSurface surface{screen.area, [&screen](Vec2 cells) { return screen.from_world(cells); },
                                  screen.camera.zoom * theme().scale, size_of};
  for (const sim::PlacedLabel& placed : sim::place_labels(picture, surface, opacity)) {
    const sim::Label& label = *placed.label;
    const ImU32 color = faded(packed(label.color), opacity[placed.layer]);
    const Vec2 home = screen.from_world(label.at);
    const Vec2 nearest = placed.box.clamp(home);
    if (distance(home, nearest) > px(longest_gap))
      ImGui::GetWindowDrawList()->AddLine(ui::im(nearest), ui::im(home), faded(color, 0.7F));
    if (label.boxed) {
      ui::plate(placed.box.min, label.text, color);
    } else {
      // So that it can be read over a wall too.
      if (!label.is_figure)
        ui::fill(placed.box, faded(packed(sim::Hue::paper), backing * opacity[placed.layer]), px(3));
      ui::draw_text(placed.box.centre(), label.text, color, {0.5, 0.5}, small);
    }
  }
}

}  // namespace

Vec2 Screen::to_world(Vec2 point) const { return camera.to_world((point - area.min) / theme().scale); }
Vec2 Screen::from_world(Vec2 world) const { return area.min + camera.to_view(world) * theme().scale; }

void draw_ring(const sim::Picture::Body& body, const Screen& screen, float opacity) {
  const auto radius = static_cast<float>(body.radius * screen.camera.zoom) * theme().scale + px(4);
  ImGui::GetWindowDrawList()->AddCircle(ui::im(screen.from_world(body.at)), radius,
                                        faded(theme().accent, opacity), 32, px(2));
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
  list.PopClipRect();
}

}  // namespace sandpit::app::editor
