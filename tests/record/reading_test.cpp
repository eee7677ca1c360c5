#include <thread>

#include "sandpit/core/io/compression.hpp"
#include "tests/record/recordings.hpp"

namespace sandpit::test {
namespace {

Names rows_of(const Map& map) {
  Names rows(map.height());
  for (int y = 0; y < map.height(); ++y) rows[y] = map.row_text(y);
  return rows;
}

/// Random frames, with all that a reader should find in each, held whole.
struct RandomGame {
  struct Truth {
    double time;
    Map map;
    std::vector<std::pair<int, double>> agents;  ///< Each one's id and x.
    bool is_readable = true;
  };

  RandomGame(Random& random, int frames) {
    for (int number = 0; number < frames; ++number) {
      if (random.below(24) == 0) text += "\n";
      if (number > 0 && random.below(24) == 0) {
        text += "{\"time\":\n";
        truths.push_back({truths.back().time + sim::tick_seconds, truths.back().map, {}, false});
      } else {
        add_frame(random, number);
      }
    }
  }

  void add_frame(Random& random, int number) {
    Truth truth{truths.empty() ? 0 : truths.back().time + sim::tick_seconds,
                truths.empty() ? Map() : truths.back().map};
    Value line = Value::Object{{"metrics", Value::Object{{"n", number}}}};
    if (random.below(3) > 0) line.set("time", truth.time += random.unit());
    if (truth.map.empty() || random.below(40) == 0) {
      truth.map = random_map(random, 20, true);
      line.set("map", Value::Object{{"rows", Value(rows_of(truth.map))}});
    } else if (random.below(2) == 0) {
      const Cell cell = random_cell(random, truth.map);
      const bool is_wall = random.below(2) == 0;
      truth.map.paint(cell, is_wall ? wall : ground);
      const Value change = Value::Array{cell.x, cell.y, is_wall ? "#" : "."};
      line.set("map", Value::Object{{"cells", Value::Array(1, change)}});
    }
    Value::Array agents;
    for (int id = random.below(30); id > 0; id -= 1 + random.below(3)) {
      truth.agents.insert(truth.agents.begin(), {id, random.unit()});
      agents.emplace_back(Value::Object{{"id", id}, {"at", Value::Array{truth.agents[0].second, 0}}});
    }
    line.set("agents", agents);
    text += io::json_line(line) + "\n";
    truths.push_back(std::move(truth));
  }

  void expect_frame(const Replay& replay, sim::Tick tick) const {
    const Truth& truth = truths[tick];
    const auto world = replay.tape->world_at(tick);
    sim::Scratch scratch;
    std::vector<std::pair<int, double>> agents;
    world->visit_agents(scratch, [&](const sim::Agent& one) { agents.emplace_back(one.id, one.position.x); });
    EXPECT_EQ(agents, truth.agents);
    EXPECT_TRUE(world->map() == truth.map) << tick;
    EXPECT_NEAR(world->seconds(), truth.time, 1e-9);
    const double number = replay.metric(tick, "n");
    EXPECT_TRUE(truth.is_readable ? number == static_cast<double>(tick) : std::isnan(number)) << tick;
  }

