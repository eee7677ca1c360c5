#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

int validate(const std::string& file) {
  const std::string kind = io::parse_json(io::read_file(file)).text_at("format").substr(std::size("sandpit"));
  // Debian's own Python, which is the one that has the package.
  return Process({"/usr/bin/python3", "-m", "jsonschema", "-i", file,
                  source_path(cat("docs/schemas/", kind, ".schema.json"))})
      .wait();
}

TEST(Docs, ReferencePagesAreCurrent) {
  SKIP_UNDER_SANITIZERS();
  for (const auto& page : std::filesystem::directory_iterator(source_path("docs/reference"))) {
    EXPECT_EQ(sandpit({"reference", page.path().stem()}).out, io::read_file(page.path()))
        << "run tools/update-docs.sh";
  }
}

TEST(Docs, ShippedAndSavedFilesFitTheirSchemas) {
  SKIP_UNDER_SANITIZERS();
  const TemporaryFolder folder;
  for (const std::string& scene : catalog().scene_names())
    sandpit({"run", scene, "--ticks", "9", "--save", folder / (scene + ".json")});
  for (const std::string& top :
       {source_path("maps"), source_path("scenes"), source_path("examples/exercises"),
        source_path("tests/fixtures"), folder / ""}) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(top)) {
      EXPECT_TRUE(file.path().extension() != ".json" || validate(file.path()) == 0) << file.path();
    }
  }
  EXPECT_EQ(validate(folder.write("bad", R"({"format": "sandpit.map", "version": 1, "rows": ["x"]})")), 1);
}

}  // namespace
}  // namespace sandpit::test
