#pragma once

#include <optional>
#include <span>

#include "sandpit/core/sim/scene_info.hpp"

/// Names and help for a script that is being typed, from the words that its scene declares.
namespace sandpit::app::editor {

struct Suggestion {
  std::string name;
  std::string usage;  ///< These two are empty for a keyword, and for a name of the script's own.
  std::string help;
};

/// For the name that ends at `place`, which may be empty after a dot or a colon. The likeliest come first.
/// There are none in a text or a comment.
std::vector<Suggestion> suggestions_at(std::string_view source, std::size_t place,
                                       std::span<const sim::ScriptWord> words);

/// On the declared name that touches `place`.
std::optional<Suggestion> help_on_name(std::string_view source, std::size_t place,
                                       std::span<const sim::ScriptWord> words);
/// On the declared function whose arguments `place` is among.
std::optional<Suggestion> help_on_call(std::string_view source, std::size_t place,
                                       std::span<const sim::ScriptWord> words);

}  // namespace sandpit::app::editor
