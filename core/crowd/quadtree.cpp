#include "sandpit/core/crowd/quadtree.hpp"

#include "sandpit/core/crowd/detail/huddle.hpp"

namespace sandpit::crowd {
namespace {

using Box = Quadtree::Box;

constexpr int group_size = 112;
constexpr int smallest_cell = 4;  // In units. Agents in one place can never be split.
constexpr Box nothing{1 << 29, 1 << 29, -(1 << 29), -(1 << 29)};

Box joined(Box a, Box b) {
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

std::array<Box, 4> quarters(Box cell) {
  const int x = (cell.left + cell.right + 1) / 2;
  const int y = (cell.top + cell.bottom + 1) / 2;
  return {{{cell.left, cell.top, x - 1, y - 1},
           {x, cell.top, cell.right, y - 1},
           {cell.left, y, x - 1, cell.bottom},
           {x, y, cell.right, cell.bottom}}};
}

std::int64_t squared(std::int64_t x, std::int64_t y) { return x * x + y * y; }

int positive(int value) { return value & ~(value >> 31); }

std::int64_t nearest_squared(Box a, Box b) {
  return squared(positive(std::max(a.left - b.right, b.left - a.right)),
                 positive(std::max(a.top - b.bottom, b.top - a.bottom)));
}

std::int64_t farthest_squared(Box a, Box b) {
  return squared(std::max(a.right - b.left, b.right - a.left), std::max(a.bottom - b.top, b.bottom - a.top));
}

/// With no branch, because the answers are as good as random. Returns where the others start.
template <class Item, class Test>
int move_to_front(std::vector<Item>& items, Span span, Test goes_first) {
  int front = span.first;
  for (int i = span.first; i < span.end; ++i) {
    const Item item = items[i];
    items[i] = items[front];
    items[front] = item;
    front += static_cast<int>(goes_first(item));
  }
  return front;
}

void add_to(Quadtree::Node& total, const Quadtree::Node& part) {
  total.x += part.x;
  total.y += part.y;
  total.vx += part.vx;
  total.vy += part.vy;
}

/// Joins spans that follow each other, in place.
std::span<const Span> merged(std::span<Span> spans) {
  std::size_t count = 0;
  Span run{0, -1};
  for (const Span span : spans) {
    const bool continues = span.first == run.end;
    run = {continues ? run.first : span.first, span.end};
    count += static_cast<std::size_t>(!continues);
    spans[count - 1] = run;
  }
  return spans.first(count);
}

}  // namespace

/// What becomes of each node, for one batch. The lists are longer than what they hold.
struct Quadtree::Verdicts {
  std::vector<int> queue;
  std::vector<int> whole;     ///< Within everyone's reach, and in nobody's personal space.
  std::vector<Span> pushing;  ///< To be tested one by one.
  std::vector<Span> aloof;    ///< The same, but in nobody's personal space.
  std::array<int, 4> counts{};
  bool is_close = true;

