#include "sandpit/core/platform/files.hpp"

#include <filesystem>
#include <system_error>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"
#include "sandpit/core/platform/folders.hpp"

namespace sandpit::platform {

void throw_file_error(const std::string& path, const char* action, int error) {
  throw InputError(cat(path, ": cannot ", action, ": ", std::generic_category().message(error)));
}

void check_file_size(const std::string& path, std::uint64_t size, std::size_t most_bytes) {
  if (size > most_bytes)
    throw InputError(cat(path, ": the file is past the limit of ", most_bytes >> 20, " MiB"));
}

std::string temporary_folder() {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
  if (error) throw_file_error("the folder for temporary files", "write", error.value());
  return folder.string();
}

}  // namespace sandpit::platform
