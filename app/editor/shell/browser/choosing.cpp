#include <filesystem>

#include "app/editor/model/mailbox.hpp"
#include "app/editor/shell/browser/page.hpp"
#include "app/editor/shell/dialogs.hpp"
#include "app/editor/shell/window.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/io/file.hpp"

namespace sandpit::app::editor {
namespace {

using Chosen = std::function<void(const std::string&)>;

/// A file that comes of a picked one is kept in that one's folder, as it is likely to be on the user's disk.
/// The paths by which they name each other then hold in both places.
std::string folder_to_save_in(const std::string& suggested_path) {
  const std::string own = page_text(PageText::files_folder).value_or("");
  const std::string suggested = std::filesystem::path(suggested_path).parent_path().generic_string();
  return suggested.starts_with(own + "/") && io::file_exists(suggested) ? suggested : own;
}

class PickDialog {
 public:
  PickDialog(const Dialogs& dialogs, FileRequest request, Chosen chosen)
      : dialogs_(dialogs), request_(std::move(request)), chosen_(std::move(chosen)) {}

  bool operator()() {
    ui::text("Choose in the browser's own window. Pick a level together with its tilesets and pictures.");
    const bool asks_again = ui::button("Browse…", true);
    if (!std::exchange(has_asked_, true) || asks_again)
      page_pick(join(request_.extensions, ",").c_str(), request_.wants_folder ? 1 : 0);
    ImGui::SameLine();
    const std::optional<Names> paths = page_paths(PageText::picked_files);
    if (paths && !paths->empty()) take(*paths);
    return ui::button("Cancel") || dialogs_.escape_pressed() || paths;
  }

 private:
  void take(const Names& paths) const {
    if (request_.wants_folder) {
      attempt([&] { chosen_(paths.front()); });
      return;
    }
    files_from_picker = {paths, chosen_, request_.extensions};
    Window::wake();
  }

  const Dialogs& dialogs_;
  FileRequest request_;
  Chosen chosen_;
  bool has_asked_ = false;
};

class DownloadDialog {
 public:
  DownloadDialog(const Dialogs& dialogs, FileRequest request, Chosen chosen)
      : dialogs_(dialogs),
        extensions_(std::move(request.extensions)),
        folder_(folder_to_save_in(request.suggested_name)),
        name_(io::file_name_of(request.suggested_name)),
        chosen_(std::move(chosen)) {}

  bool operator()() {
    if (!std::exchange(has_focused_, true)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(px(380));
    ui::text_input("##name", name_, "The file's name", ImGuiInputTextFlags_AutoSelectAll);
    const std::string name(trim(name_));
    const bool is_usable = !name.empty() && name[0] != '.' && name.find_first_of("/\\") == std::string::npos;
    const std::string path =
        cat(folder_, "/", io::extension_of(name).empty() ? name + extensions_.at(0) : name);
    if (!is_usable) {
      ui::text("Give a name, with no folder.", theme().warning);
    } else if (io::file_exists(path)) {
      ui::text("It replaces this browser's copy of that file.", theme().warning);
    } else {
      ui::text(cat("It is downloaded as ", io::file_name_of(path),
                   extensions_.size() > 1 ? cat(" (", join(extensions_), ")") : ""),
               theme().muted);
    }
    const bool saves = (ui::button("Download", true) || dialogs_.enter_pressed()) && is_usable;
    if (saves) attempt([&] { chosen_(path); });
    ImGui::SameLine();
    return ui::button("Cancel") || dialogs_.escape_pressed() || saves;
  }

 private:
  const Dialogs& dialogs_;
  Names extensions_;
  std::string folder_;
  std::string name_;
  Chosen chosen_;
  bool has_focused_ = false;
};

}  // namespace

void Dialogs::choose_file(FileRequest request, Chosen chosen) {
  std::string title = request.title;
  if (request.suggested_name.empty())
    return show(std::move(title), PickDialog(*this, std::move(request), std::move(chosen)));
  show(std::move(title), DownloadDialog(*this, std::move(request), std::move(chosen)));
}

}  // namespace sandpit::app::editor
