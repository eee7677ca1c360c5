#include "sandpit/core/files/detail/migrations.hpp"

#include <ranges>
#include <utility>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/files/condition_text.hpp"
#include "sandpit/core/files/detail/scene_layout.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/brains.hpp"
#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::sim::detail {
namespace {

[[noreturn]] void refuse_damaged_state(const char* guard) {
  throw InputError(
      cat("state: it does not match its ", guard,
          ", so it or its tick is damaged or was edited; remove \"state\" to replay the events instead"));
}

/// So that the steps below can take each event's type, tick and name without naming the place.
void check_shape_of_events(const Value& file, const SceneInfo& info) {
  const std::vector<CodeKind> kinds = code_kinds_of(info);
  for (std::size_t i = 0; i < events_in(file).size(); ++i) {
    at_place(cat("events[", i, "]"), [&, &event = events_in(file)[i]] {
      const auto is_of_kind = [&event](const CodeKind& kind) { return kind.is_set_by(event); };
      const bool has_name = event.text_at("type") == SetParam::name || std::ranges::any_of(kinds, is_of_kind);
      if (has_name) static_cast<void>(event.text_at("name"));
      static_cast<void>(tick_of(event));
    });
  }
}

/// Puts `content` where the version of that piece which ran at the saved tick is written.
void put_back(Value& file, const CodeKind& kind, const std::string& name, const Value& content) {
  for (std::size_t i = events_in(file).size(); i-- > 0;) {
    Value& event = member_of(file, "events").as_array()[i];
    if (kind.is_set_by(event) && event.text_at("name") == name && tick_of(event) <= tick_of(file))
      return event.set(kind.field, content);
  }
  Value starting = object_in(file, kind.key);
  content.is_null() ? starting.erase(name) : starting.set(name, content);
  file.set(kind.key, std::move(starting));
}

/// Versions 1 and 2 have the running code twice: as the start and the events leave it, and in the state.
/// Where the two differ, the first has been edited by hand.
void find_code_edits_of_version_2(Value& file, const SceneInfo& info, Past past) {
  for (const CodeKind& kind : code_kinds_of(info)) {
    const Value running = object_in(file.at("state"), kind.key);
    const bool came_with_an_upgrade = kind.key == std::string_view("trees") && running.as_object().empty();
    if (came_with_an_upgrade) continue;
    note_code_edits(file, kind, running, kind.at_tick(file, tick_of(file)));
    for (const Value& edit : Value::Array(file.at("edits").as_array())) {
      if (past == Past::as_written || !kind.is_set_by(edit)) continue;
      const Value* saved = running.find(edit.text_at("name"));
      put_back(file, kind, edit.text_at("name"), saved != nullptr ? *saved : Value());
    }
  }
}

bool sets_a_script(const Value& event) { return event.text_at("type") == SetScript::name; }

/// One event for a parameter that is gone must not cost the whole save.
void drop_events_of_unknown_params(Value& file, const SceneInfo& info, Warnings& warnings) {
  const bool has_had_scripts =
      file.find("scripts") != nullptr || file.at("state").find("script_params") != nullptr;
  // A parameter may then be a script's, which the reader allows for.
  if (info.scripting && (has_had_scripts || std::ranges::any_of(events_in(file), sets_a_script))) return;
  const Names known = names_of(info.params);
  migrate_events(file, SetParam::name, [&](Value& event) {
    if (std::ranges::find(known, event.text_at("name")) != known.end()) return true;
    warnings.push_back(cat("events: the one at tick ", tick_of(event),
                           " is left out: ", unknown_name("parameter", event.text_at("name"), known)));
    return false;
  });
}

int version_in(const Value& holder, const char* key, int unless_given, const SceneInfo& info) {
  if (holder.find(key) == nullptr) return unless_given;
  const std::int64_t version = holder.integer_at(key, 1, std::numeric_limits<int>::max());
  if (version > info.state_version())
    throw InputError(cat(key, ": version ", version, " of ", info.name,
                         "'s state is newer than this sandpit, which reads up to version ",
                         info.state_version()));
  return static_cast<int>(version);
}

int scene_version_of(const PlainScene& plain, const SceneInfo& info) {
  if (plain.file.find("state") != nullptr)
    return plain.file.read("state",
                           [&](const Value& state) { return version_in(state, "state_version", 1, info); });
  return version_in(plain.file, "scene_version", plain.version < 3 ? 1 : info.state_version(), info);
}

void upgrade_scene(Value& file, const StateUpgrade& upgrade, int from_version) {
  if (upgrade.apply && file.find("state") != nullptr)
    at_place(cat("state: as version ", from_version), [&] { upgrade.apply(member_of(file, "state")); });
  if (upgrade.migrate_file) at_place(cat("as version ", from_version), [&] { upgrade.migrate_file(file); });
}

/// A key of a tree: the step of the SubTree whose blackboard holds it, or -1 for the top one, and its name.
using KeyPlace = std::pair<int, std::string>;

/// Where release 1 kept it. Autoremap then shared the keys that start with "_" too.
KeyPlace place_in_release_1(const bt::Tree& tree, const KeyPlace& key) {
  const auto& [step, name] = key;
  if (name.starts_with('@')) return {-1, name.substr(1)};
  if (step < 0) return key;
  int outer = step;
  do {
    const auto is_its_parent = [outer](const bt::Tree::Step& one) {
      return outer >= one.first_child && outer < one.first_child + one.child_count;
    };
    const auto parent = std::ranges::find_if(tree.steps, is_its_parent);
    outer = parent == tree.steps.end() ? -1 : static_cast<int>(parent - tree.steps.begin());
  } while (outer >= 0 && tree.origins[outer]->type != bt::subtree_type);
  if (const Value* given = tree.origins[step]->param(name)) {
    const std::optional<std::string> remapped = bt::key_in(*given);
    return remapped ? place_in_release_1(tree, {outer, *remapped == "=" ? name : *remapped}) : key;
  }
  const Value* autoremap = tree.origins[step]->param("autoremap");
  return autoremap != nullptr && *autoremap == Value(true) ? place_in_release_1(tree, {outer, name}) : key;
}

/// Gives each subtree its own copy of the private keys that it shared. Says whether there were any.
bool unshare_private_keys(Value& state, const SceneInfo& info) {
  const bool has_minds = state.find("minds") != nullptr && state.find("trees") != nullptr;
  if (!has_minds || state.find("scripts") != nullptr || !info.nodes) return false;
  const auto forest = bt::Forest::of_drafts(state.at("trees"), *info.nodes);
  bool has_changed = false;
  for (Value& mind : member_of(member_of(state, "minds"), "minds").as_array()) {
    const bt::Tree& tree = forest.trees[mind.integer_at("tree", 0, std::ssize(forest.trees) - 1)];
    const Value::Array& saved = mind.at("board").as_array();
    if (saved.size() >= tree.keys.size()) continue;
    std::map<KeyPlace, std::size_t> numbers;
    Value::Array board;
    for (const bt::KeySpec& key : tree.keys) {
      const KeyPlace place = place_in_release_1(tree, {key.subtree_step, key.name_in_subtree});
      const std::size_t number = numbers.try_emplace(place, numbers.size()).first->second;
      if (number < saved.size()) board.push_back(saved[number]);
    }
    mind.set("board", std::move(board));
    has_changed = true;
  }
  return has_changed;
}

bool has_params_out_of_step(const Document& document) {
  const ParamSpecs& specs = document.scene->info.params;
  ParamValues values = document.setup.params;
  for (const auto& event : std::span(document.events).first(document.saved.position.events_applied)) {
    const auto set = command_of<SetParam>(*event);
    const auto spec = set ? std::ranges::find(specs, set->parameter, &ParamSpec::name) : specs.end();
    if (spec != specs.end()) values[spec - specs.begin()] = set->value;
  }
  return !std::ranges::equal(values, std::span(document.saved.world->params()).first(specs.size()));
}

/// A tick takes about a nanosecond for each byte of state, so this allows a few seconds.
bool is_quick_to_replay(const World& saved) {
  constexpr double most_byte_ticks = 2e9;
  MemoryLedger ledger;
  ledger.add([&saved](Archive& archive) { saved.show_fields(archive); });
  return static_cast<double>(ledger.bytes() + saved.own_bytes()) * static_cast<double>(saved.tick()) <=
         most_byte_ticks;
}

bool have_one_shape(const bt::Tree& a, const bt::Tree& b) {
  return std::ranges::equal(a.steps, b.steps, [](const bt::Tree::Step& x, const bt::Tree::Step& y) {
    return x.type->name == y.type->name && x.child_count == y.child_count;
  });
}

/// Release 2 started a tree anew when an edit changed its shape. The edits that led to the state now ask for
/// that, so that they still do. Returns false if it was a script that changed a shape, by its leaves.
bool restart_reshaped_trees(Document& document) {
  Setup code = document.setup;
  std::shared_ptr<const SceneInfo> info = info_with(document.scene->info, code.scripts);
  const auto keeps_shape = [&info](const Value& before, const Value& after, const SceneInfo& later_info) {
    const auto earlier = bt::Forest::of_drafts(Value::Object{{"", before}}, *info->nodes);
    const auto later = bt::Forest::of_drafts(Value::Object{{"", after}}, *later_info.nodes);
    return have_one_shape(earlier.trees[0], later.trees[0]);
  };
  bool leads_to_state = true;
  for (auto& event : std::span(document.events).first(count_through(document.events, document.tick))) {
    if (const auto edit = command_of<SetTree>(*event)) {
      const Value* before = code.trees->find(edit->tree_name);
      const bool has_run = event->tick > 0 && before != nullptr && !edit->tree.is_null();
      if (has_run && !keeps_shape(*before, edit->tree, *info)) {
        Event restarting = *event;
        restarting.field("restart") = true;
        event = std::make_shared<const Event>(std::move(restarting));
      }
      code.set_tree(edit->tree_name, edit->tree);
    } else if (const auto script = command_of<SetScript>(*event)) {
      code.scripts = with_script(code.scripts, script->script_name, script->source);
      const std::shared_ptr<const SceneInfo> next = info_with(document.scene->info, code.scripts);
      for (const auto& [name, tree] : code.trees->as_object())
        leads_to_state = leads_to_state && (event->tick == 0 || keeps_shape(tree, tree, *next));
      info = next;
    }
  }
  return leads_to_state;
}

/// In any order of the agents.
std::uint64_t hash_of_positions(const World& world) {
  std::uint64_t sum = 0;
  Scratch scratch;
  world.visit_agents(
      scratch, [&sum](const Agent& agent) { sum += hash_bytes(&agent.position, sizeof agent.position); });
  return sum;
}

}  // namespace

