#include "sandpit/core/sim/trails.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace sandpit::sim {
namespace {

constexpr Tick trail_ticks = 3 * ticks_per_second;
constexpr Tick ticks_between_samples = 5;
constexpr unsigned most_trails = 300;
/// In cells, beyond what its speed explains. A longer step was a jump, such as back to the start.
constexpr double longest_surprise = 1.5;
constexpr std::array team_hues{Hue::sky, Hue::orange, Hue::green, Hue::purple, Hue::yellow, Hue::red};

Tick first_sample_of(const Timeline& timeline) {
  const Tick earliest = std::max(timeline.tick() - trail_ticks, timeline.first_tick());
  return (earliest + ticks_between_samples - 1) / ticks_between_samples * ticks_between_samples;
}

}  // namespace

Trails::Sample Trails::sample_of(const World& world, Scratch& scratch) const {
  Sample sample;
  world.visit_agents(scratch, [&](const Agent& agent) {
    if ((agent.id % thinning_ != 0 && agent.id != favourite_) ||
        std::isnan(agent.position.x + agent.position.y))
      return;
    const Vec2 at = world.drawn_at(agent.position);
    const double speed = distance(world.drawn_at(agent.position + agent.velocity), at);
    sample.push_back({agent.id, agent.team, at, speed, world.seconds()});
  });
  std::ranges::sort(sample, {}, &Footprint::id);
  return sample;
}

void Trails::record(Timeline& timeline) {
  if (!is_shown_ || timeline.tick() % ticks_between_samples != 0) return;
  samples_[timeline.tick()] = sample_of(timeline.world(), timeline.scratch());
  samples_.erase(samples_.begin(), samples_.lower_bound(first_sample_of(timeline)));
}

void Trails::choose_agents(Timeline& timeline, int selected_agent) {
  unsigned count = 0;
  timeline.world().visit_agents(timeline.scratch(), [&count](const Agent& /*agent*/) { ++count; });
  // A power of two, so that it seldom changes.
  const auto thinning = static_cast<int>(std::bit_ceil((count + most_trails - 1) / most_trails));
  const int favourite = selected_agent % thinning == 0 ? -1 : selected_agent;
  if (thinning != thinning_ || favourite != favourite_) samples_.clear();
  thinning_ = thinning;
  favourite_ = favourite;
}

bool Trails::fill_gaps(Timeline& timeline, const Interrupt& interrupt) {
  const Tick first = first_sample_of(timeline);
  samples_.erase(samples_.begin(), samples_.lower_bound(first));
  forget_from(timeline.tick());
  std::vector<Tick> missing;
  for (Tick tick = first; tick < timeline.tick(); tick += ticks_between_samples) {
    if (!samples_.contains(tick)) missing.push_back(tick);
  }
  const auto keep = [&](const World& world) {
    samples_[world.tick()] = sample_of(world, timeline.scratch());
  };
  const bool is_whole = timeline.revisit(missing, keep, interrupt);
  keep(timeline.world());
  return is_whole;
}

void Trails::join(const Sample& before, const Sample& after, double opacity, Pen& pen) {
  for (const Footprint& to : after) {
    const auto from = std::ranges::lower_bound(before, to.id, {}, &Footprint::id);
    if (from == before.end() || from->id != to.id || from->at == to.at) continue;
    const double reach = std::max(from->speed, to.speed) * (to.seconds - from->seconds);
    if (distance(from->at, to.at) > reach + longest_surprise) continue;
    pen.line(from->at, to.at, {team_hues[static_cast<unsigned>(to.team) % team_hues.size()], opacity});
  }
}

Picture Trails::draw(Timeline& timeline, const View& view, const Interrupt& interrupt) {
  Picture picture = timeline.world().draw(view, timeline.scratch());
  const std::shared_ptr<const io::Art>& art = timeline.document().marks.art;
  if (view.shows_art && art && art->cells == Cell{picture.map.width(), picture.map.height()})
    picture.art = art;
  const std::optional<std::size_t> layer = timeline.world().info().trails_layer;
  is_shown_ = layer && (*layer >= view.layers.size() || view.layers[*layer]);
  if (!is_shown_) return picture;
  choose_agents(timeline, view.selected_agent());
  if (!fill_gaps(timeline, interrupt)) picture.unfinished = true;
  if (thinning_ > 1) picture.notices.push_back({cat("One agent in ", thinning_, " has a trail.")});

  constexpr double newest_opacity = 0.8;
  Pen pen(picture.layers[*layer], view);
  for (auto before = samples_.begin(), after = std::next(before); after != samples_.end(); before = after++) {
    if (after->first - before->first > ticks_between_samples) continue;
    const double age = static_cast<double>(timeline.tick() - after->first) / trail_ticks;
    join(before->second, after->second, newest_opacity * (1 - age), pen);
  }
  if (timeline.tick() % ticks_between_samples != 0) samples_.erase(timeline.tick());
  return picture;
}

Picture Trails::draw_beside(const SceneInfo& lead, Timeline& timeline, const View& view,
                            const Interrupt& interrupt) {
  const Names names = names_of(timeline.world().info().layers);
  std::vector<std::size_t> places;
  View own_view = view;
  own_view.layers.clear();
  std::size_t count = lead.layers.size();
  for (const std::string& name : names) {
    const auto shared = std::ranges::find(lead.layers, name, &LayerSpec::name);
    const std::size_t place = shared != lead.layers.end() ? shared - lead.layers.begin() : count++;
    places.push_back(place);
    own_view.layers.push_back(place >= view.layers.size() || view.layers[place]);
  }
  Picture picture = draw(timeline, own_view, interrupt);
  std::vector<Layer> layers = std::exchange(picture.layers, std::vector<Layer>(count));
  for (std::size_t i = 0; i < places.size(); ++i) picture.layers[places[i]] = std::move(layers[i]);
  return picture;
}

}  // namespace sandpit::sim
