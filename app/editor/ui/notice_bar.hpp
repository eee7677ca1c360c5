#pragma once

#include "app/editor/ui/theme.hpp"

namespace sandpit::app::editor {

/// A picture's notices and gauges, in rows of their own above it, so that they cover nothing.
class NoticeBar {
 public:
  static constexpr double row_points = 24;

  /// Lays them out for a bar of that width. The `caption` comes first, and may be empty.
  NoticeBar(std::vector<sim::Picture::Notice> notices, const std::vector<sim::Picture::Gauge>& gauges,
            double width, std::string_view caption = {}, ImU32 caption_color = 0);

  int rows() const { return rows_; }
  /// Null if there is none at that point of a bar that lies in `area`.
  const sim::Picture::Notice* notice_at(Vec2 point, Bounds area) const;
  /// Rows for which `area` has no room are cut off, with an ellipsis. The `pointed` notice is underlined.
  void draw(Bounds area, const sim::Picture::Notice* pointed = nullptr) const;
  /// For a bar that is cut off.
  std::string whole_text() const;

 private:
  /// A word of a notice, or a part of a gauge.
  struct Piece {
    std::string text;
    ImU32 color = 0;
    int notice = -1;
    double fill = -1;  ///< As a gauge's.
    int row = 0;
    double left = 0;
    double width = 0;
  };

  /// It goes to the next row unless `room` is left in this one.
  void add(Piece piece, double gap, double room);
  void add_words(std::string_view text, ImU32 color, int notice);
  void add_gauges(const std::vector<sim::Picture::Gauge>& gauges);
  static Bounds bounds_of(const Piece& piece, Bounds area);

  std::vector<sim::Picture::Notice> notices_;
  std::vector<Piece> pieces_;
  double width_;
  double used_ = 0;  ///< Of the last row.
  int rows_ = 1;
};

}  // namespace sandpit::app::editor
