#include "app/editor/model/questions.hpp"

#include <algorithm>
#include <filesystem>

#include "sandpit/core/io/file.hpp"

namespace sandpit::app::editor {
namespace {

bool is_one_file(const std::string& a, const std::string& b) {
  std::error_code not_there;
  return std::filesystem::equivalent(a, b, not_there);
}

}  // namespace

bool Questions::is_an_open_scene(const std::string& path) const {
  return files_of_open_scenes &&
         std::ranges::any_of(files_of_open_scenes(),
                             [&path](const std::string& open) { return is_one_file(path, open); });
}

void Questions::choose_file_to_save(const FileRequest& request,
                                    const std::function<void(const std::string&)>& chosen) {
  choose_file(request, [this, request, chosen](const std::string& path) {
    FileRequest again = request;
    std::string problem;
    if (std::ranges::find(request.extensions, io::extension_of(path)) == request.extensions.end()) {
      again.suggested_name = path + request.extensions.front();
      problem = cat(" does not end in a format that this can be saved in: ", join(request.extensions), ".");
    } else if (is_an_open_scene(path) && !is_one_file(path, request.own_file)) {
      problem = " is the file of a scene that is open, and would be lost.";
    }
    if (problem.empty()) return chosen(path);
    ask("Nothing was saved", quote(io::file_name_of(path)) + problem,
        {{"Choose another name", [this, again, chosen] { choose_file_to_save(again, chosen); }}, {"Cancel"}});
  });
}

void Questions::confirm_losses(const Names& losses, const std::function<void()>& write) {
  if (losses.empty()) return write();
  ask("Save it with losses?", join(losses, "\n\n"), {{"Save anyway", write}, {"Cancel"}});
}

}  // namespace sandpit::app::editor
