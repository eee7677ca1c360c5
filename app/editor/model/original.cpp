#include "app/editor/model/original.hpp"

#include "app/base/log.hpp"
#include "app/editor/model/activity_log.hpp"
#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/io/file.hpp"

namespace sandpit::app::editor {
namespace {

void show_differences(const sim::World& original, const sim::World& fork, OriginalFrame& frame) {
  constexpr std::size_t most_listed = 100;
  const std::vector<lab::Difference> all = lab::differing_fields(original, fork);
  frame.field_count = all.size();
  for (const lab::Difference& one : all) frame.fields.push_back(lab::in_plain_words(one, original));
  std::ranges::stable_sort(frame.fields, {}, &lab::PlainDifference::is_bookkeeping);
  frame.fields.resize(std::min(frame.fields.size(), most_listed));
}

}  // namespace

Original::Original(sim::Timeline& fork, Plot plot)
    : fork_(fork),
      timeline_(fork.snapshot(), log::warning, fork.keyframes().budget()),
      plot_(std::move(plot)) {}

Original::Original(sim::Timeline& run, const sim::Document& other)
    : fork_(run), timeline_(other, log::warning, run.keyframes().budget()) {}

bool Original::lags() const {
  const sim::Tick last = timeline_.last_tick();
  return timeline_.tick() != std::clamp(fork_.tick(), timeline_.first_tick(), last);
}

bool Original::keep_up(const sim::Interrupt& interrupt) {
  const Follower::News news = follower_.keep_up(interrupt);
  if (news == Follower::News::restart) trails_.forget_from(0);
  return news != Follower::News::none;
}

void Original::catch_up(const sim::Interrupt& interrupt) { timeline_.seek(fork_.tick(), interrupt); }

void Original::step() {
  const Stopwatch watch;
  catch_up({});
  const double milliseconds = watch.seconds() * 1e3;
  trails_.record(timeline_);
  if (plot_.log.wants(timeline_.tick()))
    plot_.log.record(timeline_.tick(), plot_.read(timeline_, fork_.world().info(), milliseconds));
}

std::optional<Search> Original::search_first_difference(sim::Tick end) {
  constexpr sim::Tick beyond_the_end = 60 * sim::ticks_per_second;
  const sim::Tick from = first_changed_tick(timeline_.document(), fork_.document());
  if (from == sim::max_tick) return std::nullopt;
  const auto search = std::make_shared<lab::DifferenceSearch>(
      from, follower_.extent() ? sim::max_tick : std::max(from, end) + beyond_the_end);
  return Search{
      .advance = [this,
                  search](const auto& interrupt) { return search->advance(timeline_, fork_, interrupt); },
      .conclude =
          [search] {
            const auto found = search->found();
            log::info(found ? cat("The two first differ at tick ", *found, ".")
                            : cat("The two are the same up to tick ", search->last(), "."));
            return found;
          }};
}

OriginalFrame Original::frame(const sim::View& view, const sim::Interrupt& interrupt) {
  const sim::World& world = timeline_.world();
  std::vector<double> metrics = plot_.read(timeline_, fork_.world().info(), 0);
  metrics.pop_back();  // The time that a tick takes is not compared.
  OriginalFrame frame{world.clone(), trails_.draw_beside(fork_.world().info(), timeline_, view, interrupt),
                      std::move(metrics), plot_.log.samples(), lab::differing_params(world, fork_.world())};
  if (world.tick() == fork_.tick() && world.hash() != fork_.world().hash())
    show_differences(world, fork_.world(), frame);
  if (const std::shared_ptr<sim::Tape>& tape = timeline_.document().setup.tape) {
    frame.file = timeline_.file_name();
    frame.plot = plot_of_recording(*tape, world.info(), fork_.world().info());
    if (world.tick() < fork_.tick())
      frame.picture.notices.push_back({cat("It ends at frame ", world.tick(), "."), sim::Tone::warning});
  }
  return frame;
}

}  // namespace sandpit::app::editor
