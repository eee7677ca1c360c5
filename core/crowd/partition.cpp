#include "sandpit/core/crowd/partition.hpp"

#include <array>
#include <numeric>
#include <utility>

#include "sandpit/core/crowd/parallel.hpp"

namespace sandpit::crowd {
namespace {

constexpr int slice_size = 8192;

/// From `low` to `high`, both included, or nothing if they are the wrong way round.
struct Stretch {
  int low = 0;
  int high = -1;
};

/// The one or two parts of an axis that a stretch covers when it is wrapped. They share no bucket.
template <class BucketOf>
std::array<Stretch, 2> wrapped_parts(Stretch stretch, int period, BucketOf bucket_of) {
  const Stretch whole{0, period - 1};
  if (stretch.high - stretch.low >= whole.high) return {whole, Stretch()};
  const int low = wrapped(stretch.low, period);
  const int high = wrapped(stretch.high, period);
  if (low <= high) return {Stretch{low, high}, Stretch()};
  if (bucket_of(high) == bucket_of(low)) return {whole, Stretch()};
  return {Stretch{0, high}, Stretch{low, whole.high}};
}

/// Four values are stored as one vector, since the stores are what takes the time.
void gather(const std::int32_t* from, std::span<const int> order, std::int32_t* to) {
  std::size_t i = 0;
  for (; i + 4 <= order.size(); i += 4) {
    const std::array four{from[order[i]], from[order[i + 1]], from[order[i + 2]], from[order[i + 3]]};
    std::ranges::copy(four, to + i);
  }
  for (; i < order.size(); ++i) to[i] = from[order[i]];
}

}  // namespace

int Partition::side_for(int agent_count, Cell extent, int reach) {
  const double roomy = std::sqrt(static_cast<double>(extent.x) * extent.y / (agent_count + 4096));
  return std::max({reach, to_units(roomy), 1});
}

void Partition::sort(const Agents& agents, Cell extent, int reach) {
  side_ = side_for(agents.size(), extent, reach);
  reciprocal_ = (std::uint64_t{1} << 42) / side_ + 1;  // Exact for places and sides below 2^21.
  columns_ = column_of(extent.x * units_per_cell - 1) + 1;
  rows_ = row_of(extent.y * units_per_cell - 1) + 1;
  starts_.resize(static_cast<std::size_t>(rows_) * (columns_ + 1));
  sorted_.resize(agents.size());
  // By row and then by column: both passes share out well, and both stay in the cache, because agents that
  // were sorted a step ago are nearly in order.
  order_by_row(agents);
  parallel_for(rows_, agents.size() > slice_size ? 1 : rows_, [&](int first, int end) {
    for (int row = first; row < end; ++row) sort_row(agents, row);
  });
}

void Partition::spans_over(Cell low, Cell high, Period period, std::vector<Span>& spans) const {
  const auto across =
      wrapped_parts({low.x, high.x}, period.units().x, [this](int x) { return column_of(x); });
  const auto down = wrapped_parts({low.y, high.y}, period.units().y, [this](int y) { return row_of(y); });
  spans.clear();
  for (const Stretch ys : down) {
    if (ys.high < ys.low) continue;
    for (int row = row_of(ys.low); row <= row_of(ys.high); ++row) {
      for (const Stretch xs : across) {
        if (xs.low <= xs.high) spans.push_back(span(row, xs.low, xs.high));
      }
    }
  }
}

void Partition::order_by_row(const Agents& agents) {
  const int slices = agents.size() / slice_size + 1;
  counts_.assign(static_cast<std::size_t>(slices) * rows_, 0);
  by_row_.resize(agents.size());
  const std::int32_t* ys = agents.y.data();
  const auto each_run = [&](auto visit) {
    parallel_for(slices, 1, [&](int first, int end) {
      for (int slice = first; slice < end; ++slice) {
        int* counts = &counts_[static_cast<std::size_t>(slice) * rows_];
        const int last = std::min((slice + 1) * slice_size, agents.size());
        // Most agents are in the row of the one before, so a run of them is visited at once.
        for (int i = slice * slice_size; i < last;) {
          const int row = row_of(ys[i]);
          const int top = row * side_;
          const auto* beyond = std::find_if(ys + i + 1, ys + last, [top, side = side_](int y) {
            return static_cast<unsigned>(y - top) >= static_cast<unsigned>(side);
          });
          const Span run{i, static_cast<int>(beyond - ys)};
          visit(counts[row], run);
          i = run.end;
        }
      }
    });
  };
  each_run([](int& count, Span run) { count += run.size(); });
  row_starts_.resize(rows_ + 1);
  int total = 0;
  for (int row = 0; row < rows_; ++row) {
    row_starts_[row] = total;
    for (std::size_t at = row; at < counts_.size(); at += rows_) total += std::exchange(counts_[at], total);
  }
  row_starts_[rows_] = total;
  each_run([this](int& place, Span run) {
    const std::span places(by_row_.data() + place, run.size());
    std::iota(places.begin(), places.end(), run.first);
    place += run.size();
  });
}

void Partition::sort_row(const Agents& agents, int row) {
  const std::span<const int> members(by_row_.data() + row_starts_[row],
                                     by_row_.data() + row_starts_[row + 1]);
  int* starts = &starts_[static_cast<std::size_t>(row) * (columns_ + 1)];
  int* counts = starts + 1;
  const int columns = columns_;
  const int first = starts[0] = row_starts_[row];
  thread_local std::vector<int> buffer;
  buffer.resize(3 * members.size());
  const std::span order(buffer.data(), members.size());
  int* column = order.data() + members.size();
  int* rank = column + members.size();
  std::fill_n(counts, columns, 0);
  const int size = static_cast<int>(members.size());
  const std::int32_t* xs = agents.x.data();
  for (int line = 0; line < size; line += values_in_a_cache_line) {
    // The copying below hops about within the row, which the processor cannot foresee. Agents that were
    // sorted a step ago are near their new places, so those of the next row are fetched while this one is
    // counted.
    const int ahead = std::min(first + size + line, agents.size() - 1);
    for (const auto array : Agents::columns()) {
      __builtin_prefetch(&(agents.*array)[ahead]);
      __builtin_prefetch(&(sorted_.*array)[first + line], 1);
    }
    for (int i = line; i < std::min(line + values_in_a_cache_line, size); ++i) {
      const int own = column_of(xs[members[i]]);
      column[i] = own;
      rank[i] = counts[own]++;
    }
  }
  std::inclusive_scan(starts, starts + columns + 1, starts);
  for (std::size_t i = 0; i < members.size(); ++i) order[starts[column[i]] + rank[i] - first] = members[i];
  // An array at a time: interleaving six streams of stores takes twice as long.
  for (const auto array : Agents::columns())
    gather((agents.*array).data(), order, (sorted_.*array).data() + first);
}

}  // namespace sandpit::crowd
