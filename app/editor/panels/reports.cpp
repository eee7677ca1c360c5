#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

/// Smaller type where that makes it fit, and a scroll bar where it does not.
void draw_table(const sim::Table& table) {
  std::vector<Names> rows{table.columns};
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  std::vector<double> edges(table.columns.size());
  double width = 0;
  for (std::size_t column = 0; column < edges.size(); ++column) {
    double widest = 0;
    for (const Names& row : rows) widest = std::max(widest, ui::text_size(row[column]).x);
    edges[column] = width += widest + (column == 0 ? 0 : px(9));
  }
  const auto size =
      static_cast<float>(std::clamp(ImGui::GetContentRegionAvail().x / std::max(width, 1.0), 0.8, 1.0));
  const float pitch = ImGui::GetTextLineHeight() * size + px(3);
  const float height = pitch * static_cast<float>(rows.size());
  ImGui::BeginChild("table", {0, height + ImGui::GetStyle().ScrollbarSize}, false,
                    ImGuiWindowFlags_HorizontalScrollbar);
  Vec2 corner = ui::vec(ImGui::GetCursorScreenPos());
  ImGui::Dummy({static_cast<float>(width) * size - 1, height});
  for (std::size_t i = 0; i < rows.size(); ++i, corner.y += pitch) {
    if (i % 2 == 1) ui::fill({corner, corner + Vec2{width * size, pitch}}, faded(theme().text, 0.04F));
    for (std::size_t column = 0; column < edges.size(); ++column) {
      const double align = column == 0 ? 0 : 1;
      ui::draw_text(corner + Vec2{edges[column] * size * align, pitch / 2}, rows[i][column],
                    i == 0 ? theme().muted : theme().text, {align, 0.5}, size);
    }
  }
  ImGui::EndChild();
  ui::hint(table.note);
}

/// Reports run on a copy of the world, in the background, so that the scene plays on.
class ReportsPanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    const std::vector<sim::ReportSpec>& reports = work.info.reports;
    if (std::ranges::none_of(reports, [this](const auto& report) { return &report == chosen_; })) {
      chosen_ = reports.data();
      table_ = {};
    }
    for (const sim::ReportSpec& report : reports) {
      if (ui::button(title_of(report.name).c_str(), &report == chosen_) && running_.expired()) {
        chosen_ = &report;
        start(editor, work);
      }
      ui::tooltip(report.help);
      ImGui::SameLine();
    }
    const bool outdated = subject_ != subject_of(work);
    // What was slow last time waits to be asked for again.
    if (outdated && running_.expired() && chosen_->follows_edits && seconds_ < 1) start(editor, work);
    ImGui::AlignTextToFramePadding();
    ui::text(!running_.expired() ? cat(icon::busy, " Measuring…")
             : outdated          ? "Out of date"
                                 : "",
             theme().muted);
    draw_table(table_);
  }

 private:
  using Subject = std::tuple<const Workspace*, std::uint64_t, std::size_t>;

  /// Changes with each edit, and when the cursor passes one.
  static Subject subject_of(const Workspace& work) {
    const auto passed = std::ranges::count_if(
        work.frame->markers, [&](const Marker& marker) { return marker.tick <= work.frame->world->tick(); });
    return {&work, work.frame->revision, passed};
  }

  void start(Editor& editor, const Workspace& work) {
    const auto token = std::make_shared<bool>();
    running_ = token;
    subject_ = subject_of(work);
    editor.mailbox.in_background("Measuring", [this, token, world = work.frame->world, report = chosen_] {
      const Stopwatch watch;
      sim::Scratch scratch;
      sim::Table table = world->report(report->name, scratch);
      return [this, report, table = std::move(table), seconds = watch.seconds()] {
        if (report == chosen_) table_ = table;
        seconds_ = report->follows_edits ? seconds : 0;
      };
    });
  }

  const sim::ReportSpec* chosen_ = nullptr;
  sim::Table table_;
  Subject subject_;
  std::weak_ptr<bool> running_;  ///< The task holds it, so it ends even if the task fails.
  double seconds_ = 0;
};

}  // namespace

Panel reports_panel() {
  return {"reports", "\uf0ce", with_state<ReportsPanel>(),
          [](const sim::SceneInfo& info) { return !info.reports.empty(); }};
}

}  // namespace sandpit::app::editor
