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

/// The annotations for an editor lie beside many scripts.
bool is_script(const std::string& path) {
  return io::extension_of(path) == ".lua" && io::file_name_of(path) != "sandpit.lua";
}

/// Many send an exercise's whole folder back, with its check.
bool is_tree(const std::string& path) {
  const bool is_check = io::file_name_of(path).starts_with("check");
  return (io::extension_of(path) == ".json" && !is_check) || io::extension_of(path) == ".xml";
}

/// Of the files in one folder, those with that stem, or all of them if none has it.
Names preferred_among(Names files, std::string_view stem) {
  const auto has_stem = [stem](const std::string& file) { return fs::path(file).stem() == stem; };
  if (std::ranges::any_of(files, has_stem)) std::erase_if(files, std::not_fn(has_stem));
  return files;
}

/// Throws InputError if there are several.
std::optional<std::string> only_file_of(Names files) {
  if (files.empty()) return std::nullopt;
  std::ranges::sort(files);
  if (files.size() > 1) throw InputError(cat("only one of these can count: ", join(files)));
  // A link could lead to another's work, or to the teacher's.
  if (!fs::is_regular_file(fs::symlink_status(files.front())))
    throw InputError(cat(files.front(), " is not a plain file"));
  return files.front();
}

Names files_in(const fs::path& entry) {
  if (!fs::is_directory(fs::symlink_status(entry))) return {entry.generic_string()};
  Names files;
  for (const fs::directory_entry& inner : fs::directory_iterator(entry)) {
    if (!is_hidden(inner.path())) std::ranges::move(files_in(inner.path()), std::back_inserter(files));
  }
  return files;
}

void read_entries(const std::vector<fs::path>& entries, const std::optional<sim::HandIn>& wanted,
                  const sim::Catalog& catalog, Submission& submission) {
  const bool takes_script = !wanted || !wanted->script.empty();
  const bool takes_tree = !wanted || !wanted->tree.empty();
  Names scripts;
  Names trees;
  for (const fs::path& entry : entries) {
    const auto gather = [files = files_in(entry)](const auto& is_wanted, std::string_view stem, Names& all) {
      Names own;
      std::ranges::copy_if(files, std::back_inserter(own), is_wanted);
      std::ranges::move(preferred_among(own, stem), std::back_inserter(all));
    };
    if (takes_script) gather(is_script, wanted ? wanted->script : "", scripts);
    if (takes_tree) gather(is_tree, wanted ? wanted->tree : "", trees);
  }
  if (scripts.empty() && trees.empty())
    throw InputError(cat("expected ", takes_script ? "a .lua script" : "",
                         takes_script && takes_tree ? " or " : "", takes_tree ? "a .json or .xml tree" : ""));
  if (const auto file = only_file_of(scripts)) add_file(submission, *file, catalog);
  if (const auto file = only_file_of(trees)) add_file(submission, *file, catalog);
}

}  // namespace

void add_file(Submission& submission, const std::string& path, const sim::Catalog& catalog) {
  const bool is_lua = io::extension_of(path) == ".lua";
  Value& part = is_lua ? submission.script : submission.tree;
  if (!part.is_null())
    throw InputError(cat(path, ": there is another ", is_lua ? "script" : "tree", " already"));
  Warnings of_spelling;
  part = is_lua ? Value(io::read_text_file(path)) : catalog.load_tree(path, nullptr, of_spelling).to_value();
}

std::vector<Submission> read_submissions(const std::string& folder, const sim::Catalog& catalog,
                                         const std::string& except,
                                         const std::optional<sim::HandIn>& wanted) {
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
      read_entries(entries, wanted, catalog, submission);
    } catch (const std::runtime_error& problem) {
      submission.problem = with_broken_utf8_replaced(problem.what());
    }
  }
  return submissions;
}

}  // namespace sandpit::lab
