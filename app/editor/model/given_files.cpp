#include "app/editor/model/given_files.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/named_files.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "sandpit/core/io/xml.hpp"
#include "sandpit/core/io/xml_summary.hpp"
#include "sandpit/core/lab/experiment.hpp"
#include "sandpit/core/learn/network.hpp"

namespace sandpit::app::editor {
namespace {

using GivenKind = GivenFile::Kind;

constexpr std::size_t most_given_files = 10'000;

const std::map<std::string, GivenKind> kinds_by_extension{
    {".lua", GivenKind::script},    {".scen", GivenKind::scenario},   {".map", GivenKind::level},
    {".tmx", GivenKind::level},     {".tmj", GivenKind::level},       {".ldtk", GivenKind::level},
    {".png", GivenKind::grid},      {".pgm", GivenKind::grid},        {".txt", GivenKind::grid},
    {".csv", GivenKind::grid},      {".jsonl", GivenKind::recording}, {".ndjson", GivenKind::recording},
    {".gz", GivenKind::recording},  {".zst", GivenKind::recording},   {".btlog", GivenKind::recording},
    {".db3", GivenKind::recording}, {".btdb", GivenKind::recording}};
const std::map<std::string_view, GivenKind> kinds_by_format{{sim::scene_format, GivenKind::scene},
                                                            {sim::network_format, GivenKind::network},
                                                            {lab::experiment_format, GivenKind::experiment},
                                                            {io::tree_format, GivenKind::tree},
                                                            {io::map_format, GivenKind::level}};
/// Of the files that mean nothing without another.
const std::set<std::string> part_extensions{".tsx",   ".tsj",     ".tx",      ".tj",
                                            ".ldtkl", ".db3-wal", ".db3-shm", ".db3-journal"};
/// Of the files that can name others.
const std::set<std::string> naming_extensions{".tmx",  ".tmj",   ".tsx",  ".tsj", ".tx",   ".tj",
                                              ".ldtk", ".ldtkl", ".yaml", ".yml", ".json", ".xml"};

/// A file, with what it takes from others and has for them.
struct SurveyedFile : GivenFile {
  std::set<std::string> named_files;  ///< Without their folders.
  io::XmlSummary xml;

  /// A name alone does not tell: a level's property may name the next level, and a tree's port a map.
  bool can_bring_in(Kind other) const {
    switch (kind) {
      case Kind::scene: return other != Kind::scene && other != Kind::scenario;
      case Kind::experiment: return other != Kind::experiment;
      case Kind::tree: return other == Kind::tree || other == Kind::models || other == Kind::unknown;
      default: return other == Kind::grid || other == Kind::unknown;
    }
  }

