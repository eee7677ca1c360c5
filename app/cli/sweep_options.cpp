#include "app/cli/sweep_options.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"

namespace sandpit::app::cli {

std::optional<lab::Experiment> load_experiment(const Arguments& arguments, const sim::Catalog& catalog) {
  const std::string& name = arguments.text("SCENE_OR_FILE");
  const bool is_builtin = std::ranges::count(catalog.experiments, name, &sim::BuiltinFile::name) > 0;
  if (std::ranges::count(catalog.scene_names(), name) > 0 || !(is_builtin || io::is_regular_file(name)))
    return std::nullopt;
  sim::Source source = sim::read_source(name, "experiment", catalog.experiments);
  Warnings warnings;
  auto experiment = at_place(name, warnings, [&]() -> std::optional<lab::Experiment> {
    const std::string text = io::decode_text(std::move(source.bytes));
    const Value file = io::looks_like_json(text) ? io::parse_json(text) : Value();
    if (io::format_of(file) != lab::experiment_format) return std::nullopt;
    return lab::Experiment::from_value(file, catalog, warnings);
  });
  log::warnings(warnings);
  return experiment;
}

lab::Results load_results(const std::string& path) {
  std::string bytes = io::read_file(path);
  return at_place(path, [&] { return lab::Results::parse(io::decode_text(std::move(bytes))); });
}

}  // namespace sandpit::app::cli
