#pragma once

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/sim/part.hpp"

/// The commands that scenes take without declaring them.
namespace sandpit::sim {

struct SceneInfo;

struct SetParam {
  static constexpr const char* name = "set";
  static constexpr const char* help =
      "Changes a parameter. Some parameters restart the scene at this tick when they change.";
  static constexpr EventRole role = EventRole::placement;
  static constexpr const char* subject_field = "name";
  std::string parameter;
  Value value;
  void declare(Declarer& field);
};

struct Paint {
  static constexpr const char* name = "paint";
  static constexpr const char* help = "Paints the listed cells, which must be on the map.";
  static constexpr EventRole role = EventRole::setup;
  std::vector<Cell> cells;
  std::string value = "#";
  void declare(Declarer& field);
  void apply(Map& map) const;
};

struct Stroke {
  static constexpr const char* name = "stroke";
  static constexpr const char* help = "Paints a straight line with a round brush.";
  static constexpr EventRole role = EventRole::setup;
  Cell from;
  Cell to;
  std::string value = "#";
  int size = 1;
  void declare(Declarer& field);
  void apply(Map& map) const;
};

struct Rectangle {
  static constexpr const char* name = "rectangle";
  static constexpr const char* help = "Paints the rectangle between two corners.";
  static constexpr EventRole role = EventRole::setup;
  Cell from;
  Cell to;
  std::string value = "#";
  bool filled = true;
  void declare(Declarer& field);
  void apply(Map& map) const;
};

struct Fill {
  static constexpr const char* name = "fill";
  static constexpr const char* help = "Flood-fills a connected area of one terrain.";
  static constexpr EventRole role = EventRole::setup;
  Cell at;
  std::string value = "#";
  void declare(Declarer& field);
  void apply(Map& map) const;
};

struct Resize {
  static constexpr const char* name = "resize";
  static constexpr const char* help = "Resizes the map, keeping its top left corner.";
  static constexpr EventRole role = EventRole::setup;
  int width = 1;
  int height = 1;
  void declare(Declarer& field);
  void apply(Map& map) const;
};

struct AddLink {
  static constexpr const char* name = "link";
  static constexpr const char* help =
      "Joins two floor cells with a link, such as a jump or a ladder. It replaces any link between the same "
      "cells.";
  static constexpr EventRole role = EventRole::setup;
  MapLink link{.cost = 2, .kind = "jump"};
  void declare(Declarer& field);
  void apply(Map& map) const;
};

struct RemoveLinks {
  static constexpr const char* name = "unlink";
  static constexpr const char* help = "Removes the links that have an end in a cell.";
  static constexpr EventRole role = EventRole::setup;
  Cell at;
  void declare(Declarer& field);
  void apply(Map& map) const;
};

using MapCommand = std::variant<Paint, Stroke, Rectangle, Fill, Resize, AddLink, RemoveLinks>;

/// A world's map, and the commands that paint it.
class MapPart final : public Part {
 public:
  MapPart(const Map& given, const SceneInfo& info);

  bool apply(const Event& event, World& world, Scratch& scratch) override;
  void fields(Archive& archive) override;
  void after_loading(World& world) override;

  Map map;
  bool is_generated;        ///< The scene makes it, since none was given.
  bool has_left_out_links;  ///< The given one has links, and the scene takes none.

 private:
  bool is_used_;
};

/// The choices of a `value` field.
inline const Names terrain_symbols{"#", ".", "2", "3", "4", "5", "6", "7", "8", "9"};

}  // namespace sandpit::sim
