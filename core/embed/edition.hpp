#pragma once

#include "sandpit/core/embed/sources.hpp"

namespace sandpit::embed {

/// One version of a game's scene or trees, as it was read.
struct Edition {
  /// Throws InputError for a document that does not start, such as one with an error in a script.
  Edition(const sim::Document& read, const std::shared_ptr<const bt::Library>& game_leaves);

  /// In place of its own, or of none.
  void take_script_from(const Edition& other, const std::string& name);

  sim::Document as_saved;             ///< With its state at the tick at which it opens.
  sim::Document restarted;            ///< As the editor's Restart leaves it.
  Value trees;                        ///< {name: tree}, each at its newest.
  Value scripts;                      ///< {name: text}, likewise.
  Value params;                       ///< {name: value}, at the tick at which it opens.
  std::shared_ptr<sim::World> start;  ///< Of `restarted`.
  Names problems;                     ///< Of nodes that can only fail.
  Warnings warnings;
  std::uint64_t digest = 0;
};

/// A running world, to bring from one edition to another. Only what differs between the two is touched, so
/// whatever the game or its scripts have changed otherwise stays.
struct EditionChange {
  const Playground& playground;
  sim::World& world;
  sim::Scratch& scratch;
  sim::Events& schedule;  ///< The file's events. Those that would undo a change are taken out.
  Warnings& warnings;

  void make(const Edition& from, const Edition& to) const;
  /// For a world from an edition that is no longer known: it gets the trees and scripts.
  void make_from_unknown(const Edition& to) const;

 private:
  void apply(const Value& command) const;
  void change_code(const Value& old_trees, const Value& old_scripts, const Edition& to) const;
  void change_marks(const Edition& from, const Edition& to) const;
  void change_properties(const Edition& from, const Edition& to) const;
};

}  // namespace sandpit::embed
