#include "app/editor/model/opener.hpp"

#include <filesystem>

#include "app/base/log.hpp"
#include "app/editor/model/presets.hpp"
#include "app/editor/model/scenario_name.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/sim/levels.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::editor {
namespace {

bool has_a_map(const sim::SceneInfo& info) { return info.has_map; }
bool is_for_trees(const sim::SceneInfo& info) {
  return info.subject == sim::Subject::tree && !info.is_recording;
}

}  // namespace

const sim::SceneType& Opener::start_scene() const {
  return services_.catalog.scene(services_.catalog.start_scene);
}

const sim::SceneType& Opener::scene_that(const std::function<bool(const sim::SceneInfo&)>& fits,
                                         const char* need) const {
  const Documents& documents = services_.documents;
  if (!documents.empty() && !shows_recording() && fits(documents.current().info))
    return documents.current().scene;
  if (fits(start_scene().info)) return start_scene();
  // One that is made for building on comes before those that are not.
  for (const sim::SceneType* scene : services_.catalog.scenes) {
    if (!scene->info.start.blank_preset.empty() && fits(scene->info)) return *scene;
  }
  for (const sim::SceneType* scene : services_.catalog.scenes) {
    if (fits(scene->info)) return *scene;
  }
  throw InputError(cat("no scene ", need));
}

/// The one in which it has fewest problems; among those the open one, unless the tree is from another
/// program, and otherwise the one with fewest nodes of its own.
const sim::SceneType& Opener::scene_for(const bt::Source& tree) const {
  // Any other would take the tree as an edit, to a document that the user is not looking at.
  if (shows_recording()) return scene_that(is_for_trees, "is for trees");
  const sim::SceneType* shown = services_.documents.empty() ? nullptr : &services_.documents.current().scene;
  std::optional<std::tuple<std::size_t, bool, std::size_t>> best_rank;
  const sim::SceneType* best = nullptr;
  for (const sim::SceneType* scene : services_.catalog.scenes) {
    if (scene->info.trees.empty()) continue;
    const auto open_one = services_.documents.find(*scene);
    const bt::Library& nodes = *(open_one ? open_one->declared() : scene->info).nodes;
    bt::Keys shared_keys = nodes.shared_keys;
    const bt::Tree compiled = bt::compile_draft(tree, nodes, shared_keys);
    const bool is_foreign = std::ranges::any_of(
        compiled.origins, [](const bt::Node* node) { return !node->placeholder.empty(); });
    const std::tuple rank{compiled.problems.size(), is_foreign || scene != shown,
                          scene->info.nodes->types.size()};
    if (best_rank && rank >= *best_rank) continue;
    best_rank = rank;
    best = scene;
  }
  if (best == nullptr) throw InputError("no scene has behavior trees");
  return *best;
}

bool Opener::shows_recording() const {
  return !services_.documents.empty() && services_.documents.current().info.is_recording;
}

void Opener::edit_scene(const sim::SceneType& scene, const std::string& file, const Then& edit) {
  const auto target = services_.documents.find(scene);
  if (!shows_recording() || !target) return edit();
  services_.questions.ask(
      "Change another scene?",
      cat("A recording cannot be changed. ", quote(io::file_name_of(file)), " can go into ",
          quote(target->title()), " instead, as an edit that can be undone."),
      {{"Put it there", edit}, {"Cancel"}});
}

sim::Document Opener::blank_document(const sim::SceneType& scene) const {
  return scene.info.start.blank_preset.empty()
             ? sim::Document::of(scene)
             : services_.catalog.preset(scene, scene.info.start.blank_preset);
}

Workspace& Opener::switch_to_blank(const sim::SceneType& scene) {
  if (!services_.documents.find(scene)) return services_.documents.install(blank_document(scene));
  services_.documents.switch_to(scene);
  return services_.documents.current();
}

