#pragma once

#include "sandpit/core/io/read_options.hpp"
#include "sandpit/core/sim/overrides.hpp"

namespace sandpit::sim {

/// The bytes of a file, with the name to blame for them.
struct Source {
  std::string name;
  std::string bytes;
};

/// What a program knows by name. Wherever a name is taken, a file of that name comes first.
struct Catalog {
  std::vector<const SceneType*> scenes;
  std::vector<BuiltinFile> maps;
  std::vector<BuiltinFile> examples;  ///< Scene files.
  std::vector<BuiltinFile> experiments;
  std::string start_scene;  ///< Where the editor begins, and where a map goes that has no other home.
  /// Gives nothing for any other file. Null in a program that opens no recordings.
  std::optional<Document> (*open_recording)(const std::string& path,
                                            const io::ReadOptions& options) = nullptr;
  /// For a scene that a game has saved: the leaves that it ran with. See `Setup::game_leaves`.
  std::shared_ptr<const bt::Library> game_leaves;

  Names scene_names() const;
  /// These throw InputError, suggesting the nearest name.
  const SceneType& scene(std::string_view name) const;
  Map builtin_map(std::string_view name) const;
  Map load_map(const std::string& file_or_name, Warnings& warnings,
               const io::ReadOptions& options = {}) const;
  /// The same, with the marks and art that the file has, for use in `document`.
  Level load_level(const std::string& file_or_name, const Document& document, Warnings& warnings,
                   io::ReadOptions options = {}) const;
  /// Of every scene.
  std::vector<BuiltinFile> trees() const;
  /// Checked against `library`, if there is one.
  bt::Source load_tree(const std::string& file_or_name, const bt::Library* library, Warnings& warnings,
                       io::ReadOptions options = {}) const;
  /// The same for a scene to run: with the nodes of earlier releases migrated, and checked against its own.
  Value load_tree_for(const SceneInfo& info, const std::string& file_or_name, Warnings& warnings,
                      io::ReadOptions options = {}) const;
  Document preset(const SceneType& scene, std::string_view name) const;
  Overrides preset_override(const SceneType& scene, const std::string& name) const;
  /// A scene's name gives it at its defaults, even if there is such a file.
  Document load_document(const std::string& scene_or_file, Warnings& warnings) const;
  /// With `scripts`, {name: text}, in place of those of a file that has code of its own and no state, so that
  /// its trees may use their leaves.
  Document load_document(const std::string& scene_or_file, Warnings& warnings, const Value& scripts) const;
  Document load_document(const std::string& scene_or_file, Warnings& warnings, const Value& scripts,
                         const io::ReadOptions& options) const;
};

/// Reads a file, or else the built-in one of that name. `kind` and `other_names` are for the error.
Source read_source(const std::string& file_or_name, std::string_view kind,
                   const std::vector<BuiltinFile>& builtins, Names other_names = {});

}  // namespace sandpit::sim
