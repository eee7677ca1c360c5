#pragma once

#include "app/editor/shell/editor.hpp"
#include "app/editor/ui/picture_view.hpp"

namespace sandpit::app::editor {

/// A small picture of a scene, without its words, which would not fit.
class ScenePreview {
 public:
  /// What is drawn: the scene, or else the outline of its tree.
  struct Content {
    PictureView::Shared picture;
    std::shared_ptr<const TreeRows> tree;
    std::shared_ptr<const bt::Library> nodes;  ///< Of that tree.
  };

  /// At the timeline's tick, on any thread. No `layers` stands for those that are shown at first.
  static Content content_of(sim::Timeline& timeline, const Names& layers, bool waits_for_layers);
  void draw(Bounds area);

  Content content;

 private:
  PictureView view_;
};

/// Reads the file in the background, and draws its picture once that is there.
Dialogs::Painter scene_file_painter(Editor& editor, const std::string& path);

}  // namespace sandpit::app::editor
