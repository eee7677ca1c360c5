// Runs a behavior tree with a leaf of the game's own.
#include <sandpit/core/bt/mind.hpp>

#include <iostream>

namespace bt = sandpit::bt;

struct Guard {
  double x = 0;
};

struct WalkTo {
  static constexpr const char* name = "WalkTo";
  static constexpr const char* help = "Walks along the corridor, a step a tick.";
  bt::In<double> x;

  void declare(bt::Ports& port) { port(x, {.name = "x", .help = "Where to.", .min = -100, .max = 100}); }
  bt::Status tick(bt::Visit& visit) const {
    auto& guard = visit.host<Guard>();
    guard.x += std::clamp(visit.get(x) - guard.x, -1.0, 1.0);
    return guard.x == visit.get(x) ? bt::Status::success : bt::Status::running;
  }
};

int main() {
  bt::Library library = bt::Library::standard();
  library.add<WalkTo>();
  const bt::Node patrol{.type = "Sequence",
                        .children = {{.type = "WalkTo", .params = {{"x", 5}}},
                                     {.type = "Wait", .params = {{"seconds", 0.5}}},
                                     {.type = "WalkTo", .params = {{"x", -2}}}}};
  bt::Keys shared_keys;
  const bt::Tree tree = bt::compile({patrol}, library, shared_keys);  // One for all the guards.

  Guard guard;
  bt::Mind mind(tree);  // One for each.
  std::int64_t now = 0;
  while (bt::tick(tree, mind, {.tick = now, .host = &guard}) == bt::Status::running) ++now;
  std::cout << "at " << guard.x << " on tick " << now << '\n';
  return guard.x == -2 ? 0 : 1;
}
