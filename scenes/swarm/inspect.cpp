#include "sandpit/core/base/cell_text.hpp"
#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {
namespace {

void inspect_any_cell(ConstContext c, Cell cell, sim::Inspection& inspection) {
  if (!c.map.contains(cell)) return;
  const Ground& land = ground_of(c);
  sim::Section& section = inspection.section("Cell " + cell_text(cell));
  section.row("Terrain", c.map.is_open(cell) ? cat("cost ", c.map.at(cell)) : "wall");
  if (!c.map.is_open(cell)) return;
  if (!land.is_open(cell)) {
    section.text = land.contains(cell) ? "An obstacle closes it for now." : "It is out of play.";
    return;
  }
  int agents = 0;
  for (int i = 0; i < c.state.agents.size(); ++i) agents += c.state.agents.cell(i) == cell ? 1 : 0;
  section.row("Agents in it", agents);
  c.state.behaviour().inspect_cell(c, cell, section);
}

void inspect_any_agent(ConstContext c, int index, sim::Inspection& inspection) {
  const Agents& agents = c.state.agents;
  sim::Section& section = inspection.section(cat("Agent ", agents.id[index]));
  section.row("Position", vector_text(agents.position(index)))
      .row("Velocity", vector_text(agents.velocity(index)));
  c.state.behaviour().inspect_agent(c, index, section);
  for (const Reason& reason : c.state.behaviour().reasons(c, index))
    section.row(reason.name, vector_text(reason.force), " cells/s²");
}

}  // namespace

void Scene::inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection) {
  const int index = c.state.agents.index_of(view.selected_agent());
  if (index >= 0) inspect_any_agent(c, index, inspection);
  if (view.selection)
    inspect_any_cell(c, index >= 0 ? c.state.agents.cell(index) : cell_at(view.selection->at), inspection);
}

void Scene::agents(ConstContext c, const sim::AgentVisitor& visit) {
  const Agents& agents = c.state.agents;
  const Behaviour& behaviour = c.state.behaviour();
  for (int i = 0; i < agents.size(); ++i) {
    sim::Agent agent{.id = agents.id[i], .position = agents.position(i), .velocity = agents.velocity(i)};
    behaviour.describe(agents.tag[i], agent);
    visit(agent);
  }
  behaviour.visit_other_agents(visit);
}

}  // namespace sandpit::scenes::swarm
