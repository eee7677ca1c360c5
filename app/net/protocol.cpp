#include "app/net/protocol.hpp"

#include "app/base/version.hpp"

namespace sandpit::app::net {
namespace {

constexpr int protocol_version = 2;
constexpr std::uint64_t any = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t most_count = std::uint64_t{1} << 48;

/// Numbers go seven bits to a byte, lowest first.
struct Writer {
  std::string bytes;

  template <class Number>
  void number(const Number& value, std::uint64_t /*most*/) {
    auto rest = static_cast<std::uint64_t>(value);
    for (; rest >= 128; rest >>= 7) bytes += static_cast<char>(rest | 128);
    bytes += static_cast<char>(rest);
  }
  void text(const std::string& value, std::size_t most) {
    number(value.size(), most);
    bytes += value;
  }
  template <class Item>
  void length(const std::vector<Item>& items, std::size_t most) {
    number(items.size(), most);
  }
};

/// After the first fault, it reads nothing more.
struct Reader {
  std::string_view rest;
  bool is_sound = true;

  template <class Number>
  void number(Number& value, std::uint64_t most) {
    std::uint64_t read = 0;
    for (int shift = 0; is_sound; shift += 7) {
      if (rest.empty() || shift > 63) break;
      const auto byte = static_cast<std::uint8_t>(rest.front());
      rest.remove_prefix(1);
      read |= std::uint64_t{byte & 127U} << shift;
      if (byte >= 128) continue;
      if (read > most) break;
      value = static_cast<Number>(read);
      return;
    }
    is_sound = false;
  }
  void text(std::string& value, std::size_t most) {
    std::size_t size = 0;
    number(size, most);
    is_sound = is_sound && size <= rest.size();
    if (!is_sound) return;
    value = rest.substr(0, size);
    rest.remove_prefix(size);
  }
  template <class Item>
  void length(std::vector<Item>& items, std::size_t most) {
    std::size_t size = 0;
    number(size, std::min(most, rest.size()));
    items.resize(size);
  }
};

// One list of fields serves both directions.

template <class Wire>
void carry(Wire& wire, std::vector<Order>& orders, std::size_t most) {
  wire.length(orders, most);
  sim::Tick previous = 0;
  for (Order& order : orders) {
    sim::Tick later = order.tick - previous;
    int what = order.player * 4 + static_cast<int>(order.kind);
    wire.number(later, sim::max_tick - previous);
    wire.number(what, sim::max_players * 4 - 1);
    previous = order.tick = previous + later;
    order.player = what / 4;
    order.kind = static_cast<Order::Kind>(what % 4);
    if (order.kind == Order::Kind::press) wire.number(order.button, sim::max_buttons - 1);
    if (order.kind == Order::Kind::join) wire.text(order.name, longest_name);
    if (order.kind != Order::Kind::steer) continue;
    for (int* axis : {&order.direction.x, &order.direction.y}) {
      int raised = *axis + direction_steps;
      wire.number(raised, 2 * direction_steps);
      *axis = raised - direction_steps;
    }
  }
}

template <class Wire>
void carry(Wire& wire, Hello& hello) {
  wire.text(hello.version, 200);
  wire.number(hello.code_hash, any);
  wire.text(hello.name, longest_name);
}

template <class Wire>
void carry(Wire& wire, Inputs& inputs) {
  wire.number(inputs.orders_received, most_count);
  wire.number(inputs.snapshots_received, most_count);
  wire.number(inputs.needs_snapshot, 1);
  wire.number(inputs.first, most_count);
  carry(wire, inputs.inputs, most_inputs);
}

template <class Wire>
void carry(Wire& wire, Update& update) {
  wire.number(update.confirmed, sim::max_tick);
  wire.number(update.is_running, 1);
  wire.number(update.check.tick, sim::max_tick);
  wire.number(update.check.state, any);
  wire.number(update.check.params, any);
  wire.length(update.pings, sim::max_players);
  for (int& ping : update.pings) wire.number(ping, 9999);
  wire.number(update.first, most_count);
  carry(wire, update.orders, 1024);
}

template <class Wire>
void carry(Wire& wire, Snapshot& snapshot) {
  wire.number(snapshot.player, sim::max_players - 1);
  wire.number(snapshot.orders, most_count);
  wire.number(snapshot.own_inputs, most_count);
  wire.text(snapshot.scene, std::size_t{1} << 30);
}

template <class Wire>
void carry(Wire& wire, Lobby& lobby) {
  wire.length(lobby.members, sim::max_players);
  for (Lobby::Member& member : lobby.members) {
    wire.number(member.player, sim::max_players - 1);
    wire.text(member.name, longest_name);
  }
  wire.number(lobby.awaited, sim::max_players);
  wire.number(lobby.countdown, longest_countdown);
}

}  // namespace

std::string encode(const Message& message) {
  Writer writer;
  writer.number(message.index(), 0);
  std::visit([&writer](auto content) { carry(writer, content); }, message);
  return std::move(writer.bytes);
}

std::optional<Message> decode(std::string_view bytes) {
  Reader reader{bytes};
  std::array<Message, std::variant_size_v<Message>> blanks{Hello(), Inputs(), Update(), Snapshot(), Lobby()};
  std::size_t kind = 0;
  reader.number(kind, blanks.size() - 1);
  std::visit([&reader](auto& content) { carry(reader, content); }, blanks[kind]);
  if (!reader.is_sound || !reader.rest.empty()) return std::nullopt;
  return std::move(blanks[kind]);
}

const sim::ActionSpec* Order::action(const sim::SceneInfo& info) const {
  if (kind == Kind::steer) return info.direction_action();
  return kind == Kind::press ? info.button_action(button) : nullptr;
}

sim::Event Order::event(const sim::SceneInfo& info) const {
  if (is_action() && action(info) == nullptr) throw InputError("the game has no such action");
  Value command =
      is_action()
          ? sim::action_command(*action(info), player, centre_of(direction) / direction_steps)
          : sim::command(kind == Kind::join ? sim::Join::name : sim::Leave::name, {{"player", player}});
  if (kind == Kind::join) command.set("name", clean_name(name));
  Warnings none;
  return info.read_event(command, tick, none);
}

std::string reason_of(Farewell farewell) {
  switch (farewell) {
    case Farewell::left: return "the player left";
    case Farewell::ended: return "the host ended the match";
    case Farewell::version: return "the two run different versions of sandpit, or different games";
    case Farewell::code: return "the join code is wrong";
    case Farewell::full: return cat("the game is full, with ", sim::max_players, " players");
    case Farewell::malformed: return "a packet was malformed or oversized";
    case Farewell::flooding: return "packets came too fast";
    case Farewell::lost: break;
  }
  return "the connection was lost";
}

std::string version_of(const sim::SceneInfo& info) {
  return cat("sandpit ", version(), ", protocol ", protocol_version, ", ", info.name);
}

std::string clean_name(std::string_view name) {
  std::string clean;
  for (name = trim(name); !name.empty();) {
    const std::size_t size = utf8_length(name);
    if (clean.size() + size > longest_name) break;
    if (size > 1 || (size == 1 && name[0] >= ' ' && name[0] != 127)) clean += name.substr(0, size);
    name.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return clean;
}

Cell quantised(Vec2 direction) { return cell_at(limited(direction, 1) * direction_steps); }

}  // namespace sandpit::app::net
