#include "app/cli/match_options.hpp"

#include "app/base/log.hpp"

namespace sandpit::app::cli {

std::vector<Option> match_options() {
  return {{"--host", "[ADDRESS:]PORT",
           "Host a multiplayer match. Only this computer can join, unless you give the ADDRESS of a network "
           "interface (0.0.0.0 means all)."},
          {"--join", "HOST:PORT", "Join a multiplayer match."},
          {"--code", "TEXT",
           "The code that players need to join. A host that is open to the network makes one up if none is "
           "given."},
          {"--players", "N",
           "As the host, wait for N players, counting yourself. Without this option, the editor waits until "
           "you start the match."},
          {"--name", "TEXT", "Your name in the match."}};
}

std::optional<net::MatchOptions> read_match_options(const Arguments& arguments) {
  const bool hosts = arguments.has("--host");
  if (hosts && arguments.has("--join")) throw InputError("give --host or --join, not both");
  if (!hosts && !arguments.has("--join")) {
    for (const char* option : {"--code", "--players", "--name"}) {
      if (arguments.has(option)) throw InputError(cat(option, " needs --host or --join"));
    }
    return std::nullopt;
  }
  const char* where = hosts ? "--host" : "--join";
  net::MatchOptions options{
      .hosts = hosts,
      .address = at_place(where, [&] { return net::Address::parse(arguments.text(where)); }),
      .code = arguments.has("--code") ? arguments.text("--code") : "",
      .name = arguments.has("--name") ? arguments.text("--name") : "",
      .players = static_cast<int>(arguments.integer("--players", 1, 1, sim::max_players))};
  if (hosts && options.code.empty() && !options.address.is_loopback())
    log::info("The join code is " + (options.code = net::random_code()));
  return options;
}

}  // namespace sandpit::app::cli
