#include "sandpit/core/platform/input_guard.hpp"

#include <filesystem>
#include <mutex>
#include <set>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::platform {
namespace {

struct GuardedInputs {
  std::mutex mutex;
  bool is_guarded = false;
  std::set<std::string> paths;
};

GuardedInputs& guarded_inputs() {
  static GuardedInputs inputs;
  return inputs;
}

void start_guarding(bool is_guarded) {
  const std::lock_guard lock(guarded_inputs().mutex);
  guarded_inputs().is_guarded = is_guarded;
  guarded_inputs().paths.clear();
}

/// A device, such as /dev/null, can be both read and written with no loss.
bool are_one_regular_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(a, ignored) && std::filesystem::equivalent(a, b, ignored);
}

}  // namespace

InputGuard::InputGuard() { start_guarding(true); }
InputGuard::~InputGuard() { start_guarding(false); }

void InputGuard::note_input(const std::string& path) {
  const std::lock_guard lock(guarded_inputs().mutex);
  if (guarded_inputs().is_guarded) guarded_inputs().paths.insert(path);
}

void InputGuard::allow_replacing(const std::string& path) {
  const std::lock_guard lock(guarded_inputs().mutex);
  std::erase_if(guarded_inputs().paths,
                [&path](const std::string& input) { return are_one_regular_file(path, input); });
}

void InputGuard::check_output(const std::string& path) {
  const std::lock_guard lock(guarded_inputs().mutex);
  for (const std::string& input : guarded_inputs().paths) {
    if (are_one_regular_file(path, input))
      throw InputError(cat(path, " is also an input of this command",
                           path == input ? "" : cat(", as ", input),
                           ", and would be lost; give another name"));
  }
}

}  // namespace sandpit::platform
