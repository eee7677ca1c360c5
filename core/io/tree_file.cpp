#include "sandpit/core/io/tree_file.hpp"

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::io {

bt::Source parse_tree(std::string bytes, Warnings& warnings) {
  const Value file = parse_json(decode_text(std::move(bytes)));
  check_header(file, tree_format);
  return bt::Source::from_value(file, warnings);
}

void check_tree(const bt::Source& source, const bt::Library& library, Warnings& warnings) {
  bt::Keys shared_keys = library.shared_keys;
  const bt::Tree tree = bt::compile(source, library, shared_keys);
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
