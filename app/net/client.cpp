#include <deque>
#include <utility>

#include "app/base/log.hpp"
#include "app/net/match.hpp"
#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/compression.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::app::net {
namespace {

using Phase = MatchStatus::Phase;

constexpr double report_seconds = 0.033;
constexpr double silence_seconds = 10;                   // Longer than a call takes to fail.
constexpr int longest_prediction = ticks_per_second;     // Further ahead than that, it waits for the host.
constexpr int longest_leap = 5 * 60 * ticks_per_second;  // No honest host confirms more ticks at once.

/// It runs ahead of the host by the time that its inputs take to get there. Its timeline holds the host's
/// orders, and after them its own inputs that the host has not yet ordered. Whenever the host's word differs
/// from that guess, the timeline is rewritten from there, and replays.
class Client final : public Match {
 public:
  Client(const MatchOptions& options, sim::Timeline& timeline)
      : options_(options), timeline_(timeline), link_(Link::calling(options.address)) {
    status_.text = cat("Calling ", options.address.text(), "…");
  }
  ~Client() override { link_.close(Farewell::left); }

  void advance() override {
    try {
      while (!status_.is_over()) {
        const auto event = link_.poll();
        if (!event) break;
        since_heard_.restart();
        handle(*event);
      }
      if (!status_.is_over() && since_heard_.seconds() > silence_seconds) handle({Link::Event::Kind::gone});
      if (snapshots_ > 0 && !status_.is_over()) play();
    } catch (const InputError& error) {
      stop(cat("the host sent something unusable (", error.what(), ")"));
    }
  }

  void leave() override {
    settle();
    status_.text = status_.phase == Phase::waiting ? "You left the lobby." : "You left the match.";
    status_.phase = Phase::finished;
  }

 private:
  const sim::SceneInfo& info() const { return timeline_.document().scene->info; }

  void handle(const Link::Event& event) {
    if (event.kind == Link::Event::Kind::connected) {
      return link_.send(
          0, encode(Hello{version_of(info()), hash_of_code(options_.code), clean_name(options_.name)}), true);
    }
    if (event.kind == Link::Event::Kind::gone) {
      if (event.farewell != Farewell::lost) return stop(reason_of(event.farewell));
      return stop(snapshots_ > 0 ? "the host was lost, or has dropped this player" : "nobody answers there");
    }
    const auto message = decode(event.bytes);
    if (const auto* snapshot = message ? std::get_if<Snapshot>(&*message) : nullptr) return adopt(*snapshot);
    if (const auto* update = message ? std::get_if<Update>(&*message) : nullptr) return take(*update);
    if (const auto* lobby = message ? std::get_if<Lobby>(&*message) : nullptr) return take(*lobby);
    throw InputError(reason_of(Farewell::malformed));
  }

  void stop(const std::string& why) {
    settle();
    status_.phase = snapshots_ > 0 ? Phase::broken : Phase::refused;
    if (snapshots_ == 0) {
      status_.text = cat("Cannot join ", options_.address.text(), ": ", why, ".");
    } else if (timeline_.tick() == 0) {
      status_.text = cat("The lobby has closed: ", why, ".");
    } else {
      status_.text = cat("The match stopped at tick ", timeline_.tick(), ": ", why,
                         ". It is kept, and saves and replays like any scene.");
    }
  }

  /// Drops every guess.
  void settle() {
    if (snapshots_ == 0) return;
    pending_.clear();
    const sim::Tick last = std::max(std::min(confirmed_, options_.last_tick), snapshot_tick_);
    reconcile(last);
    timeline_.rewrite(sim::count_through(timeline_.events(), last), {}, last);
  }

  void adopt(const Snapshot& snapshot) {
    Warnings ignored;
    sim::Document document =
        sim::read_scene(io::parse_json(io::zstd_decompress(snapshot.scene, io::max_file_bytes)),
                        {{timeline_.document().scene}}, ignored);
    if (!document.saved.world || sim::count_through(document.events, document.tick) != document.events.size())
      throw InputError("a snapshot has no state");
    timeline_.replace(std::move(document));
    confirmed_ = snapshot_tick_ = checked_tick_ = timeline_.tick();
    confirmed_events_ = timeline_.events().size();
    orders_received_ = snapshot.orders;
    fresh_.clear();
    last_order_tick_ = 0;
    has_monster_ = snapshots_ > 0;
    retire_inputs(snapshot.own_inputs);
    is_out_of_step_ = false;
    status_.player = snapshot.player;
    if (++snapshots_ > 1) return log::warning(cat("Healed from the host's state at tick ", confirmed_, "."));
    clock_ = static_cast<double>(confirmed_);
    since_advance_.restart();
    status_.phase = confirmed_ == 0 ? Phase::waiting : Phase::playing;  // A latecomer sees no lobby.
    status_.text = cat("Joined ", options_.address.text(), ".");
    log::info(cat("Joined as player ", snapshot.player + 1, " at tick ", confirmed_, "."));
  }

  /// The host has ordered the first `count`. After a snapshot, some are heard of twice.
  void retire_inputs(std::uint64_t count) {
    own_orders_ = count;
    for (; inputs_ordered_ < count && !pending_.empty(); ++inputs_ordered_) pending_.pop_front();
  }

  void take(const Lobby& lobby) {
    status_.lobby = lobby;
    for (Lobby::Member& member : status_.lobby.members) member.name = clean_name(member.name);
  }

