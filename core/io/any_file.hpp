#pragma once

#include <variant>

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/bt/source.hpp"
#include "sandpit/core/io/read_options.hpp"

namespace sandpit::io {

/// A Moving AI scenario, which is read together with its map.
struct ScenarioText {};

/// A Value is another of our JSON files, such as a scene.
using Content = std::variant<Map, bt::Source, Value, ScenarioText>;

/// Tells the format by content, and reads it. Throws InputError.
Content parse_any(std::string bytes, Warnings& warnings, const ReadOptions& options = {});
/// "a map", "a tree" and so on.
std::string kind_of(const Content& content);

}  // namespace sandpit::io
