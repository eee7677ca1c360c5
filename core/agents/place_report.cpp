#include "sandpit/core/agents/place_query.hpp"

// A kept report is the count of criteria, the winner and the runner-up; then the two's marks for each
// criterion; and then x, y, score and fate for each place.
namespace sandpit::agents {
namespace {

constexpr std::size_t report_head = 3;
constexpr std::size_t numbers_a_row = 4;

std::string mark_text(const PlaceReport::Mark& mark) {
  return cat(brief_text(mark.value), mark.points != 0 ? "\n+" + fixed_text(mark.points, 2) : "");
}

}  // namespace

void PlaceReport::keep(const bt::Visit& visit) const {
  std::vector<float> numbers(report_head + numbers_a_row * (winners_marks.size() + places.size()));
  float* next = numbers.data();
  const auto add = [&next](auto... some) { ((*next++ = static_cast<float>(some)), ...); };
  const auto bounded = [](double value) { return std::clamp(value, -1e30, 1e30); };
  add(winners_marks.size(), winner, runner_up);
  for (std::size_t i = 0; i < winners_marks.size(); ++i)
    add(bounded(winners_marks[i].value), winners_marks[i].points, bounded(runner_ups_marks[i].value),
        runner_ups_marks[i].points);
  for (const Place& place : places) add(place.at.x, place.at.y, place.score, place.fate);
  bt::NodeData& data = visit.data();
  data.reported = visit.now();
  data.report = std::make_shared<const std::vector<float>>(std::move(numbers));
}

std::optional<PlaceReport> PlaceReport::of(const bt::NodeData* data) {
  if (data == nullptr || !data->report || data->report->size() % numbers_a_row != report_head)
    return std::nullopt;
  const std::vector<float>& numbers = *data->report;
  const auto whole = [](float number, int least, int most) {
    return static_cast<int>(std::clamp<double>(number, least, most));
  };
  const auto rows = static_cast<int>(numbers.size() / numbers_a_row);
  const int criteria = whole(numbers[0], 0, rows);
  PlaceReport report{.winner = whole(numbers[1], none, rows - criteria - 1),
                     .runner_up = whole(numbers[2], none, rows - criteria - 1)};
  const Bounds world = Bounds().grown(bt::farthest_coordinate);
  for (int i = 0; i < rows; ++i) {
    const float* row = &numbers[report_head + i * numbers_a_row];
    if (i < criteria) {
      report.winners_marks.push_back({row[0], row[1]});
      report.runner_ups_marks.push_back({row[2], row[3]});
    } else {
      report.places.push_back(
          {world.clamp({row[0], row[1]}), row[2], whole(row[3], unreachable, criteria - 1)});
    }
  }
  return report;
}

bt::Table PlaceReport::table(const Names& names, std::span<const int> steps) const {
  const auto count_of = [this](int fate) { return std::ranges::count(places, fate, &Place::fate); };
  bt::Table made{.columns = {"Test", "Winner", "Next", "Drops"}};
  if (winner == none) {
    made.summary = places.empty() ? "There was no place to choose from."
                                  : cat("All ", places.size(), " places were dropped.");
  } else {
    made.summary =
        cat("Of ", places.size(), " places, ", count_of(kept), " were left. It chose (",
            brief_text(places[winner].at.x), ", ", brief_text(places[winner].at.y), "), which scored ",
            fixed_text(places[winner].score, 2),
            runner_up != none ? cat(" against ", fixed_text(places[runner_up].score, 2), ".") : ".");
  }
  for (std::size_t i = 0; i < std::min(names.size(), winners_marks.size()); ++i) {
    made.rows.push_back(
        {{names[i], winner != none ? mark_text(winners_marks[i]) : "",
          runner_up != none ? mark_text(runner_ups_marks[i]) : "", cat(count_of(static_cast<int>(i)))},
         bt::Table::Standing::plain,
         i < steps.size() ? steps[i] : bt::no_step});
  }
  for (const auto& [fate, name] : {std::pair(taken, "A friend has it"), std::pair(unreachable, "No route")}) {
    if (count_of(fate) > 0) made.rows.push_back({{name, "", "", cat(count_of(fate))}});
  }
  return made;
}

}  // namespace sandpit::agents