  void take(const Update& update) {
    // Updates can overtake a snapshot, and then do not follow on.
    if (snapshots_ == 0 || update.first > orders_received_ || update.confirmed < confirmed_) return;
    if (update.confirmed > confirmed_ + longest_leap) throw InputError("its clock leaps");
    for (std::size_t i = orders_received_ - update.first; i < update.orders.size(); ++i, ++orders_received_) {
      const Order& order = update.orders[i];
      if (order.tick <= confirmed_ || order.tick < last_order_tick_ || order.tick > update.confirmed + 1)
        throw InputError("its orders are out of order");
      last_order_tick_ = order.tick;
      fresh_.push_back(order);
      if (order.player == status_.player && order.kind == Order::Kind::join) has_monster_ = true;
      if (order.player == status_.player && order.is_action()) retire_inputs(own_orders_ + 1);
    }
    confirmed_ = update.confirmed;
    status_.pings = update.pings;
    status_.phase = update.is_running ? Phase::playing : Phase::waiting;
    if (update.check.tick > checked_tick_ && update.check.tick <= std::min(confirmed_, options_.last_tick))
      check_ = update.check;
    constexpr double margin_ticks = 3;  // For jitter.
    const double error = static_cast<double>(confirmed_) + link_.ping(0) * 1e-3 * sim::ticks_per_second +
                         margin_ticks - clock_;
    clock_ += std::abs(error) > 30 ? error : error * 0.05;
  }

  /// Makes the timeline's events the confirmed ones and then the pending ones, and goes to `target`.
  void reconcile(sim::Tick target) {
    sim::Events tail;
    for (const Order& order : fresh_) tail.push_back(std::make_shared<const sim::Event>(order.event(info())));
    for (Order input : pending_) {
      input.tick = std::max(input.tick, confirmed_ + 1);
      tail.push_back(std::make_shared<const sim::Event>(input.event(info())));
    }
    const sim::Events& events = timeline_.events();
    const auto same = [](const auto& a, const auto& b) {
      return a->tick == b->tick && a->spec == b->spec && a->values == b->values;
    };
    const auto [guessed, right] =
        std::mismatch(events.begin() + static_cast<std::ptrdiff_t>(confirmed_events_), events.end(),
                      tail.begin(), tail.end(), same);
    confirmed_events_ += std::exchange(fresh_, {}).size();
    timeline_.rewrite(guessed - events.begin(), {right, tail.end()}, target);
  }

  void verify(const Check& expected) {
    reconcile(expected.tick);
    checked_tick_ = expected.tick;
    const Check found = check_of(timeline_.world());
    if (found == expected || is_out_of_step_) return;
    is_out_of_step_ = true;
    log::warning(cat("The ", found.params != expected.params ? "parameters differ" : "hash differs",
                     " from the host's at tick ", expected.tick, "; asking for its state."));
  }

  void play() {
    clock_ += status_.phase == Phase::playing ? since_advance_.seconds() * sim::ticks_per_second : 0;
    since_advance_.restart();
    sim::Tick target =
        status_.phase == Phase::playing
            ? std::clamp<sim::Tick>(std::llround(clock_), confirmed_ + 1, confirmed_ + longest_prediction)
            : confirmed_;
    target = std::max(std::min(target, options_.last_tick), timeline_.tick());
    status_.is_stalled = since_heard_.seconds() > 1;
    bool has_news = false;
    if (has_monster_ && pending_.size() + 2 <= most_inputs) {
      for (Order& input : take_inputs(std::max(target, pending_.empty() ? 0 : pending_.back().tick))) {
        pending_.push_back(std::move(input));
        has_news = true;
      }
    }
    if (has_news || since_report_.seconds() >= report_seconds) report();
    if (const auto check = std::exchange(check_, std::nullopt); check && check->tick > checked_tick_)
      verify(*check);
    reconcile(target);
    if (confirmed_ < options_.last_tick || is_out_of_step_) return;
    settle();
    status_.phase = Phase::finished;
  }

  void report() {
    since_report_.restart();
    link_.send(0,
               encode(Inputs{orders_received_,
                             snapshots_,
                             is_out_of_step_,
                             inputs_ordered_,
                             {pending_.begin(), pending_.end()}}),
               false);
    link_.flush();
  }

  MatchOptions options_;
  sim::Timeline& timeline_;
  Link link_;
  std::uint64_t snapshots_ = 0;
  sim::Tick snapshot_tick_ = 0;
  sim::Tick confirmed_ = 0;
  std::size_t confirmed_events_ = 0;
  std::uint64_t orders_received_ = 0;
  sim::Tick last_order_tick_ = 0;
  std::vector<Order> fresh_;  ///< Received, and not yet on the timeline.
  std::deque<Order> pending_;
  std::uint64_t inputs_ordered_ = 0;
  std::uint64_t own_orders_ = 0;
  bool has_monster_ = false;
  std::optional<Check> check_;
  sim::Tick checked_tick_ = 0;
  bool is_out_of_step_ = false;
  double clock_ = 0;  ///< The tick that it should be at.
  Stopwatch since_advance_;
  Stopwatch since_report_;
  Stopwatch since_heard_;
};

}  // namespace

std::unique_ptr<Match> open_client(const MatchOptions& options, sim::Timeline& timeline) {
  return std::make_unique<Client>(options, timeline);
}

}  // namespace sandpit::app::net
