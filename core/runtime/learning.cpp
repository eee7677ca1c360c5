#include "sandpit/core/agents/actor.hpp"
#include "sandpit/core/runtime/playground.hpp"

// For agents that learn. Of enemies and items they know only what is in their memories.
namespace sandpit::runtime {
namespace {

constexpr int enemies_observed = 3;
constexpr int mates_observed = 2;
constexpr int items_observed = 2;
constexpr int enemy_size = 6;
constexpr int mate_size = 5;
constexpr int item_size = 3;
constexpr int noise_size = 3;
constexpr double offset_unit = 16;  // Cells.
constexpr double speed_unit = 8;    // Cells a second.

void observe_memory(const agents::Actor& actor, double span, sim::Observation& observation) {
  std::vector<std::pair<double, const agents::Sighting*>> enemies;
  std::vector<std::pair<double, const agents::Sighting*>> items;
  for (const agents::Sighting& one : actor.self.memory.sightings()) {
    if (one.is_noticed())
      (one.id >= 0 ? enemies : items).emplace_back(distance(one.position, actor.position()), &one);
  }
  const auto add_offset = [&](Vec2 at) { observation.add((at - actor.position()) / offset_unit); };
  const auto freshness = [span](double seconds_ago) {
    return 1 - seconds_ago / std::max(span, sim::tick_seconds);
  };
  observation.add_nearest(std::move(enemies), enemies_observed, enemy_size,
                          [&](const agents::Sighting* enemy) {
                            add_offset(enemy->position);
                            observation.add(enemy->velocity / speed_unit);
                            observation.add(freshness(enemy->seconds_ago));
                          });
  observation.add_nearest(std::move(items), items_observed, item_size,
                          [&](const agents::Sighting* item) { add_offset(item->position); });
  const agents::HeardNoise* noise = actor.self.memory.last_noise();
  if (noise == nullptr) return observation.skip(noise_size);
  observation.add(freshness(noise->seconds_ago));
  add_offset(noise->position);
}

void observe_mates(const agents::Actor& actor, sim::Observation& observation) {
  const agents::Cast& cast = actor.stage.cast;
  std::vector<std::pair<double, const agents::Walker*>> mates;
  for (const agents::Character& other : cast.characters()) {
    if (other.id == actor.self.id || !actor.stage.cast.are_friends(actor.self, other)) continue;
    mates.emplace_back(distance(cast.body_of(other).position, actor.position()), &cast.body_of(other));
  }
  observation.add_nearest(std::move(mates), mates_observed, mate_size, [&](const agents::Walker* mate) {
    observation.add((mate->position - actor.position()) / offset_unit);
    observation.add(mate->velocity / speed_unit);
  });
}

/// Calls a function of the scripts' task, if there is one.
void ask_task(Play& play, int function, int agent, const script::Machine::Exchange& take) {
  const auto give = [agent](script::Call& call) {
    call.give_agent(agent);
    script::give_world(call);
  };
  if (function != script::no_function) play.call(function, agent, give, take);
}

void observe_by_script(Play& play, int agent, sim::Observation& observation) {
  const script::TaskDefinition& task = play.declarations().task;
  ask_task(play, task.observe, agent, [&](script::Call& answer) {
    const Value list = answer.value();
    if (!list.is_array() || std::ssize(list.as_array()) != task.size)
      throw InputError(
          cat("observe must return a list of ", task.size, " numbers, which is its task's size"));
    for (const Value& item : list.as_array()) {
      const double number = item.is_bool() ? static_cast<double>(item.as_bool()) : item.as_number();
      if (std::abs(number) > 1)
        throw InputError(cat("observe returned ", number, "; scale it to lie from -1 to 1"));
      observation.add(number);
    }
  });
}

/// Each plane has a 1 in the cells where there is such a thing.
void observe_grid(const agents::Actor& actor, const script::TaskDefinition& task,
                  sim::Observation& observation) {
  enum Plane : std::uint8_t { walls, mates, enemies, items };
  const int side = 2 * task.grid + 1;
  const Cell corner = cell_at(actor.position()) - Cell{task.grid, task.grid};
  std::vector<bool> flags(task.grid_size());
  const auto mark = [&](Plane plane, Cell cell) {
    const Cell at = cell - corner;
    if (std::min(at.x, at.y) >= 0 && std::max(at.x, at.y) < side)
      flags[(plane * side + at.y) * side + at.x] = true;
  };
  for (int i = 0; i < side * side; ++i) {
    const Cell cell = corner + Cell{i % side, i / side};
    if (!actor.stage.is_floor(cell)) mark(walls, cell);
  }
  const agents::Cast& cast = actor.stage.cast;
  for (const agents::Character& other : cast.characters()) {
    if (other.id != actor.self.id && cast.are_friends(actor.self, other))
      mark(mates, cell_at(cast.body_of(other).position));
  }
  for (const agents::Sighting& one : actor.self.memory.sightings()) {
    if (one.is_noticed()) mark(one.id >= 0 ? enemies : items, cell_at(one.position));
  }
  for (const bool flag : flags) observation.add_flag(flag);
}

}  // namespace

void Play::observe(int agent, sim::Observation& observation) {
  const agents::Actor actor(*this, agent);
  const Control* control = c.state.control_of(agent, true);
  observation.add_place(actor.position(), c.map.bounds());
  sim::Room room;
  observation.add_room(walkable(), actor.position(), room);
  observation.add(actor.body().velocity / speed_unit);
  observation.add(actor.self.facing);
  observation.add(actor.self.health / std::max(actor.self.traits.health, 1.0));
  observation.add_flag(actor.carries(""));
  observation.add_flag(control != nullptr && control->sneaks);
  observe_memory(actor, c.params.memory_span, observation);
  observe_mates(actor, observation);
  observe_by_script(*this, agent, observation);
  if (declarations().task.grid > 0) observe_grid(actor, declarations().task, observation);
}

sim::LearningSpec learning_spec() {
  return {{sim::place_observation(),
           sim::room_observation(),
           {"body", 7,
            "The agent's velocity, facing direction and health, whether it carries an item, and whether it "
            "is sneaking."},
           {"enemies", enemies_observed * enemy_size,
            "The 3 nearest enemies that the agent remembers, as last seen. Each has a 1 if present, its "
            "offset in units of 16 cells, its velocity in units of 8 cells a second, and the freshness of "
            "the sighting, from 1 down to 0."},
           {"items", items_observed * item_size,
            "The 2 nearest items that the agent remembers. Each has a 1 if present, and its offset."},
           {"noise", noise_size, "The freshness of the last noise that the agent heard, and its offset."},
           {"mates", mates_observed * mate_size,
            "The 2 nearest allies. Each has a 1 if present, its offset and its velocity."}}};
}

std::vector<sim::Learner> Playground::learners(ConstContext c) {
  std::vector<sim::Learner> all;
  // The player's first, since that is whom an environment takes unless it is told otherwise.
  for (const bool are_players : {true, false}) {
    for (const agents::Character& character : c.state.cast.characters()) {
      if (c.state.role_of(character).is_player == are_players) all.push_back({character.id, character.name});
    }
  }
  return all;
}

void Playground::observe(ConstContext c, int agent, sim::Observation& observation) {
  if (!c.state.cast.index_of(agent)) return;
  Play play(c);
  play.observe(agent, observation);
  play.finish();
}

sim::Feedback Playground::feedback(ConstContext c, int agent) {
  Play play(c);
  const script::TaskDefinition& task = play.declarations().task;
  if (!c.state.cast.index_of(agent)) return {task.when_gone, sim::unchanged_score, true};
  sim::Feedback feedback{.is_done = c.state.is_over};
  ask_task(play, task.reward, agent, [&](script::Call& answer) { feedback.reward = answer.number_or(0); });
  ask_task(play, task.score, agent,
           [&](script::Call& answer) { feedback.score = answer.number_or(sim::unchanged_score); });
  ask_task(play, task.done, agent, [&](script::Call& answer) {
    if (!answer.skips() && answer.flag()) feedback.is_done = true;
  });
  play.finish();
  return feedback;
}

}  // namespace sandpit::runtime
