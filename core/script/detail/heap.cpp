#include "sandpit/core/script/detail/heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

#include "sandpit/core/base/text.hpp"

namespace sandpit::script::detail {
namespace {

/// What Lua 5.4 allocates for a text, besides its letters.
constexpr std::size_t text_overhead = 2 * sizeof(void*) + 9;

}  // namespace

void* Heap::make_table(std::size_t size) {
  table_bytes_ = (size + alignof(TableNote) - 1) / alignof(TableNote) * alignof(TableNote);
  auto* block = static_cast<char*>(std::malloc(table_bytes_ + sizeof(TableNote)));
  if (block != nullptr) new (block + table_bytes_) TableNote{++tables_made_};
  return block;
}

void Heap::note_text(std::size_t size) {
  constexpr std::size_t longest_shared = 40;
  const std::size_t letters = size - std::min(size, text_overhead);
  if (letters <= longest_shared) return;
  work.letters += static_cast<std::int64_t>(letters);
  longest = std::max(longest, letters);
}

void* Heap::allocate(void* heap, void* block, std::size_t old_size, std::size_t size) {
  // Lua collects all its garbage at each refusal and asks again, which near the limit could go on for ever.
  constexpr int most_refusals = 4;
  Heap& own = *static_cast<Heap*>(heap);
  // For a new block, Lua says what it is for in place of its old size.
  const std::size_t kind = block == nullptr ? std::exchange(old_size, 0) : LUA_TNIL;
  if (size == 0) {
    own.bytes_ -= old_size;
    std::free(block);
    return nullptr;
  }
  if (size > old_size) {
    const bool is_too_much = size - old_size > most_bytes - own.bytes_;
    const bool is_too_long = kind == LUA_TSTRING && size > longest_text + text_overhead;
    if (is_too_much || is_too_long || own.refusals_ > most_refusals) {
      ++own.refusals_;
      return nullptr;
    }
  }
  if (kind == LUA_TSTRING) own.note_text(size);
  if (kind == LUA_TTABLE || kind == LUA_TFUNCTION) ++own.work.objects;
  void* moved = kind == LUA_TTABLE ? own.make_table(size) : std::realloc(block, size);
  if (moved != nullptr) own.bytes_ += size - old_size;
  return moved;
}

std::string Heap::limit_message() {
  return cat("the script has run out of memory: it may use ", most_bytes >> 20, " MiB, and ",
             longest_text >> 10, " KiB for one text");
}

void Heap::note_collection() {
  // Each collection goes through all that was loaded, which is most of a small heap.
  constexpr std::size_t least_garbage = std::size_t{256} << 10;
  next_collection_ = bytes_ + std::max(bytes_, least_garbage);
}

}  // namespace sandpit::script::detail
