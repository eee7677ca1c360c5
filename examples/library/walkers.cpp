#include <cstdio>

#include "sandpit/core/agents/traffic.hpp"

// Two walkers swap rooms through a door that takes one at a time.
int main() {
  using namespace sandpit;
  const Map map = Map::from_rows({"....#....", ".........", "....#...."});
  agents::Traffic traffic;
  agents::TrafficScratch scratch;
  const int ann = traffic.add({0, 1}, /*radius=*/0.4, /*speed=*/3);
  const int bob = traffic.add({8, 1}, /*radius=*/0.4, /*speed=*/3);
  traffic.send(ann, {8, 1});
  traffic.send(bob, {0, 1});

  const auto is_walking = [&traffic](int id) {
    return traffic.walker(id).errand == agents::Errand::under_way;
  };
  int ticks = 0;
  for (; is_walking(ann) || is_walking(bob); ++ticks) traffic.step(map, scratch);
  std::printf("both arrived after %.1f s\n", ticks / 60.0);
  return traffic.walker(ann).errand == agents::Errand::arrived ? 0 : 1;
}
