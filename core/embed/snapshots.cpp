#include "sandpit/core/embed/snapshots.hpp"

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/runtime/play.hpp"
#include "sandpit/core/sim/detail/packing.hpp"

namespace sandpit::embed {
namespace {

/// No text begins so.
constexpr std::string_view quick_mark = "\x89sandpit";
static_assert(quick_mark.size() == Snapshots::mark_bytes);

std::uint64_t checksum_of_bytes(std::string_view snapshot) {
  const std::string_view body = snapshot.substr(Snapshots::header_bytes);
  return hash_bytes(body.data(), body.size());
}

std::uint64_t digest_of_leaves(GameLeaves leaves) {
  return sim::hash_fields([&leaves](Archive& a) { a("leaves", leaves); });
}

/// What must be the same where a quick snapshot is read as where it was written.
struct Layout {
  std::string version = SANDPIT_VERSION;
  std::string scene;
  int state_version = 0;
  std::uint64_t leaves = 0;

  Layout(const sim::SceneInfo& info, std::uint64_t leaves_digest)
      : scene(info.name), state_version(info.state_version()), leaves(leaves_digest) {}

  void fields(Archive& a) {
    const Layout ours = *this;
    a("version", version);
    if (version != ours.version)
      throw InputError(cat("it is from sandpit ", quote(version), ", and only that version can read it"));
    a("scene", scene);
    a("state_version", state_version);
    if (scene != ours.scene || state_version != ours.state_version)
      throw InputError("it is of another kind of world");
    a("leaves", leaves);
    if (leaves != ours.leaves) throw InputError("it was taken with other leaves of the game's");
  }
};

std::string sealed(std::string_view format, Value content) {
  Value file = io::file_header(format);
  file.set("checksum", hex_text(sim::detail::checksum_of(content)));
  file.set("content", std::move(content));
  return io::json_line(file) + "\n";
}

Value unsealed(std::string_view format, std::string_view text) {
  if (text.size() > io::max_file_bytes)
    throw InputError(cat("it is past the limit of ", io::max_file_bytes >> 20, " MiB"));
  Value file = io::parse_json(io::decode_text(std::string(text)));
  io::check_header(file, format);
  if (parse_hex(file.text_at("checksum")) != sim::detail::checksum_of(file.at("content")))
    throw InputError("it is damaged: its checksum does not match");
  return std::move(sim::member_of(file, "content"));
}

/// The scene file of a world that has no past.
Value scene_of(const sim::SceneType& type, const sim::World& world) {
  sim::Document document{.scene = &type, .tick = world.tick(), .saved = {{world.tick(), 0}, world.clone()}};
  document.setup.seed = world.seed();
  document.setup.trees = world.trees();
  if (world.scripts() != nullptr) document.setup.scripts = world.scripts()->sources;
  document.take_params_of(world);
  return sim::scene_value(document);
}

}  // namespace

void SnapshotHead::fields(Archive& a) {
  a("source", source);
  a("edition", edition);
  a("paths", searches);
}

Snapshots::Snapshots(sim::Catalog catalog, GameLeaves leaves, std::shared_ptr<const bt::Library> library)
    : catalog_(std::move(catalog)),
      leaves_(std::move(leaves)),
      library_(std::move(library)),
      leaves_digest_(digest_of_leaves(leaves_)) {}

std::string_view Snapshots::quick(SnapshotHead head, const sim::World& world) {
  Layout layout(world.info(), leaves_digest_);
  const std::span<char> bytes = codec_.write(header_bytes, [&](Archive& a) {
    a("layout", layout);
    a("head", head);
    world.write(a);
  });
  const std::string_view snapshot(bytes.data(), bytes.size());
  const std::uint64_t checksum = checksum_of_bytes(snapshot);
  std::ranges::copy(quick_mark, bytes.begin());
  std::memcpy(&bytes[mark_bytes], &checksum, sizeof checksum);
  return snapshot;
}

std::unique_ptr<sim::World> Snapshots::read_quick(std::string_view bytes, const sim::World& present,
                                                  SnapshotHead& head, sim::Scratch& scratch) {
  std::uint64_t checksum = 0;
  if (bytes.size() >= header_bytes) std::memcpy(&checksum, &bytes[mark_bytes], sizeof checksum);
  if (bytes.size() < header_bytes || checksum != checksum_of_bytes(bytes))
    throw InputError("it is damaged or cut short: its checksum does not match");
  // If this fails, the half-filled world is dropped.
  std::unique_ptr<sim::World> world = spare_ ? std::move(spare_) : present.clone();
  Layout layout(present.info(), leaves_digest_);
  codec_.read(bytes.substr(header_bytes), [&](Archive& a) {
    a("layout", layout);
    a("head", head);
    world->read(a, scratch);
  });
  return world;
}

std::string Snapshots::lasting(SnapshotHead head, const sim::World& world) {
  Value content = sim::save_fields([&](Archive& a) {
    head.fields(a);
    a("leaves", leaves_);
  });
  content.set("scene", scene_of(*catalog_.scenes.front(), world));
  return sealed(save_format, std::move(content));
}

std::unique_ptr<sim::World> Snapshots::read_lasting(std::string_view text, SnapshotHead& head,
                                                    sim::Scratch& scratch) const {
  Value content = unsealed(save_format, text);
  GameLeaves leaves_then;
  sim::load_fields(content, [&](Archive& a) {
    head.fields(a);
    a("leaves", leaves_then);
  });
  // Its state has the keys that those leaves used, so it is loaded with them, and then edited to have
  // today's.
  const bool has_other_leaves = digest_of_leaves(leaves_then) != leaves_digest_;
  sim::Catalog catalog = catalog_;
  catalog.game_leaves = has_other_leaves ? library_of(leaves_then) : library_;
  Warnings given_when_opened;
  const sim::Document document = at_place("scene", [&] {
    return sim::read_scene(std::move(sim::member_of(content, "scene")), catalog, given_when_opened);
  });
  if (!document.saved.world) throw InputError("scene: it has no state");
  std::unique_ptr<sim::World> world = document.saved.world->clone();
  if (has_other_leaves) world->set_game_leaves(library_, scratch);
  return world;
}

std::unique_ptr<sim::World> Snapshots::read(std::string_view bytes, const sim::World& present,
                                            SnapshotHead& head, sim::Scratch& scratch) {
  if (bytes.starts_with(quick_mark)) return read_quick(bytes, present, head, scratch);
  if (bytes.find(save_format) == std::string_view::npos)
    throw InputError("it is neither a snapshot nor a save");
  return read_lasting(bytes, head, scratch);
}

std::uint64_t Snapshots::digest_of(const bt::Tree& tree) const {
  return hash_combine(sim::detail::checksum_of(tree.source->to_value()), leaves_digest_);
}

std::string Snapshots::of_brain(const BrainsScene::Context& c, int agent) const {
  const std::size_t index = c.state.index_of(agent);
  bt::Mind mind = c.state.minds.minds()[index];
  const bt::Tree& tree = c.forest->trees[mind.tree];
  Value content = sim::save_fields([&](Archive& a) {
    a("brain", c.state.brains[index]);
    a("mind", mind);
  });
  content.set("tree", c.forest->names[mind.tree]);
  content.set("tree_digest", hex_text(digest_of(tree)));
  content.set("keys", Value(names_of(tree.keys)));
  return sealed(brain_format, std::move(content));
}

void Snapshots::read_brain(const BrainsScene::Context& c, int agent, std::string_view text) const {
  const std::size_t index = c.state.index_of(agent);
  const Value content = unsealed(brain_format, text);
  Brain brain;
  bt::Mind mind;
  sim::load_fields(content, [&](Archive& a) {
    a("brain", brain);
    a("mind", mind);
  });
  const int tree_index = c.forest->index_of(content.text_at("tree"));
  const bt::Tree& tree = c.forest->trees[tree_index];
  const bool is_same_tree = parse_hex(content.text_at("tree_digest")) == digest_of(tree) && mind.fits(tree);
  if (!is_same_tree) {
    const Value::Array& keys = content.at("keys").as_array();
    sim::require(keys.size() == mind.board.size(), "each key has a name");
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (mind.board[i].changed != 0)
        brain.spare_keys.set(keys[i].as_text(), bt::datum_value(mind.board[i].value));
    }
    brain.reason = {};
    mind = bt::Mind(tree);
  }
  mind.tree = tree_index;
  mind.clock = std::max<bt::Stamp>(bt::stamp_of(brain.time), 1);
  brain.name = c.state.brains[index].name;
  c.state.brains[index] = std::move(brain);
  c.state.minds.replace(agent, std::move(mind));
  if (!is_same_tree)
    runtime::fill_unset_keys(c.state.minds, BrainsScene::tree_context(c), c.state.minds.minds()[index],
                             c.state.brains[index].spare_keys);
}

}  // namespace sandpit::embed
