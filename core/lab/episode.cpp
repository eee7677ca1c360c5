#include "sandpit/core/lab/episode.hpp"

#include <set>

#include "sandpit/core/sim/overrides.hpp"

namespace sandpit::sim {

Task::Task(const Document& scene, Names learners, int ticks_an_action, Tick most_ticks)
    : start(scene.with({.restarts = true})),
      agents(std::move(learners)),
      period(ticks_an_action),
      longest(most_ticks),
      info(scene.info()),
      observation_size(info->learning.observation_size()),
      action_count(static_cast<int>(info->action_names().size())) {
  if (!info->learning) throw InputError(cat("the scene ", info->name, " has no agent that can learn"));
  if (period < 1 || period > Network::longest_period)
    throw InputError(
        cat("period: expected from 1 to ", Network::longest_period, " ticks, but found ", period));
  if (longest < 1 || longest > max_tick)
    throw InputError(cat("ticks: expected from 1 to ", max_tick, ", but found ", longest));
  if (agents.empty() || std::set(agents.begin(), agents.end()).size() != agents.size())
    throw InputError("agents: name at least one, and each only once");
  std::erase_if(start.events, [this](const auto& event) {
    return event->spec->name == Act::name || info->action_of(event->spec->name) != nullptr;
  });
  Episode trial(*this);  // A script's own error says more than the one below.
  trial.restart(start.setup.seed);
  if (info->learning.reward.empty())
    throw InputError("no script defines a reward; add sandpit.task{reward = function(agent, world) ... end}");
}

Document Episode::Log::document(const Task& task) const {
  Document played = task.start;
  played.setup.seed = seed;
  played.tick = end;
  const Names actions = task.info->action_names();
  Warnings none;
  for (const Move& move : moves) {
    const Value act =
        command(Act::name, {{"agent", task.agents[move.agent]}, {"action", actions[move.action]}});
    played.insert(task.info->read_event(act, move.tick, none));
  }
  return played;
}

Document Episode::document() const {
  Document played = log_.document(*task_);
  played.saved = {{played.tick, count_through(played.events, played.tick)}, world_->clone()};
  return played;
}

void Episode::apply_due_events() {
  const Events& events = task_->start.events;
  for (; events_applied_ < events.size() && events[events_applied_]->tick <= world_->tick();
       ++events_applied_) {
    const Event& event = *events[events_applied_];
    at_place(cat("the ", event.spec->name, " event at tick ", event.tick),
             [&] { world_->apply(event, scratch_); });
  }
  if (world_->fault() != nullptr) throw ScriptError(*world_->fault());
}

void Episode::tick() {
  world_->step(scratch_);
  log_.end = world_->tick();
  apply_due_events();
}

void Episode::find_participants() {
  std::vector<Learner> learners = world_->learners(scratch_);
  const auto is_there = [&learners](const std::string& name) {
    return std::ranges::count(learners, name, &Learner::name) > 0;
  };
  // Scripts place theirs in the first tick.
  if (world_->scripts() != nullptr && !std::ranges::all_of(task_->agents, is_there)) {
    tick();
    learners = world_->learners(scratch_);
  }
  participants_.clear();
  for (const std::string& name : task_->agents)
    participants_.push_back({find_named("agent", name, learners)->id});
}

void Episode::restart(std::uint64_t seed) {
  Setup setup = task_->start.setup;
  setup.seed = seed;
  log_ = {seed};
  events_applied_ = 0;
  world_ = task_->start.scene->make(setup);
  world_->start(scratch_);
  apply_due_events();
  find_participants();
  const auto must_wait = [this](const Participant& participant) {
    return world_->feedback(participant.id, scratch_).must_wait;
  };
  while (!is_out_of_time() && std::ranges::all_of(participants_, must_wait)) tick();
  for (Participant& participant : participants_)
    participant.score = world_->feedback(participant.id, scratch_).score;
}

bool Episode::is_over() const { return std::ranges::all_of(participants_, &Participant::is_done); }

void Episode::step(std::span<const int> actions, std::span<Outcome> outcomes) {
  for (std::size_t i = 0; i < participants_.size(); ++i) {
    Participant& participant = participants_[i];
    outcomes[i] = {0, participant.is_done};
    const bool is_held_already = actions[i] == participant.action && actions[i] < move_count;
    if (participant.is_done || is_held_already) continue;
    participant.action = actions[i];
    world_->act({participant.id, task_->agents[i]}, participant.action, scratch_);
    log_.moves.push_back({world_->tick(), static_cast<int>(i), participant.action});
  }
  for (int ticks = 0; ticks < task_->period && !is_over() && !is_out_of_time(); ++ticks) {
    tick();
    for (std::size_t i = 0; i < participants_.size(); ++i) {
      Participant& participant = participants_[i];
      if (participant.is_done) continue;
      const Feedback feedback = world_->feedback(participant.id, scratch_);
      const double score = std::isnan(feedback.score) ? participant.score : feedback.score;
      outcomes[i].reward += feedback.reward + (score - participant.score);
      outcomes[i].is_done = feedback.is_done;
      participant.score = score;
      participant.is_done = feedback.is_done;
    }
  }
}

void Episode::observe(std::span<float> values) {
  const auto size = static_cast<std::size_t>(task_->observation_size);
  for (std::size_t i = 0; i < participants_.size(); ++i) {
    Observation observation(values.subspan(i * size, size));
    world_->observe(participants_[i].id, observation, scratch_);
  }
}

}  // namespace sandpit::sim
