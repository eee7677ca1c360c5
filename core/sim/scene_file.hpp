#pragma once

#include "sandpit/core/sim/catalog.hpp"

namespace sandpit::sim {

inline constexpr std::string_view scene_format = "sandpit.scene";

/// Throws InputError, naming the place. A saved state must match its checksum and the scene's own checks.
Document read_scene(const Value& file, const Catalog& catalog, Warnings& warnings);
/// The same for the content of the file at `path`, which may also be marks on a recording that it names.
Document read_scene_at(const std::string& path, const Value& file, const Catalog& catalog,
                       Warnings& warnings);
Value scene_value(const Document& document);
void save_scene(const Document& document, const std::string& path);

}  // namespace sandpit::sim
