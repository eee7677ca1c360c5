#include "sandpit/core/crowd/detail/grid_search.hpp"

#include "sandpit/core/crowd/detail/short_agents.hpp"

namespace sandpit::crowd::detail {
namespace {

/// So many agents are shortened at a time, unless three rows hold more. They take 8 bytes each.
constexpr int agents_in_the_cache = 24'000;
/// In radii. Spread wider, the agents of a query would share few candidates.
constexpr int widest_query = 3;

Span askers_from(const Partition& partition, int row, int first, int radius) {
  const Agents::Column& xs = partition.sorted().x;
  const int farthest = xs[first] + widest_query * radius;
  const int end = first + batch_size;
  // In a crowd this nearly always holds, and the next query need not wait for a look-up.
  if (end <= partition.span(row).end && xs[end - 1] <= farthest) return {first, end};
  return {first, std::min(end, partition.span(row, xs[first], farthest).end)};
}

/// The least and the greatest. A fixed number of steps makes no branch.
std::pair<int, int> extent_of(const std::int32_t* xs, Span askers) {
  int least = xs[askers.first];
  int greatest = least;
  const int last = askers.size() - 1;
  for (int lane = 1; lane < batch_size; ++lane) {
    const int x = xs[askers.first + std::min(lane, last)];
    least = std::min(least, x);
    greatest = std::max(greatest, x);
  }
  return {least, greatest};
}

void visit_row(const GridSearch& search, int row, const ShortAgents& shortened, Strip& strip,
               std::int64_t& checks) {
  const Partition& partition = search.partition;
  const Agents& agents = partition.sorted();
  const std::int32_t* xs = agents.x.data();
  const int radius = search.reach.radius;
  const int side = partition.side();
  const Cell period = search.period.units();
  const bool is_edge_row = row == 0 || (row + 1) * side + radius > period.y;
  // Queries wait until they fill a strip: finding their candidates then overlaps, and so does steering them.
  thread_local std::vector<Query> buffer;
  std::vector<Query>& waiting = buffer;
  waiting.clear();
  const auto hand_over = [&] {
    if (waiting.empty()) return;
    shortened.sum_up(waiting, search.reach, strip);
    waiting.clear();
    search.use_strip(strip);
  };
  const Span members = partition.span(row);
  for (int first = members.first; first < members.end;) {
    const Span askers = askers_from(partition, row, first, radius);
    const auto [leftmost, rightmost] = extent_of(xs, askers);
    const int left = leftmost - radius;
    const int right = rightmost + radius;
    const Query query{askers,
                      {partition.span(row - 1, left, right), partition.span(row, left, right),
                       partition.span(row + 1, left, right)}};
    const int candidates =
        query.candidates[0].size() + query.candidates[1].size() + query.candidates[2].size();
    const bool is_close = std::max(right - left + side, 2 * side) < Known::farthest_close;
    const bool is_at_edge = search.period && (is_edge_row || left < 0 || right >= period.x);
    if (shortened.is_usable && is_close && !is_at_edge && candidates <= ShortAgents::most_candidates) {
      if (!waiting.empty() && first + batch_size - waiting.front().askers.first > Strip::capacity)
        hand_over();
      waiting.push_back(query);
    } else {
      hand_over();
      Batch batch = Batch::of(agents, query.askers);
      add_neighbours(batch, agents, query.candidates, search.reach, {.is_close = is_close});
      search.use_batch(batch);
    }
    checks += static_cast<std::int64_t>(candidates) * query.askers.size();
    first = askers.end;
  }
  hand_over();
}

}  // namespace

void GridSearch::visit_rows(Span rows, std::int64_t& checks) const {
  thread_local ShortAgents shortened;
  shortened.taken = {};
  Strip strip;
  const auto end_of_reach = [this](int row) {
    return partition.span(std::min(row + 1, partition.rows() - 1)).end;
  };
  for (int row = rows.first; row < rows.end; ++row) {
    if (end_of_reach(row) > shortened.taken.end) {
      const int first = partition.span(std::max(row - 1, 0)).first;
      shortened.take(partition.sorted(), {first, std::clamp(first + agents_in_the_cache, end_of_reach(row),
                                                            end_of_reach(rows.end - 1))});
    }
    visit_row(*this, row, shortened, strip, checks);
  }
}

}  // namespace sandpit::crowd::detail
