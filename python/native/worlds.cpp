#include <atomic>

#include "python/native/scene.hpp"
#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/crowd/parallel.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/episode.hpp"
#include "sandpit/core/lab/experiment.hpp"
#include "sandpit/core/sim/archives.hpp"
#include "scenes/scenes.hpp"

namespace sandpit::python {
namespace {

/// When a world whose episode has ended starts the next.
enum class Renewal : std::uint8_t { never, next_step, same_step };

/// By world and agent, and for observations by number too.
using Observations = ArrayIn<float, 3>;
using Actions = ArrayIn<const std::int64_t, 2>;
using Rewards = ArrayIn<double, 2>;
using Controls = ArrayIn<const float, 3>;
using Flags = ArrayIn<bool, 2>;

/// What a step gives.
struct Results {
  Observations observations;
  Rewards rewards;
  Flags terminated;
  Flags truncated;
  Flags playing;           ///< Who is to act next.
  ArrayIn<bool, 1> ended;  ///< By world.
  /// Under `same_step`, those that an episode ends with.
  Observations last_observations;
};

/// All that the worlds are made from, but for their scenes.
struct Settings {
  Names agents;
  int period = 1;
  sim::Tick ticks = 0;
  int count = 1;
  Renewal renewal = Renewal::never;
  std::int64_t most_steps = 0;  ///< Of an episode.
  sim::TaskOptions options;

  explicit Settings(const Value& given) {
    constexpr int most_worlds = 1 << 20;
    constexpr int most_places = 4096;
    for (const Value& name : given.at("agents").as_array()) agents.push_back(name.as_text());
    period = static_cast<int>(given.integer_at("period", 1, sim::Network::longest_period));
    ticks = given.integer_at("ticks", 1, sim::max_tick);
    count = static_cast<int>(given.integer_at("num_envs", 1, most_worlds));
    renewal = static_cast<Renewal>(given.integer_at("renewal", 0, 2));
    const auto has = [&given](const char* key) { return !given.at(key).is_null(); };
    most_steps =
        has("max_episode_steps") ? given.integer_at("max_episode_steps", 1, sim::max_seed) : sim::max_seed;
    options.open_places = static_cast<int>(given.integer_at("open_places", 0, most_places));
    if (has("team")) options.team = static_cast<int>(given.integer_at("team", 0, bt::team_count - 1));
    if (has("generate"))
      options.maps =
          given.read("generate", [](const Value& text) { return lab::parse_generator(text.as_text()); });
  }
};

/// Many episodes, which step together on all cores. Each draws one of the tasks, which differ only in their
/// scenes.
class Worlds {
 public:
  Worlds(const Draft& draft, const std::string& settings)
      : settings_(io::parse_json(settings)), tasks_{task_of(draft.document)} {
    slots_.reserve(settings_.count);
    for (int i = 0; i < settings_.count; ++i)
      slots_.push_back({tasks_.front(), sim::Episode(task()), Random(i)});
  }

  std::string describe() const { return io::json_line(task().info->describe()); }

  /// For the episodes that begin from now on.
  void set_scenes(const std::vector<Draft>& drafts) {
    std::vector<SharedTask> tasks;
    for (const Draft& draft : drafts) {
      const sim::Task& next = *tasks.emplace_back(task_of(draft.document));
      if (next.observation_size != task().observation_size || next.action_count != task().action_count)
        throw InputError("that would change what an agent observes or can do; make a new environment");
    }
    if (tasks.empty()) throw InputError("give at least one");
    turnstile_.pass([&] { tasks_ = std::move(tasks); });
  }

  /// A world with no seed draws one. One that is not `chosen` is only observed.
  void reset(const std::vector<std::optional<std::int64_t>>& seeds, const std::vector<bool>& chosen,
             const Observations& observations, const Flags& playing) {
    check_shape(observations, playing);
    if (seeds.size() != slots_.size() || chosen.size() != slots_.size())
      throw InputError("give one seed for each world");
    for (const auto& seed : seeds)
      at_place("seed", [&seed] { Value(seed.value_or(0)).as_integer(0, sim::max_seed); });
    for_each_world([&](Slot& slot, std::size_t world) {
      if (seeds[world] && chosen[world]) slot.seeds = Random(*seeds[world]);
      if (chosen[world]) renew(slot, seeds[world]);
      show(slot, part_of(observations, world), part_of(playing, world));
    });
  }

  void step(const Actions& actions, const Results& results) {
    check_shape(actions);
    for (const std::int64_t action : std::span(actions.data(), actions.size())) {
      if (action < 0 || action >= task().action_count)
        throw InputError(cat("an action is from 0 to ", task().action_count - 1, ", not ", action));
    }
    step_with(results, [&actions](Slot& slot, std::size_t world) {
      const std::span<const std::int64_t> own = part_of(actions, world);
      slot.actions.assign(own.begin(), own.end());
    });
  }

