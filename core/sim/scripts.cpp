#include "sandpit/core/sim/scripts.hpp"

#include <deque>
#include <mutex>

namespace sandpit::sim {
namespace {

std::shared_ptr<const Scripts> load_anew(const SceneInfo& scene,
                                         const std::shared_ptr<const Value>& sources) {
  auto loaded = std::make_shared<Scripts>(Scripts{sources, scene});
  try {
    scene.scripting.declare(*sources, loaded->info, loaded->printed);
  } catch (const ScriptError& error) {
    loaded->info = scene;
    loaded->problem = error.fault;
  }
  loaded->info.unscripted = &scene;
  return loaded;
}

}  // namespace

std::shared_ptr<const Scripts> load_scripts(const SceneInfo& scene,
                                            const std::shared_ptr<const Value>& sources) {
  if (!sources) return nullptr;
  constexpr std::size_t most_kept = 8;
  static std::mutex mutex;
  static std::deque<std::shared_ptr<const Scripts>> latest;
  const std::lock_guard lock(mutex);
  for (const auto& known : latest) {
    if (known->info.unscripted == &scene.own() && *known->sources == *sources) return known;
  }
  latest.push_front(load_anew(scene.own(), sources));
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

}  // namespace sandpit::sim
