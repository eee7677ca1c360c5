#include "bindings/godot/native/runtime.hpp"

#include <cmath>
#include <cstdio>

#include "bindings/godot/native/options.hpp"

namespace sandpit::godot {
namespace {

/// A Variant as a C function takes it. It keeps whatever that points to.
template <class Type>
class Argument {
 public:
  explicit Argument(const Variant& given) : given_(given) {}

  Type get() {
    if constexpr (std::is_same_v<Type, const Variant&>) {
      return given_;
    } else if constexpr (std::is_same_v<Type, int>) {
      return static_cast<int>(given_.as_integer());
    } else if constexpr (std::is_same_v<Type, double>) {
      return given_.as_number();
    } else if constexpr (std::is_same_v<Type, sandpit_vec2>) {
      return given_.as_point();
    } else if constexpr (std::is_same_v<Type, sandpit_value>) {
      return given_.as_value(text_);
    } else {
      text_ = given_.as_text();
      return text_.c_str();
    }
  }

 private:
  const Variant& given_;
  std::string text_;
};

template <auto function, class Result, class First, class... Parameters>
constexpr Method method_with(const char* name, Result (* /*signature*/)(First, Parameters...)) {
  const auto call = [](Runtime& self, [[maybe_unused]] Arguments arguments) {
    return [&]<std::size_t... index>(std::index_sequence<index...>) -> Variant {
      if constexpr (std::is_pointer_v<First>) {
        return function(self.world, Argument<Parameters>(*arguments[index]).get()...);
      } else {
        return function(self, Argument<Parameters>(*arguments[index]).get()...);
      }
    }(std::index_sequence_for<Parameters...>());
  };
  return {name, sizeof...(Parameters), call};
}

/// Of a function whose first parameter is a world or the Runtime.
template <auto function>
constexpr Method method(const char* name) {
  return method_with<function>(name, function);
}

/// `fill` is one of the C API's functions that list.
template <class Item, class Fill>
std::vector<Item> listed(const Fill& fill) {
  constexpr int usual_most = 512;
  std::vector<Item> items(usual_most);
  const int count = std::max(fill(items.data(), usual_most), 0);
  items.resize(count);
  if (count > usual_most) fill(items.data(), count);
  return items;
}

/// `fill` is one of the C API's functions that save.
template <class Fill>
Variant saved(const Fill& fill) {
  std::vector<std::uint8_t> bytes(fill(nullptr, 0));
  if (!bytes.empty()) fill(bytes.data(), bytes.size());
  return Variant::packed(bytes);
}

/// Null, which is refused, unless there are that many.
const std::uint8_t* cells_in(const Variant& cells, int width, int height) {
  return std::ssize(cells.as_bytes()) == std::int64_t{width} * height ? cells.as_bytes().data() : nullptr;
}

/// From a leaf the world cannot be closed, and stays open.
bool close(Runtime& self) {
  sandpit_close(self.world);
  if (self.world != nullptr && sandpit_tick(self.world) >= 0) return false;
  self.world = nullptr;
  self.options.reset();
  self.actors.clear();
  return true;
}

template <class Open>
bool open_with(Runtime& self, const Variant& options, const Open& open) {
  if (!close(self)) return false;
  self.options = std::make_unique<Options>(options, self);
  self.world = open(&self.options->get());
  return self.world != nullptr;
}

bool open_scene(Runtime& self, const char* file, const Variant& options) {
  return open_with(self, options, [file](const sandpit_options* given) { return sandpit_open(file, given); });
}

bool open_brains(Runtime& self, const char* file, const Variant& options) {
  return open_with(self, options,
                   [&file](const sandpit_options* given) { return sandpit_open_brains(&file, 1, given); });
}

bool open_map(Runtime& self, int width, int height, const Variant& cells, const Variant& options) {
  return open_with(self, options, [&](const sandpit_options* given) {
    return sandpit_open_map(width, height, cells_in(cells, width, height), given);
  });
}

int export_leaves(Runtime& self, const char* file, const Variant& options) {
  const Options given(options, self);
  return sandpit_export_leaves(given.get().leaves, given.get().leaf_count, file);
}

int export_map(Runtime& self, const char* file, int width, int height, const Variant& cells,
               const Variant& options) {
  return sandpit_export_map(file, width, height, cells_in(cells, width, height),
                            &Options(options, self).get());
}

const char* error(Runtime& /*self*/) { return sandpit_error(); }

Variant hash(Runtime& self) {
  std::array<char, sizeof "0123456789abcdef"> digits{};
  std::snprintf(digits.data(), digits.size(), "%016llx",
                static_cast<unsigned long long>(sandpit_hash(self.world)));
  return digits.data();
}

Variant snapshot(Runtime& self) {
  return saved([&](void* buffer, std::size_t size) { return sandpit_snapshot(self.world, buffer, size); });
}

Variant save(Runtime& self) {
  return saved([&](void* buffer, std::size_t size) { return sandpit_save(self.world, buffer, size); });
}

Variant save_brain(Runtime& self, int agent) {
  return saved(
      [&](void* buffer, std::size_t size) { return sandpit_save_brain(self.world, agent, buffer, size); });
}

int restore(Runtime& self, const Variant& bytes) {
  return sandpit_restore(self.world, bytes.as_bytes().data(), bytes.as_bytes().size());
}

int restore_brain(Runtime& self, int agent, const Variant& bytes) {
  return sandpit_restore_brain(self.world, agent, bytes.as_bytes().data(), bytes.as_bytes().size());
}

/// A nil actor is none.
Variant set_actor(Runtime& self, int agent, const Variant& actor) {
  self.actors.erase(agent);
  if (actor.type() == GDEXTENSION_VARIANT_TYPE_OBJECT)
    self.actors[agent] = engine.variant_get_object_instance_id(&actor);
  return {};
}

Variant forget_actors(Runtime& self) {
  self.actors.clear();
  return {};
}

/// What the root did, or -1.
int think(Runtime& self, int agent, double seconds) {
  int result = SANDPIT_SUCCESS;
  return sandpit_think(self.world, agent, seconds, &result) == SANDPIT_OK ? result : -1;
}

/// For many brains in one call, since a call from a script costs more than a tick. It returns the id and the
/// result of each whose root has ended.
Variant think_for_each(Runtime& self, const Variant& ids, double seconds) {
  // A copy, since a leaf may change the list.
  const std::vector<int> agents(ids.as_integers().begin(), ids.as_integers().end());
  std::vector<Variant> ended;
  for (const int agent : agents) {
    const int result = think(self, agent, seconds);
    if (result == SANDPIT_RUNNING || result < 0) continue;
    ended.emplace_back(agent);
    ended.emplace_back(result);
  }
  return Variant::array(ended);
}

/// Here and below, a failure gives nil.
Variant get_key(Runtime& self, int agent, const char* key) {
  sandpit_value value{};
  sandpit_get_key(self.world, agent, key, &value);
  return value;
}

Variant get_parameter(Runtime& self, const char* name) {
  sandpit_value value{};
  sandpit_get_parameter(self.world, name, &value);
  return value;
}

Variant get_metric(Runtime& self, const char* name) {
  double value = 0;
  return sandpit_get_metric(self.world, name, &value) == SANDPIT_OK ? Variant(value) : Variant();
}

sandpit_vec2 map_size(Runtime& self) {
  int width = 0;
  int height = 0;
  sandpit_map_size(self.world, &width, &height);
  return {static_cast<double>(width), static_cast<double>(height)};
}

Variant get_map(Runtime& self) {
  int width = 0;
  int height = 0;
  if (sandpit_map_size(self.world, &width, &height) != SANDPIT_OK) return {};
  std::vector<std::uint8_t> cells;
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) cells.push_back(sandpit_get_cell(self.world, column, row));
  }
  return Variant::dictionary({{"width", width}, {"height", height}, {"cells", Variant::packed(cells)}});
}

