#include "tests/support/support.hpp"

#include <filesystem>
#include <random>

#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/platform/folders.hpp"
#include "scenes/scenes.hpp"

namespace sandpit::test {

int amount(int quick, int thorough) {
  return std::getenv("SANDPIT_LONG_TESTS") != nullptr ? thorough : quick;
}

bool skips_slow_tests() { return SANDPIT_IS_SANITIZED && amount(0, 1) == 0; }

void for_seeds(int count, const std::function<void(Random&)>& property) {
  for (int seed = 1; seed <= count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(cat("seed ", seed));
    Random random(seed);
    property(random);
  }
}

Map random_map(Random& random, int longest_side, bool costs) {
  const int width = random.between(1, longest_side);
  const int height = random.between(1, longest_side);
  const double density = random.pick(std::array{0.0, 0.005, 0.03, 0.1, 0.2, 0.3, 0.4});
  std::vector<Terrain> cells(static_cast<std::size_t>(width) * height);
  for (Terrain& cell : cells)
    cell = random.chance(density) ? wall : costs && random.chance(0.4) ? random.between(2, 9) : ground;
  Map map(width, height, cells);
  for (int bars = density > 0 ? random.below(5) : 0; bars > 0; --bars) {
    const Cell from = random_cell(random, map);
    const Cell step = directions[random.below(3)];
    for (int i = random.below(longest_side / 2 + 1); i >= 0; --i) map.paint(from + step * i, wall);
  }
  return map;
}

Cell random_cell(Random& random, const Map& map) {
  return {random.below(map.width()), random.below(map.height())};
}

Map with_random_links(Random& random, Map map, int most) {
  std::vector<MapLink> links;
  for (int tries = random.between(1, most); tries > 0; --tries) {
    const Cell from = random_cell(random, map);
    const Cell to = random.chance(0.2) ? from + random.pick(directions) : random_cell(random, map);
    const double cost =
        random.chance(0.15) ? 0 : random.uniform(0, 1.5) * distance(centre_of(from), centre_of(to));
    const char* kind = random.chance(0.5) ? "jump" : "ladder";
    if (from != to && map.is_open(from) && map.is_open(to))
      links.push_back({from, to, cost, kind, random.chance(0.5)});
  }
  map.set_links(std::move(links));
  return map;
}

std::vector<Cell> all_cells(const Map& map) {
  std::vector<Cell> cells;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) cells.push_back({x, y});
  }
  return cells;
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

testing::AssertionResult has_text(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "<" << part << "> is not in <" << text << ">";
}

std::string replaced(std::string text, std::string_view part, std::string_view replacement) {
  return text.replace(text.find(part), part.size(), replacement);
}

const sim::Catalog& catalog() {
  static const sim::Catalog all = scenes::catalog();
  return all;
}

sim::Document document_of(std::string_view scene, const Value::Object& params, std::uint64_t seed) {
  sim::Document document = sim::Document::of(catalog().scene(scene));
  Warnings warnings;
  read_params(document.scene->info.params, params, document.setup.params, warnings);
  EXPECT_EQ(warnings, Warnings());
  document.setup.seed = seed;
  return document;
}

sim::Event event_of(const sim::SceneInfo& info, std::string_view json) {
  Warnings warnings;
  sim::Event event = info.read_event(io::parse_json(json), 0, warnings);
  EXPECT_EQ(warnings, Warnings());
  return event;
}

double metric(sim::Timeline& timeline, std::string_view name) {
  return timeline.world().metric(name, timeline.scratch());
}

Names metric_texts(sim::Timeline& timeline) {
  Names texts;
  for (const double value : timeline.world().metrics(timeline.scratch()))
    texts.push_back(std::isnan(value) ? "none" : cat(value));
  return texts;
}

sim::Document reloaded(const sim::Document& document) {
  Warnings warnings;
  sim::Document loaded =
      sim::read_scene(io::parse_json(io::json_text(sim::scene_value(document))), catalog(), warnings);
  EXPECT_EQ(warnings, Warnings());
  return loaded;
}

std::string source_path(std::string_view relative) { return cat(SANDPIT_SOURCE_DIR "/", relative); }

TemporaryFolder::TemporaryFolder()
    : path_((std::filesystem::temp_directory_path() /
             cat("sandpit-test-", std::random_device()(), "-", std::random_device()()))
                .generic_string()) {
  if (!std::filesystem::create_directory(path_)) throw std::runtime_error("cannot make a temporary folder");
  platform::make_private_folder(path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::write(std::string_view name, std::string_view bytes) const {
  std::filesystem::create_directories(std::filesystem::path(*this / name).parent_path());
  io::write_file(*this / name, bytes);
  return *this / name;
}

}  // namespace sandpit::test
