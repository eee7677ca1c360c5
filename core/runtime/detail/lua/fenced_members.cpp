#include "sandpit/core/runtime/detail/lua/members.hpp"

// What a hand-in's script may call. Whatever is not listed here is refused, so a new member is fenced until
// it is.
namespace sandpit::runtime::lua {
namespace {

using script::Member;

bool is_listed(std::string_view list, std::string_view name) {
  const std::vector<std::string_view> names = split_blanks(list);
  return std::ranges::find(names, name) != names.end();
}

/// Those that tell only of the level, or that answer by what the team knows.
bool is_open(const Member& member) {
  switch (member.owner) {
    case script::of_sandpit:
      return is_listed("param leaf metric layer on_start on_tick on_event", member.name);
    case script::of_world:
      return is_listed(
          "tick time dt hour width height team params memory agents agent near is_wall cost random_floor "
          "can_see "
          "path walk has place route in_zone door item items layer",
          member.name);
    case script::of_agent: return is_listed("id exists", member.name);
    case script::of_draw:
    case script::of_ports: return true;
  }
  return false;
}

/// What one can tell of an agent by looking at it.
bool is_visible(const Member& member) {
  return is_listed(
      "name team x y vx vy position velocity facing radius speed health full_health tagged_for link distance "
      "carries is_tagged is_hurt",
      member.name);
}

bool is_for_own_agents(const Member& member) {
  return is_listed(
      "memory route barred_links home sight fov notice hearing is_controlled tree state neighbours seen "
      "can_see "
      "last_seen heard was_hit signalled forget go_to steer move stop face pick_up get set follow chase "
      "look_at sees_door "
      "attack tag drop signal make_noise say",
      member.name);
}

void refuse(Call& /*call*/) { throw InputError("only the scene's rules may do that, and not a hand-in"); }

Member::Action only_if_sensed(Member::Action action) {
  return [action = std::move(action)](Call& call) {
    if (!is_known(call, call.self()))
      throw InputError("your team does not sense that agent now; test its field exists first");
    action(call);
  };
}

Member::Action only_if_own(Member::Action action) {
  return [action = std::move(action)](Call& call) {
    const agents::Character* self = play_of(call).find(call.self());
    if (self == nullptr || self->traits.team != play_of(call).parties().owner)
      throw InputError("that agent is not one of your team, or it is gone");
    action(call);
  };
}

Member behind_fence(Member member) {
  const bool is_agents = member.owner == script::of_agent;
  if (is_open(member)) return member;
  if (member.assign)
    member.assign = is_listed("memory state", member.name) ? only_if_own(member.assign) : refuse;
  if (is_agents && is_visible(member)) {
    member.run = only_if_sensed(member.run);
  } else {
    member.run = is_agents && is_for_own_agents(member) ? only_if_own(member.run) : refuse;
  }
  return member;
}

}  // namespace

Members fenced(const Members& members) {
  Members all;
  for (const Member& member : members) all.push_back(behind_fence(member));
  return all;
}

}  // namespace sandpit::runtime::lua
