#pragma once

#include "sandpit/core/bt/tree.hpp"
#include "sandpit/core/io/read_options.hpp"

namespace sandpit::io {

inline constexpr std::string_view tree_format = "sandpit.tree";

/// Reads the bytes of a tree file. It checks the shape; only `bt::compile` knows the node types.
bt::Source parse_tree(std::string bytes, Warnings& warnings, const ReadOptions& options = {});
/// Throws InputError, with the node's path, unless `source` would run with `library`.
void check_tree(const bt::Source& source, const bt::Library& library, Warnings& warnings);
std::string tree_text(const bt::Source& source);
/// Throws InputError if it is too large or too deep with its subtrees, or they form a cycle.
void check_tree_limits(const bt::Source& source);

inline const Names tree_extensions{".json", ".xml"};
/// In the format of the extension; see `btcpp_text` for the version. What is lost is named in `warnings`.
void save_tree(const bt::Source& source, const std::string& path, Warnings& warnings, int btcpp_version = 0);

}  // namespace sandpit::io
