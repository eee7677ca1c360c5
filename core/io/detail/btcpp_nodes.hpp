#pragma once

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/bt/source.hpp"
#include "sandpit/core/io/detail/btcpp_files.hpp"

namespace sandpit::io::btcpp {

/// Throws InputError for one that is given twice.
Value::Object attributes_of(const Xml& xml, pugi::xml_node element);

/// Turns the elements of trees into nodes, and remembers what it could not make run.
class NodeReader {
 public:
  /// Null is the standard library.
  NodeReader(Files& files, const bt::Library* library)
      : files_(files), library_(library != nullptr ? *library : standard_) {}

  /// It fetches the subtrees that this needs. Throws InputError.
  bt::Node read(const Files::TreeAt& tree);
  const bt::Library& library() const { return library_; }
  bool is_used(const std::string& tree) const { return used_.contains(tree); }
  /// Those of our own types that are used, but not declared as ours.
  const std::set<std::string>& undeclared_types() const { return undeclared_types_; }
  void note_unrun(std::string what) { unrun_.insert(std::move(what)); }
  void add_warnings(Warnings& warnings) const;

 private:
  void read_children(pugi::xml_node parent, bt::Node& node, int depth);
  bt::Node read_node(pugi::xml_node element, int depth);
  void read_subtree(bt::Node& node, const std::string& tag, Value::Object& attributes);
  /// Changes nothing unless it is a node that we run, with the ports that it needs.
  bool read_known(bt::Node& node, Value::Object& attributes);
  void read_unknown(bt::Node& node, bool is_subtree, Value::Object& attributes);

  Files& files_;
  const bt::Library standard_ = bt::Library::standard();
  const bt::Library& library_;
  Files::TreeAt tree_;  ///< That is being read.
  int nodes_ = 0;
  std::set<std::string> used_;
  std::set<std::string> undeclared_types_;
  std::set<std::string> unknown_;
  std::set<std::string> guessed_;
  std::set<std::string> unrun_;
};

}  // namespace sandpit::io::btcpp
