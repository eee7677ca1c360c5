#pragma once

#include <map>

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/bt/source.hpp"

/// What a tree editor does. Each function works within one root: the main tree's or a subtree's.
namespace sandpit::bt {

/// Child numbers from the root down; empty for the root.
using Address = std::vector<int>;
using Selection = std::vector<Address>;

/// Null if there is no such node.
const Node* node_at(const Node& root, const Address& address);
Node* node_at(Node& root, const Address& address);
/// The rest of its path after the root's, such as "/Patrol/Wait".
std::string path_below(const Node& root, const Address& address);
bool is_within(const Address& inner, const Address& outer);
/// In tree order, without those that are gone or lie inside another.
Selection outermost(const Node& root, Selection selection);

/// Parents first, through the main tree and then each subtree.
void for_each_node(const Source& source,
                   const std::function<void(const Node&, const std::string& path)>& visit);
void change_each_node(Source& source, const std::function<void(Node&, const std::string& path)>& visit);

/// With its required parameters at their defaults.
Node new_node(const NodeType& type);
/// Keeps the name, the children, and the parameters that the new type has too.
void change_type(Node& node, const NodeType& type);

std::vector<Node> copy_nodes(const Node& root, const Selection& selection);
/// The root cannot go, so it becomes an empty Sequence.
void remove_nodes(Node& root, const Selection& selection);
/// These return where the nodes now are.
Selection insert_nodes(Node& root, const Address& parent, int index, const std::vector<Node>& nodes);
/// `index` counts the children as they are before the move. A move into itself changes nothing.
Selection move_nodes(Node& root, const Selection& selection, Address parent, int index);
void wrap_node(Node& node, const NodeType& type);
/// Moves the node to a new subtree, which shares its parent's keys, and returns that subtree's name.
std::string extract_subtree(Source& source, std::string_view subtree, const Address& address);
/// With the SubTree nodes that run it, and its model. Throws InputError if `name` is taken.
void rename_subtree(Source& source, const std::string& old_name, const std::string& name);

/// Adds it, or replaces the one called `old_name`, whose nodes then take its name. Throws InputError if that
/// is taken.
void declare_type(Source& source, const Model& model, const std::string& old_name = "");
/// Makes it a placeholder of that declared type. It keeps its name, its children, and the ports that the type
/// has too.
void change_to_model(Node& node, const Model& model);

/// Of a placeholder whose type is not declared, it is a guess.
Model::Kind kind_of(const Node& node, const Source& source, const Library& library);
Model::Kind kind_of(const NodeType& type);
inline bool takes_children(Model::Kind kind) {
  return kind == Model::Kind::control || kind == Model::Kind::decorator;
}
/// A declaration that fits the placeholders of that type.
Model model_from_use(const std::string& type, const Source& source, const Library& library);

/// Runs `change`, and returns for the path of each node that was there the path that it has now; an empty one
/// if it has gone.
std::map<std::string, std::string> paths_after(Source& source, const std::function<void()>& change);

}  // namespace sandpit::bt
