#include <pugixml.hpp>

#include "sandpit/core/io/xml.hpp"
#include "sandpit/core/lab/surface.hpp"

namespace sandpit::lab {
namespace {

class SvgSurface final : public Surface {
 public:
  static constexpr double font_points = 13;

  explicit SvgSurface(pugi::xml_node page) : page_(page) {}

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
    pugi::xml_node element =
        add("text", "fill", color, {{"x", baseline.x}, {"y", baseline.y}, {"font-size", points}});
    element.append_attribute("text-anchor") = side;
    element.text() = io::fit_for_xml(words).c_str();
  }

  void line(Vec2 from, Vec2 to, sim::Rgba color, double width) override {
    add("line", "stroke", color,
        {{"x1", from.x}, {"y1", from.y}, {"x2", to.x}, {"y2", to.y}, {"stroke-width", width}});
  }

  void box(Bounds bounds, sim::Rgba color) override {
    const Vec2 size = bounds.size();
    add("rect", "fill", color,
        {{"x", bounds.min.x}, {"y", bounds.min.y}, {"width", size.x}, {"height", size.y}});
  }

  void quad(const std::array<Vec2, 4>& corners, sim::Rgba color) override {
    Names points;
    for (const Vec2 corner : corners)
      points.push_back(cat(fixed_text(corner.x, 1), ",", fixed_text(corner.y, 1)));
    add("polygon", "fill", color, {}).append_attribute("points") = join(points, " ").c_str();
  }

  void disc(Vec2 centre, double radius, sim::Rgba color) override {
    add("circle", "fill", color, {{"cx", centre.x}, {"cy", centre.y}, {"r", radius}});
  }

 private:
  /// `paint` is the attribute that gets the colour.
  pugi::xml_node add(const char* shape, const char* paint, sim::Rgba color,
                     std::initializer_list<std::pair<const char*, double>> numbers) {
    const auto byte = [](float share) { return std::lround(255 * share); };
    pugi::xml_node element = page_.append_child(shape);
    for (const auto& [name, number] : numbers) element.append_attribute(name) = fixed_text(number, 1).c_str();
    element.append_attribute(paint) =
        cat("rgb(", byte(color.r), ",", byte(color.g), ",", byte(color.b), ")").c_str();
    if (color.a < 1) element.append_attribute("opacity") = fixed_text(color.a, 2).c_str();
    return element;
  }

  pugi::xml_node page_;
};

}  // namespace

std::string chart_svg(const Chart& chart, Cell size, const sim::Palette& palette) {
  constexpr double margin = 10;
  pugi::xml_document document;
  pugi::xml_node svg = document.append_child("svg");
  svg.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
  svg.append_attribute("font-family") = "Inter, Helvetica, Arial, sans-serif";
  svg.append_attribute("width") = size.x;
  svg.append_attribute("height") = size.y;
  svg.append_attribute("viewBox") = cat("0 0 ", size.x, " ", size.y).c_str();
  svg.append_child("title").text() = io::fit_for_xml(chart.title).c_str();
  SvgSurface surface(svg);
  const Bounds page{{}, centre_of(size)};
  surface.box(page, palette.ground);
  paint_chart(chart, surface, palette, page.grown(-margin));
  return io::xml_text(svg);
}

}  // namespace sandpit::lab
