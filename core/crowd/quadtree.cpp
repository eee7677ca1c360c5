#include "sandpit/core/crowd/quadtree.hpp"

namespace sandpit::crowd {
namespace {

using Box = Quadtree::Box;

constexpr int group_size = 64;
constexpr int smallest_cell = 4;  // In units. Agents in one place can never be split.
constexpr Box nothing{std::numeric_limits<int>::max(), std::numeric_limits<int>::max(), -1, -1};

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

std::int64_t nearest_squared(Box a, Box b) {
  return squared(std::max({a.left - b.right, b.left - a.right, 0}),
                 std::max({a.top - b.bottom, b.top - a.bottom, 0}));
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

}  // namespace

void Quadtree::build(const Agents& agents, Cell extent, int leaf_capacity) {
  whole_ = {0, 0, extent.x * units_per_cell - 1, extent.y * units_per_cell - 1};
  leaf_capacity_ = leaf_capacity;
  items_.resize(agents.size());
  for (int i = 0; i < agents.size(); ++i) items_[i] = {agents.x[i], agents.y[i], i};
  for (Agents::Column* column : {&ordered_.x, &ordered_.y, &ordered_.vx, &ordered_.vy})
    column->resize(agents.size());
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

Batch Quadtree::neighbours_of(Span places, const Reach& reach, std::vector<Span>& buffer,
                              std::int64_t& checks) const {
  Batch batch = Batch::of(ordered_, places);
  Box around = nothing;
  for (int lane = 0; lane < batch_size; ++lane) {
    around = joined(around, {batch.x[lane], batch.y[lane], batch.x[lane], batch.y[lane]});
    batch.index[lane] = items_[batch.index[lane]].index;
  }
  const std::int64_t outer = squared(reach.radius, 0);
  const std::int64_t inner = squared(reach.personal, 0);
  Node whole;  // The nodes that every agent of the batch has wholly within reach, and none within its
               // personal space.
  std::int64_t whole_count = 0;
  buffer.clear();
  std::array<int, 96> stack;  // Three for each level, of at most 21.
  stack[0] = 0;
  for (int depth = 1; depth > 0; ++checks) {
    const Node& node = nodes_[stack[--depth]];
    const std::int64_t nearest = nearest_squared(node.tight, around);
    if (nearest >= outer) continue;
    const std::int64_t farthest = farthest_squared(node.tight, around);
    if (farthest < outer && nearest >= inner) {
      add_to(whole, node);
      whole_count += node.agents.size();
    } else if (node.children != 0 && farthest >= inner) {
      for (int child = node.children + 3; child >= node.children; --child) {
        stack[depth] = child;
        depth += static_cast<int>(nodes_[child].agents.size() > 0);
      }
    } else {
      checks += static_cast<std::int64_t>(node.agents.size()) * batch.size;
      if (buffer.empty() || buffer.back().end != node.agents.first) buffer.push_back(node.agents);
      buffer.back().end = node.agents.end;
    }
  }
  for (int lane = 0; lane < batch_size; ++lane) {
    batch.sums[Batch::count][lane] = whole_count;
    batch.sums[Batch::offset_x][lane] = whole.x - whole_count * batch.x[lane];
    batch.sums[Batch::offset_y][lane] = whole.y - whole_count * batch.y[lane];
    batch.sums[Batch::velocity_x][lane] = whole.vx;
    batch.sums[Batch::velocity_y][lane] = whole.vy;
  }
  add_neighbours(batch, ordered_, buffer, reach);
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