void Opener::reopen_last() {
  const Settings& settings = services_.settings;
  const Names scenes = services_.catalog.scene_names();
  const auto is_scene = [&scenes](const std::string& name) { return std::ranges::count(scenes, name) > 0; };
  const std::string& scene = is_scene(settings.last_open) ? settings.last_open : settings.last_scene;
  services_.documents.switch_to(is_scene(scene) ? services_.catalog.scene(scene) : start_scene());
  if (!is_scene(settings.last_open) && io::is_regular_file(settings.last_open)) open(settings.last_open);
}

void Opener::read(const std::string& file_or_name, io::ReadOptions options, const Use& use) {
  options = services_.settings.reading(std::move(options));
  const auto ask_user = [=, this](const io::Question& question) {
    services_.questions.answer(cat("Open ", io::file_name_of(file_or_name)), question,
                               [=, this](const Names& choices) {
                                 io::ReadOptions answered = options;
                                 answered.*question.answer = choices.front();
                                 if (question.answers != nullptr)
                                   answered.*question.answers = {choices.begin() + 1, choices.end()};
                                 read(file_or_name, answered, use);
                               });
  };
  services_.mailbox.in_background("Opening", [=, this, first_message = log::count()]() -> Mailbox::Letter {
    std::optional<io::Question> asked;
    io::ReadOptions listening = options;
    listening.on_question = [&asked](const io::Question& question) { asked = question; };
    try {
      return [=, this, opened = open_anything(file_or_name, services_.catalog, listening)] {
        use(opened);
        // After the letter that shows it, so that the warnings about the file stay up.
        services_.mailbox.send([=, this] { services_.documents.claim_messages_from(first_message); });
      };
    } catch (const InputError&) {
      if (!asked) throw;
      return [ask_user, asked] { ask_user(*asked); };
    }
  });
}

void Opener::open(const std::string& file_or_name, io::ReadOptions options) {
  read(file_or_name, std::move(options),
       [this, file_or_name](const Opened& opened) { adopt(opened, file_or_name); });
}

void Opener::open_games_tree(const std::string& file, const std::string& tree) {
  for (const auto& workspace : services_.documents.all()) {
    std::error_code ignored;
    if (!std::filesystem::equivalent(workspace->file(), file, ignored)) continue;
    workspace->trees.show_soon(tree);
    return services_.documents.switch_to(workspace->scene);
  }
  read(file, {}, [this, file, tree](const Opened& opened) { adopt(opened, file, tree); });
}

void Opener::compare_with(const std::string& file) {
  const std::weak_ptr<Workspace> watched = services_.documents.find(services_.documents.current().scene);
  read(file, {}, [watched, file](const Opened& opened) {
    const auto workspace = watched.lock();
    const auto* other = std::get_if<sim::Document>(&opened);
    if (!workspace) return;
    if (other == nullptr || other->scene != &workspace->scene)
      throw InputError(cat(file, " is not a recording of the same kind"));
    workspace->session.post([document = *other](Engine& engine) { engine.compare_with(document); });
  });
}

void Opener::import_map(const std::string& file) {
  read(file, {}, [this, file](const Opened& opened) {
    const auto* level = std::get_if<OpenedLevel>(&opened);
    if (level == nullptr) return adopt(opened, file);
    const sim::SceneType& scene = scene_that(has_a_map, "has a map");
    edit_scene(scene, file, [this, &scene, file, imported = *level] {
      services_.documents.switch_to(scene);
      services_.documents.current().replace_map(imported.map, cat("import ", io::file_name_of(file)),
                                                imported.decor);
      log::info(cat("Imported ", file, ": ", imported.map.width(), " x ", imported.map.height(), " cells."));
    });
  });
}

void Opener::show(const sim::Document& document, const std::function<void(Workspace&)>& then) {
  const Then replace = [this, document, then] {
    Workspace& workspace = services_.documents.install(document);
    if (then) then(workspace);
  };
  services_.documents.empty() ? replace() : saver_.ask_before_replacing(*document.scene, replace);
}

