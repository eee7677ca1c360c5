#include "sandpit/core/io/detail/btcpp_files.hpp"

#include <filesystem>

#include "sandpit/core/io/detail/btcpp_models.hpp"
#include "sandpit/core/io/detail/btcpp_names.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/named_files.hpp"

namespace sandpit::io::btcpp {
namespace {

constexpr std::size_t most_files = 1000;

/// What the elements of a file that states no version say of it.
class VersionSigns final : public pugi::xml_tree_walker {
 public:
  bool for_each(pugi::xml_node& node) override {
    static const Names new_tags{"Script",       "ScriptCondition", "SequenceWithMemory",
                                "Precondition", "RunOnce",         "ParallelAll"};
    static const Names new_ports{"_autoremap", "_skipIf",    "_while", "_successIf",    "_failureIf",
                                 "_onSuccess", "_onFailure", "_post",  "success_count", "failure_count"};
    static const Names old_names{"SubTreePlus", "SequenceStar", "__shared_blackboard", "success_threshold",
                                 "failure_threshold"};
    const auto is_among = [](const char* name, const Names& names) {
      return std::ranges::count(names, name) > 0;
    };
    shows_4 = shows_4 || is_among(node.name(), new_tags);
    shows_3 = shows_3 || is_among(node.name(), old_names);
    for (const pugi::xml_attribute attribute : node.attributes()) {
      const std::string_view name = attribute.name();
      // In version 3 a subtree's port names a key, and nobody calls a key 2 or true.
      const bool is_constant_port = std::string_view(node.name()) == "SubTree" && name != "ID" &&
                                    name != "name" && !name.starts_with('_') &&
                                    !attribute_value(attribute.value()).is_text();
      shows_4 = shows_4 || is_among(attribute.name(), new_ports) || is_constant_port;
      shows_3 = shows_3 || is_among(attribute.name(), old_names);
    }
    return true;
  }

