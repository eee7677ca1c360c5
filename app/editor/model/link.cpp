#include "app/editor/model/link.hpp"

#include <map>

#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/compression.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::app::editor {
namespace {

/// In base64's form for URLs, which has - and _ for + and /.
std::string link_data_of(const sim::Document& document) {
  std::string data = to_base64(io::zstd_compress(io::json_line(sim::scene_value(document))));
  std::ranges::replace(data, '+', '-');
  std::ranges::replace(data, '/', '_');
  std::erase(data, '=');
  return data;
}

Value unpacked_link_data(std::string data) {
  constexpr std::size_t most_bytes = std::size_t{64} << 20;
  std::ranges::replace(data, '-', '+');
  std::ranges::replace(data, '_', '/');
  while (data.size() % 4 != 0) data += '=';
  try {
    return io::parse_json(io::zstd_decompress(from_base64(data), most_bytes));
  } catch (const InputError& error) {
    throw InputError(cat(error.what(), "; it may have been cut short on its way"));
  }
}

using LinkFields = std::map<std::string, std::string, std::less<>>;

LinkFields fields_of_link(std::string_view url) {
  static const Names known{"data", "scene", "preset", "seed", "tick", "layers", "view"};
  LinkFields fields;
  for (const std::string_view field : split(url.substr(url.find('#') + 1), '&')) {
    if (field.empty()) continue;
    const std::string_view name = field.substr(0, field.find('='));
    index_of_name("field", name, known);
    if (!fields.emplace(name, field.substr(std::min(name.size() + 1, field.size()))).second)
      throw InputError(cat(name, " is given twice"));
  }
  return fields;
}

std::int64_t number_in_link(const LinkFields& fields, const char* name, std::int64_t most) {
  const std::optional<std::int64_t> number = parse_integer(fields.at(name));
  if (number && *number >= 0 && *number <= most) return *number;
  throw InputError(
      cat(name, ": expected a whole number from 0 to ", most, ", but found ", quote(fields.at(name))));
}

/// A script's layer may have any name, and most of those cannot stand in a URL as they are.
bool is_plain_in_link(const std::string& name) {
  return name.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_") ==
         std::string::npos;
}

}  // namespace

bool Link::is_one(std::string_view text) {
  return (text.starts_with("http://") || text.starts_with("https://")) &&
         text.find('#') != std::string_view::npos;
}

Link Link::read(std::string_view url, const sim::Catalog& catalog, Warnings& warnings) {
  return at_place("The link", warnings, [&] {
    const LinkFields fields = fields_of_link(url);
    const bool names_a_scene =
        fields.contains("scene") || fields.contains("preset") || fields.contains("seed");
    if (fields.contains("data") ? names_a_scene : !fields.contains("scene"))
      throw InputError("it needs either data, or a scene with any preset and seed");
    Link link;
    if (fields.contains("data")) {
      link.document = sim::read_scene(unpacked_link_data(fields.at("data")), catalog, warnings);
    } else {
      const sim::SceneType& scene = catalog.scene(fields.at("scene"));
      if (fields.contains("preset")) link.preset = fields.at("preset");
      link.document = link.preset.empty() ? sim::Document::of(scene) : catalog.preset(scene, link.preset);
    }
    if (fields.contains("seed"))
      link.document = link.document.with({.seed = number_in_link(fields, "seed", sim::max_seed)});
    if (fields.contains("tick")) link.document.tick = number_in_link(fields, "tick", sim::max_tick);
    if (fields.contains("layers")) {
      link.layers.emplace();
      for (const std::string_view name : split(fields.at("layers"), ',')) link.layers->emplace_back(name);
    }
    link.is_embedded =
        fields.contains("view") && index_of_name("view", fields.at("view"), {"editor", "embed"}) == 1;
    return link;
  });
}

std::optional<std::string> Link::text(std::string_view address) const {
  const bool names_layers = layers && std::ranges::all_of(*layers, is_plain_in_link);
  const std::string start = cat(address, "#", is_embedded ? "view=embed&" : "",
                                names_layers ? cat("layers=", join(*layers, ","), "&") : "", "data=");
  const std::string whole = start + link_data_of(document);
  return whole.size() <= longest ? std::optional(whole) : std::nullopt;
}

}  // namespace sandpit::app::editor
