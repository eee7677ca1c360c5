#include "sandpit/core/sim/stage.hpp"

namespace sandpit::sim {

Names names_from(const Value& value) {
  if (!value.is_array()) return {value.as_text()};
  Names names;
  for (const Value& name : value.as_array()) names.push_back(name.as_text());
  if (names.empty()) throw InputError("the list of names is empty");
  return names;
}

}  // namespace sandpit::sim
