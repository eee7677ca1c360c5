#include "bindings/godot/native/options.hpp"

namespace sandpit::godot {

Options::Options(const Variant& given, const Runtime& runtime)
    : runtime_(runtime), decode_(given["decode"]), log_(given["log"]) {
  const Variant host = given["host"];
  if (host.type() == GDEXTENSION_VARIANT_TYPE_OBJECT) host_ = engine.variant_get_object_instance_id(&host);
  const Variant leaves = given["leaves"];
  for (int i = 0; !leaves.is_nil() && i < leaves.size(); ++i) add_leaf(leaves[i]);
  if (!given["text"].is_nil()) file_text_ = kept(given["text"]);
  options_ = {.cell_size = given["cell_size"].as_number(),
              .origin = given["origin"].as_point(),
              .leaves = leaves_.data(),
              .leaf_count = static_cast<int>(leaves_.size()),
              .restart = given["restart"].as_flag() ? 1 : 0,
              .seed = static_cast<std::uint64_t>(given["seed"].as_integer()),
              .watch = given["watch"].as_flag() ? 1 : 0,
              .record = given["record"].as_flag() ? kept(given["record"]) : nullptr,
              .texts = file_text_ != nullptr ? &file_text_ : nullptr,
              .log = log_.is_nil() ? nullptr : log,
              .log_user = this};
}

Options::Leaf::Leaf(const Options& all, const Variant& given)
    : options(all), tick(given["tick"].as_text().c_str()), halt(given["halt"].as_text().c_str()) {}

void Options::add_leaf(const Variant& given) {
  Leaf& leaf = scripts_.emplace_back(*this, given);
  const Variant ports = given["ports"];
  for (int i = 0; i < ports.size(); ++i) {
    const Variant port = ports[i];
    leaf.ports.push_back({kept(port["name"]), static_cast<int>(port["type"].as_integer()),
                          port["default"].as_value(texts_.emplace_back())});
  }
  leaves_.push_back({.name = kept(given["name"]),
                     .tick = tick,
                     .halt = given["halt"].as_flag() ? halt : nullptr,
                     .ports = leaf.ports.data(),
                     .port_count = static_cast<int>(leaf.ports.size()),
                     .is_condition = given["is_condition"].as_flag() ? 1 : 0,
                     .user = &leaf});
}

bool Options::call_script(const StringName& method, const sandpit_call& call, Leaf& leaf,
                          Variant& result) const {
  const auto add_argument = [&](const sandpit_value& value) {
    const bool needs_decoding = value.type == SANDPIT_AGENT || value.type == SANDPIT_LIST;
    leaf.arguments.push_back(needs_decoding ? decode_.call("call", {value}) : Variant(value));
  };
  GDObjectInstanceID owner = host_;
  leaf.arguments.clear();
  if (host_ != 0) {
    add_argument(sandpit_of_agent(call.agent));
  } else if (const auto actor = runtime_.actors.find(call.agent); actor != runtime_.actors.end()) {
    owner = actor->second;
  }
  const std::size_t port_count = &method == &leaf.tick ? leaf.ports.size() : 0;
  for (std::size_t i = 0; i < port_count; ++i)
    add_argument(leaf.ports[i].type == SANDPIT_KEY ? sandpit_of_text(call.keys[i]) : call.ports[i]);
  leaf.addresses.clear();
  for (const Variant& argument : leaf.arguments) leaf.addresses.push_back(&argument);

  GDExtensionObjectPtr object = engine.object_get_instance_from_id(owner);
  if (object == nullptr) return false;
  GDExtensionCallError error{};
  engine.object_call_script_method(object, method.address(), leaf.addresses.data(),
                                   std::ssize(leaf.addresses), &result, &error);
  return error.error == GDEXTENSION_CALL_OK;
}

int Options::tick(const sandpit_call* call) {
  constexpr int no_result = -1;  // Which fails the node, and is logged.
  Leaf& leaf = *static_cast<Leaf*>(call->user);
  Variant result;
  if (!leaf.options.call_script(leaf.tick, *call, leaf, result)) return no_result;
  switch (result.type()) {
    case GDEXTENSION_VARIANT_TYPE_NIL: return SANDPIT_SUCCESS;
    case GDEXTENSION_VARIANT_TYPE_BOOL: return result.as_flag() ? SANDPIT_SUCCESS : SANDPIT_FAILURE;
    case GDEXTENSION_VARIANT_TYPE_INT: return static_cast<int>(result.as_integer());
    default: return no_result;
  }
}

void Options::halt(const sandpit_call* call) {
  Leaf& leaf = *static_cast<Leaf*>(call->user);
  Variant ignored;
  leaf.options.call_script(leaf.halt, *call, leaf, ignored);
}

void Options::log(int level, const char* line, void* user) {
  static_cast<Options*>(user)->log_.call("call", {level, line});
}

}  // namespace sandpit::godot
