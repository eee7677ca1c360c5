#include "sandpit/core/lab/results.hpp"

#include <cmath>

#include "sandpit/core/io/csv.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/lab/measures.hpp"

namespace sandpit::lab {
namespace {

Columns read_header(const Names& fields) {
  const auto tick = std::ranges::find(fields, "tick");
  if (fields.size() < 6 || fields[0] != "run" || fields[1] != "seed" || fields.back() != "sweep" ||
      fields.end() - tick < 4 || tick[1] != "hash" || fields.end()[-2] != "error")
    throw InputError(
        "this is not the CSV of a sweep, whose columns are run, seed, the parameters, tick, hash, the "
        "metrics, error and sweep");
  return {{fields.begin() + 2, tick}, {tick + 2, fields.end() - 2}};
}

Row read_row(const Names& fields, Columns& columns) {
  const std::size_t tick = 2 + columns.params.size();
  const std::size_t expected = tick + 4 + columns.metrics.size();
  if (fields.size() != expected)
    throw InputError(cat("it has ", fields.size(), " fields, and the header has ", expected));
  if (columns.fingerprint.empty()) columns.fingerprint = fields.back();
  if (fields.back() != columns.fingerprint)
    throw InputError(cat("it is from the sweep ", quote(fields.back()), ", and the rows above from ",
                         quote(columns.fingerprint)));
  const auto read = [&fields](std::size_t index, auto parse) {
    const auto value = parse(fields[index]);
    if (!value)
      throw InputError(
          cat("field ", index + 1, ": ", quote(fields[index]), " is not a number of the right kind"));
    return *value;
  };
  Row row{read(0, parse_integer),
          read(1, parse_integer),
          {fields.begin() + 2, fields.begin() + static_cast<std::ptrdiff_t>(tick)},
          read(tick, parse_integer)};
  if (row.run < 1 || row.run > columns.run_count())
    throw InputError(cat("the sweep ", quote(columns.fingerprint), " has no run ", row.run));
  row.error = fields.end()[-2];
  if (row.failed()) return row;
  row.hash = read(tick + 1, parse_hex);
  for (std::size_t i = 0; i < columns.metrics.size(); ++i)
    row.metrics.push_back(trim(fields[tick + 2 + i]).empty() ? sim::no_value
                                                             : read(tick + 2 + i, parse_number));
  return row;
}

std::string kinds_of(const std::vector<sim::MetricSpec>& metrics) {
  std::string letters;
  for (const sim::MetricSpec& metric : metrics) {
    const char* lower_and_upper = metric.is_yes_or_no ? "yY" : "aA";
    letters += lower_and_upper[metric.can_be_missing() ? 1 : 0];
  }
  return letters;
}

bool are_same_values(const std::vector<double>& a, const std::vector<double>& b) {
  return std::ranges::equal(a, b,
                            [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); });
}

}  // namespace

bool Row::operator==(const Row& other) const {
  const auto plain_parts = [](const Row& row) {
    return std::tie(row.run, row.seed, row.values, row.tick, row.hash, row.error);
  };
  return plain_parts(*this) == plain_parts(other) && are_same_values(metrics, other.metrics) &&
         are_same_values(history, other.history);
}

std::string metric_field(double value) { return std::isnan(value) ? "" : number_text(value); }

Columns Columns::of(const Experiment& experiment) {
  const std::shared_ptr<const sim::SceneInfo> declared = experiment.declared();
  Columns columns{names_of(experiment.axes), names_of(declared->metrics), experiment.fingerprint()};
  const auto changes = std::ranges::count_if(declared->upgrades, &sim::StateUpgrade::changes_runs);
  if (changes > 0) columns.fingerprint.insert(columns.fingerprint.find('-'), cat("r", changes));
  const std::string kinds = kinds_of(declared->metrics);
  if (kinds != kinds_of(experiment.info().metrics))
    columns.fingerprint.insert(columns.fingerprint.find('-'), "." + kinds);
  for (std::string& metric : columns.metrics) {
    if (std::ranges::count(columns.params, metric) > 0) metric.insert(0, "final_");
  }
  return columns;
}

