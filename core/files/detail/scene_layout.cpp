#include "sandpit/core/files/detail/scene_layout.hpp"

#include <utility>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/io/compression.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/detail/packing.hpp"

namespace sandpit::sim::detail {
namespace {

/// A script as a list of lines, which reads and diffs well. Anything else stays as it is.
Value readable(const Value& content) {
  if (!content.is_text()) return content;
  Value::Array lines;
  for (const std::string_view line : split(content.as_text(), '\n')) lines.emplace_back(line);
  return lines;
}

/// For an event, or an entry of "earlier": without its content, it stands for the newest version.
void refer_to_newest(Value& entry, const CodeKind& kind, const Value& newest) {
  const Value* same = newest.find(entry.text_at("name"));
  if (same != nullptr && *same == entry.at(kind.field)) return entry.erase(kind.field);
  entry.set(kind.field, readable(entry.at(kind.field)));
}

/// Puts the newest code of one kind at the top, and what tick 0 had under "earlier", if events change it.
void lead_with_newest(Value& file, const CodeKind& kind, const Value& newest, Value& earlier) {
  bool is_changed_by_events = false;
  for (Value& event : member_of(file, "events").as_array()) {
    if (!kind.is_set_by(event)) continue;
    refer_to_newest(event, kind, newest);
    is_changed_by_events = true;
  }
  if (is_changed_by_events) {
    Value::Array starting;
    for (const auto& [name, content] : object_in(file, kind.key).as_object()) {
      Value entry = Value::Object{{"name", name}, {kind.field, content}};
      refer_to_newest(entry, kind, newest);
      starting.push_back(std::move(entry));
    }
    earlier.set(kind.key, std::move(starting));
  }
  Value::Object top;
  for (const auto& [name, content] : newest.as_object()) top.emplace_back(name, readable(content));
  top.empty() ? file.erase(kind.key) : file.set(kind.key, std::move(top));
}

/// The reverse of `lead_with_newest`.
void restore_history(Value& file, const CodeKind& kind, const Value& newest) {
  const auto content_of = [&](const Value& entry) {
    const Value* own = entry.find(kind.field);
    const Value* found = own != nullptr ? own : newest.find(entry.text_at("name"));
    return found != nullptr ? *found : Value();
  };
  Names named_by_events;
  for (std::size_t i = 0; i < events_in(file).size(); ++i) {
    Value& event = member_of(file, "events").as_array()[i];
    if (!kind.is_set_by(event)) continue;
    at_place(cat("events[", i, "]"), [&] {
      named_by_events.push_back(event.text_at("name"));
      event.set(kind.field, content_of(event));
    });
  }
  const Value* earlier = object_in(file, "earlier").find(kind.key);
  Value starting = Value::Object();
  at_place(cat("earlier: ", kind.key), [&] {
    for (const Value& entry : earlier != nullptr ? earlier->as_array() : Value::Array()) {
      Value content = content_of(entry);
      if (!content.is_null()) starting.set(entry.text_at("name"), std::move(content));
    }
  });
  for (const auto& [name, content] : newest.as_object()) {
    const bool comes_later =
        earlier != nullptr && std::ranges::find(named_by_events, name) != named_by_events.end();
    if (starting.find(name) == nullptr && !comes_later) starting.set(name, content);
  }
  if (file.find(kind.key) != nullptr || !starting.as_object().empty())
    file.set(kind.key, std::move(starting));
}

/// Of all that led to the state in a plain file.
std::uint64_t checksum_of_start(const Value& file) {
  std::uint64_t sum = 0;
  for (const char* key : {"seed", "params", "map", "trees", "scripts"}) {
    const Value* part = file.find(key);
    const bool is_given = part != nullptr && *part != Value::Object();
    sum = hash_combine(sum, is_given ? checksum_of(*part) : 0);
  }
  const Tick saved = tick_of(file);
  for (const Value& event : events_in(file)) {
    if (tick_of(event) <= saved) sum = hash_combine(sum, checksum_of(event));
  }
  return sum;
}

/// A starting value that events go on to change would otherwise be edited in vain.
void note_param_edits(Value& file, const Value& as_saved) {
  const auto is_set_by_an_event = [&file](const std::string& name) {
    return std::ranges::any_of(events_in(file), [&name](const Value& event) {
      return event.text_at("type") == SetParam::name && event.text_at("name") == name;
    });
  };
  for (const auto& [name, value] : object_in(file, "params").as_object()) {
    const Value* saved = as_saved.find(name);
    const bool is_edited = saved == nullptr || *saved != value;
    if (is_edited && is_set_by_an_event(name)) member_of(file, "edits").push(set_command(name, value));
  }
}

Value in_reading_order(Value file) {
  static const Names first{"format", "version", "scene", "scene_version", "trees", "scripts"};
  static const Names last{"events", "earlier", "tick", "hash", "checksum", "as_saved", "state"};
  std::ranges::stable_sort(file.as_object(), {}, [](const auto& member) {
    const auto late = std::ranges::find(last, member.first);
    if (late != last.end()) return std::ssize(first) + 1 + (late - last.begin());
    return std::ranges::find(first, member.first) - first.begin();
  });
  return file;
}

}  // namespace

std::uint64_t checksum_of_save(const Value& file) {
  const std::uint64_t sum = hash_combine(checksum_of(file.at("state")), file.integer_at("tick", 0, max_tick));
  const Value* as_saved = file.find("as_saved");
  return as_saved != nullptr ? hash_combine(sum, checksum_of(*as_saved)) : sum;
}

// A save keeps a compressed copy of its work, in "as_saved". Without it, an edit by hand could not be told
// from what was saved, the state's agents would not fit their trees, and the past could not be replayed.
Value laid_out(Value plain, const SceneInfo& info) {
  Value file = std::move(plain);
  const bool has_state = file.find("state") != nullptr;
  const std::uint64_t start = has_state ? checksum_of_start(file) : 0;
  Value work = Value::Object{{"params", file.at("params")}, {"in_state", Value::Object()}};
  Value earlier;
  for (const CodeKind& kind : code_kinds_of(info)) {
    work.set(kind.key, kind.at_tick(file, max_tick));
    lead_with_newest(file, kind, work.at(kind.key), earlier);
    if (!has_state || file.at("state").find(kind.key) == nullptr) continue;
    Value& state = member_of(file, "state");
    member_of(work, "in_state").set(kind.key, std::move(member_of(state, kind.key)));
    state.erase(kind.key);
  }
  file.set("version", newest_scene_version);
  if (!earlier.is_null()) file.set("earlier", std::move(earlier));
  if (has_state) {
    file.set("as_saved", Value::Object{{"start", hex_text(start)},
                                       {"work", to_base64(io::zstd_compress(io::json_line(work)))}});
    file.set("checksum", hex_text(checksum_of_save(file)));
  } else {
    file.set("scene_version", info.state_version());
  }
  return in_reading_order(std::move(file));
}

PlainScene unfolded(Value file, const SceneInfo& info) {
  if (file.find("state") == nullptr) {
    for (const CodeKind& kind : code_kinds_of(info))
      restore_history(file, kind, Value(object_in(file, kind.key)));
    return {std::move(file)};
  }
  const Value work = file.read("as_saved", [](const Value& as_saved) {
    return io::parse_json(io::zstd_decompress(from_base64(as_saved.text_at("work")), io::max_file_bytes));
  });
  Value as_written = Value::Object();
  for (const char* key : {"trees", "scripts", "events"}) {
    if (const Value* part = file.find(key)) as_written.set(key, *part);
  }
  for (const CodeKind& kind : code_kinds_of(info)) {
    const Value& saved = object_in(work, kind.key);  // The scene may not have taken that kind then.
    note_code_edits(file, kind, saved, object_in(file, kind.key));
    restore_history(file, kind, saved);
    if (const Value* running = work.at("in_state").find(kind.key))
      member_of(file, "state").set(kind.key, *running);
  }
  PlainScene plain;
  plain.has_edited_start = parse_hex(file.at("as_saved").text_at("start")) != checksum_of_start(file);
  if (plain.has_edited_start) {
    // The edits may belong together, as when a thing is renamed in an event and in a tree.
    plain.rewritten_code = std::exchange(member_of(file, "edits").as_array(), {});
    for (const auto& [key, part] : as_written.as_object()) file.set(key, part);
    for (const CodeKind& kind : code_kinds_of(info)) {
      if (as_written.find(kind.key) == nullptr) file.erase(kind.key);
      restore_history(file, kind, object_in(as_written, kind.key));
    }
  }
  note_param_edits(file, work.at("params"));
  plain.file = std::move(file);
  return plain;
}

}  // namespace sandpit::sim::detail
