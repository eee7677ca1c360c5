#include "tests/support/level.hpp"

#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "scenes/scenes.hpp"

namespace sandpit::test {

Level::Level(const Map& map)
    : file_(Value::Object{{"format", "sandpit.scene"},
                          {"version", 1},
                          {"scene", "playground"},
                          {"map", io::map_value(map)},
                          {"trees", Value::Object()},
                          {"scripts", Value::Object()},
                          {"events", Value::Array()}}) {}

Level& Level::tree(const std::string& name, std::string_view root) {
  sim::member_of(file_, "trees").set(name, Value::Object{{"root", io::parse_json(root)}});
  return *this;
}

Level& Level::script(const std::string& text, const std::string& name) {
  sim::member_of(file_, "scripts").set(name, text);
  return *this;
}

Level& Level::event(std::string_view type, std::string_view fields) {
  return event(io::parse_json(cat(R"({"type": ")", type, "\"", fields.empty() ? "" : ", ", fields, "}")));
}

Level& Level::event(Value event) {
  sim::member_of(file_, "events").push(std::move(event));
  return *this;
}

Level& Level::agent(std::string_view name, Vec2 at, std::string_view tree, std::string_view fields) {
  return event("spawn", cat(R"("name": ")", name, R"(", "at": [)", at.x, ", ", at.y, R"(], "tree": ")", tree,
                            "\"", fields.empty() ? "" : ", ", fields));
}

sim::Document Level::document(std::uint64_t seed) const {
  static const sim::Catalog catalog = scenes::catalog();
  Warnings warnings;
  sim::Document read = sim::read_scene(file_, catalog, warnings);
  if (!warnings.empty()) throw InputError(warnings.front());
  read.setup.seed = seed;
  return read;
}

std::vector<Seen> agents_of(sim::Timeline& timeline) {
  std::vector<Seen> all;
  timeline.world().visit_agents(timeline.scratch(), [&all](const sim::Agent& agent) {
    all.push_back({std::string(agent.name), agent.position, agent.velocity, std::string(agent.state)});
  });
  return all;
}

Seen agent_named(sim::Timeline& timeline, std::string_view name) {
  return *find_named("agent", name, agents_of(timeline));
}

}  // namespace sandpit::test
