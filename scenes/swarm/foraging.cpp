#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {

using sim::Hue;

namespace {

/// A pile that would last for hours shows no count. The Inspector has it.
std::string label_of(const Food& pile) {
  constexpr int plenty = 100'000;
  return pile.amount < plenty ? cat("food: ", pile.amount) : "food";
}

}  // namespace

void Foraging::create(Context c) {
  constexpr double nest_radius = 2.5;
  constexpr double start_reach = 1.7;  // A square that lies within the nest.
  const Ground& land = ground_of(c);
  const auto open_near = [&](double x, double y) {
    const Cell wanted = cell_at(share_of(land.bounds(), x, y));
    return land.bounds().clamp(centre_of(c.map.nearest_open(wanted).value_or(wanted)));
  };
  const bool has_doors = c.params.layout == Layout::doors;
  colony.nest = {open_near(has_doors ? 0.25 : 0.14, near_door), nest_radius};
  const std::vector<Vec2> places = has_doors ? std::vector<Vec2>{{0.75, near_door}}
                                             : std::vector<Vec2>{{0.5, 0.14}, {0.86, 0.46}, {0.58, 0.86}};
  for (const Vec2 place : places)
    colony.piles.push_back({{open_near(place.x, place.y), pile_radius}, c.params.food});
  start_agents(c, {Bounds{colony.nest.at, colony.nest.at}.grown(start_reach)}, true);
  conform(land);
}

void Foraging::step(Context c, const Ground& land, const Pulls& pulls) {
  colony.step(c.state.agents, land, c.params.shared_into(c.params.ants), pulls);
}

void Foraging::validate(ConstContext /*c*/, const Ground& land) const {
  sim::require(is_sane(colony.nest), "the nest is of a sane place and size");
  sim::require(colony.has_scents() && colony.fits(land), "the scents fit the map");
  sim::require(sim::are_counts(colony.delivered), "counts are in range");
}

Figures Foraging::figures(ConstContext /*c*/) const { return {.delivered = colony.delivered}; }

void Foraging::describe(int tag, sim::Agent& agent) const {
  agent.name = "ant";
  agent.state = Colony::carries(tag) ? "carrying" : "searching";
}

void Foraging::draw_fields(ConstContext c, sim::Canvas& canvas) const {
  show_field(c, canvas, "home-scent", fixed_style({sim::Ramp::tint, 0, 1, {Hue::blue, 0.7}, 0.9F}),
             [this](Cell cell) { return colony.scent(Colony::home, cell); });
  show_field(c, canvas, "food-scent", fixed_style({sim::Ramp::tint, 0, 1, {Hue::orange, 0.95}, 0.6F}),
             [this](Cell cell) { return colony.scent(Colony::food, cell); });
}

void Foraging::draw_places(sim::Canvas& canvas, sim::Pen& pen) const {
  const auto mark = [&pen](Disc disc, Hue hue, std::string text) {
    pen.disc(disc.at, disc.radius, {hue, 0.55});
    pen.disc(disc.at, disc.radius, hue, 2);
    pen.label(disc.at - Vec2{0, disc.radius + 0.4}, std::move(text), Hue::ink, true);
  };
  mark(colony.nest, Hue::blue, "nest");
  canvas.handle(SetGoal::name, colony.nest.at);
  for (const Food& pile : colony.piles) mark(pile.disc, Hue::green, label_of(pile));
}

void Foraging::draw_why(ConstContext c, sim::Canvas& /*canvas*/, sim::Pen& pen, int index) const {
  for (const Colony::Feeler& feeler : colony.feelers(index, c.state.agents, ground_of(c), c.params.ants))
    pen.line(c.state.agents.position(index), feeler.at, feeler.blocked ? Hue::red : Hue::green);
}

void Foraging::inspect_agent(ConstContext c, int index, sim::Section& section) const {
  constexpr std::array names{"Ahead", "Right", "Left", "Far right", "Far left"};
  section.row("Looking for", Colony::carries(c.state.agents.tag[index]) ? "the nest" : "food");
  const auto feelers = colony.feelers(index, c.state.agents, ground_of(c), c.params.ants);
  for (std::size_t i = 0; i < names.size(); ++i)
    section.row(names[i], feelers[i].blocked ? "wall" : brief_text(feelers[i].scent));
}

void Foraging::inspect_cell(ConstContext /*c*/, Cell cell, sim::Section& section) const {
  section.row("Home scent", brief_text(colony.scent(Colony::home, cell)))
      .row("Food scent", brief_text(colony.scent(Colony::food, cell)));
  for (const Food& pile : colony.piles) {
    if (pile.disc.contains(centre_of(cell))) section.row("Food left", pile.amount, " loads");
  }
}

}  // namespace sandpit::scenes::swarm
