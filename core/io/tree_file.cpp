#include "sandpit/core/io/tree_file.hpp"

#include "sandpit/core/io/any_file.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::io {

bt::Source parse_tree(std::string bytes, Warnings& warnings, const ReadOptions& options) {
  const std::string text = decode_text(std::move(bytes));
  if (!trim(text).empty() && !looks_like_json(text) && !trim(text).starts_with('<'))
    throw InputError("line 1: not a tree, which is a JSON object or BehaviorTree.CPP XML");
  Content content = parse_any(text, warnings, options);
  if (const auto* file = std::get_if<Value>(&content)) check_header(*file, tree_format);
  if (!std::holds_alternative<bt::Source>(content))
    throw InputError(cat("this is ", kind_of(content), ", not a tree"));
  return std::get<bt::Source>(std::move(content));
}

void check_tree_limits(const bt::Source& source) {
  const bt::Library library = bt::Library::standard();
  bt::Keys shared_keys;
  for (const bt::Problem& problem : bt::compile_draft(source, library, shared_keys).problems) {
    if (problem.message.starts_with("a cycle of subtrees"))
      throw InputError(cat(problem.path, ": ", problem.message));
  }
}

void save_tree(const bt::Source& source, const std::string& path, Warnings& warnings, int btcpp_version) {
  write_file(path, at_place(path, warnings, [&] {
               return index_of_name("tree extension", extension_of(path), tree_extensions) == 0
                          ? tree_text(source)
                          : btcpp_text(source, btcpp_version, warnings);
             }));
}

void check_tree(const bt::Source& source, const bt::Library& library, Warnings& warnings) {
  bt::Keys shared_keys = library.shared_keys;
  const bt::Tree tree = bt::compile_draft(source, library, shared_keys);
  tree.require_sound();
  warnings.insert(warnings.end(), tree.warnings.begin(), tree.warnings.end());
}

std::string tree_text(const bt::Source& source) {
  Value file = file_header(tree_format);
  Value body = source.to_value();
  for (auto& [key, member] : body.as_object()) file.set(key, std::move(member));
  return json_text(file);
}

}  // namespace sandpit::io
