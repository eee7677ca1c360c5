#include "sandpit/core/files/scene_file.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "sandpit/core/files/detail/migrations.hpp"
#include "sandpit/core/files/detail/scene_layout.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/named_files.hpp"
#include "sandpit/core/sim/brains.hpp"
#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/levels.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::sim {
namespace {

/// The editor keeps the value of a script's parameter when that is taken out of the script, or its range
/// changes. So in a file that it saved, those are taken as they are.
bool is_taken_unchecked(std::string_view parameter, const SceneInfo& info, bool is_saved) {
  return is_saved && info.scripting &&
         std::ranges::count(info.own().params, parameter, &ParamSpec::name) == 0;
}

Event read_one_event(const Value& item, const SceneInfo& info, bool is_saved, Warnings& warnings) {
  if (item.text_at("type") != SetParam::name || !is_taken_unchecked(item.text_at("name"), info, is_saved))
    return info.read_event(item, 0, warnings);
  return {item.integer_at("tick", 0, max_tick),
          find_named("event type", SetParam::name, info.own().events),
          {item.at("name"), item.at("value")}};
}

/// Each is checked against the scripts as the events before it leave them.
void read_events(const Value& list, bool is_saved, Document& document, Warnings& warnings) {
  std::shared_ptr<const Value> sources = document.setup.scripts;
  std::shared_ptr<const SceneInfo> info = info_with(document.scene->info, sources);
  std::size_t index = 0;
  for (const Value& item : at_place("events", [&]() -> const Value::Array& { return list.as_array(); })) {
    at_place(cat("events[", index++, "]"), warnings, [&] {
      document.events.push_back(
          std::make_shared<const Event>(read_one_event(item, *info, is_saved, warnings)));
    });
    if (const auto edit = info->scripting ? command_of<SetScript>(*document.events.back()) : std::nullopt) {
      sources = with_script(sources, edit->script_name, edit->source);
      info = info_with(*info, sources);
    }
  }
  std::ranges::stable_sort(document.events, {}, [](const auto& event) { return event->tick; });
}

void read_starting_params(const Value& given, bool is_saved, Document& document, Warnings& warnings) {
  const std::shared_ptr<const SceneInfo> info = document.info();
  Value checked = Value::Object();
  for (const auto& [name, value] : given.as_object()) {
    if (is_taken_unchecked(name, *info, is_saved)) {
      document.set_param(name, value);
    } else {
      checked.set(name, value);
    }
  }
  checked.warn_of_unknown_keys(names_of(info->params), warnings);
  for (const ParamSpec& spec : info->params) {
    if (const Value* value = checked.find(spec.name)) document.set_param(spec.name, spec.checked(*value));
  }
}

void read_scripts(const Value& scripts, bool are_drafts, Document& document) {
  const SceneInfo& info = document.scene->info;
  if (!info.scripting) throw InputError(cat("the scene ", info.name, " takes no scripts"));
  for (const auto& script : scripts.as_object())
    document.setup.scripts = with_script(document.setup.scripts, script.first, scripts.text_at(script.first));
  const std::shared_ptr<const Scripts> loaded = load_scripts(info, document.setup.scripts);
  if (loaded && loaded->problem && !are_drafts) throw ScriptError(*loaded->problem);
}

/// Where trees have any names, a file with code of its own keeps nothing of the scene's.
Document starting_document(const Value& file, const SceneType& scene, const Catalog& catalog) {
  const Value* trees = file.find("trees");
  if (!scene.info.names_own_trees || (trees == nullptr && file.find("scripts") == nullptr))
    return Document::of(scene);
  Document blank = catalog.preset(scene, scene.info.start.blank_preset);
  if (trees != nullptr && *trees != Value::Object())
    blank.setup.trees = std::make_shared<const Value>(Value::Object());
  return blank;
}

/// A text names a built-in tree.
Value tree_from(const Value& given, const Catalog& catalog) {
  if (!given.is_text()) return given;
  const std::vector<BuiltinFile> builtins = catalog.trees();
  return io::parse_json(find_named("built-in tree", given.as_text(), builtins)->text);
}

/// The editor saves whatever the user has, so with `are_drafts` a tree's problems are only warnings.
void read_trees(const Value& trees, bool are_drafts, const Catalog& catalog, Document& document,
                Warnings& warnings) {
  const std::shared_ptr<const SceneInfo> declared = info_with(document.scene->info, document.setup.scripts);
  const SceneInfo& info = *declared;
  for (const auto& member : trees.as_object()) {
    if (!info.names_own_trees) find_named("tree", member.first, info.trees);
    at_place(member.first, warnings, [&] {
      const Value tree = tree_from(member.second, catalog);
      try {
        document.setup.set_tree(member.first, info.read_tree(tree, false, warnings));
      } catch (const InputError& problem) {
        if (!are_drafts) throw;
        document.setup.set_tree(member.first, info.read_tree(tree, true, warnings));
        warnings.emplace_back(problem.what());
      }
    });
  }
}

Keyframe read_state(const Value& file, const Document& document) {
  const Tick tick = file.integer_at("tick", 0, max_tick);
  std::unique_ptr<World> world = document.scene->make(document.setup);
  Scratch scratch;
  file.read("state", [&](const Value& state) { world->load(state, tick, scratch); });
  return {{tick, count_through(document.events, tick)}, std::move(world)};
}

/// Unlike what the editor has saved, these must have no problem: nobody has yet seen them run.
void make_hand_edits(const Value::Array& edits, const Catalog& catalog, Document& document) {
  const SceneInfo& info = document.scene->info;
  Overrides new_scripts;
  for (const Value& edit : edits) {
    if (edit.text_at("type") == SetScript::name)
      new_scripts.scripts.emplace_back(edit.text_at("name"), edit.at("source"));
  }
  if (!new_scripts.scripts.empty()) {
    at_place("scripts", [&] {
      document = document.with(new_scripts);
      check_scripts_load(document);
    });
  }
  for (const Value& edit : edits) {
    const std::string& name = edit.text_at("name");
    if (edit.text_at("type") == SetParam::name)
      at_place("params", [&] { document = document.with({.params = {{name, edit.at("value")}}}); });
    if (edit.text_at("type") != SetTree::name) continue;
    at_place("trees: " + name, [&] {
      // A scene whose trees have fixed names goes back to its own for one that is taken out.
      const bool is_reset = edit.at("tree").is_null() && !info.names_own_trees;
      const Value tree = is_reset ? Document::of(*document.scene).setup.trees->at(name)
                                  : tree_from(edit.at("tree"), catalog);
      document = document.with({.trees = {{name, tree}}});
      if (newest_trees(document).as_object().empty()) throw InputError("the last tree cannot be removed");
    });
  }
}

auto optional_reader(const Value& file, Warnings& warnings) {
  return [&file, &warnings](const char* key, const auto& read) {
    if (const Value* value = file.find(key)) at_place(key, warnings, [&] { read(*value); });
  };
}

/// Those that a recording can have too, and the tick at which it opens.
void read_marks(const Value& file, Document& document, Warnings& warnings) {
  const auto optional = optional_reader(file, warnings);
  optional("breakpoints", [&](const Value& list) {
    for (const Value& item : list.as_array())
      document.marks.breakpoints.push_back(bt::Breakpoint::from_value(item, warnings));
  });
  optional("bookmarks", [&](const Value& list) {
    for (const Value& item : list.as_array()) {
      item.warn_of_unknown_keys({"tick", "name", "note"}, warnings);
      document.marks.bookmarks.push_back({item.integer_at("tick", 0, max_tick), item.text_at("name"),
                                          item.find("note") != nullptr ? item.text_at("note") : ""});
    }
    std::ranges::stable_sort(document.marks.bookmarks, {}, &Bookmark::tick);
  });
  optional("stop_when", [&](const Value& text) { document.marks.stop_when = text.as_text(); });
  optional("tick", [&](const Value& tick) { document.tick = tick.as_integer(0, max_tick); });
}

void write_marks(const Document& document, Value& file) {
  Value breakpoints;
  for (const bt::Breakpoint& breakpoint : document.marks.breakpoints) breakpoints.push(breakpoint.to_value());
  if (!breakpoints.is_null()) file.set("breakpoints", std::move(breakpoints));
  Value bookmarks;
  for (const Bookmark& one : document.marks.bookmarks)
    bookmarks.push(Value::Object{{"tick", one.tick}, {"name", one.name}, {"note", one.note}});
  if (!bookmarks.is_null()) file.set("bookmarks", std::move(bookmarks));
  if (!document.marks.stop_when.empty()) file.set("stop_when", document.marks.stop_when);
}

/// It names the recording, and holds only the user's marks on it.
Value marks_on_recording(const Document& document) {
  const Tape& tape = *document.setup.tape;
  Value file = io::file_header(scene_format);
  file.set("scene", document.scene->info.name);
  file.set("recording", tape.path());
  if (!tape.session().empty()) file.set("session", tape.session());
  file.set("tick", document.tick);
  write_marks(document, file);
  return file;
}

/// By a relative path if it lies in the scene file's folder, so that the two can be moved together.
std::string recording_as_seen_from(const std::string& path, const std::string& recording) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (fs::equivalent(path, recording, ignored))
    throw InputError(cat(path, " is the recording itself, which would be lost; give another name"));
  const fs::path relative =
      fs::path(recording).lexically_relative(fs::absolute(path).lexically_normal().parent_path());
  return relative.empty() || *relative.begin() == ".." ? recording : relative.generic_string();
}

