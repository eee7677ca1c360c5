#include <cmath>
#include <deque>
#include <map>
#include <utility>

#include "app/base/log.hpp"
#include "app/net/match.hpp"
#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/compression.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::app::net {
namespace {

using Phase = MatchStatus::Phase;

constexpr double update_seconds = 0.05;
constexpr double hello_seconds = 8;
constexpr double loading_seconds = 60;
constexpr double guest_silence_seconds = 6;
constexpr double goodbye_seconds = 10;
constexpr double heal_seconds = 2;
constexpr int check_ticks = ticks_per_second;
constexpr int longest_lead = 120;  // Ticks by which an input may be early.

/// Allows a steady rate, and some seconds' worth at once.
class Allowance {
 public:
  explicit Allowance(double a_second) : rate_(a_second), left_(a_second * burst_seconds) {}

  bool take() {
    left_ = std::min(left_ + since_.seconds() * rate_, rate_ * burst_seconds) - 1;
    since_.restart();
    return left_ >= 0;
  }

 private:
  static constexpr double burst_seconds = 8;  // Longer than a stall that the connection survives.
  double rate_;
  double left_;
  Stopwatch since_;
};

struct Guest {
  int player = -1;  ///< Until it has said hello.
  std::string name;
  Stopwatch since_heard;
  bool is_loading = true;  ///< It says nothing until it has its first snapshot.
  Allowance packets{80};
  Allowance inputs{30};
  std::uint64_t inputs_received = 0;
  std::deque<Order> waiting;
  std::uint64_t orders_received = 0;
  std::uint64_t snapshots_sent = 0;
  Stopwatch since_snapshot;
};

/// Its timeline only ever moves forward: an input that comes late is stamped late.
class Host final : public Match {
 public:
  Host(const MatchOptions& options, sim::Timeline& timeline)
      : options_(options),
        timeline_(timeline),
        link_(Link::listening(options.address, 4 * sim::max_players)),
        check_(check_of(timeline.world())) {
    options_.address.port = link_.port();
    timeline.rewrite(sim::count_through(timeline.events(), timeline.tick()), {}, timeline.tick());
    for (const sim::Standing& standing : timeline.world().standings(timeline.scratch())) {
      if (standing.player != 0) own_.push_back({0, Order::Kind::leave, standing.player});
    }
    options_.name = name_or_number(options.name, 0);
    own_.push_back({0, Order::Kind::join, 0, {}, options_.name});
    status_ = {Phase::waiting, true, 0, cat("Hosting on ", options_.address.text(), ".")};
    status_.lobby = lobby();
    log::info(status_.text);
  }
  ~Host() override { link_.close(Farewell::ended); }

  void advance() override {
    constexpr int most_events = 2000;  // A flood must not hold up the game.
    for (int i = 0; i < most_events; ++i) {
      const auto event = link_.poll();
      if (!event) break;
      handle(*event);
    }
    if (status_.phase == Phase::waiting) keep_lobby();
    if (status_.phase == Phase::playing) play();
    if (since_update_.seconds() >= update_seconds) send_updates();
    link_.flush();
  }

  void begin() override {
    if (!since_begun_) since_begun_.emplace();
  }

  void leave() override {
    status_.text = status_.phase == Phase::waiting ? "You closed the lobby." : "You ended the match.";
    status_.phase = Phase::finished;
  }

 private:
  static std::string name_or_number(const std::string& name, int player) {
    const std::string clean = clean_name(name);
    return clean.empty() ? cat("Player ", player + 1) : clean;
  }

  int player_count() const {
    return 1 + static_cast<int>(std::ranges::count_if(
                   guests_, [](const auto& entry) { return entry.second.player >= 0; }));
  }

  Lobby lobby() const {
    Lobby now{{{0, options_.name}}, options_.players};
    for (const auto& [peer, guest] : guests_) {
      if (guest.player >= 0) now.members.push_back({guest.player, guest.name});
    }
    std::ranges::sort(now.members, {}, &Lobby::Member::player);
    if (since_begun_)
      now.countdown = std::max(static_cast<int>(std::ceil(options_.countdown - since_begun_->seconds())), 0);
    return now;
  }

