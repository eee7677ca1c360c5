#include "sandpit/core/sim/upgrade.hpp"

#include "sandpit/core/sim/common_commands.hpp"

namespace sandpit::sim {
namespace {

/// Calls `change` with the starting and the saved parameters, where they have that one.
void change_params_with(Value& file, std::string_view name,
                        const std::function<void(Value& params)>& change) {
  const auto offer = [&](Value& holder) {
    const Value* params = holder.find("params");
    if (params != nullptr && params->find(name) != nullptr) change(member_of(holder, "params"));
  };
  offer(file);
  if (file.find("state") != nullptr) offer(member_of(file, "state"));
}

}  // namespace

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

void migrate_events(Value& file, std::string_view type, const std::function<bool(Value& event)>& migrate) {
  for (const char* list : {"events", "edits"}) {
    if (file.find(list) == nullptr) continue;
    Value::Array kept;
    for (Value& event : member_of(file, list).as_array()) {
      const bool stays = event.text_at("type") != type || migrate(event);
      if (stays) kept.push_back(std::move(event));
    }
    file.set(list, std::move(kept));
  }
}

void remove_param(Value& file, std::string_view name) {
  change_params_with(file, name, [name](Value& params) { params.erase(name); });
  migrate_events(file, SetParam::name, [name](Value& event) { return event.text_at("name") != name; });
}

void rename_param(Value& file, std::string_view name, std::string_view new_name) {
  change_params_with(file, name, [=](Value& params) { rename_member(params, name, new_name); });
  migrate_events(file, SetParam::name, [=](Value& event) {
    if (event.text_at("name") == name) event.set("name", new_name);
    return true;
  });
}

}  // namespace sandpit::sim
