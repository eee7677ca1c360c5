#include "sandpit/core/io/file.hpp"
#include "sandpit/core/lab/surface.hpp"

namespace sandpit::lab {
namespace {

class SvgSurface final : public Surface {
 public:
  static constexpr double font_points = 13;

  /// The reader's font is not known, so this is a generous mean.
  double width_of(std::string_view text, double size) const override {
    constexpr double ems_a_character = 0.56;
    const auto characters = std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
    return static_cast<double>(characters) * ems_a_character * font_points * size;
  }

  void text(Vec2 at, std::string_view words, sim::Rgba color, Vec2 anchor, double size) override {
    constexpr double line_ems = 1.25;
    constexpr double ascent_ems = 0.95;
    if (words.empty()) return;
    const double points = font_points * size;
    const Vec2 baseline{at.x, at.y + points * (ascent_ems - anchor.y * line_ems)};
    const char* side = anchor.x == 0 ? "start" : anchor.x == 1 ? "end" : "middle";
    body += cat("<text", pair("x", "y", baseline), number("font-size", points), " text-anchor=\"", side, "\"",
                paint("fill", color), ">", io::xml_text(words), "</text>\n");
  }

  void line(Vec2 from, Vec2 to, sim::Rgba color, double width) override {
    body += cat("<line", pair("x1", "y1", from), pair("x2", "y2", to), number("stroke-width", width),
                paint("stroke", color), "/>\n");
  }

  void box(Bounds bounds, sim::Rgba color) override {
    body += cat("<rect", pair("x", "y", bounds.min), pair("width", "height", bounds.size()),
                paint("fill", color), "/>\n");
  }

  void quad(const std::array<Vec2, 4>& corners, sim::Rgba color) override {
    Names points;
    for (const Vec2 corner : corners)
      points.push_back(cat(fixed_text(corner.x, 1), ",", fixed_text(corner.y, 1)));
    body += cat("<polygon points=\"", join(points, " "), "\"", paint("fill", color), "/>\n");
  }

  void disc(Vec2 centre, double radius, sim::Rgba color) override {
    body += cat("<circle", pair("cx", "cy", centre), number("r", radius), paint("fill", color), "/>\n");
  }

  std::string body;

 private:
  static std::string number(const char* name, double value) {
    return cat(" ", name, "=\"", fixed_text(value, 1), "\"");
  }
  static std::string pair(const char* x, const char* y, Vec2 both) {
    return number(x, both.x) + number(y, both.y);
  }
  static std::string paint(const char* name, sim::Rgba color) {
    const auto byte = [](float share) { return std::lround(255 * share); };
    return cat(" ", name, "=\"rgb(", byte(color.r), ",", byte(color.g), ",", byte(color.b), ")\"",
               color.a < 1 ? cat(" opacity=\"", fixed_text(color.a, 2), "\"") : "");
  }
};

}  // namespace

std::string chart_svg(const Chart& chart, Cell size, const sim::Palette& palette) {
  constexpr double margin = 10;
  SvgSurface surface;
  const Bounds page{{}, centre_of(size)};
  surface.box(page, palette.ground);
  paint_chart(chart, surface, palette, page.grown(-margin));
  return cat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" font-family="Inter, Helvetica, Arial, sans-serif" width=")",
      size.x, "\" height=\"", size.y, "\" viewBox=\"0 0 ", size.x, " ", size.y, "\">\n<title>",
      io::xml_text(chart.title), "</title>\n", surface.body, "</svg>\n");
}

}  // namespace sandpit::lab
