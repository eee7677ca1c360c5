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

}  // namespace sandpit::io
