#include <atomic>

#include "python/native/scene.hpp"
#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/crowd/parallel.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/episode.hpp"

namespace sandpit::python {
namespace {

/// When a world whose episode has ended starts the next.
enum class Renewal : std::uint8_t { never, next_step, same_step };

/// By world and agent, and for observations by number too.
using Observations = ArrayIn<float, 3>;
using Actions = ArrayIn<const std::int64_t, 2>;
using Rewards = ArrayIn<double, 2>;
using Flags = ArrayIn<bool, 2>;

/// Many episodes of one task, which step together on all cores.
class Worlds {
 public:
  Worlds(const Draft& draft, const Names& agents, int period, sim::Tick ticks, int count, int renewal)
      : task_(draft.document, agents, period, ticks), renewal_(static_cast<Renewal>(renewal)) {
    constexpr int most_worlds = 1 << 20;
    at_place("num_envs", [count] { Value(count).as_integer(1, most_worlds); });
    slots_.reserve(count);
    for (int i = 0; i < count; ++i) slots_.push_back({sim::Episode(task_), Random(i)});
  }

  std::string describe() const { return io::json_line(task_.info->describe()); }

  /// A world with no seed draws one. One that is not `chosen` is only observed.
  void reset(const std::vector<std::optional<std::int64_t>>& seeds, const std::vector<bool>& chosen,
             const Observations& observations) {
    check_shape(observations);
    if (seeds.size() != slots_.size() || chosen.size() != slots_.size())
      throw InputError("give one seed for each world");
    for (const auto& seed : seeds)
      at_place("seed", [&seed] { Value(seed.value_or(0)).as_integer(0, sim::max_seed); });
    for_each_world([&](Slot& slot, std::size_t world) {
      if (seeds[world] && chosen[world]) slot.seeds = Random(*seeds[world]);
      if (chosen[world]) renew(slot, seeds[world]);
      begun(slot).observe(part_of(observations, world));
    });
  }

  /// Under `same_step`, `last_observations` gets those that an episode ends with.
  void step(const Actions& actions, const Observations& observations, const Rewards& rewards,
            const Flags& terminated, const Flags& truncated, const Observations& last_observations) {
    check_shape(actions, observations, rewards, terminated, truncated, last_observations);
    for (const std::int64_t action : std::span(actions.data(), actions.size())) {
      if (action < 0 || action >= task_.action_count)
        throw InputError(cat("an action is from 0 to ", task_.action_count - 1, ", not ", action));
    }
    for_each_world([&](Slot& slot, std::size_t world) {
      play(slot, part_of(actions, world));
      const bool is_out_of_time = slot.has_ended && slot.episode.is_out_of_time();
      for (std::size_t agent = 0; agent < slot.outcomes.size(); ++agent) {
        rewards(world, agent) = slot.outcomes[agent].reward;
        terminated(world, agent) = slot.outcomes[agent].is_done;
        truncated(world, agent) = is_out_of_time && !slot.outcomes[agent].is_done;
      }
      if (slot.has_ended && renewal_ == Renewal::same_step) {
        slot.episode.observe(part_of(last_observations, world));
        renew(slot, std::nullopt);
      }
      slot.episode.observe(part_of(observations, world));
    });
  }

  /// The peer in the benchmark: the same worlds and actions, with no observation, reward or log, and no call
  /// between the steps. Returns the ticks that it ran.
  std::int64_t bare_ticks(const ArrayIn<const int, 2>& actions_by_world) {
    std::atomic<std::int64_t> total = 0;
    for_each_world([&](Slot& slot, std::size_t world) {
      sim::Scratch& scratch = slot.episode.scratch();
      std::unique_ptr<sim::World> bare = begun(slot).world().clone();
      const sim::Learner agent = *find_named("agent", task_.agents[0], bare->learners(scratch));
      int held = -1;
      for (const int action : part_of(actions_by_world, world)) {
        if (std::exchange(held, action) != action) bare->act(agent, action, scratch);
        for (int tick = 0; tick < task_.period; ++tick) bare->step(scratch);
        // A world whose game is over has nothing to do, and would flatter the rate.
        if (!bare->feedback(agent.id, scratch).is_done && bare->tick() < task_.longest) continue;
        renew(slot, std::nullopt);
        bare = slot.episode.world().clone();
        held = -1;
      }
      total += static_cast<std::int64_t>(actions_by_world.shape(1)) * task_.period;
    });
    return total;
  }

