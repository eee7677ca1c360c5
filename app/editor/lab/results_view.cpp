#include "app/editor/lab/results_view.hpp"

#include <numeric>

#include "app/base/log.hpp"
#include "app/editor/lab/capture.hpp"
#include "app/editor/lab/chart_view.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

constexpr std::size_t most_columns = 60;  // ImGui takes 64.

Names titles_of(const lab::Columns& columns) {
  Names titles{"run", "seed"};
  for (const Names& more : {columns.params, columns.metrics, Names{"tick", "hash"}})
    titles.insert(titles.end(), more.begin(), more.end());
  titles.resize(std::min(titles.size(), most_columns));
  return titles;
}

Names cells_of(const lab::Row& row, std::size_t count) {
  Names cells{cat(row.run), cat(row.seed)};
  cells.insert(cells.end(), row.values.begin(), row.values.end());
  for (const double metric : row.metrics) cells.push_back(std::isnan(metric) ? "none" : brief_text(metric));
  row.failed() ? cells.push_back(row.error)
               : static_cast<void>(cells.insert(cells.end(), {cat(row.tick), hex_text(row.hash)}));
  cells.resize(count);
  return cells;
}

std::pair<double, std::string_view> sort_key(const lab::Row& row, std::size_t column) {
  if (column < 2) return {static_cast<double>(column == 0 ? row.run : row.seed), {}};
  column -= 2;
  if (column < row.values.size()) return {parse_number(row.values[column]).value_or(0), row.values[column]};
  constexpr double last = std::numeric_limits<double>::infinity();
  if (row.failed()) return {last, {}};
  column -= row.values.size();
  if (column < row.metrics.size()) return {std::isnan(row.metrics[column]) ? last : row.metrics[column], {}};
  return {column == row.metrics.size() ? static_cast<double>(row.tick) : static_cast<double>(row.hash), {}};
}

}  // namespace

ResultsView::ResultsView(const lab::Experiment& experiment) {
  if (!experiment.metric.empty()) options_.metric = experiment.declared()->metric_index(experiment.metric);
}

void ResultsView::draw_toolbar(Editor& editor, const SweepJob& job) {
  for (const auto& [label, table, histogram] :
       {std::tuple{"Chart", false, false}, {"Histogram", false, true}, {"Table", true, false}}) {
    if (ui::button(label, shows_table_ == table && options_.histogram == histogram))
      std::tie(shows_table_, options_.histogram) = std::tie(table, histogram);
    ImGui::SameLine(0, px(2));
  }
  ImGui::Dummy({});
  if (!shows_table_) {
    Names metrics = names_of(job.experiment().declared()->metrics);
    metrics.emplace_back("tick");
    std::string chosen = metrics[options_.metric];
    ui::same_line_if_room(px(140));
    ImGui::SetNextItemWidth(px(140));
    if (ui::combo("metric", chosen, metrics)) options_.metric = index_of_name("metric", chosen, metrics);
    // At most one of the two pairings is on.
    const auto pairing = [](const char* label, const char* help, bool& own, bool& other) {
      ui::same_line_if_room(px(90));
      if (ui::button(label, own)) std::tie(own, other) = std::pair(!own, false);
      ui::tooltip(help);
    };
    pairing("Difference", "Plots each run's difference from the first setting's run with the same seed.",
            options_.difference, options_.relative);
    pairing("Relative",
            "Plots the percentage by which each run exceeds the first setting's run with the same seed.",
            options_.relative, options_.difference);
    if (!chart_.down.labels.empty() && chart_.down.labels.size() <= lab::Chart::most_lines) {
      ui::same_line_if_room(px(60));
      if (ui::button("Lines", options_.lines)) options_.lines = !options_.lines;
      ui::tooltip("A line with intervals for each value of the second factor, and no heat map.");
    }
    for (const auto& [label, extension] : {std::pair{"Export PNG", ".png"}, {"Export SVG", ".svg"}}) {
      ui::same_line_if_room(px(90));
      if (ui::button(label))
        capture_chart(editor, lab::Chart::of(job.experiment(), job.results().rows, options_), extension);
    }
  }
  ui::same_line_if_room(px(90));
  if (ui::button("Export CSV")) editor.sweeps.export_rows(*job.experiment().scene.scene);
}

