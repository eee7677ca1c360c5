#include <pugixml.hpp>

#include "sandpit/core/io/detail/tiled_layers.hpp"
#include "sandpit/core/io/tiled.hpp"
#include "sandpit/core/io/xml.hpp"

namespace sandpit::io {
namespace {

using namespace tiled;

class TmxReader {
 public:
  explicit TmxReader(const Xml& xml) : xml_(xml) {
    const pugi::xml_node map = xml.root();
    sheet.orientation = map.attribute("orientation").value();
    if (!map.attribute("infinite").as_bool()) sheet.box = box_at(map);
    read_group(map, "", false);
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

  void read_group(pugi::xml_node group, const std::string& prefix, bool is_shifted) {
    for (const pugi::xml_node child : group) {
      const std::string_view kind = child.name();
      const std::string name = child.attribute("name").value();
      const bool shifted = is_shifted || child.attribute("offsetx").as_double() != 0 ||
                           child.attribute("offsety").as_double() != 0;
      if (kind == "group") read_group(child, cat(prefix, name.substr(0, 200), "/"), shifted);
      if (kind == "objectgroup" || kind == "imagelayer") sheet.other_layers.push_back(name);
      if (kind != "layer") continue;
      Layer& layer = sheet.layers.emplace_back(Layer{name, prefix + name, {}, shifted});
      const pugi::xml_node data = child.child("data");
      const auto add = [&](pugi::xml_node sized, pugi::xml_node holder) {
        layer.pieces.push_back({box_at(sized),
                                [holder, data](std::size_t count) { return tiles_in(holder, data, count); },
                                [&xml = xml_, sized] { return xml.place(sized); }});
      };
      for (const pugi::xml_node chunk : data.children("chunk")) add(chunk, chunk);
      if (layer.pieces.empty() && (sheet.box || !trim(data.text().get()).empty() || data.child("tile")))
        add(child, data);
    }
  }

  const Xml& xml_;
};

CellBox box_at(const Value& sized) {
  const auto number = [&sized](const char* key) {
    return sized.read(key, [](const Value& value) { return value.as_integer(); });
  };
  return box_of(sized.find("x") != nullptr ? number("x") : 0, sized.find("y") != nullptr ? number("y") : 0,
                number("width"), number("height"));
}

std::string text_in(const Value& object, const char* key) {
  return object.find(key) != nullptr ? object.text_at(key) : "";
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

void read_tmj_group(const Value& group, const std::string& prefix, bool is_shifted, Sheet& sheet) {
  for (const Value& child :
       group.read("layers", [](const Value& list) -> const Value::Array& { return list.as_array(); })) {
    const std::string name = text_in(child, "name");
    at_place("layer " + quote(name), [&] {
      const auto is_set = [&child](const char* key) {
        return child.find(key) != nullptr && child.at(key).as_number() != 0;
      };
      const bool shifted = is_shifted || is_set("offsetx") || is_set("offsety");
      if (child.text_at("type") == "group")
        return read_tmj_group(child, cat(prefix, name.substr(0, 200), "/"), shifted, sheet);
      if (child.text_at("type") != "tilelayer") return sheet.other_layers.push_back(name);
      Layer& layer = sheet.layers.emplace_back(Layer{name, prefix + name, {}, shifted});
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
  return map_of(TmxReader(xml).sheet, options, warnings);
}

bool looks_like_tmj(const Value& file) {
  return file.find("format") == nullptr && file.find("layers") != nullptr;
}

Map read_tmj(const Value& file, const ReadOptions& options, Warnings& warnings) {
  Sheet sheet{text_in(file, "orientation")};
  if (file.find("infinite") == nullptr || file.at("infinite") != Value(true)) sheet.box = box_at(file);
  read_tmj_group(file, "", false, sheet);
  return map_of(sheet, options, warnings);
}

}  // namespace sandpit::io
