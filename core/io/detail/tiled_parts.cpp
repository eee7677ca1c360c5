#include "sandpit/core/io/detail/tiled_parts.hpp"

#include <filesystem>

#include "sandpit/core/io/detail/decorating.hpp"
#include "sandpit/core/io/detail/wall_words.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/named_files.hpp"
#include "sandpit/core/io/tiled.hpp"
#include "sandpit/core/io/xml.hpp"

namespace sandpit::io::tiled {
namespace {

Value points_from(std::string_view text) {
  Value::Array points;
  std::string spaced(text);
  std::ranges::replace(spaced, '\n', ' ');
  for (const std::string_view pair : split_blanks(spaced)) {
    const std::vector<std::string_view> parts = split(pair, ',');
    points.emplace_back(Value::Object{{"x", parts.front()}, {"y", parts.size() == 2 ? parts.back() : pair}});
  }
  return points;
}

/// Tiled 1.9 calls it "class", and the other versions "type".
std::string class_in(const Value& object) {
  return text_in(object, text_in(object, "class").empty() ? "type" : "class");
}

bool flag_in(const Value& object, const char* key, bool fallback = false) {
  return object.find(key) != nullptr ? says_yes(object.at(key)) : fallback;
}
Vec2 pair_in(const Value& object, const char* x, const char* y) {
  return {number_in(object, x), number_in(object, y)};
}

int count_in(const Value& object, const char* key) {
  constexpr double most = 1 << 16;
  return static_cast<int>(std::clamp(number_in(object, key), 0.0, most));
}

std::string image_path(const Value& holder, const std::string& file) {
  const std::string name = text_in(holder, "image");
  return name.empty() || file.empty() ? "" : path_named_in(file, name);
}

Value read_part_file(const std::string& path) {
  const std::string text = decode_text(read_file(path));
  return trim(text).starts_with('<') ? json_form_of(Xml(text).root()) : parse_json(text);
}

void add_settings(const Value& object, Value& settings) {
  for (const Value& property : list_in(object, "properties")) {
    if (property.find("value") != nullptr) settings.set(text_in(property, "name"), property.at("value"));
  }
}

/// `read` has all else of the object.
Object::Form form_of(const Object& read, const Value& given) {
  using enum Object::Form;
  if (read.tile != 0) return tile;
  if (given.find("text") != nullptr) return text;
  if (!read.points.empty()) return given.find("polygon") != nullptr ? polygon : line;
  if (flag_in(given, "point") || read.size == Vec2()) return point;
  if (flag_in(given, "capsule")) return capsule;
  return flag_in(given, "ellipse") ? ellipse : rectangle;
}

Vec2 corner_for(const std::string& alignment) {
  if (alignment.empty() || alignment == "unspecified") return Tileset().object_corner;
  return {alignment.ends_with("left")    ? 0
          : alignment.ends_with("right") ? -1
                                         : -0.5,
          alignment.starts_with("top")      ? 0
          : alignment.starts_with("bottom") ? -1
                                            : -0.5};
}

}  // namespace

Value json_form_of(pugi::xml_node element) {
  Value form = Value::Object();
  for (const pugi::xml_attribute attribute : element.attributes())
    form.set(attribute.name(), attribute.value());
  std::map<std::string, Value::Array> lists;
  for (const pugi::xml_node child : element) {
    const std::string tag = child.name();
    if (tag == "object" || tag == "tile" || tag == "tileset") {
      lists[tag + "s"].push_back(json_form_of(child));
    } else if (tag == "properties") {
      for (const pugi::xml_node property : child.children("property"))
        lists[tag].push_back(json_form_of(property));
    } else if (tag == "polygon" || tag == "polyline") {
      form.set(tag, points_from(child.attribute("points").value()));
    } else if (tag == "ellipse" || tag == "capsule" || tag == "point" || tag == "text") {
      form.set(tag, true);
    } else if (tag == "image") {
      for (const auto& [theirs, key] : {std::pair{"source", "image"},
                                        {"width", "imagewidth"},
                                        {"height", "imageheight"},
                                        {"trans", "transparentcolor"}}) {
        if (child.attribute(theirs)) form.set(key, child.attribute(theirs).value());
      }
    } else if (tag == "tileoffset" || (tag == "objectgroup" && std::string_view(element.name()) == "tile")) {
      form.set(tag, json_form_of(child));
    }
  }
  for (auto& [key, list] : lists) form.set(key, std::move(list));
  return form;
}

double number_in(const Value& object, const char* key, double fallback) {
  constexpr double farthest = 1e10;
  if (object.find(key) == nullptr) return fallback;
  return object.read(key, [](const Value& given) {
    const std::optional<double> number =
        given.is_text() ? parse_number(trim(given.as_text())) : given.as_number();
    if (!number || std::abs(*number) > farthest)
      throw InputError(cat("expected a number within 1e10, found ", given.describe()));
    return *number;
  });
}

std::string text_in(const Value& object, const char* key) {
  return object.find(key) != nullptr ? object.text_at(key) : "";
}

const Value::Array& list_in(const Value& object, const char* key) {
  static const Value::Array none;
  const Value* list = object.find(key);
  return list != nullptr && list->is_array() ? list->as_array() : none;
}

std::vector<Tileset> PartReader::tilesets_of(const Value& map) {
  std::vector<Tileset> sets;
  for (const Value& given : list_in(map, "tilesets"))
    sets.push_back(at_place("tileset", [&] { return tileset(given); }));
  std::ranges::stable_sort(sets, {}, &Tileset::first);
  return sets;
}

Tileset PartReader::tileset(const Value& given) {
  constexpr int most_files = 1000;
  Tileset set{
      static_cast<std::uint32_t>(std::clamp<double>(number_in(given, "firstgid", 1), 1, without_flips))};
  const std::string source = text_in(given, "source");
  const std::optional<std::string> file = source.empty() ? map_file_ : detail::file_beside(map_file_, source);
  first_tiles_[std::string(file_name_of(source))] = set.first;
  Value body;
  try {
    if (!file) throw InputError("it is not there");
    if (++files_read_ > most_files) throw InputError(cat("a map has at most ", most_files, " tilesets"));
    body = source.empty() ? given : read_part_file(*file);
  } catch (const InputError& error) {
    set.unread = cat("the tileset ", quote(source), " cannot be read (", error.what(), ")");
    return set;
  }
  set.image = image_path(body, *file);
  set.is_own = file_name_of(text_in(body, "image")) == tiled_tileset_file;
  const std::string colour = text_in(body, "transparentcolor");
  set.clear_colour = parse_hex(colour.substr(colour.starts_with('#') ? 1 : 0));
  set.tile_size = pair_in(body, "tilewidth", "tileheight");
  if (const Value* offset = body.find("tileoffset")) set.offset = pair_in(*offset, "x", "y");
  set.object_corner = corner_for(text_in(body, "objectalignment"));
  set.is_drawn_at_grid_size = text_in(body, "tilerendersize") == "grid";
  set.keeps_aspect = text_in(body, "fillmode") == "preserve-aspect-fit";
  set.columns = count_in(body, "columns");
  set.margin = count_in(body, "margin");
  set.spacing = count_in(body, "spacing");
  const auto tile_numbered = [&set](double id) -> Tile& {
    return set.tiles[static_cast<std::uint32_t>(std::clamp<double>(id, 0, without_flips))];
  };
  const auto add = [&](double id, const Value& one) { tile_numbered(id) = tile(one, *file); };
  for (const Value& one : list_in(body, "tiles")) add(number_in(one, "id"), one);
  // Before Tiled 1.2, its JSON had both by number.
  const auto by_number = [&body](const char* key) {
    return body.find(key) != nullptr && body.at(key).is_object() ? body.at(key).as_object() : Value::Object();
  };
  for (const auto& [id, one] : by_number("tiles")) add(parse_number(id).value_or(0), one);
  for (const auto& [id, one] : by_number("tileproperties"))
    tile_numbered(parse_number(id).value_or(0)).properties =
        types_.properties_of(Value::Object{{"properties", one}}, "");
  for (const auto& [number, one] : set.tiles) {
    if (!one.kind.empty()) tile_classes_[set.first + number] = one.kind;
  }
  return set;
}

Tile PartReader::tile(const Value& given, const std::string& file) {
  const Vec2 image_size = pair_in(given, "imagewidth", "imageheight");
  Tile read{.properties = types_.properties_of(given, class_in(given)),
            .image = image_path(given, file),
            .size = {number_in(given, "width", image_size.x), number_in(given, "height", image_size.y)},
            .corner = pair_in(given, "x", "y"),
            .kind = class_in(given)};
  // Its class is a tag too, unless a property says otherwise.
  const bool is_overruled = detail::meaning_of_property(read.kind) && verdict_of(read.properties);
  if (!read.kind.empty() && !is_overruled) read.properties.try_emplace(read.kind, true);
  const Value* group = given.find("objectgroup");
  for (const Value& one : group != nullptr ? list_in(*group, "objects") : Value::Array()) {
    Object shape = object(one);
    const bool is_solid = shape.form != Object::Form::point && shape.form != Object::Form::text &&
                          verdict_of(shape.properties).value_or(true);
    if (is_solid) read.shapes.push_back(std::move(shape));
  }
  return read;
}

const Value& PartReader::object_template(const std::string& name) {
  const auto [known, is_new] = templates_.try_emplace(name);
  if (!is_new) return known->second;
  try {
    const std::optional<std::string> file = detail::file_beside(map_file_, name);
    if (!file) throw InputError("it is not there");
    const Value body = read_part_file(*file);
    const auto only = [&body](const char* key, const char* list) {
      return list_in(body, list).empty() ? body.at(key) : list_in(body, list).front();
    };
    Value base = only("object", "objects");
    if (base.find("gid") != nullptr) {
      // Its tile is numbered in its own list of tilesets, and the map's may differ.
      const Value set = only("tileset", "tilesets");
      const auto first = first_tiles_.find(std::string(file_name_of(text_in(set, "source"))));
      base.set("gid", first != first_tiles_.end()
                          ? number_in(base, "gid") - number_in(set, "firstgid", 1) + first->second
                          : without_flips);
    }
    known->second = std::move(base);
  } catch (const InputError& error) {
    warnings_.push_back(cat("the template ", quote(name), " cannot be read (", error.what(),
                            "), so its objects are only points"));
  }
  return known->second;
}

Object PartReader::object(Value given) {
  Properties properties = types_.properties_of(given, "");
  const Value base = given.find("template") != nullptr ? object_template(given.text_at("template")) : Value();
  for (const auto& [key, value] : base.is_object() ? base.as_object() : Value::Object()) {
    if (given.find(key) == nullptr) given.set(key, value);
  }
  properties.merge(types_.properties_of(base, class_in(given)));
  Object read{.id = number_in(given, "id"),
              .name = text_in(given, "name"),
              .kind = class_in(given),
              .properties = std::move(properties),
              .is_visible = flag_in(given, "visible", true),
              .tile = static_cast<std::uint32_t>(static_cast<std::int64_t>(number_in(given, "gid"))),
              .at = pair_in(given, "x", "y"),
              .size = pair_in(given, "width", "height"),
              .rotation = number_in(given, "rotation")};
  const auto inherited = tile_classes_.find(read.tile & without_flips);
  if (read.kind.empty() && inherited != tile_classes_.end()) read.kind = inherited->second;
  for (const char* key : {"polygon", "polyline"}) {
    for (const Value& point : list_in(given, key)) read.points.push_back(pair_in(point, "x", "y"));
  }
  read.form = form_of(read, given);
  return read;
}

Layer PartReader::layer(const Value& given, const Layer& group) {
  constexpr std::size_t longest_name = 200;
  const std::string own_class = text_in(given, "class");
  Layer read{.name = text_in(given, "name"),
             .class_name = own_class.empty() ? group.class_name : own_class,
             .offset = group.offset + pair_in(given, "offsetx", "offsety"),
             .opacity = group.opacity * std::clamp(number_in(given, "opacity", 1), 0.0, 1.0),
             .is_visible = group.is_visible && flag_in(given, "visible", true),
             .properties = types_.properties_of(given, own_class),
             .image = image_path(given, map_file_)};
  read.path = group.path.empty()
                  ? read.name
                  : cat(group.path.substr(0, 10 * longest_name), "/", read.name.substr(0, longest_name));
  read.properties.insert(group.properties.begin(), group.properties.end());
  for (const Value& one : list_in(given, "objects")) {
    at_place(cat("object ", read.objects.size() + read.links.size() + 1), [&] {
      Object found = object(one);
      const bool has_ends = found.form == Object::Form::line || found.properties.contains("to");
      const bool is_link = lower_case(found.kind) == "link" || lower_case(read.name) == "links";
      if (!has_ends || !is_link) return read.objects.push_back(std::move(found));
      Value settings = Value::Object();
      if (one.find("template") != nullptr) add_settings(object_template(one.text_at("template")), settings);
      add_settings(one, settings);
      read.links.push_back({std::move(found), std::move(settings)});
    });
  }
  return read;
}

}  // namespace sandpit::io::tiled
