#include "sandpit/core/bt/edit.hpp"

#include <algorithm>
#include <utility>

namespace sandpit::bt {
namespace {

Address parent_of(const Address& address) { return {address.begin(), address.end() - 1}; }

template <class AnyNode, class Visitor>
void visit_from(AnyNode& node, const std::string& path, const Visitor& visit) {
  const Names steps = child_steps(node);  // Before a visit renames one.
  visit(node, path);
  for (std::size_t i = 0; i < steps.size(); ++i)
    visit_from(node.children[i], cat(path, "/", steps[i]), visit);
}

template <class AnySource, class Visitor>
void visit_all(AnySource& source, const Visitor& visit) {
  visit_from(source.root, "root", visit);
  for (auto& subtree : source.subtrees) visit_from(subtree.root, subtree.name, visit);
}

}  // namespace

const Node* node_at(const Node& root, const Address& address) {
  const Node* node = &root;
  for (const int child : address) {
    if (child < 0 || child >= std::ssize(node->children)) return nullptr;
    node = &node->children[child];
  }
  return node;
}

Node* node_at(Node& root, const Address& address) {
  return const_cast<Node*>(node_at(std::as_const(root), address));
}

std::string path_below(const Node& root, const Address& address) {
  std::string path;
  const Node* node = &root;
  for (const int child : address) {
    path += "/" + child_steps(*node)[child];
    node = &node->children[child];
  }
  return path;
}

bool is_within(const Address& inner, const Address& outer) {
  return inner.size() >= outer.size() && std::equal(outer.begin(), outer.end(), inner.begin());
}

Selection outermost(const Node& root, Selection selection) {
  std::ranges::sort(selection);
  Selection kept;
  for (Address& address : selection) {
    if (node_at(root, address) != nullptr && (kept.empty() || !is_within(address, kept.back())))
      kept.push_back(std::move(address));
  }
  return kept;
}

void for_each_node(const Source& source, const std::function<void(const Node&, const std::string&)>& visit) {
  visit_all(source, visit);
}
void change_each_node(Source& source, const std::function<void(Node&, const std::string&)>& visit) {
  visit_all(source, visit);
}

Node new_node(const NodeType& type) {
  Node node;
  change_type(node, type);
  return node;
}

void change_type(Node& node, const NodeType& type) {
  Value::Object params;
  for (const ParamSpec& spec : type.params) {
    const Value* old = node.param(spec.name);
    if (old != nullptr || spec.required)
      params.emplace_back(spec.name, old != nullptr ? *old : spec.default_value);
  }
  node.type = type.name;
  node.params = std::move(params);
  node.placeholder.clear();
  std::erase_if(node.xml, [](const auto& kept) { return kept.first == "tag"; });
}

std::vector<Node> copy_nodes(const Node& root, const Selection& selection) {
  std::vector<Node> copies;
  for (const Address& address : outermost(root, selection)) copies.push_back(*node_at(root, address));
  return copies;
}

void remove_nodes(Node& root, const Selection& selection) {
  const Selection targets = outermost(root, selection);
  for (std::size_t i = targets.size(); i-- > 0;) {  // From the last, so that the others keep their addresses.
    if (targets[i].empty()) {
      root = {"Sequence"};
      continue;
    }
    std::vector<Node>& siblings = node_at(root, parent_of(targets[i]))->children;
    siblings.erase(siblings.begin() + targets[i].back());
  }
}

Selection insert_nodes(Node& root, const Address& parent, int index, const std::vector<Node>& nodes) {
  std::vector<Node>& children = node_at(root, parent)->children;
  index = std::clamp(index, 0, static_cast<int>(children.size()));
  children.insert(children.begin() + index, nodes.begin(), nodes.end());
  Selection placed(nodes.size(), parent);
  for (Address& address : placed) address.push_back(index++);
  return placed;
}

Selection move_nodes(Node& root, const Selection& selection, Address parent, int index) {
  Selection moved = outermost(root, selection);
  if (std::ranges::any_of(moved, [&parent](const Address& address) { return is_within(parent, address); }))
    return moved;
  const std::vector<Node> nodes = copy_nodes(root, moved);
  // Taking nodes out shifts the later siblings of each, and the target may be one of those, or lie under one.
  Address target = std::move(parent);
  target.push_back(index);
  for (std::size_t i = moved.size(); i-- > 0;) {
    const std::size_t level = moved[i].size() - 1;
    if (level < target.size() && is_within(target, parent_of(moved[i])) && moved[i].back() < target[level])
      --target[level];
  }
  remove_nodes(root, moved);
  return insert_nodes(root, parent_of(target), target.back(), nodes);
}

void wrap_node(Node& node, const NodeType& type) {
  Node wrapper = new_node(type);
  wrapper.children.push_back(std::move(node));
  node = std::move(wrapper);
}

std::string extract_subtree(Source& source, std::string_view subtree, const Address& address) {
  Node& node = *node_at(*source.root_of(subtree), address);
  std::string name = node.label();
  for (int number = 2; name.empty() || name == "root" || source.root_of(name) != nullptr; ++number)
    name = cat(node.label(), number);
  Node extracted =
      std::exchange(node, {std::string(subtree_type), name, {{"autoremap", true}, {"tree", name}}});
  source.subtrees.push_back({name, std::move(extracted)});
  return name;
}

void rename_subtree(Source& source, const std::string& old_name, const std::string& name) {
  if (name == old_name) return;
  if (trim(name).empty() || name == "root" || source.root_of(name) != nullptr)
    throw InputError(cat(quote(name), " cannot name a subtree, or is taken"));
  for (Subtree& subtree : source.subtrees) {
    if (subtree.name == old_name) subtree.name = name;
  }
  for (Model& model : source.models) {
    if (model.kind == Model::Kind::subtree && model.name == old_name) model.name = name;
  }
  change_each_node(source, [&](Node& node, const std::string& /*path*/) {
    const auto tree = std::ranges::find(node.params, Value::Object::value_type("tree", old_name));
    if (node.type != subtree_type || tree == node.params.end()) return;
    tree->second = name;
    if (node.name == old_name) node.name = name;
  });
}

void declare_type(Source& source, const Model& model, const std::string& old_name) {
  if (trim(model.name).empty()) throw InputError("a type of node needs a name");
  if (model.name != old_name && source.model_of(model.name) != nullptr)
    throw InputError(cat("the type ", quote(model.name), " is declared already"));
  std::erase_if(source.models, [&old_name](const Model& old) { return old.name == old_name; });
  source.models.insert(std::ranges::lower_bound(source.models, model.name, {}, &Model::name), model);
  change_each_node(source, [&](Node& node, const std::string& /*path*/) {
    if (node.type == old_name && !node.placeholder.empty()) node.type = model.name;
  });
}

void change_to_model(Node& node, const Model& model) {
  Value::Object params;
  for (const Model::Port& port : model.ports) {
    if (const Value* old = node.param(port.name)) params.emplace_back(port.name, *old);
  }

  node.type = model.name;
  node.params = std::move(params);
  node.placeholder = first_guess(
      model.name, takes_children(model.kind) ? std::max<std::size_t>(node.children.size(), 1) : 0);
  std::erase_if(node.xml, [](const auto& kept) { return kept.first == "tag"; });
}

Model::Kind kind_of(const NodeType& type) {
  if (type.name == subtree_type) return Model::Kind::subtree;
  if (type.kind == Kind::leaf) return type.is_condition ? Model::Kind::condition : Model::Kind::action;
  return type.kind == Kind::decorator ? Model::Kind::decorator : Model::Kind::control;
}

Model::Kind kind_of(const Node& node, const Source& source, const Library& library) {
  if (const NodeType* type = node.placeholder.empty() ? library.find(node.type) : nullptr)
    return kind_of(*type);
  if (const Model* model = source.model_of(node.type)) return model->kind;
  const auto tag = std::ranges::find(node.xml, "tag", &Value::Object::value_type::first);
  const std::string word = tag != node.xml.end() ? lower_case(plain_text(tag->second)) : "";
  for (std::size_t i = 0; i < Model::kind_names.size(); ++i) {
    if (word.starts_with(Model::kind_names[i])) return static_cast<Model::Kind>(i);
  }
  return node.children.empty()       ? Model::Kind::action
         : node.children.size() == 1 ? Model::Kind::decorator
                                     : Model::Kind::control;
}

Model model_from_use(const std::string& type, const Source& source, const Library& library) {
  Model model{type};
  for_each_node(source, [&](const Node& node, const std::string& /*path*/) {
    if (node.type != type || node.placeholder.empty()) return;
    model.kind = std::max(model.kind, kind_of(node, source, library));
    for (const auto& param : node.params) {
      if (std::ranges::count(model.ports, param.first, &Model::Port::name) == 0)
        model.ports.push_back({param.first});
    }
  });
  return model;
}

std::map<std::string, std::string> paths_after(Source& source, const std::function<void()>& change) {
  // Each node carries its old path with it, last among what it keeps, under a name that XML cannot have.
  static const std::string mark = " old path";
  std::map<std::string, std::string> paths;
  change_each_node(source, [&paths](Node& node, const std::string& path) {
    node.xml.emplace_back(mark, path);
    paths[path];
  });
  change();
  change_each_node(source, [&paths](Node& node, const std::string& path) {
    if (node.xml.empty() || node.xml.back().first != mark) return;
    paths[node.xml.back().second.as_text()] = path;
    node.xml.pop_back();
  });
  return paths;
}

}  // namespace sandpit::bt
