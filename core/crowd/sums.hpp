#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "sandpit/core/crowd/partition.hpp"

namespace sandpit::crowd {

/// Agents are handled eight at a time, one in each vector lane, against one candidate after another. That
/// leaves no sum across lanes and no ragged tail.
inline constexpr int batch_size = 8;
template <class T>
using Lanes = std::array<T, batch_size>;

/// How far agents notice each other, in units.
struct Reach {
  static constexpr double longest = 8;  ///< In cells. It keeps the sums within their integers.

  /// In cells; `personal_share` is the part of the radius within which agents push each other away.
  Reach(double radius_in_cells, double personal_share)
      : radius(std::clamp(to_units(radius_in_cells), 1, to_units(longest))),
        personal(static_cast<int>(radius * std::clamp(personal_share, 0.0, 1.0))),
        shift(std::max(static_cast<int>(std::bit_width(static_cast<unsigned>(personal * personal))) - 8, 0)) {
  }

  int radius;  ///< A neighbour is nearer than this.
  int personal;
  int shift;

  /// From about 200 for an agent in the same place, to 0 at the personal radius.
  int push_weight(int squared_distance) const {
    return std::max(personal * personal - squared_distance, 0) >> shift;
  }
};

/// What each agent of a batch knows of its neighbours, itself included. All are exact.
struct Batch {
  enum Sum : std::uint8_t { count, offset_x, offset_y, velocity_x, velocity_y, push_x, push_y, sum_count };

  int size = 0;
  Lanes<int> index{};  ///< Lanes past `size` repeat the last.
  Lanes<std::int32_t> x{}, y{};
  /// An offset runs to the neighbour, and a push is an offset times its `push_weight`.
  std::array<Lanes<std::int64_t>, sum_count> sums{};

  /// Of the agents at `places` in `agents`, with empty sums.
  static Batch of(const Agents& agents, Span places) {
    Batch batch;
    batch.size = places.size();
    for (int lane = 0; lane < batch_size; ++lane)
      batch.index[lane] = std::min(places.first + lane, places.end - 1);
    const auto gather = [&](const Agents::Column& column, Lanes<std::int32_t>& lanes) {
      if (batch.size == batch_size) {
        std::memcpy(lanes.data(), &column[places.first], sizeof lanes);
      } else {
        for (int lane = 0; lane < batch_size; ++lane) lanes[lane] = column[batch.index[lane]];
      }
    };
    gather(agents.x, batch.x);
    gather(agents.y, batch.y);
    return batch;
  }
};

/// The same sums for many agents that follow each other, where they are known to fit 32 bits.
struct Strip {
  static constexpr int capacity = 32 * batch_size;

  Span places;
  std::array<std::array<std::int32_t, capacity>, Batch::sum_count> sums{};

  /// Of up to `batch_size` of its places.
  Batch batch(const Agents& agents, Span part) const {
    Batch cut = Batch::of(agents, part);
    for (int sum = 0; sum < Batch::sum_count; ++sum) {
      for (int lane = 0; lane < batch_size; ++lane)
        cut.sums[sum][lane] = sums[sum][cut.index[lane] - places.first];
    }
    return cut;
  }
};

/// What a search may know of its candidates, which saves work on each.
struct Known {
  bool is_close = false;  ///< None is more than `farthest_close` from an agent of the batch, on either axis.
  bool is_aloof = false;  ///< None is in the personal space of one.
  Period period;          ///< With one, offsets are taken the short way round, and the rest is not used.

  static constexpr int farthest_close = 32767;  ///< Two squares of it fit 32 bits.
};

/// Adds those of the candidates in `spans` that are within reach.
void add_neighbours(Batch& batch, const Agents& candidates, std::span<const Span> spans, const Reach& reach,
                    Known known = {});

}  // namespace sandpit::crowd
