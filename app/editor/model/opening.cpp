#include "app/editor/model/opening.hpp"

#include <algorithm>

#include "app/log.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/movingai.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "sandpit/core/sim/scene_file.hpp"

namespace sandpit::app::editor {
namespace {

Opened parse(sim::Source source, const sim::Catalog& catalog, Warnings& warnings) {
  std::string text = io::decode_text(std::move(source.bytes));
  if (io::looks_like_scenario(text)) return ScenarioFile{source.name};
  if (!io::looks_like_json(text)) return io::parse_map(std::move(text), warnings);
  const Value file = io::parse_json(text);
  const Names formats{std::string(sim::scene_format), std::string(io::map_format),
                      std::string(io::tree_format), std::string(lab::experiment_format)};
  if (index_of_name("format", file.text_at("format"), formats) == 0)
    return sim::read_scene(file, catalog, warnings);
  if (io::format_of(file) == lab::experiment_format)
    return lab::Experiment::from_value(file, catalog, warnings);
  if (io::format_of(file) == io::tree_format) return io::parse_tree(std::move(text), warnings);
  return io::map_from_value(file, warnings);
}

}  // namespace

Opened open_anything(const std::string& file_or_name, const sim::Catalog& catalog) {
  const Names scenes = catalog.scene_names();
  if (std::ranges::find(scenes, file_or_name) != scenes.end())
    return sim::Document::of(catalog.scene(file_or_name));
  std::vector<sim::BuiltinFile> builtins = catalog.trees();
  builtins.insert(builtins.end(), catalog.examples.begin(), catalog.examples.end());
  builtins.insert(builtins.end(), catalog.experiments.begin(), catalog.experiments.end());
  builtins.insert(builtins.end(), catalog.maps.begin(), catalog.maps.end());
  sim::Source source = sim::read_source(file_or_name, "name", builtins, scenes);
  Warnings warnings;
  Opened opened =
      at_place(file_or_name, warnings, [&] { return parse(std::move(source), catalog, warnings); });
  log::warnings(warnings);
  return opened;
}

}  // namespace sandpit::app::editor
