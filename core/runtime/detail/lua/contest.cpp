#include "sandpit/core/runtime/detail/lua/members.hpp"

// What the rules declare about the code that is handed in.
namespace sandpit::runtime::lua {
namespace {

using script::Program;

int read_team(const Value& table) {
  return static_cast<int>(table.integer_at("team", 0, agents::team_count - 1));
}

void declare_hand_in(Call& call) {
  std::vector<sim::HandIn>& hand_ins = Program::being_declared(call).contest.hand_ins;
  const Value table = script::read_table(call, {"team", "script", "tree"});
  const auto name_at = [&table](const char* key) {
    return table.find(key) != nullptr ? table.text_at(key) : "";
  };
  const sim::HandIn declared{read_team(table), name_at("script"), name_at("tree")};
  if (declared.script.empty() && declared.tree.empty()) throw InputError("name a script, a tree or both");
  if (call.host<Program>().has_loaded(declared.script))
    throw InputError(
        cat("the script ", quote(declared.script), " has loaded already; it must come after this one"));
  for (const sim::HandIn& other : hand_ins) {
    if (other.team == declared.team) throw InputError(cat("team ", other.team, " has a hand-in already"));
    if (!other.script.empty() && other.script == declared.script)
      throw InputError("that script is a hand-in already");
  }
  hand_ins.push_back(declared);
}

void declare_limits(Call& call) {
  static const ParamSpecs specs = Declarer::specs_of<agents::Limits>();
  ParamValues& limits = Program::being_declared(call).contest.limits;
  if (limits.empty()) limits = defaults_of(specs);
  Warnings none;
  read_params(specs, script::read_table(call, names_of(specs)), limits, none);
}

void declare_game(Call& call) {
  constexpr int longest_seconds = 3600;
  sim::Contest& contest = Program::being_declared(call).contest;
  const Value table = script::read_table(call, {"sides", "seconds"});
  contest.ticks = table.integer_at("seconds", 1, longest_seconds) * sim::ticks_per_second;
  contest.sides.clear();
  table.read("sides", [&contest](const Value& sides) {
    for (const Value& side : sides.as_array())
      contest.sides.push_back({read_team(side), side.text_at("score")});
    if (contest.sides.size() != 2 || contest.sides[0].team == contest.sides[1].team)
      throw InputError("expected two, of different teams");
  });
}

}  // namespace

Members contest_members() {
  using script::of_sandpit;
  return {{of_sandpit, "hand_in", "fun(hand_in: {team: integer, script?: string, tree?: string})",
           "Marks a script, a tree or both as a student's hand-in, which controls only that team and knows "
           "only what the team senses. The hand-in's script must come after this script.",
           declare_hand_in},
          {of_sandpit, "limits",
           "fun(limits: {tag_reach?: number, tag_seconds?: number, tag_stops?: boolean, attack_damage?: "
           "number, attack_reach?: number, "
           "attack_every?: number, loudness?: number, avoidance?: boolean})",
           "Sets the limits on what hand-ins, learners and human players can do. A limit that is left out "
           "takes the default of the matching node's parameter.",
           declare_limits},
          {of_sandpit, "game", "fun(game: {seconds: integer, sides: {team: integer, score: string}[]})",
           "Makes the scene a two-sided game for sandpit tournament. Each side names a metric as its score, "
           "and the higher score at the end wins.",
           declare_game}};
}

}  // namespace sandpit::runtime::lua
