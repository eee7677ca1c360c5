#include "app/net/match.hpp"

#include <list>
#include <thread>

#include "app/base/log.hpp"
#include "app/editor/model/engine.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace app::net;
using Phase = MatchStatus::Phase;

struct Player {
  sim::Timeline line{document_of("space-monster", {{"bots", 10}, {"dots", 20}})};
  std::unique_ptr<Match> match;

  explicit Player(const MatchOptions& options) : match(Match::open(options, line)) {}
  Phase phase() const { return match->status().phase; }
};

/// A host and its callers, all on one thread.
class Callers : public testing::Test {
 protected:
  void host(int players, sim::Tick last_tick = sim::max_tick) {
    const Player& host = players_.emplace_back(MatchOptions{true, {}, "code", "Host", players, last_tick});
    const std::string& text = host.match->status().text;
    address_.port = std::stoi(text.substr(text.rfind(':') + 1));
  }
  Player& join(const char* code = "code", sim::Tick last_tick = sim::max_tick) {
    return players_.emplace_back(MatchOptions{false, address_, code, "%s ##1", 1, last_tick});
  }
  Player& the_host() { return players_.front(); }

  void until(const std::function<bool()>& condition) {
    for (const Stopwatch watch; !condition();) {
      if (watch.seconds() > 60) throw std::runtime_error("waited in vain");
      for (const Player& player : players_) {
        if (!player.match->status().is_over()) player.match->advance();
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }

  /// Connects with no Match behind it, and sends `packets` as they are.
  Link stranger(const Names& packets) {
    Link link = Link::calling(address_);
    until([&link] { return link.poll().has_value(); });
    for (const std::string& packet : packets) link.send(0, packet, true);
    return link;
  }
  Farewell answer_to(const Names& packets) {
    Link link = stranger(packets);
    std::optional<Link::Event> event;
    until([&] { return (event = link.poll()) && event->kind == Link::Event::Kind::gone; });
    return event->farewell;
  }
  std::string hello() {
    return encode(Hello{version_of(the_host().line.world().info()), hash_of_code("code"), "Stranger"});
  }

  /// Each waits for the other's goodbye.
  void TearDown() override {
    std::vector<std::jthread> leaving;
    for (Player& player : players_) leaving.emplace_back([&player] { player.match.reset(); });
  }

  Address address_;
  std::list<Player> players_;
};

TEST_F(Callers, RefusesStrangersAndPlaysOnUnharmed) {
  host(1);
  const Player& wrong = join("guess");
  until([&] { return wrong.phase() == Phase::refused; });
  EXPECT_TRUE(has_text(wrong.match->status().text, "join code is wrong"));
  EXPECT_EQ(answer_to({encode(Hello{"sandpit 0.1", hash_of_code("code")})}), Farewell::version);
  EXPECT_EQ(answer_to({"\xff\xff\xff"}), Farewell::malformed);
  EXPECT_EQ(answer_to({""}), Farewell::malformed);
  EXPECT_EQ(answer_to({std::string(20'000, '\0')}), Farewell::malformed);
  EXPECT_EQ(answer_to({encode(Inputs())}), Farewell::malformed);
  EXPECT_LE(the_host().line.events().size(), 1U);  // Its own joining.

  EXPECT_EQ(answer_to({hello(), encode(Update())}), Farewell::malformed);
  EXPECT_EQ(answer_to({hello(), encode(Inputs{.inputs = {{0, Order::Kind::leave}}})}), Farewell::malformed);
  Names flood(2000, encode(Inputs()));
  flood[0] = hello();
  EXPECT_EQ(answer_to(flood), Farewell::flooding);
  until([&, later = the_host().line.tick() + 5] { return the_host().line.tick() > later; });
  EXPECT_EQ(metric(the_host().line, "players"), 1);
}

TEST_F(Callers, AClientSteersOnlyItsOwnMonster) {
  host(1);
  Link link = stranger({hello(), encode(Inputs{.inputs = {{0, Order::Kind::steer, 0, {16, 0}}}})});
  until([&] { return link.poll(), the_host().line.events().size() == 3; });
  EXPECT_EQ(the_host().line.events().back()->field("player"), Value(1));
}

TEST_F(Callers, NothingMovesUntilTheHostBegins) {
  host(until_begun);
  Player& guest = join();
  Player& leaver = join();
  const auto listed = [](const Player& player) { return player.match->status().lobby.members.size(); };
  until([&] { return listed(guest) == 3 && listed(leaver) == 3; });
  EXPECT_EQ(guest.match->status().lobby.members.front().name, "Host");
  {
    const std::jthread leaving([match = std::move(leaver.match)]() mutable { match.reset(); });
    players_.pop_back();
    until([&] { return listed(guest) == 2; });
  }
  guest.match->begin();
  until([watch = Stopwatch()] { return watch.seconds() > 0.2; });
  EXPECT_EQ(the_host().phase(), Phase::waiting);
  EXPECT_EQ(the_host().line.tick(), 0);

  the_host().match->begin();
  until([&] { return guest.phase() == Phase::playing && the_host().line.tick() > 0; });
  EXPECT_EQ(metric(the_host().line, "players"), 2);
}

TEST_F(Callers, TheSeventeenthIsRefused) {
  host(sim::max_players);
  for (int i = 1; i < sim::max_players; ++i) join();
  until([&] {
    return std::ranges::all_of(players_,
                               [](const Player& player) { return player.phase() == Phase::playing; });
  });
  const Player& last = join();
  until([&] { return last.phase() == Phase::refused; });
  EXPECT_TRUE(has_text(last.match->status().text, "full"));
  EXPECT_EQ(metric(the_host().line, "players"), sim::max_players);
}

TEST_F(Callers, OwnInputsShowBeforeTheHostHasHeardOfThem) {
  host(2);
  Player& client = join();
  until([&] { return metric(client.line, "players") == 2; });
  client.match->steer({1, 0});
  client.match->advance();
  EXPECT_TRUE(client.line.world().standings(client.line.scratch())[1].by_hand);
  EXPECT_FALSE(the_host().line.world().standings(the_host().line.scratch())[1].by_hand);
}

TEST_F(Callers, AMismatchIsHealedAndLogged) {
  constexpr sim::Tick last = 240;
  host(3, last);
  Player& other_state = join("code", last);
  until([&] { return other_state.phase() == Phase::waiting; });
  other_state.line.replace(document_of("space-monster", {{"bots", 10}, {"dots", 20}}, 99));
  Player& other_params = join("code", last);
  until([&] { return other_params.phase() != Phase::connecting; });
  // One that makes no difference to the state in so short a match.
  other_params.line.replace(document_of("space-monster", {{"bots", 10}, {"dots", 20}, {"starve_time", 200}}));
  until([&] { return other_state.phase() == Phase::finished && other_params.phase() == Phase::finished; });
  EXPECT_EQ(check_of(other_state.line.world()), check_of(the_host().line.world()));
  EXPECT_EQ(check_of(other_params.line.world()), check_of(the_host().line.world()));
  std::string log;
  for (const auto& entry : app::log::recent()) log += entry.text;
  for (const char* part : {"hash differs", "parameters differ", "Healed"}) EXPECT_TRUE(has_text(log, part));
}

TEST(Match, NobodyRewindsOrEditsUntilItEnds) {
  app::editor::Engine engine(document_of("space-monster"), 1 << 20);
  engine.start_match({.hosts = true});
  const auto refused = [](const std::function<void()>& action) {
    return has_text(error_of(action), "During a match");
  };
  EXPECT_TRUE(refused([&] { engine.seek(0); }));
  EXPECT_TRUE(refused([&] { engine.undo(); }));
  EXPECT_TRUE(refused([&] { engine.restart("restart"); }));
  EXPECT_TRUE(refused([&] { engine.edit(sim::set_command("bot_speed", 1), 0); }));
  engine.leave_match();
  EXPECT_FALSE(refused([&] { engine.seek(0); }));
}

TEST(Protocol, CarriesTheLobby) {
  const Lobby lobby{{{0, "Host"}, {3, "Åsa"}}, 4, 2};
  const std::string bytes = encode(lobby);
  EXPECT_EQ(std::get<Lobby>(decode(bytes).value()), lobby);
  for (std::size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(decode(bytes.substr(0, size))) << size;
}

TEST(Protocol, CarriesOrdersAndRefusesEveryCutPacket) {
  const Update update{
      70,      true, {60, ~0ULL, 5},
      {0, 31}, 9,    {{61, Order::Kind::steer, 15, {-16, 3}}, {70, Order::Kind::join, 2, {}, "Åsa"}}};
  const std::string bytes = encode(update);
  EXPECT_EQ(std::get<Update>(decode(bytes).value()).orders, update.orders);
  EXPECT_EQ(std::get<Update>(decode(bytes).value()).check, update.check);
  for (std::size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(decode(bytes.substr(0, size))) << size;
  EXPECT_FALSE(decode(bytes + "x"));
  EXPECT_EQ(clean_name(" a\n\xff\x1b[0mé"), "a[0mé");
}

}  // namespace
}  // namespace sandpit::test