PlainScene migrated(Value file, const SceneInfo& info, Warnings& warnings, Past past) {
  const int version = io::check_header(file, scene_format, newest_scene_version);
  const bool has_state = file.find("state") != nullptr;
  const bool is_damaged =
      has_state && version > 1 && parse_hex(file.text_at("checksum")) != checksum_of_save(file);
  if (is_damaged && version < 3) refuse_damaged_state("checksum");
  check_shape_of_events(file, info);
  join_script_lines(file, info);
  file.set("edits", Value::Array());
  if (version < 3 && has_state) find_code_edits_of_version_2(file, info, past);
  PlainScene plain = version < 3 ? PlainScene{std::move(file), version} : unfolded(std::move(file), info);
  // Replacing a name throughout a file reaches its state too, which is then not needed.
  if (is_damaged && !plain.has_edited_start) refuse_damaged_state("checksum");
  if (past == Past::as_written) {
    plain.has_edited_start = true;
    plain.rewritten_code = std::exchange(member_of(plain.file, "edits").as_array(), {});
  }
  for (int from = scene_version_of(plain, info); from < info.state_version(); ++from) {
    upgrade_scene(plain.file, info.upgrades[from - 1], from);
    plain.is_upgraded = true;
  }
  if (version == 3 || !has_state) return plain;
  drop_events_of_unknown_params(plain.file, info, warnings);
  if (at_place("state", [&] { return unshare_private_keys(member_of(plain.file, "state"), info); }))
    plain.is_upgraded = true;
  return plain;
}

