#pragma once

#include <set>
#include <string>

namespace sandpit::io {

class Xml;

/// What an XML file is, told without reading the files that it names.
struct XmlSummary {
  std::string top_element;
  std::set<std::string> own_trees;      ///< The IDs of its BehaviorTree.CPP trees.
  std::set<std::string> missing_trees;  ///< Those that it calls as subtrees, and does not have.

  static XmlSummary of(const Xml& xml);
};

}  // namespace sandpit::io
