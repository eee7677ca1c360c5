#include "app/editor/shell/desktop/file_browser.hpp"

#include <filesystem>
#include <utility>

#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/platform/folders.hpp"

namespace sandpit::app::editor {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

}  // namespace

FileBrowser::FileBrowser(FileRequest request, const std::string& folder) : request_(std::move(request)) {
  const fs::path suggested = request_.suggested_name;
  name_ = suggested.filename().generic_string();
  std::error_code ignored;
  go_to(suggested.has_parent_path() ? suggested.parent_path().generic_string()
        : folder.empty()            ? fs::current_path(ignored).generic_string()
                                    : folder);
}

void FileBrowser::go_to(const std::string& folder) {
  fs::path normal = fs::path(folder).lexically_normal();
  folder_ = (normal.has_filename() ? normal : normal.parent_path()).generic_string();
  entries_.clear();
  std::error_code error;
  for (fs::directory_iterator file(folder_, error); !error && file != fs::directory_iterator();
       file.increment(error)) {
    Entry entry{file->path().filename().generic_string(), is_folder(file->path())};
    const bool fits =
        std::ranges::find(request_.extensions, io::extension_of(entry.name)) != request_.extensions.end();
    if (all_files_ || (entry.name[0] != '.' && (entry.is_folder || fits)))
      entries_.push_back(std::move(entry));
  }
  problem_ = error ? "Cannot read this folder: " + error.message() : "";
  std::ranges::sort(entries_, {},
                    [](const Entry& entry) { return std::pair(!entry.is_folder, lower_case(entry.name)); });
}

std::string FileBrowser::path() const {
  const fs::path typed =
      name_ == "~" || name_.starts_with("~/") ? platform::home_folder() + name_.substr(1) : name_;
  fs::path full = (fs::path(folder_) / typed).lexically_normal();
  if (is_saving() && !full.has_extension() && !is_folder(full)) full += request_.extensions[0];
  return full.generic_string();
}

bool FileBrowser::draw_entries() {
  const Vec2 screen = ui::vec(ImGui::GetIO().DisplaySize);
  ImGui::BeginChild("entries", {px(560), std::min(px(280), static_cast<float>(screen.y) * 0.45F)}, true);
  const Entry* clicked = nullptr;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(entries_.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Entry& entry = entries_[i];
      ui::text(entry.is_folder ? icon::folder : icon::file, entry.is_folder ? theme().accent : theme().muted);
      ImGui::SameLine();
      if (ui::selectable(entry.name, entry.name == name_,
                         ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups))
        clicked = &entry;
    }
  }
  if (entries_.empty()) ui::hint(cat("No ", join(request_.extensions), " files here."));
  ImGui::EndChild();
  if (clicked == nullptr) return false;
  const bool twice = ImGui::IsMouseDoubleClicked(0);
  if (!clicked->is_folder) {
    name_ = clicked->name;
    return twice;
  }
  // A double click's second half would land in the new list.
  if (!twice) go_to((fs::path(folder_) / clicked->name).generic_string());
  return false;
}

FileBrowser::Result FileBrowser::confirm() {
  const std::string chosen = path();
  focus_name_ = true;
  if (request_.wants_folder && is_folder(chosen)) return Result::chosen;
  if (request_.wants_folder) {
    problem_ = "That is no folder.";
  } else if (is_folder(chosen)) {
    go_to(chosen);
    name_.clear();
  } else if (!is_saving() && !io::file_exists(chosen)) {
    problem_ = "There is no such file.";
  } else if (is_saving() && !is_folder(fs::path(chosen).parent_path())) {
    problem_ = "There is no such folder.";
  } else if (is_saving() && io::file_exists(chosen) && std::exchange(agreed_to_replace_, chosen) != chosen) {
    problem_ = "That file exists. Replace it?";
  } else {
    return Result::chosen;
  }
  return Result::open;
}

FileBrowser::Result FileBrowser::draw(bool enter, bool escape) {
  if (ui::icon_button(icon::up, "up", "The folder above"))
    go_to(fs::path(folder_).parent_path().generic_string());
  ImGui::SameLine();
  if (ui::icon_button(icon::home, "home", "Your home folder")) go_to(platform::home_folder());
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  ui::text(ui::shortened(folder_, px(480)), theme().muted);
  bool confirmed = draw_entries() || enter;

  if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(px(560));
  if (ui::text_input("##file-name", name_, "A name, or a whole path", ImGuiInputTextFlags_AutoSelectAll))
    problem_.clear();
  const bool replacing = !agreed_to_replace_.empty() && agreed_to_replace_ == path();
  confirmed = ui::button(replacing               ? "Replace"
                         : is_saving()           ? "Save"
                         : request_.wants_folder ? "Use this folder"
                                                 : "Open",
                         true) ||
              confirmed;
  ImGui::SameLine();
  if (ui::button("Cancel") || escape) return Result::cancelled;
  ImGui::SameLine();
  if (ImGui::Checkbox("All files", &all_files_)) go_to(std::string(folder_));
  ImGui::SameLine(0, px(14));
  ui::text(problem_.empty() ? join(request_.extensions, "  ") : problem_,
           problem_.empty() ? theme().muted : theme().warning);
  return confirmed && (!name_.empty() || request_.wants_folder) ? confirm() : Result::open;
}

}  // namespace sandpit::app::editor
