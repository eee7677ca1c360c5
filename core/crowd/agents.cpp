#include "sandpit/core/crowd/agents.hpp"

namespace sandpit::crowd {
namespace {

constexpr int telling_decimals = 4;  // Enough to tell two units apart.

std::string place_text(const void* units) {
  return fixed_text(position_of(*static_cast<const std::int32_t*>(units), 0).x, telling_decimals);
}

std::string speed_text(const void* units) {
  return fixed_text(*static_cast<const std::int32_t*>(units) / double{units_per_cell}, telling_decimals);
}

}  // namespace
namespace {

constexpr int id_limit = 1 << 30;

}  // namespace

int Agents::index_of(int agent_id) const {
  const auto found = std::ranges::find(id, agent_id);
  return found == id.end() ? -1 : static_cast<int>(found - id.begin());
}

void Agents::add(Vec2 at, Vec2 cells_a_second, int with_tag) {
  const int i = size();
  for (Column* column : {&x, &y, &vx, &vy}) column->push_back(0);
  id.push_back(next_id);
  tag.push_back(with_tag);
  next_id = (next_id + 1) % id_limit;
  set_position(i, at);
  set_velocity(i, cells_a_second);
}

void Agents::resize(int count) {
  for (const auto column : columns()) (this->*column).resize(count);
}

void Agents::fields(Archive& a) {
  a.described("x", x, place_text);
  a.described("y", y, place_text);
  a.described("vx", vx, speed_text);
  a.described("vy", vy, speed_text);
  a("id", id);
  a("tag", tag);
  a("next_id", next_id);
}

bool Agents::is_sound() const {
  const auto within = [this](const Column& column, int low, int high) {
    return column.size() == x.size() &&
           std::ranges::all_of(column, [=](int v) { return v >= low && v <= high; });
  };
  const int fastest = to_units(top_speed);
  return x.size() <= max_agents && y.size() == x.size() && within(vx, -fastest, fastest) &&
         within(vy, -fastest, fastest) && within(id, 0, id_limit) &&
         within(tag, 0, std::numeric_limits<int>::max()) && next_id >= 0 && next_id < id_limit;
}

}  // namespace sandpit::crowd
