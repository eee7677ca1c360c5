// The whole editor and every command, with one more scene: a bouncing ball.
#include <sandpit/app/program.hpp>
#include <sandpit/core/sim/scene.hpp>

using namespace sandpit;

struct Drop {
  static constexpr const char* name = "drop";
  static constexpr const char* help = "Drops the ball from a point.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 at;
  void declare(Declarer& field) { field(at, {.name = "at", .help = "Where.", .required = true}); }
};

struct Ball {
  struct Params {
    double gravity = 10;
    void declare(Declarer& param) {
      param(gravity, {.name = "gravity", .help = "The pull.", .min = 0, .max = 50, .unit = "cells/s²"});
    }
  };
  struct State {
    Vec2 position;
    double speed = 0;
    void fields(Archive& a) {
      a("position", position);
      a("speed", speed);
    }
  };
  struct Scratch {};
  using Command = std::variant<Drop>;
  using Context = sim::Context<Ball>;
  using ConstContext = sim::ConstContext<Ball>;

  static sim::SceneInfo describe() {
    return {.name = "ball",
            .title = "Ball",
            .summary = "A ball bounces.",
            .layers = {{"ball", "The ball."}},
            .metrics = {{"height", "Above the floor.", "cells"}},
            .tools = {{"drop", "Click to drop the ball.", "\uf111", Drop::name}}};
  }
  static void create(Context c) { c.state.position = {5, 0}; }
  static void apply(Context c, const Drop& drop) { c.state = {drop.at}; }
  static void react(Context /*c*/, sim::Change /*change*/) {}
  static void step(Context c) {
    c.state.speed += c.params.gravity * sim::tick_seconds;
    c.state.position.y += c.state.speed * sim::tick_seconds;
    if (c.state.position.y > 10) c.state.speed = -std::abs(c.state.speed);
  }
  static void validate(ConstContext /*c*/) {}
  static std::vector<double> metrics(ConstContext c) { return {10 - c.state.position.y}; }
  static void draw(ConstContext c, sim::Canvas& canvas) {
    canvas.set_bounds({{0, 0}, {10, 10.5}});
    if (auto pen = canvas.layer("ball")) pen->disc(c.state.position, 0.4, sim::Hue::orange);
  }
  static void inspect(ConstContext c, const sim::View& /*view*/, sim::Inspection& out) {
    out.section("Ball").row("Speed", brief_text(c.state.speed));
  }
};

int main(int argc, char** argv) { return run_program(argc, argv, {&sim::WorldOf<Ball>::type()}); }
