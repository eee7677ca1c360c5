#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The things about a script that Lua's interface cannot tell or change, and so are read off its text.
namespace sandpit::script::detail {

/// With a line feed for each line's end, so that the two below count lines as Lua does.
std::string with_plain_line_ends(std::string_view source);

/// Lua computes `a ^ b` with the C library, whose last digit differs between platforms. So each becomes
/// `a ^ true ^ b`, which binds as tightly, and which Lua hands to the sandbox's metamethod for booleans.
std::string with_portable_powers(std::string_view source);

/// The lines on which each name may be assigned to. It misses none, and may list more, such as a table's
/// keys.
std::map<std::string, std::vector<int>, std::less<>> assignments_in(std::string_view source);

/// Whether one of those lines gives a table itself as its `__index`.
bool sets_own_index(std::string_view source, std::span<const std::pair<int, int>> line_ranges);

/// The lines that may store something other than a plain number, text or boolean under that key; or if there
/// are none, those that mention it.
std::vector<int> lines_storing(std::string_view source, std::string_view key);

}  // namespace sandpit::script::detail
