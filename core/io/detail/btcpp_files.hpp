#pragma once

#include <pugixml.hpp>

#include <list>
#include <map>
#include <set>

#include "sandpit/core/bt/model.hpp"
#include "sandpit/core/io/read_options.hpp"
#include "sandpit/core/io/xml.hpp"

namespace sandpit::io::btcpp {

/// For the <root> of a file that states no version.
bool looks_like_version_3(pugi::xml_node root);

/// The XML files that make up a tree: the first, those that it includes, and those of `tree_folders`.
class Files {
 public:
  struct File {
    const Xml* xml = nullptr;
    std::string path;  ///< Empty for the first.
    bool is_version_3 = false;
  };
  struct TreeAt {
    const File* file = nullptr;
    pugi::xml_node element;
  };

  /// `first` is null for a tree that is not XML. Throws InputError.
  Files(const Xml* first, const ReadOptions& options, Warnings& warnings);

  /// The first, and those that it includes.
  const std::list<File>& included() const { return included_; }
  /// Theirs, and those that have been fetched, by their IDs.
  const std::map<std::string, TreeAt>& trees() const { return trees_; }
  /// Whether there is such a tree, if need be in the folders. Of several there, that of `asker` comes first,
  /// and then the one nearest to the first file.
  bool fetch(const std::string& id, const File* asker);

  /// Of all the files; of two with one name, the earlier.
  const std::map<std::string, bt::Model>& models() const { return models_; }
  /// The file that declares it.
  const File& home_of_model(const std::string& name) const { return *model_homes_.at(name); }
  bool is_in_folders(const File& file) const;
  /// Whether they show that they are for Nav2 1.5 or later: by a model that gives RoundRobin's wrap_around
  /// the default false, or else by nodes that earlier versions lack.
  bool are_for_nav2_1_5() const;
  bool declares_as_own(const std::string& type) const { return own_types_.contains(type); }

 private:
  const Xml& load(const std::string& path);
  void gather(const Xml& xml, const std::string& path, bool is_first);
  void gather_models(const File& file);
  void include(const std::string& wanted, const std::string& from);
  std::string find_include(const std::string& wanted, const std::string& from) const;
  /// Of two paths, the one with the smaller result is nearer to the first file.
  std::pair<std::ptrdiff_t, std::ptrdiff_t> distance_to(const std::string& path) const;
  void list_folder(const std::string& folder);
  void read_folder_file(const std::string& path);

  const ReadOptions& options_;
  Warnings& warnings_;
  std::list<Xml> documents_;
  std::list<File> included_;
  std::list<File> in_folders_;
  std::string first_path_;
  std::set<std::string> folder_paths_;
  Names nearest_paths_;  ///< The same, nearest first.
  std::map<std::string, TreeAt> trees_;
  std::multimap<std::string, TreeAt> spare_trees_;  ///< Of the folders.
  std::map<std::string, bt::Model> models_;
  std::map<std::string, const File*> model_homes_;
  std::set<std::string> own_types_;
  std::set<std::string> read_paths_;
  Names open_paths_;
  std::size_t bytes_read_ = 0;
  bool uses_nav2_1_5_nodes_ = false;
};

}  // namespace sandpit::io::btcpp
