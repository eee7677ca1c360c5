#include "app/editor/model/opening.hpp"

#include <algorithm>

#include "app/base/log.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/any_file.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "sandpit/core/io/xml.hpp"

namespace sandpit::app::editor {
namespace {

Opened parse(sim::Source source, const sim::Catalog& catalog, io::ReadOptions options, Warnings& warnings) {
  if (io::extension_of(source.name) == ".xml") {
    const io::Xml xml(io::decode_text(source.bytes));
    if (io::holds_only_models(xml)) return io::read_btcpp_models(xml);
  }
  io::Decor decor;
  options.on_decor = [&decor](io::Decor found) { decor = std::move(found); };
  options.wants_art = true;
  io::Content content = io::parse_any(std::move(source.bytes), warnings, options);
  if (auto* map = std::get_if<Map>(&content)) return OpenedLevel{std::move(*map), std::move(decor)};
  if (auto* tree = std::get_if<bt::Source>(&content))
    return OpenedTree{std::move(*tree),
                      {.main_tree = options.main_tree, .tree_folders = options.tree_folders}};
  options.check_stated(io::kind_of(content), {});
  const Value* file = std::get_if<Value>(&content);
  if (file == nullptr) return ScenarioFile{source.name};
  if (io::format_of(*file) == sim::network_format)
    return OpenedNetwork{*file, sim::Network::from_value(*file, warnings).scene};
  const Names formats{std::string(sim::scene_format), std::string(lab::experiment_format),
                      std::string(io::map_format), std::string(io::tree_format)};
  if (index_of_name("format", file->text_at("format"), formats) == 0)
    return sim::read_scene_at(source.name, *file, catalog, warnings);
  return lab::Experiment::from_value(*file, catalog, warnings, source.name);
}

}  // namespace

Opened open_anything(const std::string& file_or_name, const sim::Catalog& catalog, io::ReadOptions options) {
  options.path = file_or_name;
  if (io::extension_of(file_or_name) == ".lua" && io::is_regular_file(file_or_name)) return ScriptFile{};
  const Names scenes = catalog.scene_names();
  if (std::ranges::find(scenes, file_or_name) != scenes.end()) {
    options.check_stated("a scene", {});
    return sim::Document::of(catalog.scene(file_or_name));
  }
  if (auto recording =
          catalog.open_recording != nullptr ? catalog.open_recording(file_or_name, options) : std::nullopt)
    return std::move(*recording);
  std::vector<sim::BuiltinFile> builtins = catalog.trees();
  builtins.insert(builtins.end(), catalog.examples.begin(), catalog.examples.end());
  builtins.insert(builtins.end(), catalog.experiments.begin(), catalog.experiments.end());
  builtins.insert(builtins.end(), catalog.maps.begin(), catalog.maps.end());
  sim::Source source = sim::read_source(file_or_name, "name", builtins, scenes);
  Warnings warnings;
  Opened opened =
      at_place(file_or_name, warnings, [&] { return parse(std::move(source), catalog, options, warnings); });
  log::warnings(warnings);
  return opened;
}

}  // namespace sandpit::app::editor
