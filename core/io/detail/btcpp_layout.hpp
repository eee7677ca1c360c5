#pragma once

#include "sandpit/core/bt/source.hpp"
#include "sandpit/core/io/detail/btcpp_files.hpp"
#include "sandpit/core/io/detail/xml_layout.hpp"

/// Keeps how a tree's XML was laid out, under this key of the `xml` of the tree and of its nodes, and lays an
/// export out likewise. What sandpit would have written in the same way is not kept.
namespace sandpit::io::btcpp {

inline constexpr const char* layout_key = "layout";

/// For a tree that has just been read.
void keep_node_layouts(bt::Node& root, const Files::TreeAt& tree, const detail::XmlStyle& style);
/// `comments` are those that have been written for the node: before it, at its end, and after it.
void apply_node_layout(const bt::Node& node, pugi::xml_node element,
                       const std::vector<pugi::xml_node>& comments, detail::XmlDraft& draft);

/// Of a file's style, its <root>, and the order of what that holds. `rewritten_root` is as for
/// `XmlLayout::of`, and `is_kept` says which children besides the trees the writer will be given.
Value layout_of_file(const Files& files, const std::string& main, pugi::xml_node rewritten_root,
                     const std::function<bool(pugi::xml_node)>& is_kept);
/// `others` are the children of `root` that `is_kept` chose.
void apply_file_layout(const Value& layout, pugi::xml_node root, const std::vector<pugi::xml_node>& others,
                       detail::XmlDraft& draft);

}  // namespace sandpit::io::btcpp