  std::string text = recording_header;
  std::vector<Truth> truths;
};

std::string as_utf16(std::string_view ascii) {
  std::string wide = "\xFF\xFE";
  for (const char letter : ascii) wide += {letter, '\0'};
  return wide;
}

std::string with_line_ends(std::string_view text, const char* ending) {
  std::string changed;
  for (const std::string_view line : split(text, '\n')) changed += cat(line, ending);
  return changed;
}

TEST(Recording, AnyFrameInAnyOrderIsTheOneThatWasWritten) {
  for_seeds(amount(4, 40), [](Random& random) {
    const RandomGame game(random, 900);
    const std::string_view text = game.text;
    const std::size_t half = text.size() / 2;
    const TemporaryFolder folder;
    for (const std::string& bytes :
         {game.text, io::zstd_compress(text),
          io::gzip_compress(text.substr(0, half)) + io::gzip_compress(text.substr(half)), as_utf16(text),
          "\xEF\xBB\xBF" + with_line_ends(text, "\r\n"), with_line_ends(text, "\r")}) {
      const Replay replay(folder.write("game.txt", bytes));
      ASSERT_EQ(replay.frames(), 900);
      for (int jump = 0; jump < 20; ++jump) {
        const sim::Tick tick = 1 + random.below(898);
        for (const int step : {0, 1, -1}) game.expect_frame(replay, tick + step);
      }
    }
  });
}

TEST(Recording, OneThatGrowsInAnyPiecesShowsEachWholeLineAndNoOther) {
  for_seeds(amount(4, 40), [](Random& random) {
    const RandomGame game(random, 150);
    const TemporaryFolder folder;
    for (const std::string& bytes : {game.text, io::gzip_compress(game.text)}) {
      std::size_t written = bytes.size() / 4;
      const std::string path = folder.write("game.jsonl", bytes.substr(0, written));
      const Replay replay(path);
      while (written < bytes.size()) {
        const std::string piece = bytes.substr(written, 1 + random.below(1500));
        append_to(path, piece);
        written += piece.size();
        const sim::Tape::Extent extent = replay.catch_up();
        EXPECT_TRUE(extent.is_live);
        game.expect_frame(replay, extent.last());
      }
      EXPECT_EQ(replay.frames(), 150);
      EXPECT_EQ(replay.tape->extent().remark, "");
      EXPECT_EQ(replay.tape->extent().restarts, 0);
    }
  });
}

TEST(Recording, IsReadByOneThreadWhileAnotherSeeks) {
  Random random(5);
  const RandomGame game(random, 600);
  const TemporaryFolder folder;
  const std::string path = folder.write("game.jsonl", game.text.substr(0, 5000));
  const Replay replay(path);
  append_to(path, game.text.substr(5000));
  const std::jthread reader([&] { replay.catch_up(); });
  for (int look = 0; look < 50; ++look) game.expect_frame(replay, replay.tape->extent().last());
}

TEST(Recording, AGameThatStartsAnewIsFollowedFromItsStart) {
  const TemporaryFolder folder;
  const std::string path =
      folder.write("game.jsonl", recording_header + numbered_frame(1) + numbered_frame(2));
  const Replay replay(path);
  std::ofstream(path) << recording_header << numbered_frame(700) << numbered_frame(8) << numbered_frame(9);
  EXPECT_EQ(replay.catch_up().restarts, 1);
  EXPECT_EQ(replay.frames(), 3);
  EXPECT_EQ(replay.metric(0, "n"), 700);
}

TEST(Recording, ACutAtAnyByteKeepsEveryFrameBeforeIt) {
  const std::string frames = numbered_frame(0) + numbered_frame(1) + numbered_frame(2);
  const std::size_t line = numbered_frame(0).size();
  const TemporaryFolder folder;
  for (std::size_t kept = 0; kept <= frames.size(); ++kept) {
    const Replay replay(folder.write("cut.jsonl", recording_header + frames.substr(0, kept)));
    EXPECT_EQ(replay.frames(), (kept + 1) / line) << kept;
    EXPECT_EQ(replay.tape->extent().remark.empty(), kept % line == 0 || (kept + 1) % line == 0) << kept;
  }
}

TEST(Recording, ABadLineIsNamedAndKeepsItsFrameNumber) {
  const TemporaryFolder folder;
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"Segmentation fault", "JSON"},
           {"[1, 2]", "expected an object"},
           {R"({"format": "sandpit.recording", "version": 1})", "second header"}}) {
    const std::string path =
        folder.write("bad.jsonl", cat(recording_header, numbered_frame(0), line, "\n", numbered_frame(2)));
    const Outcome outcome = sandpit({"run", path, "--ticks", "2"});
    EXPECT_EQ(outcome.json().at("tick").as_integer(), 2);
    EXPECT_EQ(outcome.json().at("metrics").at("n").as_number(), 2);
    EXPECT_TRUE(has_text(outcome.err, path + ": line 3: frame 1 is unreadable: "));
    EXPECT_TRUE(has_text(outcome.err, cause));
  }
}

