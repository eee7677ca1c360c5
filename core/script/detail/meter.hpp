#pragma once

#include <lua.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

/// Charges for Lua's own instructions. Most take a few nanoseconds, but one can also write out a number,
/// compare two long texts or copy thousands of values. Lua does not say which one is running, so each sample
/// goes by its line.
namespace sandpit::script::detail {

/// What a line has that may be dear.
struct LineCost {
  std::uint8_t weight = 1;  ///< Of each instruction. It is more where `..` may write out numbers.
  bool may_compare_texts = false;
  bool passes_varargs = false;
};

/// By line, from 1.
std::vector<LineCost> line_costs_of(std::string_view source);
/// Whether a text in it may hold a zero byte. Lua compares such texts piece by piece, which is slow.
bool may_have_zero_bytes(std::string_view source);

/// From the first instruction of a call.
void start_metering(lua_State* lua);
/// For what the heap has made since this was last called. Throws InputError.
void charge_for_heap(lua_State* lua);

}  // namespace sandpit::script::detail
