#include "app/editor/panels/panels.hpp"
#include "app/editor/widgets.hpp"

namespace sandpit::app::editor {
namespace {

class ScenarioPanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    const bool fresh = shown_ != editor.documents.scenario;
    if (fresh) chosen_ = -1;
    shown_ = editor.documents.scenario;
    if (ui::button("Open…")) browse_and_open(editor, {"Open scenario", {".scen"}});
    if (!shown_)
      return ui::hint(
          "Browse the queries of a Moving AI .scen file. Its map opens too, if it lies beside it.");

    const int count = static_cast<int>(shown_->queries.size());
    int wanted =
        fresh ? count / 2 - (count == 0 ? 1 : 0) : chosen_;  // The first queries are only a step long.
    ImGui::SameLine();
    if (ui::icon_button(icon::previous, "previous query", "The previous query", false, chosen_ > 0)) --wanted;
    ImGui::SameLine();
    if (ui::icon_button(icon::next, "next query", "The next query", false, chosen_ + 1 < count)) ++wanted;
    const bool stepped = wanted != chosen_;
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    ui::text(cat(chosen_ + 1, " / ", count), theme().muted);
    ui::tooltip(shown_->path);
    if (chosen_ >= 0) draw_verdict(work, shown_->queries[chosen_]);

    ImGui::BeginChild("queries");
    if (stepped) ImGui::SetScrollY(ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(wanted - 2));
    ImGuiListClipper clipper;
    clipper.Begin(count);
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        const io::ScenarioQuery& query = shown_->queries[i];
        ImGui::PushID(i);
        if (ui::selectable(cat(query.start.x, ",", query.start.y, " → ", query.goal.x, ",", query.goal.y),
                           i == chosen_))
          wanted = i;
        ui::draw_text({ui::item_bounds().max.x - px(6), ui::item_bounds().centre().y},
                      fixed_text(query.length, 1), theme().muted, {1, 0.5});
        ImGui::PopID();
      }
    }
    ImGui::EndChild();
    if (wanted == chosen_) return;
    chosen_ = wanted;
    work.edit(sim::command("request", {{"from", value_of(shown_->queries[wanted].start)},
                                       {"to", value_of(shown_->queries[wanted].goal)}}));
  }

 private:
  static void draw_verdict(const Workspace& work, const io::ScenarioQuery& query) {
    const auto metric = [&work](const char* name) {
      return work.frame->metrics[work.info.metric_index(name)];
    };
    const bool agrees = query.agrees_with(metric("found") > 0, metric("cost"));
    ui::text(cat(agrees ? icon::check : icon::warning, " ", fixed_text(metric("cost"), 2), ", expected ",
                 fixed_text(query.length, 2)),
             agrees ? theme().good : theme().warning);
  }

  std::shared_ptr<const Scenario> shown_;
  int chosen_ = -1;
};

bool takes_requests(const sim::SceneInfo& info) {
  const auto has = [](const auto& items, const char* name) {
    return std::ranges::count(names_of(items), name) > 0;
  };
  return has(info.events, "request") && has(info.metrics, "found") && has(info.metrics, "cost");
}

}  // namespace

Panel scenario_panel() { return {"scenario", "\uf0cb", with_state<ScenarioPanel>(), takes_requests}; }

}  // namespace sandpit::app::editor
