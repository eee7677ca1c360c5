#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

namespace sandpit::test {

/// A bad network between one client and a host on loopback: in each direction it adds 100 ms, up to 40 ms of
/// jitter, which reorders packets, and 10% loss.
class Relay {
 public:
  Relay(int host_port, std::uint64_t seed);
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay();

  int port() const { return port_; }
  /// In both directions, with their IP and UDP headers, lost ones included.
  std::int64_t bytes() const { return bytes_; }

 private:
  void run(const std::stop_token& stop, int host_port, std::uint64_t seed);

  int socket_;
  int port_ = 0;
  std::atomic<std::int64_t> bytes_ = 0;
  std::jthread thread_;
};

}  // namespace sandpit::test
