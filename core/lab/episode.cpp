#include "sandpit/core/lab/episode.hpp"

#include <bit>

#include "sandpit/core/sim/overrides.hpp"

namespace sandpit::sim {

Task::Task(const Document& scene, Names learners, int ticks_an_action, Tick most_ticks,
           const TaskOptions& further)
    : start(scene.with({.restarts = true})),
      agents(std::move(learners)),
      period(ticks_an_action),
      longest(most_ticks),
      options(further),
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
  if (options.maps && !info->has_map)
    throw InputError(cat("the scene ", info->name, " has no map to generate"));
  may_add_agents = start.setup.scripts || count_through(start.events, 0) < start.events.size();
  Episode trial(*this);  // A script's own error says more than the one below.
  trial.restart(start.setup.seed);
  if (info->learning.reward.empty())
    throw InputError("no script defines a reward; add sandpit.task{reward = function(agent, world) ... end}");
}

Document Task::start_with(std::uint64_t seed) const {
  Document seeded = start;
  seeded.setup.seed = seed;
  if (!options.maps) return seeded;
  GeneratorSettings generator = *options.maps;
  generator.seed = seed;
  return seeded.with({.level = Level{generate_map(generator)}});
}

void Episode::Log::Move::fields(Archive& a) {
  a("tick", tick);
  a("agent", agent);
  a("action", action);
}

void Episode::Log::fields(Archive& a) {
  a("seed", seed);
  a("agents", agents);
  a("moves", moves);
  a("end", end);
}

