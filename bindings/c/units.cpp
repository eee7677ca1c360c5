#include "bindings/c/units.hpp"

#include <cmath>

#include "bindings/c/boundary.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::c_api {

Units::Units(const sandpit_options& options)
    : cell_size_(options.cell_size == 0 ? 1 : options.cell_size),
      origin_(options.origin),
      y_sign_(options.y_is_up != 0 ? -1 : 1) {
  constexpr double largest = 1e9;
  const bool is_in_range = cell_size_ >= 1 / largest && cell_size_ <= largest;
  if (!is_in_range) throw InputError("cell_size must be from 1e-9 to 1e9, or 0");
  at_place("origin", [this] { finite_number(origin_.x + origin_.y); });
}

double Units::length_in_cells(double length) const { return finite_number(length) / cell_size_; }

Vec2 Units::vector_in_cells(sandpit_vec2 vector) const {
  const Vec2 cells{length_in_cells(vector.x), length_in_cells(vector.y) * y_sign_};
  if (std::max(std::abs(cells.x), std::abs(cells.y)) > bt::farthest_coordinate)
    throw InputError(
        cat(cells.x, ", ", cells.y, " is past the limit of ", bt::farthest_coordinate, " cells"));
  return cells;
}

Vec2 Units::direction_in_cells(sandpit_vec2 direction) const {
  const Vec2 unit = unit_or({finite_number(direction.x), finite_number(direction.y) * y_sign_});
  if (unit == Vec2()) throw InputError("a direction cannot be 0,0");
  return unit;
}

bt::Datum Units::datum_of(const sandpit_value& value) const {
  switch (value.type) {
    case SANDPIT_NOTHING: return {};
    case SANDPIT_FLAG: return value.number != 0;
    case SANDPIT_NUMBER: return finite_number(value.number);
    case SANDPIT_POINT: return point_in_cells({value.x, value.y});
    case SANDPIT_POINT_3D:
      return bt::List{{finite_number(value.x), finite_number(value.y), finite_number(value.z)}};
    case SANDPIT_TEXT: return std::string(required_text(value.text, "the value's text"));
    case SANDPIT_AGENT: return bt::datum_from(Value::Object{{"agent", finite_number(value.number)}});
    case SANDPIT_LIST:
      return bt::datum_from(
          Value::Object{{"list", io::parse_json(required_text(value.text, "the value's text"))}});
    default:
      throw InputError(
          "a value is a flag, a number, a point, a text, an agent, a list or nothing, and not of this type");
  }
}

sandpit_value Units::value_of(const bt::Datum& datum, std::string& text) const {
  switch (bt::type_of(datum)) {
    case bt::DatumType::any: return {};
    case bt::DatumType::boolean: return sandpit_of_flag(std::get<bool>(datum) ? 1 : 0);
    case bt::DatumType::number: return sandpit_of_number(std::get<double>(datum));
    case bt::DatumType::agent: return sandpit_of_agent(std::get<bt::AgentId>(datum).id);
    case bt::DatumType::point: {
      const sandpit_vec2 point = point_in_game(std::get<Vec2>(datum));
      return sandpit_of_point(point.x, point.y);
    }
    case bt::DatumType::text: text = std::get<std::string>(datum); return sandpit_of_text(text.c_str());
    case bt::DatumType::list: break;
  }
  if (const auto point = bt::as_point_3d(datum))
    return sandpit_of_point_3d((*point)[0], (*point)[1], (*point)[2]);
  text = io::json_line(std::get<bt::List>(datum).items);
  return {.type = SANDPIT_LIST, .text = text.c_str()};
}

}  // namespace sandpit::c_api