int set_map(Runtime& self, int width, int height, const Variant& cells) {
  return sandpit_set_map(self.world, width, height, cells_in(cells, width, height));
}

Variant points_of_path(const Runtime& self, int status) {
  if (status != SANDPIT_OK) return {};
  return Variant::packed(std::span(self.last_path.points, self.last_path.count));
}

Variant find_path(Runtime& self, sandpit_vec2 from, sandpit_vec2 to, int method, double radius, int nearest,
                  int no_diagonals, const char* barred_links) {
  const sandpit_path_options options{method, radius, nearest, no_diagonals, barred_links};
  return points_of_path(self, sandpit_find_path(self.world, from, to, &options, &self.last_path));
}

int begin_path(Runtime& self, sandpit_vec2 from, sandpit_vec2 to, int method, double radius, int nearest,
               int no_diagonals, const char* barred_links) {
  const sandpit_path_options options{method, radius, nearest, no_diagonals, barred_links};
  return sandpit_begin_path(self.world, from, to, &options);
}

Variant continue_path(Runtime& self, int search, int expansions) {
  return points_of_path(self, sandpit_continue_path(self.world, search, expansions, &self.last_path));
}

int path_outcome(Runtime& self) { return self.last_path.outcome; }
double path_cost(Runtime& self) { return self.last_path.cost; }

