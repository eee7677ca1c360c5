#include "app/editor/model/engine.hpp"
#include "app/log.hpp"

// The Engine's part in forks, conditions and bookmarks.
namespace sandpit::app::editor {

void Engine::fork() {
  refuse_in_match();
  original_ = std::make_unique<Original>(
      Original{sim::Timeline(timeline_.snapshot(), log::warning, timeline_.keyframes().budget()), plot_});
  history_.keep_later_events(true);
}

void Engine::end_fork() {
  original_.reset();
  difference_search_.reset();
  history_.keep_later_events(false);
}

std::optional<sim::Document> Engine::original() const {
  return original_ ? std::optional(original_->timeline.snapshot()) : std::nullopt;
}

void Engine::find_first_difference() {
  constexpr sim::Tick beyond_the_end = 60 * sim::ticks_per_second;
  if (!original_) return;
  play(false);
  // With one setup, nothing can differ before the events do.
  const sim::Setup& a = original_->timeline.document().setup;
  const sim::Setup& b = timeline_.document().setup;
  sim::Tick from = 0;
  if (a.seed == b.seed && a.params == b.params && a.map == b.map && a.trees == b.trees) {
    const sim::Events& old = original_->timeline.events();
    const auto [theirs, ours] = std::ranges::mismatch(old, timeline_.events());
    from = std::min(theirs == old.end() ? sim::max_tick : (*theirs)->tick,
                    ours == timeline_.events().end() ? sim::max_tick : (*ours)->tick);
  }
  if (from == sim::max_tick) return log::info("Nothing has been changed in the fork yet.");
  difference_search_.emplace(from, std::max(from, end_tick_) + beyond_the_end);
  search_origin_ = timeline_.tick();
}

void Engine::search_difference(const sim::Timeline::Interrupt& interrupt) {
  if (!difference_search_->advance(original_->timeline, timeline_, interrupt)) return;
  const auto found = difference_search_->found();
  log::info(found ? cat("The two first differ at tick ", *found, ".")
                  : cat("The two are the same up to tick ", difference_search_->last(), "."));
  seek(found.value_or(search_origin_));
}

bool Engine::original_lags() const {
  return original_ && !search_ &&
         original_->timeline.tick() != std::max(timeline_.tick(), original_->timeline.first_tick());
}

void Engine::step_original() {
  if (!original_) return;
  sim::Timeline& line = original_->timeline;
  const Stopwatch watch;
  line.seek(timeline_.tick());
  const double milliseconds = watch.seconds() * 1e3;
  if (!original_->plot.wants(line.tick())) return;
  std::vector<double> values = line.world().metrics(line.scratch());
  values.push_back(milliseconds);
  original_->plot.record(line.tick(), std::move(values));
}

std::optional<OriginalFrame> Engine::original_frame(const sim::View& view) {
  if (!original_) return std::nullopt;
  sim::Timeline& line = original_->timeline;
  const sim::World& world = line.world();
  OriginalFrame frame{world.clone(), world.draw(view, line.scratch()), world.metrics(line.scratch()),
                      original_->plot.samples(), lab::differing_params(world, timeline_.world())};
  if (world.tick() == timeline_.tick() && world.hash() != timeline_.world().hash())
    frame.fields = lab::differing_fields(world, timeline_.world());
  return frame;
}

void Engine::change_marks(const std::string& label, const std::function<void(sim::Marks&)>& change) {
  sim::Marks marks = timeline_.document().marks;
  change(marks);
  if (marks != timeline_.document().marks) history_.set_marks(std::move(marks), label);
}

void Engine::add_bookmark() {
  change_marks("bookmark", [tick = timeline_.tick()](sim::Marks& marks) {
    std::vector<sim::Bookmark>& all = marks.bookmarks;
    all.insert(std::ranges::upper_bound(all, tick, {}, &sim::Bookmark::tick),
               {tick, cat("Bookmark ", all.size() + 1)});
  });
}

const lab::Condition* Engine::stop_condition() {
  const std::string& text = timeline_.document().marks.stop_when;
  if (text != stop_text_) {
    stop_text_ = text;
    stop_condition_.reset();
    stop_problem_.clear();
    try {
      if (!text.empty()) stop_condition_.emplace(text, timeline_.world().info());
    } catch (const InputError& error) {
      stop_problem_ = error.what();
    }
  }
  return stop_condition_ ? &*stop_condition_ : nullptr;
}

bool Engine::stop_condition_holds() {
  return stop_condition() != nullptr && stop_condition()->holds(timeline_.world(), timeline_.scratch());
}

void Engine::run_on() {
  play(true);
  runs_on_ = true;
}

}  // namespace sandpit::app::editor