void Opener::adopt(const Opened& opened, const std::string& file_or_name, const std::string& shown_tree) {
  const std::string path = io::is_regular_file(file_or_name)
                               ? std::filesystem::absolute(file_or_name).lexically_normal().generic_string()
                               : "";
  if (const auto* document = std::get_if<sim::Document>(&opened)) {
    show(*document, [this, path, shown_tree, read = *document](Workspace& workspace) {
      workspace.trees.show_soon(shown_tree);
      if (path == workspace.recording_path) return;
      workspace.path = path;
      workspace.path_version = platform::file_version(path);
      if (!path.empty()) links_.restore(workspace, read);
    });
  } else if (const auto* level = std::get_if<OpenedLevel>(&opened)) {
    adopt_level(*level, path);
  } else if (const auto* models = std::get_if<NodeModels>(&opened)) {
    adopt_models(*models, file_or_name);
  } else if (const auto* tree = std::get_if<OpenedTree>(&opened)) {
    adopt_tree(*tree, file_or_name, path);
  } else if (const auto* experiment = std::get_if<lab::Experiment>(&opened)) {
    services_.documents.switch_to(*experiment->scene.scene);
    experiment_ = *experiment;
  } else if (const auto* network = std::get_if<OpenedNetwork>(&opened)) {
    adopt_network(*network, path);
  } else if (std::holds_alternative<ScriptFile>(opened)) {
    open_script(path);
  } else {
    open_scenario(path);
  }
  if (!path.empty()) services_.settings.remember_file(path);
}

void Opener::follow(const Link& link) {
  show(link.document, [link](Workspace& workspace) {
    if (!link.preset.empty()) workspace.note_preset(link.preset, link.document);
    if (!link.layers) return;
    const std::shared_ptr<const sim::SceneInfo> info = link.document.info();
    for (std::size_t i = 0; i < std::min(workspace.shown.size(), info->layers.size()); ++i)
      workspace.shown[i] = std::ranges::count(*link.layers, info->layers[i].name) > 0;
  });
}

void Opener::adopt_models(const NodeModels& models, const std::string& file) {
  const auto has_trees = [](const sim::SceneInfo& info) { return !info.trees.empty(); };
  const auto declare = [models](bt::Source& source, bt::Node& /*root*/) {
    for (const bt::Model& model : models) bt::declare_type(source, model, model.name);
  };
  const Documents& documents = services_.documents;
  const bool stays = !documents.empty() && !shows_recording() && has_trees(documents.current().info);
  const sim::SceneType& scene = stays ? documents.current().scene : scene_that(is_for_trees, "is for trees");
  edit_scene(scene, file, [this, &scene, declare, count = models.size()] {
    const auto open_one = services_.documents.find(scene);
    if (open_one && open_one->frame) {
      services_.documents.switch_to(scene);
      open_one->trees.edit(declare);
    } else {
      sim::Document document = sim::Document::of(scene_that(is_for_trees, "is for trees"));
      bt::Source source{{"Sequence"}};
      declare(source, source.root);
      document.setup.set_tree(document.scene->info.trees.front().name, source.to_value());
      show(document);
    }
    log::info(cat("The tree's palette now has the ", count, " types of that file."));
  });
}

void Opener::adopt_network(const OpenedNetwork& network, const std::string& path) {
  const auto fits = [&network](const sim::SceneInfo& info) {
    return info.learning && (network.scene.empty() || network.scene == info.name);
  };
  const sim::SceneType& scene = *at_place(path, [&] { return &scene_that(fits, "fits that network"); });
  edit_scene(scene, path, [this, &scene, network, path] { use_network(scene, network, path); });
}

