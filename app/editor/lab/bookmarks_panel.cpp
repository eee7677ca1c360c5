#include "app/editor/lab/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

/// Edits a copy while it has the keyboard, and hands that over when it lets go. So a change is one undo step.
class Draft {
 public:
  std::optional<std::string> edit(const std::string& id, const std::string& text, const char* placeholder) {
    std::string shown = id == id_ ? text_ : text;
    ui::text_input(("##" + id).c_str(), shown, placeholder);
    if (ImGui::IsItemActive()) {
      id_ = id;
      text_ = shown;
    } else if (id == id_) {
      id_.clear();
      if (shown != text) return shown;
    }
    return std::nullopt;
  }

 private:
  std::string id_;
  std::string text_;
};

class BookmarksPanel {
 public:
  void draw(Editor& /*editor*/, Workspace& work) {
    draw_condition(work);
    ui::heading("Bookmarks");
    if (ui::button("Add here")) work.session.post(&Engine::add_bookmark);
    ui::tooltip("Bookmark this tick (B). Bookmarks are saved with the scene.");
    const std::vector<sim::Bookmark>& bookmarks = work.frame->marks.bookmarks;
    for (std::size_t i = 0; i < bookmarks.size(); ++i) draw_bookmark(work, bookmarks[i], i);
  }

 private:
  void draw_condition(Workspace& work) {
    const std::string& condition = work.frame->marks.stop_when;
    ui::heading("Stop when");
    ImGui::SetNextItemWidth(-1);
    const std::string example =
        work.declared().metrics.empty() ? "tick > 100" : work.declared().metrics.front().name + " > 0";
    if (const auto typed = condition_.edit("stop when", condition, example.c_str()))
      work.change_marks("stop when",
                        [text = std::string(trim(*typed))](sim::Marks& marks) { marks.stop_when = text; });
    ui::tooltip(
        cat("Play pauses when this comes true. Compare with < <= > >= == !=, and join with and, or, "
            "not.\nNames: tick, ",
            join(names_of(work.declared().metrics))));
    if (!work.frame->stop_problem.empty()) return ui::wrapped(work.frame->stop_problem, theme().warning);
    ImGui::BeginDisabled(condition.empty());
    if (ui::button("Run back")) work.session.post(&Engine::run_back);
    ui::tooltip("Go back to the last tick at which the condition became true (Ctrl+Left).");
    ImGui::SameLine();
    if (ui::button("Run on")) work.session.post(&Engine::run_on);
    ui::tooltip("Run at full speed until the condition next becomes true (Ctrl+Right).");
    ImGui::EndDisabled();
  }

  void draw_bookmark(Workspace& work, const sim::Bookmark& bookmark, std::size_t index) {
    const auto change = [&](const std::function<void(std::vector<sim::Bookmark>&,
                                                     std::vector<sim::Bookmark>::iterator)>& edit) {
      work.change_marks("bookmark", [edit, index](sim::Marks& marks) {
        if (index < marks.bookmarks.size())
          edit(marks.bookmarks, marks.bookmarks.begin() + static_cast<std::ptrdiff_t>(index));
      });
    };
    ImGui::PushID(static_cast<int>(index));
    if (ui::button(cat(bookmark.tick).c_str(), bookmark.tick == work.frame->world->tick()))
      work.pause_at(bookmark.tick);
    ui::tooltip("Go to this tick");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-ui::row_button_room());
    if (const auto name = names_[index].edit(cat("name ", index + 1), bookmark.name, "Name"))
      change([name](auto&, auto one) { one->name = *name; });
    ui::place_row_button();
    if (ui::icon_button(icon::close, cat("remove bookmark ", index + 1), "Remove"))
      change([](auto& all, auto one) { all.erase(one); });
    ImGui::SetNextItemWidth(-1);
    if (const auto note = notes_[index].edit(cat("note ", index + 1), bookmark.note, "Note"))
      change([note](auto&, auto one) { one->note = *note; });
    if (!bookmark.note.empty()) ui::tooltip(bookmark.note);
    ImGui::PopID();
  }

  Draft condition_;
  std::map<std::size_t, Draft> names_, notes_;
};

}  // namespace

Panel bookmarks_panel() { return {"bookmarks", "\uf02e", with_state<BookmarksPanel>()}; }

}  // namespace sandpit::app::editor
