#pragma once

#include <deque>

#include "bindings/godot/native/runtime.hpp"

namespace sandpit::godot {

/// The C API's options, from a dictionary with the same names, and all that they point to. Besides, it may
/// have "text", the file's content; "host", the object whose methods are a whole world's leaves; and
/// "decode", a Callable that makes a node of {"agent": id}, and an array of {"list": JSON}. "log" is a
/// Callable too.
class Options {
 public:
  Options(const Variant& given, const Runtime& runtime);
  Options(const Options&) = delete;
  Options& operator=(const Options&) = delete;

  const sandpit_options& get() const { return options_; }

 private:
  struct Leaf {
    Leaf(const Options& all, const Variant& given);

    const Options& options;
    StringName tick;
    StringName halt;
    std::vector<sandpit_port> ports;
    // For a call. No leaf runs within another.
    std::vector<Variant> arguments;
    std::vector<GDExtensionConstVariantPtr> addresses;
  };

  static int tick(const sandpit_call* call);
  static void halt(const sandpit_call* call);
  static void log(int level, const char* line, void* user);

  const char* kept(const Variant& text) { return texts_.emplace_back(text.as_text()).c_str(); }
  void add_leaf(const Variant& given);
  /// False if the object has gone, or does not have the method.
  bool call_script(const StringName& method, const sandpit_call& call, Leaf& leaf, Variant& result) const;

  const Runtime& runtime_;
  GDObjectInstanceID host_ = 0;
  Variant decode_;
  Variant log_;
  std::deque<std::string> texts_;
  const char* file_text_ = nullptr;
  std::deque<Leaf> scripts_;
  std::vector<sandpit_leaf> leaves_;
  sandpit_options options_{};
};

}  // namespace sandpit::godot
