#include "sandpit/core/io/detail/btcpp_checks.hpp"

#include <set>

#include "sandpit/core/bt/edit.hpp"
#include "sandpit/core/bt/tree.hpp"
#include "sandpit/core/io/detail/btcpp_names.hpp"

namespace sandpit::io::btcpp {
namespace {

constexpr const char* rule_for_ids = "a name has no spaces and none of . / : * ? |, and is not Root";

constexpr const char* no_functions = "its scripts have no functions, and no names with a dot";

std::string text_param(const bt::Node& node, const char* name) {
  const Value* given = node.param(name);
  return given != nullptr && given->is_text() ? bt::key_in(*given).value_or(given->as_text()) : "";
}

class Checker {
 public:
  explicit Checker(const bt::Source& source) : source_(source) {}

  Warnings run(const std::string& main) {
    bt::for_each_node(source_, [this](const bt::Node& node, const std::string& /*path*/) { note(node); });
    bt::for_each_node(source_, [this](const bt::Node& node, const std::string& path) { check(node, path); });
    check_tree_id(main);
    for (const bt::Subtree& subtree : source_.subtrees) check_tree_id(subtree.name);
    bt::Keys shared_keys;
    for (const bt::Problem& problem : bt::compile_draft(source_, library_, shared_keys).problems) {
      const bool asks_a_scene = problem.message.find("unknown function") != std::string::npos;
      if (library_.find(*problem.node) != nullptr)
        refuse(problem.path, asks_a_scene ? no_functions : problem.message);
    }
    return std::move(found_);
  }

 private:
  void add(const std::string& path, std::string_view sentence) {
    constexpr std::size_t most = 100;
    if (found_.size() < most) found_.push_back(cat(path, ": ", sentence));
  }
  void refuse(const std::string& path, std::string_view cause) {
    add(path, cat("BehaviorTree.CPP will refuse this: ", cause));
  }

  void note(const bt::Node& node) {
    if (node.placeholder.empty() ? spelling_of_ours(node.type) == nullptr
                                 : Value(node.xml).find("tag") == nullptr)
      own_types_.insert(node.type);
    for (const Value* script : scripts_of(node)) parsed(*script);
  }

  static std::vector<const Value*> scripts_of(const bt::Node& node) {
    std::vector<const Value*> scripts;
    scripts.reserve(node.conditions.size());
    for (const auto& condition : node.conditions) scripts.push_back(&condition.second);
    for (const char* port : {"code", "if"}) {
      if (node.placeholder.empty() && node.param(port) != nullptr) scripts.push_back(node.param(port));
    }
    return scripts;
  }

  /// Notes its keys too.
  bt::Expression parsed(const Value& script) {
    try {
      return {plain_text(script), [this](std::string_view key) {
                scripted_keys_.emplace(key);
                return bt::Slot{0};
              }};
    } catch (const InputError&) {
      return {};  // Compiling the tree names it.
    }
  }

  void check_tree_id(const std::string& id) {
    const bool is_a_type =
        spelling_of_theirs(id) != nullptr || id == bt::subtree_type || own_types_.contains(id);
    if (is_a_type || !bt::is_exportable_name(id))
      refuse(cat("the tree ", quote(id)), is_a_type ? "a type of node is called that too" : rule_for_ids);
  }

  void check(const bt::Node& node, const std::string& path) {
    const bool is_subtree = node.type == bt::subtree_type;
    if (!bt::is_exportable_name(node.type)) refuse(path, rule_for_ids);
    if (path.find('/') == std::string::npos) subtree_names_.clear();
    if (is_subtree && !node.name.empty() && !subtree_names_.insert(node.name).second)
      refuse(path, cat("another SubTree node is called ", quote(node.name), " too"));
    for (const auto& [port, value] : node.params) {
      if (!bt::is_exportable_port(port)) refuse(path, cat(quote(port), " cannot name a port"));
      const std::string key = port == "key" ? text_param(node, "key") : bt::key_in(value).value_or("");
      if (key.starts_with('$'))
        add(path, cat("BehaviorTree.CPP shares no keys among agents, so ", quote(key),
                      " is a plain key there, which a subtree cannot see"));
    }
    if (!node.disabled && bt::is_left_out(node) && !skips_with_its_children(node))
      add(path, "all its children are disabled, so it is skipped here, but not in BehaviorTree.CPP");
    if (node.placeholder.empty()) check_built_in(node, path);
    for (const Value* script : scripts_of(node)) {
      if (parsed(*script).is_extended()) refuse(path, no_functions);
    }
  }

  void check_built_in(const bt::Node& node, const std::string& path) {
    const bt::NodeType* type = library_.find(node.type);
    const bool has_disabled_child = std::ranges::any_of(node.children, bt::is_left_out);
    if (type != nullptr && (has_disabled_child || node.disabled) && !type->takes(node.children.size()))
      refuse(path, cat(node.type, " takes ", type->children_text(), " children, and disabled nodes count"));
    for (const char* port : {"success_count", "failure_count", "max_failures"}) {
      const Value* count = node.param(port);
      if (count != nullptr && count->is_number() &&
          count->as_number() > static_cast<double>(node.children.size()))
        refuse(path, cat(port, " is ", count->as_number(), ", but the ", node.type, " has only ",
                         node.children.size(), " children"));
    }
    const Value* value = node.type == "SetBlackboard" ? node.param("value") : nullptr;
    if (value != nullptr && !value->is_text() && scripted_keys_.contains(text_param(node, "key")))
      add(path, cat("BehaviorTree.CPP stores that value as text, with which a script can compare but not "
                    "count; set ",
                    quote(text_param(node, "key")), " with a Script"));
  }

  const bt::Source& source_;
  const bt::Library library_ = bt::Library::standard();
  std::set<std::string> own_types_;
  std::set<std::string> scripted_keys_;
  std::set<std::string> subtree_names_;  ///< In the tree that is being checked.
  Warnings found_;
};

}  // namespace

Warnings differences_in(const bt::Source& source, const std::string& main) {
  return Checker(source).run(main);
}

}  // namespace sandpit::io::btcpp
