#include "sandpit/core/sim/detail/packing.hpp"

#include <algorithm>
#include <bit>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/io/compression.hpp"
#include "sandpit/core/io/map_file.hpp"

namespace sandpit::sim::detail {
namespace {

constexpr std::size_t fewest_bytes_to_compress = 256;
/// Up to here, a map's rows can still be read as a picture.
constexpr std::size_t most_cells_as_rows = std::size_t{256} * 256;
/// The terrain scene's four layers and its map take 1,088 MiB on the largest map. Loading holds one array
/// twice, and so stays under 2 GiB.
constexpr std::size_t most_state_bytes = std::size_t{1152} << 20;
constexpr std::size_t most_array_bytes = std::size_t{384} << 20;

std::uint64_t checksum_of_text(std::string_view text) {
  const std::string as_saved = with_broken_utf8_replaced(text);
  return hash_bytes(as_saved.data(), as_saved.size());
}

}  // namespace

void Packer::count(std::size_t bytes) {
  total_bytes_ += bytes;
  if (bytes > most_array_bytes)
    throw InputError(cat("an array of the state is past the limit of ", most_array_bytes >> 20, " MiB"));
  if (total_bytes_ > most_state_bytes)
    throw InputError(cat("the state's arrays are past the limit of ", most_state_bytes >> 20, " MiB"));
}

Value Packer::pack(std::string_view bytes) {
  count(bytes.size());
  if (bytes.size() < fewest_bytes_to_compress) return to_base64(bytes);
  Value packed;
  packed.set("zstd", to_base64(io::zstd_compress(bytes)));
  return packed;
}

std::string Packer::unpack(const Value& packed) {
  const std::size_t room = std::min(most_array_bytes, most_state_bytes - total_bytes_);
  std::string bytes = packed.is_object() ? io::zstd_decompress(from_base64(packed.text_at("zstd")), room)
                                         : from_base64(packed.as_text());
  count(bytes.size());
  return bytes;
}

Value Packer::pack_map(const Map& map) {
  if (map.empty()) return {};
  if (map.cell_count() <= most_cells_as_rows) return io::map_value(map);
  const std::vector<Terrain> cells = map.cells();
  Value packed = Value::Object{{"width", map.width()},
                               {"height", map.height()},
                               {"cells", pack({reinterpret_cast<const char*>(cells.data()), cells.size()})}};
  if (!map.links().empty()) packed.set("links", io::links_value(map.links()));
  return packed;
}

Map Packer::unpack_map(const Value& packed) {
  if (packed.is_null()) return {};
  Warnings ignored;
  if (packed.find("cells") == nullptr) return io::map_from_value(packed, ignored);
  const auto width = static_cast<int>(packed.integer_at("width", 1, Map::max_side));
  const auto height = static_cast<int>(packed.integer_at("height", 1, Map::max_side));
  const std::string bytes = unpack(packed.at("cells"));
  const std::span cells(reinterpret_cast<const Terrain*>(bytes.data()), bytes.size());
  if (cells.size() != static_cast<std::size_t>(width) * height || std::ranges::max(cells) > dearest_terrain)
    throw InputError(cat("the cells are not those of a map of ", width, " x ", height));
  Map map(width, height, cells);
  if (const Value* links = packed.find("links")) io::read_links(*links, map, ignored);
  return map;
}

// Saved files hold these checksums, so the function must never change.
std::uint64_t checksum_of(const Value& value) {
  enum Kind : std::uint8_t { null, boolean, number, text, array, object };
  if (value.is_bool()) return hash_combine(boolean, value.as_bool() ? 1 : 0);
  if (value.is_number()) return hash_combine(number, std::bit_cast<std::uint64_t>(value.as_number()));
  if (value.is_text()) return hash_combine(text, checksum_of_text(value.as_text()));
  if (value.is_null()) return hash_combine(null, 0);
  std::uint64_t sum = 0;
  if (value.is_array()) {
    for (const Value& item : value.as_array()) sum = hash_combine(sum, checksum_of(item));
    return hash_combine(array, sum);
  }
  for (const auto& [key, member] : value.as_object())
    sum += hash_combine(checksum_of_text(key), checksum_of(member));
  return hash_combine(object, sum);
}

}  // namespace sandpit::sim::detail