Document read_plain(const detail::PlainScene& plain, const SceneType& scene, const Catalog& catalog,
                    Warnings& warnings) {
  const Value& file = plain.file;
  Document document = starting_document(file, scene, catalog);
  document.setup.game_leaves = catalog.game_leaves;
  const auto optional = optional_reader(file, warnings);
  const bool has_state = file.find("state") != nullptr;
  optional("seed", [&](const Value& seed) { document.setup.seed = seed.as_integer(0, max_seed); });
  optional("map", [&](const Value& map) {
    if (!scene.info.has_map) throw InputError(cat("the scene ", scene.info.name, " has no map"));
    document.setup.map =
        map.is_text() ? catalog.builtin_map(map.as_text()) : io::map_from_value(map, warnings);
  });
  optional("scripts", [&](const Value& scripts) { read_scripts(scripts, has_state, document); });
  optional("trees", [&](const Value& trees) { read_trees(trees, has_state, catalog, document, warnings); });
  read_marks(file, document, warnings);
  optional("scenario", [&](const Value& scenario) {
    document.marks.scenario = std::make_shared<const Scenario>(Scenario::from_value(scenario, warnings));
  });
  optional("art", [&](const Value& art) { document.marks.art = art_from(art); });
  if (const Value* events = file.find("events")) read_events(*events, has_state, document, warnings);
  optional("params",
           [&](const Value& params) { read_starting_params(params, has_state, document, warnings); });
  if (has_state && !plain.has_edited_start) document.saved = read_state(file, document);
  return document;
}

