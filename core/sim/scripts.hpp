#pragma once

#include "sandpit/core/base/script_error.hpp"
#include "sandpit/core/sim/part.hpp"
#include "sandpit/core/sim/scene_info.hpp"

/// The user's scripts, as far as the timeline knows them: texts, and what they declare. A scene runs them.
namespace sandpit::sim {

struct Scripts {
  std::shared_ptr<const Value> sources;  ///< {name: text}, in the order in which they load.
  /// The scene's, with the parameters, metrics, layers and nodes that the scripts add.
  SceneInfo info;
  std::optional<Fault> problem;  ///< Why they do not load. They then declare nothing.
  Names printed;                 ///< While they loaded.
};

/// Null for null. The latest few answers are kept, so asking again costs a comparison. Any thread may call
/// it.
std::shared_ptr<const Scripts> load_scripts(const SceneInfo& scene,
                                            const std::shared_ptr<const Value>& sources);
/// The scene's own for null.
std::shared_ptr<const SceneInfo> info_with(const SceneInfo& scene,
                                           const std::shared_ptr<const Value>& sources);
/// `sources` with one script added or replaced, or removed for a null text. Null when there is none.
std::shared_ptr<const Value> with_script(const std::shared_ptr<const Value>& sources, std::string_view name,
                                         const Value& text);

/// What a scene needs to run them.
struct Scripting {
  const Scripts* scripts = nullptr;     ///< Null if there are none.
  const ParamValues* params = nullptr;  ///< For `scripts->info.params`.
  Names* printed = nullptr;             ///< Null for those that only look.
};

struct SetScript {
  static constexpr const char* name = "script";
  static constexpr const char* help = "Adds, replaces or removes a Lua script.";
  static constexpr EventRole role = EventRole::placement;
  static constexpr const char* subject_field = "name";
  static constexpr bool is_code = true;
  std::string script_name;
  Value source;

  void declare(Declarer& field) {
    field(script_name,
          {.name = "name", .help = "The script's name. A new name adds a script.", .required = true});
    field(source,
          {.name = "source", .help = "The Lua source code. null removes the script.", .required = true});
  }
};

/// A world's scripts, and the error that has stopped them, if one has.
class ScriptSlot final : public Part {
 public:
  ScriptSlot(const SceneInfo& scene, const std::shared_ptr<const Value>& sources) : scene_(&scene) {
    adopt(load_scripts(scene, sources), 0);
  }

  /// The scene's, with what the scripts declare.
  const SceneInfo& info() const { return loaded_ ? loaded_->info : *scene_; }
  const Scripts* loaded() const { return loaded_.get(); }
  const Fault* fault() const { return fault_.get(); }
  /// Only the first counts, until a script is edited.
  void note_fault(Fault fault, Tick tick);

  bool apply(const Event& event, World& world, Scratch& scratch) override;
  void before_loading(const Value& saved, World& world) override;
  void fields(Archive& archive) override;

 private:
  void adopt(std::shared_ptr<const Scripts> scripts, Tick tick);

  const SceneInfo* scene_;
  std::shared_ptr<const Scripts> loaded_;
  std::shared_ptr<const Fault> fault_;
};

}  // namespace sandpit::sim