  /// Each agent has a velocity, and then a number for each button, which is pressed if that is above a half.
  void steer(const Controls& controls, const Results& results) {
    const std::size_t size = 2 + task().action_count - sim::move_count;
    if (controls.shape(0) != slots_.size() || controls.shape(1) != task().places() ||
        controls.shape(2) != size)
      throw InputError(cat("an action is ", size, " numbers"));
    if (!std::ranges::all_of(std::span(controls.data(), controls.size()),
                             [](float one) { return std::isfinite(one); }))
      throw InputError("an action has a number that is not finite");
    step_with(results, [&](Slot& slot, std::size_t world) {
      slot.actions.clear();
      slot.presses.assign(task().places(), 0);
      for (std::size_t place = 0; place < task().places(); ++place) {
        slot.actions.push_back(sim::steering_action({controls(world, place, 0), controls(world, place, 1)}));
        for (std::size_t button = 0; button + 2 < size; ++button) {
          if (controls(world, place, button + 2) > 0.5) slot.presses[place] |= std::uint64_t{1} << button;
        }
      }
    });
  }

  std::string name_at(std::size_t world, std::size_t place) {
    return turnstile_.pass([&] { return begun(slots_.at(world)).name_at(place); });
  }

  /// As JSON: the scenes, and each world's log.
  std::string save() {
    return turnstile_.pass([&] {
      std::vector<SharedTask> tasks = tasks_;
      Value::Array slots;
      for (Slot& slot : slots_)
        slots.push_back(sim::save_fields([&](Archive& a) { slot_fields(a, slot, tasks); }));
      Value::Array scenes;
      for (const SharedTask& one : tasks) scenes.push_back(sim::scene_value(one->start));
      return io::json_line(
          Value::Object{{"scenes", scenes}, {"drawn_from", std::ssize(tasks_)}, {"slots", slots}});
    });
  }

  /// Plays each world to where it was.
  void load(const std::string& text) {
    const Value saved = io::parse_json(text);
    std::vector<SharedTask> tasks;
    Warnings given_before;
    for (const Value& scene : saved.at("scenes").as_array())
      tasks.push_back(task_of(sim::read_scene(scene, scenes::catalog(), given_before)));
    tasks_.assign(tasks.begin(), tasks.begin() + saved.integer_at("drawn_from", 1, std::ssize(tasks)));
    for_each_world([&](Slot& slot, std::size_t world) {
      sim::load_fields(saved.at("slots").as_array().at(world),
                       [&](Archive& a) { slot_fields(a, slot, tasks); });
    });
  }

  /// The peer in the benchmark: the same worlds and actions, with no observation, reward or log, and no call
  /// between the steps. Returns the ticks that it ran.
  std::int64_t bare_ticks(const ArrayIn<const int, 2>& actions_by_world) {
    std::atomic<std::int64_t> total = 0;
    for_each_world([&](Slot& slot, std::size_t world) {
      sim::Scratch& scratch = slot.episode.scratch();
      std::unique_ptr<sim::World> bare = begun(slot).world().clone();
      const sim::Learner agent = *find_named("agent", task().agents[0], bare->learners(scratch));
      int held = -1;
      for (const int action : part_of(actions_by_world, world)) {
        if (std::exchange(held, action) != action) bare->act(agent, action, scratch);
        for (int tick = 0; tick < task().period; ++tick) bare->step(scratch);
        // A world whose game is over has nothing to do, and would flatter the rate.
        if (!bare->feedback(agent.id, scratch).is_done && bare->tick() < task().longest) continue;
        renew(slot, std::nullopt);
        bare = slot.episode.world().clone();
        held = -1;
      }
      total += static_cast<std::int64_t>(actions_by_world.shape(1)) * task().period;
    });
    return total;
  }

  Draft episode(std::size_t world, bool previous) {
    return turnstile_.pass([&] {
      Slot& slot = slots_.at(world);
      if (!previous) return Draft{begun(slot).document()};
      if (!slot.previous_task) throw InputError(cat("world ", world, " is in its first episode"));
      return Draft{slot.previous.document(*slot.previous_task)};
    });
  }

 private:
  using SharedTask = std::shared_ptr<const sim::Task>;

  struct Slot {
    SharedTask task;
    sim::Episode episode;
    Random seeds;
    std::int64_t steps = 0;
    bool has_ended = false;
    SharedTask previous_task;  ///< Null in its first episode.
    sim::Episode::Log previous;

    std::vector<int> actions;
    std::vector<std::uint64_t> presses;
    std::vector<sim::Episode::Outcome> outcomes;
  };

  const sim::Task& task() const { return *tasks_.front(); }
  SharedTask task_of(const sim::Document& scene) const {
    return std::make_shared<const sim::Task>(scene, settings_.agents, settings_.period, settings_.ticks,
                                             settings_.options);
  }

  /// A task is saved as its place in `tasks`, to which it is added if need be.
  static void task_field(Archive& a, Archive::Name name, SharedTask& task, std::vector<SharedTask>& tasks) {
    if (!a.has(name, task != nullptr)) return;
    std::int64_t place = std::ranges::find(tasks, task) - tasks.begin();
    if (!a.is_loading() && place == std::ssize(tasks)) tasks.push_back(task);
    a(name, place);
    task = tasks.at(place);
  }

