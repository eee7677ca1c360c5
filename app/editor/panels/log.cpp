#include "app/base/log.hpp"

#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

class LogPanel {
 public:
  void draw(Editor& /*editor*/, Workspace& /*work*/) {
    const bool grew = seen_ != log::count();
    if (grew) {
      seen_ = log::count();
      entries_ = log::recent();
    }
    if (entries_.empty()) ui::hint("Nothing has been logged.");
    const std::array colors{theme().text, theme().warning, theme().error};
    for (const log::Entry& entry : entries_) {
      ui::text(entry.time, theme().muted);
      ImGui::SameLine(px(80));
      ui::wrapped(entry.level == log::Level::info ? entry.text : cat(icon::warning, " ", entry.text),
                  colors[static_cast<int>(entry.level)]);
      ui::tooltip("Click to copy.");
      if (ImGui::IsItemClicked()) ImGui::SetClipboardText(entry.text.c_str());
    }
    if (grew) ImGui::SetScrollHereY(1);
  }

 private:
  std::size_t seen_ = 0;
  std::vector<log::Entry> entries_;
};

}  // namespace

Panel log_panel() { return {"log", "\uf0f6", with_state<LogPanel>()}; }

}  // namespace sandpit::app::editor
