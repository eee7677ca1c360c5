#include "app/editor/panels/panels.hpp"
#include "app/editor/panels/scene_preview.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

/// A scene to start in. Its picture is drawn by the scene itself, so it cannot go out of date.
struct Exhibit {
  const char* title;
  const char* line;
  const char* scene;
  const char* preset;
  sim::Tick tick;  ///< Of the picture.
};

constexpr std::size_t exhibits_to_build = 3;
constexpr std::array<Exhibit, 10> exhibits{{
    {"A bare floor", "Paint a map, and place your own agents", "playground", "empty", 0},
    {"A stealth level", "Change the guards' trees and scripts", "playground", "stealth", 240},
    {"A behavior tree", "Write one for your own game or robot", "tree-lab", "", 0},
    {"Pathfinding", "A*, JPS, navmesh", "astar", "", 150},
    {"Terrain", "Sight and cover", "terrain", "mix", 0},
    {"Swarm", "Flocks and crowds", "swarm", "flock", 240},
    {"Fleet", "Many paths at once", "fleet", "warehouse", 240},
    {"Mingle", "Behavior trees", "mingle", "game", 300},
    {"Hide-and-seek", "Physics and plans", "hide-and-seek", "", 400},
    {"Space Monster", "A game to play", "space-monster", "", 600},
}};

sim::Document exhibited_document(const sim::Catalog& catalog, const Exhibit& exhibit) {
  const sim::SceneType& scene = catalog.scene(exhibit.scene);
  return *exhibit.preset == 0 ? sim::Document::of(scene) : catalog.preset(scene, exhibit.preset);
}

ScenePreview::Content content_for_card(const sim::Catalog& catalog, const Exhibit& exhibit) {
  constexpr double longest_seconds = 0.15;
  const sim::Document document = exhibited_document(catalog, exhibit);
  sim::Timeline timeline(document, {}, 0);
  timeline.seek(exhibit.tick, [watch = Stopwatch()] { return watch.seconds() > longest_seconds; });
  const Names layers = *exhibit.preset == 0
                           ? Names()
                           : find_named("preset", exhibit.preset, document.scene->info.presets)->layers;
  return ScenePreview::content_of(timeline, layers, true);
}

class Gallery : public std::enable_shared_from_this<Gallery> {
 public:
  explicit Gallery(Editor& editor) : editor_(editor) {}

  /// One after another, so that the window stays alive where it has to do the work itself.
  void fetch_picture(std::size_t index) {
    if (index == exhibits.size()) return;
    editor_.mailbox.in_background("Drawing", [&catalog = editor_.catalog, index, watched = weak_from_this()] {
      return [content = content_for_card(catalog, exhibits[index]), index, watched] {
        const auto gallery = watched.lock();
        if (!gallery) return;
        gallery->cards_[index].content = content;
        gallery->fetch_picture(index + 1);
      };
    });
  }

  /// Returns whether it is done.
  bool draw() {
    const Vec2 screen = ui::vec(ImGui::GetIO().DisplaySize);
    const double width = std::min<double>(screen.x - px(64), px(1120));
    const double whole_height = px(434);
    const double height = std::min(screen.y - px(120), whole_height);
    ImGui::BeginChild("cards", ui::im({width, height}));
    const double room = ImGui::GetContentRegionAvail().x;
    const bool is_narrow = room < px(900);
    const auto card_size = [&](int columns, double picture_points) {
      const double gap = ImGui::GetStyle().ItemSpacing.x;
      return Vec2{std::floor((room - gap * (columns - 1)) / columns),
                  px(static_cast<float>(picture_points) + caption_points)};
    };
    ui::heading("Build your own, or open your files");
    const Vec2 large = card_size(is_narrow ? 2 : 4, 164);
    const Vec2 small = card_size(is_narrow ? 4 : 7, 116);
    bool is_done = false;
    for (std::size_t i = 0; i < exhibits_to_build; ++i) is_done = draw_exhibit(i, large, i == 0) || is_done;
    is_done = draw_files(large) || is_done;
    ui::heading("Watch an algorithm");
    for (std::size_t i = exhibits_to_build; i < exhibits.size(); ++i)
      is_done = draw_exhibit(i, small, i == exhibits_to_build) || is_done;
    ImGui::EndChild();
    is_done = ui::button("Close") || editor_.dialogs.escape_pressed() || is_done;
    ImGui::SameLine();
    ui::text("Space plays, and the arrow keys step through time, either way. The File menu brings this back.",
             theme().muted);
    return is_done;
  }

