#pragma once

#include <lua.hpp>

#include <cstdint>
#include <string>

namespace sandpit::script::detail {

/// What the sandbox keeps about each of Lua's tables, where no script can see it.
struct TableNote {
  enum class Kind : std::uint8_t {
    plain,
    constant,  ///< It is read-only. See constants.hpp.
    stand_in,  ///< It is the real metatable of those to which a script has given a constant one.
  };

  std::uint64_t serial =
      0;  ///< Tables are ordered by when they were made, since addresses differ between runs.
  std::uint64_t visit = 0;   ///< The last packing of a memory that met it.
  std::uint32_t offset = 0;  ///< Where that put it.
  Kind kind = Kind::plain;
};

/// Gives Lua its memory, within limits.
class Heap {
 public:
  static constexpr std::size_t most_bytes = std::size_t{128} << 20;
  static constexpr std::size_t longest_text = std::size_t{64} << 10;

  /// What has been made, counted in a way that is the same on every run and platform.
  struct Work {
    std::int64_t objects = 0;  ///< Tables and functions.
    std::int64_t letters =
        0;  ///< Of long texts. Whether a short one is new depends on when garbage was collected.
  };

  /// As Lua's `lua_Alloc`, with the Heap as its first argument.
  static void* allocate(void* heap, void* block, std::size_t old_size, std::size_t size);
  static std::string limit_message();

  /// Of the table at that index.
  TableNote& note_of(lua_State* lua, int index) const {
    return *reinterpret_cast<TableNote*>(static_cast<char*>(const_cast<void*>(lua_topointer(lua, index))) +
                                         table_bytes_);
  }

  /// For a table that takes the place of one that would have been made now.
  void count_as_new(lua_State* lua, int index) {
    note_of(lua, index).serial = ++tables_made_;
    ++work.objects;
  }

  void begin_call() { refusals_ = 0; }
  bool wants_collection() const { return bytes_ > next_collection_; }
  void note_collection();

  Work work;                ///< Since it was last charged for.
  std::size_t longest = 0;  ///< Of the texts that have been made.

 private:
  void* make_table(std::size_t size);
  void note_text(std::size_t size);

  std::size_t bytes_ = 0;
  std::size_t next_collection_ = 0;
  std::size_t table_bytes_ = 0;  ///< Of Lua's part of a table, which the note follows.
  std::uint64_t tables_made_ = 0;
  int refusals_ = 0;
};

}  // namespace sandpit::script::detail
