#include "sandpit/core/record/detail/drawing.hpp"

#include "sandpit/core/math/elementary.hpp"

namespace sandpit::record {
namespace {

using sim::Hue;

constexpr double line_points = 1.5;

void draw_cone(Vec2 apex, Vec2 reach, double degrees, sim::Color color, sim::Pen& pen) {
  constexpr int sides = 32;
  std::vector<Vec2> rim;
  rim.reserve(sides + 1);
  for (int side = 0; side <= sides; ++side) {
    const Vec2 turn = math::direction_degrees(degrees * (static_cast<double>(side) / sides - 0.5));
    rim.push_back(apex + reach * turn.x + Vec2{-reach.y, reach.x} * turn.y);
  }
  pen.fan(apex, rim, color);
}

void draw_figure(const Figure& figure, const Projection& projection, sim::Pen& pen) {
  using Kind = Figure::Kind;
  constexpr double usual_fill = 0.35;
  if (!figure.is_whole || !is_known(figure.at + figure.to) || !std::ranges::all_of(figure.points, is_known))
    return;
  if (std::isnan(figure.radius + figure.angle + figure.opacity.value_or(0))) return;
  const sim::Color stroke(figure.hue, figure.opacity.value_or(1));
  const sim::Color fill(figure.hue, figure.opacity.value_or(usual_fill));
  const Vec2 at = projection.drawn(figure.at);
  const Vec2 to = projection.drawn(figure.to);
  const double radius = projection.drawn_length(figure.radius);
  std::vector<Vec2> points(figure.points.size());
  std::ranges::transform(figure.points, points.begin(), [&](Vec2 point) { return projection.drawn(point); });
  switch (figure.kind) {
    case Kind::disc: return pen.disc(at, radius, fill);
    case Kind::circle: return pen.disc(at, radius, stroke, line_points);
    case Kind::line: return pen.line(at, to, stroke);
    case Kind::arrow: return pen.arrow(at, to, stroke);
    case Kind::box:
      return pen.box((at + to) / 2, {std::abs(to.x - at.x) / 2, 0}, std::abs(to.y - at.y) / 2, fill);
    case Kind::path: return pen.polyline(points, stroke);
    case Kind::polygon:
      return points.empty() ? void() : pen.fan(points[0], std::span(points).subspan(1), fill);
    case Kind::cone: return draw_cone(at, to - at, figure.angle, fill, pen);
    case Kind::text: return pen.label(at, figure.text, stroke);
  }
}

void draw_actors(const Frame& frame, const Projection& projection, sim::Canvas& canvas) {
  constexpr std::array team_hues{Hue::sky, Hue::orange, Hue::green, Hue::purple, Hue::yellow, Hue::red};
  constexpr double usual_radius = 0.4;  // Cells.
  constexpr double least_points = 4;
  constexpr std::size_t most_named = 40;  // More would hide each other.
  std::optional<sim::Pen> bodies = canvas.layer(agents_layer);
  std::optional<sim::Pen> names = canvas.layer(names_layer);
  for (const Actor& actor : frame.actors) {
    if (!is_known(actor.at)) continue;
    const Vec2 at = projection.drawn(actor.at);
    const double radius = canvas.at_least(
        actor.radius > 0 ? projection.drawn_length(*actor.radius) : usual_radius, least_points);
    canvas.agent(actor.id, at, radius);
    if (actor.radius == 0) continue;  // The game draws it.
    if (bodies) bodies->disc(at, radius, team_hues[static_cast<unsigned>(actor.team) % team_hues.size()]);
    if (bodies && actor.facing && is_known(unit_or(*actor.facing)))
      bodies->line(at, at + projection.drawn_direction(unit_or(*actor.facing)) * radius, Hue::paper, 2);
    if (!names || (frame.actors.size() > most_named && actor.id != canvas.view().selected_agent())) continue;
    const std::string name = actor.name.empty() ? actor.id_text() : actor.name;
    names->label(at - Vec2{0, radius + canvas.at_least(0, least_points)},
                 actor.state.empty() ? name : cat(name, ": ", actor.state), Hue::ink, true);
  }
}

}  // namespace

void draw_frame(const Frame& frame, const Projection& projection, const std::vector<sim::LayerSpec>& layers,
                sim::Canvas& canvas) {
  canvas.set_bounds(projection.bounds());
  const auto draw_all = [&](const std::vector<Figure>& figures) {
    for (const Figure& figure : figures) {
      if (std::ranges::count(layers, figure.layer, &sim::LayerSpec::name) == 0) continue;  // Past the limit.
      if (auto pen = canvas.layer(figure.layer)) draw_figure(figure, projection, *pen);
    }
  };
  draw_all(frame.figures);
  if (const Explanation* explanation = frame.explanation_of(canvas.view().selected_agent())) {
    draw_all(explanation->figures);
    if (!explanation->why.empty()) canvas.notice(explanation->why);
  }
  draw_actors(frame, projection, canvas);
  if (frame.unreadable)
    canvas.notice("This frame is unreadable. The Inspector says why.", sim::Tone::warning);
  const auto lost =
      std::ranges::find_if(frame.actors, [](const Actor& one) { return one.has_place && !is_known(one.at); });
  if (lost != frame.actors.end())
    canvas.notice(cat("The place of agent ", lost->id_text(), " is not a number."), sim::Tone::warning);
  if (const std::optional<Vec2>& cursor = canvas.view().cursor) {
    const Vec2 own = projection.own(*cursor);
    canvas.readout("in the game", cat(fixed_text(own.x, 2), ", ", fixed_text(own.y, 2)));
  }
}

}  // namespace sandpit::record
