#include "sandpit/core/script/detail/meter.hpp"

#include "sandpit/core/script/detail/metatables.hpp"
#include "sandpit/core/script/tokens.hpp"

namespace sandpit::script::detail {
namespace {

/// A prime, so that no loop keeps in step with the samples.
constexpr int instructions_a_sample = 97;

/// Whether it is plainly no long text.
bool is_short_literal(std::string_view token) {
  constexpr std::size_t longest = 100;
  if (is_name(token)) return token == "nil" || token == "true" || token == "false";
  const bool starts_value =
      std::isdigit(static_cast<unsigned char>(token[0])) != 0 || token[0] == '"' || token[0] == '\'';
  return starts_value && token.size() < longest;
}

/// An index compares too, since a key may be a text.
bool may_compare_texts(std::span<const Token> tokens, std::size_t place) {
  const auto at = [tokens](std::size_t i) { return i < tokens.size() ? tokens[i].text : ";"; };
  const std::string_view sign = at(place);
  const bool compares = sign == "==" || sign == "~=" || sign[0] == '<' || sign[0] == '>';
  if (!compares && sign != "[") return false;
  const bool goes_on = at(place + 2) == "." || at(place + 2) == "or" || at(place + 2) == "and";
  const bool is_with_literal =
      is_short_literal(at(place + 1)) && (compares ? at(place + 2) != "." : !goes_on);
  return !is_with_literal && at(place + 1) != "#";
}

/// How many dots in a row begin there.
std::size_t dots_at(std::span<const Token> tokens, std::size_t place) {
  std::size_t count = 0;
  while (place + count < tokens.size() && tokens[place + count].text == "." &&
         tokens[place + count].text.data() == tokens[place].text.data() + count)
    ++count;
  return count;
}

std::int64_t weight_of_running_line(lua_State* lua, lua_Debug& frame) {
  constexpr int most_registers = 255;
  constexpr int values_an_instruction = 8;
  const Vm& vm = Vm::of(lua);
  lua_getinfo(lua, "Sl", &frame);
  const std::optional<int> script = vm.script_of(frame);
  const bool is_known = script && static_cast<std::size_t>(frame.currentline) < vm.line_costs[*script].size();
  const LineCost line = is_known ? vm.line_costs[*script][frame.currentline] : LineCost();
  std::int64_t weight = line.weight;
  const std::size_t letters_an_instruction = vm.has_zero_bytes ? 2 : 1024;
  if (line.may_compare_texts) weight += static_cast<std::int64_t>(vm.heap.longest / letters_an_instruction);
  // Values that are being passed on lie above the function's registers.
  if (line.passes_varargs || lua_gettop(lua) > most_registers)
    weight += lua_gettop(lua) / values_an_instruction;
  return weight + vm.longest_inheritance / 4;
}

void take_sample(lua_State* lua, lua_Debug* frame) {
  Vm& vm = Vm::of(lua);
  try {
    vm.budget.charge(instructions_a_sample * weight_of_running_line(lua, *frame));
    charge_for_heap(lua);
    if (vm.heap.wants_collection()) collect_garbage(lua);
    return;
  } catch (const InputError& error) {
    lua_sethook(lua, take_sample, LUA_MASKCOUNT, 1);  // So that no `__close` runs on.
    lua_pushstring(lua, error.what());
  }
  lua_error(lua);
}

}  // namespace

std::vector<LineCost> line_costs_of(std::string_view source) {
  constexpr int instructions_a_join = 60;
  constexpr int least_with_joins = 8;
  constexpr int most_with_joins = 40;
  const std::vector<Token> tokens = tokens_of(source);
  std::vector<LineCost> lines(tokens.empty() ? 0 : tokens.back().line + 1);
  std::vector<int> joins(lines.size());
  std::vector<int> lengths(lines.size());
  for (std::size_t i = 0; i < tokens.size();) {
    const int line = tokens[i].line;
    const std::size_t dots = dots_at(tokens, i);
    ++lengths[line];
    if (dots == 2) ++joins[line];
    if (dots > 2) lines[line].passes_varargs = true;
    if (may_compare_texts(tokens, i)) lines[line].may_compare_texts = true;
    i += std::max<std::size_t>(dots, 1);
  }
  for (std::size_t line = 0; line < lines.size(); ++line) {
    if (joins[line] > 0)
      lines[line].weight =
          std::clamp(instructions_a_join * joins[line] / lengths[line], least_with_joins, most_with_joins);
  }
  return lines;
}

bool may_have_zero_bytes(std::string_view source) {
  for (std::size_t at = source.find('\\'); at != std::string_view::npos; at = source.find('\\', at + 2)) {
    const std::string_view escape = source.substr(at + 1);
    if (escape.starts_with('0') || escape.starts_with("x00") || escape.starts_with("u{0")) return true;
  }
  return source.find('\0') != std::string_view::npos;
}

void start_metering(lua_State* lua) { lua_sethook(lua, take_sample, LUA_MASKCOUNT, instructions_a_sample); }

void charge_for_heap(lua_State* lua) {
  constexpr int instructions_an_object = 20;
  constexpr int letters_an_instruction = 32;
  Vm& vm = Vm::of(lua);
  const Heap::Work work = std::exchange(vm.heap.work, {});
  vm.budget.charge(instructions_an_object * work.objects + work.letters / letters_an_instruction);
}

}  // namespace sandpit::script::detail