void finish_migration(PlainScene& plain, Document& document) {
  if (plain.version < 3 && !document.marks.stop_when.empty())
    document.marks.stop_when = migrate_condition(document.marks.stop_when, *document.info());
  // Version 1 has only the replay hash, which an upgrade outdates. The scene's own checks then stand alone.
  const bool has_only_hash = plain.version == 1 && document.saved.world && !plain.is_upgraded;
  if (has_only_hash && parse_hex(plain.file.text_at("hash")) != document.saved.world->hash())
    refuse_damaged_state("hash");
  const bool has_old_past = plain.version < 3 && plain.file.find("state") != nullptr && document.setup.trees;
  if (has_old_past && !restart_reshaped_trees(document)) plain.is_upgraded = true;
}

bool replay_shows_edits(const PlainScene& plain, const Document& document) {
  if (plain.version >= 3 || !document.saved.world) return false;
  if (has_params_out_of_step(document)) return true;
  const World& saved = *document.saved.world;
  const SceneInfo& info = document.scene->info;
  const bool has_same_rules = plain.version == 2 && !plain.is_upgraded;
  const auto newest_rules =
      std::find_if(info.upgrades.rbegin(), info.upgrades.rend(),
                   [](const StateUpgrade& one) { return one.changes_runs || one.shows_edits; });
  const bool can_tell = newest_rules != info.upgrades.rend() && newest_rules->shows_edits;
  // Under any rules, only events and scripts change a map that the file gives.
  const bool has_fixed_map = !document.setup.map.empty() && saved.scripts() == nullptr;
  if (!(has_same_rules || can_tell || has_fixed_map) || !is_quick_to_replay(saved)) return false;

  Document start = document;
  start.saved = {};
  const Timeline replay(std::move(start), [](const std::string& /*complaint*/) {}, 0);
  if ((has_same_rules || has_fixed_map) && replay.world().map() != saved.map()) return true;
  if (!has_same_rules) return can_tell && newest_rules->shows_edits(saved.save(), replay.world().save());
  // A state that an earlier release upgraded and saved again lacks the counts that its upgrade began at 0.
  if (!info.upgrades.empty()) return hash_of_positions(replay.world()) != hash_of_positions(saved);
  return replay.world().save() != saved.save();
}

}  // namespace sandpit::sim::detail
