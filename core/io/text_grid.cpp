#include "sandpit/core/io/text_grid.hpp"

#include "sandpit/core/io/csv.hpp"
#include "sandpit/core/io/file.hpp"

namespace sandpit::io {
namespace {

// What a field can be, besides a terrain's own value. The three that depend on the rest of the file are
// settled at the end.
constexpr Terrain zero = 10, one = 11, no_tile = 12, any_tile = 13;

constexpr std::size_t longest_line = 16 * std::size_t{Map::max_side};

std::optional<Terrain> code_of(std::string_view field) {
  if (field.size() == 1 && std::string_view("#@XxWTO*").find(field[0]) != std::string_view::npos) return wall;
  if (field.empty() ||
      (field.size() == 1 && std::string_view(". _-SG").find(field[0]) != std::string_view::npos))
    return ground;
  const auto number =
      field.size() == 1 && field[0] >= '0' && field[0] <= '9' ? field[0] - '0' : parse_integer(field);
  if (!number) return std::nullopt;
  if (*number == -1) return no_tile;
  if (*number < 0 || *number > dearest_terrain) return any_tile;
  return static_cast<Terrain>(*number <= 1 ? zero + *number : *number);
}

class Rows {
 public:
  template <class Fields>
  void add(int line, const Fields& fields) {
    if (height_++ == 0) width_ = fields.size();
    at_place(cat("line ", line), [&] {
      Map::check_size(static_cast<std::int64_t>(fields.size()), height_);
      for (std::size_t i = 0; i < fields.size(); ++i) {
        const auto code = code_of(field_of(fields, i));
        if (!code)
          throw InputError(
              cat("column ", i + 1, ": ", quote(field_of(fields, i)),
                  " is no cell of a grid, whose cells are # for a wall, . for ground, or digits",
                  height_ == 1 ? "; nor is this a map or tree in another format that sandpit reads" : ""));
        if (*code == any_tile && first_tile_.empty())
          first_tile_ = cat("line ", line, ": column ", i + 1, ": ", quote(field_of(fields, i)));
        cells_.push_back(*code);
      }
      if (fields.size() != width_)
        throw InputError(cat("the row has ", fields.size(), " cells, but the first has ", width_));
    });
  }

  Map finish(int wall_value, Warnings& warnings) {
    if (height_ == 0) throw InputError("the file has no cells");
    const auto has = [this](Terrain code) { return std::ranges::find(cells_, code) != cells_.end(); };
    if (has(no_tile)) {
      warnings.emplace_back("read as a Tiled CSV export: -1 is ground, and every tile is a wall");
      for (Terrain& cell : cells_) cell = cell == no_tile ? ground : wall;
    } else if (has(any_tile)) {
      throw InputError(cat(first_tile_, " is no cost from 2 to 9"));
    } else if (has(zero) || has(one)) {
      warnings.push_back(cat(wall_value, " is read as a wall and ", 1 - wall_value,
                             " as ground; --wall-value ", 1 - wall_value, " swaps them"));
      for (Terrain& cell : cells_) cell = cell < zero ? cell : cell - zero == wall_value ? wall : ground;
    }
    return {static_cast<int>(width_), height_, cells_};
  }

 private:
  static std::string_view field_of(std::string_view line, std::size_t i) {
    return line.substr(i, std::max<std::size_t>(utf8_length(line.substr(i)), 1));
  }
  template <class Field>
  static std::string_view field_of(const std::vector<Field>& fields, std::size_t i) {
    return fields[i];
  }

