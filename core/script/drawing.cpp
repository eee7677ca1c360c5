#include "sandpit/core/script/members.hpp"

// What a script's layer draws with.
namespace sandpit::script {
namespace {

constexpr double largest_size = 20'000;

sim::Canvas& canvas_of(const Call& call) {
  constexpr int cost = 200'000;  // A hundred would fill the screen.
  pen_of(call, cost);
  return *session_of(call).canvas;
}

template <bool is_filled>
void draw_disc(Call& call) {
  const Vec2 centre = read_place(call);
  const double radius = call.number_within(0, largest_size);
  pen_of(call).disc(centre, radius, read_color(call), is_filled ? 0 : 1.5);
}

template <void (sim::Pen::*stroke)(Vec2, Vec2, sim::Color, double)>
void draw_stroke(Call& call) {
  const Vec2 from = read_place(call);
  const Vec2 to = read_place(call);
  (pen_of(call).*stroke)(from, to, read_color(call), 1.5);
}

void draw_box(Call& call) {
  const Vec2 from = read_place(call);
  const Vec2 to = read_place(call);
  const Vec2 half = (to - from) / 2;
  pen_of(call).box(from + half, {std::abs(half.x), 0}, std::abs(half.y), read_color(call));
}

void draw_cell(Call& call) {
  const Cell cell = cell_at(read_place(call));
  pen_of(call).cell(cell, read_color(call));
}

void draw_text(Call& call) {
  constexpr int cost = 200;
  const Vec2 at = read_place(call);
  std::string text = read_words(call);
  pen_of(call, cost).label(at, std::move(text), read_color(call));
}

void draw_gauge(Call& call) {
  std::string name = read_words(call);
  std::string value = call.next_kind() == Call::Kind::number ? brief_text(call.number()) : read_words(call);
  canvas_of(call).gauge({std::move(name), std::move(value)});
}

}  // namespace

sim::Pen& pen_of(const Call& call, std::int64_t cost) {
  call.charge(cost);
  sim::Pen* pen = session_of(call).pen;
  if (pen == nullptr) throw InputError("only a layer can draw");
  return *pen;
}

sim::Color read_color(Call& call) {
  const auto hue =
      static_cast<sim::Hue>(call.skips() ? 0 : index_of_name("colour", call.text(), sim::hue_names));
  return {hue, std::clamp(call.number_or(1), 0.0, 1.0)};
}

Members draw_members() {
  return {{of_draw, "disc", "fun(centre: Place, radius: number, colour?: Colour, opacity?: number)",
           "Draws a filled circle. The radius is in cells.", draw_disc<true>},
          {of_draw, "circle", "fun(centre: Place, radius: number, colour?: Colour, opacity?: number)",
           "Draws the outline of a circle.", draw_disc<false>},
          {of_draw, "line", "fun(from: Place, to: Place, colour?: Colour, opacity?: number)",
           "Draws a line, which has the same width at any zoom.", draw_stroke<&sim::Pen::line>},
          {of_draw, "arrow", "fun(from: Place, to: Place, colour?: Colour, opacity?: number)",
           "Draws an arrow that points from the first place to the second.", draw_stroke<&sim::Pen::arrow>},
          {of_draw, "box", "fun(from: Place, to: Place, colour?: Colour, opacity?: number)",
           "Draws a filled rectangle between two corners.", draw_box},
          {of_draw, "cell", "fun(place: Place, colour?: Colour, opacity?: number)",
           "Fills the cell at a place.", draw_cell},
          {of_draw, "text", "fun(place: Place, text: string, colour?: Colour, opacity?: number)",
           "Draws text, centred on a place.", draw_text},
          {of_draw, "gauge", "fun(name: string, value: number|string)",
           "Shows a named value in the corner of the viewport.", draw_gauge},
          {of_draw, "notice", "fun(text: string)", "Shows a line of text at the top of the viewport.",
           [](Call& call) { canvas_of(call).notice(read_words(call)); }}};
}

}  // namespace sandpit::script
