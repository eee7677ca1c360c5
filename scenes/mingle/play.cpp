#include "scenes/mingle/play.hpp"

#include "sandpit/core/runtime/dialect.hpp"
#include "scenes/mingle/formations.hpp"

namespace sandpit::scenes::mingle {
namespace {

std::optional<agents::Target> target_of(const State& state, const Player* player) {
  if (player == nullptr) return std::nullopt;
  const agents::Walker& body = state.body_of(*player);
  return agents::Target{body.position, body.velocity, body.radius, player->id};
}

template <class Wanted>
const Player* nearest_to(const State& state, const Player& asker, Wanted wanted) {
  const auto away = [&](const Player& other) {
    return distance(state.position_of(other), state.position_of(asker));
  };
  const Player* best = nullptr;
  for (const Player& other : state.players) {
    if (other.gone || other.id == asker.id || !wanted(other)) continue;
    if (best == nullptr || away(other) < away(*best)) best = &other;
  }
  return best;
}

}  // namespace

const script::Dialect& dialect() {
  static const script::Dialect words = runtime::dialect_with({});
  return words;
}

double usual_speed(const Params& params, const Player& player) {
  constexpr double bullet_speed = 18;
  if (player.role == Role::bullet) return bullet_speed;
  return player.role == Role::guard ? params.guard_speed : params.walk_speed * player.pace;
}

Play::Play(Scene::Context context, bool changes)
    : runtime::Play(context, dialect(), agents::Locomotion::forces, changes, floor_of(context.params)),
      scene(context) {}

Player& Play::spawn(Role role, Vec2 position, Vec2 facing) {
  const bool is_staff = role >= Role::guard;
  const int number = static_cast<int>(role);
  const std::string name =
      cat(is_staff ? enum_names(role)[number] : "participant", " ", cast.traffic.next_id());
  const int id =
      add_agent(name, position, {tree_names[number], {.team = is_staff ? 1 : 0, .radius = body_radius}});
  cast.characters().back().facing = facing;
  cast.traffic.changeable(id).is_solid = role != Role::bullet;
  return scene.state.players.emplace_back(Player{.id = id, .role = role});
}

void Play::note_removal(int /*id*/, std::size_t index) {
  scene.state.players.erase(scene.state.players.begin() + static_cast<std::ptrdiff_t>(index));
}

std::optional<agents::Target> Play::find_landmark(Landmark landmark, const Player& asker) const {
  const State& state = scene.state;
  const auto is_partner = [&asker](const Player& other) {
    return other.group >= 0 && other.group == asker.group;
  };
  const auto is_guard = [](const Player& other) { return other.role == Role::guard; };
  switch (landmark) {
    case Landmark::target: return target_of(state, state.find(asker.target));
    case Landmark::leader: return target_of(state, state.find(state.leader));
    case Landmark::partner: return target_of(state, nearest_to(state, asker, is_partner));
    case Landmark::nearest:
      return target_of(state, nearest_to(state, asker, std::mem_fn(&Player::is_participant)));
    case Landmark::guard: return target_of(state, nearest_to(state, asker, is_guard));
    case Landmark::centre: return agents::Target{ring_centre(state)};
    case Landmark::muster: return agents::Target{muster_point(scene.params, state)};
    case Landmark::ring: return agents::Target{{ring_centre(state).x, muster_point(scene.params, state).y}};
    case Landmark::door: break;
  }
  return agents::Target{door_of(scene.params)};
}

bool Play::has_place(std::string_view name) const {
  return std::ranges::find(landmark_names, name) != landmark_names.end();
}

std::optional<agents::Target> Play::find_place(std::string_view name, const agents::Character& asker) const {
  return find_landmark(static_cast<Landmark>(index_of_name("place", name, landmark_names)),
                       scene.state.players[*cast.index_of(asker.id)]);
}

}  // namespace sandpit::scenes::mingle
