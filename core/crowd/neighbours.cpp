#include "sandpit/core/crowd/neighbours.hpp"

#include <atomic>
#include <numeric>

#include "sandpit/core/crowd/detail/grid_search.hpp"
#include "sandpit/core/crowd/parallel.hpp"

namespace sandpit::crowd {

void Neighbours::visit_all_pairs(int batch_number, const Reach& reach, const Use& use,
                                 std::int64_t& checks) const {
  const Span all{0, sorted().size()};
  const int first = batch_number * batch_size;
  Batch batch = Batch::of(sorted(), {first, std::min(first + batch_size, all.end)});
  add_neighbours(batch, sorted(), {&all, 1}, reach);
  checks += static_cast<std::int64_t>(all.size()) * batch.size;
  use(batch);
}

Batch Neighbours::across_edges(Batch batch, Period period, const Reach& reach, Structure structure,
                               std::int64_t& checks) const {
  const Cell low{std::ranges::min(batch.x) - reach.radius, std::ranges::min(batch.y) - reach.radius};
  const Cell high{std::ranges::max(batch.x) + reach.radius, std::ranges::max(batch.y) + reach.radius};
  if (low.x >= 0 && low.y >= 0 && high.x < period.units().x && high.y < period.units().y) return batch;
  thread_local std::vector<Span> near;
  if (structure == Structure::brute) {
    near.assign(1, {0, sorted().size()});
  } else {
    partition_.spans_over(low, high, period, near);
  }
  // Not added to: in a narrow world, a neighbour that is already counted may be nearer the other way round.
  batch.sums = {};
  add_neighbours(batch, sorted(), near, reach, {.period = period});
  for (const Span span : near) checks += static_cast<std::int64_t>(span.size()) * batch.size;
  return batch;
}

Census Neighbours::visit(const Agents& agents, Cell extent, const Reach& reach, const Search& search,
                         const Use& use) {
  return visit_within(extent, {}, agents, reach, search, use, {});
}

Census Neighbours::visit_on(const Ground& ground, const Agents& agents, const Reach& reach,
                            const Search& search, const Use& use, const UseStrip& use_strip) {
  return visit_within(ground.size(), ground.period(), agents, reach, search, use, use_strip);
}

Census Neighbours::visit_within(Cell extent, Period period, const Agents& agents, const Reach& reach,
                                const Search& search, const Use& use, const UseStrip& use_strip) {
  constexpr int agents_worth_sharing = 2000;
  partition_.sort(agents, extent, reach.radius);
  int shares = (sorted().size() + batch_size - 1) / batch_size;
  if (search.structure == Structure::grid) shares = partition_.rows();
  if (search.structure == Structure::quadtree) {
    quadtree_.build(sorted(), extent, search.leaf_capacity);
    shares = static_cast<int>(quadtree_.groups().size());
  }
  std::atomic<std::int64_t> neighbours = 0;
  std::atomic<std::int64_t> checks = 0;
  parallel_for(shares, sorted().size() > agents_worth_sharing ? 1 : shares, [&](int first, int end) {
    Census own;
    const Use count_and_use = [&](const Batch& batch) {
      for (int lane = 0; lane < batch.size; ++lane) own.neighbours += batch.sums[Batch::count][lane] - 1;
      if (use) use(batch);
    };
    const Use wrap_and_use = [&](const Batch& batch) {
      count_and_use(across_edges(batch, period, reach, search.structure, own.checks));
    };
    const Use& finish = period ? wrap_and_use : count_and_use;
    const UseStrip finish_strip = [&](const Strip& strip) {
      const Span places = strip.places;
      own.neighbours += std::reduce(strip.sums[Batch::count].begin(),
                                    strip.sums[Batch::count].begin() + places.size(), -places.size());
      if (use_strip) return use_strip(strip);
      for (int i = places.first; use && i < places.end; i += batch_size)
        use(strip.batch(sorted(), {i, std::min(i + batch_size, places.end)}));
    };
    switch (search.structure) {
      case Structure::brute:
        for (int share = first; share < end; ++share) visit_all_pairs(share, reach, finish, own.checks);
        break;
      case Structure::grid:
        detail::GridSearch{partition_, reach, period, finish, finish_strip}.visit_rows({first, end},
                                                                                       own.checks);
        break;
      case Structure::quadtree:
        for (int share = first; share < end; ++share)
          quadtree_.visit_group(quadtree_.groups()[share], reach, finish, own.checks);
        break;
    }
    neighbours += own.neighbours;
    checks += own.checks;
  });
  return {neighbours, checks};
}

}  // namespace sandpit::crowd
