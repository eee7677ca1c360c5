#include <pugixml.hpp>

#include <map>
#include <set>

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/detail/btcpp_checks.hpp"
#include "sandpit/core/io/detail/btcpp_models.hpp"
#include "sandpit/core/io/detail/btcpp_names.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/xml.hpp"

namespace sandpit::io {
namespace {

using namespace btcpp;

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

void set_all(pugi::xml_node element, const Value::Object& attributes) {
  for (const auto& [name, value] : attributes) add_attribute(element, name, attribute_text(value));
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
    if (!is_version_3_) add_attribute(root, "BTCPP_format", "4");
    std::string main = kept_.text("main", "Main");
    // A subtree has the main tree's ID only if it is that tree.
    while (!main.empty() && source_.root_of(main) != nullptr && *source_.root_of(main) != source_.root)
      main += "_";
    if (!main.empty()) add_attribute(root, "main_tree_to_execute", main);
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
    write_models(root);
    if (!nav2_types_.empty())
      losses_.insert(cat("BehaviorTree.CPP has ", join({nav2_types_.begin(), nav2_types_.end()}),
                         " only where Nav2 registers them"));
    for (const std::string& difference : differences_in(source_, main)) losses_.insert(difference);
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

  /// Their library takes only one list.
  static pugi::xml_node merged_models(pugi::xml_node root) {
    pugi::xml_node list = root.child(models_tag);
    while (const pugi::xml_node further = list.next_sibling(models_tag)) {
      for (const pugi::xml_node entry : further) list.append_copy(entry);
      root.remove_child(further);
    }
    return list ? list : root.append_child(models_tag);
  }

  bool is_listed(const char* key, const std::string& model) const {
    return std::ranges::count(kept_.list(key), Value(model)) > 0;
  }

  /// An entry that was read stays letter for letter, unless its model has been changed or removed since.
  void write_models(pugi::xml_node root) {
    pugi::xml_node list = merged_models(root);

    std::set<std::string> written;
    for (const pugi::xml_node entry : std::vector<pugi::xml_node>(list.begin(), list.end())) {
      const std::optional<bt::Model> old = model_from(entry);
      if (!old) continue;
      const bt::Model* model = source_.model_of(old->name);
      const bool is_outdated = model != nullptr ? *model != *old : is_listed(read_models_key, old->name);
      if (is_outdated || is_own_model(entry) || !written.insert(old->name).second) list.remove_child(entry);
    }
    for (const bt::Model& model : source_.models) {
      const bool is_needless =
          is_listed(borrowed_models_key, model.name) && !used_types_.contains(model.name);
      if (!written.contains(model.name) && !is_needless) write_model(list.append_child("Action"), model);
    }
    write_own_models(list);
    if (!list.first_child()) root.remove_child(list);
  }

  void write_own_models(pugi::xml_node list) {
    if (own_types_.empty()) return;
    const bool has_only_these = !list.first_child();
    if (has_only_these) add_attribute(list, own_mark, "true");
    Names names;
    for (const auto& [type, model] : own_types_) {
      pugi::xml_node entry = list.append_child(model.first);
      add_attribute(entry, "ID", names.emplace_back(type));
      if (!has_only_these) add_attribute(entry, own_mark, "true");
      for (const std::string& port : model.second)
        add_attribute(entry.append_child("input_port"), "name", port);
    }
    losses_.insert(cat("BehaviorTree.CPP has no ", join(names),
                       names.size() == 1
                           ? "; it is declared in TreeNodesModel, and a program must register it"
                           : "; they are declared in TreeNodesModel, and a program must register them"));
  }

  static pugi::xml_node open(pugi::xml_node parent, const std::string& tag, const std::string& id,
                             const bt::Node& node) {
    const bool is_plain = tag.empty() && is_xml_name(id);
    const pugi::xml_node element = parent.append_child(is_plain           ? id.c_str()
                                                       : is_xml_name(tag) ? tag.c_str()
                                                                          : category_of(node));
    if (!is_plain) add_attribute(element, "ID", id);
    if (!node.name.empty()) add_attribute(element, "name", node.name);
    return element;
  }

  static const char* category_of(const bt::Node& node) {
    return node.children.empty() ? "Action" : node.children.size() == 1 ? "Decorator" : "Control";
  }

  void set_value(pugi::xml_node element, const std::string& name, const Value& value,
                 bool is_read_as_json = false) {
    add_attribute(element, name, attribute_text(value));
    if (attribute_value(attribute_text(value)) != value && !is_read_as_json)
      losses_.insert(cat("XML has only text, so the ", name,
                         value.is_array() || value.is_object() ? "" : " " + value.describe(),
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
    const std::string id = Value(node.params).text_at("tree");
    used_types_.insert(id);
    const pugi::xml_node element =
        open(parent, is_version_3_ && !has_bare_keys ? "SubTreePlus" : "SubTree", id, node);
    if (const Value* all = node.param("autoremap"))
      add_attribute(element,
                    has_bare_keys   ? "__shared_blackboard"
                    : is_version_3_ ? "__autoremap"
                                    : "_autoremap",
                    attribute_text(*all));
    for (const auto& param : node.params) {
      if (is_remapping(param))
        has_bare_keys ? add_attribute(element, param.first, *bt::key_in(param.second))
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
    if (is_version_3_ && spelling.origin == Origin::version_4)
      losses_.insert(cat("version 3 has no ", usual, ", so a program must register one"));
    if (spelling.origin == Origin::nav2) nav2_types_.insert(usual);
    Value params = node.params;
    // Theirs have no default for these.
    for (const ParamSpec& spec : standard_.find(node.type)->params) {
      if (params.find(spec.name) == nullptr &&
          (spec.required || (is_version_3_ && spec.name == "success_count")))
        params.set(spec.name, spec.default_value);
    }
    for (const auto& [name, value] : params.as_object()) write_port(element, node, spelling, name, value);
    return element;
  }

  void write_port(pugi::xml_node element, const bt::Node& node, const Spelling& spelling,
                  const std::string& name, const Value& value) {
    const Port* port = spelling.port(name);
    const std::string theirs = port == nullptr ? name : is_version_3_ ? port->version_3 : port->version_4;
    if (name == "unit" && spelling.port("seconds") != nullptr) return;
    if (port != nullptr && port->is_milliseconds) return write_time(element, node, theirs, value);
    if (std::ranges::count(standard_.find(node.type)->params, name, &ParamSpec::name) == 0)
      losses_.insert(cat("BehaviorTree.CPP's ", spelling.version_4, " has no port ", quote(name),
                         ", so only sandpit reads that"));
    const std::optional<std::string> key = bt::key_in(value);
    if (name == "key" || name == "code" || name == "if")
      return add_attribute(element, theirs, key.value_or(attribute_text(value)));
    set_value(element, theirs, key == "=" ? Value(cat("{", name, "}")) : value);
  }

  void write_time(pugi::xml_node element, const bt::Node& node, const std::string& port, const Value& time) {
    const bool is_in_seconds = node.param("unit") == nullptr || *node.param("unit") != Value("ms");
    if (!time.is_number() && is_in_seconds) {
      losses_.insert(cat(quote(node.label()),
                         " reads seconds from a key, but BehaviorTree.CPP has only milliseconds, so it will "
                         "refuse that port"));
      return set_value(element, "seconds", time);
    }
    if (!time.is_number())
      return set_value(element, port, bt::key_in(time) == "=" ? Value("{seconds}") : time);
    const double per_unit = is_in_seconds ? 1000 : 1;
    const double whole = std::round(time.as_number() * per_unit);
    if (whole / per_unit != time.as_number())
      losses_.insert(cat(quote(node.label()), ": ", time.as_number(), is_in_seconds ? " s" : " ms",
                         " is rounded to whole milliseconds"));
    if (node.type == "Timeout" && whole == 0 && is_in_seconds)
      losses_.insert(
          cat(quote(node.label()), ": a Timeout of 0 fails at once here, but never in BehaviorTree.CPP"));
    add_attribute(element, port, fixed_text(whole, 0));
  }

  void write_conditions(pugi::xml_node element, const bt::Node& node) {
    Value conditions = node.conditions;
    if (node.disabled) {
      // Theirs tests these first.
      for (const char* name : {"_failureIf", "_successIf", "_skipIf"}) {
        if (conditions.find(name) != nullptr || element.attribute(name))
          losses_.insert(cat(quote(node.label()), " is disabled, so its ", name, " is left out"));
        conditions.erase(name);
        element.remove_attribute(name);
      }
      conditions.set("_skipIf", "true");
    }
    for (const auto& [name, script] : conditions.as_object()) {
      element.remove_attribute(name.c_str());
      add_attribute(element, name, attribute_text(script));
      if (is_version_3_)
        losses_.insert(
            cat("version 3 has no ", name, ", so only sandpit reads that of ", quote(node.label())));
    }
  }

  void write_node(pugi::xml_node parent, const bt::Node& node) {
    const Kept kept{node.xml};
    add_comments(parent, kept.list("comments"));
    const Spelling* spelling = spelling_of_ours(node.type);
    const bool is_declared = source_.model_of(node.type) != nullptr && standard_.find(node.type) == nullptr;
    used_types_.insert(node.type);
    pugi::xml_node element;
    if (!node.placeholder.empty() || is_declared) {
      if (!node.placeholder.empty() && node.placeholder != bt::first_guess(node.type, node.children.size()))
        add_comment(parent, cat(" ", placeholder_mark, " ", node.placeholder, " "));
      set_all(element = open(parent, kept.text("tag"), node.type, node), node.params);
    } else if (node.type == bt::subtree_type) {
      element = write_subtree(parent, node, kept);
    } else if (spelling != nullptr) {
      element = write_shared(parent, node, kept, *spelling);
    } else {
      element = open(parent, kept.text("tag"), node.type, node);
      const bt::NodeType* type = standard_.find(node.type);
      auto& [category, ports] = own_types_[node.type];
      category = type != nullptr && type->kind == bt::Kind::composite ? "Control" : category_of(node);
      for (const auto& [name, value] : node.params)
        set_value(element, *ports.insert(name).first, value, value.is_array() || value.is_object());
    }
    set_all(element, kept.attributes());
    write_conditions(element, node);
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
  std::set<std::string> used_types_;
  std::set<std::string> nav2_types_;
  std::set<std::string> losses_;
};

}  // namespace

std::string btcpp_models_text(const std::vector<bt::Model>& models) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("root");
  add_attribute(root, "BTCPP_format", "4");
  pugi::xml_node list = root.append_child(models_tag);
  for (const bt::Model& model : models) write_model(list.append_child(), model);
  return xml_text(document);
}

std::string btcpp_text(const bt::Source& source, int version, Warnings& warnings) {
  return Writer(source, version).write(warnings);
}

}  // namespace sandpit::io
