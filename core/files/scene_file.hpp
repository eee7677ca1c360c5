#pragma once

#include "sandpit/core/files/catalog.hpp"

namespace sandpit::sim {

inline constexpr std::string_view scene_format = "sandpit.scene";

/// Takes a file of any version. A saved state must match its checksum and the scene's own checks, and
/// whatever else has been edited by hand takes effect. Throws InputError, naming the place.
Document read_scene(Value file, const Catalog& catalog, Warnings& warnings);
/// The same for the content of the file at `path`, which may also be marks on a recording that it names.
Document read_scene_at(const std::string& path, Value file, const Catalog& catalog, Warnings& warnings);
Value scene_value(const Document& document);
/// The same in the layout of version 1, which no later version changes: so it serves to tell documents apart.
Value plain_scene_value(const Document& document);
void save_scene(const Document& document, const std::string& path);

}  // namespace sandpit::sim
