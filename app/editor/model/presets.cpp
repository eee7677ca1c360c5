#include "app/editor/model/presets.hpp"

#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::editor {
namespace {

bool brings_a_map(const sim::SceneInfo& info, const sim::Preset& preset) {
  const auto shapes_map = [&info](const auto& setting) {
    return find_named("parameter", setting.first, info.params)->shapes_map;
  };
  return !preset.map.empty() || !preset.level.empty() || preset.wants_made_map ||
         std::ranges::any_of(preset.params, shapes_map);
}

}  // namespace

bool keeps_users_work(const Workspace& workspace, const sim::Preset& preset) {
  if (!workspace.frame || brings_a_map(workspace.info, preset)) return false;
  const Frame& frame = *workspace.frame;
  const bool has_own_map = frame.has_map_edits || frame.setup.map != workspace.preset.map;
  const sim::Setup standard = sim::Document::of(workspace.scene).setup;
  const bool has_own_trees =
      frame.has_code_edits || (standard.trees && *frame.setup.trees != *standard.trees);
  return has_own_map || has_own_trees;
}

void apply_preset_to_users_work(Workspace& workspace, const std::string& name, const sim::Document& preset) {
  workspace.restart("preset " + name, [preset, outgoing = workspace.preset.events](sim::Document& document) {
    const ParamSpecs& specs = document.scene->info.params;
    for (std::size_t i = 0; i < specs.size(); ++i) {
      // The user's walls were painted on the map that these made.
      if (!specs[i].shapes_map) document.setup.params[i] = preset.setup.params[i];
    }
    if (!sim::newest_scripts(document)) document.setup.scripts = preset.setup.scripts;
    std::erase_if(document.events, [&outgoing](const auto& event) {
      const bool is_the_last_presets = !event->spec->edits_map && std::ranges::count(outgoing, event) > 0;
      return is_the_last_presets || event->spec->name == sim::SetParam::name;
    });
    for (const auto& event : preset.events) {
      const auto place = static_cast<std::ptrdiff_t>(sim::count_through(document.events, event->tick));
      document.events.insert(document.events.begin() + place, event);
    }
  });
  const Map not_the_users = workspace.preset.map;
  workspace.note_preset(name, preset);
  workspace.preset.map = not_the_users;
}

}  // namespace sandpit::app::editor
