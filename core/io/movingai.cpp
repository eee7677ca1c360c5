#include "sandpit/core/io/movingai.hpp"

#include <algorithm>
#include <cmath>

#include "sandpit/core/base/text.hpp"
#include "sandpit/core/io/file.hpp"

namespace sandpit::io {
namespace {

std::string first_word(std::string_view text) {
  const auto words = split_blanks(trim(text).substr(0, 64));
  return words.empty() ? "" : lower_case(words[0]);
}

int whole_number(std::string_view name, std::string_view text) {
  const auto number = parse_integer(text);
  if (!number) throw InputError(cat(name, ": expected a whole number, found ", quote(text)));
  if (*number < -1'000'000'000 || *number > 1'000'000'000)
    throw InputError(cat(name, ": ", *number, " is past every limit"));
  return static_cast<int>(*number);
}

Cell read_header(LineReader& lines) {
  std::optional<int> width;
  std::optional<int> height;
  for (std::string_view line; lines.next(line);) {
    const auto words = split_blanks(line.substr(0, 256));
    const std::string key = first_word(line);
    if (key == "map") {
      if (!width || !height) throw InputError(cat("the header gives no ", width ? "height" : "width"));
      Map::check_size(*width, *height);
      return {*width, *height};
    }
    index_of_name("header line", key, {"type", "height", "width", "map"});
    if (words.size() != 2) throw InputError(cat("expected one value after ", key));
    if (key == "type") index_of_name("map type", lower_case(words[1]), {"octile"});
    if (key == "height") height = whole_number(key, words[1]);
    if (key == "width") width = whole_number(key, words[1]);
  }
  throw InputError("the header does not end in a line \"map\"");
}

Map read_cells(LineReader& lines, Cell size) {
  std::vector<Terrain> cells;
  int rows = 0;
  for (std::string_view line; lines.next(line); ++rows) {
    line = trim(line);
    if (rows == size.y) throw InputError(cat("there are more rows than the header's height of ", size.y));
    if (std::ssize(line) != size.x)
      throw InputError(cat("the row has ", line.size(), " cells, but the header's width is ", size.x));
    for (const char& symbol : line) {
      const bool open = symbol == '.' || symbol == 'G' || symbol == 'S';
      if (!open && symbol != '@' && symbol != 'O' && symbol != 'T' && symbol != 'W') {
        throw InputError(cat("column ", &symbol - line.data() + 1, ": ", quote({&symbol, 1}),
                             " is not a cell; . G S are open and @ O T W are walls"));
      }
      cells.push_back(open ? ground : wall);
    }
  }
  if (rows < size.y)
    throw InputError(cat("the map ends after ", rows, " rows, but the header's height is ", size.y));
  return {size.x, size.y, cells};
}

ScenarioQuery read_query(std::string_view line) {
  const auto words = split_blanks(line.substr(0, 4096));
  if (words.size() < 9) {
    throw InputError(
        cat("expected 9 columns (bucket, map, width, height, sx, sy, gx, gy, length), found ", words.size()));
  }
  whole_number("bucket", words[0]);
  // The map's name may hold spaces, so count from the end.
  const auto column = [&words](std::size_t number) { return words[words.size() - 9 + number]; };
  const auto length = parse_number(column(8));
  if (!length || *length < 0)
    throw InputError(cat("length: expected a number from 0 up, found ", quote(column(8))));
  return {.map_size = {whole_number("width", column(2)), whole_number("height", column(3))},
          .start = {whole_number("sx", column(4)), whole_number("sy", column(5))},
          .goal = {whole_number("gx", column(6)), whole_number("gy", column(7))},
          .length = *length,
          .length_text = std::string(column(8))};
}

template <class Read>
auto naming_the_line(std::string_view text, Read read) {
  LineReader lines(text);
  try {
    return read(lines);
  } catch (const InputError& error) {
    throw InputError(cat("line ", std::max(lines.number(), 1), ": ", error.what()));
  }
}

}  // namespace

bool looks_like_movingai_map(std::string_view text) {
  const std::string word = first_word(text);
  return word == "type" || word == "height" || word == "width";
}

bool looks_like_scenario(std::string_view text) { return first_word(text) == "version"; }

Map parse_movingai_map(std::string_view text) {
  return naming_the_line(text, [](LineReader& lines) { return read_cells(lines, read_header(lines)); });
}

std::string movingai_map_text(const Map& map, Warnings& warnings) {
  if (map.has_costs())
    warnings.emplace_back("the Moving AI format has no terrain costs; those cells became plain ground");
  std::string text = cat("type octile\nheight ", map.height(), "\nwidth ", map.width(), "\nmap\n");
  for (int y = 0; y < map.height(); ++y) {
    for (const char symbol : map.row_text(y)) text += symbol == '#' ? '@' : '.';
    text += '\n';
  }
  return text;
}

bool ScenarioQuery::agrees_with(bool found, double cost) const {
  if (found != expects_path()) return false;
  const std::string text = lower_case(length_text);
  const std::size_t exponent_at = std::min(text.find('e'), text.size());
  const std::size_t point_at = std::min(text.find('.'), exponent_at - 1);
  const double exponent =
      exponent_at < text.size() ? parse_number(text.substr(exponent_at + 1)).value_or(0) : 0;
  const double last_digit = std::pow(10, exponent - static_cast<double>(exponent_at - 1 - point_at));
  return !found || std::abs(cost - length) <= last_digit + length * 1e-6;
}

std::vector<ScenarioQuery> parse_scenario(std::string_view text) {
  return naming_the_line(text, [](LineReader& lines) {
    std::string_view line;
    if (!lines.next(line) || !looks_like_scenario(line))
      throw InputError("a scenario starts with \"version 1\"");
    const std::string_view version = trim(trim(line).substr(7));
    if (parse_number(version) != 1.0)
      throw InputError(cat("scenario version ", quote(version), " cannot be read; only version 1 can"));
    std::vector<ScenarioQuery> queries;
    while (lines.next(line)) {
      queries.push_back(read_query(line));
      queries.back().line = lines.number();
    }
    return queries;
  });
}

std::vector<ScenarioQuery> load_scenario(const std::string& path, const Map& map, Warnings& warnings) {
  std::string bytes = read_file(path);
  return at_place(path, warnings, [&] {
    std::vector<ScenarioQuery> queries = parse_scenario(decode_text(std::move(bytes)));
    for (const ScenarioQuery& query : queries) {
      for (const Cell end : {query.start, query.goal}) {
        if (!map.contains(end)) at_place(cat("line ", query.line), [&] { map.check_contains(end); });
      }
    }
    if (!queries.empty() && queries[0].map_size != Cell{map.width(), map.height()}) {
      warnings.push_back(cat("it was made for a map of ", queries[0].map_size.x, " x ", queries[0].map_size.y,
                             ", and this one is ", map.width(), " x ", map.height()));
    }
    return queries;
  });
}

}  // namespace sandpit::io
