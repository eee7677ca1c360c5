#pragma once

#include <memory>

#include "app/net/protocol.hpp"

namespace sandpit::app::net {

inline constexpr const char* no_udp_in_browser =
    "Multiplayer needs UDP, which a browser does not offer. It works in sandpit for Linux and Windows.";

struct Address {
  std::string host = "127.0.0.1";
  int port = 0;

  /// "HOST:PORT", or "PORT" for this machine's loopback. Throws InputError.
  static Address parse(std::string_view text);
  std::string text() const { return cat(host, ":", port); }
  bool is_loopback() const { return host == "localhost" || host.starts_with("127."); }
};

/// One UDP socket, through ENet. Peers are numbered by their slot.
class Link {
 public:
  struct Event {
    enum class Kind : std::uint8_t { connected, received, gone } kind;
    int peer = 0;
    std::string bytes;
    Farewell farewell = Farewell::lost;
  };

  /// Both throw InputError. Port 0 listens on any free one.
  static Link listening(const Address& address, int slots);
  /// The host is peer 0.
  static Link calling(const Address& address);
  Link(Link&&) noexcept;
  Link& operator=(Link&&) = delete;
  ~Link();

  int port() const;
  /// Never waits.
  std::optional<Event> poll();
  /// It goes out with the next `flush` or `poll`.
  void send(int peer, std::string_view bytes, bool reliably);
  void flush();
  /// The peer is told why, and a `gone` event follows.
  void dismiss(int peer, Farewell farewell);
  /// Dismisses everyone, and waits a moment for them to hear it.
  void close(Farewell farewell);
  int ping(int peer) const;

 private:
  struct Socket;
  explicit Link(std::unique_ptr<Socket> socket);

  std::unique_ptr<Socket> socket_;
};

}  // namespace sandpit::app::net