  std::vector<Terrain> cells_;
  std::size_t width_ = 0;
  int height_ = 0;
  std::string first_tile_;
};

/// Whether blanks stand between the cells. Otherwise a space is a cell of ground.
bool has_blanks_between_cells(std::string_view text) {
  LineReader lines(text);
  bool has_several = false;
  bool has_wall = false;
  bool has_ground = false;  // Without a symbol for it, "# #" is two walls and a gap.
  for (std::string_view line; lines.next(line) && lines.number() <= 4 * Map::max_side;) {
    const auto fields = split_blanks(line.substr(0, longest_line));
    if (!std::ranges::all_of(fields,
                             [](std::string_view field) { return field.size() == 1 || field == "-1"; }))
      return false;
    has_ground = has_ground || std::ranges::any_of(fields, [](std::string_view field) {
                   return code_of(field) == ground || code_of(field) >= zero;
                 });
    has_wall = has_wall ||
               std::ranges::any_of(fields, [](std::string_view field) { return code_of(field) == wall; });
    has_several = has_several || fields.size() > 1;
  }
  return has_several && (has_ground || !has_wall);
}

/// Spreadsheets leave cells empty, and pad rows and sheets with empty ones. So an empty cell is ground, and
/// the map ends at the last row and column that has anything.
void read_fields(std::string_view text, Rows& rows, Warnings& warnings) {
  std::size_t width = 0;
  int last_line = 0;
  Names fields;
  for (CsvReader reader(text);
       reader.next(fields) && width <= Map::max_side && last_line <= 4 * Map::max_side;
       last_line = reader.line()) {
    while (fields.back().empty()) fields.pop_back();
    width = std::max(width, fields.size());
  }
  bool has_gaps = false;
  bool is_padded = false;
  for (CsvReader reader(text); reader.next(fields, true) && reader.line() <= last_line;) {
    is_padded = is_padded || fields.size() > width;
    fields.resize(std::min(fields.size(), width));
    has_gaps = has_gaps || std::ranges::any_of(fields, &std::string::empty);
    rows.add(reader.line(), fields);
  }
  if (has_gaps) warnings.emplace_back("empty cells are read as ground");
  if (is_padded)
    warnings.push_back(cat("the columns after the first ", width, " are empty, and are left out"));
}

/// Where spaces are ground, those at the end of a line count, as far as the longest row goes.
void read_symbols(std::string_view text, Rows& rows) {
  std::size_t width = 0;
  int last_line = 0;
  bool has_spaces = false;
  std::string_view line;
  for (LineReader lines(text); lines.next(line) && last_line <= 4 * Map::max_side;
       last_line = lines.number()) {
    width = std::max(width, line.size());
    has_spaces = has_spaces || line.find(' ') != std::string_view::npos;
  }
  const bool has_dots = text.find('.') != std::string_view::npos;
  for (LineReader lines(text); lines.next_whole(line) && lines.number() <= last_line;) {
    const bool keeps_spaces = has_spaces || !has_dots || trim(line).empty();
    const std::string_view row = keeps_spaces && line.size() >= width
                                     ? line.substr(0, width)
                                     : line.substr(0, line.find_last_not_of(" \t") + 1);
    if (!row.empty()) rows.add(lines.number(), row);
  }
}

/// Refuses what is plainly too large, without the seconds that it takes to look at each cell.
void check_extent(std::string_view text) {
  if (trim(text).substr(0, longest_line).find_first_of("\r\n") == std::string_view::npos &&
      trim(text).size() >= longest_line)
    throw InputError(cat("line 1: the row is past the limit of ", Map::max_side, " cells"));
  int rows = 0;
  LineReader lines(text);
  for (std::string_view line; lines.next(line);) {
    const bool has_cells =
        line.find_first_not_of(" \t,;\"") != std::string_view::npos && !line.starts_with("sep=");
    if (has_cells && ++rows > Map::max_side)
      throw InputError(
          cat("line ", lines.number(), ": as a grid, this is past the limit of ", Map::max_side, " rows"));
  }
}

}  // namespace

Map parse_text_grid(std::string_view text, int wall_value, Warnings& warnings) {
  check_extent(text);
  Rows rows;
  LineReader lines(text);
  std::string_view line;
  lines.next(line);
  if (text.substr(0, longest_line).find_first_of(",;\"") != std::string_view::npos ||
      line.find('\t') != std::string_view::npos) {
    read_fields(text, rows, warnings);
  } else if (has_blanks_between_cells(text)) {
    do rows.add(lines.number(), split_blanks(line));
    while (lines.next(line));
  } else {
    read_symbols(text, rows);
  }
  return rows.finish(wall_value, warnings);
}

std::string text_grid(const Map& map, std::string_view separator) {
  std::string text;
  for (int y = 0; y < map.height(); ++y) {
    for (const char symbol : map.row_text(y)) (text += symbol) += separator;
    text.replace(text.size() - separator.size(), separator.size(), "\n");
  }
  return text;
}

}  // namespace sandpit::io
