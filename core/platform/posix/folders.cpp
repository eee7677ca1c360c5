#include "sandpit/core/platform/folders.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "sandpit/core/base/text.hpp"
#include "sandpit/core/platform/files.hpp"

namespace sandpit::platform {
namespace {

constexpr mode_t owner_only = 0700;

std::string user_folder(const char* variable, const char* under_home) {
  const char* chosen = std::getenv(variable);
  if (chosen != nullptr && *chosen == '/') return cat(chosen, "/sandpit");
  return cat(home_folder(), "/", under_home, "/sandpit");
}

}  // namespace

std::string home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? home : ".";
}

std::string config_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }
std::string state_folder() { return user_folder("XDG_STATE_HOME", ".local/state"); }
std::string data_folder() { return user_folder("XDG_DATA_HOME", ".local/share"); }

void make_private_folder(const std::string& folder) {
  std::filesystem::path so_far;
  for (const std::filesystem::path& part : std::filesystem::path(folder)) {
    so_far /= part;
    mkdir(so_far.c_str(), owner_only);
  }
  // One that was there already keeps what its owner may do with it.
  struct stat status{};
  if (stat(folder.c_str(), &status) == 0) chmod(folder.c_str(), status.st_mode & owner_only);
}

std::string make_unique_folder(const std::string& parent, const std::string& prefix) {
  make_private_folder(parent);
  std::string folder = cat(parent, "/", prefix, "XXXXXX");
  if (mkdtemp(folder.data()) == nullptr) throw_file_error(parent, "make a folder in it", errno);
  return folder;
}

FolderLock::FolderLock(const std::string& folder)
    : handle_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)),
      is_held_(handle_ >= 0 && flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) == 0) {}

FolderLock::~FolderLock() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

std::string read_font(const std::string& name) {
  constexpr std::size_t most_bytes = std::size_t{64} << 20;
  const std::string path = "/usr/share/fonts/" + name;
  return access(path.c_str(), R_OK) == 0 ? read_file(path, most_bytes) : "";
}

}  // namespace sandpit::platform
