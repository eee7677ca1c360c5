#include "sandpit/core/bt/source.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "sandpit/core/bt/node_type.hpp"

namespace sandpit::bt {
namespace {

Value::Object read_conditions(const Value& scripts) {
  for (const auto& [name, script] : scripts.as_object()) {
    index_of_name("condition", name, condition_names);
    at_place(name, [&text = script] { text.as_text(); });
  }
  return scripts.as_object();
}

class Reader {
 public:
  explicit Reader(Warnings& warnings) : warnings_(warnings) {}

  Node read(const Value& value, const std::string& path, int depth = 1) {
    if (depth > max_depth)
      throw InputError(cat(path.substr(0, 80), "...: the tree is past the limit of ", max_depth, " levels"));
    if (++nodes_ > max_nodes) throw InputError(cat("the tree is past the limit of ", max_nodes, " nodes"));
    Node node;
    const Value::Array* children = at_place(path, warnings_, [&] { return read_own(value, node); });
    for (std::size_t i = 0; children != nullptr && i < children->size(); ++i) {
      node.children.push_back(read((*children)[i], cat(path, "/children[", i, "]"), depth + 1));
    }
    return node;
  }

 private:
  const Value::Array* read_own(const Value& value, Node& node) {
    value.warn_of_unknown_keys(
        {"type", "name", "params", "children", "disabled", "placeholder", "xml", "conditions"}, warnings_);
    node.type = value.text_at("type");
    if (value.find("name") != nullptr) node.name = value.text_at("name");
    if (value.find("params") != nullptr)
      node.params = value.read("params", [](const Value& v) { return v.as_object(); });
    if (value.find("disabled") != nullptr)
      node.disabled = value.read("disabled", [](const Value& v) { return v.as_bool(); });
    if (value.find("placeholder") != nullptr) node.placeholder = value.text_at("placeholder");
    if (!node.placeholder.empty() && !is_placeholder_setting(node.placeholder))
      throw InputError(
          cat(R"(placeholder: expected "sequence", "fallback", or the letters R, S and F, found )",
              quote(node.placeholder)));
    if (value.find("xml") != nullptr)
      node.xml = value.read("xml", [](const Value& v) { return v.as_object(); });
    if (value.find("conditions") != nullptr) node.conditions = value.read("conditions", read_conditions);
    return value.find("children") == nullptr
               ? nullptr
               : value.read("children", [](const Value& v) { return &v.as_array(); });
  }

  Warnings& warnings_;
  int nodes_ = 0;
};

/// So that the order of keys in a file changes neither a hash nor a diff.
Value::Object sorted(Value::Object members) {
  std::ranges::sort(members, {}, &Value::Object::value_type::first);
  return members;
}

}  // namespace

const Value* Node::param(std::string_view key) const {
  const auto found = std::ranges::find(params, key, &Value::Object::value_type::first);
  return found == params.end() ? nullptr : &found->second;
}

const Node* Source::root_of(std::string_view subtree) const {
  if (subtree.empty()) return &root;
  const auto found = std::ranges::find(subtrees, subtree, &Subtree::name);
  return found == subtrees.end() ? nullptr : &found->root;
}

Node* Source::root_of(std::string_view subtree) {
  return const_cast<Node*>(std::as_const(*this).root_of(subtree));
}

const Model* Source::model_of(std::string_view type) const {
  const auto found = std::ranges::find(models, type, &Model::name);
  return found == models.end() ? nullptr : &*found;
}

bool is_placeholder_setting(std::string_view text) {
  return text == "sequence" || text == "fallback" ||
         (!text.empty() && text.find_first_not_of("RSF") == std::string_view::npos);
}

std::string first_guess(std::string_view type, std::size_t children) {
  if (children == 0) return "S";
  const auto has = [type](const char* part) { return contains_ignoring_case(type, part); };
  return children > 1 && (has("fallback") || has("selector") || has("recovery") || has("roundrobin"))
             ? "fallback"
             : "sequence";
}

bool is_left_out(const Node& node) {
  return node.disabled || (node.conditions.empty() && !node.children.empty() &&
                           std::ranges::all_of(node.children, is_left_out));
}

Node node_from_value(const Value& value, Warnings& warnings) { return Reader(warnings).read(value, "node"); }

Value node_value(const Node& node) {
  Value value = Value::Object{{"type", node.type}};
  if (!node.name.empty()) value.set("name", node.name);
  if (node.disabled) value.set("disabled", true);
  if (!node.placeholder.empty()) value.set("placeholder", node.placeholder);
  if (!node.params.empty()) value.set("params", sorted(node.params));
  if (!node.conditions.empty()) value.set("conditions", sorted(node.conditions));
  if (!node.xml.empty()) value.set("xml", sorted(node.xml));
  Value children;
  for (const Node& child : node.children) children.push(node_value(child));
  if (!children.is_null()) value.set("children", std::move(children));
  return value;
}

Source Source::from_value(const Value& value, Warnings& warnings) {
  value.warn_of_unknown_keys(
      {"format", "version", "root", "subtrees", "blackboard", "xml", "models", "loose_keys"}, warnings);
  const auto members = [&value](const char* key) {
    return value.find(key) == nullptr ? Value::Object()
                                      : sorted(value.read(key, [](const Value& v) { return v.as_object(); }));
  };
  Reader reader(warnings);
  Source source{.root = reader.read(value.at("root"), "root"),
                .blackboard = members("blackboard"),
                .xml = members("xml")};
  if (value.find("loose_keys") != nullptr)
    source.has_loose_keys = value.read("loose_keys", [](const Value& flag) { return flag.as_bool(); });
  for (const auto& [name, root] : members("subtrees")) {
    if (name.empty() || name == "root")
      throw InputError(cat("subtrees: ", quote(name), " cannot name a subtree"));
    source.subtrees.push_back({name, reader.read(root, name)});
  }
  for (const auto& [name, model] : members("models"))
    source.models.push_back(at_place(cat("models: ", name), warnings, [&, &id = name, &given = model] {
      return Model::from_value(id, given, warnings);
    }));
  return source;
}

Value Source::to_value() const {
  Value value = Value::Object();
  if (!blackboard.empty()) value.set("blackboard", sorted(blackboard));
  if (has_loose_keys) value.set("loose_keys", true);
  value.set("root", node_value(root));
  Value::Object others;
  for (const Subtree& subtree : subtrees) others.emplace_back(subtree.name, node_value(subtree.root));
  if (!others.empty()) value.set("subtrees", sorted(std::move(others)));
  Value::Object declared;
  for (const Model& model : models) declared.emplace_back(model.name, model.to_value());
  if (!declared.empty()) value.set("models", sorted(std::move(declared)));
  if (!xml.empty()) value.set("xml", sorted(xml));
  return value;
}

Names child_steps(const Node& parent) {
  std::map<std::string_view, int> seen;
  Names steps;
  for (const Node& child : parent.children) {
    const int count = ++seen[child.label()];
    steps.push_back(count == 1 ? child.label() : cat(child.label(), "[", count, "]"));
  }
  return steps;
}

}  // namespace sandpit::bt
