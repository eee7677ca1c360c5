#include "sandpit/core/bt/mind.hpp"
#include "tests/bench/bench.hpp"

/// A guard of four states. Its leaves cost next to nothing, so that what is timed is the machine.
namespace sandpit::bench {
namespace {

using bt::Status;

enum Condition : std::uint8_t { is_hurt, is_healed, can_see, has_lost_it, has_given_up };
constexpr int state_count = 4;

/// What the leaves read and write.
struct Game {
  int agent = 0;
  int tick = 0;
  std::int64_t leaf_calls = 0;
  std::array<std::int64_t, state_count> ticks_in_state{};

  /// Each condition holds for one tick in 128, at other ticks for each agent.
  bool holds(int condition) {
    constexpr int period = 128;
    constexpr int stagger = 37;
    ++leaf_calls;
    return (tick + agent + condition * stagger) % period == 0;
  }
  void act(int state) {
    ++leaf_calls;
    ++ticks_in_state[state];
  }
};

struct Asks {
  static constexpr const char* name = "Asks";
  static constexpr const char* help = "";
  bt::In<int> which;
  void declare(bt::Ports& port) { port(which, {.name = "which", .min = 0, .max = has_given_up}); }
  Status tick(bt::Visit& v) const { return bt::status_of(v.host<Game>().holds(which.value)); }
};

struct Acts {
  static constexpr const char* name = "Acts";
  static constexpr const char* help = "";
  bt::In<int> which;
  void declare(bt::Ports& port) { port(which, {.name = "which", .min = 0, .max = state_count - 1}); }
  Status tick(bt::Visit& v) const {
    v.host<Game>().act(which.value);
    return Status::running;
  }
};

struct Way {
  Condition condition;
  int target;
};
constexpr Way from_any{is_hurt, 3};
constexpr std::array<Way, state_count> from_each{
    {{can_see, 1}, {has_lost_it, 2}, {has_given_up, 0}, {is_healed, 0}}};

bt::Node asks(int condition) { return {"Asks", "", {{"which", condition}}}; }
bt::Node acts(int state) { return {"Acts", "", {{"which", state}}}; }

bt::Node guard_machine() {
  const auto transition = [](Way way) {
    return bt::Node{"Transition", "", {{"to", cat("s", way.target)}}, {asks(way.condition)}};
  };
  bt::Node machine{"StateMachine", "", {}, {transition(from_any)}};
  for (int state = 0; state < state_count; ++state)
    machine.children.push_back({"State", cat("s", state), {}, {transition(from_each[state]), acts(state)}});
  return machine;
}

/// `think` is one agent's tick. Returns the nanoseconds for each.
template <class Think>
double time_agents(int agents, Game& game, const Think& think) {
  constexpr int ticks = 500;
  const double seconds = best_seconds(1, [&] {
    for (game.tick = 0; game.tick < ticks; ++game.tick) {
      for (game.agent = 0; game.agent < agents; ++game.agent) think();
    }
  });
  return seconds * 1e9 / ticks / agents;
}

double time_tree(const bt::Node& root, int agents, Game& game) {
  bt::Library library = bt::Library::standard();
  library.add<Asks, Acts>();
  bt::Keys none;
  const bt::Tree tree = bt::compile({root}, library, none);
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < (is_quick() ? 1 : 5); ++run) {
    std::vector<bt::Mind> minds(agents, bt::Mind(tree));
    game = {};
    best = std::min(best, time_agents(agents, game, [&] {
                      bt::tick(tree, minds[game.agent], {.tick = game.tick, .host = &game});
                    }));
  }
  return best;
}

/// The peer: a table in plain C++, which keeps only the current state.
double time_table(int agents, Game& game) {
  std::vector<int> states(agents);
  return time_agents(agents, game, [&] {
    int& state = states[game.agent];
    if (state != from_any.target && game.holds(from_any.condition)) {
      state = from_any.target;
    } else if (game.holds(from_each[state].condition)) {
      state = from_each[state].target;
    }
    game.act(state);
  });
}

}  // namespace

void machines() {
  constexpr int leaves_in_a_row = 100;
  const int agents = is_quick() ? 10 : 1000;
  Game ours;
  Game plain;
  Game bare;
  const double whole = time_tree(guard_machine(), agents, ours);
  const double table = time_table(agents, plain);
  check(ours.ticks_in_state == plain.ticks_in_state && ours.leaf_calls == plain.leaf_calls,
        "both machines do the same");
  const double row =
      time_tree({"Fallback", "", {}, std::vector(leaves_in_a_row, asks(can_see))}, agents, bare);
  const double agent_ticks = static_cast<double>(agents) * ours.tick;
  const double leaf = row * agent_ticks / static_cast<double>(bare.leaf_calls);
  const double leaves = static_cast<double>(ours.leaf_calls) / agent_ticks;
  print_table(cat(agents, " agents on a machine of four states; ", fixed_text(leaves, 1), " leaves a tick"),
              {{"Machine", "ns a tick", "Besides its leaves"},
               {"sandpit", fixed_text(whole, 1), fixed_text(whole - leaf * leaves, 1)},
               {"A table in C++, with no debugger", fixed_text(table, 1), ""}});
}

}  // namespace sandpit::bench
