#include "app/net/link.hpp"

namespace sandpit::app::net {

Address Address::parse(std::string_view text) {
  text = trim(text);
  const std::size_t colon = text.rfind(':');
  const auto port = parse_integer(colon == std::string_view::npos ? text : text.substr(colon + 1));
  if (!port || *port < 0 || *port > 65535)
    throw InputError(cat("expected PORT or HOST:PORT, with a port up to 65535, but found ", quote(text)));
  Address address{.port = static_cast<int>(*port)};
  if (colon != std::string_view::npos && colon > 0) address.host = text.substr(0, colon);
  return address;
}

}  // namespace sandpit::app::net
