#include "sandpit/core/io/detail/decorating.hpp"

#include <filesystem>

#include "sandpit/core/grid/polygon.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/named_files.hpp"

namespace sandpit::io::detail {
namespace {

constexpr std::size_t most_marks = 1000;
constexpr int channels = 4;
constexpr double most_pixels_pasted = 4e8;

/// With alpha that is not premultiplied.
void blend(const std::uint8_t* over, double opacity, std::uint8_t* under) {
  const double alpha = over[3] / 255.0 * opacity;
  if (alpha <= 0) return;
  const double kept = under[3] / 255.0 * (1 - alpha);
  for (int i = 0; i < 3; ++i)
    under[i] = static_cast<std::uint8_t>(std::lround((over[i] * alpha + under[i] * kept) / (alpha + kept)));
  under[3] = static_cast<std::uint8_t>(std::lround((alpha + kept) * 255));
}

/// With the centre of cell X,Y at X,Y, and to a thousandth of a cell, which is good to read in a file.
std::vector<Vec2> map_points_of(const Outline& outline) {
  constexpr double steps_a_cell = 1000;
  const auto rounded = [](double place) { return std::round((place - 0.5) * steps_a_cell) / steps_a_cell; };
  constexpr std::size_t most_corners = 1000;  // Of a scene's zone. A finer outline is thinned.
  const std::size_t stride = (outline.points.size() + most_corners - 1) / most_corners;
  std::vector<Vec2> points;
  for (std::size_t i = 0; i < outline.points.size(); i += stride) {
    const Vec2 bounded = Bounds().grown(2.0 * Map::max_side).clamp(outline.points[i]);
    points.push_back({rounded(bounded.x), rounded(bounded.y)});
  }
  return points;
}

/// None if a rectangle of cells will do for it.
std::vector<Vec2> corners_of_zone(const Outline& outline, Cell map_size) {
  std::vector<Vec2> corners = map_points_of(outline);
  if (cells_in_polygon(corners, map_size).size() < 2) corners.clear();
  return corners;
}

/// Of the cells whose centres it holds. A zone that is thinner than a cell gets those along its middle.
std::vector<Vec2> corner_cells_of_zone(const Outline& outline, Cell map_size) {
  const std::vector<CellBox> held = cells_in_polygon(map_points_of(outline), map_size);
  if (!held.empty()) return {centre_of(held.front().min), centre_of(held.front().end - Cell{1, 1})};
  const Bounds centres{{}, centre_of(map_size - Cell{1, 1})};
  const Bounds box = Outline{map_points_of(outline)}.bounds();
  const Vec2 middle = centre_of(cell_at(centres.clamp(box.centre())));
  const Vec2 first = centres.clamp(box.min);
  const Vec2 last = centres.clamp(box.max);
  return {{std::min(std::ceil(first.x), middle.x), std::min(std::ceil(first.y), middle.y)},
          {std::max(std::floor(last.x), middle.x), std::max(std::floor(last.y), middle.y)}};
}

}  // namespace

std::optional<std::string> file_beside(const std::string& file, std::string name) {
  const std::string path = path_named_in(file, std::move(name));
  return !file.empty() && is_regular_file(path) ? std::optional(path) : std::nullopt;
}

MapLink link_between(Vec2 from, Vec2 to) {
  MapLink link{cell_holding(from), cell_holding(to)};
  link.cost = distance(centre_of(link.from), centre_of(link.to));
  return link;
}

void MarkList::add(LevelMark::Kind kind, std::string_view name, const Outline& outline) {
  constexpr std::size_t longest_name = 100;
  const Bounds box = outline.bounds();
  if (box.max.x < 0 || box.max.y < 0 || box.min.x > size_.x || box.min.y > size_.y) {
    ++off_the_map_;
    return;
  }
  if (marks_.size() == most_marks) {
    ++past_the_limit_;
    return;
  }
  constexpr std::array kind_names{"point", "route", "zone", "zone"};
  const std::string stem = trim(name).empty() ? kind_names[static_cast<int>(kind)]
                                              : with_broken_utf8_replaced(trim(name).substr(0, longest_name));
  LevelMark mark{kind, stem, {}, kind == LevelMark::Kind::route && outline.is_closed};
  for (int number = 2; !names_.insert(mark.name).second; ++number) mark.name = cat(stem, " ", number);
  const Bounds centres{{}, centre_of(size_ - Cell{1, 1})};
  const auto on_the_map = [&centres](Vec2 point) { return centres.clamp(point - Vec2{0.5, 0.5}); };
  if (kind == LevelMark::Kind::route) {
    std::ranges::transform(outline.points, std::back_inserter(mark.points), on_the_map);
  } else if (kind == LevelMark::Kind::point) {
    mark.points = {on_the_map(box.centre())};
  } else if (std::vector<Vec2> corners = corners_of_zone(outline, size_); !corners.empty()) {
    mark.kind = LevelMark::Kind::polygon_zone;
    mark.points = std::move(corners);
  } else {
    mark.points = corner_cells_of_zone(outline, size_);
  }
  marks_.push_back(std::move(mark));
}

std::vector<LevelMark> MarkList::finish(Warnings& warnings) {
  if (off_the_map_ > 0) warnings.push_back(cat("objects that lie off the map are left out: ", off_the_map_));
  if (past_the_limit_ > 0)
    warnings.push_back(cat("only the first ", most_marks,
                           " objects become points, routes and zones; left out: ", past_the_limit_));
  return std::move(marks_);
}

Collage::Collage(Cell map_size, int pixels_a_cell)
    : cells_(map_size),
      scale_(std::min(pixels_a_cell, Art::longest_side / std::max(map_size.x, map_size.y))) {}

const Image* Collage::image(const std::string& file) {
  constexpr std::size_t most_image_bytes = std::size_t{512} << 20;
  const auto [known, is_new] = images_.try_emplace(file);
  if (is_new) {
    try {
      if (!is_regular_file(file)) throw InputError("it is not there");
      if (image_bytes_ > most_image_bytes) throw InputError("the images are past the limit of 512 MiB");
      known->second = parse_png(read_file(file));
      image_bytes_ += known->second->pixels.size();
    } catch (const InputError& error) {
      unread_.push_back(cat(quote(file_name_of(file)), " (", error.what(), ")"));
    }
  }
  return known->second ? &*known->second : nullptr;
}

void Collage::paste(const Piece& piece) {
  const Image* source = has_room() && pixels_pasted_ < most_pixels_pasted ? image(piece.file) : nullptr;
  if (source == nullptr) return;
  if (canvas_.pixels.empty()) {
    canvas_ = {{cells_.x * scale_, cells_.y * scale_}, channels};
    canvas_.pixels.resize(static_cast<std::size_t>(canvas_.size.x) * canvas_.size.y * channels);
  }
  const CellBox from = piece.pixels.width() > 0 ? piece.pixels : CellBox{{}, source->size};
  const Bounds place{piece.place.min * scale_, piece.place.max * scale_};
  const Bounds whole{{}, centre_of(canvas_.size)};
  const Cell first = cell_at(whole.clamp(place.min));
  const Cell end = cell_at(whole.clamp(place.max));
  pixels_pasted_ += 1.0 * (end.x - first.x) * (end.y - first.y);
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      Vec2 share{(x + 0.5 - place.min.x) / place.size().x, (y + 0.5 - place.min.y) / place.size().y};
      share = {piece.flips_x ? 1 - share.x : share.x, piece.flips_y ? 1 - share.y : share.y};
      if (piece.flips_diagonally) std::swap(share.x, share.y);
      const Cell at =
          from.min +
          Cell{std::clamp(static_cast<int>(share.x * from.width()), 0, from.width() - 1),
               std::clamp(static_cast<int>(share.y * from.height()), 0, std::max(from.height() - 1, 0))};
      if (at.x < 0 || at.y < 0 || at.x >= source->size.x || at.y >= source->size.y) continue;
      const std::uint8_t* pixel =
          &source->pixels[(static_cast<std::size_t>(at.y) * source->size.x + at.x) * channels];
      if (piece.clear_colour == static_cast<std::uint32_t>(pixel[0] << 16 | pixel[1] << 8 | pixel[2]))
        continue;
      blend(pixel, piece.opacity,
            &canvas_.pixels[(static_cast<std::size_t>(y) * canvas_.size.x + x) * channels]);
    }
  }
}

std::shared_ptr<const Art> Collage::finish(Warnings& warnings) {
  constexpr std::size_t most_named = 5;
  unread_.resize(std::min(unread_.size(), most_named));
  if (!unread_.empty()) warnings.push_back(cat("the level's art is shown without ", join(unread_)));
  if (pixels_pasted_ >= most_pixels_pasted)
    warnings.emplace_back("the level has too much art for all of it to be shown");
  if (canvas_.pixels.empty()) return nullptr;
  std::string png = png_bytes(canvas_);
  return std::make_shared<const Art>(Art{cells_, std::move(canvas_), std::move(png)});
}

}  // namespace sandpit::io::detail
