#include "app/net/match.hpp"

#include <random>
#include <utility>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::app::net {

std::unique_ptr<Match> Match::open(const MatchOptions& options, sim::Timeline& timeline) {
  const sim::SceneInfo& info = timeline.world().info();
  if (!info.is_game)
    throw InputError(cat("the scene ", info.name, " is not a game, so it cannot be hosted or joined"));
  return options.hosts ? open_host(options, timeline) : open_client(options, timeline);
}

std::vector<Order> Match::take_inputs(sim::Tick now) {
  constexpr int steer_ticks = 4;
  constexpr int press_ticks = 15;
  std::vector<Order> inputs;
  if (wanted_ != sent_ && now >= next_steer_) {
    sent_ = wanted_;
    next_steer_ = now + steer_ticks;
    inputs.push_back({now, Order::Kind::steer, status_.player, *wanted_});
  }
  for (int number = 0; number < sim::max_buttons; ++number) {
    Button& button = buttons_[number];
    if (!std::exchange(button.is_wanted, false) || now < button.next_press) continue;
    button.next_press = now + press_ticks;
    inputs.push_back({.tick = now, .kind = Order::Kind::press, .player = status_.player, .button = number});
  }
  return inputs;
}

Check check_of(const sim::World& world) {
  const std::string params = io::json_line(params_object(world.info().params, world.params()));
  return {world.tick(), world.hash(), hash_bytes(params.data(), params.size())};
}

std::uint64_t hash_of_code(std::string_view code) { return hash_bytes(code.data(), code.size()); }

std::string random_code() {
  constexpr std::string_view letters = "abcdefghjkmnpqrstuvwxyz23456789";
  std::random_device device;
  std::string code;
  while (code.size() < 8) code += letters[device() % letters.size()];
  return code;
}

}  // namespace sandpit::app::net
