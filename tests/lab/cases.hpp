#pragma once

#include "sandpit/core/lab/results.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {

inline std::string lab_case(std::string_view name) { return source_path(cat("tests/cases/lab/", name)); }

/// One metric of a sweep's CSV, as its fields.
inline Names metric_column(const std::string& csv, std::string_view metric) {
  const lab::Results results = lab::Results::parse(csv);
  const std::size_t index = index_of_name("metric", metric, results.columns.metrics);
  Names fields;
  for (const lab::Row& row : results.rows)
    fields.push_back(row.failed() ? row.error : lab::metric_field(row.metrics[index]));
  return fields;
}

}  // namespace sandpit::test
