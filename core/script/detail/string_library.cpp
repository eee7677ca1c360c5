#include "sandpit/core/script/detail/library.hpp"
#include "sandpit/core/script/detail/pattern.hpp"

namespace sandpit::script::detail {
namespace {

using Match = Pattern::Capture;

std::string_view text_argument(lua_State* lua, int index) {
  luaL_checkstring(lua, index);
  return text_at(lua, index);
}

/// From 0. A negative one counts from the end.
std::size_t start_argument(lua_State* lua, int index, std::string_view text) {
  const lua_Integer given = luaL_optinteger(lua, index, 1);
  const lua_Integer size = std::ssize(text);
  if (given < 0) return static_cast<std::size_t>(std::max<lua_Integer>(size + given, 0));
  return static_cast<std::size_t>(std::clamp<lua_Integer>(given - 1, 0, size + 1));
}

/// Without captures, the first is the whole match.
void push_capture(lua_State* lua, const Pattern& pattern, std::string_view text, const Match& match,
                  int index) {
  constexpr int instructions_a_capture = 10;
  Vm::of(lua).budget.charge(instructions_a_capture);
  const Match& part = index < 0 || pattern.capture_count() == 0 ? match : pattern.capture(index);
  if (part.is_position) return lua_pushinteger(lua, static_cast<lua_Integer>(part.start) + 1);
  push_text(lua, text.substr(part.start, part.end - part.start));
}

int push_captures(lua_State* lua, const Pattern& pattern, std::string_view text, const Match& match) {
  const int count = std::max(pattern.capture_count(), 1);
  luaL_checkstack(lua, count, nullptr);
  for (int i = 0; i < count; ++i) push_capture(lua, pattern, text, match, i);
  return count;
}

int give_nil(lua_State* lua) {
  lua_pushnil(lua);
  return 1;
}

int give_range(lua_State* lua, const Match& match) {
  lua_pushinteger(lua, static_cast<lua_Integer>(match.start) + 1);
  lua_pushinteger(lua, static_cast<lua_Integer>(match.end));
  return 2;
}

int find_plain(lua_State* lua, std::string_view text, std::string_view wanted, std::size_t from) {
  constexpr int letters_an_instruction = 32;
  for (std::size_t at = from; at + wanted.size() <= text.size(); ++at) {
    const std::size_t next = wanted.empty() ? at : std::min(text.find(wanted.front(), at), text.size());
    Vm::of(lua).budget.charge(2 +
                              static_cast<std::int64_t>(next - at + wanted.size()) / letters_an_instruction);
    at = next;
    if (text.substr(at).starts_with(wanted)) return give_range(lua, {at, at + wanted.size()});
  }
  return give_nil(lua);
}

int find_in_text(lua_State* lua) {
  const std::string_view text = text_argument(lua, 1);
  const std::string_view wanted = text_argument(lua, 2);
  const std::size_t from = start_argument(lua, 3, text);
  if (lua_toboolean(lua, 4) != 0 || wanted.find_first_of("^$*+?.([%-") == std::string_view::npos)
    return find_plain(lua, text, wanted, from);
  Pattern pattern(wanted, true, Vm::of(lua).budget);
  const std::optional<Match> match = pattern.search(text, from);
  if (!match) return give_nil(lua);
  const int ends = give_range(lua, *match);
  return ends + (pattern.capture_count() > 0 ? push_captures(lua, pattern, text, *match) : 0);
}

int match_in_text(lua_State* lua) {
  const std::string_view text = text_argument(lua, 1);
  Pattern pattern(text_argument(lua, 2), true, Vm::of(lua).budget);
  const std::optional<Match> match = pattern.search(text, start_argument(lua, 3, text));
  return match ? push_captures(lua, pattern, text, *match) : give_nil(lua);
}

/// Its upvalues are the text, the pattern, where to go on, and whether a match ended there.
int next_match(lua_State* lua) {
  constexpr int instructions_a_step = 20;
  Vm::of(lua).budget.charge(instructions_a_step);
  const std::string_view text = text_at(lua, lua_upvalueindex(1));
  Pattern pattern(text_at(lua, lua_upvalueindex(2)), false, Vm::of(lua).budget);
  const auto from = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(3)));
  const bool follows_match = lua_toboolean(lua, lua_upvalueindex(4)) != 0;
  const std::optional<Match> match =
      pattern.search(text, from, follows_match ? from : std::string_view::npos);
  if (!match) return 0;
  lua_pushinteger(lua, static_cast<lua_Integer>(match->end));
  lua_replace(lua, lua_upvalueindex(3));
  lua_pushboolean(lua, 1);
  lua_replace(lua, lua_upvalueindex(4));
  return push_captures(lua, pattern, text, *match);
}

