#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/sim/common_commands.hpp"

namespace sandpit::app::editor {
namespace {

struct Recipe {
  GeneratorSettings settings;
  int seed = 1;

  void declare(Declarer& field) {
    field(settings.kind, {.name = "kind",
                          .help = "Rooms, mazes and caves are connected throughout.",
                          .choices = generator_names});
    field(seed, {.name = "seed", .help = "The same seed gives the same map.", .min = 0, .max = 9999});
    field(settings.room_size, {.name = "room_size",
                               .help = "The shortest side of a room.",
                               .min = 2,
                               .max = 64,
                               .when = "kind=rooms"});
    field(settings.corridor_width, {.name = "passage",
                                    .help = "The width of doors and corridors.",
                                    .min = 1,
                                    .max = 16,
                                    .when = "kind=rooms|maze"});
    field(settings.density, {.name = "density",
                             .help = "How much wall there is.",
                             .min = 0,
                             .max = 0.6,
                             .when = "kind=caves|scatter"});
  }
};

class MapPanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    const Map& map = work.frame->picture.map;
    if (const Cell size{map.width(), map.height()}; size != shown_size_) size_ = shown_size_ = size;
    std::string builtin = "Built-in maps";
    ImGui::SetNextItemWidth(-1);
    if (ui::combo("built-in", builtin, names_of(editor.catalog.maps)))
      work.replace_map(editor.catalog.builtin_map(builtin), "map " + builtin);

    draw_destinations(editor, work);

    ui::field_label("Size", "Columns and rows, for resizing and for a new map.");
    std::array<int, 2> sides{size_.x, size_.y};
    ImGui::InputInt2("##size", sides.data());
    size_ = {sides[0], sides[1]};
    if (ui::button("Resize") && size_ != shown_size_) {
      work.edit(sim::command(sim::Resize::name, {{"width", size_.x}, {"height", size_.y}}));
      work.keeps_fitted = true;
    }
    ui::tooltip("Keeps what is drawn, from the top left corner.");
    ui::same_line_if_room(px(55));
    if (ui::button("Blank")) make(editor, work, "blank map", [size = size_] { return Map(size.x, size.y); });
    ui::same_line_if_room(px(75));
    if (ui::button("Generate", true)) generate(editor, work);

    for (std::size_t i = 0; i < specs_.size(); ++i) {
      if (when_holds(specs_[i].when, specs_, values_)) ui::edit_field(specs_[i], values_[i]);
    }
  }

 private:
  static void draw_destinations(Editor& editor, const Workspace& work) {
    std::vector<const sim::SceneType*> scenes = editor.catalog.scenes;
    std::erase_if(scenes, [&work](const sim::SceneType* scene) {
      return !scene->info.has_map || scene == &work.scene;
    });
    Names titles;
    titles.reserve(scenes.size());
    for (const sim::SceneType* scene : scenes) titles.push_back(short_title(scene->info));
    std::string chosen = "Take this map to…";
    ImGui::SetNextItemWidth(-1);
    if (ui::combo("take map", chosen, titles))
      editor.opener.take_map_to(*scenes[index_of_name("scene", chosen, titles)]);
  }

  void generate(Editor& editor, Workspace& work) const {
    const auto recipe = Declarer::fill<Recipe>(values_);
    GeneratorSettings settings = recipe.settings;
    settings.width = size_.x;
    settings.height = size_.y;
    settings.seed = recipe.seed;
    make(editor, work, "generate " + values_[0].as_text(), [settings] { return generate_map(settings); });
  }

  static void make(Editor& editor, Workspace& work, const std::string& label,
                   const std::function<Map()>& build) {
    editor.mailbox.in_background("Making the map",
                                 [build, label, target = std::weak_ptr(editor.documents.find(work.scene))] {
                                   return [map = build(), label, target] {
                                     if (const auto still_open = target.lock())
                                       still_open->replace_map(map, label);
                                   };
                                 });
  }

  ParamSpecs specs_ = Declarer::specs_of<Recipe>();
  ParamValues values_ = defaults_of(specs_);
  Cell size_;
  Cell shown_size_;
};

}  // namespace

Panel map_panel() {
  return {"map", "\uf279", with_state<MapPanel>(), [](const sim::SceneInfo& info) { return info.has_map; }};
}

}  // namespace sandpit::app::editor
