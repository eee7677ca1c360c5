#include "app/editor/model/completion.hpp"

#include <algorithm>
#include <array>

#include "app/editor/model/lua_syntax.hpp"
#include "sandpit/core/script/tokens.hpp"

namespace sandpit::app::editor {
namespace {

/// What stands before a name, as "agent" and ':' do in "agent:face".
struct Receiver {
  std::string_view name;
  char sign = 0;  ///< 0 if the name stands alone.
};

Receiver receiver_before(std::string_view source, std::size_t start) {
  const char sign = start > 0 ? source[start - 1] : ' ';
  const bool is_joining = start > 1 && source.substr(start - 2, 2) == "..";
  if ((sign != '.' && sign != ':') || is_joining) return {};
  const std::size_t from = name_start(source, start - 1);
  return {source.substr(from, start - 1 - from), sign};
}

/// The only objects that a script holds under names of its own are agents, so any other name is taken for
/// one.
bool is_member_of(const sim::ScriptWord& word, Receiver receiver, std::span<const sim::ScriptWord> words) {
  constexpr auto plain_tables =
      std::to_array<std::string_view>({"math", "string", "table", "memory", "params"});
  if (receiver.sign == 0 || word.name == "*" || word.is_method() != (receiver.sign == ':')) return false;
  if (std::ranges::find(plain_tables, receiver.name) != plain_tables.end()) return false;
  const bool is_declared = !receiver.name.empty() &&
                           std::ranges::find(words, receiver.name, &sim::ScriptWord::owner) != words.end();
  return word.owner == (is_declared ? receiver.name : "agent");
}

Suggestion suggestion_for(const sim::ScriptWord& word) {
  return {std::string(word.name), word.usage(), std::string(word.help)};
}

/// Those that the script uses elsewhere in the same way: alone, or after the same receiver.
void add_own_names(std::string_view source, std::size_t start, Receiver receiver,
                   std::vector<Suggestion>& all) {
  for (const script::Token& token : script::tokens_of(source)) {
    const auto place = static_cast<std::size_t>(token.text.data() - source.data());
    if (place == start || !script::is_name(token.text)) continue;
    const Receiver other = receiver_before(source, place);
    if (other.sign == receiver.sign && other.name == receiver.name) all.push_back({std::string(token.text)});
  }
}

/// The same as at the end of a name that is begun there.
bool is_in_code(std::string_view source, std::size_t place) {
  const Syntax syntax = syntax_of(cat(source.substr(0, place), "x")).back();
  const bool is_in_number = place > 0 && syntax_of(source.substr(0, place)).back() == Syntax::number;
  return syntax != Syntax::comment && syntax != Syntax::text && !is_in_number;
}

}  // namespace

std::vector<Suggestion> suggestions_at(std::string_view source, std::size_t place,
                                       std::span<const sim::ScriptWord> words) {
  if (!is_in_code(source, place)) return {};
  const std::size_t start = name_start(source, place);
  const std::string_view typed = source.substr(start, place - start);
  const Receiver receiver = receiver_before(source, start);
  std::vector<Suggestion> all;
  for (const sim::ScriptWord& word : words) {
    if (is_member_of(word, receiver, words)) all.push_back(suggestion_for(word));
    if (receiver.sign == 0 && !word.owner.empty()) all.push_back({std::string(word.owner)});
  }
  add_own_names(source, start, receiver, all);
  if (receiver.sign == 0) {
    for (const std::string_view keyword : lua_keywords()) all.push_back({std::string(keyword)});
  }
  // Among a receiver's few members, a part from the middle of a name will do.
  std::erase_if(all, [&](const Suggestion& one) {
    return receiver.sign == 0 ? !one.name.starts_with(typed) : one.name.find(typed) == std::string::npos;
  });
  std::ranges::stable_sort(all, {}, [typed](const Suggestion& one) {
    return std::pair(!one.name.starts_with(typed), std::string_view(one.name));
  });
  const auto repeats = std::ranges::unique(all, {}, &Suggestion::name);
  all.erase(repeats.begin(), repeats.end());
  return all;
}

std::optional<Suggestion> help_on_name(std::string_view source, std::size_t place,
                                       std::span<const sim::ScriptWord> words) {
  const std::size_t start = name_start(source, place);
  const std::string_view name = source.substr(start, name_end(source, place) - start);
  const Receiver receiver = receiver_before(source, start);
  for (const sim::ScriptWord& word : words) {
    if (word.name == name && is_member_of(word, receiver, words)) return suggestion_for(word);
  }
  return std::nullopt;
}

std::optional<Suggestion> help_on_call(std::string_view source, std::size_t place,
                                       std::span<const sim::ScriptWord> words) {
  const std::optional<std::size_t> bracket = open_block_at(source.substr(0, place));
  if (!bracket || is_name_letter(source[*bracket])) return std::nullopt;
  return help_on_name(source, *bracket, words);
}

}  // namespace sandpit::app::editor
