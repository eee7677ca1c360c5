#include "sandpit/core/io/detail/decorating.hpp"
#include "sandpit/core/io/detail/tiled_parts.hpp"

namespace sandpit::io::tiled {
namespace {

/// The middle of each object, by its id.
std::map<double, Vec2> middles_of_objects(const Sheet& sheet) {
  std::map<double, Vec2> middles;
  for (const Layer& layer : sheet.layers) {
    const auto add = [&](const Object& object) {
      middles.emplace(object.id, sheet.outline_of(object, layer).bounds().centre());
    };
    std::ranges::for_each(layer.objects, add);
    std::ranges::for_each(layer.links, add, &LinkObject::object);
  }
  return middles;
}

MapLink link_of(const LinkObject& given, const detail::Outline& outline,
                const std::map<double, Vec2>& middles) {
  const Object& object = given.object;
  MapLink link = detail::link_between(outline.points.front(), outline.points.back());
  if (object.form != Object::Form::line) {
    const auto target = middles.find(number_in(given.settings, "to"));
    if (target == middles.end()) throw InputError(R"(its property "to" names no object)");
    link = detail::link_between(outline.bounds().centre(), target->second);
  }
  link.cost = number_in(given.settings, "cost", link.cost);
  const std::string own_kind = text_in(given.settings, "kind");
  link.kind = trim(own_kind.empty() && lower_case(object.kind) != "link" ? object.kind : own_kind);
  link.both_ways = object.properties.contains("both_ways") && object.properties.at("both_ways");
  return link;
}

}  // namespace

void add_links(const Sheet& sheet, Map& map) {
  if (std::ranges::all_of(sheet.layers, [](const Layer& layer) { return layer.links.empty(); })) return;
  const std::map<double, Vec2> middles = middles_of_objects(sheet);
  std::vector<MapLink> links;
  for (const Layer& layer : sheet.layers) {
    for (const LinkObject& given : layer.links) {
      const Object& object = given.object;
      const std::string label = object.name.empty() ? cat("with the id ", object.id) : quote(object.name);
      at_place(cat("layer ", quote(layer.path), ": object ", label), [&] {
        map.check_link(links.emplace_back(link_of(given, sheet.outline_of(object, layer), middles)));
      });
    }
  }
  map.set_links(std::move(links));
}

}  // namespace sandpit::io::tiled
