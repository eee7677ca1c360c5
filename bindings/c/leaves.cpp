#include "bindings/c/leaves.hpp"

namespace sandpit::c_api {
namespace {

embed::PortType port_type_of(int type) {
  using enum embed::PortType;
  // In the order of the constants. A list is checked by the leaf.
  constexpr std::array types{any, boolean, number, point, point_3d, text, agent, any, key};
  return types[required_choice(type, static_cast<int>(types.size()), "a port's type")];
}

/// Calls one of a game's leaves. No callback can run a tree, so one set of buffers will do.
class Callbacks {
 public:
  Callbacks(const sandpit_leaf& leaf, sandpit_world* world, const Units& units)
      : leaf_(leaf),
        world_(world),
        units_(units),
        values_(leaf.port_count),
        keys_(leaf.port_count),
        texts_(leaf.port_count) {}

  bt::Status tick(const embed::LeafCall& call) {
    for (std::size_t i = 0; i < values_.size(); ++i) read_port(call, i);
    const sandpit_call given = call_for(call);
    const int result = leaf_.tick(&given);
    if (result == SANDPIT_FAILURE) return bt::Status::failure;
    if (result == SANDPIT_SUCCESS) return bt::Status::success;
    if (result == SANDPIT_RUNNING) return bt::Status::running;
    throw InputError(cat("its callback returned ", result,
                         ", which is not SANDPIT_FAILURE, SANDPIT_SUCCESS or SANDPIT_RUNNING"));
  }

  void halt(const embed::LeafCall& call) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      try {
        read_port(call, i);
      } catch (const InputError&) {
        values_[i] = {};  // The game must hear of a halt, whatever the key now holds.
      }
    }
    const sandpit_call given = call_for(call);
    leaf_.halt(&given);
  }

 private:
  void read_port(const embed::LeafCall& call, std::size_t index) {
    const std::string* key = call.key(index);
    keys_[index] = key != nullptr ? key->c_str() : nullptr;
    values_[index] = units_.value_of(call.port(index), texts_[index]);
  }

  sandpit_call call_for(const embed::LeafCall& call) const {
    const bt::Visit& visit = call.visit;
    return {
        world_,       visit.agent(), visit.has_just_entered() ? 1 : 0, visit.seconds_passed(), values_.data(),
        keys_.data(), leaf_.user};
  }

  sandpit_leaf leaf_;  ///< Of its pointers, only the callbacks and `user` still hold.
  sandpit_world* world_;
  Units units_;
  std::vector<sandpit_value> values_;
  std::vector<const char*> keys_;
  Names texts_;
};

embed::GameLeaf declaration_of(const sandpit_leaf& leaf, const Units& units) {
  embed::GameLeaf declared{.name = std::string(required_text(leaf.name, "a leaf's name")),
                           .is_condition = leaf.is_condition != 0};
  at_place(cat("the leaf ", quote(declared.name)), [&] {
    for (const sandpit_port& port : array_of(leaf.ports, leaf.port_count, "ports")) {
      declared.ports.push_back({std::string(required_text(port.name, "a port's name")),
                                port_type_of(port.type), bt::datum_value(units.datum_of(port.default_value)),
                                std::string(optional_text(port.help, "a port's help"))});
    }
  });
  return declared;
}

}  // namespace

embed::GameLeaves leaves_of(std::span<const sandpit_leaf> leaves, sandpit_world* world,
                            const Units& key_units) {
  embed::GameLeaves declared;
  for (const sandpit_leaf& leaf : leaves) {
    embed::GameLeaf& one = declared.emplace_back(declaration_of(leaf, key_units));
    if (world == nullptr) continue;
    if (leaf.tick == nullptr) throw InputError(cat("the leaf ", quote(one.name), ": tick is NULL"));
    const auto callbacks = std::make_shared<Callbacks>(leaf, world, key_units);
    one.tick = [callbacks](const embed::LeafCall& call) { return callbacks->tick(call); };
    if (leaf.halt != nullptr) one.halt = [callbacks](const embed::LeafCall& call) { callbacks->halt(call); };
  }
  return declared;
}

}  // namespace sandpit::c_api

int sandpit_export_leaves(const sandpit_leaf* leaves, int count, const char* xml_file) {
  using namespace sandpit;
  return c_api::status_of([&] {
    const std::string path = &c_api::required(xml_file, "xml_file");
    const embed::GameLeaves declared =
        c_api::leaves_of(c_api::array_of(leaves, count, "leaves"), nullptr, {});
    embed::export_models(declared, path);
  });
}
