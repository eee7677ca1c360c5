#pragma once

#include "app/editor/model/workspace.hpp"
#include "sandpit/core/lab/experiment.hpp"

namespace sandpit::app::editor {

/// An experiment as the user has typed it.
struct SweepForm {
  const sim::SceneType* scene = nullptr;
  std::optional<lab::Experiment> opened;  ///< Its scene is then used, and not the one in the viewport.
  std::vector<std::pair<std::string, std::string>> axes;
  std::string seeds = "10";
  std::string ticks = cat(scene->info.usual_ticks);
  std::string stop_when;
  std::string maps;

  static SweepForm of(const lab::Experiment& experiment);
  /// The document that it is for, as far as its declarations go.
  sim::Document outline(const Workspace& work) const;
  /// Each preset is then run as it comes, and nothing is taken from the open scene.
  bool varies_presets() const;
  /// Changes whenever a field does.
  std::string all_text() const;
  /// Throws InputError.
  lab::Experiment read(const Workspace& work, const sim::Catalog& catalog) const;

  Value to_value() const;
  /// Throws InputError.
  static SweepForm from_value(const Value& value, const sim::SceneType& scene, const sim::Catalog& catalog);

 private:
  /// One that was opened keeps the contents that its file gave it, until it is edited.
  lab::Axis read_axis(const lab::Experiment& so_far, const sim::Catalog& catalog, const std::string& name,
                      const std::string& values) const;
};

}  // namespace sandpit::app::editor