/// For those that are taken unchecked. A starting value that no script declares is usual in a save, unless it
/// has been edited.
void warn_of_unknown_params(const detail::PlainScene& plain, const Document& document, Warnings& warnings) {
  if (plain.file.find("state") == nullptr || !document.scene->info.scripting) return;
  Names given = plain.has_edited_start ? names_in(document.setup.script_params) : Names();
  for (const auto& event : document.events) {
    const bool may_be_edited = plain.has_edited_start || event->tick > document.tick;
    if (const auto set = may_be_edited ? command_of<SetParam>(*event) : std::nullopt)
      given.push_back(set->parameter);
  }
  if (given.empty()) return;
  const Names known = names_of(document.info()->params);
  for (const std::string& name : std::set(given.begin(), given.end())) {
    if (std::ranges::find(known, name) == known.end())
      warnings.push_back(unknown_name("parameter", name, known));
  }
}

/// `path` is that of a file on a disk, which people edit and which may name others; nothing for the content
/// of a link, a packet or an experiment.
Document read_any_version(Value file, const std::optional<std::string>& path, const Catalog& catalog,
                          Warnings& warnings) {
  io::check_header(file, scene_format, detail::newest_scene_version);
  file.warn_of_unknown_keys(
      {"format",  "version", "scene",       "scene_version", "seed",      "params",   "map", "trees",
       "scripts", "links",   "breakpoints", "bookmarks",     "stop_when", "scenario", "art", "events",
       "earlier", "tick",    "hash",        "checksum",      "as_saved",  "state"},
      warnings);
  const SceneType& scene =
      *file.read("scene", [&](const Value& name) { return &catalog.scene(name.as_text()); });
  // Only a replay shows an edit to the start of an older save, which then has to be read again.
  const bool may_hide_edits = path && file.at("version").as_integer() < 3 && file.find("state") != nullptr;
  Value as_written = may_hide_edits ? file : Value();
  detail::PlainScene plain = detail::migrated(std::move(file), scene.info, warnings);
  Document document = read_plain(plain, scene, catalog, warnings);
  detail::finish_migration(plain, document);
  if (may_hide_edits && detail::replay_shows_edits(plain, document)) {
    warnings.push_back(
        cat("its start and events do not lead to its state, as after an edit by hand, so it is played anew "
            "to tick ",
            document.tick));
    Warnings given_before;
    plain = detail::migrated(std::move(as_written), scene.info, given_before, detail::Past::as_written);
    document = read_plain(plain, scene, catalog, given_before);
    detail::finish_migration(plain, document);
  }
  if (plain.has_edited_start) {
    Document trial = document;  // It has that code already, and this refuses any that has a problem.
    make_hand_edits(plain.rewritten_code, catalog, trial);
  }
  warn_of_unknown_params(plain, document, warnings);
  make_hand_edits(plain.file.at("edits").as_array(), catalog, document);
  if (path) {
    optional_reader(plain.file, warnings)(
        "links", [&](const Value& links) { document.links = FileLinks::from_value(links, *path, warnings); });
  }
  return document;
}

