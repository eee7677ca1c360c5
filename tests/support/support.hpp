#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/files/catalog.hpp"
#include "sandpit/core/math/random.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit {

inline std::ostream& operator<<(std::ostream& out, Cell cell) { return out << cell.x << "," << cell.y; }

}  // namespace sandpit

/// The first statement of a test that would take minutes under a sanitizer, and reaches no code that the
/// others do not. `SANDPIT_LONG_TESTS=1` runs it there too.
#define SKIP_UNDER_SANITIZERS() \
  if (::sandpit::test::skips_slow_tests()) GTEST_SKIP()

namespace sandpit::test {

bool skips_slow_tests();

/// `quick`, or `thorough` under `./test.sh --long`.
int amount(int quick, int thorough);
/// Runs a property on seeds from 1, and stops at the first that fails, naming it.
void for_seeds(int count, const std::function<void(Random&)>& property);

/// Of any size up to `longest_side`, from empty to dense.
Map random_map(Random& random, int longest_side, bool costs = false);
Cell random_cell(Random& random, const Map& map);
/// Up to `most` jumps and ladders, one way or both, from free to dearer than walking.
Map with_random_links(Random& random, Map map, int most);
std::vector<Cell> all_cells(const Map& map);

/// The message of the InputError that `action` throws, or a note that it threw none.
std::string error_of(const std::function<void()>& action);
testing::AssertionResult has_text(const std::string& text, const std::string& part);

/// With the first `part` replaced. Throws if there is none.
std::string replaced(std::string text, std::string_view part, std::string_view replacement);

const sim::Catalog& catalog();
sim::Document document_of(std::string_view scene, const Value::Object& params = {}, std::uint64_t seed = 1);
/// From JSON, as in a scene file.
sim::Event event_of(const sim::SceneInfo& info, std::string_view json);
double metric(sim::Timeline& timeline, std::string_view name);
/// All of them. Unlike the numbers, these are equal where both have no value.
Names metric_texts(sim::Timeline& timeline);
/// Saves to text and reads that back.
sim::Document reloaded(const sim::Document& document);

std::string source_path(std::string_view relative);

/// Removed, with its content, at the end of the test.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::string operator/(std::string_view name) const { return cat(path_, "/", name); }
  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::string path_;
};

}  // namespace sandpit::test
