#include "sandpit/core/script/leaf.hpp"

#include "sandpit/core/bt/mind.hpp"
#include "sandpit/core/script/members.hpp"

namespace sandpit::script {

/// One node of a tree, with its ports bound.
struct ScriptedLeaf {
  struct Port {
    bt::Datum constant;
    bt::Slot slot;
  };

  const LeafDefinition* definition = nullptr;
  std::vector<Port> ports;
};

struct RunningLeaf {
  const ScriptedLeaf& node;
  bt::Visit& visit;
  const char* exit_reason = nullptr;
  bt::Status status = bt::Status::failure;
};

namespace {

std::shared_ptr<const void> build_leaf(bt::Ports& ports) {
  auto node =
      std::make_shared<ScriptedLeaf>(ScriptedLeaf{static_cast<const LeafDefinition*>(ports.definition())});
  node->ports.resize(node->definition->ports.size());
  // Keys come last, or the compiler would give an untyped input the type of the key before it.
  for (const bool binds_keys : {false, true}) {
    for (std::size_t i = 0; i < node->ports.size(); ++i) {
      const LeafDefinition::Port& port = node->definition->ports[i];
      if (port.is_key != binds_keys) continue;
      if (port.is_key) {
        node->ports[i].slot = ports.binder().key(port.spec);
      } else {
        node->ports[i].constant = bt::datum_from(ports.binder().input(port.spec, node->ports[i].slot));
      }
    }
  }
  return node;
}

bt::Status read_status(Call& call) {
  if (call.next_kind() == Call::Kind::boolean) return bt::status_of(call.flag());
  const std::string_view word = call.next_kind() == Call::Kind::text ? call.text() : "";
  if (word == "success") return bt::Status::success;
  if (word == "running") return bt::Status::running;
  if (word == "failure") return bt::Status::failure;
  throw InputError(cat(R"(a leaf's tick must return "success", "failure", "running", true or false)",
                       word.empty() ? "" : ", not " + quote(word)));
}

bool call_leaf(int function, const RunningLeaf& running, const Machine::Exchange& take = {}) {
  Session& session = running.node.definition->dialect->session_of(running.visit);
  const auto give = [&running](Call& call) {
    call.give_agent(running.visit.agent());
    call.give_object(of_world);
    call.give_object(of_ports);
    if (running.exit_reason != nullptr) call.give(running.exit_reason);
  };
  const int agent = running.visit.agent();
  const Session::Parties parties{running.node.definition->team, session.fence_of(agent)};
  const LeafDefinition& leaf = *running.node.definition;
  const bool is_barred = parties.owner == the_rules ? parties.caller != the_rules && !leaf.is_for_hand_ins &&
                                                          session.runs_hand_in(agent)
                                                    : parties.owner != parties.caller;
  if (is_barred) {
    if (parties.caller != the_rules)
      session.forfeit(parties.caller, cat("the leaf ", quote(leaf.name), " is not for this hand-in to use"));
    return false;
  }
  session.leaf = &running;
  const bool has_run = session.call_for(parties, function, agent, give, take);
  session.leaf = nullptr;
  return has_run;
}

bt::Status tick_leaf(const void* node, bt::Visit& visit) {
  RunningLeaf running{*static_cast<const ScriptedLeaf*>(node), visit};
  const auto take = [&running](Call& call) { running.status = read_status(call); };
  // After an error it stays running, so that the tree shows where that was.
  return call_leaf(running.node.definition->tick, running, take) ? running.status : bt::Status::running;
}

void enter_leaf(const void* node, bt::Visit& visit) {
  const auto& leaf = *static_cast<const ScriptedLeaf*>(node);
  call_leaf(leaf.definition->enter, {leaf, visit});
}

void exit_leaf(const void* node, bt::Visit& visit, bt::Exit reason) {
  const auto& leaf = *static_cast<const ScriptedLeaf*>(node);
  if (reason == bt::Exit::halted) leaf.definition->dialect->session_of(visit).note_halted(visit.agent());
  if (leaf.definition->exit != no_function)
    call_leaf(leaf.definition->exit, {leaf, visit, bt::exit_names[static_cast<int>(reason)].c_str()});
}

/// Reads a port's name.
std::pair<const RunningLeaf&, std::size_t> port_named(Call& call) {
  const RunningLeaf* running = session_of(call).leaf;
  if (running == nullptr) throw InputError("ports can be used only while their leaf runs");
  const std::string_view name = call.text();
  const std::vector<LeafDefinition::Port>& ports = running->node.definition->ports;
  for (std::size_t i = 0; i < ports.size(); ++i) {
    if (ports[i].spec.name == name) return {*running, i};
  }
  Names known;
  for (const LeafDefinition::Port& port : ports) known.push_back(port.spec.name);
  throw InputError(unknown_name("port", name, known));
}

void read_port(Call& call) {
  const auto [running, index] = port_named(call);
  const ScriptedLeaf::Port& port = running.node.ports[index];
  const ParamSpec& spec = running.node.definition->ports[index].spec;
  const bt::Datum& datum = port.slot ? running.visit.read(port.slot) : port.constant;
  const double* number = std::get_if<double>(&datum);
  if (number != nullptr && spec.type == ParamType::number)
    return call.give(std::clamp(*number, spec.min, spec.max));
  if (number != nullptr && spec.type == ParamType::integer)
    return call.give(static_cast<int>(std::clamp(*number, spec.min, spec.max)));
  give_datum(call, datum);
}

void write_port(Call& call) {
  const auto [running, index] = port_named(call);
  const bt::Slot slot = running.node.ports[index].slot;
  if (!slot)
    throw InputError(R"(it holds a constant; declare it with type = "key", or give it a {key} in the tree)");
  if (!running.visit.write(slot, bt::datum_from(call.value())))
    throw InputError("its key holds another type");
}

}  // namespace

bt::NodeType node_type_of(const LeafDefinition& leaf) {
  bt::NodeType type{.name = leaf.name,
                    .help = leaf.help,
                    .build = build_leaf,
                    .tick = tick_leaf,
                    .enter = leaf.enter != no_function ? enter_leaf : nullptr,
                    .exit = exit_leaf,
                    .definition = std::make_shared<const LeafDefinition>(leaf)};
  for (const LeafDefinition::Port& port : leaf.ports) type.params.push_back(port.spec);
  return type;
}

Members port_members() {
  return {{of_ports, "*", "any",
           "The value of the leaf's port (parameter) of that name. If the port is bound to a blackboard key, "
           "you can also write it.",
           read_port, write_port}};
}

}  // namespace sandpit::script
