#include "tests/c_api/game.hpp"

namespace sandpit::test {
namespace {

/// One frame of a game that does all sorts of things. Refusals count too, and so do the events and the paths.
std::string play_frame(const Game& game, std::uint64_t seed) {
  Random random(seed + sandpit_tick(game));
  int width = 0;
  int height = 0;
  sandpit_map_size(game, &width, &height);
  std::vector<sandpit_agent_info> all(sandpit_list_agents(game, nullptr, 0));
  sandpit_list_agents(game, all.data(), static_cast<int>(all.size()));
  const int agent = all.empty() ? 0 : random.pick(all).id;
  const sandpit_vec2 place{random.uniform(0, width - 1), random.uniform(0, height - 1)};
  sandpit_agent_options newcomer{};
  sandpit_default_agent(game, &newcomer);
  newcomer.position = place;
  const std::string tree = all.empty() ? "" : all.front().tree;
  newcomer.tree = tree.c_str();
  sandpit_path path{};
  const std::vector<std::function<int()>> deeds{
      [&] { return sandpit_move_agent(game, agent, place, {random.uniform(-4, 4), 1}); },
      [&] { return sandpit_release_body(game, agent); },
      [&] { return sandpit_take_over(game, agent, random.below(2)); },
      [&] { return sandpit_spawn(game, &newcomer); },
      [&] { return sandpit_remove_agent(game, agent); },
      [&] { return sandpit_set_cell(game, random.below(width), random.below(height), random.below(3)); },
      [&] { return sandpit_set_door(game, "main door", random.below(3)); },
      [&] { return sandpit_set_key(game, agent, "aim", sandpit_of_point_3d(1, 2, random.unit())); },
      [&] { return sandpit_go_to(game, agent, place, 1); },
      [&] { return sandpit_make_noise(game, place, 9); },
      [&] { return sandpit_set_health(game, agent, random.below(2) * 50); },
      [&] { return sandpit_set_parameter(game, "memory_span", sandpit_of_number(random.between(1, 9))); },
      [&] { return sandpit_begin_path(game, {2, 2}, place, nullptr); }};
  std::string outcome = cat(random.pick(deeds)());
  for (int search = 0; search < 4; ++search)
    outcome += cat(" ", sandpit_continue_path(game, search, 9, &path), path.outcome, path.cost);
  game.step();
  for (const Game::Event& event : game.events())
    outcome += cat(" ", event.kind, ",", event.agent, ",", event.other, event.text);
  return cat(outcome, " ", hex_text(game.hash()));
}

TEST(CSnapshots, RandomRollbacksReplayBitForBit) {
  int seed_number = 0;
  for_seeds(amount(5, 100), [&](Random& random) {
    const std::string preset = playground_presets()[seed_number++ % playground_presets().size()];
    const std::uint64_t seed = random.next();
    constexpr int frames = 40;
    const Game straight(preset);
    Names expected;
    for (int frame = 0; frame < frames; ++frame) expected.push_back(play_frame(straight, seed));

    const std::array<Game, 2> peers{Game(preset), Game(preset)};
    const Game* game = peers.data();
    Names snapshots(frames);
    int rollbacks_left = 10;
    for (int frame = 0; frame < frames; ++frame) {
      snapshots[frame] = random.chance(0.1) ? game->save() : game->snapshot();
      if (rollbacks_left > 0 && random.chance(0.2)) {
        --rollbacks_left;
        frame = std::max(frame - random.below(8), 0);
        game = &peers[random.below(2)];
        ASSERT_OK(game->restore(snapshots[frame]));
      }
      ASSERT_EQ(play_frame(*game, seed), expected[frame]) << preset << ", frame " << frame;
    }
  });
}

TEST(CSnapshots, TakingOneChangesNothingAndASmallBufferIsLeftAlone) {
  const Game game("stealth");
  game.step(5);
  const std::uint64_t before = game.hash();
  const std::string first = game.snapshot();
  std::string small(first.size() - 1, 'x');
  EXPECT_EQ(sandpit_snapshot(game, small.data(), small.size()), first.size());
  EXPECT_EQ(small, std::string(small.size(), 'x'));
  EXPECT_EQ(game.hash(), before);
  sandpit_make_noise(game, {5, 5}, 3);
  EXPECT_NE(game.snapshot(), first);
  ASSERT_OK(game.restore(first));
  EXPECT_EQ(game.snapshot(), first);
}

TEST(CSnapshots, ADamagedOneIsRefusedAndChangesNothing) {
  const Game game(source_path("examples/playground/guard.json"));
  game.step(20);
  const std::string quick = game.snapshot();
  const std::string lasting = game.save();
  game.step(20);
  const std::uint64_t before = game.hash();
  for (std::size_t at = 0; at < quick.size(); ++at) {
    std::string flipped = quick;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
    ASSERT_EQ(game.restore(flipped), SANDPIT_BAD_INPUT) << at;
    ASSERT_EQ(game.restore(quick.substr(0, at)), SANDPIT_BAD_INPUT) << at;
  }
  EXPECT_EQ(game.restore(quick + "x"), SANDPIT_BAD_INPUT);
  std::string edited = lasting;
  edited.replace(edited.find("intruder"), 1, "I");
  EXPECT_EQ(game.restore(edited), SANDPIT_BAD_INPUT);
  EXPECT_TRUE(has_text(sandpit_error(), "checksum"));
  EXPECT_EQ(game.restore(lasting.substr(0, lasting.size() / 2)), SANDPIT_BAD_INPUT);
  EXPECT_EQ(game.restore(Game("stealth").snapshot()), SANDPIT_BAD_INPUT);
  EXPECT_TRUE(has_text(sandpit_error(), R"(taken of "stealth")"));
  EXPECT_EQ(game.hash(), before);

  // A save is text, and may be stored as such.
  EXPECT_OK(game.restore("\xEF\xBB\xBF" + io::json_text(io::parse_json(lasting))));
  EXPECT_EQ(sandpit_tick(game), 20);
}

TEST(CSnapshots, ASaveOutlivesAPatchToTheTreesAndTheLeaves) {
  const auto succeed = [](const sandpit_call*) -> int { return SANDPIT_SUCCESS; };
  const std::array new_ports{sandpit_port{"into", SANDPIT_KEY, sandpit_of_text("mood")}};
  const std::array old_leaves{sandpit_leaf{"Mutter", succeed}};
  const std::array new_leaves{sandpit_leaf{"Mutter", succeed, nullptr, new_ports.data(), 1}};
  const auto level_saying = [](const char* words) {
    Level level(Map(30, 8));
    level.tree(
        "T",
        cat(R"({"type": "Sequence", "children": [{"type": "Mutter"}, {"type": "GoTo", "params": {"to": [25, 4]}},
                            {"type": "Say", "params": {"text": ")",
            words, R"("}}, {"type": "Idle"}]})"));
    level.agent("ann", {2, 4}, "T");
    return level;
  };
  const Game released(level_saying("old"), with_leaves(old_leaves));
  released.step(200);

