#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "bindings/godot/native/variant.hpp"

namespace sandpit::godot {

class Options;

/// One SandpitRuntime.
struct Runtime {
  Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime();

  sandpit_world* world = nullptr;
  std::unique_ptr<Options> options;  ///< That the world was opened with. Its callbacks point into them.
  /// By the agent's id. For a brain alone, the object whose methods are its leaves; otherwise its Node2D.
  std::unordered_map<int, GDObjectInstanceID> actors;
  sandpit_path last_path{};
};

using Arguments = const Variant* const*;

/// Every argument and result is a Variant. The add-on's scripts give them their types.
struct Method {
  const char* name;
  unsigned argument_count;
  Variant (*call)(Runtime& self, Arguments arguments);
};

std::span<const Method> runtime_methods();

}  // namespace sandpit::godot
