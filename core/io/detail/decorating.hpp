#pragma once

#include <map>
#include <set>

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/base/text.hpp"
#include "sandpit/core/io/decor.hpp"
#include "sandpit/core/io/detail/outline.hpp"

/// What the readers of levels share to make a Decor. Places are as an Outline's.
namespace sandpit::io::detail {

/// `name` as seen from the folder of `file`. Nothing unless that is a plain file: a pipe could block for
/// ever.
std::optional<std::string> file_beside(const std::string& file, std::string name);

/// Between the cells that hold those places, at the cost of the straight line.
MapLink link_between(Vec2 from, Vec2 to);

class MarkList {
 public:
  explicit MarkList(Cell map_size) : size_(map_size) {}

  /// A name that is taken gets a number. A zone becomes a polygon zone unless its cells are a rectangle.
  void add(LevelMark::Kind kind, std::string_view name, const Outline& outline);
  std::vector<LevelMark> finish(Warnings& warnings);

 private:
  Cell size_;
  std::vector<LevelMark> marks_;
  std::set<std::string> names_;
  int off_the_map_ = 0;
  int past_the_limit_ = 0;
};

/// Pastes tiles into one picture.
class Collage {
 public:
  struct Piece {
    std::string file;
    CellBox pixels;  ///< All of the image, if it is empty.
    Bounds place;
    bool flips_x = false;
    bool flips_y = false;
    bool flips_diagonally = false;  ///< Before the other two.
    double opacity = 1;
    std::optional<std::uint32_t> clear_colour;  ///< As 0xRRGGBB.
  };

  /// With fewer pixels for each cell if the picture would be too large, and none below one.
  Collage(Cell map_size, int pixels_a_cell);

  bool has_room() const { return scale_ > 0; }
  /// Null if it cannot be read.
  const Image* image(const std::string& file);
  void paste(const Piece& piece);
  /// Null if nothing was pasted.
  std::shared_ptr<const Art> finish(Warnings& warnings);

 private:
  Cell cells_;
  int scale_;
  Image canvas_;
  std::map<std::string, std::optional<Image>> images_;
  Names unread_;
  std::size_t image_bytes_ = 0;
  double pixels_pasted_ = 0;
};

}  // namespace sandpit::io::detail
