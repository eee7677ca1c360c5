#include "sandpit/core/bt/population.hpp"

#include <algorithm>
#include <map>

#include "sandpit/core/bt/detail/tree_edit.hpp"

namespace sandpit::bt {
namespace {

void start_over(Mind& mind, const Tree& before, const Tree& after) {
  mind.board = carried_over(mind.board, before.keys, after.keys);
  mind.nodes.assign(after.steps.size(), {});
  mind.data.clear();
  mind.leaf = -1;
  mind.errors.clear();
}

}  // namespace

const Mind* Population::find(int agent) const {
  const auto found = std::ranges::lower_bound(minds_, agent, {}, &Mind::agent);
  return found != minds_.end() && found->agent == agent ? &*found : nullptr;
}

Mind& Population::mind_of(int agent) {
  if (const Mind* mind = find(agent)) return const_cast<Mind&>(*mind);
  throw InputError(cat("there is no agent ", agent));
}

int Population::add(int tree) {
  requests_.push_back({next_agent_, tree});
  return next_agent_++;
}

void Population::settle(const Context& context) {
  // By index: an exit may make further requests.
  for (std::size_t next = 0; next < requests_.size();) {
    const Request request = requests_[next++];
    if (find(request.agent) == nullptr) {
      if (request.tree < 0 || (!minds_.empty() && request.agent < minds_.back().agent)) continue;
      minds_.emplace_back(context.forest.trees[request.tree]).agent = request.agent;
      minds_.back().tree = request.tree;
      continue;
    }
    Mind& mind = mind_of(request.agent);
    const Tree& tree = context.forest.trees[mind.tree];
    halt(tree, mind, surroundings(context));
    if (request.tree < 0) {
      removed_.push_back(request.agent);
    } else {
      start_over(mind, tree, context.forest.trees[request.tree]);
      mind.tree = request.tree;
    }
  }
  requests_.clear();
}

void Population::assign(const Context& context, int agent, int tree) {
  auto place = std::ranges::lower_bound(minds_, agent, {}, &Mind::agent);
  if (place != minds_.end() && place->agent == agent) {
    halt(context.forest.trees[place->tree], *place, surroundings(context));
    place = minds_.erase(place);
  }
  if (tree < 0) return;
  Mind& mind = *minds_.emplace(place, context.forest.trees[tree]);
  mind.agent = agent;
  mind.tree = tree;
  next_agent_ = std::max(next_agent_, agent + 1);
}

void Population::tick(const Context& context) {
  settle(context);
  const auto is_removed = [this](const Mind& mind) {
    return std::ranges::find(removed_, mind.agent) != removed_.end();
  };
  std::erase_if(minds_, is_removed);
  removed_.clear();
  const Surroundings around = surroundings(context);
  const std::size_t count = minds_.size();  // Leaves may add more.
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_removed(minds_[i])) bt::tick(context.forest.trees[minds_[i].tree], minds_[i], around);
    if (!requests_.empty()) settle(context);
  }
}

void Population::tick_one(const Context& context, std::size_t index, Random& random) {
  Surroundings around = surroundings(context);
  around.random = &random;
  bt::tick(context.forest.trees[minds_[index].tree], minds_[index], around);
}

void Population::replace(int agent, Mind mind) {
  mind.agent = agent;
  mind_of(agent) = std::move(mind);
}

void Population::halt_one(const Context& context, int agent) {
  if (const Mind* mind = find(agent))
    halt(context.forest.trees[mind->tree], mind_of(agent), surroundings(context));
}

void Population::halt_all(const Context& context) {
  for (Mind& mind : minds_) halt(context.forest.trees[mind.tree], mind, surroundings(context));
  settle(context);
}

void Population::restart(const Context& context, std::string_view tree) {
  for (Mind& mind : minds_) {
    if (context.forest.names[mind.tree] != tree) continue;
    const Tree& definition = context.forest.trees[mind.tree];
    halt(definition, mind, surroundings(context));
    start_over(mind, definition, definition);
  }
  settle(context);
}

void Population::change_forest(const Context& context, const Forest& next) {
  constexpr int gone = -1;
  std::vector<int> successors;
  for (const std::string& name : context.forest.names) {
    if (successors.size() < next.names.size() && next.names[successors.size()] == name) {
      successors.push_back(static_cast<int>(successors.size()));  // As nearly always, so there is no search.
      continue;
    }
    const auto found = std::ranges::find(next.names, name);
    successors.push_back(found != next.names.end() ? static_cast<int>(found - next.names.begin()) : gone);
  }
  std::map<int, detail::TreeEdit> edits;
  const auto edit_of = [&](int tree) -> const detail::TreeEdit& {
    return edits.try_emplace(tree, context.forest.trees[tree], next.trees[successors[tree]]).first->second;
  };
  std::map<int, detail::TreeEdit::Survivors> survivors;
  for (Mind& mind : minds_) {
    if (successors[mind.tree] == gone) {
      halt(context.forest.trees[mind.tree], mind, surroundings(context));
    } else {
      survivors[mind.agent] = edit_of(mind.tree).halt_touched(mind, surroundings(context));
    }
  }
  settle(context);  // An exit may have added or removed an agent, or switched its tree.
  std::erase_if(minds_, [&](const Mind& mind) { return successors[mind.tree] == gone; });
  for (Mind& mind : minds_) {
    edit_of(mind.tree).carry_over(mind, std::move(survivors[mind.agent]), stamp_of(context.tick));
    mind.tree = successors[mind.tree];
  }
  shared = carried_over(shared, context.forest.shared_keys, next.shared_keys);
}

void Population::force(const Forest& forest, int agent, std::string_view tree, std::string_view path,
                       Status result) {
  const int index = forest.index_of(tree);
  const std::vector<int> steps = forest.trees[index].steps_at(path);
  if (steps.empty()) throw InputError(cat(tree, " runs no node at ", quote(path)));
  if (agent >= 0 && mind_of(agent).tree != index)
    throw InputError(cat("agent ", agent, " does not run ", tree));
  for (Mind& mind : minds_) {
    if (mind.tree != index || (agent >= 0 && mind.agent != agent)) continue;
    for (const int step : steps) mind.nodes[step].forced = result;
  }
}

void Population::set_key(const Context& context, int agent, std::string_view key, const Datum& value) {
  const bool is_shared = key.starts_with('$');
  const Keys& keys = is_shared ? context.forest.shared_keys : context.forest.trees[mind_of(agent).tree].keys;
  const KeySpec& spec = *find_named("key", key, keys);
  if (spec.type != DatumType::any && type_of(value) != DatumType::any && type_of(value) != spec.type) {
    throw InputError(cat("the key ", quote(key), " holds ", datum_type_names[static_cast<int>(spec.type)]));
  }
  (is_shared ? shared : mind_of(agent).board)[&spec - keys.data()].set(value, stamp_of(context.tick));
}

void Population::fields(Archive& a) {
  a("minds", minds_);
  a("removed", removed_);
  a("next_agent", next_agent_);
  a("random", random_);
  a("shared", shared);
}

bool Population::fits(const Forest& forest) const {
  int last = -1;
  for (const Mind& mind : minds_) {
    if (mind.agent <= last || mind.tree < 0 || mind.tree >= std::ssize(forest.trees) ||
        !mind.fits(forest.trees[mind.tree]))
      return false;
    last = mind.agent;
  }
  return last < next_agent_ && next_agent_ < std::numeric_limits<int>::max() / 2 &&
         shared.size() == forest.shared_keys.size();
}

}  // namespace sandpit::bt
