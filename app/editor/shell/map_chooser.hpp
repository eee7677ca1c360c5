#pragma once

#include <set>

#include "app/editor/shell/dialogs.hpp"

namespace sandpit::app::editor {

/// The body of a dialog that shows each answer to a question as the map that it gives.
class MapChooser {
 public:
  MapChooser(const Dialogs& dialogs, io::Question question, std::function<void(const Names&)> chosen);

  /// Returns true when it is done.
  bool operator()();

 private:
  /// A map in few enough blocks to be drawn on every frame.
  struct Thumbnail {
    Cell blocks;
    std::vector<float> shares;  ///< Of each block, that is wall.
    double whole_share = 0;
  };

  static Thumbnail thumbnail_of(const Map& map);
  /// Returns whether it was clicked.
  bool draw_card(std::size_t index) const;

  const Dialogs& dialogs_;
  io::Question question_;
  std::function<void(const Names&)> chosen_;
  std::vector<Thumbnail> thumbnails_;
  std::set<std::size_t> ticked_;
};

}  // namespace sandpit::app::editor
