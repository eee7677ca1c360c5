#include "sandpit/core/io/file.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

TEST(Encodings, AWindows1252TreeIsConvertedWhole) {
  const TemporaryFolder folder;
  for (const char* name : {"tree.json", "tree.xml"}) {
    EXPECT_EQ(sandpit({"convert", source_path("tests/cases/trees/cp1252.xml"), folder / name}).code, 0);
    EXPECT_TRUE(has_text(io::read_file(folder / name), "5 € – don’t"));
  }
}

TEST(Encodings, ALatin1ScriptIsAnErrorThatNamesTheFileAndTheLine) {
  const std::string path = source_path("tests/cases/lua/latin1.lua");
  const Outcome outcome =
      sandpit({"run", "playground", "--preset", "empty", "--script", "s=" + path, "--ticks", "3"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has_text(outcome.err, path + ": line 1, column 40: the text is not valid UTF-8"));
}

}  // namespace
}  // namespace sandpit::test