  const Game patched(level_saying("new"), with_leaves(new_leaves));
  EXPECT_EQ(patched.restore(released.snapshot()), SANDPIT_BAD_INPUT);
  EXPECT_TRUE(has_text(sandpit_error(), "other leaves"));
  ASSERT_OK(patched.restore(released.save()));
  EXPECT_EQ(patched.position(0), released.position(0));
  patched.step(300);
  EXPECT_EQ(patched.events(SANDPIT_EVENT_SAID).at(0).text, "new");
}

TEST(CSnapshots, ABrainKeepsATreeThatTheGameNoLongerOpens) {
  const TemporaryFolder folder;
  const std::string first = folder.write("Idle.json", tree_file(R"({"type": "AlwaysSuccess"})"));
  const std::string dropped = folder.write("Sulk.json", tree_file(R"({"type": "AlwaysFailure"})"));
  const std::array both{first.c_str(), dropped.c_str()};
  const Game before([&](const sandpit_options* given) { return sandpit_open_brains(both.data(), 2, given); },
                    {});
  const int sulker = sandpit_add_brain(before, nullptr, "Sulk");
  const Game after = Game::of_brains(first);
  ASSERT_OK(after.restore(before.save()));
  for (int frame = 0; frame < 3; ++frame) {
    int result = -1;
    ASSERT_OK(sandpit_think(after, sulker, 0.1, &result));
    EXPECT_EQ(result, SANDPIT_FAILURE);
  }
}

TEST(CSnapshots, TheFixturesOpen) {
  const Game game("stealth");
  ASSERT_OK(game.restore(io::read_file(source_path("tests/fixtures/snapshot-save-v1.json"))));
  EXPECT_EQ(sandpit_tick(game), 300);
  EXPECT_EQ(game.position(game.agent("thief")), (Vec2{5.5, 21}));
  sandpit_path path{};
  ASSERT_OK(sandpit_continue_path(game, 0, 100'000, &path));
  EXPECT_EQ(path.outcome, SANDPIT_PATH_FOUND);
  game.step(30);
  EXPECT_EQ(game.position(game.agent("thief")), (Vec2{5.5, 21}));  // The game still owns it.

  const TemporaryFolder folder;
  const Game brains =
      Game::of_brains(folder.write("Nap.json", tree_file(R"({"type": "Wait", "params": {"seconds": 2}})")));
  const int agent = sandpit_add_brain(brains, nullptr, nullptr);
  const std::string brain = io::read_file(source_path("tests/fixtures/snapshot-brain-v1.json"));
  ASSERT_OK(sandpit_restore_brain(brains, agent, brain.data(), brain.size()));
  EXPECT_EQ(brains.key(agent, "bed").z, 3);
  int result = 0;
  sandpit_think(brains, agent, 0.5, &result);  // It had slept for a second and a half.
  EXPECT_EQ(result, SANDPIT_SUCCESS);
}

}  // namespace
}  // namespace sandpit::test
