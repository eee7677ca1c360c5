#include <filesystem>

#include "app/editor/model/mailbox.hpp"
#include "app/editor/shell/desktop/file_browser.hpp"
#include "app/editor/shell/dialogs.hpp"

namespace sandpit::app::editor {

void Dialogs::choose_file(FileRequest request, std::function<void(const std::string&)> chosen) {
  std::string title = request.title;
  const std::string start =
      folder_.empty() ? std::filesystem::path(document_file_).parent_path().generic_string() : folder_;
  show(std::move(title),
       [this, browser = FileBrowser(std::move(request), start), chosen = std::move(chosen)]() mutable {
         const FileBrowser::Result result = browser.draw(enter_, escape_);
         if (result != FileBrowser::Result::chosen) return result == FileBrowser::Result::cancelled;
         folder_ = browser.folder();
         attempt([&] { chosen(browser.path()); });
         return true;
       });
}

}  // namespace sandpit::app::editor
