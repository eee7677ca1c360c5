#include "sandpit/core/io/foreign_files.hpp"

#include <array>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::io {
namespace {

using namespace std::string_view_literals;

struct ForeignKind {
  std::string_view mark;  ///< What the file starts with, or the name of a key or an element.
  const char* name;
  std::string_view second_mark;  ///< Something that the file's head must hold besides.
};

constexpr const char* tiled_tileset = "a Tiled tileset, not a map; open a map that uses it";
constexpr const char* tiled_template = "a Tiled object template, not a map; open a map that uses it";
constexpr const char* tiff = "a TIFF picture; save it as a PNG";

constexpr std::array starts = std::to_array<ForeignKind>({
    {"\xFF\xD8\xFF"sv, "a JPEG; save it as a PNG"},
    {"GIF8"sv, "a GIF; save it as a PNG"},
    {"BM"sv, "a BMP picture; save it as a PNG", "\0\0\0"sv},
    {"RIFF"sv, "a WebP picture; save it as a PNG", "WEBP"},
    {"II*\0"sv, tiff},
    {"MM\0*"sv, tiff},
    {"8BPS"sv, "a Photoshop picture; save it as a PNG"},
    {"gimp xcf"sv, "a GIMP picture; export it as a PNG"},
    {"%PDF"sv, "a PDF; save the level as a PNG, with a pixel for each cell"},
    {"PK\x03\x04"sv, "a ZIP archive or a spreadsheet; unpack it, or save it as CSV"},
    {"\xD0\xCF\x11\xE0"sv, "an old Office document; save it as CSV"},
    {"\x1F\x8B"sv, "packed with gzip; unpack it first"},
    {"\x93NUMPY"sv, "a NumPy array; save it with numpy.savetxt"},
    {"[gd_scene"sv, "a Godot scene; sandpit's Godot add-on exports its level, as docs/godot.md shows"},
    {"[gd_resource"sv,
     "a Godot resource; sandpit's Godot add-on exports a scene's level, as docs/godot.md shows"},
    {"RSRC"sv, "a binary Godot scene or resource; sandpit's Godot add-on exports a scene's level"},
    {"RSCC"sv, "a binary Godot scene or resource; sandpit's Godot add-on exports a scene's level"},
    {"%YAML"sv, "a Unity scene or asset; save its walls as a grid of text or a PNG", "tag:unity3d.com"},
    {"\xC1\x83\x2A\x9E"sv, "an Unreal level or asset; save its walls as a grid of text or a PNG"},
    {"return {"sv, "a Tiled map that was exported as Lua; open the .tmx or .tmj file", "tiledversion"},
    {"{"sv, "a GameMaker room; save its walls as a grid of text or a PNG", "GMRoom\":"},
    {"version https://git-lfs"sv, "a Git LFS pointer, and not the file itself; run git lfs pull"},
});

constexpr std::array json_keys = std::to_array<ForeignKind>({
    {"ogmoVersion", "an Ogmo Editor file; save the level's walls as a grid of text"},
    {"tilesetId", "an RPG Maker map; save its walls as a grid of text or a PNG"},
    {"tilecount", tiled_tileset},
    {"propertyTypes", "a Tiled project, not a map; open one of its maps"},
    {"onlyShowAdjacentMaps", "a Tiled world, not a map; open one of its maps"},
    {"custom_nodes", "a Behavior3 tree; only sandpit's own trees and those of BehaviorTree.CPP are read"},
});

constexpr std::array json_types = std::to_array<ForeignKind>({
    {"tileset", tiled_tileset},
    {"template", tiled_template},
    {"world", "a Tiled world, not a map; open one of its maps"},
});

constexpr std::array xml_roots = std::to_array<ForeignKind>({
    {"tileset", tiled_tileset},
    {"template", tiled_template},
    {"svg", "an SVG drawing; save it as a PNG, with a pixel for each cell"},
    {"html", "a web page; if it shows a file, download the raw file"},
    {"sdf", "a Gazebo world; make an occupancy map of it, and open the map's YAML file"},
    {"launch", "a ROS launch file; open the map or the tree that it names"},
});

[[noreturn]] void refuse(const ForeignKind& kind) { throw InputError(cat("this is ", kind.name)); }

}  // namespace

void refuse_foreign_start(std::string_view bytes) {
  constexpr std::size_t head_size = 200;
  const std::string_view head = trim(bytes.substr(0, head_size));
  for (const ForeignKind& kind : starts) {
    if (head.starts_with(kind.mark) && head.find(kind.second_mark) != std::string_view::npos) refuse(kind);
  }
}

void refuse_foreign_json(const Value& file) {
  if (!file.is_object() || file.find("format") != nullptr) return;
  for (const ForeignKind& kind : json_keys) {
    if (file.find(kind.mark) != nullptr) refuse(kind);
  }
  const Value* type = file.find("type");
  for (const ForeignKind& kind : json_types) {
    if (type != nullptr && *type == Value(kind.mark)) refuse(kind);
  }
}

void refuse_foreign_xml(std::string_view root) {
  for (const ForeignKind& kind : xml_roots) {
    if (root == kind.mark) refuse(kind);
  }
}

}  // namespace sandpit::io
