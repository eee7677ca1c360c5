#include "sandpit/core/lab/submission.hpp"

#include <filesystem>
#include <map>

#include "sandpit/core/io/file.hpp"

namespace sandpit::lab {
namespace {

namespace fs = std::filesystem;

/// Also what an archive from a Mac, or an editor, leaves behind.
bool is_hidden(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name.ends_with('~') || name == "__MACOSX" || name == "Thumbs.db" ||
         name == "desktop.ini";
}

bool is_code(const std::string& path) {
  const std::string extension = io::extension_of(path);
  // The annotations for an editor lie beside many scripts.
  return (extension == ".lua" || extension == ".json" || extension == ".xml") &&
         io::file_name_of(path) != "sandpit.lua";
}

Names files_in(const fs::path& entry) {
  if (!fs::is_directory(fs::symlink_status(entry))) return {entry.generic_string()};
  Names files;
  for (const fs::directory_entry& inner : fs::directory_iterator(entry)) {
    if (!is_hidden(inner.path())) std::ranges::move(files_in(inner.path()), std::back_inserter(files));
  }
  return files;
}

void read_entries(const std::vector<fs::path>& entries, const sim::Catalog& catalog, Submission& submission) {
  Names files;
  for (const fs::path& entry : entries)
    std::ranges::copy_if(files_in(entry), std::back_inserter(files), is_code);
  std::ranges::sort(files);
  if (files.empty()) throw InputError("there is no .lua, .json or .xml file in it");
  for (const std::string& file : files) {
    // A link could lead to another's work, or to the teacher's.
    if (!fs::is_regular_file(fs::symlink_status(file))) throw InputError(cat(file, " is not a plain file"));
    add_file(submission, file, catalog);
  }
}

}  // namespace

void add_file(Submission& submission, const std::string& path, const sim::Catalog& catalog) {
  const bool is_script = io::extension_of(path) == ".lua";
  Value& part = is_script ? submission.script : submission.tree;
  if (!part.is_null())
    throw InputError(cat(path, ": there is another ", is_script ? "script" : "tree", " already"));
  Warnings of_spelling;
  part =
      is_script ? Value(io::read_text_file(path)) : catalog.load_tree(path, nullptr, of_spelling).to_value();
}

std::vector<Submission> read_submissions(const std::string& folder, const sim::Catalog& catalog,
                                         const std::string& except) {
  std::error_code error;
  const fs::directory_iterator listing(folder, error);
  if (error) throw InputError(cat(folder, ": ", error.message()));
  std::map<std::string, std::vector<fs::path>> entries_by_name;
  for (const fs::directory_entry& entry : listing) {
    const fs::path& path = entry.path();
    if (is_hidden(path) || path.filename() == "sandpit.lua" || fs::equivalent(path, except, error)) continue;
    entries_by_name[(entry.is_directory(error) ? path.filename() : path.stem()).string()].push_back(path);
  }
  if (entries_by_name.empty()) throw InputError(cat(folder, ": nothing has been handed in there"));
  std::vector<Submission> submissions;
  for (const auto& [name, entries] : entries_by_name) {
    Submission& submission = submissions.emplace_back(Submission{with_broken_utf8_replaced(name)});
    try {
      read_entries(entries, catalog, submission);
    } catch (const std::runtime_error& problem) {
      submission.problem = with_broken_utf8_replaced(problem.what());
    }
  }
  return submissions;
}

}  // namespace sandpit::lab
