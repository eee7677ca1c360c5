#include "app/editor/panels/scene_preview.hpp"

#include "app/editor/tree/graph_layout.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw_tree_outline(const GraphLayout& layout, Bounds area) {
  const Bounds room = area.grown(-px(10));
  constexpr double largest_zoom = 0.6;  // A tree of one node should not fill the picture.
  const double zoom = std::min({room.size().x / layout.bounds.size().x,
                                room.size().y / layout.bounds.size().y, largest_zoom * theme().scale});
  const auto shown = [&](Vec2 point) { return room.centre() + (point - layout.bounds.centre()) * zoom; };
  for (int index = 0; index < std::ssize(layout.boxes); ++index) {
    const TreeRow& row = layout.tree->rows[index];
    const Bounds box = layout.boxes[index].bounds;
    ui::fill({shown(box.min), shown(box.max)},
             faded(row.node->children.empty() ? theme().good : theme().accent, 0.7F), px(2));
    if (const std::optional<Vec2> knob = row.parent >= 0 ? layout.knob_of(row.parent) : std::nullopt)
      ImGui::GetWindowDrawList()->AddLine(ui::im(shown(*knob)), ui::im(shown(layout.entry_of(index))),
                                          theme().muted);
  }
}

/// Nothing if the file cannot be read, which is for whoever opens it to say.
ScenePreview::Content content_of_file(const sim::Catalog& catalog, const std::string& path) {
  try {
    Warnings ignored;
    sim::Timeline timeline(catalog.load_document(path, ignored), [](const std::string& /*complaint*/) {}, 0);
    return ScenePreview::content_of(timeline, {}, false);
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

ScenePreview::Content ScenePreview::content_of(sim::Timeline& timeline, const Names& layers,
                                               bool waits_for_layers) {
  const sim::World& world = timeline.world();
  const bt::Forest* forest = world.forest();
  if (world.info().subject == sim::Subject::tree && forest != nullptr && !forest->trees.empty())
    return {.tree = std::make_shared<const TreeRows>(TreeRows::of(forest->trees[0].source, "", nullptr)),
            .nodes = world.info().nodes};
  constexpr double points_a_cell = 5;  // Roughly.
  sim::View view{.points_per_cell = points_a_cell, .waits = waits_for_layers};
  for (const sim::LayerSpec& layer : world.info().layers)
    view.layers.push_back(layers.empty() ? layer.shown : std::ranges::count(layers, layer.name) > 0);
  sim::Picture picture = world.draw(view, timeline.scratch());
  picture.selected.reset();
  for (auto& layer : picture.layers) layer.labels.clear();
  return {std::make_shared<const sim::Picture>(std::move(picture))};
}

void ScenePreview::draw(Bounds area) {
  if (content.tree) return draw_tree_outline(GraphLayout::of(content.tree, *content.nodes), area);
  if (!content.picture) return;
  render::Camera camera{.size = area.size() / theme().scale};
  camera.frame(*content.picture);
  if (!content.picture->focus) camera.fit(content.picture->bounds, 0);
  view_.draw(content.picture, {}, {area, camera});
}

Dialogs::Painter scene_file_painter(Editor& editor, const std::string& path) {
  const auto preview = std::make_shared<ScenePreview>();
  editor.mailbox.in_background("Drawing",
                               [&catalog = editor.catalog, path, watched = std::weak_ptr(preview)] {
                                 return [watched, content = content_of_file(catalog, path)] {
                                   if (const auto still_shown = watched.lock())
                                     still_shown->content = content;
                                 };
                               });
  return [preview](Bounds area) {
    ui::fill(area, theme().ground);
    preview->draw(area);
    if (preview->content.picture || preview->content.tree) probe::place("scene preview", area);
  };
}

}  // namespace sandpit::app::editor
