#include "scenes/astar/structures.hpp"

namespace sandpit::scenes::astar {
namespace {

using sim::Hue;
using Entry = path::SearchLog::Entry;

// Points for each cell, from which arrows and text are legible.
constexpr double zoom_for_arrows = 20;
constexpr double zoom_for_f = 34;
constexpr double zoom_for_g_and_h = 64;

template <class Visit>
void for_each_reached(Scene::ConstContext c, const sim::View& view, Visit visit) {
  const path::SearchLog& log = log_of(c);
  const CellBox box = sim::visible_cells(view, c.map);
  for (int y = box.min.y; y < box.end.y; ++y) {
    for (int x = box.min.x; x < box.end.x; ++x) {
      if (const Entry* entry = log.at({x, y})) visit(Vec2(centre_of({x, y})), *entry);
    }
  }
}

void draw_lists(Scene::ConstContext c, sim::Canvas& canvas) {
  if (auto pen = canvas.layer("lists")) {
    const path::SearchLog& log = log_of(c);
    pen->field(c.map, {.ramp = sim::Ramp::hues, .color = {Hue::ink, 0.36}}, [&log](Cell cell) {
      const Entry* entry = log.at(cell);
      if (entry == nullptr) return sim::no_value;
      return static_cast<float>(!entry->closed ? Hue::yellow : entry->reopened ? Hue::purple : Hue::blue);
    });
    if (!log.is_complete())
      canvas.notice("The search is too long to record whole; only its beginning is shown.",
                    sim::Tone::warning);
    if (is_searching(c) && log.current() != nullptr) pen->cell(log.current()->where.cell(), Hue::ink, 2);
    if (const auto cell = canvas.cursor_cell(); cell && log.at(*cell) != nullptr) {
      const Entry& entry = *log.at(*cell);
      canvas.readout(entry.closed ? "closed" : "open",
                     cat("f ", fixed_text(entry.f, 2), " = g ", fixed_text(entry.g, 2), " + h ",
                         fixed_text(entry.f - entry.g, 2)));
    }
  }
}

void draw_cell_details(Scene::ConstContext c, sim::Canvas& canvas) {
  const double zoom = canvas.view().points_per_cell;
  if (auto pen = canvas.layer("parents"); pen && zoom >= zoom_for_arrows) {
    for_each_reached(c, canvas.view(), [&](Vec2 at, const Entry& entry) {
      const Vec2 parent = centre_of(entry.parent.cell());
      const Vec2 way = unit_or(parent - at);
      const double clearance =
          (zoom >= zoom_for_f ? 0.38 : 0.2) / std::max({std::abs(way.x), std::abs(way.y), 0.1});
      if (parent != at) pen->arrow(at + way * clearance, parent - way * clearance, {Hue::ink, 0.5}, 1);
    });
  }
  if (auto pen = canvas.layer("scores"); pen && zoom >= zoom_for_f) {
    for_each_reached(c, canvas.view(), [&](Vec2 at, const Entry& entry) {
      if (zoom < zoom_for_g_and_h) return pen->figure(at, fixed_text(entry.f, entry.f < 100 ? 1 : 0));
      pen->figure(at - Vec2{0, 0.26}, "f " + brief_text(entry.f));
      pen->figure(at, "g " + brief_text(entry.g), {Hue::ink, 0.85});
      pen->figure(at + Vec2{0, 0.26}, "h " + brief_text(entry.f - entry.g), {Hue::ink, 0.85});
    });
  }
}

/// The best known way to the cell that was expanded last.
std::vector<Vec2> way_so_far(const path::SearchLog& log) {
  std::vector<Vec2> points;
  for (const Entry* entry = log.current(); entry != nullptr;) {
    points.push_back(centre_of(entry->where.cell()));
    entry = entry->parent.bits == entry->where.bits ? nullptr : log.at(entry->parent.cell());
  }
  return points;
}

void draw_stages(Scene::ConstContext c, const LabelAnswer* from_labels, sim::Canvas& canvas) {
  if (is_searching(c)) {
    if (auto pen = canvas.layer("path")) pen->polyline(way_so_far(log_of(c)), Hue::sky, 2);
    return;
  }
  const path::Refinement& stages =
      from_labels != nullptr ? from_labels->stages : c.scratch.stages(question_of(c));
  const auto dots = [&canvas](sim::Pen& pen, const std::vector<Vec2>& points, Hue hue, double radius) {
    if (canvas.view().points_per_cell < 3) return;
    for (const Vec2 point : points) pen.disc(point, radius, hue);
  };
  if (auto pen = canvas.layer("path")) {
    pen->polyline(stages.grid, Hue::sky, 1.5);
    dots(*pen, stages.grid, Hue::sky, 0.11);
  }
  if (auto pen = canvas.layer("rubber-band")) {
    pen->polyline(stages.rubber_band, Hue::purple, 2);
    dots(*pen, stages.rubber_band, Hue::purple, 0.25);
  }
  if (auto pen = canvas.layer("midpoints")) dots(*pen, stages.midpoints, Hue::green, 0.17);
  if (auto pen = canvas.layer("spline")) pen->polyline(stages.last_stage(), Hue::orange, 3);
}

void draw_agent(Scene::ConstContext c, sim::Canvas& canvas) {
  auto pen = canvas.layer("agent");
  if (!pen) return;
  const State& state = c.state;
  const double radius = canvas.at_least(0.55, 8);
  if (!state.needs_plan && state.agent.is_walking() &&
      *state.agent.route != c.scratch.stages(question_of(c)).last_stage()) {
    pen->polyline(state.agent.remaining(), {Hue::ink, 0.7}, 1.5);
  }
  // A ring and a diamond, so that they differ by more than colour.
  pen->disc(centre_of(state.start), radius, {Hue::green, 0.35});
  pen->disc(centre_of(state.start), radius, Hue::green, 2.5);
  pen->box(centre_of(state.goal), Vec2{0.6, 0.6} * radius, 0.85 * radius, Hue::red);
  pen->disc(centre_of(state.goal), 0.3 * radius, Hue::paper);
  pen->triangle(state.agent.position, state.agent.heading * (0.8 * radius), 0.6 * radius, Hue::ink);
  if (c.params.search.radius > 0) pen->disc(state.agent.position, c.params.search.radius, Hue::ink, 1.5);
  canvas.agent(0, state.agent.position, radius);
  canvas.handle(MoveStart::name, centre_of(state.start));
  canvas.handle(MoveGoal::name, centre_of(state.goal));
}

void draw_audit(const Scene::ConstContext& c, sim::Canvas& canvas) {
  const Question question = question_of(c);
  auto pen = canvas.layer("heuristic-check");
  if (!pen || !question.scripts) return;
  if (c.map.cell_count() > Audit::most_cells)
    return canvas.notice("The map is too large for the heuristic to be checked.", sim::Tone::warning);
  const Audit& audit = c.scratch.audit(question);
  if (audit.cells.empty()) return;
  pen->field(c.map, {.ramp = sim::Ramp::hues, .color = {Hue::ink, 0.3}}, [&](Cell cell) {
    const Audit::Finding& finding = audit.cells[c.map.index_of(cell)];
    return finding.overestimates     ? static_cast<float>(Hue::red)
           : finding.is_inconsistent ? static_cast<float>(Hue::green)
                                     : sim::no_value;
  });
  if (audit.overestimated + audit.inconsistent == 0) {
    canvas.notice("The script takes the place of Heuristic. It is admissible and consistent for this goal.",
                  sim::Tone::good);
  } else {
    canvas.notice(cat("The script takes the place of Heuristic. It overestimates in ", audit.overestimated,
                      " cells, and is inconsistent in ", audit.inconsistent, "."),
                  sim::Tone::warning);
  }
  const std::optional<Cell> cell = canvas.cursor_cell();
  if (!cell || !audit.cells[c.map.index_of(*cell)].reaches_goal) return;
  const Audit::Finding& finding = audit.cells[c.map.index_of(*cell)];
  canvas.readout("script",
                 cat(fixed_text(finding.estimate, 2), " of a true ", fixed_text(finding.cheapest, 2),
                     finding.is_inconsistent ? ", inconsistent" : ""));
}

void draw_notices(Scene::ConstContext c, const LabelAnswer* from_labels, sim::Canvas& canvas) {
  const path::Result& result =
      from_labels != nullptr ? from_labels->result : c.scratch.result(question_of(c));
  const char* work = from_labels != nullptr  ? " labels read"
                     : result.points.empty() ? " cells expanded"
                                             : " expansions";
  if (is_searching(c)) {
    canvas.notice(cat("Searching: expansion ", c.state.watched, " of ", result.expanded));
  } else if (!result.found()) {
    canvas.notice(path::explain_for_body(result), sim::Tone::warning);
  } else if (c.state.start == c.state.goal) {
    canvas.notice("The start is the goal: a path of one cell, at no cost.", sim::Tone::good);
  } else {
    canvas.notice(cat("Cost ", fixed_text(result.cost, 2), ", ", result.expanded, work), sim::Tone::good);
  }
  for (const char* note : result.plan.notes) {
    if (note != nullptr) canvas.notice(note, sim::Tone::warning);
  }
}

}  // namespace

void Scene::draw(ConstContext c, sim::Canvas& canvas) {
  draw_agent(c, canvas);  // First, so that it shows even if a script fails.
  const LabelAnswer* from_labels = label_answer(c, canvas.view().waits);
  if (from_labels == nullptr) {
    draw_lists(c, canvas);
    draw_cell_details(c, canvas);
  }
  draw_stages(c, from_labels, canvas);
  draw_notices(c, from_labels, canvas);
  draw_structures(c, canvas);
  draw_audit(c, canvas);
  if (auto pen = canvas.layer("landmarks"); pen && c.params.search.landmarks > 0 &&
                                            algorithm_of(c) != path::Algorithm::labels &&
                                            algorithm_of(c) != path::Algorithm::navmesh) {
    c.scratch.finder(c.map).prepare(c.params.search);
    for (const Cell cell : c.scratch.finder(c.map).landmark_cells()) {
      pen->triangle(centre_of(cell), {0, -canvas.at_least(0.5, 7)}, canvas.at_least(0.5, 7), Hue::purple);
    }
  }
}

}  // namespace sandpit::scenes::astar
