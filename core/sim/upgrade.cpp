#include "sandpit/core/sim/upgrade.hpp"

#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/brains.hpp"
#include "sandpit/core/sim/common_commands.hpp"

namespace sandpit::sim {
namespace {

/// Calls `change` with the starting and the saved parameters, where they have that one.
void change_params_with(Value& file, std::string_view name,
                        const std::function<void(Value& params)>& change) {
  const auto offer = [&](Value& holder) {
    const Value* params = holder.find("params");
    if (params != nullptr && params->find(name) != nullptr) change(member_of(holder, "params"));
  };
  offer(file);
  if (file.find("state") != nullptr) offer(member_of(file, "state"));
}

}  // namespace

Value& member_of(Value& object, std::string_view key) { return const_cast<Value&>(object.at(key)); }

const Value& object_in(const Value& holder, std::string_view key) {
  static const Value none = Value::Object();
  if (holder.find(key) == nullptr) return none;
  holder.read(key, [](const Value& member) { static_cast<void>(member.as_object()); });
  return holder.at(key);
}

void add_members(Value& object, std::string_view json) {
  const Value members = io::parse_json(json);
  for (const auto& [key, value] : members.as_object()) {
    if (object.find(key) == nullptr) object.set(key, value);
  }
}

void rename_member(Value& object, std::string_view key, std::string_view new_key) {
  Value member = std::move(member_of(object, key));
  object.erase(key);
  object.set(new_key, std::move(member));
}

void name_enum_member(Value& object, std::string_view key, const Names& old_names) {
  if (object.at(key).is_text()) return;
  object.set(key, old_names[object.integer_at(key, 0, std::ssize(old_names) - 1)]);
}

void migrate_events(Value& file, std::string_view type, const std::function<bool(Value& event)>& migrate) {
  for (const char* list : {"events", "edits"}) {
    if (file.find(list) == nullptr) continue;
    Value::Array kept;
    for (Value& event : member_of(file, list).as_array()) {
      const bool stays = event.text_at("type") != type || migrate(event);
      if (stays) kept.push_back(std::move(event));
    }
    file.set(list, std::move(kept));
  }
}

void migrate_nodes(Value& tree, const std::function<void(Value& node)>& migrate) {
  const std::function<void(Value&)> visit = [&](Value& node) {
    // What is not a node is left for the tree's reader to report.
    if (node.find("type") == nullptr || !node.at("type").is_text()) return;
    if (node.find("params") == nullptr || node.at("params").is_object()) migrate(node);
    if (node.find("children") == nullptr || !node.at("children").is_array()) return;
    for (Value& child : member_of(node, "children").as_array()) visit(child);
  };
  if (tree.find("root") != nullptr) visit(member_of(tree, "root"));
  if (tree.find("subtrees") == nullptr || !tree.at("subtrees").is_object()) return;
  for (auto& subtree : member_of(tree, "subtrees").as_object()) visit(subtree.second);
}

void migrate_trees(Value& file, const std::function<void(Value& tree)>& migrate) {
  const auto migrate_those_of = [&migrate](Value& holder) {
    if (object_in(holder, "trees").as_object().empty()) return;
    for (auto& tree : member_of(holder, "trees").as_object()) migrate(tree.second);
  };
  migrate_those_of(file);
  if (file.find("state") != nullptr) migrate_those_of(member_of(file, "state"));
  migrate_events(file, SetTree::name, [&migrate](Value& event) {
    if (event.find("tree") != nullptr) migrate(member_of(event, "tree"));
    return true;
  });
}

void add_params(Value& file, std::string_view json) {
  const auto add_to = [json](Value& holder) {
    holder.set("params", Value(object_in(holder, "params")));
    add_members(member_of(holder, "params"), json);
  };
  add_to(file);
  if (file.find("state") != nullptr) add_to(member_of(file, "state"));
}

void remove_param(Value& file, std::string_view name) {
  change_params_with(file, name, [name](Value& params) { params.erase(name); });
  migrate_events(file, SetParam::name, [name](Value& event) { return event.text_at("name") != name; });
}

void rename_param(Value& file, std::string_view name, std::string_view new_name) {
  change_params_with(file, name, [=](Value& params) { rename_member(params, name, new_name); });
  migrate_events(file, SetParam::name, [=](Value& event) {
    if (event.text_at("name") == name) event.set("name", new_name);
    return true;
  });
}

}  // namespace sandpit::sim
