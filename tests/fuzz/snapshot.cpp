#include <sandpit/sandpit.h>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/embed/snapshots.hpp"
#include "sandpit/core/files/detail/scene_layout.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/detail/packing.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace sandpit::fuzz {
namespace {

using embed::Snapshots;

struct Subject {
  sandpit_world* world;
  std::string start;  ///< Its snapshot.
};

Subject subject_of(sandpit_world* world) {
  insist(sandpit_step(world, 30) == SANDPIT_OK, "the world runs");
  std::string start(sandpit_snapshot(world, nullptr, 0), '\0');
  sandpit_snapshot(world, start.data(), start.size());
  return {world, start};
}

std::array<Subject, 2> open_subjects() {
  const char* name = "Nap.json";
  const char* tree =
      R"({"format": "sandpit.tree", "version": 1, "root": {"type": "Wait", "params": {"seconds": 2}}})";
  sandpit_options options{.log = [](int, const char*, void*) {}};
  sandpit_world* heist = sandpit_open("stealth", &options);
  const int thief = sandpit_find_agent(heist, "thief");
  sandpit_take_over(heist, thief, 1);  // Its bot would take most of the time.
  sandpit_move_agent(heist, thief, {5, 20}, {1, 0});
  sandpit_begin_path(heist, {2, 2}, {30, 20}, nullptr);
  options.texts = &tree;
  sandpit_world* brains = sandpit_open_brains(&name, 1, &options);
  sandpit_add_brain(brains, nullptr, nullptr);
  return {subject_of(heist), subject_of(brains)};
}

/// A quick snapshot is for one version alone, so there is no file of one. The input is a list of changes to
/// one instead: three bytes for a place, and one for what is put there.
std::string changed(std::string snapshot, std::string_view changes) {
  constexpr std::size_t most_changes = 8;
  const std::size_t body_size = snapshot.size() - Snapshots::header_bytes;
  for (std::size_t i = 0; i < most_changes && changes.size() >= 4; ++i, changes.remove_prefix(4)) {
    std::uint32_t place = 0;
    std::memcpy(&place, changes.data(), 3);
    snapshot[snapshot.size() - 1 - place % body_size] = changes[3];
  }
  const std::uint64_t checksum = hash_bytes(&snapshot[Snapshots::header_bytes], body_size);
  std::memcpy(&snapshot[Snapshots::mark_bytes], &checksum, sizeof checksum);
  return snapshot;
}

std::string resealed(Value file) {
  Value& content = sim::member_of(file, "content");
  if (content.find("scene") != nullptr)
    sim::member_of(content, "scene")
        .set("checksum", hex_text(sim::detail::checksum_of_save(content.at("scene"))));
  file.set("checksum", hex_text(sim::detail::checksum_of(content)));
  return io::json_line(file);
}

void try_restoring(const Subject& subject, const std::string& bytes) {
  sandpit_world* world = subject.world;
  insist(sandpit_restore(world, subject.start.data(), subject.start.size()) == SANDPIT_OK,
         "a sound snapshot is taken");
  const std::uint64_t before = sandpit_hash(world);
  int status = sandpit_restore(world, bytes.data(), bytes.size());
  if (status == SANDPIT_BAD_INPUT) status = sandpit_restore_brain(world, 0, bytes.data(), bytes.size());
  insist(status != SANDPIT_INTERNAL_ERROR, sandpit_error());
  if (status != SANDPIT_OK)
    return insist(sandpit_hash(world) == before, "a refused snapshot changes nothing");
  sandpit_path path{};
  sandpit_continue_path(world, 0, 50, &path);
  insist(sandpit_step(world, 2) != SANDPIT_INTERNAL_ERROR, sandpit_error());
  std::array<sandpit_agent_info, 8> agents{};
  sandpit_list_agents(world, agents.data(), agents.size());
  sandpit_explain(world, 0);
}

}  // namespace

/// Snapshots, saves and brains. Their checksums are forged here, so that whatever the checks let through must
/// be safe to run.
void try_input(const std::string& bytes) {
  static const std::array<Subject, 2> subjects = open_subjects();
  const bool is_json = bytes.starts_with("{\"");
  for (const Subject& subject : subjects)
    try_restoring(subject, is_json ? resealed(io::parse_json(bytes)) : changed(subject.start, bytes));
}

}  // namespace sandpit::fuzz