  bool brings_in(const SurveyedFile& other) const {
    if (&other == this || named_files.empty() || !can_bring_in(other.kind)) return false;
    const auto is_missing = [this](const std::string& id) { return xml.missing_trees.contains(id); };
    return named_files.contains(std::string(io::file_name_of(other.path))) ||
           std::ranges::any_of(other.xml.own_trees, is_missing);
  }
};

std::vector<SurveyedFile> list_given_files(const Names& paths) {
  namespace fs = std::filesystem;
  std::vector<SurveyedFile> files;
  for (const std::string& path : paths) {
    std::error_code error;
    const fs::path whole = fs::absolute(path, error).lexically_normal();
    if (!fs::is_directory(whole, error)) {
      files.push_back({{whole.generic_string()}});
      continue;
    }
    fs::recursive_directory_iterator entry(whole, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != decltype(entry)(); entry.increment(error)) {
      const std::string found = entry->path().generic_string();
      if (io::file_name_of(found).starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (io::is_regular_file(found)) {
        files.push_back({{found, GivenKind::unknown, true}});
      }
      if (files.size() > most_given_files)
        throw InputError(cat(path, ": the folder is past the limit of ", most_given_files, " files"));
    }
    if (error) io::throw_file_error(path, "read", error.value());
  }
  return files;
}

/// In XML and JSON a path stands between quotes, and in YAML also after a colon.
std::set<std::string> file_names_in(std::string_view text, bool is_yaml) {
  constexpr std::size_t longest_path = 4096;
  std::set<std::string> names;
  const auto add = [&names](std::string_view path) {
    if (path.size() <= longest_path) names.emplace(trim(path.substr(path.find_last_of("/\\:") + 1)));
  };
  std::ranges::for_each(split(text, '"'), add);
  std::ranges::for_each(split(text, '\''), add);
  if (is_yaml) std::ranges::for_each(split(text, '\n'), add);
  return names;
}

void survey_xml(SurveyedFile& file, std::string text) {
  const io::Xml xml(std::move(text));
  file.xml = io::XmlSummary::of(xml);
  if (file.xml.top_element == "map") file.kind = GivenKind::level;
  if (file.xml.top_element == "root")
    file.kind = io::holds_only_models(xml) ? GivenKind::models : GivenKind::tree;
}

GivenKind kind_of_json(const std::string& text) {
  const auto has = [&text](std::string_view part) { return text.find(part) != std::string::npos; };
  if (has(R"("sandpit.recording")")) return GivenKind::recording;
  // Another program's level can be large, and is told without parsing it.
  if (!has(R"("sandpit.)") && (has(R"("tilelayer")") || has(R"("layerInstances")"))) return GivenKind::level;
  const Value file = io::parse_json(text);
  if (file.is_array()) return GivenKind::grid;
  const auto known = kinds_by_format.find(io::format_of(file));
  if (known != kinds_by_format.end()) return known->second;
  if (file.find("root") != nullptr) return GivenKind::tree;
  return file.find("rows") != nullptr ? GivenKind::level : GivenKind::unknown;
}

void survey_given_file(SurveyedFile& file) {
  const std::string extension = io::extension_of(file.path);
  if (kinds_by_extension.contains(extension)) file.kind = kinds_by_extension.at(extension);
  if (!naming_extensions.contains(extension)) return;
  try {
    std::string text = io::decode_text(io::read_file(file.path));
    const bool is_yaml = extension == ".yaml" || extension == ".yml";
    file.named_files = file_names_in(text, is_yaml);
    if (is_yaml && text.find("image") != std::string::npos) file.kind = GivenKind::level;
    if (extension == ".json") file.kind = kind_of_json(text);
    if (extension == ".xml") survey_xml(file, std::move(text));
  } catch (const InputError&) {
    file.named_files.clear();  // Opening it reports what is wrong with it.
  }
}

/// A picture beside a level is its art, and a text in a folder is more often a note than a map.
void drop_unlikely_grids(std::vector<GivenFile>& files) {
  const bool has_level = std::ranges::find(files, GivenKind::level, &GivenFile::kind) != files.end();
  const bool has_other_work = std::ranges::any_of(files, [](const GivenFile& file) {
    return file.kind != GivenKind::grid && file.kind != GivenKind::scenario;
  });
  std::erase_if(files, [&](const GivenFile& file) {
    return file.kind == GivenKind::grid && (has_level || (file.is_from_folder && has_other_work));
  });
}

}  // namespace

std::vector<GivenFile> files_to_open(const Names& paths) {
  std::vector<SurveyedFile> all = list_given_files(paths);
  std::ranges::sort(all, {}, &GivenFile::path);
  Names all_paths;
  for (SurveyedFile& file : all) {
    all_paths.push_back(file.path);
    survey_given_file(file);
  }
  io::note_given_together(all_paths);

  std::vector<GivenFile> files;
  for (const SurveyedFile& file : all) {
    if (file.kind == GivenKind::unknown && file.is_from_folder) continue;
    if (part_extensions.contains(io::extension_of(file.path))) continue;
    const auto takes_it = [&file](const SurveyedFile& other) {
      return other.brings_in(file) && !file.brings_in(other);
    };
    if (std::ranges::none_of(all, takes_it)) files.push_back({file.path, file.kind, file.is_from_folder});
  }
  drop_unlikely_grids(files);
  std::ranges::stable_sort(files, {}, &GivenFile::kind);
  if (!files.empty()) return files;
  // Opening a part says what it is a part of.
  const auto chosen = std::ranges::find(all, false, &GivenFile::is_from_folder);
  if (chosen == all.end()) throw InputError(cat(join(paths), ": no file in it can be opened"));
  return {{chosen->path}};
}

}  // namespace sandpit::app::editor
