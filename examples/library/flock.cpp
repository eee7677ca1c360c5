// Flies a flock for half a minute, and watches order arise.
#include <sandpit/core/crowd/flock.hpp>

#include <iostream>

int main() {
  using namespace sandpit;
  const crowd::Ground sky(Map(60, 60));
  crowd::Agents birds;
  for (int i = 0; i < 1000; ++i) birds.add(Vec2{30, 30} + crowd::noise(1, i) * 12, crowd::noise(2, i) * 5);

  crowd::Flock flock;  // Keep it: it reuses its buffers.
  const crowd::FlockRules rules{.speed = 5, .alignment = 2};
  const double at_first = crowd::alignment_of(birds);
  double best = 0;
  for (int tick = 1; tick <= 30 * crowd::steps_per_second; ++tick) {
    flock.step(birds, sky, rules);
    best = std::max(best, crowd::alignment_of(birds));
  }
  const Vec2 first = birds.position(birds.index_of(0));  // Their order changes; their ids do not.
  std::cout << "alignment rose from " << at_first << " to " << best << "; bird 0 is at " << first.x << ", "
            << first.y << '\n';
  return best > at_first ? 0 : 1;
}