int spawn(Runtime& self, const Variant& traits) {
  const std::string name = traits["name"].as_text();
  const std::string tree = traits["tree"].as_text();
  const auto number = [&traits](const char* trait) { return traits[trait].as_number(); };
  const sandpit_agent_options agent{name.c_str(),
                                    tree.c_str(),
                                    traits["position"].as_point(),
                                    traits["facing"].as_point(),
                                    static_cast<int>(traits["team"].as_integer()),
                                    number("radius"),
                                    number("speed"),
                                    number("sight"),
                                    number("hearing"),
                                    number("fov"),
                                    number("notice"),
                                    number("health")};
  return sandpit_spawn(self.world, &agent);
}

Variant dictionary_of(const sandpit_agent_info& agent) {
  return Variant::dictionary({{"id", agent.id},
                              {"team", agent.team},
                              {"name", agent.name},
                              {"tree", agent.tree},
                              {"leaf", agent.leaf},
                              {"state", agent.state},
                              {"says", agent.says},
                              {"position", agent.position},
                              {"velocity", agent.velocity},
                              {"facing", agent.facing},
                              {"radius", agent.radius},
                              {"speed", agent.speed},
                              {"health", agent.health},
                              {"awareness", agent.awareness},
                              {"errand", agent.errand}});
}

Variant dictionary_of(const sandpit_sighting& seen) {
  return Variant::dictionary({{"agent", seen.agent},
                              {"position", seen.position},
                              {"velocity", seen.velocity},
                              {"seconds_ago", seen.seconds_ago}});
}

Variant dictionary_of(const sandpit_thing& thing) {
  return Variant::dictionary({{"kind", thing.kind},
                              {"name", thing.name},
                              {"centre", thing.centre},
                              {"size", thing.size},
                              {"door_state", thing.door_state},
                              {"carrier", thing.carrier}});
}

template <class Item, class Fill>
Variant dictionaries(const Fill& fill) {
  std::vector<Variant> items;
  for (const Item& item : listed<Item>(fill)) items.push_back(dictionary_of(item));
  return Variant::array(items);
}

Variant get_agent(Runtime& self, int agent) {
  sandpit_agent_info info{};
  return sandpit_get_agent(self.world, agent, &info) == SANDPIT_OK ? dictionary_of(info) : Variant();
}

Variant get_crossing(Runtime& self, int agent) {
  sandpit_crossing crossing{};
  if (sandpit_get_crossing(self.world, agent, &crossing) != 1) return {};
  return Variant::dictionary({{"kind", crossing.kind},
                              {"from", crossing.from},
                              {"to", crossing.to},
                              {"seconds", crossing.seconds},
                              {"progress", crossing.progress}});
}

Variant list_agents(Runtime& self) {
  return dictionaries<sandpit_agent_info>(
      [&](auto* items, int room) { return sandpit_list_agents(self.world, items, room); });
}

Variant list_sightings(Runtime& self, int agent) {
  return dictionaries<sandpit_sighting>(
      [&](auto* items, int room) { return sandpit_list_sightings(self.world, agent, items, room); });
}

Variant list_things(Runtime& self) {
  return dictionaries<sandpit_thing>(
      [&](auto* items, int room) { return sandpit_list_things(self.world, items, room); });
}

template <auto list>
Variant list_points(Runtime& self, int agent) {
  return Variant::packed(
      listed<sandpit_vec2>([&](auto* items, int room) { return list(self.world, agent, items, room); }));
}

/// Calls a setter of Node2D's on the actor of each of those agents. A script's loop would take as long as the
/// step.
template <class ValueOf>
Variant set_on_actors(const Runtime& self, const Variant& ids, const char* setter, GDExtensionInt signature,
                      const ValueOf& value_of) {
  const GDExtensionMethodBindPtr bind =
      engine.classdb_get_method_bind(StringName("Node2D").address(), StringName(setter).address(), signature);
  for (const int id : ids.as_integers()) {
    const auto actor = self.actors.find(id);
    GDExtensionObjectPtr node =
        actor != self.actors.end() ? engine.object_get_instance_from_id(actor->second) : nullptr;
    if (node == nullptr) continue;
    const auto value = value_of(id);
    const GDExtensionConstTypePtr argument = &value;
    engine.object_method_bind_ptrcall(bind, node, &argument, nullptr);
  }
  return {};
}

