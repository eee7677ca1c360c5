#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {
namespace {

using sim::Hue;

std::string vector_text(Vec2 v) {
  const auto tenths = [](double part) {
    return fixed_text(std::round(part * 10) / 10 + 0.0, 1);
  };  // Never "-0.0".
  return cat(tenths(v.x), ", ", tenths(v.y));
}

std::string sides_text(const Sides& sides) {
  Names parts;
  for (const float side : sides)
    parts.push_back(side > 0 && side != unreachable ? fixed_text(side, 1) : "wall");
  return join(parts);
}

void inspect_cell(Scene::ConstContext c, Cell cell, sim::Inspection& inspection) {
  const Ground& land = ground_of(c);
  if (!land.is_open(cell) || c.params.model == Model::flock) return;
  sim::Section& section = inspection.section(cat("Cell ", cell.x, ", ", cell.y));
  if (c.params.model == Model::vector_map) {
    const VectorMap::Reading reading = c.state.field.read(centre_of(cell));
    section.row("Presence", brief_text(reading.presence)).row("Flow", vector_text(reading.flow));
  } else if (c.params.model == Model::pheromones) {
    section.row("Home scent", brief_text(c.state.colony.scent(Colony::home, cell)))
        .row("Food scent", brief_text(c.state.colony.scent(Colony::food, cell)));
  } else {
    const Continuum& fields = surveyed(c);
    section.text = "Speeds and costs are for leaving right, down, left and up.";
    section.row("Density", brief_text(fields.density(cell)))
        .row("Mean velocity", vector_text(fields.mean_velocity(cell)));
    section.row("Discomfort", brief_text(fields.discomfort(cell)))
        .row("Speed", sides_text(fields.speed(cell)))
        .row("Unit cost", sides_text(fields.unit_cost(cell)));
    const Continuum::Goals goals = goal_cells(c.state, land);
    for (int group = 0; group < Continuum::max_groups; ++group) {
      if (goals[group].empty()) continue;
      const float potential = fields.potential(group).at(cell);
      section.row(cat("Potential ", group + 1), potential == unreachable ? "no way" : brief_text(potential));
    }
  }
}

void inspect_agent(Scene::ConstContext c, int index, sim::Inspection& inspection) {
  const Agents& agents = c.state.agents;
  sim::Section& section = inspection.section(cat("Agent ", agents.id[index]));
  section.row("Position", vector_text(agents.position(index)))
      .row("Velocity", vector_text(agents.velocity(index)));
  if (c.params.model == Model::flock) section.row("Neighbours", neighbours_of(c, index).size());
  if (c.params.model == Model::continuum) section.row("Group", agents.tag[index] + 1);
  if (c.params.model == Model::pheromones) {
    section.row("Looking for", Colony::carries(agents.tag[index]) ? "the nest" : "food");
    const auto feelers = c.state.colony.feelers(index, agents, ground_of(c), c.params.ants);
    for (int i = 0; const char* name : {"Ahead", "Right", "Left", "Far right", "Far left"}) {
      section.row(name, feelers[i].blocked ? "wall" : brief_text(feelers[i].scent));
      ++i;
    }
  }
  for (const Reason& reason : reasons_of(c, index))
    section.row(reason.name, vector_text(reason.force), " cells/s²");
}

}  // namespace

std::vector<int> neighbours_of(Scene::ConstContext c, int index) {
  const Agents& agents = c.state.agents;
  const std::int64_t radius = c.params.flock.reach().radius;
  std::vector<int> found;
  for (int i = 0; i < agents.size(); ++i) {
    if (i != index &&
        squared_distance({agents.x[i], agents.y[i]}, {agents.x[index], agents.y[index]}) < radius * radius)
      found.push_back(i);
  }
  return found;
}

std::vector<Reason> reasons_of(Scene::ConstContext c, int index) {
  const Pulls pulls = pulls_of(c.state, c.seed, c.tick + 1);
  if (c.params.model == Model::flock) {
    const Forces f =
        forces_on(index, c.state.agents, ground_of(c), c.params.shared_into(c.params.flock), pulls);
    return {{"Separation", f.separation, Hue::red}, {"Alignment", f.alignment, Hue::green},
            {"Cohesion", f.cohesion, Hue::purple},  {"Walls", f.walls, Hue::grey},
            {"Target", f.target, Hue::yellow},      {"Lures, predator", f.lures, Hue::orange}};
  }
  if (c.params.model != Model::vector_map) return {};
  const auto why = c.state.field.steering(index, c.state.agents, ground_of(c),
                                          c.params.shared_into(c.params.field), pulls);
  return {{"Avoidance", why.avoidance, Hue::red},
          {"Following", why.following, Hue::green},
          {"Gathering", why.gathering, Hue::purple},
          {"Walls, target, lures", why.outside, Hue::grey}};
}

void Scene::inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection) {
  const int index = c.state.agents.index_of(view.selected_agent());
  if (index >= 0) inspect_agent(c, index, inspection);
  if (view.selection)
    inspect_cell(c, index >= 0 ? c.state.agents.cell(index) : cell_at(view.selection->at), inspection);
}

}  // namespace sandpit::scenes::swarm
