#pragma once

#include "sandpit/core/record/detail/contents.hpp"
#include "sandpit/core/record/detail/projection.hpp"
#include "sandpit/core/sim/world.hpp"

namespace sandpit::record {

const sim::SceneType& recording_scene();
const sim::SceneType& tree_log_scene();

/// All that is shown of one tick. It depends only on that frame and the one before, however it was reached.
struct Moment {
  sim::Tick tick = 0;
  std::shared_ptr<const Frame> frame;
  std::shared_ptr<const Frame> before;  ///< Null for the first.
  std::shared_ptr<const Declarations> declarations;
  Names ignored;
  std::int64_t faults = 0;  ///< In all that has been read.
};

/// A frame, as the panels see any scene.
class RecordedWorld final : public sim::World {
 public:
  RecordedWorld(Moment moment, const Projection& projection);

  std::unique_ptr<World> clone() const override { return std::make_unique<RecordedWorld>(*this); }
  std::size_t own_bytes() const override { return sizeof(*this); }
  const bt::Population* population() const override { return forest() != nullptr ? minds_.get() : nullptr; }
  std::vector<double> metrics(sim::Scratch& scratch) const override;
  void visit_agents(sim::Scratch& scratch, const sim::AgentVisitor& visit) const override;
  double seconds() const override { return moment_.frame->time; }
  Vec2 drawn_at(Vec2 position) const override { return projection_.drawn(position); }

  // It declares no report.
  sim::Table report(std::string_view /*name*/, sim::Scratch& /*scratch*/) const override { return {}; }

 private:
  void draw_scene(sim::Canvas& canvas, sim::Scratch& scratch) const override;
  void inspect_scene(const sim::View& view, sim::Inspection& inspection,
                     sim::Scratch& scratch) const override;
  void scene_fields(Archive& archive) override;

  // A tape makes each one whole, and nothing changes it.
  void with_minds(
      sim::Scratch& /*scratch*/,
      const std::function<void(bt::Population&, const bt::Population::Context&)>& /*use*/) override {
    sim::refuse_to_change_recording();
  }
  void bind_params() override { sim::refuse_to_change_recording(); }
  void create_scene(sim::Scratch& /*scratch*/) override { sim::refuse_to_change_recording(); }
  void step_scene(sim::Scratch& /*scratch*/) override { sim::refuse_to_change_recording(); }
  void apply_to_scene(const sim::Event& /*event*/, sim::Scratch& /*scratch*/) override {
    sim::refuse_to_change_recording();
  }
  void react(sim::Change /*change*/, sim::Scratch& /*scratch*/) override {
    sim::refuse_to_change_recording();
  }
  void validate_scene(sim::Scratch& /*scratch*/) const override { sim::refuse_to_change_recording(); }

  const Actor* earlier(const Actor& actor) const {
    return moment_.before ? moment_.before->actor(actor.id) : nullptr;
  }
  void inspect_actor(const Actor& actor, sim::Inspection& inspection) const;
  Vec2 velocity_of(const Actor& actor) const;
  bt::Mind mind_of(const Actor& actor, int tree) const;

  Moment moment_;
  Projection projection_;
  std::shared_ptr<const bt::Population> minds_;
};

}  // namespace sandpit::record
