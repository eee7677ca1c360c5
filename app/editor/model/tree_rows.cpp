#include "app/editor/model/tree_rows.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "sandpit/core/base/params.hpp"
#include "sandpit/core/bt/machine_chart.hpp"

namespace sandpit::app::editor {
namespace {

constexpr std::string_view case_prefix = "case_";

bool is_switch(const bt::Node& node) {
  return node.type.starts_with("Switch") && node.param("case_1") != nullptr;
}

std::string role_of_child(const bt::Node& parent, int child) {
  const bool is_last = child + 1 == std::ssize(parent.children);
  if (is_switch(parent)) {
    const Value* value = parent.param(cat(case_prefix, child + 1));
    if (value != nullptr) return "= " + plain_text(*value);
    return is_last ? "otherwise" : "";
  }
  if (parent.type == "TryCatch" && is_last) return "catch";
  constexpr std::array if_roles{"if", "then", "else"};
  constexpr std::array while_roles{"while", "do", "else"};
  if (child >= std::ssize(if_roles)) return "";
  if (parent.type == "IfThenElse") return if_roles[child];
  return parent.type == "WhileDoElse" ? while_roles[child] : "";
}

/// Such as "armed, not fed, wood >= 3".
std::string facts_text(const Value& facts) {
  Names parts;
  for (const auto& [key, value] : facts.as_object())
    parts.push_back(value.is_bool() ? cat(value.as_bool() ? "" : "not ", key)
                                    : cat(key, " ", plain_text(value)));
  return join(parts);
}

/// Empty for one that is shown elsewhere, or that says nothing.
std::string parameter_text(const bt::Node& node, const std::string& name, const Value& value) {
  const bool has_facts = value.is_object() && (node.type == "Goal" || node.type == "Operator");
  if (has_facts) return value.as_object().empty() ? "" : cat(name, " ", facts_text(value));
  std::string text = plain_text(value);
  const Value* unit = node.param("unit");
  if (name == "autoremap" || name == "unit" || (is_switch(node) && name.starts_with(case_prefix))) return "";
  if (name == "seconds") return cat(text, " ", unit != nullptr ? plain_text(*unit) : "s");
  // These read as they stand: a script, a comparison and a subtree's name.
  if (name == "code" || name == "input" || name == "test" ||
      (name == "tree" && node.type == bt::subtree_type))
    return text;
  const bool would_run_on = value.is_text() && text.find_first_of(" ,") != std::string::npos;
  return cat(name, " ", would_run_on ? quote(text) : text);
}

struct RowBuilder {
  const PathTest& is_folded;
  std::vector<TreeRow>& rows;

  void add(TreeRow row) {
    const bt::Node& node = *row.node;
    row.folded = !node.children.empty() && is_folded && is_folded(row.path);
    row.disabled = row.disabled || node.disabled;
    const auto index = static_cast<int>(rows.size());
    rows.push_back(row);
    const Names names = row.folded ? Names() : bt::child_steps(node);
    for (int i = 0; i < std::ssize(names); ++i) {
      TreeRow child{.node = &node.children[i],
                    .address = row.address,
                    .path = cat(row.path, "/", names[i]),
                    .parent = index,
                    .disabled = row.disabled,
                    .role = role_of_child(node, i)};
      child.address.push_back(i);
      add(std::move(child));
    }
  }
};

}  // namespace

int TreeRow::liveliest_step(const bt::Mind& mind) const {
  const auto liveliness = [&mind](int step) {
    return std::pair(mind.nodes[step].status == bt::Status::running, mind.nodes[step].visited);
  };
  return steps.empty() ? -1 : std::ranges::max(steps, {}, liveliness);
}

TreeRows TreeRows::of(std::shared_ptr<const bt::Source> source, const std::string& subtree,
                      const bt::Tree* compiled, const PathTest& is_folded) {
  TreeRows all{std::move(source)};
  RowBuilder{is_folded, all.rows}.add({.node = all.source->root_of(subtree), .path = bt::root_path(subtree)});
  if (compiled == nullptr) return all;
  std::unordered_map<const bt::Node*, TreeRow*> by_node;
  for (TreeRow& row : all.rows) by_node.emplace(row.node, &row);
  for (int step = 0; step < std::ssize(compiled->origins); ++step) {
    if (const auto row = by_node.find(compiled->origins[step]); row != by_node.end())
      row->second->steps.push_back(step);
  }
  return all;
}

int TreeRows::index_of(const bt::Address& address) const {
  // Parents before children is the order of their addresses.
  const auto found = std::ranges::lower_bound(rows, address, {}, &TreeRow::address);
  return found != rows.end() && found->address == address ? static_cast<int>(found - rows.begin()) : -1;
}

int TreeRows::index_for(const bt::Tree& compiled, int step) const {
  for (; step >= 0; step = compiled.parents[step]) {
    const auto found = std::ranges::find(rows, compiled.origins[step], &TreeRow::node);
    if (found != rows.end()) return static_cast<int>(found - rows.begin());
  }
  return -1;
}

std::string details_of(const bt::Node& node) {
  Names parts;
  if (bt::is_transition(node)) {
    parts = {"to " + bt::target_of(node), bt::timing_of(node)};
  } else if (node.placeholder.empty()) {
    for (const auto& [name, value] : node.params) parts.push_back(parameter_text(node, name, value));
  } else {
    parts.push_back("? " + node.placeholder);
  }
  for (const auto& [name, script] : node.conditions) parts.push_back(cat(name, " ", plain_text(script)));
  std::erase(parts, "");
  std::string text = join(parts);
  std::ranges::replace_if(
      text, [](char letter) { return letter == '\n' || letter == '\r' || letter == '\t'; }, ' ');
  return text;
}

}  // namespace sandpit::app::editor
