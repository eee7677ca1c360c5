#include "bindings/c/boundary.hpp"

#include <atomic>
#include <climits>
#include <cmath>
#include <mutex>

namespace sandpit::c_api {
namespace {

constexpr std::uintptr_t most_worlds = 16'384;

/// A handle is its slot's index, plus a multiple of their number. Only adding and removing take the lock.
struct Slot {
  std::atomic<std::uintptr_t> handle;
  Instance* instance;
};
std::array<Slot, most_worlds> slots;
std::mutex slots_mutex;
std::uintptr_t last_handle = most_worlds;

/// An array, since a thread's string would keep the library from being unloaded, and might fail to allocate.
constexpr std::size_t longest_message = 2047;
thread_local std::array<char, longest_message + 1> last_error;

Slot& slot_of(const sandpit_world* world) {
  return slots[reinterpret_cast<std::uintptr_t>(world) % most_worlds];
}

int keep_message(int status, std::string_view message) {
  std::size_t size = std::min(message.size(), longest_message);
  constexpr unsigned char top_two_bits = 0xC0;
  constexpr unsigned char continuation = 0x80;
  while (size < message.size() && size > 0 && (message[size] & top_two_bits) == continuation) --size;
  std::copy_n(message.begin(), size, last_error.begin());
  last_error[size] = '\0';
  return status;
}

}  // namespace

sandpit_world* add_instance(std::unique_ptr<Instance> instance) {
  const std::lock_guard lock(slots_mutex);
  for (std::uintptr_t tried = 0; tried < most_worlds; ++tried) {
    Slot& slot = slots[++last_handle % most_worlds];
    if (slot.handle != 0) continue;
    slot.instance = instance.release();
    slot.handle = last_handle;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed.
    return reinterpret_cast<sandpit_world*>(last_handle);
  }
  throw InputError(cat("at most ", most_worlds, " worlds can be open"));
}

Instance& instance_of(const sandpit_world* world) {
  if (world == nullptr) throw Refusal{SANDPIT_BAD_HANDLE, "the world is NULL"};
  const Slot& slot = slot_of(world);
  if (slot.handle != reinterpret_cast<std::uintptr_t>(world))
    throw Refusal{SANDPIT_BAD_HANDLE, "the world has been closed, or was never opened"};
  return *slot.instance;
}

void remove_instance(const sandpit_world* world) {
  const std::unique_ptr<Instance> removed(&instance_of(world));
  const std::lock_guard lock(slots_mutex);
  slot_of(world).handle = 0;
}

int note_failure() noexcept {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return keep_message(refusal.status, refusal.message);
  } catch (const ScriptError& error) {
    return keep_message(SANDPIT_SCRIPT_ERROR, error.what());
  } catch (const InputError& error) {
    return keep_message(SANDPIT_BAD_INPUT, error.what());
  } catch (const std::exception& error) {
    return keep_message(SANDPIT_INTERNAL_ERROR, error.what());
  } catch (...) {
    return keep_message(SANDPIT_INTERNAL_ERROR, "a callback has thrown an exception");
  }
}

Entry::Entry(const sandpit_world* world, Access access)
    : instance(instance_of(world)), was_busy_(instance.is_busy) {
  const bool is_exclusive = access == Access::exclusive_read || access == Access::exclusive_write;
  if (is_exclusive && was_busy_)
    throw Refusal{SANDPIT_BUSY, "a callback cannot call that; do it after the step"};
  instance.is_busy = was_busy_ || is_exclusive;
  if (access == Access::write || access == Access::exclusive_write) instance.snapshot = {};
}

void refuse_null(const char* name) { throw InputError(cat(name, " is NULL")); }

std::string_view required_text(const char* text, const char* name) {
  const std::string_view whole = &required(text, name);
  const bool is_ascii = std::ranges::all_of(whole, [](unsigned char byte) { return byte <= SCHAR_MAX; });
  if (!is_ascii && with_broken_utf8_replaced(whole) != whole)
    throw InputError(cat(name, " is not UTF-8: ", quote(whole)));
  return whole;
}

std::string_view optional_text(const char* text, const char* name) {
  return text != nullptr ? required_text(text, name) : "";
}

double finite_number(double number) {
  if (!std::isfinite(number)) throw InputError("a number is NaN or infinite");
  return number;
}

int required_choice(int choice, int count, const char* name) {
  if (choice < 0 || choice >= count)
    throw InputError(cat(name, " is ", choice, ", and must be from 0 to ", count - 1));
  return choice;
}

}  // namespace sandpit::c_api

const char* sandpit_error() { return sandpit::c_api::last_error.data(); }
const char* sandpit_version() { return SANDPIT_VERSION; }
