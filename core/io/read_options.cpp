#include "sandpit/core/io/read_options.hpp"

#include <algorithm>

namespace sandpit::io {

Names ReadOptions::all_wall_layers() const {
  Names all = wall_layers;
  if (!wall_layer.empty()) all.push_back(wall_layer);
  return all;
}

bool ReadOptions::is_wall_tile(std::int64_t number) const {
  return std::ranges::any_of(
      wall_tiles, [number](TileRange range) { return number >= range.first && number <= range.last; });
}

bool ReadOptions::is_stated(std::string_view option) const {
  return std::ranges::find(stated, option) != stated.end();
}

void ReadOptions::check_stated(std::string_view kind, const Names& applying) const {
  for (const std::string& option : stated) {
    if (std::ranges::find(applying, option) != applying.end()) continue;
    throw InputError(cat(option, " does not apply to ", kind, ", which takes ",
                         applying.empty() ? "no such options" : join(applying)));
  }
}

std::vector<TileRange> parse_tile_ranges(std::string_view text) {
  std::vector<TileRange> ranges;
  for (const std::string_view part : split(text, ',')) {
    const std::string_view item = trim(part);
    const std::size_t dash = item.find('-', 1);  // One at the start is a sign.
    const std::optional<std::int64_t> first = parse_integer(trim(item.substr(0, dash)));
    const std::optional<std::int64_t> last =
        dash == std::string_view::npos ? first : parse_integer(trim(item.substr(dash + 1)));
    if (!first || !last || *last < *first)
      throw InputError(cat("expected numbers and ranges, such as 17,20-25, but found ", quote(item)));
    ranges.push_back({*first, *last});
  }
  return ranges;
}

}  // namespace sandpit::io
