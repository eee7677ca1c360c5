#include "app/editor/model/recovery.hpp"

#include <algorithm>
#include <filesystem>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::app::editor {

namespace fs = std::filesystem;

Recovery::Recovery(std::string root) : root_(std::move(root)) {
  std::error_code ignored;
  for (const auto& folder : fs::directory_iterator(root_, ignored)) {
    if (!lock(folder.path().generic_string())) continue;
    const std::size_t before = orphans_.size();
    for (const auto& file : fs::directory_iterator(folder.path(), ignored)) {
      if (file.path().extension() == ".json") orphans_.push_back(file.path().generic_string());
    }
    if (orphans_.size() == before) fs::remove_all(folder.path(), ignored);
  }
  std::ranges::sort(orphans_, std::greater(),
                    [&](const std::string& path) { return fs::last_write_time(path, ignored); });
}

Recovery::~Recovery() {
  std::error_code not_empty;
  if (!own_folder_.empty()) fs::remove(own_folder_, not_empty);
}

bool Recovery::lock(const std::string& folder) { return locks_.emplace_back(folder).is_held(); }

std::string Recovery::path_for(const std::string& scene) {
  if (own_folder_.empty()) {
    const std::string folder = platform::make_unique_folder(root_, "editor-");
    if (!lock(folder)) throw InputError(cat(folder, ": cannot lock the folder for autosaves"));
    own_folder_ = folder;
  }
  return cat(own_folder_, "/", scene, ".json");
}

void Recovery::discard_own() {
  std::error_code ignored;
  if (!own_folder_.empty()) fs::remove_all(own_folder_, ignored);
  own_folder_.clear();
}

void Recovery::discard(const std::string& orphan) {
  std::error_code ignored;
  fs::remove(orphan, ignored);
  std::erase(orphans_, std::string(orphan));
}

}  // namespace sandpit::app::editor
