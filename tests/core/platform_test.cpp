#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/platform/folders.hpp"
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

TEST(OutputFile, KeepsLinksOfEveryKind) {
  const TemporaryFolder folder;
  fs::create_symlink("not-yet", folder / "dangling");
  fs::create_symlink("dangling", folder / "link");
  io::write_file(folder / "link", "first");
  EXPECT_TRUE(fs::is_symlink(folder / "link") && fs::is_symlink(folder / "dangling"));
  EXPECT_EQ(io::read_file(folder / "not-yet"), "first");

  fs::create_hard_link(folder / "not-yet", folder / "twin");
  io::write_file(folder / "twin", "2nd");
  EXPECT_EQ(io::read_file(folder / "not-yet"), "2nd");
  EXPECT_EQ(files_in(folder), 4);

  fs::create_symlink("loop", folder / "loop");
  EXPECT_TRUE(has_text(error_of([&] { io::write_file(folder / "loop", ""); }), "loop: cannot write"));
}

TEST(OutputFile, KeepsTheOwnerAndThePermissions) {
  const TemporaryFolder folder;
  const std::string path = folder.write("theirs", "old");
  chmod(path.c_str(), 0640);
  const uid_t owner = geteuid() == 0 ? 1234 : geteuid();  // Only root can give a file away.
  const gid_t group = geteuid() == 0 ? 5678 : getegid();
  ASSERT_EQ(chown(path.c_str(), owner, group), 0);
  io::write_file(path, "new");
  struct stat status{};
  ASSERT_EQ(stat(path.c_str(), &status), 0);
  EXPECT_EQ(std::tuple(status.st_uid, status.st_gid, status.st_mode & 0777), std::tuple(owner, group, 0640U));
}

TEST(Folders, TheUsersOwnAreClosedToOthers) {
  const TemporaryFolder folder;
  fs::create_directory(folder / "old");
  for (const char* name : {"old", "new/sandpit"}) {
    platform::make_private_folder(folder / name);
    EXPECT_EQ(fs::status(folder / name).permissions(), fs::perms::owner_all) << name;
  }
}

}  // namespace
}  // namespace sandpit::test
