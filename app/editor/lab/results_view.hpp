#pragma once

#include "app/editor/model/sweep_job.hpp"
#include "app/editor/shell/editor.hpp"
#include "sandpit/core/lab/chart.hpp"

namespace sandpit::app::editor {

/// A sweep's rows as a chart, a histogram or a table. A click on any run opens it.
class ResultsView {
 public:
  explicit ResultsView(const lab::Experiment& experiment);
  void draw(Editor& editor, const SweepJob& job);

 private:
  void draw_toolbar(Editor& editor, const SweepJob& job);
  std::optional<std::size_t> draw_plot(const SweepJob& job);
  std::optional<std::size_t> draw_table(const lab::Results& results);
  void sort_rows(const lab::Results& results, int column, bool descending);

  bool shows_table_ = false;
  lab::Chart::Options options_;
  lab::Chart chart_;
  std::size_t charted_rows_ = 0;
  Stopwatch since_charting_;
  double charting_seconds_ = 0;
  std::vector<std::size_t> order_;
  /// Shared with the opener, which may ask the user first, and so outlast this view.
  std::shared_ptr<std::int64_t> opened_run_ = std::make_shared<std::int64_t>(0);
};

}  // namespace sandpit::app::editor