Columns Columns::under_rules_of(const Columns& other) const {
  const auto rules_in = [](std::string_view text) {
    const std::string_view start = text.substr(0, text.find_first_of(".-"));
    return start.substr(std::min(start.find('r'), start.size()));
  };
  const std::string_view own = rules_in(fingerprint);
  Columns marked = *this;
  marked.fingerprint.replace(own.data() - fingerprint.data(), own.size(), rules_in(other.fingerprint));
  return marked;
}

std::int64_t Columns::run_count() const {
  return std::clamp<std::int64_t>(parse_integer(fingerprint.substr(fingerprint.find('-') + 1)).value_or(0), 0,
                                  max_runs);
}

std::string_view Columns::metric_kinds() const {
  const std::string_view start = std::string_view(fingerprint).substr(0, fingerprint.find('-'));
  const std::size_t dot = start.find('.');
  return dot == std::string_view::npos ? "" : start.substr(dot + 1);
}

std::string Columns::header() const {
  return cat("run,seed,", io::csv_fields(params), "tick,hash,", io::csv_fields(metrics), "error,sweep\n");
}

std::string Columns::line(const Row& row) const {
  std::string text = cat(row.run, ",", row.seed, ",", io::csv_fields(row.values), row.tick, ",",
                         row.failed() ? "" : hex_text(row.hash), ",");
  for (std::size_t i = 0; i < metrics.size(); ++i)
    text += row.failed() ? "," : metric_field(row.metrics[i]) + ",";
  return cat(text, io::csv_field(row.error), ",", io::csv_field(fingerprint), "\n");
}

Results Results::parse(std::string_view text) {
  Results results;
  io::CsvReader reader(text);
  Names fields;
  if (!reader.next(fields)) throw InputError("the file is empty");
  results.columns = at_place("line 1", [&] { return read_header(fields); });
  while (reader.next(fields)) {
    // The last field is the fingerprint, so a row that has all of that is whole.
    if (reader.is_cut() && (fields.back() != results.columns.fingerprint || results.rows.empty())) break;
    results.rows.push_back(
        at_place(cat("line ", reader.line()), [&] { return read_row(fields, results.columns); }));
  }
  return results;
}

std::string Results::decode(std::string bytes) {
  // A whole line ends in ASCII, so nothing that would be kept is dropped.
  const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
  while (bytes.starts_with("run,") && !is_ascii(bytes.back())) bytes.pop_back();
  return io::decode_text(std::move(bytes));
}

std::string Results::text() const {
  std::string all = columns.header();
  for (const Row& row : rows) all += columns.line(row);
  return all;
}

Measures Measures::of(const Experiment& experiment) {
  return {experiment.declared()->metrics, ending_of(experiment)};
}

Measures Measures::undeclared(const Columns& columns) {
  Measures measures;
  const std::string_view kinds = columns.metric_kinds();
  for (std::size_t i = 0; i < columns.metrics.size(); ++i) {
    const char kind = i < kinds.size() ? kinds[i] : 'a';
    measures.metrics.push_back({.name = columns.metrics[i],
                                .is_yes_or_no = kind == 'y' || kind == 'Y',
                                .is_optional = kind == 'A' || kind == 'Y'});
  }
  return measures;
}

std::vector<double> Measures::values_of(const Row& row) const {
  std::vector<double> values = row.metrics;
  if (row.failed()) {
    values.assign(metrics.size() + 1, sim::no_value);
    return values;
  }
  values.push_back(static_cast<double>(row.tick));
  return values;
}

Quantity Measures::quantity_of(std::size_t metric) const {
  return metric < metrics.size() && metrics[metric].is_yes_or_no ? Quantity::yes_or_no : Quantity::amount;
}

