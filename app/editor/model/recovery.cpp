#include "app/editor/model/recovery.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"
#include "sandpit/core/platform/process.hpp"

namespace sandpit::app::editor {

namespace fs = std::filesystem;

namespace {

/// The page gives its tab a name that lasts through a reload, and tells a folder's tab by this prefix.
std::string recovery_folder_prefix() {
  const char* tab = platform::is_in_browser ? std::getenv("SANDPIT_TAB") : nullptr;
  return tab != nullptr ? cat("editor-", tab, "-") : "editor-";
}

}  // namespace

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
  std::ranges::sort(orphans_, std::greater(), [&](const std::string& path) {
    const std::string folder = fs::path(path).parent_path().filename().generic_string();
    return std::pair(folder.starts_with(recovery_folder_prefix()), fs::last_write_time(path, ignored));
  });
}

Recovery::~Recovery() {
  std::error_code not_empty;
  if (!own_folder_.empty()) fs::remove(own_folder_, not_empty);
}

bool Recovery::lock(const std::string& folder) { return locks_.emplace_back(folder).is_held(); }

std::string Recovery::path_for(const std::string& scene) {
  if (own_folder_.empty()) {
    const std::string folder = platform::make_unique_folder(root_, recovery_folder_prefix());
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
  const std::string side_prefix = fs::path(orphan).filename().generic_string() + ".";
  // Listed first, since a folder that changes while it is being read may skip entries.
  const std::vector<fs::path> neighbours(fs::directory_iterator(fs::path(orphan).parent_path(), ignored), {});
  for (const fs::path& file : neighbours) {
    if (file.filename().generic_string().starts_with(side_prefix)) fs::remove_all(file, ignored);
  }
  std::erase(orphans_, std::string(orphan));
}

}  // namespace sandpit::app::editor
