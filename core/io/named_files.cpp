#include "sandpit/core/io/named_files.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/platform/input_guard.hpp"

namespace sandpit::io {
namespace {

struct GivenGroups {
  std::mutex mutex;
  std::map<std::string, std::shared_ptr<const Names>> by_file;
};

GivenGroups& given_groups() {
  static GivenGroups groups;
  return groups;
}

std::string real_path_of(const std::string& file) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(file, ignored).generic_string();
}

/// How many of their last parts are the same: 0 if the files' own names differ.
std::ptrdiff_t shared_ending(std::string_view one, std::string_view other) {
  const std::vector<std::string_view> ones = split(one, '/');
  const std::vector<std::string_view> others = split(other, '/');
  return std::mismatch(ones.rbegin(), ones.rend(), others.rbegin(), others.rend()).first - ones.rbegin();
}

std::string find_named_in(const std::string& file, std::string name) {
  std::ranges::replace(name, '\\', '/');
  const std::filesystem::path as_written = std::filesystem::path(file).parent_path() / name;
  // The system follows ".." through a link, but not out of a folder that is not there.
  if (is_regular_file(as_written.generic_string())) return as_written.generic_string();
  std::string best = as_written.lexically_normal().generic_string();
  if (is_regular_file(best)) return best;
  const std::string own_path = real_path_of(file);
  std::ptrdiff_t most_shared = 0;
  for (const std::string& candidate : given_together_with(file)) {
    const std::ptrdiff_t shared = shared_ending(name, candidate);
    if (shared <= most_shared || candidate == own_path) continue;
    most_shared = shared;
    best = candidate;
  }
  return best;
}

}  // namespace

void note_given_together(const Names& files) {
  const auto group = std::make_shared<Names>();
  std::ranges::transform(files, std::back_inserter(*group), real_path_of);
  const std::lock_guard lock(given_groups().mutex);
  for (const std::string& file : *group) given_groups().by_file[file] = group;
}

Names given_together_with(const std::string& file) {
  const std::string path = real_path_of(file);
  const std::lock_guard lock(given_groups().mutex);
  const auto found = given_groups().by_file.find(path);
  return found == given_groups().by_file.end() ? Names() : *found->second;
}

std::string path_named_in(const std::string& file, std::string name) {
  std::string path = find_named_in(file, std::move(name));
  platform::InputGuard::note_input(path);
  return path;
}

}  // namespace sandpit::io
