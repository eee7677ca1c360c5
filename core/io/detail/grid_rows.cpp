#include "sandpit/core/io/detail/grid_rows.hpp"

namespace sandpit::io::detail {
namespace {

// What a field can be, besides a terrain's own value.
constexpr Terrain zero = 10, one = 11, no_tile = 12, hundred = 13, any_tile = 14;
constexpr std::int64_t ros_occupied = 100;

std::optional<std::int64_t> number_of(std::string_view field) {
  return field.size() == 1 && field[0] >= '0' && field[0] <= '9' ? field[0] - '0' : parse_integer(field);
}

std::optional<Terrain> code_of(std::string_view field) {
  if (field.size() == 1 && std::string_view("#@XxWTO*").find(field[0]) != std::string_view::npos) return wall;
  if (field.empty() ||
      (field.size() == 1 && std::string_view(". _-SG").find(field[0]) != std::string_view::npos))
    return ground;
  const auto number = number_of(field);
  if (!number) return std::nullopt;
  if (*number == -1) return no_tile;
  if (*number == ros_occupied) return hundred;
  if (*number < 0 || *number > dearest_terrain) return any_tile;
  return static_cast<Terrain>(*number <= 1 ? zero + *number : *number);
}

Terrain by_tile_number(std::int64_t number, const ReadOptions& options) {
  constexpr std::int64_t without_flips = 0x0FFFFFFF;  // Tiled writes its flips above these bits.
  return options.is_wall_tile(number) || (number != -1 && options.is_wall_tile(number & without_flips))
             ? wall
             : ground;
}

}  // namespace

bool is_wall_symbol(std::string_view field) { return code_of(field) == wall; }
bool may_be_ground(std::string_view field) { return code_of(field) == ground || code_of(field) >= zero; }
bool is_cell_symbol(char symbol) { return code_of({&symbol, 1}).has_value(); }

template <class FieldAt>
void GridRows::add_row(const std::string& place, std::size_t count, const FieldAt& field_at) {
  if (height_++ == 0) width_ = count;
  at_place(place, [&] {
    Map::check_size(static_cast<std::int64_t>(count), height_);
    for (std::size_t i = 0; i < count; ++i) {
      const std::string_view field = field_at(i);
      const std::optional<std::int64_t> tile = options_.wall_tiles.empty() ? std::nullopt : number_of(field);
      has_tile_numbers_ = has_tile_numbers_ || tile.has_value();
      const std::optional<Terrain> code = tile ? by_tile_number(*tile, options_) : code_of(field);
      if (!code)
        throw InputError(
            cat("column ", i + 1, ": ", quote(field),
                " is no cell of a grid, whose cells are # for a wall, . for ground, or whole numbers",
                height_ == 1 ? "; nor is this a map or tree in another format that sandpit reads" : ""));
      if (*code >= hundred && first_tile_.empty())
        first_tile_ = cat(place, ": column ", i + 1, ": ", quote(field));
      seen_ |= 1U << *code;
      cells_.push_back(*code);
    }
    if (count != width_) throw InputError(cat("the row has ", count, " cells, but the first has ", width_));
  });
}

void GridRows::add(const std::string& place, const std::vector<std::string_view>& fields) {
  add_row(place, fields.size(), [&fields](std::size_t i) { return fields[i]; });
}

void GridRows::add(const std::string& place, std::string_view symbols) {
  add_row(place, symbols.size(), [symbols](std::size_t i) {
    return symbols.substr(i, std::max<std::size_t>(utf8_length(symbols.substr(i)), 1));
  });
}

void GridRows::read_zeros_and_ones(Warnings& warnings) {
  options_.check_stated("a grid of 0 and 1", {"--wall-value"});
  const int wall_value = options_.wall_value;
  warnings.push_back(cat(wall_value, " is read as a wall and ", 1 - wall_value, " as ground; --wall-value ",
                         1 - wall_value, " swaps them"));
  for (Terrain& cell : cells_) cell = cell < zero ? cell : cell - zero == wall_value ? wall : ground;
  const bool has_floor = std::ranges::any_of(cells_, [](Terrain cell) { return cell != wall; });
  if (!has_floor && !options_.is_stated("--wall-value"))
    throw InputError(cat("if ", wall_value,
                         " is a wall, there is no floor. Say which is the wall with --wall-value 0 or 1"));
}

Map GridRows::finish(Warnings& warnings) {
  if (height_ == 0) throw InputError("the file has no cells");
  constexpr std::uint32_t ros_codes = 1U << zero | 1U << hundred | 1U << no_tile;
  if (has(hundred) && has(zero) && (seen_ & ~ros_codes) == 0) {
    options_.check_stated("a ROS occupancy grid", {"--unknown", "--wall-tiles"});
    warnings.push_back(
        cat("read as a ROS occupancy grid: 0 is ground, 100 is wall, and -1 is unknown, and so ",
            options_.unknown_is_wall ? "wall" : "ground"));
    for (Terrain& cell : cells_)
      cell = cell == hundred || (cell == no_tile && options_.unknown_is_wall) ? wall : ground;
  } else if (has(no_tile)) {
    options_.check_stated("a Tiled CSV export", {"--wall-tiles"});
    warnings.emplace_back(
        "read as a Tiled CSV export: -1 is ground, and every tile is a wall; --wall-tiles chooses among "
        "them");
    for (Terrain& cell : cells_) cell = cell == no_tile ? ground : wall;
  } else if (has(any_tile) || has(hundred)) {
    throw InputError(cat(first_tile_,
                         " is no cost from 2 to 9; if these are tiles' numbers, name the walls with "
                         "--wall-tiles, such as 17,20-25"));
  } else if (has(zero) || has(one)) {
    read_zeros_and_ones(warnings);
  } else if (has_tile_numbers_) {
    options_.check_stated("a grid of tiles' numbers", {"--wall-tiles"});
    if (!has(wall)) warnings.emplace_back("no cell has a number that --wall-tiles names");
  } else {
    options_.check_stated("a grid of symbols", {});
    if (!has(wall) && !has(ground))
      warnings.emplace_back(
          "every number is read as a cost; if they are tiles, name the walls with --wall-tiles");
  }
  return {static_cast<int>(width_), height_, cells_};
}

}  // namespace sandpit::io::detail