Document Episode::Log::document(const Task& task) const {
  Document played = task.start_with(seed);
  played.tick = end;
  Warnings none;
  for (const Move& move : moves) {
    const Value act = command(
        Act::name, {{"agent", agents.at(move.agent)}, {"action", task.info->action_text(move.action)}});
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
  for (; events_applied_ < events_.size() && events_[events_applied_]->tick <= world_->tick();
       ++events_applied_) {
    const Event& event = *events_[events_applied_];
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

bool Episode::is_of_team(int agent) {
  bool is_so = !task_->options.team;
  if (!is_so)
    world_->visit_agents(scratch_, [&](const Agent& one) {
      is_so = is_so || (one.id == agent && one.team == task_->options.team);
    });
  return is_so;
}

void Episode::admit_newcomers() {
  const auto named = std::span(participants_).first(task_->agents.size());
  const auto open = std::span(participants_).subspan(named.size());
  const auto is_empty = [](const Participant& place) { return place.number < 0; };
  if (open.empty() && std::ranges::none_of(named, is_empty)) return;
  for (Learner& learner : world_->learners(scratch_)) {
    if (admitted_.contains(learner.id)) continue;
    const auto name = std::ranges::find(task_->agents, learner.name);
    Participant* place = name != task_->agents.end() ? &named[name - task_->agents.begin()] : nullptr;
    const bool is_driven =
        std::ranges::any_of(world_->policies().entries(),
                            [&](const Policies::Entry& entry) { return entry.drives == learner.name; });
    if (place == nullptr && !open.empty() && !is_driven && is_of_team(learner.id)) {
      const auto free = std::ranges::find_if(open, is_empty);
      if (free == open.end()) continue;  // It keeps its tree until there is room.
      place = &*free;
    }
    admitted_.insert(learner.id);
    if (place == nullptr || !is_empty(*place)) continue;
    log_.agents.push_back(learner.name);
    const double score = world_->feedback(learner.id, scratch_).score;
    *place = {
        .learner = std::move(learner), .number = static_cast<int>(log_.agents.size()) - 1, .score = score};
  }
}

void Episode::refuse_unknown_agents() {
  const bool may_wait_for_some = task_->may_add_agents && !is_over();
  for (std::size_t i = 0; i < task_->agents.size(); ++i) {
    if (!is_playing(i) && !may_wait_for_some)
      find_named("agent", task_->agents[i], world_->learners(scratch_));
  }
}

void Episode::restart(std::uint64_t seed, const Task& task) {
  task_ = &task;
  restart(seed);
}

void Episode::restart(std::uint64_t seed) {
  Document start = task_->start_with(seed);
  log_ = {seed};
  events_ = std::move(start.events);
  events_applied_ = 0;
  participants_.assign(task_->places(), {});
  admitted_.clear();
  world_ = start.scene->make(start.setup);
  world_->start(scratch_);
  apply_due_events();
  if (world_->awaits_start(scratch_)) tick();
  admit_newcomers();
  // A script may also place its agents in its first `on_tick`.
  const bool lacks_some = log_.agents.size() < task_->agents.size();
  if (lacks_some && world_->tick() == 0 && world_->scripts() != nullptr) {
    tick();
    admit_newcomers();
  }
  refuse_unknown_agents();
  const auto must_wait = [this](const Participant& participant) {
    return !participant.is_playing() || world_->feedback(participant.learner.id, scratch_).must_wait;
  };
  while (!is_out_of_time() && std::ranges::all_of(participants_, must_wait)) tick();
  for (Participant& participant : participants_) {
    if (participant.is_playing())
      participant.score = world_->feedback(participant.learner.id, scratch_).score;
  }
}

void Episode::replay(const Log& log) {
  restart(log.seed);
  std::vector<Outcome> outcomes(participants_.size());
  auto move = log.moves.begin();
  while (world_->tick() < log.end && !is_over() && !is_out_of_time()) {
    for (; move != log.moves.end() && move->tick == world_->tick(); ++move) {
      const auto actor = std::ranges::find(participants_, move->agent, &Participant::number);
      if (actor == participants_.end()) throw InputError("the episode no longer plays as it did");
      act(*actor, move->action);
    }
    play_period(outcomes);
  }
}

bool Episode::is_over() const { return std::ranges::none_of(participants_, &Participant::is_playing); }

std::string Episode::name_at(std::size_t place) const { return participants_.at(place).learner.name; }

void Episode::act(Participant& participant, int action) {
  if (direction_of(action)) participant.action = action;
  world_->act(participant.learner, action, scratch_);
  log_.moves.push_back({world_->tick(), participant.number, action});
}

void Episode::step(std::span<const int> actions, std::span<Outcome> outcomes,
                   std::span<const std::uint64_t> presses) {
  for (std::size_t i = 0; i < participants_.size(); ++i) {
    if (!is_playing(i)) continue;
    const bool is_held_already = actions[i] == participants_[i].action;
    if (!is_held_already) act(participants_[i], actions[i]);
    for (std::uint64_t left = presses.empty() ? 0 : presses[i]; left != 0; left &= left - 1)
      act(participants_[i], move_count + std::countr_zero(left));
  }
  play_period(outcomes);
}

void Episode::play_period(std::span<Outcome> outcomes) {
  for (std::size_t i = 0; i < participants_.size(); ++i) {
    if (i >= task_->agents.size() && participants_[i].is_done) participants_[i] = {};
    outcomes[i] = {0, participants_[i].is_done};
  }
  for (int ticks = 0; ticks < task_->period && !is_over() && !is_out_of_time(); ++ticks) {
    tick();
    for (std::size_t i = 0; i < participants_.size(); ++i) {
      Participant& participant = participants_[i];
      if (!participant.is_playing()) continue;
      const Feedback feedback = world_->feedback(participant.learner.id, scratch_);
      const double score = std::isnan(feedback.score) ? participant.score : feedback.score;
      outcomes[i].reward += feedback.reward + (score - participant.score);
      outcomes[i].is_done = feedback.is_done;
      participant.score = score;
      participant.is_done = feedback.is_done;
    }
  }
  if (task_->may_add_agents && !is_out_of_time()) admit_newcomers();
}

void Episode::observe(std::span<float> values) {
  const auto size = static_cast<std::size_t>(task_->observation_size);
  for (std::size_t i = 0; i < participants_.size(); ++i) {
    Observation observation(values.subspan(i * size, size));
    if (participants_[i].number >= 0) world_->observe(participants_[i].learner.id, observation, scratch_);
  }
}

}  // namespace sandpit::sim
