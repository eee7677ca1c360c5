#include <utility>

#include "app/editor/shell/editor.hpp"
#include "app/editor/ui/widgets.hpp"

// The command palette.
namespace sandpit::app::editor {
namespace {

struct Entry {
  std::string kind;
  std::string label;
  std::string detail;
  std::function<void()> run;
  int rank = 0;
};

std::vector<Entry> entries_of(Editor& editor) {
  Workspace& work = editor.documents.current();
  std::vector<Entry> all;
  for (const Action& action : actions_of(editor)) {
    if (action.enabled && !action.label.empty() && action.panel.empty())
      all.push_back({action.menu, action.label, action.chord.text(), action.run});
    if (!action.panel.empty())
      all.push_back({"Panel", action.label, "", [&editor, name = action.panel] { editor.show(name); }});
  }
  const bool has_node = work.frame && !work.declared().trees.empty() && !work.trees.selection.empty();
  for (const Action& action :
       has_node ? editor.furnishings.node_actions(editor, work) : std::vector<Action>()) {
    if (action.enabled && !action.label.empty())
      all.push_back({"Node", action.label, action.chord.text(), action.run});
  }
  for (const sim::SceneType* scene : editor.catalog.scenes)
    all.push_back({"Scene", scene->info.title, scene->info.name,
                   [&editor, scene] { editor.documents.switch_to(*scene); }});
  for (std::size_t i = 0; i < work.declared().params.size(); ++i) {
    if (!work.is_relevant(work.declared().params[i])) continue;
    all.push_back({"Parameter", title_of(work.declared().params[i].name), plain_text(work.param(i)),
                   [&editor, &work, i] {
                     editor.show("parameters");
                     work.sought_param = i;
                     work.since_seeking_param.restart();
                   }});
  }
  for (std::size_t i = 0; i < work.declared().layers.size(); ++i) {
    if (work.holds(work.declared().layers[i].when))
      all.push_back({"Layer", title_of(work.declared().layers[i].name), work.shown[i] ? "hide" : "show",
                     [&work, i] { work.shown[i] = !work.shown[i]; }});
  }
  for (const sim::SceneType* scene : editor.catalog.scenes) {
    for (const sim::Preset& preset : scene->info.presets)
      all.push_back({"Preset", preset.name, scene->info.name,
                     [&editor, scene, &preset] { editor.opener.start_preset(*scene, preset.name); }});
  }
  for (const sim::BuiltinFile& file : editor.catalog.experiments)
    all.push_back({"Experiment", std::string(file.name), "",
                   [&editor, &file] { editor.opener.open(std::string(file.name)); }});
  if (!work.frame) return all;
  for (const sim::Bookmark& bookmark : work.frame->marks.bookmarks)
    all.push_back({"Bookmark", bookmark.name, cat("tick ", bookmark.tick),
                   [&work, tick = bookmark.tick] { work.pause_at(tick); }});
  return all;
}

std::string plain(std::string_view text) {
  std::string words = lower_case(text);
  std::ranges::replace_if(words, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
  return words;
}

/// Lower is better; -1 is no match. Every word must be somewhere, or else the letters in the label, in order.
int rank_of(const Entry& entry, const std::string& query) {
  const std::string label = plain(entry.label);
  if (label.starts_with(query)) return label == query || query.empty() ? 0 : 1;
  const std::string all = plain(cat(entry.kind, " ", entry.label, " ", entry.detail));
  if (std::ranges::all_of(split_blanks(query),
                          [&all](std::string_view word) { return all.find(word) != std::string::npos; }))
    return label.find(query) != std::string::npos ? 2 : 3;
  std::size_t at = 0;
  for (const char letter : query) {
    at = label.find(letter, at);
    if (at++ == std::string::npos) return -1;
  }
  return 4;
}

class Palette {
 public:
  explicit Palette(Editor& editor) : editor_(editor) {}

  bool operator()() {
    constexpr int rows = 12;
    if (!ImGui::IsAnyItemActive()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(px(520));
    if (ui::text_input("##find", query_, "An action, scene, preset, parameter or layer")) chosen_ = 0;
    std::vector<Entry> found = entries_of(editor_);
    for (Entry& entry : found) entry.rank = rank_of(entry, plain(trim(query_)));
    std::erase_if(found, [](const Entry& entry) { return entry.rank < 0; });
    std::ranges::stable_sort(found, {}, &Entry::rank);
    const int count = static_cast<int>(found.size());
    const int moved = editor_.dialogs.rows_moved();
    chosen_ = std::clamp(chosen_ + moved, 0, std::max(count - 1, 0));
    bool runs = editor_.dialogs.enter_pressed() && count > 0;
    ImGui::BeginChild("found", {px(520), std::min(ImGui::GetTextLineHeightWithSpacing() * rows,
                                                  ImGui::GetIO().DisplaySize.y - px(110))});
    if (found.empty()) ui::hint("Nothing by that name.");
    for (int i = 0; i < count; ++i) {
      ImGui::PushID(i);
      if (ui::selectable(found[i].label, i == chosen_)) std::tie(chosen_, runs) = std::pair(i, true);
      ImGui::PopID();
      const Vec2 right{ui::item_bounds().max.x - px(8), ui::item_bounds().centre().y};
      ui::draw_text(right, found[i].kind, theme().muted, {1, 0.5});
      ui::draw_text(right - Vec2{px(100), 0}, found[i].detail, faded(theme().muted, 0.8F), {1, 0.5});
      if (i == chosen_ && (moved != 0 || !ImGui::IsItemVisible()) && std::exchange(scrolled_to_, i) != i)
        ImGui::SetScrollHereY();
    }
    ImGui::EndChild();
    if (runs) attempt(found[chosen_].run);
    return runs || editor_.dialogs.escape_pressed();
  }

 private:
  Editor& editor_;
  std::string query_;
  int chosen_ = 0;
  int scrolled_to_ = 0;
};

}  // namespace

void show_palette(Editor& editor) { editor.dialogs.show("Find anything", Palette(editor)); }

}  // namespace sandpit::app::editor
