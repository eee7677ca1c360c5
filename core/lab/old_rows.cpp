#include "sandpit/core/lab/old_rows.hpp"

#include "sandpit/core/lab/measures.hpp"

namespace sandpit::lab {
namespace {

constexpr double optional_stand_in = -1;

/// Rows with no script's metric cannot be told from those of version 2, but there this changes nothing.
bool may_be_old(const Results& results) { return results.columns.metric_kinds().empty(); }

void blank_stand_ins(Results& results, const Measures& measures) {
  for (Row& row : results.rows) {
    if (row.failed()) continue;
    sim::blank_missing(measures.metrics, row.metrics);
    for (std::size_t i = 0; i < row.metrics.size(); ++i) {
      if (measures.metrics[i].is_optional && row.metrics[i] == optional_stand_in)
        row.metrics[i] = sim::no_value;
    }
  }
}

/// Takes on the columns of version 2, if the rows are of that sweep.
void adopt_columns(Results& results, const Columns& columns, const Measures& measures) {
  const std::string hash = columns.fingerprint.substr(0, columns.fingerprint.find_first_of(".-"));
  if (results.columns != Columns{columns.params, columns.metrics, cat(hash, "-", columns.run_count())})
    return;
  blank_stand_ins(results, measures);
  results.columns = columns;
}

}  // namespace

void migrate_rows(Results& results, const Experiment& experiment) {
  adopt_columns(results, Columns::of(experiment).under_rules_of(results.columns), Measures::of(experiment));
}

Names migrate_rows(std::vector<Results>& parts, const sim::Catalog& catalog) {
  const auto newer = std::ranges::find_if_not(parts, may_be_old);
  const std::optional<Columns> told = newer != parts.end() ? std::optional(newer->columns) : std::nullopt;
  Names doubtful;
  for (Results& part : parts) {
    if (told) adopt_columns(part, *told, guess_measures(*told, catalog));
    if (!may_be_old(part)) continue;
    const Measures measures = guess_measures(part.columns, catalog);
    blank_stand_ins(part, measures);
    for (std::size_t i = 0; i < measures.metrics.size(); ++i) {
      const bool is_a_scripts = measures.metrics[i].help.empty();
      const auto has_stand_in = [i](const Row& row) {
        return !row.failed() && row.metrics[i] == optional_stand_in;
      };
      const bool is_listed = std::ranges::find(doubtful, part.columns.metrics[i]) != doubtful.end();
      if (is_a_scripts && !is_listed && std::ranges::any_of(part.rows, has_stand_in))
        doubtful.push_back(part.columns.metrics[i]);
    }
  }
  return doubtful;
}

}  // namespace sandpit::lab
