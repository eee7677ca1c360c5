#include "sandpit/core/bt/detail/utility_nodes.hpp"

#include <bit>

namespace sandpit::bt::detail {
namespace {

constexpr double highest_score = 1e9;

ParamSpec time_spec(const char* name, const char* help) {
  return {.name = name, .help = help, .min = 0, .max = 1e7, .unit = "s", .logarithmic = true};
}

double score_of_input(const Curve& curve, std::optional<double> input, Status forced) {
  if (forced != Status::idle) return forced == Status::success ? 1 : 0;
  return input ? curve.score_of(*input) : 0;
}

}  // namespace

void Consideration::declare(Ports& port) {
  port(input, {.name = "input",
               .help = "The value to score. It is an expression, such as hunger or distance(target)."});
  curve.declare(port);
}

void Consideration::check() const {
  if (curve.from == curve.to)
    throw InputError(cat("from and to are both ", curve.to, ", so the curve is not finite"));
  curve.check();
}

// The counter is 1 while the timer holds an input, as the bits of a float.
SANDPIT_ALWAYS_INLINE double Consideration::score(const Visit& v) const {
  NodeState& state = v.state();
  double read = 0;
  state.flags = 0;
  const bool is_read = v.attempt([&] {
    read = v.get(input);
    return Status::success;
  }) == Status::success &&
                       !std::isnan(read);
  constexpr double largest = std::numeric_limits<float>::max();
  state.counter = is_read ? 1 : 0;
  state.since = is_read ? std::bit_cast<Stamp>(static_cast<float>(std::clamp(read, -largest, largest))) : 0;
  return score_of_input(curve, is_read ? std::optional(read) : std::nullopt, state.forced);
}

std::optional<double> Consideration::kept_input(const NodeState& state) {
  const auto input = std::bit_cast<float>(state.since);
  return state.counter == 1 && std::isfinite(input) ? std::optional<double>(input) : std::nullopt;
}

double Consideration::score_from(const NodeState& state) const {
  return score_of_input(curve, kept_input(state), state.forced);
}

void Utility::declare(Ports& port) {
  port(plain_score, {.name = "score",
                     .help = "The score of an option that has no Considerations. It is usually a {key}.",
                     .min = -highest_score,
                     .max = highest_score,
                     .logarithmic = true});
  port(weight, {.name = "weight",
                .help = "The option's score is multiplied by this number.",
                .min = 0,
                .max = 1000,
                .logarithmic = true});
  port(least_time, time_spec("least_time",
                             "After this option starts, a better option cannot interrupt it for this long."));
  port(cooldown,
       time_spec("cooldown", "After this option finishes or is halted, it cannot be chosen for this long."));
  port(each, {.name = "each",
              .help = "A list of targets, such as {seen}. The option is scored once for each target, and "
                      "takes the target with the best score."});
  if (has_targets()) into.default_name = "target";
  port(into, {.name = "into",
              .help = "The key that holds each target while it is scored, and afterwards the best target. If "
                      "this is empty, the key is called target."});
}

void Utility::check() const {
  if (has_targets() && !each.slot && type_of(each.value) != DatumType::list)
    throw InputError(R"(each: expected a list such as ["field", "inn"], or a {key} that holds one)");
}

void Utility::link(const Children& children) {
  for (int child = 0; child < children.size(); ++child) {
    if (children.is<Consideration>(child)) {
      parts.push_back({child, children.as<Consideration>(child)});
    } else {
      body = child;
    }
  }
  const auto bodies = children.size() - std::ssize(parts);
  if (bodies != 1)
    throw InputError(cat("Utility needs exactly one child besides its Considerations, but has ", bodies));
  if (parts.empty()) return;
  if (plain_score.slot || plain_score.value != 0)
    throw InputError("score: its Considerations give its score; to scale that, use weight");
  make_up_ = 1 - 1 / static_cast<double>(parts.size());
}

Status Utility::tick(Visit& v) const {
  v.state().counter = 1;
  v.state().since = v.time();
  return v.run(body);
}

double Utility::score_once(const Visit& v) const {
  double product = parts.empty() ? v.get(plain_score) : 1;
  for (const Part& part : parts)
    product *=
        part.consideration != nullptr ? compensated(part.consideration->score(v.visit_of(part.child))) : 0;
  return product * v.get(weight);
}

Utility::Rating Utility::rate(const Visit& v, double inertia) const {
  return has_targets() ? rate_targets(v, inertia) : Rating{favoured(score_once(v), inertia)};
}

// Its data is the score of each target.
Utility::Rating Utility::rate_targets(const Visit& v, double inertia) const {
  std::vector<std::vector<double>>& lists = v.data().lists;
  lists.resize(1);
  lists[0].clear();
  const List* held = std::get_if<List>(&v.get(each));
  if (held == nullptr) return {};
  const Value::Array targets = held->items;  // A copy, since `into` may be that very key.
  Entry& entry = v.entry(into.slot);
  const Entry before = entry;
  Rating best;
  bool is_current_allowed = false;
  for (int target = 0; target < std::ssize(targets); ++target) {
    entry.value = datum_from(targets[target]);
    lists[0].push_back(score_once(v));
    const bool is_current = entry.value == before.value;
    const double score = favoured(lists[0].back(), is_current ? inertia : 1);
    is_current_allowed = is_current_allowed || (is_current && (score > 0 || parts.empty()));
    if (best.target == no_target || score > best.score) best = {score, target};
  }
  if (best.target != no_target && best.target + 1 < std::ssize(targets)) {
    entry.value = datum_from(targets[best.target]);
    score_once(v);  // So that its considerations show the best one's inputs.
  }
  entry = before;
  best.has_lost_target = !is_current_allowed;
  return best;
}

bool Utility::aim_at(const Visit& v, int target) const {
  if (target == no_target) return false;
  const Datum chosen = datum_from(std::get<List>(v.get(each)).items[target]);
  if (chosen == v.read(into.slot)) return false;
  const bool is_written = v.write(into.slot, chosen);
  if (!is_written) v.fail("into: that key holds another type than the list does");
  return is_written;
}

void UtilitySelector::declare(Ports& port) {
  port(reactive,
       {.name = "reactive",
        .help = "If on, the scores are compared on every tick, and a better option halts the running one."});
  port(inertia, {.name = "inertia",
                 .help = "The score of the current option is multiplied by this number, so that the agent "
                         "does not flip between options with similar scores.",
                 .min = 1,
                 .max = 100,
                 .logarithmic = true});
  port(choice, {.name = "choose",
                .help = "With best, the highest score wins. With weighted, an option is drawn at random in "
                        "proportion to its score, and is kept until it finishes or is ruled out.",
                .choices = {"best", "weighted"}});
}

void UtilitySelector::link(const Children& children) {
  for (int child = 0; child < children.size(); ++child) options.push_back(children.as<Utility>(child));
}

std::optional<Utility::Rating> UtilitySelector::rate(const Visit& v, int child) const {
  const Utility* option = options[child];
  if (option == nullptr) return is_untried(v, child) ? std::optional(Utility::Rating()) : std::nullopt;
  const Visit own = v.visit_of(child);
  const Status status = own.state().status;
  // One that succeeds at once is still the current option, or it would have no inertia at all.
  const bool is_current =
      child == v.state().counter && (status == Status::running || status == Status::success);
  const Utility::Rating rating = option->rate(own, is_current && choice == Choice::best ? v.get(inertia) : 1);
  const bool is_cooling =
      status != Status::running && own.state().counter != 0 && !own.has_passed(own.get(option->cooldown));
  const bool is_vetoed = (!option->parts.empty() && rating.score <= 0) ||
                         (option->has_targets() && rating.target == Utility::no_target);
  if (is_vetoed || is_cooling || !is_untried(v, child)) return std::nullopt;
  return rating;
}

UtilitySelector::Pick UtilitySelector::pick(const Visit& v) const {
  const int running = running_child(v);
  const bool draws = choice == Choice::weighted;
  const bool is_held =
      running >= 0 &&
      (draws || (options[running] != nullptr && !v.has_passed(v.get(options[running]->least_time))));
  Pick best;
  Pick drawn;
  bool keeps_running = false;
  double total = 0;
  for (int child = 0; child < v.child_count(); ++child) {
    const std::optional<Utility::Rating> rating = rate(v, child);
    if (!rating) continue;
    keeps_running = keeps_running || (child == running && is_held && !rating->has_lost_target);
    const bool wins_tie = child == running && rating->score == best.rating.score;
    if (best.child < 0 || rating->score > best.rating.score || wins_tie) best = {child, *rating};
    if (!draws || rating->score <= 0) continue;
    total += rating->score;
    if (v.random().unit() * total < rating->score) drawn = {child, *rating};
  }
  if (keeps_running) return {running};
  return drawn.child >= 0 ? drawn : best;
}

Status UtilitySelector::tick(Visit& v) const {
  return try_chosen(v, [&] {
    const int running = running_child(v);
    if (running >= 0 && !v.get(reactive)) return running;
    const Pick chosen = pick(v);
    if (chosen.child < 0) return chosen.child;
    const Utility* option = options[chosen.child];
    // The old option is halted last, so that nothing that it does on the way out changes the list.
    const bool has_new_target =
        option != nullptr && option->aim_at(v.visit_of(chosen.child), chosen.rating.target);
    if (has_new_target) v.stop(chosen.child);
    if (!v.is_running(chosen.child)) v.state().since = v.time();
    return chosen.child;
  });
}

void add_utility_nodes(Library& library) { library.add<UtilitySelector, Utility, Consideration>(); }

}  // namespace sandpit::bt::detail
