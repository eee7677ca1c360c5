#include "sandpit/core/embed/sources.hpp"

#include <filesystem>

#include "sandpit/core/edit/history.hpp"
#include "sandpit/core/embed/brains_scene.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/tree_file.hpp"

namespace sandpit::embed {
namespace {

std::string stem_of(const std::string& path) {
  const std::string_view name = io::file_name_of(path);
  return with_broken_utf8_replaced(name.substr(0, name.find('.')));
}

/// So that it is found again after the game has changed its working folder.
SourceFile anchored(SourceFile file) {
  if (!file.text) file.path = std::filesystem::absolute(file.path).lexically_normal().generic_string();
  return file;
}

std::string bytes_of(const SourceFile& file) { return file.text ? *file.text : io::read_file(file.path); }

/// In a save, only the newest trees are touched, as by an edit by hand.
void declare_leaves_in_scene(const GameLeaves& leaves, Value& scene) {
  const auto declare = [&leaves](Value& tree) { declare_used_leaves(leaves, tree); };
  if (scene.find("state") == nullptr) return sim::migrate_trees(scene, declare);
  if (scene.find("trees") == nullptr) return;
  for (auto& tree : sim::member_of(scene, "trees").as_object()) declare(tree.second);
}

sim::Document read_playground(const Playground& playground, const SourceFile& file, const GameLeaves& leaves,
                              Warnings& warnings) {
  std::string bytes = bytes_of(file);
  return at_place(file.path, warnings, [&] {
    Value scene = io::parse_json(io::decode_text(std::move(bytes)));
    if (io::format_of(scene) == io::tree_format)
      throw InputError("this is a tree and not a scene; open it as brains alone");
    const Value* kind = scene.find("scene");
    if (kind != nullptr && kind->is_text() && kind->as_text() != playground.type().info.name)
      throw InputError(cat("a game can run only a playground, and this scene is ", kind->describe()));
    if (!leaves.empty()) declare_leaves_in_scene(leaves, scene);
    return sim::read_scene_at(file.path, std::move(scene), playground.catalog, warnings);
  });
}

Value read_tree(const SourceFile& file, const bt::Library& library, Names& files, Warnings& warnings) {
  const io::ReadOptions options{.path = file.text ? "" : file.path, .library = &library};
  std::string bytes = bytes_of(file);
  return at_place(file.path, [&] {
    const bt::Source tree = io::parse_tree(std::move(bytes), warnings, options);
    Warnings given_with_the_edition;
    io::check_tree(tree, library, given_with_the_edition);
    if (!file.text && io::extension_of(file.path) == ".xml") {
      for (const std::string& included : io::other_files_of(tree, options)) {
        if (std::ranges::find(files, included) == files.end()) files.push_back(included);
      }
    }
    return tree.to_value();
  });
}

}  // namespace

Source scene_source(const Playground& playground, const SourceFile& file, const GameLeaves& leaves) {
  const std::vector<sim::Preset>& presets = playground.type().info.presets;
  const bool is_preset =
      !file.text && agents::named(presets, file.path) != nullptr && !io::is_regular_file(file.path);
  if (is_preset) {
    return {.name = file.path, .read = [&playground, name = file.path](Names&, Warnings&) {
              return playground.catalog.preset(playground.type(), name);
            }};
  }
  const SourceFile found = anchored(file);
  Source source{.name = stem_of(file.path), .read = [&playground, found, leaves](Names&, Warnings& warnings) {
                  return read_playground(playground, found, leaves, warnings);
                }};
  if (!file.text) {
    source.files = {found.path};
    source.origin = found.path;
  }
  return source;
}

Source tree_source(const std::vector<SourceFile>& files, const GameLeaves& leaves) {
  if (files.empty()) throw InputError("brains need at least one tree");
  Source source;
  Names names;
  std::vector<SourceFile> found;
  for (const SourceFile& file : files) {
    const std::string name = stem_of(file.path);
    if (trim(name).empty() || std::ranges::find(names, name) != names.end())
      throw InputError(cat(file.path, ": a tree is named after its file, and ", quote(name), " is not free"));
    names.push_back(name);
    found.push_back(anchored(file));
    if (file.text) continue;
    source.files.push_back(found.back().path);
    source.origin.set(name, found.back().path);
  }
  source.name = names.front();
  const auto library = sim::with_game_leaves(BrainsScene::type().info.nodes, library_of(leaves));
  source.read = [found, names, library](Names& watched, Warnings& warnings) {
    Value trees;
    for (std::size_t i = 0; i < found.size(); ++i)
      trees.set(names[i], read_tree(found[i], *library, watched, warnings));
    sim::Document document = sim::Document::of(BrainsScene::type());
    document.setup.trees = std::make_shared<const Value>(std::move(trees));
    return document;
  };
  return source;
}

Source map_source(const Playground& playground, const Map& map) {
  return {.read = [&playground, map](Names&, Warnings&) {
    sim::Document document =
        playground.catalog.preset(playground.type(), playground.type().info.start.blank_preset);
    document.setup.map = map;
    return document;
  }};
}

Map map_with(const Map& before, int width, int height, const Terrain* cells) {
  Map::check_size(width, height);
  std::vector<Terrain> terrain(cells, cells + static_cast<std::size_t>(width) * height);
  for (std::size_t i = 0; i < terrain.size(); ++i) {
    if (terrain[i] <= dearest_terrain) continue;
    const Cell cell{static_cast<int>(i % width), static_cast<int>(i / width)};
    if (terrain[i] != floor_as_it_is)
      throw InputError(cat("the cell ", cell.x, ",", cell.y, " is ", +terrain[i],
                           ", but a wall is 0 and floor is 1 to 9"));
    terrain[i] = std::max(before.at(cell), ground);
  }
  Map map(width, height, terrain);
  map.take_links_of(before);
  return map;
}

void write_walls(const Playground& playground, const std::string& path, const GameLeaves& leaves, int width,
                 int height, const Terrain* cells) {
  Warnings ignored;
  const sim::Document before = read_playground(playground, {path}, leaves, ignored);
  const sim::Document after = at_place(path, [&] {
    sim::Timeline timeline(before, {}, 0);
    sim::Document restarted = sim::History(timeline).restarted();
    restarted.links = before.links;
    restarted.setup.map = map_with(timeline.world().map(), width, height, cells);
    std::erase_if(restarted.events,
                  [](const auto& event) { return event->tick == 0 && event->spec->edits_map; });
    timeline.replace(restarted);  // Which refuses a thing that is now off the map.
    return timeline.snapshot();
  });
  sim::save_scene(after, path);
}

}  // namespace sandpit::embed
