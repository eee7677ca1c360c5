#include <cstdio>

#include "bindings/c/leaves.hpp"
#include "sandpit/core/embed/commands.hpp"
#include "scenes/builtin.hpp"
#include "scenes/playground/scene_type.hpp"

// Opening, running and keeping a world.
using namespace sandpit;
using namespace sandpit::c_api;

namespace {

const embed::Playground& playground() {
  static const embed::Playground scene{
      {.scenes = {&scenes::playground::scene_type()}, .maps = scenes::builtin_maps()},
      scenes::playground::context_of};
  return scene;
}

const sandpit_options& options_or_defaults(const sandpit_options* options) {
  static constexpr sandpit_options defaults{};
  return options != nullptr ? *options : defaults;
}

embed::Log log_of(const sandpit_options& options) {
  return [log = options.log, user = options.log_user](embed::LogLevel level, const std::string& line) {
    if (log != nullptr) return log(static_cast<int>(level), line.c_str(), user);
    constexpr std::array prefixes{"", "warning: ", "error: "};
    std::fputs(cat("sandpit: ", prefixes[static_cast<int>(level)], line, "\n").c_str(), stderr);
  };
}

embed::SourceFile source_file(const char* path, const sandpit_options& options, std::size_t index) {
  embed::SourceFile file{&required(path, "the file's name")};
  if (options.texts != nullptr) file.text = &required(options.texts[index], "one of the texts");
  return file;
}

embed::GameLeaves leaves_in(const sandpit_options& options, sandpit_world* world, const Units& key_units) {
  return leaves_of(array_of(options.leaves, options.leaf_count, "leaves"), world, key_units);
}

/// `make_source` is given the leaves.
template <class MakeSource>
sandpit_world* open_world(const sandpit_options& options, bool has_bodies, const MakeSource& make_source) {
  sandpit_world* world = nullptr;
  const int status = status_of([&] {
    if (options.seed > static_cast<std::uint64_t>(sim::max_seed))
      throw InputError(cat("a seed is at most ", sim::max_seed));
    const Units units(options);
    // The leaves need the handle.
    world = add_instance(std::make_unique<Instance>(Instance{units, has_bodies ? units : Units()}));
    Instance& instance = instance_of(world);
    const embed::GameSettings settings{.leaves = leaves_in(options, world, instance.key_units),
                                       .restarts = options.restart != 0,
                                       .seed = options.seed != 0 ? std::optional(options.seed) : std::nullopt,
                                       .watches = options.watch != 0,
                                       .recording = options.record != nullptr ? options.record : "",
                                       .log = log_of(options)};
    instance.game = std::make_unique<embed::GameWorld>(playground(), make_source(settings.leaves), settings);
  });
  if (status == SANDPIT_OK) return world;
  if (world != nullptr) remove_instance(world);
  return nullptr;
}

std::size_t copy_out(std::string_view bytes, void* buffer, std::size_t size) {
  if (size > 0 && buffer == nullptr) refuse_null("buffer");
  if (size >= bytes.size()) bytes.copy(static_cast<char*>(buffer), size);
  return bytes.size();
}

std::string_view bytes_in(const void* buffer, std::size_t size) {
  return {&required(static_cast<const char*>(buffer), "buffer"), size};
}

int result_code(bt::Status status) {
  if (status == bt::Status::running) return SANDPIT_RUNNING;
  return status == bt::Status::success ? SANDPIT_SUCCESS : SANDPIT_FAILURE;
}

}  // namespace

sandpit_world* sandpit_open(const char* scene_file, const sandpit_options* options) {
  const sandpit_options& given = options_or_defaults(options);
  return open_world(given, true, [&](const embed::GameLeaves& leaves) {
    return embed::scene_source(playground(), source_file(scene_file, given, 0), leaves);
  });
}

sandpit_world* sandpit_open_map(int width, int height, const uint8_t* cells, const sandpit_options* options) {
  return open_world(options_or_defaults(options), true, [&](const embed::GameLeaves& /*leaves*/) {
    return embed::map_source(playground(), embed::map_with({}, width, height, &required(cells, "cells")));
  });
}

sandpit_world* sandpit_open_brains(const char* const* tree_files, int count, const sandpit_options* options) {
  const sandpit_options& given = options_or_defaults(options);
  return open_world(given, false, [&](const embed::GameLeaves& leaves) {
    std::vector<embed::SourceFile> files;
    for (const char* path : array_of(tree_files, count, "tree_files"))
      files.push_back(source_file(path, given, files.size()));
    return embed::tree_source(files, leaves);
  });
}

