#include "sandpit/core/sim/upgrade.hpp"

namespace sandpit::sim {

Value& member_of(Value& object, std::string_view key) { return const_cast<Value&>(object.at(key)); }

void rename_member(Value& object, std::string_view key, std::string_view new_key) {
  Value member = std::move(member_of(object, key));
  object.erase(key);
  object.set(new_key, std::move(member));
}

void name_enum_member(Value& object, std::string_view key, const Names& old_names) {
  if (object.at(key).is_text()) return;
  object.set(key, old_names[object.integer_at(key, 0, std::ssize(old_names) - 1)]);
}

}  // namespace sandpit::sim
