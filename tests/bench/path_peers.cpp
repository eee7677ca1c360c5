#include "tests/bench/path_peers.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <libtcod/path.h>

#include <numbers>
#include <queue>

namespace sandpit::bench {
namespace {

constexpr double unreached = std::numeric_limits<double>::infinity();

double octile(Cell a, Cell b) {
  const int across = std::abs(a.x - b.x);
  const int down = std::abs(a.y - b.y);
  return std::max(across, down) + std::min(across, down) * (std::numbers::sqrt2 - 1);
}

struct FlatMap {
  int width;
  int height;
  std::vector<Terrain> cells;

  explicit FlatMap(const Map& map) : width(map.width()), height(map.height()), cells(map.cells()) {}
  int index(Cell cell) const { return cell.y * width + cell.x; }
  bool is_open(Cell c) const {
    return c.x >= 0 && c.y >= 0 && c.x < width && c.y < height && cells[index(c)] != wall;
  }
  bool can_step(Cell from, Cell to) const {
    return is_open(to) && is_open({from.x, to.y}) && is_open({to.x, from.y});
  }
};

struct Textbook {
  FlatMap map;
  std::vector<double> g = std::vector<double>(map.cells.size(), unreached);
  std::vector<int> parent = std::vector<int>(map.cells.size());
  std::vector<char> closed = std::vector<char>(map.cells.size());
  std::vector<int> touched;
  std::vector<int> path;

  double operator()(Cell start, Cell goal) {
    for (const int index : touched) {
      g[index] = unreached;
      closed[index] = 0;
    }
    touched = {map.index(start)};
    std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open;
    g[map.index(start)] = 0;
    open.emplace(0, map.index(start));
    while (open.top().second != map.index(goal)) {
      const int index = open.top().second;
      open.pop();
      if (std::exchange(closed[index], 1) != 0) continue;
      const Cell cell{index % map.width, index / map.width};
      for (int d = 0; d < 8; ++d) {
        const Cell next = cell + directions[d];
        const double cost = g[index] + (d % 2 == 0 ? 1 : std::numbers::sqrt2);
        if (!map.can_step(cell, next) || cost >= g[map.index(next)] - 1e-9) continue;
        touched.push_back(map.index(next));
        g[map.index(next)] = cost;
        parent[map.index(next)] = index;
        open.emplace(cost + octile(next, goal), map.index(next));
      }
    }
    for (path = {map.index(goal)}; path.back() != map.index(start);) path.push_back(parent[path.back()]);
    return g[map.index(goal)];
  }
};

/// At its best: a compact graph of the open cells, no initialisation, only touched vertices reset, and whole
/// number costs, so that rounding never reopens a vertex.
class BoostSearch {
  using Cost = std::int64_t;
  using Vertex = std::uint32_t;
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                   boost::no_property, Vertex, Vertex>;
  static constexpr Cost straight = 543'339'720'000;
  static constexpr Cost diagonal = 768'398'401'000;
  static constexpr Cost infinite = std::numeric_limits<Cost>::max() / 2;

  struct Arrived {};
  struct Visitor : boost::default_astar_visitor {
    Vertex goal;
    std::vector<Vertex>* touched;
    void discover_vertex(Vertex vertex, const Graph& /*graph*/) const { touched->push_back(vertex); }
    void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
      if (vertex == goal) throw Arrived();  // The library's only way to stop.
    }
  };

 public:
  BoostSearch(const Map& source, bool break_ties)
      : map_(source), vertex_of_(map_.cells.size()), nudge_(break_ties ? 500 : 0) {
    for (int i = 0; i < std::ssize(map_.cells); ++i) {
      vertex_of_[i] = cells_.size();
      if (map_.cells[i] != wall) cells_.push_back({i % map_.width, i / map_.width});
    }
    std::vector<std::pair<Vertex, Vertex>> edges;
    for (const Cell cell : cells_) {
      for (int d = 0; d < 8; ++d) {
        if (!map_.can_step(cell, cell + directions[d])) continue;
        edges.emplace_back(vertex(cell), vertex(cell + directions[d]));
        weights_.push_back(d % 2 == 0 ? straight : diagonal);
      }
    }
    graph_ = Graph(boost::edges_are_sorted, edges.begin(), edges.end(), cells_.size());
    g_.assign(cells_.size(), infinite);
    f_ = g_;
    parent_.resize(cells_.size());
    colour_.assign(cells_.size(), boost::white_color);
  }

  double operator()(Cell start, Cell goal) {
    for (const Vertex v : touched_) {
      g_[v] = f_[v] = infinite;
      colour_[v] = boost::white_color;
    }
    touched_.clear();
    const auto heuristic = [&](Vertex v) {
      const Cost across = std::abs(cells_[v].x - goal.x);
      const Cost down = std::abs(cells_[v].y - goal.y);
      return std::max(across, down) * (straight + nudge_) + std::min(across, down) * (diagonal - straight);
    };
    g_[vertex(start)] = 0;
    f_[vertex(start)] = heuristic(vertex(start));
    try {
      boost::astar_search_no_init(
          graph_, vertex(start), heuristic, Visitor{{}, vertex(goal), &touched_}, parent_.data(), f_.data(),
          g_.data(), boost::make_iterator_property_map(weights_.data(), get(boost::edge_index, graph_)),
          colour_.data(), get(boost::vertex_index, graph_), std::less<>(), std::plus<>(), infinite, Cost{0});
    } catch (const Arrived&) {
      for (path_ = {vertex(goal)}; path_.back() != vertex(start);) path_.push_back(parent_[path_.back()]);
    }
    return static_cast<double>(g_[vertex(goal)]) / straight;
  }

 private:
  Vertex vertex(Cell cell) const { return vertex_of_[map_.index(cell)]; }

  FlatMap map_;
  std::vector<Vertex> vertex_of_;
  Cost nudge_;
  std::vector<Cell> cells_;
  Graph graph_;
  std::vector<Cost> weights_, g_, f_;
  std::vector<Vertex> parent_, touched_, path_;
  std::vector<boost::default_color_type> colour_;
};

}  // namespace

Search textbook_search(const Map& map) { return Textbook{FlatMap(map)}; }

Search boost_search(const Map& map, bool break_ties) { return BoostSearch(map, break_ties); }

Search libtcod_search(const Map& map) {
  // Its own map type would cut corners, so it gets the rule as a callback.
  auto flat = std::make_shared<FlatMap>(map);
  const auto step_cost = [](int x, int y, int to_x, int to_y, void* data) {
    return static_cast<FlatMap*>(data)->can_step({x, y}, {to_x, to_y}) ? 1.0F : 0.0F;
  };
  const std::shared_ptr<TCOD_Path> path(
      TCOD_path_new_using_function(map.width(), map.height(), step_cost, flat.get(),
                                   std::numbers::sqrt2_v<float>),
      TCOD_path_delete);
  return [flat, path](Cell start, Cell goal) {
    TCOD_path_compute(path.get(), start.x, start.y, goal.x, goal.y);
    double cost = 0;
    for (Cell next; TCOD_path_walk(path.get(), &next.x, &next.y, false); start = next)
      cost += octile(start, next);
    return cost;
  };
}

}  // namespace sandpit::bench
