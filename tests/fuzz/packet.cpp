#include "app/net/protocol.hpp"
#include "scenes/scenes.hpp"
#include "tests/fuzz/fuzz.hpp"

/// The packet decoder. What it accepts must encode to the same message, and its orders must be sound events.
void sandpit::fuzz::try_input(const std::string& bytes) {
  using namespace app::net;
  static const sim::SceneInfo& game = scenes::catalog().scene("space-monster").info;
  const std::optional<Message> message = decode(bytes);
  if (!message) return;
  const std::optional<Message> again = decode(encode(*message));
  insist(again && encode(*again) == encode(*message), "a message survives the wire");
  if (const auto* hello = std::get_if<Hello>(&*message))
    insist(clean_name(hello->name).size() <= longest_name, "a name stays short");
  if (const auto* update = std::get_if<Update>(&*message)) {
    for (const Order& order : update->orders) {
      // The wire has room for more buttons than one game has.
      const bool is_of_the_game = !order.is_action() || order.action(game) != nullptr;
      insist(accepts([&order] { order.event(game); }) == is_of_the_game, "just the game's orders are events");
    }
  }
}
