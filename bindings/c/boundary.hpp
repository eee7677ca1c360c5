#pragma once

#include "bindings/c/units.hpp"
#include "sandpit/core/embed/game_world.hpp"

/// The C API. This file has what each of its functions goes through: handles, errors and checks of pointers.
namespace sandpit::c_api {

/// What a handle stands for.
struct Instance {
  Units units;
  Units
      key_units;  ///< The same, unless it has only brains, whose points are whatever the game makes of them.
  std::unique_ptr<embed::GameWorld> game;
  bool is_busy = false;  ///< In a call that may call the game back.

  /// The latest snapshot, until the world changes: a game asks first for the size, and then for the bytes.
  std::string_view snapshot;
  // What the game has been lent.
  std::string text;
  std::string event_text;
  std::vector<sandpit_vec2> path;
};

/// An error that has a status of its own.
struct Refusal {
  int status;
  const char* message;
};

/// A handle is a number that is never given out again, and not an address. So a stale one cannot be followed.
sandpit_world* add_instance(std::unique_ptr<Instance> instance);
/// Throws Refusal.
Instance& instance_of(const sandpit_world* world);
void remove_instance(const sandpit_world* world);

/// Keeps the message of the exception that is being handled, and returns its status.
int note_failure() noexcept;

/// How far a function reaches into a world.
enum class Access : std::uint8_t {
  read,
  write,           ///< It changes the state, in a way that a leaf may too.
  exclusive_read,  ///< It needs a state that is between ticks.
  exclusive_write,
};

/// The length of one call.
class Entry {
 public:
  Entry(const sandpit_world* world, Access access);
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;
  ~Entry() { instance.is_busy = was_busy_; }

  Instance& instance;

 private:
  bool was_busy_;
};

/// Returns what `work` does, or else `failed`.
template <class Result, class Work>
Result result_or(Result failed, const sandpit_world* world, Access access, const Work& work) noexcept {
  try {
    const Entry entry(world, access);
    return work(entry.instance);
  } catch (...) {
    note_failure();
    return failed;
  }
}

template <class Work>
int status_of(const Work& work) noexcept {
  try {
    work();
    return SANDPIT_OK;
  } catch (...) {
    return note_failure();
  }
}

template <class Work>
int status_of(const sandpit_world* world, Access access, const Work& work) noexcept {
  return status_of([&] {
    const Entry entry(world, access);
    work(entry.instance);
  });
}

// These throw InputError, naming the argument.
[[noreturn]] void refuse_null(const char* name);
template <class Target>
Target& required(Target* pointer, const char* name) {
  if (pointer == nullptr) refuse_null(name);
  return *pointer;
}
/// It may be null if it is empty.
template <class Item>
std::span<Item> array_of(Item* items, int count, const char* name) {
  if (count < 0) throw InputError(cat("the count of ", name, " is negative"));
  if (count > 0) required(items, name);
  return {items, static_cast<std::size_t>(count)};
}
/// It must be UTF-8.
std::string_view required_text(const char* text, const char* name);
/// Null is empty.
std::string_view optional_text(const char* text, const char* name);
double finite_number(double number);
/// For one of so many constants, from 0.
int required_choice(int choice, int count, const char* name);

/// Fills a game's array as far as it reaches, and counts all.
template <class Item>
class Listing {
 public:
  Listing(Item* items, int capacity, const char* name) : room_(array_of(items, capacity, name)) {}

  void add(const Item& item) {
    if (count_ < room_.size()) room_[count_] = item;
    ++count_;
  }
  int count() const { return static_cast<int>(count_); }

 private:
  std::span<Item> room_;
  std::size_t count_ = 0;
};

}  // namespace sandpit::c_api
