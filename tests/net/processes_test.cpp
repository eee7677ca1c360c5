#include <csignal>
#include <list>

#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/net/relay.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

Names playing(sim::Tick ticks, const Names& more) {
  Names arguments{"run", "space-monster", "--ticks", cat(ticks), "--code", "öppna dörren", "--threads", "1"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return sandpit_command(arguments);
}

int port_of(const Process& host) {
  const std::string mark = "Hosting on 127.0.0.1:";
  EXPECT_TRUE(eventually([&] { return host.err().find(mark) != std::string::npos; })) << host.err();
  return std::stoi(host.err().substr(host.err().find(mark) + mark.size()));
}

TEST(Processes, AgreeThroughABadNetworkWithALateJoinerAndAKilledPlayer) {
  SKIP_UNDER_SANITIZERS();
  constexpr sim::Tick ticks = 3600;
  const TemporaryFolder folder;
  Process host(
      playing(ticks, {"--host", "0", "--players", "4", "--set", "bots=300", "--save", folder / "host.json"}));
  const int port = port_of(host);
  std::list<Relay> relays;
  std::list<Process> clients;
  const auto join = [&](const char* name) -> Process& {
    const Relay& relay = relays.emplace_back(port, relays.size());
    return clients.emplace_back(
        playing(ticks, {"--join", cat("127.0.0.1:", relay.port()), "--name", name, "--save", folder / name}));
  };
  Process& doomed = join("doomed");
  join("early");
  join("eager");
  std::this_thread::sleep_for(std::chrono::seconds(15));
  const Process& late = join("late");
  ASSERT_TRUE(eventually([&] { return late.err().find("Joined") != std::string::npos; })) << late.err();
  EXPECT_FALSE(has_text(late.err(), "at tick 0."));

  const std::int64_t bytes_before = relays.back().bytes();
  const Stopwatch since_joining;
  std::this_thread::sleep_for(std::chrono::seconds(12));
  doomed.kill(SIGKILL);
  std::this_thread::sleep_for(std::chrono::seconds(12));
  const double bytes_a_second =
      static_cast<double>(relays.back().bytes() - bytes_before) / since_joining.seconds();
  EXPECT_LT(bytes_a_second, 20'000);
  std::cout << "Bytes a second for one client: " << bytes_a_second << "\n";

  ASSERT_EQ(host.wait(), 0) << host.err();
  const Value result = io::parse_json(host.out());
  EXPECT_EQ(result.at("tick"), Value(ticks));
  EXPECT_EQ(result.at("metrics").at("players"), Value(4)) << host.err();
  EXPECT_TRUE(has_text(host.err(), "\"doomed\" is gone"));
  clients.pop_front();
  for (Process& client : clients) {
    ASSERT_EQ(client.wait(), 0) << client.err();
    EXPECT_EQ(io::parse_json(client.out()).at("hash"), result.at("hash"));
    EXPECT_FALSE(has_text(client.err(), "differ")) << "it agreed only by being healed";
  }
  // The late joiner's file holds the whole match.
  const auto hash_early_on = [&folder](const char* file) {
    return sandpit({"run", folder / file, "--ticks", "0", "--seek", "300"}).json().at("hash");
  };
  EXPECT_EQ(hash_early_on("late"), hash_early_on("host.json"));
}

TEST(Processes, AClientKeepsTheMatchWhenTheHostIsLost) {
  SKIP_UNDER_SANITIZERS();
  const TemporaryFolder folder;
  Process host(playing(100'000, {"--host", "0"}));
  Process client(
      playing(100'000, {"--join", cat("localhost:", port_of(host)), "--save", folder / "kept.json"}));
  ASSERT_TRUE(eventually([&] { return client.err().find("Joined") != std::string::npos; }));
  std::this_thread::sleep_for(std::chrono::seconds(1));
  host.kill(SIGKILL);
  EXPECT_EQ(client.wait(), 1);
  EXPECT_TRUE(has_text(client.err(), "the host was lost"));
  const Outcome replayed = sandpit({"run", folder / "kept.json", "--ticks", "0", "--seek", "5"});
  EXPECT_EQ(replayed.json().at("tick"), Value(5)) << replayed.err;
}

}  // namespace
}  // namespace sandpit::test
