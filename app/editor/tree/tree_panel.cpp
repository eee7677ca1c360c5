#include "app/editor/tree/graph.hpp"
#include "app/editor/tree/panels.hpp"
#include "app/editor/tree/tree_toolbar.hpp"

namespace sandpit::app::editor {
namespace {

class TreePanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    const Bounds area = draw_tree_toolbar(editor, work, [this] { graph_.fit(); });
    if (area.size().y >= 1) graph_.draw(editor, work, area.size());
  }

 private:
  Graph graph_;
};

}  // namespace

bool has_trees(const sim::SceneInfo& info) { return !info.trees.empty(); }

Panel tree_panel() {
  return {"tree",    "\uf0e8", with_state<TreePanel>(),
          has_trees, false,    [](const Workspace& /*work*/) { return Vec2{px(200), px(130)}; }};
}

}  // namespace sandpit::app::editor
