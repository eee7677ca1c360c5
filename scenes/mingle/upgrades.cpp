#include "scenes/mingle/upgrades.hpp"

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/runtime/old_states.hpp"
#include "scenes/mingle/mingle.hpp"

namespace sandpit::scenes::mingle {
namespace {

using sim::member_of;

/// To version 2.
void add_scramble(Value& state) {
  for (Value& body : member_of(state, "bodies").as_array())
    sim::add_members(body, R"({"wanted_group": -1, "pace": 1})");
  sim::add_members(
      state, R"({"scramble": {"size": 0, "called_tick": 0, "huddles": [], "too_slow": 0}, "over": false})");
}

/// To version 3.
void gather_cast(Value& state) {
  runtime::add_cast(state);
  Names trees;
  for (Value& body : member_of(state, "bodies").as_array()) {
    sim::name_enum_member(body, "role", enum_names(Role()));
    const std::string role = body.text_at("role");
    const bool is_staff = role == "guard" || role == "bullet";
    const auto id = static_cast<int>(body.integer_at("id", 0, std::numeric_limits<int>::max() / 2));
    const Value random = hex_text(hash_combine(parse_hex(state.text_at("random")).value_or(0), id));
    runtime::add_to_cast(state,
                         {id, cat(is_staff ? role : "participant", " ", id), is_staff ? 1 : 0, body_radius,
                          body.at("position"), body.at("velocity"), body.at("heading"), random})
        .set("is_solid", role != "bullet");
    Value& character = member_of(member_of(state, "cast"), "characters").as_array().back();
    character.set("says", body.at("says"));
    character.set("says_for", body.text_at("says").empty() ? 0 : 1);
    trees.push_back(tree_names[index_of_name("role", role, enum_names(Role()))]);
  }
  runtime::add_roles(state, trees);
  // The minds of those who had just gone were kept for a tick, and their numbers are not used again.
  Value& minds = member_of(state, "minds");
  std::erase_if(member_of(minds, "minds").as_array(), [&state](const Value& mind) {
    const auto is_its_body = [&mind](const Value& body) { return body.at("id") == mind.at("agent"); };
    return std::ranges::none_of(state.at("bodies").as_array(), is_its_body);
  });
  minds.set("removed", "");
  member_of(member_of(state, "cast"), "traffic").set("next_id", minds.at("next_agent"));
  sim::rename_member(state, "bodies", "players");
}

/// Its defaults were those of the preset `nine`, and its own Say ran until its time was up.
void keep_defaults_and_nodes(Value& file) {
  sim::add_params(file, R"({"game": false, "participants": 9, "auto_click": 0, "ring_radius": 4})");
  sim::migrate_trees(file, [](Value& tree) {
    migrate_tree(tree);
    sim::migrate_nodes(tree, [](Value& node) {
      if (node.text_at("type") != "Say") return;
      sim::add_members(node, R"({"params": {}})");
      sim::add_members(member_of(node, "params"), R"({"seconds": 1, "wait": true})");
    });
  });
}

/// A number is brought within the range, and a key stays as it is.
Value within(const Value& given, double least, double most, double factor = 1) {
  return given.is_number() ? Value(std::clamp(given.as_number() * factor, least, most)) : given;
}

void migrate_wander(Value& params) {
  constexpr double usual_speed = 3;
  const Value speed = params.at("speed");
  params.erase("speed");
  if (speed != Value(0)) params.set("pace", within(speed, 0.05, 1, 1 / usual_speed));
}

void migrate_place(Value& params, const char* port, double least_distance) {
  constexpr double greatest_distance = 64;
  sim::add_members(params, R"({"place": "nearest", "point": [0, 0], "distance": 4})");
  params.set(port, Value(params.at(params.at("place") == Value("point") ? "point" : "place")));
  params.set("distance", within(params.at("distance"), least_distance, greatest_distance));
  params.erase("place");
  params.erase("point");
}

}  // namespace

std::vector<sim::StateUpgrade> upgrades() {
  return {{add_scramble},
          {.apply = gather_cast, .migrate_file = keep_defaults_and_nodes, .changes_runs = true},
          {runtime::keep_reasons_by_branch}};
}

void migrate_tree(Value& tree) {
  // Without a place, today's nodes read the key `target`. An old tree has nothing that could write an agent
  // there.
  bool may_find_a_target = false;
  sim::migrate_nodes(tree, [&may_find_a_target](Value& node) {
    const std::string& type = node.text_at("type");
    const std::string params = io::json_line(sim::object_in(node, "params"));
    const bool names_the_key =
        params.find("target") != std::string::npos && params.find("place") == std::string::npos;
    may_find_a_target = may_find_a_target || type == "CanSee" || type == "Remembers" || names_the_key;
  });
  sim::migrate_nodes(tree, [may_find_a_target](Value& node) {
    const std::string type = node.text_at("type");
    Value params = sim::object_in(node, "params");
    const auto has = [&params](const char* port) { return params.find(port) != nullptr; };
    const bool has_old_place =
        has("place") || has("point") || (!may_find_a_target && !has("from") && !has("to"));
    if (type == "Wander" && has("speed")) {
      migrate_wander(params);
    } else if (type == "Flee" && has_old_place) {
      migrate_place(params, "from", 1);
    } else if (type == "IsNear" && has_old_place) {
      migrate_place(params, "to", 0);
    } else {
      return;
    }
    node.set("params", std::move(params));
  });
}

}  // namespace sandpit::scenes::mingle