TEST(Recording, ABadFieldCostsOnlyThatField) {
  const TemporaryFolder folder;
  const std::string guard = R"("agents": [{"id": 1, "at": [3, 4], "state": "up")";
  for (const auto& [rest, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"(, "team": "red"}])", "agents: item 1: team: expected a whole number"},
           {R"(, "velocity": [1, 2, 3]}])", "agents: item 1: velocity: expected [x, y]"},
           {R"(, "at": [5, 6]}])", "at: it is given twice"},
           {R"(, "status": {"Go": "flying"}}])", "status: unknown status"},
           {R"(}, {"at": [1, 2]}])", R"(agents: item 2: it needs an "id")"},
           {R"(}, 3])", "agents: item 2: expected an object"},
           {R"(}], "shapes": [{"kind": "line", "at": [1, 2]}])", R"(shapes: item 1: it needs "to")"},
           {R"(}], "shapes": 5)", "shapes: expected a list"},
           {R"(}], "map": {"cells": [[0, 0, "x"]]})", "cells: item 1: expected #"},
           {R"(, "team": 1e999}])", "agents: item 1: team: expected a whole number"},
           {R"(, "team": "\ud800 \ud83d\ude00"}])", "agents: item 1: team: expected a whole number"},
           {R"(}], "log": [5])", "log: item 1: expected text"},
           {R"(}], "time": "noon")", "time: expected a number"}}) {
    const std::string line = cat("{", guard, rest, R"(, "metrics": {"bad": "x", "n": 7}})", "\n");
    const std::string path = folder.write("bad.jsonl", recording_header + line + line);
    const Replay replay(path);
    const std::string warnings = replay.warnings();
    EXPECT_TRUE(has_text(warnings, cause));
    EXPECT_TRUE(has_text(warnings, R"(line 2: metrics: "bad": expected a number)"));
    EXPECT_FALSE(has_text(warnings, "line 3"));
    EXPECT_EQ(replay.metric(1, "n"), 7);
    EXPECT_EQ(trace_of({path, "--ticks", "0"}), "0,1,,0,3,4,0,0,up\n") << rest;
  }
}

TEST(Recording, AnAgentsUnknownFieldsAreKeys) {
  const TemporaryFolder folder;
  const Replay replay(folder.write(
      "game.jsonl", recording_header + R"({"trees": {"T": {"type": "Rest"}}, "agents": [{"id": 1, "hp": 5,)"
                                       R"( "ammo": 0, "keys": {"ammo": 2}, "tree": "T", "status": "R"}]})"));
  EXPECT_EQ(replay.warnings(), "");
  const auto world = replay.tape->world_at(0);
  EXPECT_EQ(names_of(world->forest()->trees[0].keys), (Names{"ammo", "hp"}));
  const auto& board = world->population()->minds().at(0).board;
  EXPECT_EQ(std::get<double>(board.at(0).value), 2);
  EXPECT_EQ(std::get<double>(board.at(1).value), 5);
}

TEST(Recording, ABadHeaderIsAnError) {
  const TemporaryFolder folder;
  for (const char* header : {"", "{\"time\": 0}\n", "{\"format\": \"sandpit.recording\", \"version\": 2}\n",
                             "{\"format\": \"sandpit.recording\", \"version\": 1, \"cell_size\": 0}\n"}) {
    const Outcome outcome = sandpit({"run", folder.write("bad.jsonl", header), "--ticks", "0"});
    EXPECT_EQ(outcome.code, 2) << header;
    EXPECT_TRUE(has_text(outcome.err, "bad.jsonl: "));
  }
}

TEST(Recording, KeepsAFrameWhoseNumbersOrBytesWentWrong) {
  const TemporaryFolder folder;
  const std::string path = folder.write(
      "nan.jsonl",
      recording_header + "{\"agents\": [{\"id\": 1, \"name\": \"NaN \xFF\", \"at\": [NaN, -Infinity]}]}\n");
  EXPECT_EQ(trace_of({path, "--ticks", "0"}), "0,1,NaN \xEF\xBF\xBD,0,,,0,0,\n");
  EXPECT_TRUE(has_text(Replay(path).warnings(), "line 2: the text is not valid UTF-8"));
}

TEST(Recording, TheFixtureOpensWhole) {
  const std::string path = source_path("tests/fixtures/recording-v1.jsonl");
  const Replay replay(path);
  EXPECT_EQ(replay.warnings(), "");
  EXPECT_EQ(trace_of({path, "--ticks", "1"}),
            "0,7,guard,1,16,16,0,0,patrol\n0,thief-1,,0,176,80,-8,0,\n1,7,guard,1,32,16,32,0,chase\n");
  EXPECT_EQ(replay.nodes(0, bt::Status::running), (Names{"Fallback", "Patrol"}));
  EXPECT_EQ(replay.nodes(1, bt::Status::running), (Names{"Fallback", "Chase"}));
  EXPECT_EQ(replay.nodes(2, bt::Status::success), Names{"Rest"});
  EXPECT_EQ(replay.metric(1, "alarm"), 1);
  const auto world = replay.tape->world_at(1);
  EXPECT_EQ(rows_of(world->map()), (Names{"#.....", ".#..3.", "......"}));
  EXPECT_EQ(world->printed(), Names{"seen"});
  EXPECT_EQ(names_of(world->info().layers), (Names{"trails", "agents", "names", "sight", "shapes"}));
  EXPECT_EQ(replay.tape->world_at(2)->map().width(), 2);
}

}  // namespace
}  // namespace sandpit::test
