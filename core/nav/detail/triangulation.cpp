#include "sandpit/core/nav/detail/triangulation.hpp"

#include <deque>

namespace sandpit::nav::detail {
namespace {

/// Whether `d` is strictly inside the circle through a triangle. It fits an int for sides up to 100.
bool is_in_circle(Cell a, Cell b, Cell c, Cell d) {
  const auto lifted = [d](Cell point) { return static_cast<int>(squared_distance(point, d)); };
  return lifted(a) * turn_of(d, b, c) + lifted(b) * turn_of(d, c, a) + lifted(c) * turn_of(d, a, b) > 0;
}

bool are_opposite(int one, int other) { return (one < 0 && other > 0) || (one > 0 && other < 0); }

}  // namespace

Triangulation::Triangulation(Cell size) : points_{{0, 0}, {size.x, 0}, size, {0, size.y}}, leaving_(4) {
  add_triangle(0, 1, 2);
  join(2, add_triangle(0, 2, 3));
}

void Triangulation::set_triangle(int first_edge, int a, int b, int c) {
  for (int edge = first_edge; const int point : {a, b, c}) {
    starts_[edge] = point;
    leaving_[point] = edge++;
  }
}

int Triangulation::add_triangle(int a, int b, int c) {
  const int first = edge_count();
  starts_.resize(first + 3);
  twins_.resize(first + 3, none);
  fixed_.resize(first + 3);
  set_triangle(first, a, b, c);
  return first;
}

void Triangulation::join(int edge, int other) {
  twins_[edge] = other;
  if (other != none) twins_[other] = edge;
}

/// The walk always ends in a Delaunay triangulation.
int Triangulation::locate(Cell point) const {
  for (int edge = leaving_.back();;) {
    int under = edge;
    int turn = 1;
    for (int side = 0; side < 3 && turn >= 0; ++side) {
      edge = next(edge);
      turn = turn_of(start(edge), end(edge), point);
      if (turn == 0) under = edge;
    }
    if (turn >= 0) return under;
    edge = twins_[edge];
  }
}

int Triangulation::add(Cell point) {
  const int found = locate(point);
  const bool is_on_edge = turn_of(start(found), end(found), point) == 0;
  const int across = is_on_edge ? twins_[found] : none;
  // The edges round the one or two triangles that give way to a fan.
  struct Rim {
    int from, to, twin;
  };
  std::array<Rim, 4> rims{};
  int count = 0;
  const auto add_rim = [&](int edge) { rims[count++] = {starts_[edge], starts_[next(edge)], twins_[edge]}; };
  add_rim(next(found));
  add_rim(previous(found));
  if (!is_on_edge) add_rim(found);
  if (across != none) {
    add_rim(next(across));
    add_rim(previous(across));
  }
  const int number = static_cast<int>(points_.size());
  points_.push_back(point);
  leaving_.push_back(0);
  std::array<int, 4> firsts{found / 3 * 3, across == none ? none : across / 3 * 3, none, none};
  for (int i = 0; i < count; ++i) {
    if (firsts[i] == none) firsts[i] = add_triangle(rims[i].from, rims[i].to, number);
    set_triangle(firsts[i], rims[i].from, rims[i].to, number);
    join(firsts[i], rims[i].twin);
    twins_[firsts[i] + 1] = twins_[firsts[i] + 2] = none;
    suspects_.push_back(firsts[i]);
  }
  for (int i = 0; i < count; ++i) {
    const int following = (i + 1) % count;
    if (rims[i].to == rims[following].from) join(firsts[i] + 1, firsts[following] + 2);
  }
  legalise();
  return number;
}

/// The edge from a to b, between the triangles a b c and b a d, becomes that from d to c, in its own slot.
void Triangulation::flip(int edge) {
  const int other = twins_[edge];
  const std::array outer{next(edge), previous(edge), next(other), previous(other)};  // bc, ca, ad, db
  std::array<int, 4> starts{}, twins{};
  std::array<std::uint8_t, 4> fixed{};
  for (int i = 0; i < 4; ++i) {
    starts[i] = starts_[outer[i]];
    twins[i] = twins_[outer[i]];
    fixed[i] = fixed_[outer[i]];
  }
  // Each slot takes the next edge round the quadrilateral.
  for (int i = 0; i < 4; ++i) {
    const int from = (i + 1) % 4;
    starts_[outer[i]] = starts[from];
    leaving_[starts[from]] = outer[i];
    fixed_[outer[i]] = fixed[from];
    join(outer[i], twins[from]);
  }
  starts_[edge] = starts[3];
  starts_[other] = starts[1];
}

void Triangulation::legalise() {
  while (!suspects_.empty()) {
    const int edge = suspects_.back();
    suspects_.pop_back();
    const int other = twins_[edge];
    if (other == none || fixed_[edge] != 0) continue;
    if (!is_in_circle(start(edge), end(edge), start(previous(edge)), start(previous(other)))) continue;
    flip(edge);
    suspects_.insert(suspects_.end(), {next(edge), previous(edge), next(other), previous(other)});
  }
}

template <class Visit>
void Triangulation::round(int point, Visit visit) const {
  const int first = leaving_[point];
  int edge = first;
  do {
    if (visit(edge)) return;
    edge = twins_[previous(edge)];
  } while (edge != first && edge != none);
  if (edge == first) return;
  // It is on the rim, and the rest lie the other way round.
  for (edge = first; twins_[edge] != none;) {
    edge = next(twins_[edge]);
    if (visit(edge)) return;
  }
}

int Triangulation::edge_between(int from, int to) const {
  int found = none;
  round(from, [&](int edge) {
    if (starts_[next(edge)] == to) found = edge;
    return found != none;
  });
  return found;
}

/// Flips the edges that cross it until none does (Sloan, 1993).
void Triangulation::constrain(int from, int to) {
  const auto side_of = [&](Cell point) { return turn_of(points_[from], points_[to], point); };
  std::vector<std::pair<int, int>> made;
  if (edge_between(from, to) == none) {
    int crossed = none;
    round(from, [&](int edge) {
      if (side_of(end(edge)) < 0 && side_of(start(previous(edge))) > 0) crossed = next(edge);
      return crossed != none;
    });
    std::deque<std::pair<int, int>> crossing;
    for (;;) {
      crossing.emplace_back(starts_[crossed], starts_[next(crossed)]);
      const int back = twins_[crossed];
      if (starts_[previous(back)] == to) break;
      crossed = side_of(start(previous(back))) > 0 ? next(back) : previous(back);
    }
    for (; !crossing.empty(); crossing.pop_front()) {
      const int edge = edge_between(crossing.front().first, crossing.front().second);
      const Cell near = start(previous(edge));
      const Cell far = start(previous(twins_[edge]));
      const bool is_convex = are_opposite(turn_of(near, far, start(edge)), turn_of(near, far, end(edge)));
      if (is_convex) flip(edge);
      const std::pair ends(starts_[edge], starts_[next(edge)]);
      are_opposite(side_of(start(edge)), side_of(end(edge))) ? crossing.push_back(ends)
                                                             : made.push_back(ends);
    }
  }
  const int edge = edge_between(from, to);
  fixed_[edge] = fixed_[twins_[edge]] = 1;
  for (const auto& [start_point, end_point] : made) suspects_.push_back(edge_between(start_point, end_point));
  legalise();
}

}  // namespace sandpit::nav::detail
