#include "app/editor/panels/panels.hpp"

#include <imgui.h>

#include <cstdlib>
#include <filesystem>

#include "app/editor/shell/shell.hpp"
#include "sandpit/core/io/json.hpp"
#include "scenes/scenes.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/guards.hpp"

/// What the editor's own thread spends on a frame while a large scene plays, without waiting for the screen.
namespace sandpit::bench {
namespace {

using app::editor::Perspective;
using app::editor::Shell;
using app::editor::Workspace;

/// Four children each. Every leaf but the very last fails, so that the whole tree is ticked.
bt::Node wide_tree(int nodes, bool runs_on) {
  constexpr int children = 4;
  if (nodes == 1) return {"Mock", "", {{"results", runs_on ? "R" : "F"}}};
  bt::Node branch{"ReactiveFallback", cat("Branch of ", nodes)};
  for (int left = nodes - 1, child = std::min(children, left); child > 0; --child) {
    const int share = left / child;
    branch.children.push_back(wide_tree(share, runs_on && child == 1));
    left -= share;
  }
  return branch;
}

sim::Document with_large_tree(int nodes) {
  const Value root = bt::Source{wide_tree(nodes, true)}.to_value().at("root");
  return test::Level(Map(32, 20)).tree("Large", io::json_line(root)).agent("one", {4, 4}, "Large").document();
}

struct FrameTimes {
  double median_ms;
  double slow_ms;  ///< Only one frame in twenty takes longer.
};

template <class Frame>
FrameTimes time_frames(const Frame& seconds_of_a_frame) {
  const int count = is_quick() ? 2 : 200;
  std::vector<double> times;
  for (int frame = -count / 10 - 1; frame < count; ++frame) {
    const double seconds = seconds_of_a_frame();
    if (frame >= 0) times.push_back(seconds * 1e3);
  }
  std::ranges::sort(times);
  return {times[count / 2], times[count * 19 / 20]};
}

void draw_with_imgui(const bt::Node& node) {
  const int flags = ImGuiTreeNodeFlags_DefaultOpen | (node.children.empty() ? ImGuiTreeNodeFlags_Leaf : 0);
  if (!ImGui::TreeNodeEx(&node, flags, "%s", node.label().c_str())) return;
  for (const bt::Node& child : node.children) draw_with_imgui(child);
  ImGui::TreePop();
}

/// The peer: only the tree and the things, in Dear ImGui's own tree and clipped list.
double seconds_of_a_plain_frame(app::editor::Window& window, const Workspace& work) {
  const Stopwatch watch;
  window.begin_frame();
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("plain");
  draw_with_imgui(work.trees.root());
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(work.frame->things.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
      ImGui::Selectable(work.frame->things[row].name.c_str());
  }
  ImGui::End();
  ImGui::Render();
  const double seconds = watch.seconds();
  window.end_frame();
  return seconds;
}

/// With its first agent selected, and a lane for each of the first twelve.
Workspace& start_playing(Shell& shell, const sim::Document& document) {
  constexpr std::size_t lanes = 12;
  shell.editor().opener.adopt(document, "");
  const auto is_shown = [&] {
    const auto& frame = shell.editor().documents.current().frame;
    return frame && frame->things.size() == document.events.size();
  };
  while (!is_shown()) shell.frame();
  Workspace& work = shell.editor().documents.current();
  for (const sim::Thing& thing : work.frame->things) {
    if (thing.agent >= 0 && work.pinned_agents.size() < lanes) work.pinned_agents.push_back(thing.agent);
  }
  work.selection = {{}, work.pinned_agents.at(0)};
  work.session.post([](app::editor::Engine& engine) { engine.play(true); });
  while (work.frame->world->tick() == 0 || work.trees.mind() == nullptr) shell.frame();
  return work;
}

void add_rows(Shell& shell, const std::string& name, const sim::Document& document,
              std::vector<Names>& rows) {
  const Workspace& work = start_playing(shell, document);
  for (const Perspective perspective : {Perspective::level, Perspective::brain}) {
    shell.editor().perspectives.choose(work.info, perspective);
    const FrameTimes ours = time_frames([&shell] {
      shell.frame();
      return shell.own_seconds();
    });
    const FrameTimes plain =
        time_frames([&] { return seconds_of_a_plain_frame(shell.editor().window, work); });
    check(work.frame->playing, "the scene plays while it is shown");
    rows.push_back({name, app::editor::perspective_names[static_cast<int>(perspective)],
                    fixed_text(ours.median_ms, 2), fixed_text(ours.slow_ms, 2),
                    fixed_text(plain.median_ms, 2)});
  }
}

/// The editor keeps its settings and autosaves in `folder`, away from the user's own.
void measure_in(const std::string& folder) {
  for (const char* variable : {"XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"})
    setenv(variable, folder.c_str(), 1);
  Shell shell(scenes::catalog(), app::editor::SettingsFile(folder), {.window_size = {1920, 1080}}, {},
              app::editor::standard_furnishings());
  const int agents = is_quick() ? 20 : 2000;
  const int nodes = is_quick() ? 100 : 10'000;
  std::vector<Names> rows{
      {"Scene", "Workspace", "Median, ms", "95th percentile, ms", "Plain Dear ImGui lists, ms"}};
  add_rows(shell, cat(agents, " agents"), guarded_level(agents, 256).document(), rows);
  add_rows(shell, cat(nodes, " nodes"), with_large_tree(nodes), rows);
  print_table("The editor's panels, a frame", rows);
  shell.finish();
}

}  // namespace

void panels() {
  std::string folder = std::filesystem::temp_directory_path() / "sandpit-bench-XXXXXX";
  check(mkdtemp(folder.data()) != nullptr, "a temporary folder");
  measure_in(folder);
  std::filesystem::remove_all(folder);
}

}  // namespace sandpit::bench
