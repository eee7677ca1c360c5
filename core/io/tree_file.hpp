#pragma once

#include "sandpit/core/bt/tree.hpp"

namespace sandpit::io {

inline constexpr std::string_view tree_format = "sandpit.tree";

/// Reads the bytes of a tree file. It checks the shape; only `bt::compile` knows the node types.
bt::Source parse_tree(std::string bytes, Warnings& warnings);
/// Throws InputError, with the node's path, unless `source` would run with `library`.
void check_tree(const bt::Source& source, const bt::Library& library, Warnings& warnings);
std::string tree_text(const bt::Source& source);

}  // namespace sandpit::io
