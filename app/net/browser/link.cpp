#include "app/net/link.hpp"

/// A page cannot open a UDP socket, so no Link is ever made.
namespace sandpit::app::net {
namespace {

[[noreturn]] void refuse_udp() { throw InputError(no_udp_in_browser); }

}  // namespace

struct Link::Socket {};

Link Link::listening(const Address& /*address*/, int /*slots*/) { refuse_udp(); }
Link Link::calling(const Address& /*address*/) { refuse_udp(); }
Link::Link(Link&&) noexcept = default;
Link::~Link() = default;
int Link::port() const { refuse_udp(); }
std::optional<Link::Event> Link::poll() { refuse_udp(); }
void Link::send(int /*peer*/, std::string_view /*bytes*/, bool /*reliably*/) { refuse_udp(); }
void Link::flush() { refuse_udp(); }
void Link::dismiss(int /*peer*/, Farewell /*farewell*/) { refuse_udp(); }
void Link::close(Farewell /*farewell*/) { refuse_udp(); }
int Link::ping(int /*peer*/) const { refuse_udp(); }

}  // namespace sandpit::app::net
