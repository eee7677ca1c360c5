#include "app/editor/model/settings_migration.hpp"

#include <algorithm>
#include <map>

#include "sandpit/core/base/text.hpp"

namespace sandpit::app::editor {
namespace {

struct OldLayout {
  const char* key;
  const char* workspace;
  /// The groups of its standard form, from left to right, with every panel that any release put in each.
  std::vector<Names> standard_groups;
  /// An empty name drops the panel, since its work has gone to another, or to another workspace.
  std::map<std::string, std::string> new_names;
};

const std::vector<OldLayout>& old_layouts() {
  static const std::vector<OldLayout> all{
      {"layout",
       "level",
       {{"scenes", "map", "scenario"},
        {"tools"},
        {"layers", "what-if", "bookmarks", "scenario"},
        {"viewport", "experiments"},
        {"tree", "script"},
        {"timeline", "log"},
        {"scores", "multiplayer", "parameters", "stage", "node", "help"},
        {"blackboard", "inspector", "metrics", "reports", "help"}},
       {{"stage", "things"}, {"tree", "outline"}, {"script", ""}, {"experiments", ""}}},
      {"tree_layout",
       "brain",
       {{"tree", "experiments", "script"},
        {"timeline", "log"},
        {"viewport"},
        {"scenes", "node", "parameters", "tools", "map", "stage", "scores", "multiplayer"},
        {"blackboard", "inspector", "metrics", "layers", "what-if", "bookmarks", "scenario", "reports",
         "help"}},
       {{"stage", "things"}, {"script", ""}, {"experiments", ""}}}};
  return all;
}

Names names_in(const Value& list) {
  Names names;
  for (const Value& name : list.as_array()) names.push_back(name.as_text());
  return names;
}

void collect_groups(const Value& node, std::vector<Names>& groups) {
  if (const Value* tabs = node.find("tabs")) return groups.push_back(names_in(*tabs));
  for (const Value& child : node.at("children").as_array()) collect_groups(child, groups);
}

bool is_standard(const Value& layout, const OldLayout& old) {
  std::vector<Names> groups;
  collect_groups(layout.at("root"), groups);
  auto standard = old.standard_groups.begin();
  for (const Names& group : groups) {
    standard = std::find_if(standard, old.standard_groups.end(), [&group](const Names& home) {
      return std::ranges::all_of(
          group, [&home](const std::string& tab) { return std::ranges::count(home, tab) > 0; });
    });
    if (standard == old.standard_groups.end()) return false;
    ++standard;
  }
  return layout.at("floating").as_array().empty();
}

/// Every text in a layout is a panel's name, but for the directions of its splits.
Value with_new_names(const Value& value, const OldLayout& old) {
  if (value.is_text()) {
    const auto renamed = old.new_names.find(value.as_text());
    return renamed == old.new_names.end() ? value : Value(renamed->second);
  }
  if (value.is_array()) {
    Value::Array items;
    for (const Value& item : value.as_array()) items.push_back(with_new_names(item, old));
    std::erase(items, Value(""));
    return items;
  }
  if (!value.is_object()) return value;
  Value::Object members;
  for (const auto& [key, member] : value.as_object()) members.emplace_back(key, with_new_names(member, old));
  return members;
}

}  // namespace

Value workspaces_from_layouts(const Value& file) {
  Value workspaces = Value::Object();
  for (const OldLayout& old : old_layouts()) {
    const Value* layout = file.find(old.key);
    if (layout == nullptr || layout->is_null()) continue;
    Value migrated = with_new_names(*layout, old);
    if (at_place(old.key, [&] { return is_standard(*layout, old); })) migrated.erase("root");
    workspaces.set(old.workspace, std::move(migrated));
  }
  return workspaces;
}

}  // namespace sandpit::app::editor
