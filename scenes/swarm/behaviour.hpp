#pragma once

#include "sandpit/core/sim/scene.hpp"
#include "scenes/swarm/parameters.hpp"

namespace sandpit::scenes::swarm {

struct Scene;
using Context = sim::Context<Scene>;
using ConstContext = sim::ConstContext<Scene>;

inline constexpr std::array group_hues{sim::Hue::sky, sim::Hue::orange, sim::Hue::green, sim::Hue::purple};

/// One of the things that steer an agent.
struct Reason {
  const char* name;
  Vec2 force;
  sim::Hue hue;
};

/// The metrics that only some models have.
struct Figures {
  Census census;
  double overlaps = 0;
  std::int64_t delivered = 0;
  std::int64_t arrived = 0;
  double travel_time = 0;
  double lane_order = 0;
};

/// One way to move the swarm, with the state that only it needs. The agents, obstacles and lures are the
/// scene's. An `index` is into the agents, and a `tag` is an agent's.
class Behaviour {
 public:
  virtual ~Behaviour() = default;

  /// Sets out its places, and adds the agents.
  virtual void create(Context c) = 0;
  virtual void step(Context c, const Ground& land, const Pulls& pulls) = 0;
  /// After the ground has changed.
  virtual void conform(const Ground& /*land*/) {}
  virtual void parameter_changed(Context c, std::string_view name);
  virtual void validate(ConstContext c, const Ground& land) const = 0;

  /// Groups count from 0.
  virtual void set_goal(Vec2 at, int group) = 0;
  virtual int tag_of_newcomer(int /*group*/) const { return 0; }
  /// Its own things within the disc.
  virtual void remove(Disc /*disc*/) {}
  virtual void add_pulls(Pulls& /*pulls*/) const {}

  virtual Figures figures(ConstContext c) const = 0;
  /// Fills in the name, the team and the state.
  virtual void describe(int tag, sim::Agent& agent) const = 0;
  /// Those that are not of the swarm.
  virtual void visit_other_agents(const sim::AgentVisitor& /*visit*/) const {}

  virtual sim::Hue hue_of(int /*tag*/) const { return sim::Hue::sky; }
  virtual void draw_fields(ConstContext c, sim::Canvas& canvas) const = 0;
  virtual void draw_places(sim::Canvas& canvas, sim::Pen& pen) const = 0;
  /// What the selected agent senses or does, besides its `reasons`.
  virtual void draw_why(ConstContext c, sim::Canvas& canvas, sim::Pen& pen, int index) const;
  virtual std::vector<Reason> reasons(ConstContext c, int index) const;
  virtual void inspect_agent(ConstContext c, int index, sim::Section& section) const;
  /// For an open cell.
  virtual void inspect_cell(ConstContext c, Cell cell, sim::Section& section) const;
};

/// Where a flock or a stream is heading, if anywhere.
struct Target {
  std::vector<Vec2> places;  ///< None or one.

  void remove(Disc disc);
  void add_to(Pulls& pulls) const;
  void draw(sim::Canvas& canvas, sim::Pen& pen) const;
  bool is_sound() const;
};

/// Adds the agents anywhere on open ground, a share of them in a clump, all in motion.
void scatter_agents(Context c);
/// Adds the agents to each of `starts` in turn, tagged with its number.
void start_agents(Context c, const std::vector<Bounds>& starts, bool are_moving);
/// Pairs of agents whose bodies overlap.
double overlapping_pairs(ConstContext c);

/// Draws a field over the open cells, and reads it out under the cursor.
void show_field(ConstContext c, sim::Canvas& canvas, const std::string& layer,
                const std::function<sim::FieldStyle()>& style, const std::function<float(Cell)>& value_at);
inline auto fixed_style(const sim::FieldStyle& style) {
  return [style] { return style; };
}
/// Cells of arrow for each cell a second.
double arrow_scale(ConstContext c, const sim::Canvas& canvas);
std::string vector_text(Vec2 vector);

}  // namespace sandpit::scenes::swarm
