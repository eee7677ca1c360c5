#include "sandpit/core/sim/scripts.hpp"

#include <deque>
#include <mutex>

#include "sandpit/core/sim/world.hpp"

namespace sandpit::sim {
namespace {

/// The scene's own types of node, for as long as the scripts cannot add theirs.
std::shared_ptr<const bt::Library> lacking_scripts(const bt::Library& own, const Fault& fault) {
  auto nodes = std::make_shared<bt::Library>(own);
  nodes->why_incomplete =
      cat("the script ", quote(fault.script), " has an error in line ", fault.line, ": ", fault.cause);
  return nodes;
}

std::shared_ptr<const Scripts> load_anew(const SceneInfo& scene,
                                         const std::shared_ptr<const Value>& sources) {
  auto loaded = std::make_shared<Scripts>(Scripts{sources, scene});
  try {
    scene.scripting.declare(*sources, loaded->info, loaded->printed);
  } catch (const ScriptError& error) {
    loaded->info = scene;
    loaded->problem = error.fault;
    if (scene.nodes) loaded->info.nodes = lacking_scripts(*scene.nodes, error.fault);
  }
  loaded->info.unscripted = &scene;
  return loaded;
}

}  // namespace

std::shared_ptr<const Scripts> load_scripts(const SceneInfo& scene,
                                            const std::shared_ptr<const Value>& sources) {
  if (!sources) return nullptr;
  constexpr std::size_t most_kept = 64;
  static std::mutex mutex;
  static std::deque<std::shared_ptr<const Scripts>> latest;
  std::unique_lock lock(mutex);
  for (const auto& known : latest) {
    if (known->info.unscripted == &scene.own() && *known->sources == *sources) return known;
  }
  lock.unlock();  // A script may take a second to fail, which other threads need not wait for.
  std::shared_ptr<const Scripts> loaded = load_anew(scene.own(), sources);
  lock.lock();
  latest.push_front(std::move(loaded));
  if (latest.size() > most_kept) latest.pop_back();
  return latest.front();
}

std::shared_ptr<const SceneInfo> info_with(const SceneInfo& scene,
                                           const std::shared_ptr<const Value>& sources) {
  if (!sources) return {std::shared_ptr<void>(), &scene.own()};  // Which lasts for ever.
  const std::shared_ptr<const Scripts> scripts = load_scripts(scene, sources);
  return {scripts, &scripts->info};
}

std::shared_ptr<const Value> with_script(const std::shared_ptr<const Value>& sources, std::string_view name,
                                         const Value& text) {
  if (trim(name).empty()) throw InputError("a script needs a name");
  Value changed = sources ? *sources : Value::Object();
  if (text.is_null()) {
    changed.erase(name);
  } else {
    changed.set(name, text.as_text());
  }
  return changed.as_object().empty() ? nullptr : std::make_shared<const Value>(std::move(changed));
}

void ScriptSlot::adopt(std::shared_ptr<const Scripts> scripts, Tick tick) {
  loaded_ = std::move(scripts);
  fault_.reset();
  if (loaded_ && loaded_->problem) note_fault(*loaded_->problem, tick);
}

void ScriptSlot::note_fault(Fault fault, Tick tick) {
  fault.tick = tick;
  if (!fault_) fault_ = std::make_shared<const Fault>(std::move(fault));
}

bool ScriptSlot::apply(const Event& event, World& world, Scratch& scratch) {
  const auto edit = scene_->scripting ? command_of<SetScript>(event) : std::nullopt;
  if (!edit) return false;
  std::shared_ptr<const Scripts> next = load_scripts(
      *scene_, with_script(loaded_ ? loaded_->sources : nullptr, edit->script_name, edit->source));
  const SceneInfo& next_info = next ? next->info : *scene_;
  // The leaves that are halted exit under the scripts that they began with.
  if (next_info.nodes) world.brains_.change_library(next_info.nodes, world, scratch);
  adopt(std::move(next), world.tick());
  world.parameters_.follow_scripts(info());
  if (loaded_) std::ranges::copy(loaded_->printed, std::back_inserter(world.printed_));
  world.react({Change::Kind::code, edit->script_name}, scratch);
  return true;
}

void ScriptSlot::before_loading(const Value& saved, World& world) {
  std::shared_ptr<const Value> sources;
  for (const auto& [name, text] : object_in(saved, "scripts").as_object())
    sources = with_script(sources, name, text);
  require(scene_->scripting || !sources, "only a scene that takes scripts has any");
  const bool are_the_same = loaded_ && sources && *loaded_->sources == *sources;
  adopt(are_the_same ? loaded_ : load_scripts(*scene_, sources), world.tick());
  world.parameters_.follow_scripts(info());
}

void ScriptSlot::fields(Archive& archive) {
  if (!loaded_) return;
  std::shared_ptr<const Value> sources = loaded_->sources;
  archive("scripts", sources);
  bool has_failed = fault_ != nullptr;
  archive("has_failed", has_failed);
  Fault fault = fault_ ? *fault_ : Fault();
  if (has_failed) {
    archive("failed_script", fault.script);
    archive("failed_line", fault.line);
    archive("failure", fault.cause);
    archive("failed_tick", fault.tick);
    archive("failed_agent", fault.agent);
    archive("failed_agent_name", fault.agent_name);
    if (archive.has("failed_calls", !fault.calls.empty())) archive.counter("failed_calls", fault.calls);
  }
  if (archive.is_loading()) fault_ = has_failed ? std::make_shared<const Fault>(fault) : nullptr;
}

}  // namespace sandpit::sim
