#pragma once

#include "sandpit/core/sim/catalog.hpp"

/// Changes to a document before it runs, as the command line, experiments and Python make them. Each throws
/// InputError.
namespace sandpit::sim {

// These three change how it starts, so it must not have been saved after tick 0.

/// Lays a preset over it. One that is a whole level replaces it.
void use_preset(Document& document, const Document& preset, std::string_view name);
void use_seed(Document& document, std::uint64_t seed);
void use_map(Document& document, Map map);

// At tick 0 these change how it starts. Later, each adds an event at its tick.

/// `value` is checked against what the scene and its newest scripts declare.
void use_param(Document& document, std::string_view name, const Value& value);
/// It may leave the scripts unable to load: `check_code` says so, once all have been given.
void use_script(Document& document, std::string_view name, const Value& text);
/// `tree` must have been checked.
void use_tree(Document& document, std::string_view name, const Value& tree);
/// `drives` is an agent's name, or empty.
void use_network(Document& document, std::string_view name, const Value& network, std::string_view drives);

/// That the newest scripts load, and the newest trees have all their leaves.
void check_code(const Document& document);

}  // namespace sandpit::sim