void Opener::use_network(const sim::SceneType& scene, const OpenedNetwork& network, const std::string& path) {
  services_.documents.switch_to(scene);
  Workspace& workspace = services_.documents.current();
  const std::string name = std::filesystem::path(path).stem().generic_string();
  // Where there is no tree to put a Policy leaf in, it drives the one agent that can learn.
  std::string drives;
  if (workspace.info.trees.empty()) {
    sim::Timeline fresh(sim::Document::of(workspace.scene));
    drives = fresh.world().learners(fresh.scratch()).at(0).name;
  }
  workspace.edit(
      sim::command(sim::SetNetwork::name, {{"name", name}, {"network", network.file}, {"drives", drives}}));
  log::info(drives.empty() ? cat("A Policy leaf can now use the network ", quote(name), ".")
                           : cat("The network ", quote(name), " now drives the ", drives, "."));
}

void Opener::adopt_level(const OpenedLevel& level, const std::string& path) {
  const Map& map = level.map;
  const auto fits = [&level](const sim::SceneInfo& info) {
    return info.has_map && (level.decor.marks.empty() || info.imports.event_for_mark != nullptr);
  };
  sim::Document document = blank_document(scene_that(fits, "has a map"));
  document.setup.map = map;
  Warnings warnings;
  sim::decorate(document, level.decor, warnings);
  log::warnings(warnings);
  const auto old = services_.documents.find(*document.scene);
  if (old && old->frame) document.take_params_of(*old->frame->world);
  document.setup.script_params = Value::Object();
  const std::vector<bool> layers = old ? old->shown : std::vector<bool>();
  show(document, [map, path, layers](Workspace& workspace) {
    std::copy_n(layers.begin(), std::min(layers.size(), workspace.shown.size()), workspace.shown.begin());
    if (!path.empty()) workspace.parts.map = {{path, platform::file_version(path)}, map};
  });
}

void Opener::adopt_tree(const OpenedTree& opened, const std::string& file_or_name, const std::string& path) {
  const bt::Source& tree = opened.source;
  const sim::SceneType& scene = *at_place(file_or_name, [&] { return &scene_for(tree); });
  const auto open_one = services_.documents.find(scene);
  const Names names = open_one && open_one->frame && !scene.info.trees.empty() ? open_one->trees.names()
                                                                               : names_of(scene.info.trees);
  if (scene.info.subject == sim::Subject::tree) {
    sim::Document document = sim::Document::of(scene);
    document.setup.set_tree(names.front(), tree.to_value());
    return show(document, [=, this](Workspace& workspace) {
      log::info("Opened " + file_or_name);
      TreeFiles::report_problems(workspace.info, tree, file_or_name);
      if (!path.empty())
        tree_files_.follow(workspace, names.front(),
                           PartFiles::TreeFile::just_read(path, tree, opened.options));
    });
  }
  services_.documents.switch_to(scene);
  Workspace& workspace = services_.documents.current();
  // A file that is named after one of the scene's trees replaces that one. Any other is a new tree where
  // there can be such, and otherwise replaces the one that is shown.
  const std::string_view file = io::file_name_of(file_or_name);
  const std::string stem(file.substr(0, file.find('.')));
  const bool keeps_name =
      std::ranges::count(names, stem) > 0 || (scene.info.names_own_trees && !trim(stem).empty());
  const std::string name = keeps_name ? stem : names[workspace.trees.tree];
  tree_files_.ask_before_replacing(workspace, name, [=, this](Workspace& target) {
    TreeFiles::use(target, name, tree, file_or_name);
    if (!path.empty())
      tree_files_.follow(target, name, PartFiles::TreeFile::just_read(path, tree, opened.options));
  });
}

