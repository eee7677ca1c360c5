#include "app/editor/model/questions.hpp"

#include <algorithm>

#include "sandpit/core/io/file.hpp"

namespace sandpit::app::editor {

void Questions::choose_file_to_save(const FileRequest& request,
                                    const std::function<void(const std::string&)>& chosen) {
  choose_file(request, [this, request, chosen](const std::string& path) {
    if (std::ranges::count(request.extensions, io::extension_of(path)) > 0) return chosen(path);
    FileRequest again = request;
    again.suggested_name = path + request.extensions.front();
    ask("Nothing was saved",
        cat(quote(io::file_name_of(path)),
            " does not end in a format that this can be saved in: ", join(request.extensions), "."),
        {{"Choose another name", [this, again, chosen] { choose_file_to_save(again, chosen); }}, {"Cancel"}});
  });
}

void Questions::confirm_losses(const Names& losses, const std::function<void()>& write) {
  if (losses.empty()) return write();
  ask("Save it with losses?", join(losses, "\n\n"), {{"Save anyway", write}, {"Cancel"}});
}

}  // namespace sandpit::app::editor
