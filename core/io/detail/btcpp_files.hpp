#pragma once

#include <pugixml.hpp>

#include <list>
#include <map>
#include <set>

#include "sandpit/core/bt/model.hpp"
#include "sandpit/core/io/read_options.hpp"
#include "sandpit/core/io/xml.hpp"

namespace sandpit::io::btcpp {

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
  /// Whether there is such a tree, if need be in the folders. Of several there, that of `asker` comes first.
  bool fetch(const std::string& id, const File* asker);

  /// Of all the files; of two with one name, the earlier.
  const std::map<std::string, bt::Model>& models() const { return models_; }
  /// The file that declares it.
  const File& home_of_model(const std::string& name) const { return *model_homes_.at(name); }
  bool is_in_folders(const File& file) const;
  bool declares_as_own(const std::string& type) const { return own_types_.contains(type); }

 private:
  const Xml& load(const std::string& path);
  void gather(const Xml& xml, const std::string& path, bool is_first);
  void gather_models(const File& file);
  void include(const std::string& wanted, const std::string& from);
  std::string find_include(const std::string& wanted, const std::string& from) const;
  void list_folder(const std::string& folder);
  void read_folder_file(const std::string& path);

  const ReadOptions& options_;
  Warnings& warnings_;
  std::list<Xml> documents_;
  std::list<File> included_;
  std::list<File> in_folders_;
  std::set<std::string> folder_paths_;
  std::map<std::string, TreeAt> trees_;
  std::multimap<std::string, TreeAt> spare_trees_;  ///< Of the folders.
  std::map<std::string, bt::Model> models_;
  std::map<std::string, const File*> model_homes_;
  std::set<std::string> own_types_;
  std::set<std::string> read_paths_;
  Names open_paths_;
  std::size_t bytes_read_ = 0;
};

}  // namespace sandpit::io::btcpp
