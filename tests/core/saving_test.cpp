#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/platform/folders.hpp"
#include "sandpit/core/platform/input_file.hpp"
#include "sandpit/core/platform/output_file.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t files_in(const TemporaryFolder& folder) {
  return std::distance(fs::directory_iterator(folder / ""), {});
}

TEST(OutputFile, AnUnfinishedOneChangesNothing) {
  const TemporaryFolder folder;
  const std::string path = folder.write("log", "old");
  {
    platform::OutputFile file(path);
    file.write(std::string(1 << 20, 'x'));
    EXPECT_EQ(io::read_file(path), "old");
  }
  platform::check_writable(path);
  platform::check_writable(folder / "new");
  EXPECT_EQ(io::read_file(path), "old");
  EXPECT_EQ(files_in(folder), 1);
  EXPECT_TRUE(
      has_text(error_of([&] { platform::check_writable(folder / "no/file"); }), "no/file: cannot write"));
  EXPECT_TRUE(has_text(error_of([&] { platform::check_writable(folder / ""); }), "Is a directory"));
}

TEST(OutputFile, PiecesOfAnySizeArriveInOrder) {
  const TemporaryFolder folder;
  for_seeds(10, [&folder](Random& random) {
    std::string whole;
    platform::OutputFile file(folder / "out");
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      const std::string piece(random.pick(std::array{0, 1, 5000, 65'536, 70'000}), letter);
      file.write(piece);
      whole += piece;
    }
    file.finish();
    EXPECT_TRUE(io::read_file(folder / "out") == whole);
  });
}

TEST(OutputFile, ReplacesAFileWithAnyNameWhileItIsBeingRead) {
  const TemporaryFolder folder;
  const std::string path = folder.write("Карта/地図 é 🙂.json", "old");
  std::optional<platform::InputFile> reader(path);
  const platform::FileVersion before = platform::file_version(path);
  io::write_file(path, "newer");
  EXPECT_EQ(io::read_file(path), "newer");
  EXPECT_NE(platform::file_version(path), before);
  EXPECT_TRUE(reader->is_supplanted());
  reader.reset();  // Until then Windows keeps the old one, under another name.
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "Карта"), {}), 1);
  EXPECT_TRUE(fs::directory_iterator(folder / "Карта")->path().filename().u8string() == u8"地図 é 🙂.json");
}

TEST(Locks, KeepOutASecondHolderButNoReader) {
  const TemporaryFolder folder;
  {
    const platform::FolderLock first(folder / "");
    EXPECT_TRUE(first.is_held());
    EXPECT_FALSE(platform::FolderLock(folder / "").is_held());
  }
  EXPECT_TRUE(platform::FolderLock(folder / "").is_held());
  const std::string path = folder.write("rows", "ab");
  platform::File file(path, platform::File::Mode::append);
  ASSERT_TRUE(file.try_lock());
  EXPECT_FALSE(platform::File(path, platform::File::Mode::append).try_lock());
  file.truncate(1);
  file.write("\n");
  EXPECT_EQ(io::read_file(path), "a\n");
}

TEST(SpillFile, GivesBackWhatWasAddedBetweenReads) {
  platform::SpillFile file;
  std::string read;
  file.append("abc");
  file.read(1, 1, read);
  file.append("de");
  file.read(2, 9, read);
  EXPECT_EQ(read, "bcde");
}

}  // namespace
}  // namespace sandpit::test
