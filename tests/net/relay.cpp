#include "tests/net/relay.hpp"

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <map>
#include <stdexcept>
#include <string>

#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/math/random.hpp"

namespace sandpit::test {
namespace {

sockaddr_in loopback(int port) {
  return {AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
}
sockaddr* plain(sockaddr_in& address) { return reinterpret_cast<sockaddr*>(&address); }

}  // namespace

Relay::Relay(int host_port, std::uint64_t seed) : socket_(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in own = loopback(0);
  socklen_t size = sizeof own;
  if (bind(socket_, plain(own), size) != 0 || getsockname(socket_, plain(own), &size) != 0)
    throw std::runtime_error("the relay has no socket");
  port_ = ntohs(own.sin_port);
  thread_ = std::jthread([=, this](const std::stop_token& stop) { run(stop, host_port, seed); });
}

Relay::~Relay() {
  thread_ = {};
  close(socket_);
}

void Relay::run(const std::stop_token& stop, int host_port, std::uint64_t seed) {
  constexpr int header_bytes = 28;
  Random random(seed);
  const Stopwatch clock;
  std::multimap<double, std::pair<int, std::string>> in_flight;
  int client_port = 0;
  while (!stop.stop_requested()) {
    pollfd wanted{socket_, POLLIN, 0};
    if (poll(&wanted, 1, 2) > 0) {
      std::array<char, 4096> data{};
      sockaddr_in from{};
      socklen_t size = sizeof from;
      const ssize_t length = recvfrom(socket_, data.data(), data.size(), 0, plain(from), &size);
      if (length <= 0) continue;
      const bool from_host = ntohs(from.sin_port) == host_port;
      if (!from_host) client_port = ntohs(from.sin_port);
      bytes_ += length + header_bytes;
      if (!random.chance(0.1))
        in_flight.insert({clock.seconds() + random.uniform(0.1, 0.14),
                          {from_host ? client_port : host_port, std::string(data.data(), length)}});
    }
    for (; !in_flight.empty() && in_flight.begin()->first <= clock.seconds();
         in_flight.erase(in_flight.begin())) {
      const auto& [port, data] = in_flight.begin()->second;
      sockaddr_in to = loopback(port);
      sendto(socket_, data.data(), data.size(), 0, plain(to), sizeof to);
    }
  }
}

}  // namespace sandpit::test
