#include <pugixml.hpp>

#include <cctype>
#include <map>
#include <set>

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/detail/btcpp_names.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/xml.hpp"

namespace sandpit::io {
namespace {

using namespace btcpp;

bool is_xml_name(std::string_view name) {
  const auto may_start = [](unsigned char letter) {
    return std::isalpha(letter) != 0 || letter == '_' || letter == ':' || letter >= 128;
  };
  const auto may_follow = [&](unsigned char letter) {
    return may_start(letter) || std::isdigit(letter) != 0 || letter == '-' || letter == '.';
  };
  return !name.empty() && may_start(name[0]) && std::ranges::all_of(name, may_follow);
}

/// What was kept of the file that a tree or a node came from.
struct Kept {
  Value value;

  std::string text(const char* key, std::string_view fallback = {}) const {
    return value.find(key) != nullptr ? value.text_at(key) : std::string(fallback);
  }
  Value::Array list(const char* key) const {
    return value.find(key) != nullptr ? value.at(key).as_array() : Value::Array();
  }
  Value::Object attributes() const {
    return value.find("attributes") != nullptr ? value.at("attributes").as_object() : Value::Object();
  }
};

void add_comment(pugi::xml_node parent, const std::string& text) {
  parent.append_child(pugi::node_comment).set_value(text.c_str());
}

void add_comments(pugi::xml_node parent, const Value::Array& comments) {
  for (const Value& comment : comments) add_comment(parent, comment.as_text());
}

void set(pugi::xml_node element, const std::string& name, const std::string& text) {
  if (!is_xml_name(name) || element.attribute(name.c_str()))
    throw InputError(cat("<", element.name(), "> cannot have ", quote(name), " as a further attribute"));
  if (std::ranges::any_of(text, [](char letter) {
        return letter >= 0 && letter < ' ' && letter != '\t' && letter != '\n' && letter != '\r';
      }))
    throw InputError(cat("XML cannot hold the control character in ", quote(text)));
  element.append_attribute(name.c_str()) = text.c_str();
}

void set_all(pugi::xml_node element, const Value::Object& attributes) {
  for (const auto& [name, value] : attributes) set(element, name, attribute_text(value));
}

class Writer {
 public:
  Writer(const bt::Source& source, int version) : source_(source), kept_{source.xml} {
    const bool came_as_3 = kept_.value.find("version") != nullptr && kept_.value.at("version") == Value(3);
    is_version_3_ = version == 0 ? came_as_3 : version == 3;
    keeps_version_ = is_version_3_ == came_as_3;
  }

  std::string write(Warnings& warnings) {
    pugi::xml_document document;
    add_comments(document, kept_.list("comments"));
    pugi::xml_node root = document.append_child("root");
    if (!is_version_3_) set(root, "BTCPP_format", "4");
    std::string main = kept_.text("main", "Main");
    // A subtree has the main tree's ID only if it is that tree.
    while (!main.empty() && source_.root_of(main) != nullptr && *source_.root_of(main) != source_.root)
      main += "_";
    if (!main.empty()) set(root, "main_tree_to_execute", main);
    set_all(root, kept_.attributes());
    write_blackboard(root);
    write_tree(root, main, source_.root);
    for (const bt::Subtree& subtree : source_.subtrees) {
      if (subtree.name != main) write_tree(root, subtree.name, subtree.root);
    }
    for (const Value& element : kept_.list("elements")) {
      const Xml checked(cat("<kept>", element.as_text(), "</kept>"));
      for (const pugi::xml_node part : checked.root()) root.append_copy(part);
    }
    write_own_models(root);
    warnings.insert(warnings.end(), losses_.begin(), losses_.end());
    return xml_text(document);
  }

 private:
  void write_blackboard(pugi::xml_node root) {
    if (source_.blackboard.empty()) return;
    std::string json = json_line(source_.blackboard);
    for (std::size_t at = 0; (at = json.find("--", at)) != std::string::npos;)
      json.replace(at, 1, "\\u002d");  // A comment cannot hold two.
    add_comment(root, cat(" ", blackboard_mark, " ", json, " "));
    losses_.insert("the blackboard's starting values are in a comment, which only sandpit reads");
  }

  void write_tree(pugi::xml_node root, const std::string& id, const bt::Node& top) {
    const pugi::xml_node element = root.append_child("BehaviorTree");
    const Value::Array trees = kept_.list("trees");
    const auto own = std::ranges::find_if(
        trees, [&id](const Value& attributes) { return Kept{attributes}.text("ID") == id; });
    set_all(element, own != trees.end() ? own->as_object()
                     : id.empty()       ? Value::Object()
                                        : Value::Object{{"ID", id}});
    write_node(element, top);
    add_comments(element, Kept{top.xml}.list("comments_after"));
  }

  void write_own_models(pugi::xml_node root) {
    if (own_types_.empty()) return;
    pugi::xml_node models = root.append_child("TreeNodesModel");
    set(models, own_mark, "true");
    Names names;
    for (const auto& [type, model] : own_types_) {
      pugi::xml_node entry = models.append_child(model.first);
      set(entry, "ID", names.emplace_back(type));
      for (const std::string& port : model.second) set(entry.append_child("input_port"), "name", port);
    }
    losses_.insert(cat("BehaviorTree.CPP has no ", join(names),
                       "; they are declared in TreeNodesModel, and a program must register them"));
  }

  static pugi::xml_node open(pugi::xml_node parent, const std::string& tag, const std::string& id,
                             const bt::Node& node) {
    const bool is_plain = tag.empty() && is_xml_name(id);
    const pugi::xml_node element = parent.append_child(is_plain           ? id.c_str()
                                                       : is_xml_name(tag) ? tag.c_str()
                                                                          : category_of(node));
    if (!is_plain) set(element, "ID", id);
    if (!node.name.empty()) set(element, "name", node.name);
    return element;
  }

