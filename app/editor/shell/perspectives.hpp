#pragma once

#include <array>
#include <map>

#include "app/editor/ui/layout.hpp"
#include "sandpit/core/sim/scene_info.hpp"

namespace sandpit::app::editor {

/// What the manual calls a workspace: a layout for one kind of work. In the code, a `Workspace` is an open
/// document.
enum class Perspective : std::uint8_t { level, brain, script, lab };
inline constexpr std::array all_perspectives{Perspective::level, Perspective::brain, Perspective::script,
                                             Perspective::lab};
inline const Names perspective_names{"level", "brain", "script", "lab"};

/// The four layouts, and which of them each scene is shown in.
class Perspectives {
 public:
  using Standard = dock::Layout (*)(Perspective);

  /// `saved` is as `to_value` gave it. A damaged layout gets a warning, and the standard one in its place.
  Perspectives(const Value& saved, Standard standard);

  static bool applies(Perspective perspective, const sim::SceneInfo& info);
  /// The one that is there for that panel's sake, if any is.
  static std::optional<Perspective> home_of(const std::string& panel);

  Perspective shown_for(const sim::SceneInfo& info) const;
  void choose(const sim::SceneInfo& info, Perspective perspective) { chosen_[info.name] = perspective; }
  dock::Layout& layout_for(const sim::SceneInfo& info) { return layouts_[static_cast<int>(shown_for(info))]; }
  void reset(const sim::SceneInfo& info) { layout_for(info) = standard_(shown_for(info)); }

  /// {name: layout}, for those that are not standard.
  Value to_value() const;

 private:
  Standard standard_;
  std::vector<dock::Layout> layouts_;
  Value::Array standard_values_;
  std::map<std::string, Perspective> chosen_;  ///< By the scene's name.
};

}  // namespace sandpit::app::editor