Variant place_actors(Runtime& self, const Variant& ids) {
  constexpr GDExtensionInt takes_a_vector = 743'155'724;  // Godot's hash of that signature.
  return set_on_actors(self, ids, "set_global_position", takes_a_vector,
                       [&](int id) { return vector_of(sandpit_agent_position(self.world, id)); });
}

Variant turn_actors(Runtime& self, const Variant& ids) {
  constexpr GDExtensionInt takes_a_number = 373'806'689;
  return set_on_actors(self, ids, "set_global_rotation", takes_a_number, [&](int id) {
    sandpit_agent_info info{};
    sandpit_get_agent(self.world, id, &info);
    return std::atan2(info.facing.y, info.facing.x);
  });
}

Variant next_event(Runtime& self) {
  sandpit_event event{};
  if (sandpit_next_event(self.world, &event) == 0) return {};
  return Variant::array(
      std::array<Variant, 5>{event.kind, event.agent, event.other, event.position, event.text});
}

}  // namespace

Runtime::Runtime() = default;
Runtime::~Runtime() { sandpit_close(world); }

std::span<const Method> runtime_methods() {
  static const std::array methods{method<open_scene>("open_scene"),
                                  method<open_brains>("open_brains"),
                                  method<open_map>("open_map"),
                                  method<error>("error"),
                                  method<export_leaves>("export_leaves"),
                                  method<export_map>("export_map"),
                                  method<sandpit_reload>("reload"),
                                  method<sandpit_step>("step"),
                                  method<sandpit_tick>("tick"),
                                  method<hash>("hash"),
                                  method<snapshot>("snapshot"),
                                  method<save>("save"),
                                  method<restore>("restore"),
                                  method<sandpit_add_brain>("add_brain"),
                                  method<set_actor>("set_actor"),
                                  method<forget_actors>("forget_actors"),
                                  method<think>("think"),
                                  method<think_for_each>("think_for_each"),
                                  method<save_brain>("save_brain"),
                                  method<restore_brain>("restore_brain"),
                                  method<sandpit_set_key>("set_key"),
                                  method<get_key>("get_key"),
                                  method<map_size>("map_size"),
                                  method<get_map>("get_map"),
                                  method<set_map>("set_map"),
                                  method<sandpit_get_cell>("get_cell"),
                                  method<sandpit_set_cell>("set_cell"),
                                  method<sandpit_is_line_clear>("is_line_clear"),
                                  method<find_path>("find_path"),
                                  method<begin_path>("begin_path"),
                                  method<continue_path>("continue_path"),
                                  method<sandpit_cancel_path>("cancel_path"),
                                  method<path_outcome>("path_outcome"),
                                  method<path_cost>("path_cost"),
                                  method<sandpit_find_agent>("find_agent"),
                                  method<spawn>("spawn"),
                                  method<sandpit_remove_agent>("remove_agent"),
                                  method<get_agent>("get_agent"),
                                  method<get_crossing>("get_crossing"),
                                  method<list_agents>("list_agents"),
                                  method<list_sightings>("list_sightings"),
                                  method<list_points<sandpit_list_cone>>("list_cone"),
                                  method<list_points<sandpit_list_route>>("list_route"),
                                  method<place_actors>("place_actors"),
                                  method<turn_actors>("turn_actors"),
                                  method<sandpit_explain>("explain"),
                                  method<sandpit_move_agent>("move_agent"),
                                  method<sandpit_agent_wish>("agent_wish"),
                                  method<sandpit_release_body>("release_body"),
                                  method<sandpit_take_over>("take_over"),
                                  method<sandpit_go_to>("go_to"),
                                  method<sandpit_steer>("steer"),
                                  method<sandpit_face>("face"),
                                  method<sandpit_use>("use"),
                                  method<sandpit_attack>("attack"),
                                  method<sandpit_set_health>("set_health"),
                                  method<list_things>("list_things"),
                                  method<sandpit_set_door>("set_door"),
                                  method<sandpit_make_noise>("make_noise"),
                                  method<sandpit_set_property>("set_property"),
                                  method<sandpit_set_parameter>("set_parameter"),
                                  method<get_parameter>("get_parameter"),
                                  method<get_metric>("get_metric"),
                                  method<sandpit_apply>("apply"),
                                  method<next_event>("next_event")};
  return methods;
}

}  // namespace sandpit::godot
