#include "sandpit/core/physics/bodies.hpp"

#include <private_box2d.hpp>

#include <algorithm>
#include <mutex>

#include "sandpit/core/math/elementary.hpp"

namespace sandpit::box2d {

CosineAndSine cosine_and_sine(float angle) {
  if (angle == 0) return {1, 0};  // As it is for every wall and round body.
  const Vec2 direction = math::direction(angle);
  return {static_cast<float>(direction.x), static_cast<float>(direction.y)};
}

float atan2f(float y, float x) { return static_cast<float>(math::angle_of({x, y})); }

}  // namespace sandpit::box2d

namespace sandpit::physics {
namespace {

using namespace box2d;

constexpr double gravity = 9.81;
// With no warm start, a row of pushed boxes buckles at Box2D's usual 8 and 3.
constexpr int velocity_iterations = 20;
constexpr int position_iterations = 8;

b2Vec2 to_b2(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
Vec2 from_b2(b2Vec2 v) { return {v.x, v.y}; }

void add_fixture(b2Body& body, const b2Shape& shape, double density, b2Filter filter = {}) {
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.density = static_cast<float>(density);
  fixture.friction = 0.05F;  // So that whatever is dragged slides round corners.
  fixture.filter = filter;
  body.CreateFixture(&fixture);
}

b2PolygonShape polygon_of(Vec2 half, Vec2 centre) {
  b2PolygonShape polygon;
  polygon.SetAsBox(static_cast<float>(half.x), static_cast<float>(half.y), to_b2(centre), 0);
  return polygon;
}

/// Box2D fills a global table when it makes its first contact, without a lock.
void make_first_contact() {
  b2World world({0, 0});
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  for (int i = 0; i < 2; ++i) add_fixture(*world.CreateBody(&definition), polygon_of({1, 1}, {}), 1);
  world.Step(0.01F, 1, 1);
}

void apply_forces(Body& body, double seconds) {
  body.velocity += limited(body.force, top_force) * (seconds / body.mass);
  body.spin += std::clamp(body.torque, -top_force, top_force) * seconds / body.inertia();
  const double braking = body.friction * gravity * seconds;
  body.velocity = limited(body.velocity - limited(body.velocity, braking), top_speed);
  const double spin_braking = 1.5 * braking / length(body.shape.half);
  body.spin = std::clamp(body.spin - std::clamp(body.spin, -spin_braking, spin_braking), -top_spin, top_spin);
  if (!body.locked) return;
  body.velocity = {};
  body.spin = 0;
}

b2Body* add_body(b2World& world, const Body& body) {
  constexpr uint16 boxes = 2;
  b2Filter filter;
  if (!body.round) filter.categoryBits = boxes;
  if (body.climbs) filter.maskBits &= ~boxes;
  b2BodyDef definition;
  definition.type = body.locked ? b2_staticBody : b2_dynamicBody;
  definition.position = to_b2(body.shape.centre);
  definition.angle = body.round ? 0 : static_cast<float>(math::angle_of(body.shape.axis));
  definition.linearVelocity = to_b2(body.velocity);
  definition.angularVelocity = static_cast<float>(body.spin);
  definition.fixedRotation = body.round;
  b2Body* made = world.CreateBody(&definition);
  const Vec2 half = body.shape.half;
  if (body.round) {
    b2CircleShape circle;
    circle.m_radius = static_cast<float>(half.x);
    add_fixture(*made, circle, body.mass / (math::pi * half.x * half.x), filter);
  } else {
    add_fixture(*made, polygon_of(half, {}), body.mass / (4 * half.x * half.y), filter);
  }
  return made;
}

void read_back(const Map& map, const b2Body& moved, Body& body, double seconds) {
  // Box2D undoes a deep overlap in one jump; this spreads it over many steps.
  const Vec2 centre =
      body.shape.centre + limited(from_b2(moved.GetPosition()) - body.shape.centre, top_speed * seconds);
  const bool is_free = map.is_open(cell_at(centre));
  if (is_free) body.shape.centre = centre;
  body.velocity = is_free ? limited(from_b2(moved.GetLinearVelocity()), top_speed) : Vec2();
  if (body.round) return;
  body.shape.axis = math::turn_toward(body.shape.axis, math::direction(moved.GetAngle()), top_spin * seconds);
  body.spin = std::clamp<double>(moved.GetAngularVelocity(), -top_spin, top_spin);
}

/// A body that is still, and that nothing moving is near, can be left out of the world.
std::vector<bool> bodies_in_play(std::span<const Body> bodies) {
  std::vector<bool> in_play(bodies.size());
  for (const Body& mover : bodies) {
    if (!mover.present || (mover.velocity == Vec2() && mover.spin == 0 && !mover.round)) continue;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (bodies[i].present && mover.shape.separation(bodies[i].shape) < 0.6) in_play[i] = true;
    }
  }
  return in_play;
}

}  // namespace

void Body::fields(Archive& a) {
  a("centre", shape.centre);
  a("half", shape.half);
  a("axis", shape.axis);
  a("round", round);
  a("mass", mass);
  a("friction", friction);
  a("velocity", velocity);
  a("spin", spin);
  a("force", force);
  a("torque", torque);
  a("locked", locked);
  a("present", present);
  a("climbs", climbs);
}

bool Body::is_sound() const {
  const Bounds sizes{{0.1, 0.1}, {10, 10}};
  return length(shape.centre) < 1e5 && sizes.contains(shape.half) &&
         std::abs(length(shape.axis) - 1) < 1e-6 && mass >= 0.01 && mass < 1e4 && friction >= 0 &&
         friction < 10 && length(velocity) + std::abs(spin) + length(force) + std::abs(torque) < 1e4;
}

std::vector<Contact> step(const Map& map, std::span<const Box> walls, std::span<Body> bodies,
                          double seconds) {
  static std::once_flag first_contact;
  std::call_once(first_contact, make_first_contact);
  for (Body& body : bodies) apply_forces(body, seconds);
  const std::vector<bool> in_play = bodies_in_play(bodies);

  b2World world({0, 0});
  world.SetWarmStarting(false);
  world.SetAllowSleeping(false);
  world.SetContinuousPhysics(false);  // It bumps global counters.
  const b2BodyDef fixed;
  b2Body& floor = *world.CreateBody(&fixed);
  for (const Box& box : walls) {
    const auto is_near = [&](const Body& body) {
      return in_play[&body - bodies.data()] &&
             box.distance_to(body.shape.centre) < length(body.shape.half) + 0.3;
    };
    if (std::ranges::any_of(bodies, is_near)) add_fixture(floor, polygon_of(box.half, box.centre), 0);
  }
  std::vector<b2Body*> made(bodies.size());
  for (int i = 0; i < std::ssize(bodies); ++i) {
    if (in_play[i]) made[i] = add_body(world, bodies[i]);
  }
  world.Step(static_cast<float>(seconds), velocity_iterations, position_iterations);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (in_play[i] && !bodies[i].locked) read_back(map, *made[i], bodies[i], seconds);
  }

  std::vector<Contact> contacts;
  for (const b2Contact* contact = world.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
    if (!contact->IsTouching()) continue;
    b2WorldManifold manifold{};
    contact->GetWorldManifold(&manifold);
    contacts.push_back({from_b2(manifold.points[0]), from_b2(manifold.normal)});
  }
  return contacts;
}

}  // namespace sandpit::physics
