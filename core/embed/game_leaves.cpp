#include "sandpit/core/embed/game_leaves.hpp"

#include "sandpit/core/bt/detail/port_text.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/xml.hpp"
#include "sandpit/core/sim/upgrade.hpp"

namespace sandpit::embed {
namespace {

/// The type that a port gives the key that it reads. A point can come from an agent too.
ParamType param_type_of(PortType type) {
  switch (type) {
    case PortType::boolean: return ParamType::boolean;
    case PortType::number: return ParamType::number;
    case PortType::text:
    case PortType::key: return ParamType::text;
    default: return ParamType::any;
  }
}

/// Without one of its own, it is the key of its name, as `Chase` reads `target`.
Value default_of(const GamePort& port) {
  if (!port.default_value.is_null()) return port.default_value;
  return port.type == PortType::key ? port.name : cat("{", port.name, "}");
}

ParamSpec spec_of(const GamePort& port, ParamType type) {
  return {.name = port.name, .help = port.help, .type = type, .default_value = default_of(port)};
}

bool has_type(const bt::Datum& datum, PortType type) {
  switch (type) {
    case PortType::boolean: return std::holds_alternative<bool>(datum);
    case PortType::number: return std::holds_alternative<double>(datum);
    case PortType::point: return std::holds_alternative<Vec2>(datum);
    case PortType::point_3d: return bt::as_point_3d(datum).has_value();
    case PortType::text: return std::holds_alternative<std::string>(datum);
    case PortType::agent: return std::holds_alternative<bt::AgentId>(datum);
    default: return true;
  }
}

/// The editor and XML keep the ports of a node that they do not run as texts.
bt::Datum converted(const Value& given, PortType type) {
  // In the order of the types.
  static const Names needs{"",
                           "true or false",
                           "a number",
                           "a point, such as 3,4",
                           "a 3D point, such as 3,4,5",
                           "text",
                           "a {key} that holds an agent"};
  Value value = given;
  if (type == PortType::text) {
    value = plain_text(given);
  } else if (given.is_text() && (type == PortType::point || type == PortType::point_3d)) {
    value = bt::numbers_in(given.as_text());
  } else if (given.is_text()) {
    value = ParamSpec{.type = ParamType::any}.parse(given.as_text());
  }
  bt::Datum datum = bt::datum_from(value);
  const std::optional<double> number = type == PortType::boolean ? bt::as_number(datum) : std::nullopt;
  if (number == 0 || number == 1) datum = number == 1;
  if (!has_type(datum, type))
    throw InputError(cat("expected ", needs[static_cast<int>(type)], ", found ", given.describe()));
  return datum;
}

BoundLeaf::Port bound_port(const GamePort& port, bt::Ports::Binder& binder) {
  BoundLeaf::Port bound;
  const Value given = binder.constant(spec_of(port, ParamType::any));
  const std::optional<std::string> key = bt::key_in(given);
  if (port.type == PortType::key) {
    bound.slot = binder.key(spec_of(port, ParamType::text));
  } else if (key) {
    binder.input(spec_of(port, param_type_of(port.type)), bound.slot);
  } else {
    bound.constant = at_place(port.name, [&] { return converted(given, port.type); });
  }
  if (bound.slot.shared) bound.shared_key = key ? *key : given.as_text();
  return bound;
}

std::shared_ptr<const void> bind_game_leaf(bt::Ports& ports) {
  const auto* leaf = static_cast<const GameLeaf*>(ports.definition());
  auto node = std::make_shared<BoundLeaf>(BoundLeaf{leaf, std::vector<BoundLeaf::Port>(leaf->ports.size())});
  // Keys come last, or the compiler would give an untyped input the type of the key before it.
  for (const bool binds_keys : {false, true}) {
    for (std::size_t i = 0; i < leaf->ports.size(); ++i) {
      const bool is_key = leaf->ports[i].type == PortType::key;
      if (is_key == binds_keys) node->ports[i] = bound_port(leaf->ports[i], ports.binder());
    }
  }
  return node;
}

bt::Status tick_game_leaf(const void* instance, bt::Visit& visit) {
  const auto& node = *static_cast<const BoundLeaf*>(instance);
  if (!node.leaf->tick) return bt::Status::failure;
  return visit.attempt([&] { return node.leaf->tick({node, visit}); });
}

void exit_game_leaf(const void* instance, bt::Visit& visit, bt::Exit reason) {
  const auto& node = *static_cast<const BoundLeaf*>(instance);
  if (reason == bt::Exit::halted) node.leaf->halt({node, visit});
}

bt::Model model_of(const GameLeaf& leaf) {
  using Direction = bt::Model::Port::Direction;
  bt::Model model{leaf.name, leaf.is_condition ? bt::Model::Kind::condition : bt::Model::Kind::action};
  for (const GamePort& port : leaf.ports) {
    model.ports.push_back({port.name, port.type == PortType::key ? Direction::inout : Direction::input,
                           enum_names(port.type)[static_cast<int>(port.type)], plain_text(default_of(port)),
                           port.help});
  }
  return model;
}

void check_declaration(const GameLeaf& leaf) {
  if (trim(leaf.name).empty() || !bt::is_exportable_name(leaf.name))
    throw InputError("its name must be one word, such as OpenFire");
  static const bt::Library standard = bt::Library::standard();
  const bt::NodeType* namesake = standard.find(leaf.name);
  if (namesake != nullptr && (namesake->kind != bt::Kind::leaf || leaf.name == bt::subtree_type))
    throw InputError("a built-in node that is no leaf has that name");
  for (const GamePort& port : leaf.ports) {
    at_place(cat("the port ", quote(port.name)), [&] {
      if (!bt::is_exportable_port(port.name))
        throw InputError(
            R"(its name must be one word that begins with a letter, and neither "name" nor "ID")");
      if (std::ranges::count(leaf.ports, port.name, &GamePort::name) > 1)
        throw InputError("it is declared twice");
      const bool has_constant = !port.default_value.is_null() && !bt::key_in(port.default_value);
      if (has_constant && port.type != PortType::key) converted(port.default_value, port.type);
    });
  }
}

}  // namespace

void GamePort::fields(Archive& a) {
  a("name", name);
  a("type", type);
  a("default", default_value);
}

void GameLeaf::fields(Archive& a) {
  a("name", name);
  a("is_condition", is_condition);
  a("ports", ports);
}

bt::Datum LeafCall::port(std::size_t index) const {
  const BoundLeaf::Port& bound = node_.ports[index];
  if (!bound.slot) return bound.constant;
  const GamePort& declared = node_.leaf->ports[index];
  const bt::Datum& held = visit.read(bound.slot);
  if (has_type(held, declared.type)) return held;
  if (const auto* agent = std::get_if<bt::AgentId>(&held);
      agent != nullptr && declared.type == PortType::point && node_.leaf->locate)
    return node_.leaf->locate(visit, agent->id);
  return at_place(declared.name, [&] { return converted(bt::datum_value(held), declared.type); });
}

const std::string* LeafCall::key(std::size_t index) const {
  const BoundLeaf::Port& bound = node_.ports[index];
  if (!bound.slot) return nullptr;
  return bound.slot.shared ? &bound.shared_key : &visit.tree().keys[bound.slot.index].name;
}

std::shared_ptr<const bt::Library> library_of(const GameLeaves& leaves) {
  if (leaves.empty()) return nullptr;
  auto library = std::make_shared<bt::Library>();
  for (const GameLeaf& leaf : leaves) {
    at_place(cat("the leaf ", quote(leaf.name)), [&] {
      if (library->find(leaf.name) != nullptr) throw InputError("it is declared twice");
      check_declaration(leaf);
    });
    bt::NodeType type{.name = leaf.name,
                      .build = bind_game_leaf,
                      .tick = tick_game_leaf,
                      .exit = leaf.halt ? exit_game_leaf : nullptr,
                      .definition = std::make_shared<const GameLeaf>(leaf),
                      .is_condition = leaf.is_condition,
                      .replaces_placeholders = true};
    for (const GamePort& port : leaf.ports) type.params.push_back(spec_of(port, param_type_of(port.type)));
    library->add(std::move(type));
  }
  return library;
}

void export_models(const GameLeaves& leaves, const std::string& path) {
  if (!library_of(leaves)) throw InputError("there are no leaves to export");
  if (io::extension_of(path) != ".xml")
    throw InputError(cat(path, ": the name of a file of node models ends in .xml"));
  if (io::is_regular_file(path)) {
    at_place(path, [&path] {
      if (!io::holds_only_models(io::Xml(io::read_file(path))))
        throw InputError("it holds more than node models, which would be lost; give another name");
    });
  }
  std::vector<bt::Model> models(leaves.size());
  std::ranges::transform(leaves, models.begin(), model_of);
  io::write_file(path, io::btcpp_models_text(models));
}

void declare_used_leaves(const GameLeaves& leaves, Value& tree) {
  Value models = sim::object_in(tree, "models");
  sim::migrate_nodes(tree, [&](const Value& node) {
    const auto leaf = std::ranges::find(leaves, node.text_at("type"), &GameLeaf::name);
    if (leaf != leaves.end() && models.find(leaf->name) == nullptr)
      models.set(leaf->name, model_of(*leaf).to_value());
  });
  if (!models.as_object().empty()) tree.set("models", std::move(models));
}

}  // namespace sandpit::embed
