#include "app/editor/model/recovery.hpp"
#include "app/editor/model/settings_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace app::editor;

TEST(SharedFolders, TwoEditorsKeepEachOthersRecentFilesAndPreferences) {
  const TemporaryFolder folder;
  Warnings warnings;
  SettingsFile first_file(folder / "");
  SettingsFile second_file(folder / "");
  Settings first = first_file.load(warnings);
  Settings second = second_file.load(warnings);
  const auto stored = [&] { return Settings::load(folder / "settings.json", warnings); };

  first.remember_file("/a");
  first.remember_file("/b");
  first.preference("player_name") = "Ann";
  first.last_open = "/b";
  first_file.save(first);
  second.remember_file("/c");
  second.preference("muted") = true;
  second.last_open = "/c";
  second_file.save(second);
  first.remember_file("/a");
  first_file.save(first);
  EXPECT_EQ(stored().recent_files, (Names{"/a", "/c", "/b"}));
  EXPECT_EQ(stored().preference("player_name").as_text(), "Ann");
  EXPECT_TRUE(stored().preference("muted").as_bool());
  EXPECT_EQ(stored().last_open, "/c");

  second_file.share_recent_files(second);
  EXPECT_EQ(second.recent_files, (Names{"/a", "/c", "/b"}));
  first_file.claim_last_open();
  first_file.save(first);
  EXPECT_EQ(stored().last_open, "/b");
  EXPECT_EQ(warnings, Warnings());
}

TEST(SharedFolders, DiscardingAnAutosaveRemovesItsSideFilesAndNoOthers) {
  const TemporaryFolder folder;
  std::string swarm;
  std::string fleet;
  {
    Recovery crashed(folder / "recovery");
    swarm = crashed.path_for("swarm");
    fleet = crashed.path_for("fleet");
    for (const std::string& path : {swarm, swarm + ".files", swarm + ".sweep", fleet, fleet + ".files"})
      io::write_file(path, "{}");
  }
  Recovery recovery(folder / "recovery");
  recovery.discard(swarm);
  EXPECT_EQ(recovery.orphans(), Names{fleet});
  for (const char* ending : {"", ".files", ".sweep"}) EXPECT_FALSE(io::file_exists(swarm + ending)) << ending;
  EXPECT_TRUE(io::file_exists(fleet + ".files"));
}

}  // namespace
}  // namespace sandpit::test
