#include "sandpit/core/io/text_grid.hpp"

#include <set>

#include "sandpit/core/io/csv.hpp"
#include "sandpit/core/io/detail/grid_rows.hpp"
#include "sandpit/core/io/file.hpp"

namespace sandpit::io {
namespace {

using detail::GridRows;

constexpr std::size_t longest_line = 32 * std::size_t{Map::max_side};

std::string line_named(int number) { return cat("line ", number); }

/// Whether it is a number that no row of symbols would be, as "0110" and "1.1" could.
bool is_plainly_a_number(std::string_view field, bool has_company) {
  const bool has_exponent = field.find_first_of("eE") != std::string_view::npos;
  return parse_number(field) && (has_exponent || (has_company && field.size() > 1 &&
                                                  field.find_first_not_of("01") != std::string_view::npos));
}

/// Whether blanks stand between the cells. Otherwise a space is a cell of ground.
bool has_blanks_between_cells(std::string_view text, const ReadOptions& options, Warnings& warnings) {
  LineReader lines(text);
  bool has_several = false;
  bool has_ground = false;  // Without a symbol for it, "# #" is two walls and a gap.
  bool has_long_field = false;
  bool has_plain_number = false;
  bool are_all_numbers = true;
  std::set<char> walls;
  for (std::string_view line; lines.next(line) && lines.number() <= 4 * Map::max_side;) {
    const auto fields = split_blanks(line.substr(0, longest_line));
    has_several = has_several || fields.size() > 1;
    for (const std::string_view field : fields) {
      has_long_field = has_long_field || (field.size() > 1 && field != "-1");
      are_all_numbers = are_all_numbers && parse_number(field);
      if (has_long_field && !are_all_numbers) return false;
      has_plain_number = has_plain_number || is_plainly_a_number(field, fields.size() > 1) ||
                         (field == "100" && fields.size() > 1);
      has_ground = has_ground || detail::may_be_ground(field);
      if (detail::is_wall_symbol(field)) walls.insert(field[0]);
    }
  }
  if (has_long_field) return has_plain_number || (has_several && !options.wall_tiles.empty());
  const bool is_spaced = has_several && (has_ground || walls.size() != 1);
  if (has_several && !is_spaced)
    warnings.emplace_back(
        "each space is read as a cell of ground; if spaces only stand between the cells, write . for ground");
  return is_spaced;
}

/// NumPy writes a header and a footer after "# ". Such lines are left empty, so that the others keep their
/// numbers. One that could be a row of symbols is taken for a comment only among rows that use 0 or 1.
std::optional<std::string> without_comments(std::string_view text, Warnings& warnings) {
  if (text.find("# ") == std::string_view::npos) return std::nullopt;
  const auto may_be_in_a_row = [](char one) {
    return detail::is_cell_symbol(one) || one == ',' || one == ';' || one == '\t';
  };
  std::string kept;
  LineReader lines(text);
  bool has_numbers = false;
  bool has_words = false;
  bool has_walls = false;
  for (std::string_view line; lines.next_whole(line);) {
    if (line.starts_with("# ") || trim(line) == "#") {
      has_words = has_words || !std::ranges::all_of(line, may_be_in_a_row);
      has_walls = has_walls || std::ranges::count(line, '#') > 1;
    } else if (line.find_first_not_of("0123456789+-.eE,; \t") == std::string_view::npos) {
      has_numbers = has_numbers || !trim(line).empty();
      kept += line;
    } else {
      return std::nullopt;
    }
    kept += '\n';
  }
  if (has_numbers && has_words) return kept;
  if (has_walls || kept.find_first_of("01") == std::string::npos) return std::nullopt;
  warnings.emplace_back("each line that starts with \"# \" is read as a comment, as NumPy writes them");
  return kept;
}

/// An empty field is ground, also in the last column. But where all others are numbers, empty ones at the
/// ends of the rows are a trailing comma or a spreadsheet's padding, as are empty rows at the end.
void read_fields(std::string_view text, GridRows& rows, Warnings& warnings) {
  std::size_t filled_width = 0;
  std::size_t least_width = std::numeric_limits<std::size_t>::max();
  bool is_of_numbers = true;
  int last_line = 0;
  Names fields;
  for (CsvReader reader(text);
       reader.next(fields) && filled_width <= Map::max_side && last_line <= 4 * Map::max_side;
       last_line = reader.line()) {
    least_width = std::min(least_width, fields.size());
    while (fields.back().empty()) fields.pop_back();
    filled_width = std::max(filled_width, fields.size());
    is_of_numbers = is_of_numbers && std::ranges::all_of(fields, [](const std::string& field) {
                      return parse_number(field).has_value();
                    });
  }
  const std::size_t width = is_of_numbers ? filled_width : std::max(filled_width, least_width);
  bool has_gaps = false;
  bool is_padded = false;
  for (CsvReader reader(text); reader.next(fields, true) && reader.line() <= last_line;) {
    is_padded = is_padded || fields.size() > width;
    fields.resize(std::min(fields.size(), width));
    has_gaps = has_gaps || std::ranges::any_of(fields, &std::string::empty);
    rows.add(line_named(reader.line()), std::vector<std::string_view>(fields.begin(), fields.end()));
  }
  if (has_gaps)
    warnings.emplace_back(width > filled_width
                              ? "empty cells are read as ground, those of the last column too"
                              : "empty cells are read as ground");
  if (is_padded)
    warnings.push_back(cat("the columns after the first ", width, " are empty, and are left out"));
}

/// Where spaces are ground, those at the end of a line count, as far as the longest row goes.
void read_symbols(std::string_view text, GridRows& rows) {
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
    if (!row.empty()) rows.add(line_named(lines.number()), row);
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

Map parse_grid(std::string_view text, const ReadOptions& options, Warnings& warnings) {
  const std::optional<std::string> bare = without_comments(text, warnings);
  if (bare) text = std::string_view(*bare);
  check_extent(text);
  GridRows rows(options);
  LineReader lines(text);
  std::string_view line;
  lines.next(line);
  if (text.substr(0, longest_line).find_first_of(",;\"") != std::string_view::npos ||
      line.find('\t') != std::string_view::npos) {
    read_fields(text, rows, warnings);
  } else if (has_blanks_between_cells(text, options, warnings)) {
    do rows.add(line_named(lines.number()), split_blanks(line));
    while (lines.next(line));
  } else {
    read_symbols(text, rows);
  }
  return rows.finish(warnings);
}

Map map_from_matrix(const Value::Array& matrix, const ReadOptions& options, Warnings& warnings) {
  GridRows rows(options);
  for (const Value& row : matrix) {
    const std::string place = cat("row ", &row - matrix.data() + 1);
    if (row.is_text()) {
      rows.add(place, row.as_text());
      continue;
    }
    if (!row.is_array()) throw InputError(cat(place, ": expected a list of cells, found ", row.describe()));
    Names fields;
    for (const Value& cell : row.as_array())
      fields.push_back(cell.is_text()   ? cell.as_text()
                       : cell.is_bool() ? (cell.as_bool() ? "1" : "0")
                                        : cell.describe());
    rows.add(place, std::vector<std::string_view>(fields.begin(), fields.end()));
  }
  return rows.finish(warnings);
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