int match_each(lua_State* lua) {
  const std::size_t from = start_argument(lua, 3, text_argument(lua, 1));
  text_argument(lua, 2);
  lua_settop(lua, 2);
  lua_pushinteger(lua, static_cast<lua_Integer>(from));
  lua_pushboolean(lua, 0);
  lua_pushcclosure(lua, guarded<next_match>, 4);
  return 1;
}

void check_length(double letters) {
  if (letters > Heap::longest_text) throw InputError(Heap::limit_message());
}

/// The third argument is a text, in which %1 stands for the first capture.
void add_expanded(lua_State* lua, const Pattern& pattern, std::string_view text, const Match& match,
                  std::string& result) {
  const std::string_view form = text_at(lua, 3);
  Vm::of(lua).budget.charge(std::ssize(form));
  for (std::size_t i = 0; i < form.size(); ++i) {
    const bool is_escape = form[i] == '%';
    if (is_escape) ++i;
    const char letter = i < form.size() ? form[i] : ' ';
    if (!is_escape || letter == '%') {
      result += letter;
      continue;
    }
    if (letter < '0' || letter > '9') throw InputError("invalid use of '%' in replacement string");
    if (letter - '1' >= std::max(pattern.capture_count(), 1))
      throw InputError(cat("invalid capture index %", letter - '0', " in replacement string"));
    push_capture(lua, pattern, text, match, letter - '1');
    result += text_at(lua, -1);
    lua_pop(lua, 1);
    check_length(static_cast<double>(result.size()));
  }
}

void add_replacement(lua_State* lua, const Pattern& pattern, std::string_view text, const Match& match,
                     std::string& result) {
  if (lua_isstring(lua, 3) != 0) return add_expanded(lua, pattern, text, match, result);
  if (lua_istable(lua, 3)) {
    push_capture(lua, pattern, text, match, 0);
    lua_gettable(lua, 3);
  } else {
    lua_pushvalue(lua, 3);
    lua_call(lua, push_captures(lua, pattern, text, match), 1);
  }
  const bool keeps_match = lua_toboolean(lua, -1) == 0;
  if (!keeps_match && lua_isstring(lua, -1) == 0)
    throw InputError(cat("invalid replacement value (a ", luaL_typename(lua, -1), ")"));
  result += keeps_match ? text.substr(match.start, match.end - match.start) : text_at(lua, -1);
  lua_pop(lua, 1);
}

int substitute(lua_State* lua) {
  const std::string_view text = text_argument(lua, 1);
  Pattern pattern(text_argument(lua, 2), true, Vm::of(lua).budget);
  luaL_argexpected(lua, lua_isstring(lua, 3) != 0 || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                   "string/function/table");
  const lua_Integer most =
      std::min(luaL_optinteger(lua, 4, LUA_MAXINTEGER), pattern.is_anchored() ? 1 : LUA_MAXINTEGER);
  std::string result;
  std::size_t done = 0;
  lua_Integer count = 0;
  for (; count < most; ++count) {
    Vm::of(lua).budget.charge(4);
    const std::optional<Match> match = pattern.search(text, done, count > 0 ? done : std::string_view::npos);
    if (!match) break;
    result += text.substr(done, match->start - done);
    add_replacement(lua, pattern, text, *match, result);
    check_length(static_cast<double>(result.size()));
    done = match->end;
  }
  push_text(lua, result.append(text.substr(done)));
  lua_pushinteger(lua, count);
  return 2;
}

/// For the functions that can make any byte.
int make_text(lua_State* lua) {
  const int results = call_original(lua);
  if (text_at(lua, -1).find('\0') != std::string_view::npos) Vm::of(lua).has_zero_bytes = true;
  return results;
}