  Draft episode(std::size_t world, bool previous) {
    return turnstile_.pass([&] {
      Slot& slot = slots_.at(world);
      if (!previous) return Draft{begun(slot).document()};
      if (!slot.previous) throw InputError(cat("world ", world, " is in its first episode"));
      return Draft{slot.previous->document(task_)};
    });
  }

 private:
  struct Slot {
    sim::Episode episode;
    Random seeds;
    std::vector<int> actions;
    std::vector<sim::Episode::Outcome> outcomes;
    bool has_ended = false;
    std::optional<sim::Episode::Log> previous;
  };

  template <class Numbers>
  static auto part_of(const Numbers& all, std::size_t world) -> std::span<typename Numbers::Scalar> {
    const std::size_t size = all.size() / all.shape(0);
    return {all.data() + world * size, size};
  }

  static sim::Episode& begun(Slot& slot) {
    if (!slot.episode.has_begun()) throw InputError("call reset first");
    return slot.episode;
  }

  template <class... Arrays>
  void check_shape(const Arrays&... arrays) const {
    const auto fits = [this](const auto& array) {
      return array.shape(0) == slots_.size() && array.shape(1) == task_.agents.size() &&
             (array.ndim() == 2 || std::cmp_equal(array.shape(2), task_.observation_size));
    };
    if (!(fits(arrays) && ...))
      throw InputError(
          cat("expected one for each of ", slots_.size(), " worlds and ", task_.agents.size(), " agents"));
  }

  void renew(Slot& slot, std::optional<std::int64_t> seed) const {
    // Drawn seeds are large, so that the small ones with which a policy is tested stay unseen.
    constexpr std::uint64_t least_drawn = std::uint64_t{1} << 32;
    if (slot.episode.has_begun()) slot.previous = slot.episode.log();
    slot.has_ended = false;
    slot.episode.restart(seed ? *seed : least_drawn + slot.seeds.next() % (sim::max_seed - least_drawn));
  }

  void play(Slot& slot, std::span<const std::int64_t> actions) const {
    slot.actions.assign(actions.begin(), actions.end());
    slot.outcomes.assign(task_.agents.size(), {});
    if (slot.has_ended && renewal_ == Renewal::next_step) return renew(slot, std::nullopt);
    if (slot.has_ended) throw InputError("the episode has ended; call reset");
    begun(slot).step(slot.actions, slot.outcomes);
    slot.has_ended = slot.episode.is_over() || slot.episode.is_out_of_time();
  }

  template <class Work>
  void for_each_world(const Work& work) {
    turnstile_.pass([&] {
      crowd::parallel_for(static_cast<int>(slots_.size()), 1, [&](int first, int end) {
        const compute::OneThread alone;
        for (int world = first; world < end; ++world) work(slots_[world], world);
      });
    });
  }

  const sim::Task task_;
  Renewal renewal_;
  std::vector<Slot> slots_;
  Turnstile turnstile_;
};

}  // namespace

void bind_worlds(nb::module_& module) {
  const auto out = [](const char* name) { return nb::arg(name).noconvert(); };
  nb::class_<Worlds>(module, "Worlds")
      .def(nb::init<const Draft&, const Names&, int, sim::Tick, int, int>())
      .def("describe", &Worlds::describe)
      .def("reset", &Worlds::reset, nb::arg("seeds"), nb::arg("chosen"), out("observations"))
      .def("step", &Worlds::step, nb::arg("actions"), out("observations"), out("rewards"), out("terminated"),
           out("truncated"), out("last_observations"))
      .def("bare_ticks", &Worlds::bare_ticks)
      .def("episode", &Worlds::episode);
}

}  // namespace sandpit::python
