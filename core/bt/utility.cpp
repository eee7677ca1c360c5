#include "sandpit/core/bt/utility.hpp"

#include "sandpit/core/base/ticks.hpp"
#include "sandpit/core/bt/detail/utility_nodes.hpp"

namespace sandpit::bt {
namespace detail {
namespace {

std::string score_text(double score) { return fixed_text(score, 2); }

double part_score(const MindView& view, int option, const Utility::Part& part) {
  const NodeState& state = view.mind.nodes[view.child_of(option, part.child)];
  return part.consideration != nullptr ? part.consideration->score_from(state) : 0;
}

/// An option as its selector sees it.
struct OptionView {
  int step = no_step;
  double score = 0;
  int weakest = no_step;  ///< The consideration that holds it down most.
  std::string bar;        ///< Why it is ruled out. Empty if it is not.

  OptionView(const MindView& view, int option_step) : step(option_step) {
    const NodeState& state = view.mind.nodes[step];
    if ((state.flags & NodeState::tried) != 0) bar = "it has failed";
    const auto* option = view.tree.instance_at<Utility>(step);
    if (option == nullptr) return;
    score = view.get(option->weight) * (option->parts.empty() ? view.get(option->plain_score) : 1);
    double least = 1;
    for (const Utility::Part& part : option->parts) {
      const double own = part_score(view, step, part);
      score *= option->compensated(own);
      if (own < least) weakest = view.child_of(step, part.child);
      least = std::min(least, own);
    }
    const Stamp rested = view.mind.time_at(view.mind.nodes[0].visited) - state.since;
    if (state.status != Status::running && state.counter != 0 &&
        rested + 0.5 < view.get(option->cooldown) * ticks_per_second)
      bar = "it is cooling down";
    if (!option->parts.empty() && score <= 0)
      bar = least == 0 ? cat(label_of(view.tree, weakest), " scores 0") : "its weight is 0";
    const List* targets = std::get_if<List>(&view.get(option->each));
    if (option->has_targets() && (targets == nullptr || targets->items.empty())) {
      score = 0;
      bar = "it has no target";
    }
  }
};

/// The option that ran on the selector's latest tick, and did not fail; or `no_step`.
int current_option(const MindView& view, int selector) {
  const NodeState& state = view.mind.nodes[selector];
  if (state.counter >= view.tree.steps[selector].child_count) return no_step;
  const int step = view.child_of(selector, state.counter);
  const Status status = view.mind.nodes[step].status;
  return status == Status::running || status == Status::success ? step : no_step;
}

Cause why_best(const MindView& view, int selector, const OptionView& chosen) {
  std::optional<OptionView> rival;
  for (int child = 0; child < view.tree.steps[selector].child_count; ++child) {
    OptionView other(view, view.child_of(selector, child));
    if (other.step != chosen.step && other.bar.empty() && (!rival || other.score > rival->score))
      rival = std::move(other);
  }
  if (!rival) return {"every other option was ruled out", selector};
  return {cat("it scored ", score_text(chosen.score), " to ", label_of(view.tree, rival->step), "'s ",
              score_text(rival->score)),
          selector};
}

}  // namespace

Cause Utility::why(const MindView& view, int step, int child) const {
  const auto* consideration = view.tree.instance_at<Consideration>(child);
  if (consideration == nullptr) return {};
  const std::optional<double> input = input_of(view, child);
  if (!input) return {cat("It has no input yet, so it rules ", label_of(view.tree, step), " out.")};
  return {cat("Its input is ", brief_text(*input), ", which scores ",
              score_text(consideration->score_from(view.mind.nodes[child])), ".")};
}

Table Utility::table(const MindView& view, int step, int /*stage*/) const {
  const int selector = view.tree.parents[step];
  if (selector == no_step || view.mind.nodes[selector].visited == 0) return {};
  const OptionView own(view, step);
  Table made{cat(label_of(view.tree, step), " scores ", score_text(own.score),
                 own.bar.empty() ? "" : ", and is ruled out, since " + own.bar, "."),
             {"Consideration", "Input", "Score"}};
  for (const Part& part : parts) {
    const int child = view.child_of(step, part.child);
    const std::optional<double> input = input_of(view, child);
    const double score = part_score(view, step, part);
    made.rows.push_back(
        {{std::string(label_of(view.tree, child)), input ? brief_text(*input) : "none", score_text(score)},
         score == 0 ? Table::Standing::out : Table::Standing::plain,
         child});
  }
  const List* targets = std::get_if<List>(&view.get(each));
  const NodeData* data = view.mind.data_of(step);
  if (targets == nullptr || data == nullptr || data->lists.size() != 1 ||
      data->lists[0].size() != targets->items.size())
    return made;
  for (std::size_t i = 0; i < targets->items.size(); ++i) {
    const Datum target = datum_from(targets->items[i]);
    const bool is_chosen =
        view.mind.nodes[step].status == Status::running && target == view.entry(into.slot).value;
    made.rows.push_back({{"For " + view.text_of(target), "", score_text(data->lists[0][i])},
                         is_chosen ? Table::Standing::chosen : Table::Standing::plain});
  }
  return made;
}

Cause UtilitySelector::why(const MindView& view, int step, int child) const {
  const OptionView option(view, child);
  const int current = current_option(view, step);
  if (view.tree.instance_at<Utility>(child) == nullptr) return {};
  if (child == current && choice == Choice::weighted)
    return {cat("it was drawn with a score of ", score_text(option.score)), step};
  if (child == current) return why_best(view, step, option);
  if (!option.bar.empty())
    return {option.bar, option.score <= 0 && option.weakest != no_step ? option.weakest : child};
  if (current == no_step) return {};

  const OptionView rival(view, current);
  const std::string_view rival_name = label_of(view.tree, current);
  if (choice == Choice::weighted) return {cat(rival_name, " was drawn"), current};
  const std::string own =
      cat("it scores ", score_text(option.score),
          option.weakest != no_step ? cat(", held down by ", label_of(view.tree, option.weakest)) : "");
  const double to_beat = favoured(rival.score, view.get(inertia));
  if (option.score > to_beat) return {cat(rival_name, " keeps its turn for now, although ", own), current};
  return {cat(own, ", and ", rival_name, " scores ", score_text(rival.score),
              option.score > rival.score ? cat(", or ", score_text(to_beat), " with inertia") : ""),
          child};
}

Table UtilitySelector::table(const MindView& view, int step, int /*stage*/) const {
  if (view.mind.nodes[step].visited == 0) return {};
  const int current = current_option(view, step);
  Table made{"It runs no option.", {"Option", "Score", "Held down by"}};
  if (current != no_step) {
    const double to_beat = favoured(OptionView(view, current).score, view.get(inertia));
    made.summary = cat(
        "It has chosen ", label_of(view.tree, current),
        choice == Choice::best ? cat(". The score to beat is ", score_text(to_beat), ".") : " by a draw.");
  }
  for (int child = 0; child < std::ssize(options); ++child) {
    const OptionView option(view, view.child_of(step, child));
    const std::string weakest(option.weakest != no_step ? label_of(view.tree, option.weakest) : "");
    const bool is_vetoed = option.score <= 0 && option.bar.starts_with(weakest) && !weakest.empty();
    made.rows.push_back({{std::string(label_of(view.tree, option.step)), score_text(option.score),
                          option.bar.empty() || is_vetoed ? weakest : option.bar},
                         option.step == current ? Table::Standing::chosen
                         : option.bar.empty()   ? Table::Standing::plain
                                                : Table::Standing::out,
                         option.step});
  }
  return made;
}

}  // namespace detail

std::optional<double> input_of(const MindView& view, int step) {
  if (view.tree.instance_at<detail::Consideration>(step) == nullptr) return std::nullopt;
  return detail::Consideration::kept_input(view.mind.nodes[step]);
}

std::optional<double> score_of(const MindView& view, int step) {
  if (view.tree.instance_at<detail::Utility>(step) == nullptr) return std::nullopt;
  return detail::OptionView(view, step).score;
}

}  // namespace sandpit::bt
