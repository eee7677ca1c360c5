#pragma once

#include <algorithm>

#include "sandpit/core/bt/status_letters.hpp"
#include "sandpit/core/record/sandpit_record.h"

/// Records a sandpit::bt tree. It needs only sandpit::base, and compiles to nothing under SANDPIT_RECORD_OFF.
namespace sandpit::record {

#ifdef SANDPIT_RECORD_OFF

/// It does nothing, so that a shipped game pays nothing.
inline void record_tree(sandpit_recorder* /*recorder*/, const sandpit_agent& /*agent*/,
                        const bt::Tree& /*tree*/, const bt::Mind& /*mind*/,
                        const bt::Surroundings& /*surroundings*/) {}

#else

namespace detail {

inline void put_step(sandpit_text_& out, const bt::Tree& tree, int step) {
  const bt::Node& node = *tree.origins[step];
  sandpit_put_text_(&out, R"({"type":)", node.type.c_str());
  sandpit_put_text_(&out, R"(,"name":)", node.name.c_str());
  sandpit_put_(&out, R"(,"params":{)");
  for (const auto& param : node.params) {
    sandpit_put_text_(&out, &param == node.params.data() ? "" : ",", param.first.c_str());
    sandpit_put_text_(&out, ":", plain_text(param.second).c_str());
  }
  sandpit_put_(&out, R"(},"children":[)");
  for (int child = 0; child < tree.steps[step].child_count; ++child) {
    if (child > 0) sandpit_put_(&out, ",");
    put_step(out, tree, tree.steps[step].first_child + child);
  }
  sandpit_put_(&out, "]}");
}

inline void declare_tree(sandpit_recorder* recorder, const char* name, const bt::Tree& tree) {
  const auto put_tree = [](sandpit_text_* out, const void* source) {
    put_step(*out, *static_cast<const bt::Tree*>(source), 0);
  };
  sandpit_declare_once_(recorder, name, tree.source.get(), put_tree, &tree);
}

/// `texts` keeps what the key points to, and must not grow beyond its capacity.
inline sandpit_key key_of(const char* name, const bt::Datum& datum, Names& texts) {
  if (const auto* number = std::get_if<double>(&datum)) return sandpit_number(name, *number);
  if (const auto* flag = std::get_if<bool>(&datum)) return sandpit_flag(name, *flag ? 1 : 0);
  if (const auto* point = std::get_if<Vec2>(&datum)) return sandpit_point(name, point->x, point->y);
  if (const auto* text = std::get_if<std::string>(&datum)) return sandpit_string(name, text->c_str());
  if (const auto* agent = std::get_if<bt::AgentId>(&datum)) return sandpit_number(name, agent->id);
  const auto* list = std::get_if<bt::List>(&datum);
  if (list == nullptr) return sandpit_string(name, nullptr);
  Names items(list->items.size());
  std::ranges::transform(list->items, items.begin(), plain_text);
  return sandpit_string(name, texts.emplace_back(cat("[", join(items), "]")).c_str());
}

}  // namespace detail

/// Call it after `bt::tick`, in place of `sandpit_record_agent`. It adds the tree, its statuses and its
/// blackboard to the agent. Where there are several trees, name each in `agent.tree`.
inline void record_tree(sandpit_recorder* recorder, sandpit_agent agent, const bt::Tree& tree,
                        const bt::Mind& mind, const bt::Surroundings& surroundings) {
  if (recorder == nullptr) return;
  if (agent.tree == nullptr) agent.tree = "Tree";
  detail::declare_tree(recorder, agent.tree, tree);
  std::vector<sandpit_key> keys(agent.keys, agent.keys + agent.key_count);
  Names texts;
  texts.reserve(tree.keys.size());
  for (std::size_t i = 0; i < tree.keys.size(); ++i)
    keys.push_back(detail::key_of(tree.keys[i].name.c_str(), mind.board[i].value, texts));
  const std::string letters = bt::status_letters(tree, mind, surroundings.tick);
  agent.keys = keys.data();
  agent.key_count = static_cast<int>(keys.size());
  agent.status = letters.c_str();
  if (agent.state == nullptr && mind.leaf >= 0) agent.state = tree.origins[mind.leaf]->label().c_str();
  sandpit_record_agent(recorder, &agent);
}

#endif

}  // namespace sandpit::record