int format_text(lua_State* lua) {
  constexpr int instructions_a_value = 50;
  constexpr int instructions_a_letter = 3;
  const std::string_view form = text_argument(lua, 1);
  for (std::size_t at = form.find('%'); at != std::string_view::npos; at = form.find('%', at + 1)) {
    at = form.find_first_not_of("-+ #0123456789.", at + 1);
    if (at == std::string_view::npos) break;
    if (form[at] == 'p') throw InputError("%p would show an address, which differs between runs");
  }
  for (int i = 2; i <= lua_gettop(lua); ++i) {
    Vm::of(lua).budget.charge(instructions_a_value);
    if (lua_type(lua, i) == LUA_TNUMBER && std::isnan(lua_tonumber(lua, i))) {
      lua_pushnumber(lua, std::numeric_limits<double>::quiet_NaN());  // Processors differ in its sign.
    } else if (lua_istable(lua, i) || lua_isfunction(lua, i) || lua_isuserdata(lua, i) != 0) {
      push_as_text(lua, i);
    } else {
      continue;
    }
    lua_replace(lua, i);
  }
  const int results = make_text(lua);
  Vm::of(lua).budget.charge(instructions_a_letter * std::ssize(text_at(lua, -1)));
  return results;
}

int repeat_text(lua_State* lua) {
  const auto count = static_cast<double>(luaL_checkinteger(lua, 2));
  const std::size_t between = lua_isnoneornil(lua, 3) ? 0 : text_argument(lua, 3).size();
  check_length(count * static_cast<double>(text_argument(lua, 1).size()) +
               (count - 1) * static_cast<double>(between));
  Vm::of(lua).budget.charge_at_most_all(count);
  return call_original(lua);
}

}  // namespace

void push_string_library(lua_State* lua) {
  static constexpr auto functions = std::to_array<LibraryFunction>({{"byte", nullptr, 2, true},
                                                                    {"char", make_text, 10},
                                                                    {"find", find_in_text, 20, true},
                                                                    {"format", format_text, 20},
                                                                    {"gmatch", match_each, 10, true},
                                                                    {"gsub", substitute, 30},
                                                                    {"len", nullptr, 2, true},
                                                                    {"lower", nullptr, 10},
                                                                    {"match", match_in_text, 20, true},
                                                                    {"rep", repeat_text, 10},
                                                                    {"reverse", nullptr, 10},
                                                                    {"sub", nullptr, 8, true},
                                                                    {"upper", nullptr, 10}});
  // These take a text for a number, and so read all of it.
  static constexpr auto arithmetic = std::to_array<LibraryFunction>({{"__add", nullptr, 20},
                                                                     {"__sub", nullptr, 20},
                                                                     {"__mul", nullptr, 20},
                                                                     {"__div", nullptr, 20},
                                                                     {"__idiv", nullptr, 20},
                                                                     {"__mod", nullptr, 20},
                                                                     {"__unm", nullptr, 20}});
  constexpr const char* metatable_name = "string_metatable";
  lua_newtable(lua);
  add_functions(lua, LUA_STRLIBNAME, functions);
  lua_pushliteral(lua, "");
  lua_getmetatable(lua, -1);
  lua_pushvalue(lua, -1);
  lua_setglobal(lua, metatable_name);
  add_functions(lua, metatable_name, arithmetic);
  lua_pushvalue(lua, -3);
  lua_setfield(lua, -2, "__index");
  lua_pop(lua, 2);
}

void push_utf8_library(lua_State* lua) {
  static constexpr auto functions = std::to_array<LibraryFunction>(
      {{"char", make_text, 10}, {"codepoint", nullptr, 2, true}, {"codes"}, {"len"}, {"offset"}});
  lua_newtable(lua);
  add_functions(lua, LUA_UTF8LIBNAME, functions);
  lua_getglobal(lua, LUA_UTF8LIBNAME);
  lua_getfield(lua, -1, "charpattern");
  lua_setfield(lua, -3, "charpattern");
  lua_pop(lua, 1);
}

}  // namespace sandpit::script::detail
