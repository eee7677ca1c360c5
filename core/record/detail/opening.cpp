#include "sandpit/core/record/detail/opening.hpp"

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/record/detail/database.hpp"
#include "sandpit/core/record/detail/json_lines_reader.hpp"
#include "sandpit/core/record/detail/recorded_world.hpp"

namespace sandpit::record {
namespace {

bool has_recording_header(std::string_view start) {
  const std::size_t name = start.find(cat('"', recording_format, '"'));
  if (name == std::string_view::npos) return false;
  const std::string_view before = trim(start.substr(0, name));
  return before.ends_with(':') && trim(before.substr(0, before.size() - 1)).ends_with(R"("format")");
}

FileKind kind_by_content(const std::string& path) {
  std::string start;
  try {
    Store(path).read(0, Feed::piece_bytes, start);
  } catch (const InputError&) {
    return FileKind::other;  // Whichever reader gets it will say what is wrong.
  }
  if (start.starts_with(btlog::mark)) return FileKind::btlog;
  if (start.starts_with(sqlite_mark)) return FileKind::database;
  return has_recording_header(start) ? FileKind::lines : FileKind::other;
}

FileKind kind_by_name(std::string path) {
  std::string extension = io::extension_of(path);
  if (extension == ".gz" || extension == ".zst") {
    path.resize(path.size() - extension.size());
    extension = io::extension_of(path);
  }
  if (extension == ".jsonl" || extension == ".ndjson") return FileKind::lines;
  if (extension == ".btlog") return FileKind::btlog;
  return extension == ".db3" || extension == ".btdb" ? FileKind::database : FileKind::other;
}

}  // namespace

FileKind kind_of_file(const std::string& path) {
  if (!io::is_regular_file(path)) return FileKind::other;  // A look would take a pipe's first bytes away.
  const FileKind kind = kind_by_content(path);
  return kind != FileKind::other ? kind : kind_by_name(path);
}

OpenedReader open_reader(const std::string& path, FileKind kind, const io::ReadOptions& options) {
  if (kind != FileKind::database && !options.session.empty())
    throw InputError("--session is for a BehaviorTree.CPP database");
  options.check_stated("a recording or a tree's log", {"--session"});
  if (kind == FileKind::lines)
    return {std::make_unique<JsonLinesReader>(std::make_unique<Store>(path), recording_scene().info),
            &recording_scene()};
  const sim::SceneType& scene = tree_log_scene();
  if (kind == FileKind::btlog)
    return {std::make_unique<TreeLogReader>(std::make_unique<Store>(path), scene.info, nullptr), &scene};
  Warnings warnings;
  DatabaseSession session = open_database(path, options, warnings);
  auto reader = std::make_unique<TreeLogReader>(std::make_unique<Store>(std::move(session.feed)), scene.info,
                                                session.extras);
  reader->warnings.insert(reader->warnings.begin(), warnings.begin(), warnings.end());
  return {std::move(reader), &scene, session.chosen};
}

}  // namespace sandpit::record