Document read_marks_on_recording(const std::string& path, const Value& file, const Catalog& catalog,
                                 Warnings& warnings) {
  io::check_header(file, scene_format, detail::newest_scene_version);
  file.warn_of_unknown_keys(
      {"format", "version", "scene", "recording", "session", "tick", "breakpoints", "bookmarks", "stop_when"},
      warnings);
  const std::string recording = io::path_named_in(path, file.text_at("recording"));
  const std::string session = file.find("session") != nullptr ? file.text_at("session") : "";
  std::optional<Document> document = catalog.open_recording(recording, {.session = session});
  if (!document)
    throw InputError(
        cat("recording: ", recording, io::file_exists(recording) ? " is no recording" : " is not there"));
  read_marks(file, *document, warnings);
  return std::move(*document);
}

}  // namespace

Document read_scene_at(const std::string& path, Value file, const Catalog& catalog, Warnings& warnings) {
  if (file.find("recording") != nullptr && catalog.open_recording != nullptr)
    return read_marks_on_recording(path, file, catalog, warnings);
  return read_any_version(std::move(file), path, catalog, warnings);
}

Document read_scene(Value file, const Catalog& catalog, Warnings& warnings) {
  return read_any_version(std::move(file), std::nullopt, catalog, warnings);
}

Value scene_value(const Document& document) {
  if (document.setup.tape) return marks_on_recording(document);
  return detail::laid_out(plain_scene_value(document), document.scene->info);
}

Value plain_scene_value(const Document& document) {
  const SceneInfo& info = document.scene->info;
  Value file = io::file_header(scene_format);
  file.set("scene", info.name);
  file.set("seed", document.setup.seed);
  // Defaults too, so that the file means the same if one of them changes.
  Value params = params_object(info.params, document.setup.params);
  for (const auto& [name, value] : document.setup.script_params.as_object()) params.set(name, value);
  file.set("params", std::move(params));
  if (!document.setup.map.empty()) file.set("map", io::map_value(document.setup.map));
  if (document.setup.trees) file.set("trees", *document.setup.trees);
  if (document.setup.scripts) file.set("scripts", *document.setup.scripts);
  write_marks(document, file);
  if (document.marks.scenario) file.set("scenario", document.marks.scenario->to_value());
  if (document.marks.art) file.set("art", art_value(*document.marks.art));
  Value::Array events;
  for (const auto& event : document.events) events.push_back(event->to_value());
  file.set("events", std::move(events));
  if (document.saved.world) {
    file.set("tick", document.saved.position.tick);
    file.set("hash", hex_text(document.saved.world->hash()));
    file.set("state", document.saved.world->save());
  } else if (document.tick > 0) {
    file.set("tick", document.tick);  // Opening it plays up to there.
  }
  return file;
}

void save_scene(const Document& document, const std::string& path) {
  const auto refuse = [&path](std::size_t limit, const char* unit) {
    throw InputError(
        cat(path, ": the scene would pass the limit of ", limit, unit, ", and could not be opened again"));
  };
  Value file = at_place(path, [&] { return scene_value(document); });
  if (document.setup.tape) file.set("recording", recording_as_seen_from(path, document.setup.tape->path()));
  if (!document.links.empty()) file.set("links", document.links.to_value(path));
  if (io::value_count(file) > io::max_values) refuse(io::max_values, " JSON values");
  const std::string text = io::json_text(file);
  if (text.size() > io::max_file_bytes) refuse(io::max_file_bytes >> 20, " MiB");
  io::write_file(path, text);
}

}  // namespace sandpit::sim
