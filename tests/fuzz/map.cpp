#include "sandpit/core/io/map_file.hpp"
#include "tests/fuzz/fuzz.hpp"

/// Every map format; and what is read must survive a trip through one that can hold it.
void sandpit::fuzz::try_input(const std::string& bytes) {
  Warnings warnings;
  const Map map = io::parse_map(bytes, warnings);
  if (map.cell_count() > 4096) return;
  const std::string& extension = io::map_extensions[map.hash() % io::map_extensions.size()];
  Warnings losses;
  const std::string saved = io::map_file_bytes(map, extension, losses);
  Map again;
  insist(accepts([&] { again = io::parse_map(saved, warnings); }), "what we write can be read");
  insist(again == map || !losses.empty(), "a loss is named");
}
