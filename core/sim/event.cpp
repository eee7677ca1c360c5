#include "sandpit/core/sim/event.hpp"

namespace sandpit::sim {

Value Event::to_value() const {
  Value::Object object{{"tick", tick}, {"type", spec->name}};
  for (std::size_t i = 0; i < values.size(); ++i) object.emplace_back(spec->fields[i].name, values[i]);
  return object;
}

std::string Event::summary() const {
  std::string text = spec->name;
  for (std::size_t i = 0; i < values.size() && i < 2; ++i) {
    const bool is_bulk =
        spec->fields[i].type == ParamType::cells || values[i].is_object() || (spec->is_code && i > 0);
    if (is_bulk) break;
    const bool point = spec->fields[i].type == ParamType::point;
    text += " " + (point ? plain_text(value_of(cell_at(point_from(values[i])))) : plain_text(values[i]));
  }
  return text;
}

}  // namespace sandpit::sim
