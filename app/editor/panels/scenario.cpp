#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

class ScenarioPanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    const bool fresh = shown_ != work.frame->marks.scenario;
    shown_ = work.frame->marks.scenario;
    const int followed = std::exchange(chosen_, shown_ ? requested_query(work) : -1);
    if (ui::button("Open…")) browse_and_open(editor, {"Open scenario", {".scen"}});
    if (!shown_)
      return ui::hint(
          "Browse the queries of a Moving AI .scen file. Its map opens too, if it lies beside it.");

    const int count = static_cast<int>(shown_->queries.size());
    int wanted = chosen_;
    ImGui::SameLine();
    if (ui::icon_button(icon::previous, "previous query", "The previous query", false, chosen_ > 0)) --wanted;
    ImGui::SameLine();
    if (ui::icon_button(icon::next, "next query", "The next query", false, chosen_ + 1 < count)) ++wanted;
    const bool stepped = wanted != chosen_ || fresh || followed != chosen_;
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    ui::text(cat(chosen_ + 1, " / ", count), theme().muted);
    ui::tooltip(shown_->name);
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
    work.request_path(shown_->queries[wanted]);
  }

 private:
  /// -1 if the scene's latest request is none of the scenario's.
  int requested_query(const Workspace& work) const {
    const bool is_behind = !work.session.is_current(*work.frame);
    if (is_behind && chosen_ < std::ssize(shown_->queries)) return chosen_;
    if (!work.frame->path_request) return -1;
    const Cell from = cell_from(work.frame->path_request->field(work.info.path_request->from_field));
    const Cell to = cell_from(work.frame->path_request->field(work.info.path_request->to_field));
    const auto is_requested = [&](int i) {
      return shown_->queries[i].start == from && shown_->queries[i].goal == to;
    };
    const int count = static_cast<int>(shown_->queries.size());
    if (chosen_ >= 0 && chosen_ < count && is_requested(chosen_))
      return chosen_;  // A query may be listed twice.
    for (int i = 0; i < count; ++i) {
      if (is_requested(i)) return i;
    }
    return -1;
  }

  static void draw_verdict(const Workspace& work, const io::ScenarioQuery& query) {
    const auto metric = [&work](const std::string& name) {
      return work.frame->metrics[work.info.metric_index(name)];
    };
    const bool found = metric(work.info.path_request->found_metric) > 0;
    const double cost = metric(work.info.path_request->cost_metric);
    const bool agrees = query.agrees_with(found, cost);
    ui::text(cat(agrees ? icon::check : icon::warning, " ", found ? fixed_text(cost, 2) : "No path",
                 ", expected ", fixed_text(query.length, 2)),
             agrees ? theme().good : theme().warning);
  }

  std::shared_ptr<const sim::Scenario> shown_;
  int chosen_ = -1;
};

bool takes_requests(const sim::SceneInfo& info) { return info.path_request.has_value(); }

}  // namespace

Panel scenario_panel() { return {"scenario", "\uf0cb", with_state<ScenarioPanel>(), takes_requests}; }

}  // namespace sandpit::app::editor
