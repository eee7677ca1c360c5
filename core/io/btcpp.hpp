#pragma once

#include "sandpit/core/bt/source.hpp"
#include "sandpit/core/io/read_options.hpp"

/// The XML of BehaviorTree.CPP, versions 3 and 4. What sandpit does not run is kept in the `xml` of the tree
/// and of its nodes, and written back.
namespace sandpit::io {

class Xml;

bt::Source read_btcpp(const Xml& xml, const ReadOptions& options, Warnings& warnings);
/// `version` is 3 or 4; 0 is the one that the tree came in, or else 4. What is lost is named in `warnings`.
std::string btcpp_text(const bt::Source& source, int version, Warnings& warnings);
/// Whether their XML would be the same but for blanks, quotes, order and the like.
bool differ_only_in_layout(const bt::Source& a, const bt::Source& b);

/// Adds the missing subtrees, and the node models, that `options.tree_folders` have.
bt::Source with_parts_from_folders(bt::Source source, const ReadOptions& options, Warnings& warnings);
/// Those of its TreeNodesModel that are not built in.
std::vector<bt::Model> read_btcpp_models(const Xml& xml);
bool holds_only_models(const Xml& xml);
/// A file that holds only a TreeNodesModel.
std::string btcpp_models_text(const std::vector<bt::Model>& models);

struct FileText {
  std::string path;
  std::string text;
};
/// For a tree that was read as `before` from the XML file `options.path`: that file's new text, and that of
/// each other file whose trees have changed. Includes, and whatever else the files hold, stay. Throws
/// InputError.
std::vector<FileText> btcpp_texts_in_place(const bt::Source& now, const bt::Source& before,
                                           const ReadOptions& options, Warnings& warnings);
/// The files that it includes, or takes trees from. Throws InputError.
Names other_files_of(const bt::Source& source, const ReadOptions& options);

}  // namespace sandpit::io