std::optional<std::size_t> ResultsView::draw_plot(const SweepJob& job) {
  const std::vector<lab::Row>& rows = job.results().rows;
  // While rows pour in, charting is held to a tenth of the time.
  if (chart_.options != options_ ||
      (rows.size() != charted_rows_ &&
       (!job.is_running() || since_charting_.seconds() > 10 * charting_seconds_))) {
    since_charting_.restart();
    chart_ = lab::Chart::of(job.experiment(), rows, options_);
    charted_rows_ = rows.size();
    charting_seconds_ = since_charting_.seconds();
  }
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const bool clicked =
      ImGui::InvisibleButton("chart", {std::max(room.x, px(100)), std::max(room.y, px(110))});
  if (chart_.groups.empty() && !rows.empty())
    ui::draw_text(ui::item_bounds().centre(),
                  std::ranges::all_of(rows, &lab::Row::failed) ? "Every run failed; the table says why."
                  : options_.relative ? "The first setting has no value but 0 to compare with."
                                      : "No run has a value for this metric.",
                  theme().muted, {0.5, 0.5});
  const auto row = draw_chart(chart_, ui::item_bounds(), ImGui::IsItemHovered());
  return clicked ? row : std::nullopt;
}

void ResultsView::sort_rows(const lab::Results& results, int column, bool descending) {
  std::vector<std::pair<double, std::string_view>> keys;
  keys.reserve(results.rows.size());
  for (const lab::Row& row : results.rows) keys.push_back(sort_key(row, column));
  order_.resize(keys.size());
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, [&](std::size_t a, std::size_t b) {
    return descending ? keys[b] < keys[a] : keys[a] < keys[b];
  });
}

std::optional<std::size_t> ResultsView::draw_table(const lab::Results& results) {
  const Names titles = titles_of(results.columns);
  if (!ui::begin_table(results.columns.fingerprint.c_str(), titles,
                       ImGuiTableFlags_Sortable | ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY))
    return std::nullopt;
  ImGuiTableSortSpecs& sorting = *ImGui::TableGetSortSpecs();
  if ((sorting.SpecsDirty || order_.size() != results.rows.size()) && sorting.SpecsCount > 0)
    sort_rows(results, sorting.Specs->ColumnIndex,
              sorting.Specs->SortDirection == ImGuiSortDirection_Descending);
  sorting.SpecsDirty = false;
  std::optional<std::size_t> chosen;
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(order_.size())); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const lab::Row& row = results.rows[order_[i]];
      const ImU32 color = row.failed()              ? theme().error
                          : row.run == *opened_run_ ? theme().accent
                                                    : theme().text;
      if (ui::table_row(cells_of(row, titles.size()), color, cat("run ", row.run), row.error))
        chosen = order_[i];
    }
  }
  ImGui::EndTable();
  return chosen;
}

void ResultsView::draw(Editor& editor, const SweepJob& job) {
  draw_toolbar(editor, job);
  const auto chosen = shows_table_ ? draw_table(job.results()) : draw_plot(job);
  if (!chosen) return;
  const lab::Row& row = job.results().rows[*chosen];
  sim::Document document = job.experiment().document_of(row.run);
  document.tick = row.tick;
  Names setting;
  for (std::size_t i = 0; i < row.values.size(); ++i)
    setting.push_back(cat(", ", job.results().columns.params[i], " ", row.values[i]));
  editor.opener.show(document, [&editor, opened = opened_run_, run = row.run,
                                about = cat("Run ", row.run, ": seed ", row.seed, join(setting, ""),
                                            ". It ends at tick ", row.tick, ".")](Workspace&) {
    *opened = run;
    editor.layout().bring_forward("viewport");
    log::info(about);
  });
}

}  // namespace sandpit::app::editor
