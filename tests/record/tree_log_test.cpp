#include "sandpit/core/record/tree_log.hpp"

#include "sandpit/core/io/tree_file.hpp"
#include "tests/record/tree_logs.hpp"

namespace sandpit::test {
namespace {

/// By going through all the changes for one node.
sim::NodeTally tally_of(std::span<const Change> changes, int uid) {
  sim::NodeTally tally;
  bool is_running = false;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (is_running)
      tally.seconds_running +=
          static_cast<double>(changes[i].microseconds - changes[i - 1].microseconds) / 1e6;
    if (changes[i].uid != uid) continue;
    const int status = changes[i].status;
    tally.runs += !is_running && status != 0 ? 1 : 0;
    tally.halts += is_running && status == 0 ? 1 : 0;
    tally.successes += status == 2 ? 1 : 0;
    tally.failures += status == 3 ? 1 : 0;
    is_running = status == 1;
  }
  return tally;
}

TEST(TreeLog, EachNodesCountsAndTimeAreRightAtAnyTransition) {
  for_seeds(amount(2, 20), [](Random& random) {
    std::vector<Change> changes(9000);
    std::int64_t time = 0;
    for (Change& one : changes)
      one = {time += static_cast<std::int64_t>(random.below(900)), 1 + random.below(log_nodes),
             random.below(4)};
    const TemporaryFolder folder;
    const Replay replay(folder.write("robot.btlog", btlog_of(changes)));
    ASSERT_EQ(replay.frames(), 9001);
    for (int jump = 0; jump < 20; ++jump) {
      const std::size_t tick = 1 + random.below(9000);
      const auto world = replay.tape->world_at(static_cast<sim::Tick>(tick));
      EXPECT_EQ(world->seconds(), static_cast<double>(changes[tick - 1].microseconds) / 1e6);
      sim::Scratch scratch;
      const sim::Inspection seen = world->inspect({}, scratch);
      const std::array<int, log_nodes> uids_breadth_first{1, 2, 4, 3, 5};
      for (int step = 0; step < log_nodes; ++step) {
        const sim::NodeTally due = tally_of(std::span(changes).first(tick), uids_breadth_first[step]);
        const sim::NodeTally& got = seen.tallies.at(step);
        EXPECT_EQ(std::tuple(got.runs, got.successes, got.failures, got.halts),
                  std::tuple(due.runs, due.successes, due.failures, due.halts));
        EXPECT_NEAR(got.seconds_running, due.seconds_running, 1e-6);
      }
    }
  });
}

TEST(TreeLog, ABtlogIsFollowedPastACutRecordAndABadOne) {
  const TemporaryFolder folder;
  const std::string next = record_of({30, 5, 1});
  const std::string path =
      folder.write("robot.btlog", btlog_of({{10, 1, 1}, {20, 99, 1}}) + next.substr(0, 4));
  const Replay replay(path);
  EXPECT_TRUE(has_text(replay.warnings(), "transition 2: the tree has no node with the uid 99"));
  EXPECT_TRUE(has_text(replay.tape->extent().remark, "cut short"));
  append_to(path, next.substr(4));
  EXPECT_EQ(replay.catch_up().remark, "");
  EXPECT_EQ(replay.nodes(2, bt::Status::running), Names{"Errand"});  // The bad one keeps its frame.
  EXPECT_EQ(replay.nodes(3, bt::Status::running), (Names{"Errand", "Drive"}));
}

TEST(TreeLog, ADatabaseIsFollowedAndItsSessionsAreKeptApart) {
  for (const char* journal : {"DELETE", "WAL"}) {
    const TemporaryFolder folder;
    const std::string path = folder / "robot.db3";
    LogDatabase database(path);
    database.execute(cat("PRAGMA journal_mode = ", journal));
    database.begin_session();
    database.add({0, 1, 3}, "no map");
    database.begin_session();
    database.add({500, 1, 1});
    const Replay replay(path);
    EXPECT_TRUE(has_text(replay.warnings(), "2 sessions"));
    database.add({250'500, 4, 1});
    EXPECT_TRUE(eventually([&] { return replay.catch_up().frames == 3; }));
    EXPECT_EQ(replay.tape->seconds_at(2), 0.25);
    EXPECT_EQ(replay.nodes(2, bt::Status::running), (Names{"Errand", "back"}));
    const Value first = sandpit({"tree", path, "--session", "1"}).json();
    EXPECT_EQ(first.text_at("status"), "failure");
    EXPECT_EQ(first.text_at("extra"), "no map");
  }
}

TEST(TreeLog, TheFixturesOfBothKindsAgree) {
  const Outcome log = sandpit({"tree", source_path("tests/fixtures/treelog-errand.btlog")});
  EXPECT_EQ(json_lines(log.out).size(), 14U);
  EXPECT_EQ(sandpit({"tree", source_path("tests/fixtures/treelog-errand.db3")}).out, log.out);
}

TEST(TreeLog, TheLibrarysOwnLogHasItsTransitions) {
  const std::string path = source_path("../shared/btcpp/two-subtrees.btlog");
  if (!io::file_exists(path)) GTEST_SKIP() << "no " << path;
  const std::vector<Value> lines = json_lines(sandpit({"tree", path}).out);
  ASSERT_EQ(lines.size(), 21U);
  EXPECT_EQ(lines[0].text_at("name"), "Sequence");
  EXPECT_EQ(lines[0].text_at("status"), "running");
  const std::vector<Value> nodes = json_lines(sandpit({"tree", path, "--summary"}).out);
  for (const int sleep : {3, 5}) EXPECT_NEAR(nodes.at(sleep).at("seconds_running").as_number(), 0.151, 0.001);
}

TEST(TreeLog, ItsXmlOpensAsATree) {
  Warnings warnings;
  const bt::Source source = io::parse_tree(log_xml, warnings);
  EXPECT_EQ(source.root.children.size(), 2U);
  EXPECT_NE(source.root_of("Go"), nullptr);
}

TEST(TreeLog, ADamagedFileIsAnErrorThatNamesIt) {
  const TemporaryFolder folder;
  const std::string whole = btlog_of({});
  for (const std::string& path :
       {folder.write("cut.btlog", whole.substr(0, 99)), folder.write("text.btlog", "hello"),
        folder.write("text.db3", std::string(600, 'x'))}) {
    const Outcome outcome = sandpit({"tree", path});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_TRUE(has_text(outcome.err, path + ": "));
  }
}

}  // namespace
}  // namespace sandpit::test