  bool shows_3 = false;
  bool shows_4 = false;
};

bool is_of_version_3(const Xml& xml) {
  const pugi::xml_attribute stated = xml.root().attribute("BTCPP_format");
  if (!stated) return looks_like_version_3(xml.root());
  const std::int64_t version = parse_integer(trim(stated.value())).value_or(0);
  if (version != 3 && version != 4)
    throw InputError(cat(xml.place(xml.root()), ": BTCPP_format is ", quote(stated.value()),
                         ", and this sandpit reads versions 3 and 4"));
  return version == 3;
}

bool is_new_in_nav2_1_5(pugi::xml_node element) {
  const std::string_view type = element.attribute("ID").as_string(element.name());
  return type == "PathHandlerSelector" || type == "ValidatePath";
}

std::string whole_path(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(path, ignored).generic_string();
}

}  // namespace

bool looks_like_version_3(pugi::xml_node root) {
  VersionSigns signs;
  root.traverse(signs);
  return signs.shows_3 || !signs.shows_4;
}

Files::Files(const Xml* first, const ReadOptions& options, Warnings& warnings)
    : options_(options), warnings_(warnings), first_path_(whole_path(options.path)) {
  for (const std::string& folder : options.tree_folders) at_place(folder, [&] { list_folder(folder); });
  for (const std::string& path : given_together_with(options.path)) {
    if (extension_of(path) == ".xml") folder_paths_.insert(path);
  }
  nearest_paths_.assign(folder_paths_.begin(), folder_paths_.end());
  std::ranges::stable_sort(nearest_paths_, {}, [this](const std::string& path) { return distance_to(path); });
  read_paths_.insert(first_path_);
  if (first != nullptr) gather(*first, options.path, true);
  for (const std::string& path : nearest_paths_) {
    const bool is_new = read_paths_.insert(path).second;
    if (is_new) read_folder_file(path);
  }
}

/// The steps up to the folder that both share, and then the steps down from there.
std::pair<std::ptrdiff_t, std::ptrdiff_t> Files::distance_to(const std::string& path) const {
  if (options_.path.empty()) return {};
  const std::filesystem::path from = std::filesystem::path(first_path_).parent_path();
  const std::filesystem::path to = std::filesystem::path(path).parent_path();
  const auto [up, down] = std::mismatch(from.begin(), from.end(), to.begin(), to.end());
  return {std::distance(up, from.end()), std::distance(down, to.end())};
}

void Files::list_folder(const std::string& folder) {
  constexpr std::size_t most_entries = 200'000;
  std::error_code error;
  std::filesystem::recursive_directory_iterator entry(
      folder, std::filesystem::directory_options::skip_permission_denied, error);
  for (std::size_t seen = 0; !error && entry != decltype(entry)(); entry.increment(error)) {
    const std::string path = entry->path().generic_string();
    if (extension_of(path) == ".xml" && is_regular_file(path)) folder_paths_.insert(whole_path(path));
    if (++seen > most_entries || folder_paths_.size() > most_files)
      throw InputError(cat("the folder is past the limit of ", most_files, " XML files, or ", most_entries,
                           " of any kind"));
  }
  if (error) throw InputError(cat("cannot look for trees there: ", error.message()));
}

const Xml& Files::load(const std::string& path) {
  std::string bytes = read_file(path);
  bytes_read_ += bytes.size();
  if (documents_.size() >= most_files || bytes_read_ > max_file_bytes)
    throw InputError(
        cat("the includes are past the limit of ", most_files, " files and ", max_file_bytes >> 20, " MiB"));
  return documents_.emplace_back(std::move(bytes));
}

void Files::read_folder_file(const std::string& path) {
  try {
    const Xml& xml = load(path);
    if (std::string_view(xml.root().name()) != "root") return;  // Such as a package.xml.
    const File& file = in_folders_.emplace_back(File{&xml, path, is_of_version_3(xml)});
    for (const pugi::xml_node tree : xml.root().children("BehaviorTree"))
      spare_trees_.emplace(tree.attribute("ID").value(), TreeAt{&file, tree});
    gather_models(file);
  } catch (const InputError& error) {
    warnings_.push_back(cat("left out ", path, ": ", error.what()));
  }
}

void Files::gather(const Xml& xml, const std::string& path, bool is_first) {
  const File& file = included_.emplace_back(File{&xml, is_first ? "" : path, is_of_version_3(xml)});
  gather_models(file);
  if (xml.root().find_node(is_new_in_nav2_1_5)) uses_nav2_1_5_nodes_ = true;
  for (const pugi::xml_node child : xml.root()) {
    const std::string_view tag = child.name();
    const std::string id = child.attribute("ID").value();
    // The XML in a log has a copy of a subtree for each use, which its _fullpath marks.
    if (tag == "BehaviorTree" && !trees_.try_emplace(id, TreeAt{&file, child}).second &&
        !child.attribute("_fullpath"))
      throw InputError(cat(xml.place(child), ": there is already a tree with the ID ", quote(id)));
    if (tag == "include" && !child.attribute("ros_pkg"))
      at_place(xml.place(child), [&] { include(child.attribute("path").value(), path); });
  }
}

void Files::gather_models(const File& file) {
  for (const pugi::xml_node list : file.xml->root().children(models_tag)) {
    for (const pugi::xml_node entry : list) {
      const std::optional<bt::Model> model = model_from(entry);
      if (!model) continue;
      if (is_own_model(entry)) {
        own_types_.insert(model->name);
      } else if (models_.try_emplace(model->name, *model).second) {
        model_homes_[model->name] = &file;
      }
    }
  }
}

std::string Files::find_include(const std::string& wanted, const std::string& from) const {
  std::string beside = whole_path(path_named_in(from, wanted));
  if (is_regular_file(beside)) return beside;
  const auto has_its_name = [&wanted](const std::string& path) {
    return file_name_of(path) == file_name_of(wanted);
  };
  Names namesakes;
  std::ranges::copy_if(nearest_paths_, std::back_inserter(namesakes), has_its_name);
  if (namesakes.size() > 1 && distance_to(namesakes[0]) == distance_to(namesakes[1]))
    throw InputError(cat("the include ", quote(wanted), " could be ", namesakes[0], " or ", namesakes[1]));
  if (!namesakes.empty()) return namesakes[0];
  throw InputError(cat("there is no file ", quote(wanted),
                       " to include; it is looked for beside the file that names it, and in --tree-path"));
}

void Files::include(const std::string& wanted, const std::string& from) {
  if (from.empty()) throw InputError("only a file can include another");
  const std::string path = find_include(wanted, from);
  if (path == first_path_ || std::ranges::count(open_paths_, path) > 0)
    throw InputError(cat("a cycle of includes: ", quote(wanted), " is already being read"));
  if (!read_paths_.insert(path).second) return;
  open_paths_.push_back(path);
  at_place(path, [&] { gather(load(path), path, false); });
  open_paths_.pop_back();
}

bool Files::fetch(const std::string& id, const File* asker) {
  if (trees_.contains(id)) return true;
  const auto [first, end] = spare_trees_.equal_range(id);
  if (first == end) return false;
  const auto own = std::find_if(first, end, [asker](const auto& one) { return one.second.file == asker; });
  const bool is_tied = std::next(first) != end && distance_to(first->second.file->path) ==
                                                      distance_to(std::next(first)->second.file->path);
  if (own == end && is_tied)
    warnings_.push_back(cat("several files have the tree ", quote(id), "; that of ", first->second.file->path,
                            " is used, and not that of ", std::next(first)->second.file->path));
  trees_.insert(own != end ? *own : *first);
  return true;
}

bool Files::are_for_nav2_1_5() const {
  if (included_.empty() || included_.front().is_version_3) return false;
  if (!models_.contains("RoundRobin")) return uses_nav2_1_5_nodes_;
  return std::ranges::any_of(models_.at("RoundRobin").ports, [](const bt::Model::Port& port) {
    return port.name == "wrap_around" && lower_case(port.default_text) != "true";
  });
}

bool Files::is_in_folders(const File& file) const {
  return std::ranges::none_of(included_, [&file](const File& one) { return &one == &file; });
}

}  // namespace sandpit::io::btcpp