Quantity Measures::quantity_of_difference(std::size_t metric) const {
  return quantity_of(metric) == Quantity::yes_or_no ? Quantity::change_of_mind : Quantity::amount;
}

void Summary::add(const Row& row) {
  const auto [place, is_new] = places_.try_emplace(row.values, settings_.size());
  if (is_new) settings_.push_back({row.values, 0, std::vector<Statistic>(columns_.metrics.size() + 1)});
  Setting& setting = settings_[place->second];
  if (row.failed()) ++setting.failed;
  const std::vector<double> values = measures_.values_of(row);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isnan(values[i])) setting.statistics[i].add(values[i]);
  }
  if (measures_.ending && !row.failed() && !measures_.ending->holds(row.tick, row.metrics))
    ++setting.unfinished;
}

/// The counts come last, so that each of release 1's columns keeps its place.
std::string Summary::text() const {
  std::string all = io::csv_fields(columns_.params) + "n,failed";
  Names measured = columns_.metrics;
  measured.emplace_back("tick");
  for (const std::string& name : measured) {
    for (const char* part : {"_mean", "_low", "_high"}) all += "," + io::csv_field(name + part);
  }
  std::vector<std::size_t> counted;
  for (std::size_t i = 0; i < measures_.metrics.size(); ++i) {
    const auto lacks_it = [i](const Setting& setting) {
      return setting.statistics[i].count() < setting.statistics.back().count();
    };
    if (measures_.metrics[i].can_be_missing() || std::ranges::any_of(settings_, lacks_it))
      counted.push_back(i);
  }
  for (const std::size_t i : counted) all += "," + io::csv_field(measured[i] + "_missing");
  if (measures_.ending) all += ",unfinished";
  for (const Setting& setting : settings_) {
    const std::int64_t runs = setting.statistics.back().count();
    all += cat("\n", io::csv_fields(setting.values), runs, ",", setting.failed);
    for (std::size_t i = 0; i < measured.size(); ++i) {
      const Statistic& one = setting.statistics[i];
      const std::optional<Interval> interval = one.interval(measures_.quantity_of(i));
      all += one.count() > 0 ? cat(",", one.mean()) : ",";
      all += interval ? cat(",", interval->low, ",", interval->high) : ",,";
    }
    for (const std::size_t i : counted) all += cat(",", runs - setting.statistics[i].count());
    if (measures_.ending) all += cat(",", setting.unfinished);
  }
  return all + "\n";
}

void Failures::add(const Row& row) {
  ++runs_;
  if (!row.failed()) return;
  if (count_ == 0) first_ = cat("Run ", row.run, " ", row.error);
  ++count_;
}

std::string Failures::text() const {
  return count_ == 0 ? "" : cat(count_, " of ", runs_, " runs failed; the error column says why. ", first_);
}

Merged merge(std::vector<Results> parts, const Names& names) {
  Merged merged{{parts.at(0).columns}};
  std::vector<Row>& rows = merged.results.rows;
  for (std::size_t i = 0, first = 0; i < parts.size(); ++i) {
    if (parts[i].rows.empty()) continue;
    if (rows.empty()) merged.results.columns = parts[first = i].columns;
    if (parts[i].columns != merged.results.columns)
      throw InputError(cat(names[i], ": it is from another sweep than ", names[first]));
    std::ranges::move(parts[i].rows, std::back_inserter(rows));
  }
  std::ranges::stable_sort(rows, {}, &Row::run);
  std::int64_t previous = 0;
  const auto reach = [&](std::int64_t run) {
    if (run > previous + 1) merged.missing.emplace_back(previous + 1, run - 1);
    if (run == previous && (merged.doubled.empty() || merged.doubled.back() != run))
      merged.doubled.push_back(run);
    previous = run;
  };
  for (const Row& row : rows) reach(row.run);
  reach(merged.results.columns.run_count() + 1);
  rows.erase(std::ranges::unique(rows, {}, &Row::run).begin(), rows.end());
  return merged;
}

}  // namespace sandpit::lab
