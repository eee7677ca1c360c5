#include <filesystem>
#include <thread>

#include "sandpit/core/record/tree_hook.hpp"
#include "tests/record/recordings.hpp"

namespace sandpit::test {
namespace {

/// The lines that `write` leaves, after the header.
std::vector<Value> frames_from(const std::function<void(sandpit_recorder*)>& write) {
  const TemporaryFolder folder;
  sandpit_recorder* recorder = sandpit_record_open((folder / "game.jsonl").c_str(), nullptr);
  write(recorder);
  EXPECT_FALSE(sandpit_record_has_failed(recorder));
  sandpit_record_close(recorder);
  EXPECT_EQ(Replay(folder / "game.jsonl").warnings(), "");
  std::vector<Value> lines = json_lines(io::read_file(folder / "game.jsonl"));
  lines.erase(lines.begin());
  return lines;
}

TEST(CWriter, EveryDoubleComesBackBitForBit) {
  for_seeds(amount(3, 100), [](Random& random) {
    std::vector<double> numbers{0, -0.0, 1, -0.1F, 5e-324, std::numeric_limits<double>::max(), 999999.94F};
    for (int power = -40; power < 70; ++power) {
      const double round = std::ldexp(1, power);
      numbers.insert(numbers.end(), {std::nextafter(round, 0), round, std::nextafter(round, 2 * round)});
    }
    while (numbers.size() < 4000) {
      const auto any = std::bit_cast<double>(random.next());
      if (std::isfinite(any)) numbers.push_back(any);
      numbers.push_back(static_cast<float>(random.unit() * 1000));
      numbers.push_back(std::ldexp(random.uniform(-1, 1), random.below(100) - 40));
    }
    const auto frames = frames_from([&](sandpit_recorder* recorder) {
      for (const double number : numbers) {
        sandpit_record_metric(recorder, "x", number);
        sandpit_record_frame(recorder, number);
      }
    });
    const auto bits_of = [](const Value& number) { return std::bit_cast<std::uint64_t>(number.as_number()); };
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      ASSERT_EQ(bits_of(frames.at(i).at("metrics").at("x")), bits_of(numbers[i])) << cat(numbers[i]);
      ASSERT_EQ(bits_of(frames.at(i).at("time")), bits_of(numbers[i])) << cat(numbers[i]);
    }
  });
}

TEST(CWriter, WritesNoMoreDigitsThanItNeeds) {
  for (const double number : {0.1, -2.5, 0.1 + 0.2, 1.0 / 60, 1234.5678, 7.0}) {
    std::array<char, sandpit_stack_bytes_> room{};
    sandpit_text_ text{room.data(), 0, room.size()};
    sandpit_put_number_(&text, "", number);
    EXPECT_EQ(std::string(text.data, text.size), number_text(number));
  }
}

TEST(CWriter, WritesEveryPartOfAFrame) {
  const std::string awkward = "\"\\\n\x01\xC3\xA9" + std::string(3000, 'x');
  const auto frames = frames_from([&](sandpit_recorder* recorder) {
    const std::array rows{"..", ".#"};
    const std::array keys{sandpit_number("n", std::nan("")), sandpit_flag("f", 1),
                          sandpit_point("p", 1, -2.5), sandpit_string("s", awkward.c_str())};
    const std::array points{0.0, 1.0, 2.0, 3.0};
    const sandpit_agent agent{
        .id = -(1LL << 62), .keys = keys.data(), .key_count = 4, .tree = "T", .status = "R"};
    const sandpit_shape path{.kind = "path", .points = points.data(), .point_count = 2};
    sandpit_record_map(recorder, rows.data(), 2);
    sandpit_record_cell(recorder, 1, 0, '#');
    sandpit_record_tree(recorder, "T", "{\n\"type\": \"Rest\"}");
    sandpit_record_agent(recorder, &agent);
    sandpit_record_shape(recorder, &path);
    sandpit_record_log(recorder, awkward.c_str());
    sandpit_record_frame(recorder, 86400.000001);
    sandpit_record_frame(recorder, 86401);
  });
  const Value& agent = frames.at(0).at("agents").as_array().at(0);
  EXPECT_EQ(agent.at("id").as_integer(), -(1LL << 62));
  EXPECT_EQ(agent.at("keys").text_at("s"), awkward);
  EXPECT_TRUE(io::json_line(agent.at("keys")).starts_with(R"({"n":null,"f":true,"p":[1,-2.5])"));
  EXPECT_EQ(io::json_line(frames[0].at("map")), R"({"rows":["..",".#"],"cells":[[1,0,"#"]]})");
  EXPECT_EQ(io::json_line(frames[0].at("shapes")), R"([{"kind":"path","points":[[0,1],[2,3]]}])");
  EXPECT_EQ(frames[0].at("time").as_number(), 86400.000001);
  EXPECT_EQ(io::json_line(frames.at(1)), R"({"time":86401})");
}

TEST(CWriter, ThreadsLoseNothing) {
  constexpr int threads = 4;
  constexpr int each = 2000;
  const auto frames = frames_from([](sandpit_recorder* recorder) {
    const auto work = [recorder](int first) {
      for (int id = first; id < first + each; ++id) {
        const sandpit_agent agent{.id = id};
        sandpit_record_agent(recorder, &agent);
        if (id % 50 == 49) sandpit_record_frame(recorder, 0);
      }
    };
    std::array<std::jthread, threads> workers;
    for (int i = 0; i < threads; ++i) workers[i] = std::jthread(work, i * each);
  });
  std::vector<int> counts(std::size_t{threads} * each);
  for (const Value& frame : frames) {
    if (frame.find("agents") == nullptr) continue;
    for (const Value& agent : frame.at("agents").as_array()) ++counts.at(agent.at("id").as_integer());
  }
  EXPECT_EQ(std::ranges::count(counts, 1), threads * each);
}

TEST(CWriter, AFileThatCannotBeWrittenDoesNotStopTheGame) {
  for (const char* path : {"/no/such/folder/game.jsonl", "/dev/full"}) {
    sandpit_recorder* recorder = sandpit_record_open(path, nullptr);
    sandpit_record_log(recorder, "lost");
    sandpit_record_frame(recorder, 0);
    EXPECT_TRUE(sandpit_record_has_failed(recorder));
    sandpit_record_close(recorder);
  }
}

TEST(CWriter, IsC99AndLeavesNoCodeWhenItIsOff) {
  const TemporaryFolder folder;
  const auto symbols_with = [&](const char* option) {
    Process compiler({"cc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", option, "-I",
                      source_path("core/record"), "-c", source_path("examples/recording/museum.c"), "-o",
                      folder / "museum.o"});
    EXPECT_EQ(compiler.wait(), 0) << compiler.err();
    Process lister({"nm", folder / "museum.o"});
    lister.wait();
    return lister.out();
  };
  EXPECT_TRUE(has_text(symbols_with("-O0"), "sandpit_record_agent"));
  const std::string off = symbols_with("-DSANDPIT_RECORD_OFF");
  for (const char* symbol : {"sandpit_record", "fopen", "pthread"}) EXPECT_FALSE(has_text(off, symbol));
}

TEST(TreeHook, RecordsWhatEachNodeDidAndTheBlackboard) {
  const bt::Node root{.type = "Sequence",
                      .children = {{.type = "Script", .params = {{"code", "laps := 3"}}},
                                   {.type = "Fallback",
                                    .children = {{.type = "AlwaysFailure"},
                                                 {.type = "Wait", .params = {{"seconds", 0.05}}}}}}};
  bt::Keys shared_keys;
  const bt::Library library = bt::Library::standard();
  const bt::Tree tree = bt::compile({root}, library, shared_keys);
  const auto frames = frames_from([&](sandpit_recorder* recorder) {
    bt::Mind mind(tree);
    for (bt::Surroundings now; now.tick < 4; ++now.tick) {
      bt::tick(tree, mind, now);
      record::record_tree(recorder, {.id = 1}, tree, mind, now);
      sandpit_record_frame(recorder, 0);
    }
  });
  Names statuses(frames.size());
  std::ranges::transform(frames, statuses.begin(), [](const Value& frame) {
    return frame.at("agents").as_array()[0].text_at("status");
  });
  EXPECT_EQ(statuses, (Names{"ESEFE", "R.R.R", "R.R.R", "S.S.S"}));
  EXPECT_EQ(frames[1].at("agents").as_array()[0].at("keys").at("laps").as_number(), 3);
  EXPECT_EQ(frames[1].find("trees"), nullptr);
}

}  // namespace
}  // namespace sandpit::test