  void reserve(std::size_t size) {
    if (queue.size() >= size) return;
    queue.resize(size);
    whole.resize(size);
    pushing.resize(size);
    aloof.resize(size);
  }
};

void Quadtree::build(const Agents& agents, Cell extent, int leaf_capacity) {
  whole_ = {0, 0, extent.x * units_per_cell - 1, extent.y * units_per_cell - 1};
  leaf_capacity_ = leaf_capacity;
  items_.resize(agents.size());
  for (int i = 0; i < agents.size(); ++i) items_[i] = {agents.x[i], agents.y[i], i};
  for (Agents::Column* column : {&ordered_.x, &ordered_.y, &ordered_.vx, &ordered_.vy})
    column->resize(agents.size() + detail::Huddle::overrun);
  int fastest = 0;
  for (int i = 0; i < agents.size(); ++i) fastest |= std::abs(agents.vx[i]) | std::abs(agents.vy[i]);
  has_short_velocities_ = fastest <= std::numeric_limits<std::int16_t>::max();
  nodes_.assign(1, {nothing, {0, agents.size()}});
  groups_.clear();
  split(0, whole_, agents, false);
}

void Quadtree::fill_leaf(Node& leaf, const Agents& agents) {
  for (int i = leaf.agents.first; i < leaf.agents.end; ++i) {
    const Item& item = items_[i];
    leaf.x += ordered_.x[i] = item.x;
    leaf.y += ordered_.y[i] = item.y;
    leaf.vx += ordered_.vx[i] = agents.vx[item.index];
    leaf.vy += ordered_.vy[i] = agents.vy[item.index];
    leaf.tight = joined(leaf.tight, {item.x, item.y, item.x, item.y});
  }
}

void Quadtree::split(int node, Box cell, const Agents& agents, bool grouped) {
  const Span span = nodes_[node].agents;
  const bool is_leaf = span.size() <= leaf_capacity_ ||
                       std::max(cell.right - cell.left, cell.bottom - cell.top) < smallest_cell;
  if (!grouped && (is_leaf || span.size() <= group_size)) {
    groups_.push_back(span);
    grouped = true;
  }
  if (is_leaf) return fill_leaf(nodes_[node], agents);

  const std::array<Box, 4> parts = quarters(cell);
  const auto is_left = [x = parts[3].left](const Item& item) { return item.x < x; };
  const int middle = move_to_front(items_, span, [y = parts[3].top](const Item& item) { return item.y < y; });
  const std::array edges{span.first, move_to_front(items_, {span.first, middle}, is_left), middle,
                         move_to_front(items_, {middle, span.end}, is_left), span.end};
  const int first = nodes_[node].children = static_cast<int>(nodes_.size());
  for (int i = 0; i < 4; ++i) nodes_.push_back({nothing, {edges[i], edges[i + 1]}});
  for (int i = 0; i < 4; ++i) {
    split(first + i, parts[i], agents, grouped);
    nodes_[node].tight = joined(nodes_[node].tight, nodes_[first + i].tight);
    add_to(nodes_[node], nodes_[first + i]);
  }
}

/// Breadth first, and with no branch on a node's fate, which a processor cannot guess: each node is written
/// to every list, and only the right one grows.
void Quadtree::classify(Box around, const Reach& reach, Verdicts& out) const {
  const std::int64_t outer = squared(reach.radius, 0);
  const std::int64_t inner = squared(reach.personal, 0);
  int queued = 1, whole = 0, pushing = 0, aloof = 0;
  std::int64_t farthest_tested = 0;
  out.reserve(64);
  out.queue[0] = 0;
  for (int next = 0; next < queued;) {
    const int level_end = queued;
    out.reserve(level_end + 4 * (level_end - next + 1));
    for (; next < level_end; ++next) {
      const int index = out.queue[next];
      const Node& node = nodes_[index];
      const std::int64_t nearest = nearest_squared(node.tight, around);
      const std::int64_t farthest = farthest_squared(node.tight, around);
      const int is_aloof = static_cast<int>(nearest >= inner);
      const int is_whole = static_cast<int>(farthest < outer) & is_aloof;
      const int is_cut = static_cast<int>(nearest < outer) & ~is_whole;
      const int opens = is_cut & static_cast<int>(node.children != 0) & static_cast<int>(farthest >= inner);
      const int is_tested = is_cut & ~opens;
      const int children = node.children;
      out.whole[whole] = index;
      out.pushing[pushing] = out.aloof[aloof] = node.agents;
      for (int child = 0; child < 4; ++child) out.queue[queued + child] = children + child;
      queued += 4 * opens;
      whole += is_whole;
      pushing += is_tested & ~is_aloof;
      aloof += is_tested & is_aloof;
      farthest_tested = std::max(farthest_tested, farthest * is_tested);
    }
  }
  out.counts = {queued, whole, pushing, aloof};
  out.is_close = farthest_tested < squared(Known::farthest_close, 0);
}

Box Quadtree::box_round(Span places) const {
  Box around = nothing;
  for (int i = places.first; i < places.end; ++i)
    around = joined(around, {ordered_.x[i], ordered_.y[i], ordered_.x[i], ordered_.y[i]});
  return around;
}

/// Its span gives only the count.
Quadtree::Node Quadtree::sum_of_wholes(const Verdicts& verdicts) const {
  Node whole;
  for (const int node : std::span(verdicts.whole).first(verdicts.counts[1])) {
    add_to(whole, nodes_[node]);
    whole.agents.end += nodes_[node].agents.size();
  }
  return whole;
}

Batch Quadtree::begin_batch(Span places, const Node& whole) const {
  Batch batch = Batch::of(ordered_, places);
  const std::int64_t count = whole.agents.size();
  for (int lane = 0; lane < batch_size; ++lane) {
    batch.index[lane] = items_[batch.index[lane]].index;
    batch.sums[Batch::count][lane] = count;
    batch.sums[Batch::offset_x][lane] = whole.x - count * batch.x[lane];
    batch.sums[Batch::offset_y][lane] = whole.y - count * batch.y[lane];
    batch.sums[Batch::velocity_x][lane] = whole.vx;
    batch.sums[Batch::velocity_y][lane] = whole.vy;
  }
  return batch;
}

void Quadtree::visit_group(Span group, const Reach& reach, const std::function<void(const Batch&)>& use,
                           std::int64_t& checks) const {
  using detail::Huddle;
  const auto each_batch = [&](const auto& sum_up) {
    for (int first = group.first; first < group.end; first += batch_size)
      use(sum_up(Span{first, std::min(first + batch_size, group.end)}));
  };
  const auto on_its_own = [&](Span places) { return neighbours_of(places, reach, checks); };
  if (group.size() == 0) return;
  const Box around = box_round(group);
  const int width = std::max(around.right - around.left, around.bottom - around.top);
  if (!has_short_velocities_ || width > Huddle::widest) return each_batch(on_its_own);

  thread_local Verdicts verdicts;
  classify(around, reach, verdicts);
  const auto [visited, wholes, pushing, aloof] = verdicts.counts;
  std::copy_n(verdicts.aloof.begin(), aloof, verdicts.pushing.begin() + pushing);
  const auto spans = merged(std::span(verdicts.pushing).first(pushing + aloof));
  int candidates = 0;
  for (const Span span : spans) candidates += span.size();
  if (candidates > Huddle::most_candidates) return each_batch(on_its_own);

  thread_local Huddle huddle;
  huddle.gather(ordered_, spans, around, reach);
  checks += visited + candidates + std::int64_t{2} * (huddle.rim.count + huddle.close.count) * group.size();
  const Node whole = sum_of_wholes(verdicts);
  each_batch([&](Span places) {
    Batch batch = begin_batch(places, whole);
    huddle.add_to(batch, reach);
    return batch;
  });
}

Batch Quadtree::neighbours_of(Span places, const Reach& reach, std::int64_t& checks) const {
  thread_local Verdicts verdicts;
  classify(box_round(places), reach, verdicts);
  const auto [visited, wholes, pushing, aloof] = verdicts.counts;
  Batch batch = begin_batch(places, sum_of_wholes(verdicts));
  checks += visited;
  for (const bool is_aloof : {false, true}) {
    const auto spans = merged(is_aloof ? std::span(verdicts.aloof).first(aloof)
                                       : std::span(verdicts.pushing).first(pushing));
    for (const Span span : spans) checks += static_cast<std::int64_t>(span.size()) * batch.size;
    add_neighbours(batch, ordered_, spans, reach, {verdicts.is_close, is_aloof});
  }
  return batch;
}

std::vector<Bounds> Quadtree::splits() const {
  std::vector<Bounds> cells;
  std::vector<std::pair<int, Box>> open{{0, whole_}};
  while (!nodes_.empty() && !open.empty()) {
    const auto [node, cell] = open.back();
    open.pop_back();
    if (nodes_[node].children == 0) continue;
    cells.push_back({position_of(cell.left, cell.top), position_of(cell.right + 1, cell.bottom + 1)});
    for (int child = nodes_[node].children; const Box& part : quarters(cell))
      open.emplace_back(child++, part);
  }
  return cells;
}

}  // namespace sandpit::crowd