 private:
  static constexpr float caption_points = 46;

  /// Returns whether it was clicked, and where its picture goes.
  static std::pair<bool, Bounds> draw_frame(const char* title, const char* line, Vec2 size, bool starts_row) {
    if (!starts_row) ui::same_line_if_room(static_cast<float>(size.x));
    const bool is_clicked = ImGui::InvisibleButton(title, ui::im(size));
    probe::item("card", title);
    const Bounds card = ui::item_bounds();
    const bool is_hovered = ImGui::IsItemHovered();
    ui::fill(card, is_hovered ? theme().line : theme().raised, px(5));
    const Bounds area = Bounds{card.min, card.max - Vec2{0, px(caption_points - 4)}}.grown(-px(4));
    ui::fill(area, theme().ground);
    const Vec2 caption{area.min.x + px(4), area.max.y + px(5)};
    ui::draw_text(caption, title, is_hovered ? theme().accent : theme().text);
    ui::draw_text(caption + Vec2{0, px(19)}, ui::shortened(line, area.size().x * 1.1), theme().muted, {},
                  0.875F);
    return {is_clicked, area};
  }

  bool draw_exhibit(std::size_t index, Vec2 size, bool starts_row) {
    const Exhibit& exhibit = exhibits[index];
    const sim::SceneType& scene = editor_.catalog.scene(exhibit.scene);
    const auto [is_clicked, area] = draw_frame(exhibit.title, exhibit.line, size, starts_row);
    cards_[index].draw(area);
    if (exhibit.preset == scene.info.start.blank_preset && *exhibit.preset != 0)
      ui::draw_text(area.centre(), "\uf067  Start from nothing", theme().muted, {0.5, 0.5});
    if (!is_clicked) return false;
    attempt([&] {
      *exhibit.preset == 0 ? editor_.documents.switch_to(scene)
                           : editor_.opener.start_preset(scene, exhibit.preset);
    });
    editor_.show("viewport");
    return true;
  }

  bool draw_files(Vec2 size) {
    const auto [is_clicked, area] =
        draw_frame("Your files", "Open one, or drop it on the window", size, false);
    constexpr std::array<std::pair<const char*, const char*>, 4> kinds{
        {{"\uf279", "Levels: Tiled, LDtk, ROS, PNG"},
         {"\uf0e8", "Trees: BehaviorTree.CPP, Nav2"},
         {"\uf008", "Recordings, and robots' logs"},
         {"\uf121", "Scenes and Lua scripts"}}};
    Vec2 at{area.min.x + px(12), area.centre().y - px(45)};
    for (const auto& [icon, words] : kinds) {
      ui::draw_text(at, icon, theme().accent, {0, 0.5});
      ui::draw_text(at + Vec2{px(26), 0}, words, theme().text, {0, 0.5});
      at.y += px(30);
    }
    if (is_clicked) browse_for_anything(editor_);
    return is_clicked;
  }

  Editor& editor_;
  std::array<ScenePreview, exhibits.size()> cards_;
};

}  // namespace

void show_gallery(Editor& editor) {
  const auto gallery = std::make_shared<Gallery>(editor);
  gallery->fetch_picture(0);
  editor.dialogs.show("What would you like to do?", [gallery, &mailbox = editor.mailbox] {
    const bool is_done = gallery->draw();
    if (is_done) mailbox.send([gallery] {});  // This frame still shows its textures.
    return is_done;
  });
}

}  // namespace sandpit::app::editor