  static void slot_fields(Archive& a, Slot& slot, std::vector<SharedTask>& tasks) {
    task_field(a, "task", slot.task, tasks);
    task_field(a, "previous_task", slot.previous_task, tasks);
    a("previous", slot.previous);
    a("seeds", slot.seeds);
    a("steps", slot.steps);
    a("has_ended", slot.has_ended);
    if (a.is_loading()) slot.episode = sim::Episode(*slot.task);
    if (!a.has("log", slot.episode.has_begun())) return;
    sim::Episode::Log log = slot.episode.log();
    a("log", log);
    if (a.is_loading()) slot.episode.replay(log);
  }

  static void show(Slot& slot, std::span<float> observations, std::span<bool> playing) {
    begun(slot).observe(observations);
    for (std::size_t place = 0; place < playing.size(); ++place)
      playing[place] = slot.episode.is_playing(place);
  }

  /// `read_actions` fills a slot's `actions` and `presses`.
  template <class Reader>
  void step_with(const Results& results, const Reader& read_actions) {
    check_shape(results.observations, results.rewards, results.terminated, results.truncated, results.playing,
                results.last_observations);
    if (results.ended.size() != slots_.size()) throw InputError("expected a flag for each world");
    for_each_world([&](Slot& slot, std::size_t world) {
      read_actions(slot, world);
      play(slot);
      results.ended(world) = slot.has_ended;
      for (std::size_t place = 0; place < slot.outcomes.size(); ++place) {
        const sim::Episode::Outcome& outcome = slot.outcomes[place];
        results.rewards(world, place) = outcome.reward;
        results.terminated(world, place) = outcome.is_done;
        results.truncated(world, place) = slot.has_ended && !outcome.is_done && is_cut_off(slot);
      }
      if (slot.has_ended && settings_.renewal == Renewal::same_step) {
        slot.episode.observe(part_of(results.last_observations, world));
        renew(slot, std::nullopt);
      }
      show(slot, part_of(results.observations, world), part_of(results.playing, world));
    });
  }

  bool is_cut_off(const Slot& slot) const {
    return slot.episode.is_out_of_time() || slot.steps >= settings_.most_steps;
  }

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
      return array.shape(0) == slots_.size() && array.shape(1) == task().places() &&
             (array.ndim() == 2 || std::cmp_equal(array.shape(2), task().observation_size));
    };
    if (!(fits(arrays) && ...))
      throw InputError(
          cat("expected one for each of ", slots_.size(), " worlds and ", task().places(), " agents"));
  }

  void renew(Slot& slot, std::optional<std::int64_t> seed) const {
    // Drawn seeds are large, so that the small ones with which a policy is tested stay unseen.
    constexpr std::uint64_t least_drawn = std::uint64_t{1} << 32;
    if (slot.episode.has_begun()) {
      slot.previous = slot.episode.log();
      slot.previous_task = slot.task;
    }
    slot.has_ended = false;
    slot.steps = 0;
    const std::uint64_t chosen =
        seed ? *seed : least_drawn + slot.seeds.next() % (sim::max_seed - least_drawn);
    slot.task = tasks_[Random(chosen).next() % tasks_.size()];
    slot.episode.restart(chosen, *slot.task);
  }

  void play(Slot& slot) const {
    slot.outcomes.assign(task().places(), {});
    if (slot.has_ended && settings_.renewal == Renewal::next_step) return renew(slot, std::nullopt);
    if (slot.has_ended) throw InputError("the episode has ended; call reset");
    begun(slot).step(slot.actions, slot.outcomes, slot.presses);
    ++slot.steps;
    slot.has_ended = slot.episode.is_over() || is_cut_off(slot);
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

  const Settings settings_;
  std::vector<SharedTask> tasks_;
  std::vector<Slot> slots_;
  Turnstile turnstile_;
};

}  // namespace

void bind_worlds(nb::module_& module) {
  const auto out = [](const char* name) { return nb::arg(name).noconvert(); };
  nb::class_<Results>(module, "Results")
      .def(nb::init<Observations, Rewards, Flags, Flags, Flags, ArrayIn<bool, 1>, Observations>(),
           out("observations"), out("rewards"), out("terminated"), out("truncated"), out("playing"),
           out("ended"), out("last_observations"));
  nb::class_<Worlds>(module, "Worlds")
      .def(nb::init<const Draft&, const std::string&>())
      .def("describe", &Worlds::describe)
      .def("set_scenes", &Worlds::set_scenes)
      .def("reset", &Worlds::reset, nb::arg("seeds"), nb::arg("chosen"), out("observations"), out("playing"))
      .def("step", &Worlds::step)
      .def("steer", &Worlds::steer)
      .def("name_at", &Worlds::name_at)
      .def("save", &Worlds::save)
      .def("load", &Worlds::load)
      .def("bare_ticks", &Worlds::bare_ticks)
      .def("episode", &Worlds::episode);
}

}  // namespace sandpit::python