  static const char* category_of(const bt::Node& node) {
    return node.children.empty() ? "Action" : node.children.size() == 1 ? "Decorator" : "Control";
  }

  void set_value(pugi::xml_node element, const std::string& name, const Value& value) {
    set(element, name, attribute_text(value));
    if (name != "output_key" && attribute_value(attribute_text(value)) != value)
      losses_.insert(cat("XML has only text, so the ", name, " ", value.describe(),
                         " may be read back as another type"));
  }

  pugi::xml_node write_subtree(pugi::xml_node parent, const bt::Node& node, const Kept& kept) {
    const auto is_remapping = [](const auto& param) {
      return param.first != "tree" && param.first != "autoremap";
    };
    const bool has_bare_keys = is_version_3_ && kept.value.find("bare_keys") != nullptr &&
                               std::ranges::all_of(node.params, [&](const auto& param) {
                                 return !is_remapping(param) || bt::key_in(param.second);
                               });
    const Value params = node.params;
    const pugi::xml_node element = open(parent, is_version_3_ && !has_bare_keys ? "SubTreePlus" : "SubTree",
                                        params.text_at("tree"), node);
    if (const Value* all = node.param("autoremap"))
      set(element,
          has_bare_keys   ? "__shared_blackboard"
          : is_version_3_ ? "__autoremap"
                          : "_autoremap",
          attribute_text(*all));
    for (const auto& param : node.params) {
      if (is_remapping(param))
        has_bare_keys ? set(element, param.first, *bt::key_in(param.second))
                      : set_value(element, param.first, param.second);
    }
    return element;
  }

  pugi::xml_node write_shared(pugi::xml_node parent, const bt::Node& node, const Kept& kept,
                              const Spelling& spelling) {
    const std::string usual = is_version_3_ ? spelling.version_3 : spelling.version_4;
    const pugi::xml_node element = open(
        parent, kept.text("tag"),
        keeps_version_ && spelling_of_theirs(kept.text("id")) == &spelling ? kept.text("id") : usual, node);
    if (is_version_3_ && (usual == "Sleep" || usual == "ParallelAll"))
      losses_.insert(cat("version 3 has no ", usual, ", so a program must register one"));
    Value params = node.params;
    // Theirs have no default for these.
    for (const ParamSpec& spec : standard_.find(node.type)->params) {
      if (params.find(spec.name) == nullptr &&
          (!node.type.starts_with("Parallel") || (is_version_3_ && spec.name == "success_count")))
        params.set(spec.name, spec.default_value);
    }
    for (const auto& [name, value] : params.as_object()) {
      const auto port =
          std::ranges::find(spelling.ports, name, [](const Port& one) { return std::string_view(one.ours); });
      if (port == spelling.ports.end() || (port->is_milliseconds && !value.is_number())) {
        set_value(element, name, value);
        losses_.insert(
            cat("BehaviorTree.CPP's ", usual, " has no port ", quote(name), ", so only sandpit reads that"));
        continue;
      }
      const Value theirs = port->is_milliseconds ? Value(std::round(value.as_number() * 1000)) : value;
      if (port->is_milliseconds && theirs.as_number() / 1000 != value.as_number())
        losses_.insert(cat(value.as_number(), " s is rounded to whole milliseconds"));
      if (usual == "Timeout" && theirs == Value(0))
        losses_.insert("a Timeout of 0 fails at once here, but never in BehaviorTree.CPP");
      set_value(element, is_version_3_ ? port->version_3 : port->version_4, theirs);
    }
    return element;
  }

  void write_node(pugi::xml_node parent, const bt::Node& node) {
    const Kept kept{node.xml};
    add_comments(parent, kept.list("comments"));
    const auto spelling = std::ranges::find(spellings(), node.type,
                                            [](const Spelling& one) { return std::string_view(one.ours); });
    pugi::xml_node element;
    if (!node.placeholder.empty()) {
      if (node.placeholder != first_guess(node.type, node.children.size()))
        add_comment(parent, cat(" ", placeholder_mark, " ", node.placeholder, " "));
      set_all(element = open(parent, kept.text("tag"), node.type, node), node.params);
    } else if (node.type == bt::subtree_type) {
      element = write_subtree(parent, node, kept);
    } else if (spelling != spellings().end()) {
      element = write_shared(parent, node, kept, *spelling);
    } else {
      element = open(parent, kept.text("tag"), node.type, node);
      const bt::NodeType* type = standard_.find(node.type);
      auto& [category, ports] = own_types_[node.type];
      category = type != nullptr && type->kind == bt::Kind::composite ? "Control" : category_of(node);
      for (const auto& [name, value] : node.params) set_value(element, *ports.insert(name).first, value);
    }
    set_all(element, kept.attributes());
    if (node.disabled) element.remove_attribute("_skipIf");
    if (node.disabled) set(element, "_skipIf", "true");
    if (is_version_3_ && element.attribute("_skipIf"))
      losses_.insert("version 3 has no _skipIf, so only sandpit reads that");
    for (const bt::Node& child : node.children) write_node(element, child);
    add_comments(element, kept.list("last_comments"));
  }

  const bt::Source& source_;
  const Kept kept_;
  const bt::Library standard_ = bt::Library::standard();
  bool is_version_3_ = false;
  bool keeps_version_ = true;
  std::map<std::string, std::pair<const char*, std::set<std::string>>>
      own_types_;  ///< Their category and ports.
  std::set<std::string> losses_;
};

}  // namespace

std::string btcpp_text(const bt::Source& source, int version, Warnings& warnings) {
  return Writer(source, version).write(warnings);
}

}  // namespace sandpit::io
