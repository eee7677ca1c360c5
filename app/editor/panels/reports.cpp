#include "app/editor/panels/panels.hpp"
#include "app/editor/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw_table(const sim::Table& table) {
  const int columns = static_cast<int>(table.columns.size());
  if (columns == 0 ||
      !ImGui::BeginTable("table", columns, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit))
    return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  const auto draw_row = [](const Names& cells, ImU32 color) {
    for (const std::string& cell : cells) {
      ImGui::TableNextColumn();
      const float room = ImGui::GetContentRegionAvail().x;
      const bool is_name = &cell == cells.data();
      if (!is_name)
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                             std::max(room - static_cast<float>(ui::text_size(cell).x), 0.0F));
      ui::text(is_name ? ui::shortened(cell, room) : cell, color);
      if (is_name && ui::text_size(cell).x > room) ui::tooltip(cell);
    }
  };
  draw_row(table.columns, theme().muted);
  for (const Names& row : table.rows) draw_row(row, theme().text);
  ImGui::EndTable();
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