  void keep_lobby() {
    if (options_.players != until_begun && player_count() >= options_.players) begin();
    const Lobby now = lobby();
    if (since_begun_ && now.countdown == 0) {
      status_.phase = Phase::playing;
      clock_.restart();
      return;
    }
    if (now == status_.lobby) return;
    status_.lobby = now;
    for (const auto& [peer, guest] : guests_) {
      if (guest.player >= 0) link_.send(peer, encode(now), true);
    }
  }

  void handle(const Link::Event& event) {
    if (event.kind == Link::Event::Kind::connected) {
      forget(event.peer, Farewell::lost);
      guests_[event.peer];
      return;
    }
    if (event.kind == Link::Event::Kind::gone)
      return forget(event.peer, event.farewell == Farewell::left ? Farewell::left : Farewell::lost);
    const auto found = guests_.find(event.peer);
    if (found == guests_.end()) return;
    Guest& guest = found->second;
    guest.since_heard.restart();
    if (!guest.packets.take()) return refuse(event.peer, Farewell::flooding);
    const auto message = event.bytes.size() <= largest_request ? decode(event.bytes) : std::nullopt;
    std::optional<Farewell> fault = Farewell::malformed;
    if (message && guest.player < 0 && std::holds_alternative<Hello>(*message)) {
      fault = admit(event.peer, guest, std::get<Hello>(*message));
    } else if (message && guest.player >= 0 && std::holds_alternative<Inputs>(*message)) {
      fault = take(event.peer, guest, std::get<Inputs>(*message));
    }
    if (fault) refuse(event.peer, *fault);
  }

  std::optional<Farewell> admit(int peer, Guest& guest, const Hello& hello) {
    if (hello.version != version_of(timeline_.world().info())) return Farewell::version;
    if (hello.code_hash != hash_of_code(options_.code)) return Farewell::code;
    if (player_count() >= sim::max_players) return Farewell::full;
    if (timeline_.tick() >= options_.last_tick && status_.phase != Phase::waiting) return Farewell::ended;
    int player = 1;
    while (std::ranges::count(guests_, player, [](const auto& entry) { return entry.second.player; }) > 0)
      ++player;
    guest.player = player;
    guest.name = name_or_number(hello.name, player);
    own_.push_back({0, Order::Kind::join, player, {}, guest.name});
    send_snapshot(peer, guest);
    status_.lobby = {};  // So that it is sent anew, even if this guest only takes the place of a namesake.
    log::info(cat(quote(guest.name), " joined at tick ", timeline_.tick(), "."));
    return std::nullopt;
  }

  std::optional<Farewell> take(int peer, Guest& guest, const Inputs& message) {
    guest.is_loading = false;
    if (message.first > guest.inputs_received || message.orders_received > orders_.size())
      return Farewell::malformed;
    for (std::size_t i = guest.inputs_received - message.first; i < message.inputs.size();
         ++i, ++guest.inputs_received) {
      Order input = message.inputs[i];
      if (input.action(timeline_.world().info()) == nullptr) return Farewell::malformed;
      if (!guest.inputs.take()) return Farewell::flooding;
      input.player = guest.player;
      input.tick = std::min(input.tick, timeline_.tick() + longest_lead);
      guest.waiting.push_back(std::move(input));
    }
    if (guest.waiting.size() > most_inputs) return Farewell::flooding;
    // What it said before its latest snapshot arrived no longer holds.
    if (message.snapshots_received != guest.snapshots_sent) return std::nullopt;
    guest.orders_received = std::max(guest.orders_received, message.orders_received);
    if (message.needs_snapshot && guest.since_snapshot.seconds() > heal_seconds) {
      log::warning(cat(quote(guest.name), " is out of step, and is sent the host's state at tick ",
                       timeline_.tick(), "."));
      send_snapshot(peer, guest);
    }
    return std::nullopt;
  }

  void send_snapshot(int peer, Guest& guest) {
    const std::string scene = io::zstd_compress(io::json_line(sim::scene_value(timeline_.snapshot())));
    link_.send(
        peer,
        encode(Snapshot{guest.player, orders_.size(), guest.inputs_received - guest.waiting.size(), scene}),
        true);
    guest.orders_received = orders_.size();
    ++guest.snapshots_sent;
    guest.since_snapshot.restart();
  }

  void refuse(int peer, Farewell farewell) {
    if (guests_.at(peer).player < 0 && refusals_logged_.take())
      log::warning(cat("A caller was refused: ", reason_of(farewell), "."));
    link_.dismiss(peer, farewell);
    forget(peer, farewell);
  }

