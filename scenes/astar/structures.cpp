#include "scenes/astar/structures.hpp"

#include "sandpit/core/base/portable.hpp"
#include "scenes/mesh_drawing.hpp"

namespace sandpit::scenes::astar {
namespace {

using sim::Hue;

Vec2 place_of(const path::Labels& labels, int corner) { return centre_of(labels.corner(corner)); }

/// That of the selected cell, or else the one under the cursor; -1 if there is none.
int corner_in_focus(const path::Labels& labels, const sim::View& view) {
  const int selected = view.selection ? labels.corner_at(cell_at(view.selection->at)) : -1;
  return selected < 0 && view.cursor ? labels.corner_at(cell_at(*view.cursor)) : selected;
}

void draw_subgoals(const path::Labels& labels, sim::Canvas& canvas, sim::Pen& pen) {
  constexpr int most_drawn = 20'000;  // The most important come first.
  constexpr double zoom_for_links = 5;
  const sim::View& view = canvas.view();
  for (int corner = 0, drawn = 0; corner < labels.corner_count() && drawn < most_drawn; ++corner) {
    const Vec2 at = place_of(labels, corner);
    if (!view.visible.contains(at)) continue;
    ++drawn;
    const double importance = 1 - std::log(corner + 1.0) / std::log(labels.corner_count() + 1.0);
    pen.disc(at, canvas.at_least(0.13 + 0.3 * importance, 0.8 + 3 * importance), Hue::green);
    if (view.points_per_cell < zoom_for_links) continue;
    for (const int end : labels.links_of(corner)) pen.line(at, place_of(labels, end), {Hue::green, 0.2}, 1);
  }
}

void draw_hubs(const Scene::ConstContext& c, const LabelAnswer& answer, sim::Canvas& canvas, sim::Pen& pen) {
  const path::Labels& labels = *answer.labels;
  const std::array ends{c.state.start, c.state.goal};
  const std::array hues{Hue::blue, Hue::yellow};
  for (std::size_t end = 0; end < ends.size(); ++end) {
    const double ring = canvas.at_least(end == 0 ? 0.45 : 0.65, end == 0 ? 2 : 3.5);
    for (const path::Labels::Foothold& foothold : answer.workspace.footholds[end]) {
      pen.line(centre_of(ends[end]), centre_of(foothold.cell), {hues[end], 0.6}, 1.5);
      for (const int hub : labels.hubs_of(static_cast<int>(foothold.node)))
        pen.disc(place_of(labels, hub), ring, hues[end], 1.5);
    }
  }
  const int corner = corner_in_focus(labels, canvas.view());
  if (corner < 0) return;
  const std::vector<int> hubs = labels.hubs_of(corner);
  for (const int hub : hubs) {
    if (hub != corner) pen.arrow(place_of(labels, corner), place_of(labels, hub), Hue::purple, 1.5);
  }
  canvas.readout("corner", cat("rank ", corner + 1, ", ", hubs.size(), " hubs"));
}

void draw_labels(const Scene::ConstContext& c, sim::Canvas& canvas) {
  if (c.params.search.radius > path::widest_on_cells)
    return canvas.notice("The scene builds no labels for a radius above 0.5, so JPS is used.",
                         sim::Tone::warning);
  const LabelBuilder::Status status = c.scratch.label_status(question_of(c), canvas.view().waits);
  if (!status.is_done) return canvas.working("JPS answers while the labels are built", status.share);
  if (!status.labels) {
    return canvas.notice(cat("The labels would take over ", c.params.label_megabytes, " MiB",
                             portable::has_threads ? "" : ", or too long in a browser", ", so JPS is used."),
                         sim::Tone::warning);
  }
  if (auto pen = canvas.layer("subgoals")) draw_subgoals(*status.labels, canvas, *pen);
  if (auto pen = canvas.layer("hubs")) draw_hubs(c, *label_answer(c, true), canvas, *pen);
}

void draw_intervals(const Scene::ConstContext& c, sim::Pen& pen) {
  constexpr std::size_t most_drawn = 30'000;  // The latest.
  const std::vector<nav::Sighting>& all = c.scratch.sightings(question_of(c));
  const std::int64_t now = is_searching(c) ? c.state.watched : std::numeric_limits<std::int64_t>::max() - 1;
  const auto count =
      static_cast<std::size_t>(std::ranges::upper_bound(all, now, {}, &nav::Sighting::opened) - all.begin());
  for (const nav::Sighting& seen : std::span(all).first(count).last(std::min(count, most_drawn))) {
    const Hue hue = seen.expanded == now ? Hue::ink : seen.expanded < now ? Hue::blue : Hue::yellow;
    if (seen.left == seen.right) {
      pen.line(seen.root, seen.left, {hue, 0.45}, 1);
      continue;
    }
    pen.fan(seen.root, std::array{seen.left, seen.right}, {hue, hue == Hue::ink ? 0.25 : 0.06});
    pen.line(seen.left, seen.right, {hue, 0.9}, 2);
  }
}

}  // namespace

path::Algorithm algorithm_of(const Scene::ConstContext& c) {
  const Question question = question_of(c);
  if (question.scripts) return path::Algorithm::astar;
  return c.scratch.finder(c.map).algorithm_for(question.options);
}

const LabelAnswer* label_answer(const Scene::ConstContext& c, bool waits) {
  if (algorithm_of(c) != path::Algorithm::labels || c.params.search.radius > path::widest_on_cells)
    return nullptr;
  const LabelBuilder::Status status = c.scratch.label_status(question_of(c), waits);
  return status.labels ? &c.scratch.label_answer(question_of(c), status.labels) : nullptr;
}

void draw_structures(const Scene::ConstContext& c, sim::Canvas& canvas) {
  const path::Algorithm algorithm = algorithm_of(c);
  if (algorithm == path::Algorithm::labels) return draw_labels(c, canvas);
  c.scratch.drop_labels();
  if (algorithm != path::Algorithm::navmesh) return;
  if (auto pen = canvas.layer("mesh")) draw_navmesh(c.scratch.finder(c.map).mesh(), canvas, *pen);
  if (auto pen = canvas.layer("tangents"))
    draw_tangents(c.scratch.finder(c.map).mesh(), c.scratch.mesh_search(), c.params.search.radius, canvas,
                  *pen);
  if (auto pen = canvas.layer("intervals")) draw_intervals(c, *pen);
}

void inspect_structures(const Scene::ConstContext& c, const sim::View& view, sim::Inspection& inspection) {
  const auto megabytes = [](std::size_t bytes) { return fixed_text(static_cast<double>(bytes) / 1e6, 2); };
  if (algorithm_of(c) == path::Algorithm::navmesh) {
    const nav::Mesh& mesh = c.scratch.finder(c.map).mesh();
    inspection.section("Navmesh")
        .row("Polygons", mesh.polygon_count())
        .row("Tiles last built", mesh.tiles_built())
        .row("Memory", megabytes(mesh.bytes()), " MB");
  } else if (const LabelAnswer* answer = label_answer(c, view.waits)) {
    const path::Labels& labels = *answer->labels;
    const double hubs_each = static_cast<double>(labels.entry_count()) / std::max(labels.corner_count(), 1);
    inspection.section("Labels", "The path is read from tables, with no search.")
        .row("Corners", labels.corner_count())
        .row("Hubs a corner", fixed_text(hubs_each, 1))
        .row("Memory", megabytes(labels.bytes()), " MB")
        .row("Labels read", answer->result.expanded);
  }
}

}  // namespace sandpit::scenes::astar
