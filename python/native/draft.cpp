#include "python/native/scene.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/submission.hpp"
#include "sandpit/core/sim/work.hpp"
#include "scenes/scenes.hpp"

namespace sandpit::python {
namespace {

/// Runs `work`, and then passes its warnings on.
template <class Work>
void with_warnings(const Work& work) {
  Warnings warnings;
  work(warnings);
  warn_of(warnings);
}

void vary(Draft& draft, const sim::Overrides& overrides) { draft.document = draft.document.with(overrides); }

Draft draft_named(const std::string& scene_or_file, const std::string& scripts) {
  Draft draft;
  with_warnings([&](Warnings& warnings) {
    draft.document = scenes::catalog().load_document(scene_or_file, warnings, io::parse_json(scripts));
  });
  return draft;
}

Draft draft_from_json(const std::string& text) {
  Draft draft;
  with_warnings([&](Warnings& warnings) {
    draft.document = sim::read_scene_at("", io::parse_json(text), scenes::catalog(), warnings);
  });
  return draft;
}

void draft_preset(Draft& draft, const std::string& name, bool is_a_file) {
  const sim::SceneType& scene = *draft.document.scene;
  if (is_a_file && !find_named("preset", name, scene.info.presets)->level.empty())
    throw InputError(
        "preset: that is a whole level, and would replace all of the file; give the scene's name");
  at_place("preset", [&] { vary(draft, scenes::catalog().preset_override(scene, name)); });
}

void draft_level(Draft& draft, const std::string& file_or_name) {
  with_warnings([&](Warnings& warnings) {
    const sim::Level level = scenes::catalog().load_level(file_or_name, draft.document, warnings);
    at_place("map", [&] { vary(draft, {.level = level}); });
  });
}

/// `given` is a tree, or the name of a file or of a built-in one.
void draft_tree(Draft& draft, const std::string& name, const std::string& given) {
  with_warnings([&](Warnings& warnings) {
    at_place(cat("the tree ", quote(name)), [&] {
      const std::shared_ptr<const sim::SceneInfo> info = draft.document.info();
      if (info->trees.empty()) throw InputError(cat("the scene ", info->name, " has no trees"));
      const Value tree = io::parse_json(given);
      const Value read = tree.is_text() ? scenes::catalog().load_tree_for(*info, tree.as_text(), warnings)
                                        : info->read_tree(tree, false, warnings);
      vary(draft, {.trees = {{name, read}}});
    });
  });
}

void draft_player(Draft& draft, int team, const Names& files) {
  lab::Submission given;
  for (const std::string& file : files) lab::add_file(given, file, scenes::catalog());
  vary(draft, {.players = {{team, given.script, given.tree}}});
}

/// `given` is a network, or the name of its file.
void draft_network(Draft& draft, const std::string& name, const std::string& given, bool drives) {
  with_warnings([&](Warnings& warnings) {
    at_place(cat("the network ", quote(name)), [&] {
      const Value content = io::parse_json(given);
      sim::Overrides::Network network{
          name, content.is_text() ? sim::load_network(content.as_text(), warnings) : content};
      if (drives) network.drives = name;
      vary(draft, {.networks = {network}});
    });
  });
}

void draft_event(Draft& draft, const std::string& text) {
  with_warnings([&](Warnings& warnings) {
    sim::Document& document = draft.document;
    sim::Event event = document.info()->read_event(io::parse_json(text), document.tick, warnings);
    if (event.tick < document.tick) document.saved = {};
    document.insert(std::move(event));
  });
}

void finish_draft(const Draft& draft, bool has_new_scripts) {
  if (has_new_scripts) sim::check_code(draft.document);
  sim::check_trees_exist(draft.document);
  if (const auto warning = sim::partial_map_warning(draft.document)) warn_of({*warning});
}

}  // namespace

void bind_drafts(nb::module_& module) {
  nb::class_<Draft>(module, "Draft")
      .def_static("named", draft_named)
      .def_static("from_json", draft_from_json)
      .def("preset", draft_preset)
      .def("seed",
           [](Draft& draft, std::int64_t seed) {
             at_place("seed", [&] { vary(draft, {.seed = Value(seed).as_integer(0, sim::max_seed)}); });
           })
      .def("level", draft_level)
      .def("grid",
           [](Draft& draft, const Grid& grid, const std::string& links) {
             at_place("map", [&] { vary(draft, {.level = sim::Level{map_of(grid, links)}}); });
           })
      .def("param",
           [](Draft& draft, const std::string& name, const std::string& value) {
             vary(draft, {.params = {{name, io::parse_json(value)}}});
           })
      .def("script",
           [](Draft& draft, const std::string& name, const std::string& text) {
             vary(draft, {.scripts = {{name, text}}});
             sim::check_scripts_load(draft.document);
           })
      .def("tree", draft_tree)
      .def("player", draft_player)
      .def("network", draft_network)
      .def("event", draft_event)
      .def("finish", finish_draft)
      .def_prop_ro("first_seed", [](const Draft& draft) { return draft.document.setup.seed; })
      .def("json", [](const Draft& draft) { return io::json_line(sim::scene_value(draft.document)); });
  module.def("read_script", io::read_text_file);
}

}  // namespace sandpit::python
