#include "sandpit/core/files/detail/plain_scene.hpp"

#include "sandpit/core/sim/brains.hpp"
#include "sandpit/core/sim/detail/packing.hpp"

namespace sandpit::sim::detail {
namespace {

void join_lines(Value& script) {
  if (!script.is_array()) return;
  script = script.as_array().empty() ? "" : join(names_from(script), "\n");
}

void join_source_lines(Value& holder) {
  if (holder.find("source") != nullptr) at_place("source", [&] { join_lines(member_of(holder, "source")); });
}

}  // namespace

bool CodeKind::is_set_by(const Value& any_event) const { return any_event.text_at("type") == event; }

Value CodeKind::event_for(std::string_view name, Value content) const {
  return command(event, {{"name", name}, {field, std::move(content)}});
}

Value CodeKind::at_tick(const Value& file, Tick tick) const {
  std::vector<const Value*> edits;
  for (const Value& any_event : events_in(file)) {
    if (is_set_by(any_event) && tick_of(any_event) <= tick) edits.push_back(&any_event);
  }
  std::ranges::stable_sort(edits, {}, [](const Value* edit) { return tick_of(*edit); });
  Value pieces = object_in(file, key);
  for (const Value* edit : edits) {
    if (edit->at(field).is_null()) {
      pieces.erase(edit->text_at("name"));
    } else {
      pieces.set(edit->text_at("name"), edit->at(field));
    }
  }
  return pieces;
}

std::vector<CodeKind> code_kinds_of(const SceneInfo& info) {
  std::vector<CodeKind> kinds;
  if (!info.trees.empty()) kinds.push_back({"trees", SetTree::name, "tree"});
  if (info.scripting) kinds.push_back({"scripts", SetScript::name, "source"});
  return kinds;
}

const Value::Array& events_in(const Value& file) {
  static const Value::Array none;
  if (file.find("events") == nullptr) return none;
  return file.read("events", [](const Value& list) -> const Value::Array& { return list.as_array(); });
}

Tick tick_of(const Value& file_or_event) {
  return file_or_event.find("tick") != nullptr ? file_or_event.integer_at("tick", 0, max_tick) : 0;
}

void join_script_lines(Value& file, const SceneInfo& info) {
  if (!info.scripting) return;
  if (!object_in(file, "scripts").as_object().empty()) {
    for (auto& script : member_of(file, "scripts").as_object())
      at_place("scripts: " + script.first, [&script] { join_lines(script.second); });
  }
  for (std::size_t i = 0; i < events_in(file).size(); ++i) {
    Value& event = member_of(file, "events").as_array()[i];
    if (event.text_at("type") == SetScript::name)
      at_place(cat("events[", i, "]"), [&] { join_source_lines(event); });
  }
  if (object_in(file, "earlier").find("scripts") == nullptr) return;
  at_place("earlier: scripts", [&file] {
    for (Value& script : member_of(member_of(file, "earlier"), "scripts").as_array())
      join_source_lines(script);
  });
}

void note_code_edits(Value& file, const CodeKind& kind, const Value& as_saved, const Value& as_found) {
  Value& edits = member_of(file, "edits");
  for (const auto& [name, content] : as_found.as_object()) {
    const Value* saved = as_saved.find(name);
    if (saved == nullptr || checksum_of(*saved) != checksum_of(content))
      edits.push(kind.event_for(name, content));
  }
  for (const auto& piece : as_saved.as_object()) {
    if (as_found.find(piece.first) == nullptr) edits.push(kind.event_for(piece.first, {}));
  }
}

}  // namespace sandpit::sim::detail
