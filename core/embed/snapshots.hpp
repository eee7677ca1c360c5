#pragma once

#include "sandpit/core/embed/brains_scene.hpp"
#include "sandpit/core/embed/game_leaves.hpp"
#include "sandpit/core/embed/path_queries.hpp"
#include "sandpit/core/files/catalog.hpp"
#include "sandpit/core/sim/byte_archives.hpp"

/// The forms in which a game keeps a world. docs/formats.md describes them.
namespace sandpit::embed {

inline constexpr std::string_view save_format = "sandpit.save";
inline constexpr std::string_view brain_format = "sandpit.brain";

/// What both forms hold besides the world.
struct SnapshotHead {
  std::string source;         ///< See `Source::name`.
  std::uint64_t edition = 0;  ///< The digest of the one that the world ran.
  OpenSearches searches;

  void fields(Archive& a);
};

/// Writes and reads the worlds of one scene, with one game's leaves. Reading throws InputError.
class Snapshots {
 public:
  /// The quick form begins with a mark of this length, and then the checksum of all that follows it.
  static constexpr std::size_t mark_bytes = 8;
  static constexpr std::size_t header_bytes = mark_bytes + sizeof(std::uint64_t);

  /// `catalog` has only that scene.
  Snapshots(sim::Catalog catalog, GameLeaves leaves, std::shared_ptr<const bt::Library> library);

  /// For this version of the library alone. It lasts until the next call.
  std::string_view quick(SnapshotHead head, const sim::World& world);
  /// For this version and every later one.
  std::string lasting(SnapshotHead head, const sim::World& world);
  /// Takes either form. `present` only lends its compiled trees and scripts.
  std::unique_ptr<sim::World> read(std::string_view bytes, const sim::World& present, SnapshotHead& head,
                                   sim::Scratch& scratch);
  /// A world that is no longer needed, for the next `read` to fill.
  void recycle(std::unique_ptr<sim::World> world) { spare_ = std::move(world); }

  /// One brain alone, in a form that lasts.
  std::string of_brain(const BrainsScene::Context& c, int agent) const;
  /// If its tree has been edited since, it keeps its keys and starts from the root.
  void read_brain(const BrainsScene::Context& c, int agent, std::string_view text) const;

 private:
  std::unique_ptr<sim::World> read_quick(std::string_view bytes, const sim::World& present,
                                         SnapshotHead& head, sim::Scratch& scratch);
  std::unique_ptr<sim::World> read_lasting(std::string_view text, SnapshotHead& head,
                                           sim::Scratch& scratch) const;
  std::uint64_t digest_of(const bt::Tree& tree) const;

  sim::Catalog catalog_;
  GameLeaves leaves_;
  std::shared_ptr<const bt::Library> library_;
  std::uint64_t leaves_digest_;
  sim::ByteCodec codec_;
  std::unique_ptr<sim::World> spare_;
};

}  // namespace sandpit::embed
