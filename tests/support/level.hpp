#pragma once

#include "sandpit/core/files/catalog.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::test {

/// A playground, put together as its scene file would be.
class Level {
 public:
  explicit Level(const Map& map);

  /// `root` is a node as JSON, and `fields` an event's without its braces.
  Level& tree(const std::string& name, std::string_view root);
  Level& script(const std::string& text, const std::string& name = "main");
  Level& event(std::string_view type, std::string_view fields);
  Level& event(Value event);
  /// `fields` are further ones.
  Level& agent(std::string_view name, Vec2 at, std::string_view tree, std::string_view fields = {});

  const Value& file() const { return file_; }
  sim::Document document(std::uint64_t seed = 1) const;

 private:
  Value file_;
};

/// A copy of an agent's account, with its texts.
struct Seen {
  std::string name;
  Vec2 position;
  Vec2 velocity;
  std::string state;

  bool operator==(const Seen&) const = default;
};
std::vector<Seen> agents_of(sim::Timeline& timeline);
/// Throws InputError if there is none.
Seen agent_named(sim::Timeline& timeline, std::string_view name);

}  // namespace sandpit::test