  void forget(int peer, Farewell farewell) {
    const auto node = guests_.extract(peer);
    if (node.empty() || node.mapped().player < 0 || timeline_.tick() >= options_.last_tick) return;
    const int player = node.mapped().player;
    // One who goes before their first tick was never in the game.
    const auto is_its_joining = [player](const Order& order) {
      return order.kind == Order::Kind::join && order.player == player;
    };
    if (std::erase_if(own_, is_its_joining) == 0) own_.push_back({0, Order::Kind::leave, player});
    log::info(cat(quote(node.mapped().name), " is gone at tick ", timeline_.tick(), ": ", reason_of(farewell),
                  "."));
  }

  void give(Order order) {
    order.tick = timeline_.tick();
    timeline_.append(order.event(timeline_.world().info()));
    orders_.push_back(std::move(order));
  }

  void step() {
    timeline_.step();
    for (Order& order : std::exchange(own_, {})) give(std::move(order));
    for (Order& order : take_inputs(timeline_.tick())) give(std::move(order));
    for (auto& [peer, guest] : guests_) {
      for (; !guest.waiting.empty() && guest.waiting.front().tick <= timeline_.tick();
           guest.waiting.pop_front())
        give(guest.waiting.front());
    }
    if (timeline_.tick() % check_ticks == 0 || timeline_.tick() == options_.last_tick)
      check_ = check_of(timeline_.world());
  }

  void play() {
    constexpr double most_ticks_owed = 12;  // A host that is too slow slows the match.
    ticks_due_ = std::min(ticks_due_ + clock_.seconds() * sim::ticks_per_second, most_ticks_owed);
    clock_.restart();
    for (; ticks_due_ >= 1 && timeline_.tick() < options_.last_tick; ticks_due_ -= 1) {
      step();
      since_last_tick_.restart();
    }
    const bool all_know =
        std::ranges::all_of(guests_, [](const auto& entry) { return entry.second.player < 0; });
    if (timeline_.tick() >= options_.last_tick && (all_know || since_last_tick_.seconds() > goodbye_seconds))
      status_.phase = Phase::finished;
  }

  Update update_for(const Guest& guest) const {
    constexpr std::size_t most_bytes = 720;  // With the headers, under 17 kB a second.
    Update update{timeline_.tick(), status_.phase == Phase::playing, check_, status_.pings,
                  guest.orders_received};
    for (std::size_t i = guest.orders_received, bytes = 0; i < orders_.size(); ++i) {
      bytes += 4 + orders_[i].name.size();
      if (bytes > most_bytes) {
        update.confirmed = orders_[i].tick - 1;
        break;
      }
      update.orders.push_back(orders_[i]);
    }
    return update;
  }

  void send_updates() {
    since_update_.restart();
    status_.pings.assign(1, 0);
    std::vector<int> silent;
    for (const auto& [peer, guest] : guests_) {
      const double patience = guest.player < 0   ? hello_seconds
                              : guest.is_loading ? loading_seconds
                                                 : guest_silence_seconds;
      if (guest.since_heard.seconds() > patience) silent.push_back(peer);
      if (guest.player < 0) continue;
      status_.pings.resize(std::max<std::size_t>(status_.pings.size(), guest.player + 1));
      status_.pings[guest.player] = link_.ping(peer);
    }
    for (const int peer : silent) refuse(peer, Farewell::lost);
    for (const auto& [peer, guest] : guests_) {
      if (guest.player >= 0) link_.send(peer, encode(update_for(guest)), false);
    }
  }

  MatchOptions options_;
  sim::Timeline& timeline_;
  Link link_;
  Check check_;
  std::map<int, Guest> guests_;  ///< By peer.
  std::vector<Order> orders_;
  std::vector<Order> own_;  ///< Comings and goings, for the next tick.
  Allowance refusals_logged_{1};
  double ticks_due_ = 0;
  std::optional<Stopwatch> since_begun_;  ///< Since the countdown started.
  Stopwatch clock_;
  Stopwatch since_update_;
  Stopwatch since_last_tick_;
};

}  // namespace

std::unique_ptr<Match> open_host(const MatchOptions& options, sim::Timeline& timeline) {
  return std::make_unique<Host>(options, timeline);
}

}  // namespace sandpit::app::net
