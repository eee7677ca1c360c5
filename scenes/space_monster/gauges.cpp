#include "scenes/space_monster/looks.hpp"
#include "scenes/space_monster/waves.hpp"

namespace sandpit::scenes::space_monster {
namespace {

using sim::Hue;

std::string news_of(const HuntWave& wave) {
  if (wave.number == 1) return "A star lets you eat the swarm.";
  if (wave.number == 2) return "E leaves bait behind.";
  if (wave.number == first_pouncing_wave) return "One that turns white is about to pounce.";
  return "The swarm is larger, and faster.";
}

void show_wave(Scene::ConstContext c, sim::Canvas& canvas, const Monster& own) {
  constexpr int news_ticks = 5 * sim::ticks_per_second;
  const HuntWave wave = wave_at(c);
  canvas.gauge({"Wave", cat(wave.number), wave.progress, wave.is_lull() ? Hue::purple : Hue::orange});
  if (!own.is_alive() || c.tick == 0) return;
  if (wave.number > 1) canvas.cue({horn, c.tick - wave.age});
  if (wave.is_lull()) {
    canvas.notice("A lull: the swarm grazes. Dash through a purple pack to eat it.", sim::Tone::good);
  } else if (wave.age < news_ticks) {
    canvas.notice(cat("Wave ", wave.number, ": up to ", wave.hunters(), " packs hunt you. ", news_of(wave)),
                  sim::Tone::warning);
  } else if (own.course.is_steady()) {
    canvas.notice("The swarm has read your course. Swerve!", sim::Tone::warning);
  }
}

void show_bait(Scene::ConstContext c, sim::Canvas& canvas, const Monster& own) {
  const sim::Tick left = std::max<sim::Tick>(own.baited + bait_ticks - c.tick, 0);
  std::string text = can_drop_bait(own, c.params, c.tick) ? "ready" : "-";
  if (left > 0) text = cat((left + sim::ticks_per_second - 1) / sim::ticks_per_second, " s");
  canvas.gauge({"Bait", text, 1 - static_cast<double>(left) / bait_ticks, hue_of(own.player)});
  canvas.cue({plop, own.baited});
}

}  // namespace

void show_own(Scene::ConstContext c, sim::Canvas& canvas, const Monster& own) {
  canvas.focus(own.at, own.view_radius());
  canvas.gauge({"Score", cat(own.score), -1, Hue::yellow});
  canvas.gauge({"Mass", cat(own.mass), -1, hue_of(own.player)});
  show_wave(c, canvas, own);
  canvas.gauge({"Swarm", cat(c.state.bots.size()),
                std::min(swarm_speed(c) / std::max(speed_of(own, c.params), 0.1), 1.0), Hue::red});
  const double charge = dash_charge(own, c.params, c.tick);
  canvas.gauge({"Dash",
                charge < 1       ? cat(fixed_text((1 - charge) * c.params.dash_seconds, 1), " s")
                : own.is_alive() ? "ready"
                                 : "-",
                charge, Hue::sky});
  show_bait(c, canvas, own);
  canvas.cue({chime, own.starred});
  canvas.cue({own.score % 2 == 0 ? gulp : high_gulp, own.ate});
  canvas.cue({bite, own.bitten});
  canvas.cue({whoosh, own.dashed});
  canvas.cue(own.is_alive() ? sim::Cue{music, own.born} : sim::Cue{eaten, own.died});
  if (!own.is_alive()) {
    canvas.banner(cat("Eaten! You scored ", own.score, ".\n",
                      c.state.is_match ? "R plays again." : "R plays again, or rewind and try to get away."));
  } else if (c.tick == 0) {
    canvas.banner(
        "Eat dots. Keep away from the swarm.\nHold the mouse button, or use W A S D. Shift dashes. P hides "
        "the panels.");
  } else if (!own.by_hand) {
    canvas.notice("The autopilot is playing. Steer to take over.", sim::Tone::hint);
  }
}

}  // namespace sandpit::scenes::space_monster
