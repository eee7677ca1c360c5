#include "app/editor/model/autosave_note.hpp"

namespace sandpit::app::editor {
namespace {

using FilesByName = std::map<std::string, PartFiles::TreeFile>;

Value noted(const PartFiles::File& file) {
  Value::Array version;
  for (const std::int64_t part : file.version) version.emplace_back(cat(part));  // Too long for JSON numbers.
  return Value::Object{{"path", file.path}, {"version", std::move(version)}};
}

PartFiles::File file_from(const Value& note) {
  PartFiles::File file{note.text_at("path")};
  const Value::Array& version = note.at("version").as_array();
  for (std::size_t i = 0; i < std::min(version.size(), file.version.size()); ++i)
    file.version[i] = parse_integer(version[i].as_text()).value_or(0);
  return file;
}

Value noted(const FilesByName& files) {
  Value::Object notes;
  for (const auto& [name, file] : files) {
    Value::Array others;
    for (const PartFiles::File& other : file.others) others.push_back(noted(other));
    Value note = noted(file);
    note.set("ask_first", file.asks_first);
    note.set("main_tree", file.reading.main_tree);
    note.set("tree_folders", Value(file.reading.tree_folders));
    note.set("others", std::move(others));
    note.set("content", file.content);
    notes.emplace_back(name, std::move(note));
  }
  return notes;
}

FilesByName files_from(const Value& notes) {
  FilesByName files;
  for (const auto& [name, note] : notes.as_object()) {
    PartFiles::TreeFile& file = files[name] = {file_from(note)};
    // Release 2 noted no more than that, so the file may be an export.
    file.asks_first = note.find("ask_first") == nullptr || note.at("ask_first").as_bool();
    if (note.find("content") == nullptr) continue;
    file.content = note.at("content");
    file.reading = {.main_tree = note.text_at("main_tree"), .path = file.path};
    for (const Value& folder : note.at("tree_folders").as_array())
      file.reading.tree_folders.push_back(folder.as_text());
    for (const Value& other : note.at("others").as_array()) file.others.push_back(file_from(other));
  }
  return files;
}

}  // namespace

AutosaveNote AutosaveNote::of(const Workspace& workspace) {
  AutosaveNote note{.scene = {workspace.path, workspace.path_version},
                    .trees = workspace.parts.trees,
                    .scripts = workspace.parts.scripts,
                    .is_unsaved = workspace.is_unsaved() || (workspace.frame && workspace.frame->in_match()),
                    .is_original_saved = workspace.is_original_saved,
                    .draft = workspace.scripts.draft()};
  if (const auto& map = workspace.parts.map) note.map = PartFiles::File{map->path, map->version};
  return note;
}

Value AutosaveNote::to_value() const {
  Value value = Value::Object{{"scene", noted(scene)}, {"map", map ? noted(*map) : Value()},
                              {"trees", noted(trees)}, {"scripts", noted(scripts)},
                              {"unsaved", is_unsaved}, {"original_saved", is_original_saved}};
  if (draft) value.set("draft", Value::Object{{"script", draft->script}, {"text", draft->text}});
  return value;
}

AutosaveNote AutosaveNote::from_value(const Value& value) {
  AutosaveNote note{.scene = value.read("scene", file_from), .trees = value.read("trees", files_from)};
  if (!value.at("map").is_null()) note.map = value.read("map", file_from);
  if (const Value* scripts = value.find("scripts")) note.scripts = files_from(*scripts);
  if (const Value* flag = value.find("unsaved")) note.is_unsaved = flag->as_bool();
  if (const Value* flag = value.find("original_saved")) note.is_original_saved = flag->as_bool();
  if (const Value* draft = value.find("draft"))
    note.draft = ScriptEditing::Draft{draft->text_at("script"), draft->text_at("text")};
  return note;
}

}  // namespace sandpit::app::editor
