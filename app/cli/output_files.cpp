#include "app/cli/output_files.hpp"

#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/platform/input_guard.hpp"
#include "sandpit/core/platform/output_file.hpp"

namespace sandpit::app::cli {
namespace {

struct NamedFile {
  std::string option;
  std::string path;
};

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  if (io::file_exists(a)) return io::is_regular_file(a) && std::filesystem::equivalent(a, b, ignored);
  const auto whole = [&ignored](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  };
  return !whole(a).empty() && whole(a) == whole(b);
}

}  // namespace

void check_output_files(const Arguments& arguments) {
  std::vector<NamedFile> taken;
  for (const std::string option : {"--out", "-o,--out", "--save", "--save-labels", "--save-mesh", "--metrics",
                                   "--trace", "--record", "--junit"}) {
    if (!arguments.has(option)) continue;
    const NamedFile output{option.substr(option.find("--")), arguments.text(option)};
    at_place(output.option, [&output] { platform::InputGuard::check_output(output.path); });
    for (const NamedFile& other : taken) {
      // A stream, such as /dev/null, can take any number of outputs.
      if (!platform::is_stream(other.path) && is_same_file(output.path, other.path))
        throw InputError(cat(output.option, ": ", output.path, " is also the file of ", other.option,
                             ", which would be lost; give another name"));
    }
    // A sweep adds to the rows that it has, which needs no room for a second file beside them.
    const bool is_added_to = option == "--out" && io::file_exists(output.path);
    is_added_to ? platform::require_write_access(output.path) : platform::check_writable(output.path);
    taken.push_back(output);
  }
}

void allow_saving_in_place(const Arguments& arguments) {
  if (arguments.has("--save") && is_same_file(arguments.text("--save"), arguments.text("SCENE_OR_FILE")))
    platform::InputGuard::allow_replacing(arguments.text("--save"));
}

}  // namespace sandpit::app::cli
