#include <pugixml.hpp>

#include "sandpit/core/io/detail/tiled_parts.hpp"
#include "sandpit/core/io/tiled.hpp"
#include "sandpit/core/io/xml.hpp"

namespace sandpit::io {
namespace {

using namespace tiled;

/// All but its layers and its size.
Sheet sheet_from(const Value& map, PartReader& parts) {
  constexpr double usual_side = 16;  // Only a file that was not made by Tiled lacks it.
  const Vec2 tile_size{number_in(map, "tilewidth", usual_side), number_in(map, "tileheight", usual_side)};
  return {.orientation = text_in(map, "orientation"),
          .tile_size = {std::max(tile_size.x, 1.0), std::max(tile_size.y, 1.0)},
          .tilesets = parts.tilesets_of(map)};
}

class TmxReader {
 public:
  TmxReader(const Xml& xml, PartReader& parts)
      : xml_(xml), parts_(parts), is_infinite_(xml.root().attribute("infinite").as_bool()) {
    const pugi::xml_node map = xml.root();
    const CellBox box = is_infinite_ ? CellBox() : box_at(map);
    sheet = sheet_from(json_form_of(map), parts);
    read_group(map, {});
    sheet.box = is_infinite_ ? box_of_chunks(sheet.layers) : box;
  }

  Sheet sheet;

 private:
  CellBox box_at(pugi::xml_node node) const {
    const auto number = [node](const char* name, std::optional<std::int64_t> fallback) {
      const pugi::xml_attribute given = node.attribute(name);
      const auto value = given ? parse_integer(trim(given.value())) : fallback;
      if (!value)
        throw InputError(cat("<", node.name(), "> needs a whole number as its ", name,
                             given ? ", not " + quote(given.value()) : ""));
      return *value;
    };
    try {
      return box_of(number("x", 0), number("y", 0), number("width", {}), number("height", {}));
    } catch (const InputError& error) {
      throw InputError(cat(xml_.place(node), ": ", error.what()));
    }
  }

  /// `holder` is the <data> itself, or one of its chunks.
  static Tiles tiles_in(pugi::xml_node holder, pugi::xml_node data, std::size_t count) {
    std::string text;
    Tiles tiles;
    for (const pugi::xml_node child : holder) {
      if (child.type() == pugi::node_pcdata || child.type() == pugi::node_cdata) text += child.value();
      if (std::string_view(child.name()) == "tile")
        tiles.push_back(tile_from(child.attribute("gid").as_string("0")));
    }
    const std::string_view encoding = data.attribute("encoding").value();
    if (encoding.empty()) return tiles;
    return index_of_name("encoding", encoding, {"csv", "base64"}) == 0
               ? csv_tiles(text, count)
               : base64_tiles(text, data.attribute("compression").value(), count);
  }

  void read_group(pugi::xml_node group, const Layer& shared) {
    for (const pugi::xml_node child : group) {
      const std::string_view kind = child.name();
      if (kind != "group" && kind != "objectgroup" && kind != "imagelayer" && kind != "layer") continue;
      Layer read = at_place("layer " + quote(child.attribute("name").value()),
                            [&] { return parts_.layer(json_form_of(child), shared); });
      if (kind == "group") {
        read_group(child, read);
        continue;
      }
      Layer& layer = sheet.layers.emplace_back(std::move(read));
      layer.kind = kind == "layer"         ? Layer::Kind::tiles
                   : kind == "objectgroup" ? Layer::Kind::objects
                                           : Layer::Kind::image;
      if (layer.kind != Layer::Kind::tiles) continue;
      const pugi::xml_node data = child.child("data");
      const auto add = [&](pugi::xml_node sized, pugi::xml_node holder) {
        layer.pieces.push_back({box_at(sized),
                                [holder, data](std::size_t count) { return tiles_in(holder, data, count); },
                                [&xml = xml_, sized] { return xml.place(sized); }});
      };
      for (const pugi::xml_node chunk : data.children("chunk")) add(chunk, chunk);
      if (layer.pieces.empty() && (!is_infinite_ || !trim(data.text().get()).empty() || data.child("tile")))
        add(child, data);
    }
  }

  const Xml& xml_;
  PartReader& parts_;
  bool is_infinite_;
};

CellBox box_at(const Value& sized) {
  const auto number = [&sized](const char* key) {
    return sized.read(key, [](const Value& value) { return value.as_integer(); });
  };
  return box_of(sized.find("x") != nullptr ? number("x") : 0, sized.find("y") != nullptr ? number("y") : 0,
                number("width"), number("height"));
}

Tiles tiles_in(const Value& data, const Value& layer, std::size_t count) {
  if (data.is_text() && data.as_text().find(',') != std::string::npos)
    return csv_tiles(data.as_text(), count);
  if (data.is_text()) return base64_tiles(data.as_text(), text_in(layer, "compression"), count);
  Tiles tiles;
  tiles.reserve(data.as_array().size());
  for (const Value& tile : data.as_array())
    tiles.push_back(
        static_cast<std::uint32_t>(tile.as_integer(std::numeric_limits<std::int32_t>::min(), 0xFFFFFFFF)));
  return tiles;
}

void read_tmj_group(const Value& group, const Layer& shared, PartReader& parts, Sheet& sheet) {
  for (const Value& child :
       group.read("layers", [](const Value& list) -> const Value::Array& { return list.as_array(); })) {
    const std::string name = text_in(child, "name");
    at_place("layer " + quote(name), [&] {
      const std::string& type = child.text_at("type");
      if (type == "group") return read_tmj_group(child, parts.layer(child, shared), parts, sheet);
      Layer& layer = sheet.layers.emplace_back(parts.layer(child, shared));
      layer.kind = type == "tilelayer"     ? Layer::Kind::tiles
                   : type == "objectgroup" ? Layer::Kind::objects
                                           : Layer::Kind::image;
      if (layer.kind != Layer::Kind::tiles) return;
      const Value* chunks = child.find("chunks");
      for (const Value& piece : chunks != nullptr ? std::span(chunks->as_array()) : std::span(&child, 1)) {
        const CellBox box = box_at(piece);
        layer.pieces.push_back(
            {box, [&piece, &child](std::size_t count) { return tiles_in(piece.at("data"), child, count); },
             [box] { return cat("the data at ", box.min.x, ",", box.min.y); }});
      }
    });
  }
}

}  // namespace

Map read_tmx(const Xml& xml, const ReadOptions& options, Warnings& warnings) {
  PartReader parts(options.path, warnings);
  return map_of(TmxReader(xml, parts).sheet, options, warnings);
}

bool looks_like_tmj(const Value& file) {
  return file.find("format") == nullptr && file.find("layers") != nullptr;
}

Map read_tmj(const Value& file, const ReadOptions& options, Warnings& warnings) {
  const bool is_infinite = file.find("infinite") != nullptr && file.at("infinite") == Value(true);
  const CellBox box = is_infinite ? CellBox() : box_at(file);
  PartReader parts(options.path, warnings);
  Sheet sheet = sheet_from(file, parts);
  read_tmj_group(file, {}, parts, sheet);
  sheet.box = is_infinite ? box_of_chunks(sheet.layers) : box;
  return map_of(sheet, options, warnings);
}

}  // namespace sandpit::io
