#include "app/net/link.hpp"

#include <enet/enet.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "sandpit/core/base/stopwatch.hpp"

namespace sandpit::app::net {
namespace {

constexpr int channels = 2;  // One for what is reliable, so that the rest does not queue behind it.

ENetAddress resolved(const Address& address) {
  static const bool is_ready = enet_initialize() == 0;
  ENetAddress found{0, static_cast<enet_uint16>(address.port)};
  if (!is_ready || enet_address_set_host(&found, address.host.c_str()) != 0)
    throw InputError(cat("there is no IPv4 address for ", quote(address.host)));
  return found;
}

void tune(ENetPeer* peer) {
  // ENet gives up on one ping that is lost a few times in a row, even while all else arrives. So a match goes
  // by silence instead, and this is only a last resort.
  constexpr int last_resort = 600'000;  // Milliseconds.
  enet_peer_timeout(peer, 0, last_resort, last_resort);
  enet_peer_ping_interval(peer, 200);
  // ENet would drop unreliable packets when the delay varies, and ours are few and small already.
  enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

}  // namespace

struct Link::Socket {
  std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host;

  explicit Socket(ENetHost* created) : host(created, enet_host_destroy) {}
  std::span<ENetPeer> peers() const { return {host->peers, host->peerCount}; }
};

Link::Link(std::unique_ptr<Socket> socket) : socket_(std::move(socket)) {}
Link::Link(Link&&) noexcept = default;
Link::~Link() = default;

Link Link::listening(const Address& address, int slots) {
  const ENetAddress own = resolved(address);
  auto socket = std::make_unique<Socket>(enet_host_create(&own, slots, channels, 0, 0));
  if (!socket->host) throw InputError(cat("cannot listen on ", address.text(), ": ", std::strerror(errno)));
  // Well above any honest packet, so that an oversized one is seen and refused; ENet drops what is larger
  // still.
  socket->host->maximumPacketSize = 64 * largest_request;
  socket->host->maximumWaitingData = 256 * largest_request;
  return Link(std::move(socket));
}

Link Link::calling(const Address& address) {
  const ENetAddress other = resolved(address);
  auto socket = std::make_unique<Socket>(enet_host_create(nullptr, 1, channels, 0, 0));
  ENetPeer* peer = socket->host ? enet_host_connect(socket->host.get(), &other, channels, 0) : nullptr;
  if (peer == nullptr) throw InputError(cat("cannot call ", address.text(), ": ", std::strerror(errno)));
  enet_peer_timeout(peer, 0, 7000, 7000);
  return Link(std::move(socket));
}

int Link::port() const { return socket_->host->address.port; }

std::optional<Link::Event> Link::poll() {
  ENetEvent raw{};
  if (enet_host_service(socket_->host.get(), &raw, 0) <= 0) return std::nullopt;
  const auto peer = static_cast<int>(raw.peer - socket_->host->peers);
  if (raw.type == ENET_EVENT_TYPE_CONNECT) {
    tune(raw.peer);
    return Event{Event::Kind::connected, peer};
  }
  if (raw.type != ENET_EVENT_TYPE_RECEIVE)
    return Event{Event::Kind::gone, peer, {}, static_cast<Farewell>(std::min(raw.data, 255U))};
  const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet(raw.packet, enet_packet_destroy);
  return Event{Event::Kind::received, peer, {packet->data, packet->data + packet->dataLength}};
}

void Link::send(int peer, std::string_view bytes, bool reliably) {
  ENetPacket* packet =
      enet_packet_create(bytes.data(), bytes.size(), reliably ? ENET_PACKET_FLAG_RELIABLE : 0);
  // ENet's limit is for both directions, and is meant only for what comes in.
  const std::size_t limit =
      std::exchange(socket_->host->maximumPacketSize, ENET_HOST_DEFAULT_MAXIMUM_PACKET_SIZE);
  if (enet_peer_send(&socket_->peers()[peer], reliably ? 0 : 1, packet) != 0) enet_packet_destroy(packet);
  socket_->host->maximumPacketSize = limit;
}

void Link::flush() { enet_host_flush(socket_->host.get()); }

void Link::dismiss(int peer, Farewell farewell) {
  constexpr int goodbye = 5000;  // Milliseconds.
  enet_peer_timeout(&socket_->peers()[peer], 0, goodbye, goodbye);
  enet_peer_disconnect(&socket_->peers()[peer], static_cast<enet_uint32>(farewell));
}

void Link::close(Farewell farewell) {
  for (std::size_t peer = 0; peer < socket_->peers().size(); ++peer)
    dismiss(static_cast<int>(peer), farewell);
  const auto is_leaving = [](const ENetPeer& peer) { return peer.state == ENET_PEER_STATE_DISCONNECTING; };
  for (const Stopwatch watch; watch.seconds() < 1.5 && std::ranges::any_of(socket_->peers(), is_leaving);) {
    ENetEvent raw{};
    if (enet_host_service(socket_->host.get(), &raw, 10) > 0 && raw.type == ENET_EVENT_TYPE_RECEIVE)
      enet_packet_destroy(raw.packet);
  }
}

int Link::ping(int peer) const {
  return static_cast<int>(std::min(socket_->peers()[peer].roundTripTime, 9999U));
}

}  // namespace sandpit::app::net
