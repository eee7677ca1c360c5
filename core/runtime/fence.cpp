#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/runtime/play.hpp"

// What keeps a hand-in to its own team and to the scene's limits. What its script may call is in detail/lua/.
namespace sandpit::runtime {
namespace {

std::ptrdiff_t size_of_team(const agents::Cast& cast, int team) {
  return std::ranges::count(cast.characters(), team,
                            [](const agents::Character& one) { return one.traits.team; });
}

}  // namespace

using script::the_rules;

const Play::Fences& Play::fences() {
  if (fences_) return *fences_;
  Fences& found = fences_.emplace(Fences{});
  if (!is_sandbox) return found;
  for (const std::string& tree : c.forest->names) {
    const std::optional<int> team = sim::team_of_player(tree);
    if (!team) continue;
    found.players.set(*team);
    found.player_trees[*team] = tree;
  }
  found.teams = found.players;
  if (c.scripting.scripts == nullptr) return found;
  const sim::Contest& contest = c.scripting.scripts->info.contest;
  found.hand_ins = contest.hand_ins;
  for (const sim::HandIn& hand_in : contest.hand_ins) {
    found.teams.set(hand_in.team);
    if (sim::team_of_player(hand_in.script)) found.players.set(hand_in.team);
  }
  found.has_declared_limits = !contest.limits.empty();
  if (found.has_declared_limits) found.limits = Declarer::fill<agents::Limits>(contest.limits);
  return found;
}

int Play::fence_of(const agents::Character& character) {
  const Fences& all = fences();
  if (all.teams.none()) return the_rules;
  if (all.teams[character.traits.team]) return character.traits.team;
  // The rules may have given a hand-in's tree to an agent of another team.
  const std::string& tree = c.state.role_of(character).tree;
  const auto found = std::ranges::find(all.hand_ins, tree, &sim::HandIn::tree);
  if (!tree.empty() && found != all.hand_ins.end()) return found->team;
  const std::optional<int> player = sim::team_of_player(tree);
  return player ? *player : the_rules;
}

int Play::fence_of(int agent) {
  const agents::Character* character = fences().teams.any() ? find(agent) : nullptr;
  return character != nullptr ? fence_of(*character) : the_rules;
}

bool Play::runs_hand_in(int agent) {
  const std::string_view name = tree_of(*find(agent));
  const std::span<const sim::HandIn> hand_ins = fences().hand_ins;
  return sim::team_of_player(name) || std::ranges::find(hand_ins, name, &sim::HandIn::tree) != hand_ins.end();
}

std::string_view Play::tree_of(const agents::Character& character) {
  const int team = character.traits.team;
  return has_player(team) ? fences().player_trees[team] : std::string_view(c.state.role_of(character).tree);
}

const agents::Limits* Play::limits_on(const agents::Character& character) {
  const bool is_steered_by_another =
      fences().has_declared_limits && c.state.control_of(character.id, true) != nullptr;
  return is_steered_by_another || fence_of(character) != the_rules ? &fences().limits : nullptr;
}

Team& Play::kept_for(int team) {
  std::vector<Team>& teams = c.state.teams;
  const auto found = std::ranges::find(teams, team, &Team::number);
  if (found != teams.end()) return *found;
  return teams.emplace_back(Team{.number = team, .random = Random(hash_combine(c.seed, team))});
}

bool Play::has_forfeited(int team) const {
  const Team* kept = c.state.team_numbered(team);
  return kept != nullptr && !kept->forfeit.empty();
}

void Play::forfeit(int team, const std::string& cause) {
  if (has_forfeited(team)) return;
  kept_for(team).forfeit = cause;
  print("Warning: " + sim::Forfeit{team, cause}.text());
}

script::Allowance Play::allowance_of(int team) {
  if (team == the_rules) return script::Allowance::with_agents(std::ssize(cast.characters()));
  script::Allowance allowance = script::Allowance::with_agents(size_of_team(cast, team));
  if (const Team* kept = c.state.team_numbered(team)) allowance.left -= kept->debt;
  allowance.span = "this game";
  return allowance;
}

void Play::begin_hand_ins_tick() {
  // On average a hand-in may take about 2 ms a tick, so that no slow one holds up a class.
  constexpr std::int64_t share_a_tick = 300'000;
  for (Team& team : c.state.teams) {
    const std::int64_t share =
        share_a_tick + script::Allowance::for_each_agent * size_of_team(cast, team.number);
    team.debt = std::max<std::int64_t>(team.debt - share, 0);
  }
  for (const sim::HandIn& hand_in : fences().hand_ins) {
    if (hand_in.problem) forfeit(hand_in.team, hand_in.problem->text());
  }
}

bool Play::passes_fence(const agents::Character& character, const bt::Mind& mind) {
  const int team = fence_of(character);
  if (team == the_rules) return true;
  const std::string& name = c.forest->names[mind.tree];
  const Names& common_keys = c.forest->trees[mind.tree].common_keys;
  if (!common_keys.empty() && runs_hand_in(character.id))
    forfeit(team, cat("the tree ", quote(name), " names the key ", quote(common_keys.front()),
                      ", but a hand-in may share only keys that begin with ", bt::team_prefix));
  return !has_forfeited(team);
}

void Play::limit_orders() {
  if (fences().teams.none() && !fences().has_declared_limits) return;
  for (agents::Character& character : cast.characters()) {
    const agents::Limits* limits = limits_on(character);
    if (limits == nullptr) continue;
    if (!limits->avoidance)
      character.order.ignores_others = character.order.kind == agents::Order::Kind::steer;
    if (!limits->avoidance && character.order.kind == agents::Order::Kind::go &&
        fence_of(character) != the_rules)
      forfeit(fence_of(character),
              "this scene has no routes, so go_to and GoTo are not allowed; use agent:move");
    const bool is_stopped =
        (limits->tag_stops && character.tagged_for > 0) || has_forfeited(fence_of(character));
    if (!is_stopped) continue;
    character.order.is_fresh = false;
    character.order.lasts = false;
  }
}

std::ptrdiff_t size_of_team(const agents::Cast& cast, int team) {
  return std::ranges::count(cast.characters(), team,
                            [](const agents::Character& one) { return one.traits.team; });
}

}  // namespace sandpit::runtime
