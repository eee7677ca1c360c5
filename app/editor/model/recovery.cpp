#include "app/editor/model/recovery.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::app::editor {

namespace fs = std::filesystem;

Recovery::Recovery(std::string root) : root_(std::move(root)) {
  std::error_code ignored;
  for (const auto& folder : fs::directory_iterator(root_, ignored)) {
    if (!lock(folder.path())) continue;
    const std::size_t before = orphans_.size();
    for (const auto& file : fs::directory_iterator(folder.path(), ignored)) {
      if (file.path().extension() == ".json") orphans_.push_back(file.path());
    }
    if (orphans_.size() == before) fs::remove_all(folder.path(), ignored);
  }
  std::ranges::sort(orphans_, std::greater(),
                    [&](const std::string& path) { return fs::last_write_time(path, ignored); });
}

Recovery::~Recovery() {
  if (!own_folder_.empty()) rmdir(own_folder_.c_str());
  for (const int descriptor : locks_) close(descriptor);
}

bool Recovery::lock(const std::string& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (descriptor < 0) return false;
  locks_.push_back(descriptor);
  return flock(descriptor, LOCK_EX | LOCK_NB) == 0;
}

std::string Recovery::path_for(const std::string& scene) {
  if (own_folder_.empty()) {
    std::error_code ignored;
    fs::create_directories(root_, ignored);
    std::string folder = root_ + "/editor-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr || !lock(folder))
      throw InputError(cat(root_, ": cannot make a folder for autosaves"));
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
  unlink(orphan.c_str());
  std::erase(orphans_, std::string(orphan));
}

}  // namespace sandpit::app::editor
