#include "app/cli/output_files.hpp"

#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/platform/output_file.hpp"

namespace sandpit::app::cli {
namespace {

struct NamedFile {
  std::string option;
  std::string path;
  bool is_output = false;
};

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  if (io::file_exists(a)) return io::is_regular_file(a) && std::filesystem::equivalent(a, b, ignored);
  const auto whole = [&ignored](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  };
  return !whole(a).empty() && whole(a) == whole(b);
}

std::vector<NamedFile> inputs_of(const Arguments& arguments) {
  std::vector<NamedFile> inputs;
  for (const std::string option : {"SCENE_OR_FILE", "--map", "--tree", "--script", "--network", "--policy",
                                   "--results", "--beside", "--ghost"}) {
    for (const std::string& text : arguments.all(option)) {
      const bool is_named =
          option == "--tree" || option == "--script" || option == "--network" || option == "--policy";
      const std::string path =
          is_named ? at_place(option, [&] { return split_assignment(text).second; }) : text;
      if (io::file_exists(path)) inputs.push_back({option, path});  // Or else it is a built-in's name.
    }
  }
  return inputs;
}

}  // namespace

void check_output_files(const Arguments& arguments, bool saves_in_place) {
  std::vector<NamedFile> taken = inputs_of(arguments);
  for (const std::string option :
       {"--out", "-o,--out", "--save", "--metrics", "--trace", "--record", "--junit"}) {
    if (!arguments.has(option)) continue;
    const NamedFile output{option.substr(option.find("--")), arguments.text(option), true};
    for (const NamedFile& other : taken) {
      if (saves_in_place && option == "--save" && other.option == "SCENE_OR_FILE") continue;
      // A stream, such as /dev/null, can take any number of outputs.
      if (other.is_output && platform::is_stream(other.path)) continue;
      if (is_same_file(output.path, other.path))
        throw InputError(cat(output.option, ": ", output.path, " is also the file of ", other.option,
                             ", which would be lost; give another name"));
    }
    // A sweep adds to the rows that it has, which needs no room for a second file beside them.
    const bool is_added_to = option == "--out" && io::file_exists(output.path);
    is_added_to ? platform::require_write_access(output.path) : platform::check_writable(output.path);
    taken.push_back(output);
  }
}

}  // namespace sandpit::app::cli
