#include "sandpit/core/bt/blackboard.hpp"

#include <algorithm>

#include "sandpit/core/base/params.hpp"

namespace sandpit::bt {

Datum datum_from(const Value& value) {
  if (value.is_null()) return {};
  if (value.is_bool()) return value.as_bool();
  if (value.is_number()) return value.as_number();
  if (value.is_text()) return value.as_text();
  if (value.is_array()) return point_from(value);
  throw InputError("expected true, false, a number, text or [x, y], found an object");
}

Value datum_value(const Datum& datum) {
  switch (type_of(datum)) {
    case DatumType::boolean: return std::get<bool>(datum);
    case DatumType::number: return std::get<double>(datum);
    case DatumType::point: return value_of(std::get<Vec2>(datum));
    case DatumType::text: return std::get<std::string>(datum);
    case DatumType::any: break;
  }
  return {};
}

void Entry::fields(Archive& a) {
  Value saved = datum_value(value);
  a("value", saved);
  if (a.is_loading()) value = datum_from(saved);
  a("changed", changed);
}

Blackboard blackboard_for(const Keys& keys) {
  Blackboard board;
  board.reserve(keys.size());
  for (const KeySpec& key : keys) board.push_back({key.initial});
  return board;
}

Blackboard carried_over(const Blackboard& board, const Keys& before, const Keys& after) {
  Blackboard carried = blackboard_for(after);
  for (std::size_t i = 0; i < after.size(); ++i) {
    const auto old = std::ranges::find(before, after[i].name, &KeySpec::name);
    if (old != before.end() && old->type == after[i].type && old->initial == after[i].initial)
      carried[i] = board[old - before.begin()];
  }
  return carried;
}

}  // namespace sandpit::bt
