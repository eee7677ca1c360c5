#include "sandpit/core/agents/avoidance.hpp"

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include "sandpit/core/math/random.hpp"
#include "tests/bench/bench.hpp"

namespace sandpit::bench {
namespace {

constexpr double body_radius = 0.5;
constexpr double body_speed = 1.5;
constexpr agents::AvoidanceSettings settings{.step = 0.1, .horizon = 2, .range = 5};
constexpr int steps = 50;

/// Bodies on a jittered lattice, in shuffled order, each with a goal anywhere.
struct Square {
  int side = 0;
  std::vector<Vec2> starts;
  std::vector<Vec2> goals;

  Square(int across, int spacing) : side((across + 1) * spacing) {
    Random random(1);
    const auto jitter = [&] { return random.uniform(-0.2, 0.2) * spacing; };
    for (int i = 0; i < across * across; ++i) {
      starts.push_back(centre_of({i % across + 1, i / across + 1}) * spacing + Vec2{jitter(), jitter()});
      goals.push_back({random.uniform(1, side - 2), random.uniform(1, side - 2)});
    }
    random.shuffle(starts);
  }
  Vec2 wish(std::size_t i, Vec2 position) const { return limited(goals[i] - position, body_speed); }
};

struct Run {
  double seconds = 0;
  std::vector<Vec2> ends;
};

Run run_ours(const Square& square) {
  const Map map(square.side, square.side);
  std::vector<agents::Body> bodies(square.starts.size(), {.radius = body_radius, .speed = body_speed});
  for (std::size_t i = 0; i < bodies.size(); ++i) bodies[i].position = square.starts[i];
  agents::Avoidance avoidance;
  const Stopwatch watch;
  for (int step = 0; step < steps; ++step) {
    for (std::size_t i = 0; i < bodies.size(); ++i) bodies[i].wish = square.wish(i, bodies[i].position);
    const std::vector<Vec2>& velocities = avoidance.solve(bodies, map, settings);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      bodies[i].velocity = velocities[i];
      bodies[i].position += velocities[i] * settings.step;
    }
  }
  Run run{watch.seconds()};
  for (const agents::Body& body : bodies) run.ends.push_back(body.position);
  return run;
}

std::array<float, 3> on_floor(Vec2 point) {
  return {static_cast<float>(point.x), 0, static_cast<float>(point.y)};
}

/// Of one polygon, which is the least work for the peer.
void make_floor(dtNavMesh& mesh, int side) {
  constexpr unsigned short border = 0xFFFF;
  const auto far = static_cast<unsigned short>(side);
  const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, far, far, 0, far, far, 0, 0};
  const std::array<unsigned short, 8> polygon{0, 1, 2, 3, border, border, border, border};
  const unsigned short flags = 1;
  const unsigned char area = 0;
  const auto extent = static_cast<float>(side);
  dtNavMeshCreateParams floor{.verts = corners.data(),
                              .vertCount = 4,
                              .polys = polygon.data(),
                              .polyFlags = &flags,
                              .polyAreas = &area,
                              .polyCount = 1,
                              .nvp = 4,
                              .bmax = {extent, 1, extent},
                              .walkableHeight = 2,
                              .walkableRadius = body_radius,
                              .walkableClimb = 1,
                              .cs = 1,
                              .ch = 1};
  unsigned char* data = nullptr;
  int size = 0;
  check(dtCreateNavMeshData(&floor, &data, &size), "Detour made its floor");
  check(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)), "Detour took its floor");
}

/// It is told velocities, so it finds no paths, and has only avoidance switched on.
Run run_detour(const Square& square) {
  const int count = static_cast<int>(square.starts.size());
  dtNavMesh mesh;
  make_floor(mesh, square.side);
  dtCrowd crowd;
  check(crowd.init(count, body_radius, &mesh), "Detour made its crowd");
  dtObstacleAvoidanceParams sampling = *crowd.getObstacleAvoidanceParams(0);
  sampling.horizTime = settings.horizon;
  sampling.adaptiveDivs = 5;
  sampling.adaptiveRings = 2;
  sampling.adaptiveDepth = 2;
  crowd.setObstacleAvoidanceParams(0, &sampling);
  const dtCrowdAgentParams body{.radius = body_radius,
                                .height = 2,
                                .maxAcceleration = 100,
                                .maxSpeed = body_speed,
                                .collisionQueryRange = settings.range,
                                .updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE};
  for (const Vec2 start : square.starts) crowd.addAgent(on_floor(start).data(), &body);
  const auto position_of = [&crowd](int i) {
    return Vec2{crowd.getAgent(i)->npos[0], crowd.getAgent(i)->npos[2]};
  };
  const Stopwatch watch;
  for (int step = 0; step < steps; ++step) {
    for (int i = 0; i < count; ++i)
      crowd.requestMoveVelocity(i, on_floor(square.wish(i, position_of(i))).data());
    crowd.update(settings.step, nullptr);
  }
  Run run{watch.seconds()};
  for (int i = 0; i < count; ++i) run.ends.push_back(position_of(i));
  return run;
}

/// As a share of what each could have gained alone.
double headway(const Square& square, const Run& run) {
  double gained = 0;
  for (std::size_t i = 0; i < run.ends.size(); ++i)
    gained += distance(square.starts[i], square.goals[i]) - distance(run.ends[i], square.goals[i]);
  return gained / (static_cast<double>(run.ends.size()) * steps * settings.step * body_speed);
}

double worst_overlap(std::vector<Vec2> places) {
  std::ranges::sort(places, {}, &Vec2::x);
  double nearest = 2 * body_radius;
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (std::size_t j = i + 1; j < places.size() && places[j].x - places[i].x < nearest; ++j)
      nearest = std::min(nearest, distance(places[i], places[j]));
  }
  return 1 - nearest / (2 * body_radius);
}

Run best_of_three(Run (*run)(const Square&), const Square& square) {
  Run best = run(square);
  for (int again = 0; again < 2 && !is_quick(); ++again)
    best.seconds = std::min(best.seconds, run(square).seconds);
  return best;
}

}  // namespace

void avoidance() {
  std::vector<Names> rows{{"Spacing", "Avoidance", "ms a step", "Speed", "Headway", "Worst overlap"}};
  for (const int spacing : {4, 2}) {
    const Square square(is_quick() ? 20 : 100, spacing);
    const Run peer = best_of_three(run_detour, square);
    const Run ours = best_of_three(run_ours, square);
    check(worst_overlap(ours.ends) < 0.01, "no two bodies overlap");
    for (const Run* run : {&peer, &ours}) {
      check(headway(square, *run) > 0.1, "the bodies get somewhere");
      rows.push_back(
          {cat(spacing), run == &ours ? "sandpit" : "DetourCrowd", fixed_text(run->seconds * 1000 / steps, 2),
           fixed_text(peer.seconds / run->seconds, 1) + "x", fixed_text(100 * headway(square, *run), 0) + "%",
           fixed_text(100 * worst_overlap(run->ends), 1) + "%"});
    }
  }
  print_table("Avoidance for 10,000 bodies, on one core", rows);
}

}  // namespace sandpit::bench