void sandpit_close(sandpit_world* world) {
  if (world == nullptr) return;
  const bool is_free =
      status_of(world, Access::exclusive_write, [](const Instance& /*instance*/) {}) == SANDPIT_OK;
  if (is_free) status_of([world] { remove_instance(world); });
}

int sandpit_reload(sandpit_world* world) {
  return status_of(world, Access::exclusive_write, [](Instance& it) { it.game->reload(); });
}

int sandpit_export_map(const char* scene_file, int width, int height, const uint8_t* cells,
                       const sandpit_options* options) {
  return status_of([&] {
    const embed::GameLeaves leaves = leaves_in(options_or_defaults(options), nullptr, {});
    embed::write_walls(playground(), &required(scene_file, "scene_file"), leaves, width, height,
                       &required(cells, "cells"));
  });
}

int sandpit_step(sandpit_world* world, int ticks) {
  return status_of(world, Access::exclusive_write, [ticks](Instance& it) { it.game->step(ticks); });
}

int64_t sandpit_tick(const sandpit_world* world) {
  return result_or<int64_t>(-1, world, Access::read,
                            [](const Instance& it) { return it.game->world().tick(); });
}

uint64_t sandpit_hash(const sandpit_world* world) {
  return result_or<uint64_t>(0, world, Access::read,
                             [](const Instance& it) { return it.game->world().hash(); });
}

size_t sandpit_snapshot(const sandpit_world* world, void* buffer, size_t size) {
  return result_or<size_t>(0, world, Access::exclusive_read, [&](Instance& it) {
    if (it.snapshot.empty()) it.snapshot = it.game->snapshot();
    return copy_out(it.snapshot, buffer, size);
  });
}

size_t sandpit_save(const sandpit_world* world, void* buffer, size_t size) {
  return result_or<size_t>(0, world, Access::exclusive_read,
                           [&](Instance& it) { return copy_out(it.game->save(), buffer, size); });
}

int sandpit_restore(sandpit_world* world, const void* buffer, size_t size) {
  return status_of(world, Access::exclusive_write,
                   [&](Instance& it) { it.game->restore(bytes_in(buffer, size)); });
}

int sandpit_add_brain(sandpit_world* world, const char* name, const char* tree) {
  return result_or(-1, world, Access::exclusive_write, [&](Instance& it) {
    return embed::BrainsScene::add(it.game->brains(), std::string(optional_text(name, "name")),
                                   optional_text(tree, "tree"));
  });
}

int sandpit_think(sandpit_world* world, int agent, double seconds, int* result) {
  return status_of(world, Access::exclusive_write, [&](Instance& it) {
    if (agent == SANDPIT_EVERYONE) return it.game->think_for_all(seconds);
    const bt::Status status = it.game->think(agent, seconds);
    if (result != nullptr) *result = result_code(status);
  });
}

size_t sandpit_save_brain(const sandpit_world* world, int agent, void* buffer, size_t size) {
  return result_or<size_t>(0, world, Access::exclusive_read,
                           [&](Instance& it) { return copy_out(it.game->save_brain(agent), buffer, size); });
}

int sandpit_restore_brain(sandpit_world* world, int agent, const void* buffer, size_t size) {
  return status_of(world, Access::exclusive_write,
                   [&](Instance& it) { it.game->restore_brain(agent, bytes_in(buffer, size)); });
}

int sandpit_set_key(sandpit_world* world, int agent, const char* key, sandpit_value value) {
  return status_of(world, Access::write, [&](Instance& it) {
    embed::set_key(*it.game, agent, required_text(key, "key"), it.key_units.datum_of(value));
  });
}

int sandpit_get_key(const sandpit_world* world, int agent, const char* key, sandpit_value* value) {
  return status_of(world, Access::read, [&](Instance& it) {
    required(value, "value") =
        it.key_units.value_of(embed::key_of(*it.game, agent, required_text(key, "key")), it.text);
  });
}

int sandpit_next_event(sandpit_world* world, sandpit_event* event) {
  static_assert(SANDPIT_EVENT_LINK_LEFT == static_cast<int>(embed::GameEvent::Kind::link_left));
  return result_or(0, world, Access::read, [event](Instance& it) {
    sandpit_event& given = required(event, "event");
    std::optional<embed::GameEvent> next = it.game->events.take();
    if (!next) return 0;
    it.event_text = std::move(next->text);
    given = {static_cast<int>(next->kind),
             next->agent,
             next->other,
             next->tick,
             next->position ? it.units.point_in_game(*next->position) : nowhere,
             it.event_text.c_str()};
    return 1;
  });
}
