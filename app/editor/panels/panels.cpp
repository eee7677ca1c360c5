#include "app/editor/panels/panels.hpp"

#include "app/editor/lab/capture.hpp"
#include "app/editor/lab/panels.hpp"
#include "app/editor/panels/references_dialog.hpp"
#include "app/editor/panels/scene_preview.hpp"
#include "app/editor/script/script_panel.hpp"
#include "app/editor/tree/panels.hpp"
#include "app/editor/tree/tree_menu.hpp"

namespace sandpit::app::editor {
namespace {

using dock::Node;

std::vector<Panel> all_panels() {
  return {viewport_panel(),    outline_panel(),    things_panel(),      layers_panel(),   map_panel(),
          inspector_panel(),   blackboard_panel(), parameters_panel(),  tree_panel(),     script_panel(),
          experiments_panel(), metrics_panel(),    reports_panel(),     what_if_panel(),  bookmarks_panel(),
          scenario_panel(),    scores_panel(),     multiplayer_panel(), timeline_panel(), log_panel(),
          help_panel()};
}

/// The timeline takes only the least that its lanes need.
Node above_timeline(Node work) {
  constexpr double nearly_all = 0.98;
  return Node::column(nearly_all, std::move(work), Node::group({"timeline", "log"}));
}

/// At 1366 × 768, the shares leave the map itself over 40% of the window.
dock::Layout level_layout() {
  Node left = Node::column(0.66, Node::group({"outline"}),
                           Node::group({"things", "layers", "what-if", "map", "scenario"}));
  Node centre = above_timeline(Node::group({"viewport", "tree", "script", "experiments", "reports"}));
  Node right = Node::column(0.56, Node::group({"scores", "multiplayer", "inspector", "blackboard", "help"}),
                            Node::group({"parameters", "metrics", "bookmarks"}));
  // The others open when there is something for them to show, or from the View menu.
  return dock::Layout(
      Node::row(0.172, std::move(left), Node::row(0.765, std::move(centre), std::move(right))),
      {"scenario", "bookmarks", "help", "tree", "script", "experiments", "reports"});
}

/// The `subject` gets the room, beside a smaller viewport with the `others` below that. All further panels
/// are closed.
dock::Layout layout_for_work(const Names& subject, const Names& others) {
  Names closed = level_layout().panels();
  std::erase_if(closed, [&](const std::string& panel) {
    return std::ranges::count(subject, panel) + std::ranges::count(others, panel) > 0 ||
           panel == "viewport" || panel == "timeline" || panel == "log";
  });
  Names main_tabs = subject;
  Names side_tabs = others;
  for (const std::string& panel : closed)
    (Perspectives::home_of(panel) ? main_tabs : side_tabs).push_back(panel);
  Node side = Node::column(0.42, Node::group({"viewport"}), Node::group(side_tabs));
  return dock::Layout(Node::row(0.72, above_timeline(Node::group(main_tabs)), std::move(side)), closed);
}

dock::Layout standard_layout(Perspective perspective) {
  switch (perspective) {
    case Perspective::brain:
      return layout_for_work({"tree"}, {"inspector", "blackboard", "outline", "parameters"});
    case Perspective::script:
      return layout_for_work({"script"}, {"inspector", "parameters", "outline", "metrics"});
    case Perspective::lab:
      return layout_for_work({"experiments", "metrics", "reports"},
                             {"parameters", "what-if", "inspector", "layers"});
    case Perspective::level: break;
  }
  return level_layout();
}

}  // namespace

const Furnishings& standard_furnishings() {
  static const Furnishings furnishings{all_panels,   standard_layout,      picture_actions,   node_actions,
                                       show_gallery, ask_about_references, scene_file_painter};
  return furnishings;
}

}  // namespace sandpit::app::editor
