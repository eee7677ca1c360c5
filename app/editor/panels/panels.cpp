#include "app/editor/panels/panels.hpp"

#include "app/editor/lab/capture.hpp"
#include "app/editor/lab/panels.hpp"
#include "app/editor/panels/scene_preview.hpp"
#include "app/editor/tree/panels.hpp"

namespace sandpit::app::editor {
namespace {

std::vector<Panel> all_panels() {
  return {scenes_panel(),     viewport_panel(), tools_panel(),       parameters_panel(),  layers_panel(),
          inspector_panel(),  metrics_panel(),  reports_panel(),     tree_panel(),        node_panel(),
          blackboard_panel(), map_panel(),      scenario_panel(),    timeline_panel(),    log_panel(),
          help_panel(),       scores_panel(),   multiplayer_panel(), experiments_panel(), what_if_panel(),
          bookmarks_panel(),  stage_panel(),    script_panel()};
}

/// The tree is the subject, so it gets the room.
dock::Layout tree_layout() {
  using dock::Node;
  Node left = Node::column(0.81, Node::group({"tree", "experiments", "script"}),
                           Node::row(0.58, Node::group({"timeline", "log"}), Node::group({"viewport"})));
  Node right = Node::column(
      0.54, Node::group({"scenes", "node", "parameters", "tools", "map", "stage", "scores", "multiplayer"}),
      Node::group({"blackboard", "inspector", "metrics", "layers", "what-if", "bookmarks", "scenario",
                   "reports", "help"}));
  return dock::Layout(Node::row(0.745, std::move(left), std::move(right)),
                      {"scenario", "bookmarks", "tools", "layers"});
}

dock::Layout standard_layout(sim::Subject subject) {
  if (subject == sim::Subject::tree) return tree_layout();
  using dock::Node;
  Node left = Node::column(0.39, Node::group({"scenes", "map"}),
                           Node::column(0.39, Node::group({"tools"}),
                                        Node::group({"layers", "what-if", "bookmarks", "scenario"})));
  Node middle = Node::column(
      0.84, Node::column(0.5, Node::group({"viewport", "experiments"}), Node::group({"tree", "script"})),
      Node::group({"timeline", "log"}));
  Node right = Node::column(0.54, Node::group({"scores", "multiplayer", "parameters", "stage", "node"}),
                            Node::group({"blackboard", "inspector", "metrics", "reports", "help"}));
  // The closed ones open when there is a scenario or a bookmark to show.
  return dock::Layout(
      Node::row(0.195, std::move(left), Node::row(0.665, std::move(middle), std::move(right))),
      {"scenario", "bookmarks"});
}

}  // namespace

const Furnishings& standard_furnishings() {
  static const Furnishings furnishings{all_panels, standard_layout, picture_actions, show_gallery,
                                       scene_file_painter};
  return furnishings;
}

}  // namespace sandpit::app::editor