void Opener::open_script(const std::string& path) {
  const bool has_shown_one = !services_.documents.empty() && services_.documents.current().info.scripting;
  const auto fits = [has_shown_one](const sim::SceneInfo& info) {
    return info.scripting && (has_shown_one || !info.start.blank_preset.empty());
  };
  // A script that only the other scene can load is for that one.
  const auto loads = [&, sources = sim::with_script(nullptr, "script", io::read_text_file(path))](
                         const sim::SceneInfo& info) {
    return fits(info) && !sim::load_scripts(info, sources)->problem;
  };
  const bool loads_anywhere = std::ranges::any_of(services_.catalog.scenes,
                                                  [&loads](const auto* scene) { return loads(scene->info); });
  const bool stays =
      has_shown_one && (!loads_anywhere || !services_.documents.current().scripts.name().empty());
  const sim::SceneType& scene =
      loads_anywhere && !stays ? scene_that(loads, "takes that script") : scene_that(fits, "takes scripts");
  edit_scene(scene, path, [this, &scene, path] { script_files_.open(switch_to_blank(scene), path); });
}

void Opener::open_scenario(const std::string& path) {
  const ScenarioName file = ScenarioName::at(path);
  const bool is_for_fleet =
      file.is_of_agents || (!services_.documents.empty() &&
                            services_.documents.current().info.imports.event_for_scenario != nullptr);
  const auto takes_it = [is_for_fleet](const sim::SceneInfo& info) {
    return is_for_fleet ? info.imports.event_for_scenario != nullptr : info.path_request.has_value();
  };
  const sim::SceneType& scene = scene_that(takes_it, "takes that scenario");
  edit_scene(scene, path, [this, &scene, path, is_for_fleet] { load_scenario(scene, path, is_for_fleet); });
}

void Opener::load_scenario(const sim::SceneType& scene, const std::string& path, bool is_for_fleet) {
  const ScenarioName file = ScenarioName::at(path);
  services_.documents.switch_to(scene);
  const Workspace& workspace = services_.documents.current();
  const Map shown = workspace.frame ? workspace.frame->picture.map : Map();
  services_.mailbox.in_background(
      "Opening", [=, this, watched = std::weak_ptr(services_.documents.find(workspace.scene))] {
        if (file.map.empty() && shown.empty()) throw InputError(cat(path, ": open its map first"));
        Warnings warnings;
        const Map map = file.map.empty() ? shown : services_.catalog.load_map(file.map, warnings);
        const auto scenario = std::make_shared<const sim::Scenario>(
            sim::Scenario{std::string(io::file_name_of(path)), io::load_scenario(path, map, warnings)});
        log::warnings(warnings);
        return [=] {
          const auto still_open = watched.lock();
          if (!still_open) return;
          if (map != shown) still_open->replace_map(map, cat("import ", io::file_name_of(file.map)));
          if (!is_for_fleet) return still_open->set_scenario(scenario);
          still_open->edit(still_open->info.imports.event_for_scenario(scenario->queries));
        };
      });
}

void Opener::start_preset(const sim::SceneType& scene, const std::string& preset) {
  if (scene.info.is_recording) sim::refuse_to_change_recording();
  if (preset.empty()) return show(blank_document(scene));
  const auto workspace = services_.documents.find(scene);
  if (workspace && keeps_users_work(*workspace, *find_named("preset", preset, scene.info.presets))) {
    services_.documents.switch_to(scene);
    return apply_preset_to_users_work(*workspace, preset, services_.catalog.preset(scene, preset));
  }
  show_preset(scene, preset);
}

void Opener::show_preset(const sim::SceneType& scene, const std::string& preset) {
  const sim::Document document = services_.catalog.preset(scene, preset);
  show(document, [preset, document](Workspace& opened) { opened.note_preset(preset, document); });
}

void Opener::take_map_to(const sim::SceneType& scene) {
  Workspace& from = services_.documents.current();
  from.session.post([this, &scene, label = cat("map from ", from.title())](Engine& engine) {
    services_.mailbox.send([this, &scene, label, map = sim::newest_map(engine.timeline()),
                            art = engine.timeline().document().marks.art] {
      switch_to_blank(scene).replace_map(map, label, {.art = art});
    });
  });
}

}  // namespace sandpit::app::editor
