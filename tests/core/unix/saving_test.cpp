#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <thread>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/platform/folders.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t files_in(const TemporaryFolder& folder) {
  return std::distance(fs::directory_iterator(folder / ""), {});
}

TEST(File, ASaveFollowsLinks) {
  const TemporaryFolder folder;
  const std::string real = folder.write("real", "old");
  fs::create_symlink(real, folder / "link");
  io::write_file(folder / "link", "new");
  EXPECT_EQ(io::read_file(real), "new");
  EXPECT_EQ(files_in(folder), 2);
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

/// In a child process, which `action` may cripple. Returns its id.
int in_child(const std::function<int()>& action) {
  const pid_t child = fork();
  if (child == 0) _exit(action());
  return child;
}

TEST(Saving, AKillAFullDiskOrAReadOnlyFolderLeavesTheOldFileWhole) {
  const TemporaryFolder folder;
  const std::array versions{std::string(200'000, 'a'), std::string(300'000, 'b')};
  const std::string path = folder.write("file", versions[0]);
  Random random(1);
  std::array<int, 2> seen{};
  for (int round = 0; round < 200; ++round) {
    const int child = in_child([&] {
      for (int i = 0; i < 100'000; ++i) io::write_file(path, versions[(round + i) % 2]);
      return 0;
    });
    std::this_thread::sleep_for(std::chrono::microseconds(random.below(amount(15'000, 50'000))));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    const std::string left = io::read_file(path);
    ASSERT_TRUE(left == versions[0] || left == versions[1]) << round;
    ++seen[left == versions[0] ? 0 : 1];
  }
  EXPECT_GT(seen[1], 0) << "no save ever got through, so nothing was shown";

  io::write_file(path, versions[0]);
  const auto is_refused = [&](const std::function<bool()>& cripple) {
    int status = -1;
    waitpid(in_child([&] {
              return cripple() &&
                             has_text(error_of([&] { io::write_file(path, versions[1]); }), "cannot write")
                         ? 0
                         : 1;
            }),
            &status, 0);
    return status == 0 && io::read_file(path) == versions[0];
  };
  EXPECT_TRUE(is_refused([] {
    const rlimit small{1000, 1000};
    return std::signal(SIGXFSZ, SIG_IGN) != SIG_ERR && setrlimit(RLIMIT_FSIZE, &small) == 0;
  }));
  std::filesystem::permissions(folder / "", static_cast<std::filesystem::perms>(0555));
  EXPECT_TRUE(is_refused([] { return geteuid() != 0 || setuid(65534) == 0; }));  // Root may write anywhere.
  std::filesystem::permissions(folder / "", std::filesystem::perms::owner_all);
}

}  // namespace
}  // namespace sandpit::test
