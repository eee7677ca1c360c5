#pragma once

#include "sandpit/core/bt/mind.hpp"

/// Small trees and random ones, for the tests of the engine.
namespace sandpit::test::trees {

using bt::Node;

inline const bt::Library& library() {
  static const bt::Library standard = bt::Library::standard();
  return standard;
}

inline Node mock(const char* name, const char* results) { return {"Mock", name, {{"results", results}}}; }
inline Node parent(const char* type, std::vector<Node> children, Value::Object params = {}) {
  return {type, "", std::move(params), std::move(children)};
}

/// `extras` adds the nodes that the interpreter lacks.
inline Node random_tree(Random& random, int depth, int& serial, bool extras = false) {
  Names types{"Mock", "Mock", "Mock", "Mock", "Wait", "AlwaysSuccess", "AlwaysFailure"};
  if (depth > 0 && random.chance(0.85)) {
    types = {"Sequence",
             "Fallback",
             "ReactiveSequence",
             "ReactiveFallback",
             "SequenceWithMemory",
             "IfThenElse",
             "WhileDoElse",
             "Parallel",
             "ParallelAll",
             "ParallelSequence",
             "Inverter",
             "ForceSuccess",
             "ForceFailure",
             "Repeat",
             "Retry",
             "KeepRunningUntilFailure",
             "Delay",
             "Timeout"};
    if (extras) types.insert(types.end(), {"RandomFallback", "UtilitySelector", "Cooldown"});
  }
  const bt::NodeType& type = *library().find(random.pick(types));
  Node node{type.name, cat("n", serial++)};
  std::string letters(random.between(1, 14), ' ');
  for (char& letter : letters) letter = random.pick(std::string_view("RRSSF"));
  const Value all = Value::Object{{"results", letters},
                                  {"seconds", random.uniform(0, 0.1)},
                                  {"times", random.between(-1, 3)},
                                  {"success_count", random.between(-3, 3)},
                                  {"failure_count", random.between(-2, 2)},
                                  {"max_failures", random.between(-2, 2)},
                                  {"unit", "s"},
                                  {"reactive", true},
                                  {"inertia", 1.25},
                                  {"choose", "best"}};
  for (const ParamSpec& spec : type.params) node.params.emplace_back(spec.name, all.at(spec.name));
  const int children = type.kind == bt::Kind::composite
                           ? random.between(type.fewest_children, std::min(type.most_children, 4))
                           : static_cast<int>(type.kind);
  for (int i = 0; i < children; ++i) node.children.push_back(random_tree(random, depth - 1, serial, extras));
  return node;
}

}  // namespace sandpit::test::trees
