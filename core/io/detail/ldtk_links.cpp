#include "sandpit/core/io/detail/decorating.hpp"
#include "sandpit/core/io/detail/ldtk.hpp"

namespace sandpit::io::ldtk {
namespace {

/// Its fields' values, by their names in lower case.
Value fields_by_name(const Value& entity) {
  Value fields = Value::Object();
  for (const Value& field : items_in(entity, "fieldInstances")) {
    const Value* value = field.find("__value");
    fields.set(lower_case(name_in(field, "__identifier")), value != nullptr ? *value : Value());
  }
  return fields;
}

/// The middle of each entity, by its iid.
std::map<std::string, Vec2> middles_of_entities(const LevelView& level) {
  std::map<std::string, Vec2> middles;
  for (const Value& layer : level.layers) {
    for (const Value& entity : items_in(layer, "entityInstances"))
      middles.emplace(name_in(entity, "iid"), bounds_of(level, layer, entity).centre());
  }
  return middles;
}

MapLink link_of(const Value& entity, const Value& fields, Vec2 from, Vec2 to) {
  MapLink link = detail::link_between(from, to);
  link.cost = figure_in(fields, "cost", link.cost);
  const std::string own_kind = lower_case(name_in(fields, "kind"));  // LDtk gives an enum's values capitals.
  const std::string identifier = lower_case(name_in(entity, "__identifier"));
  link.kind = trim(own_kind.empty() && identifier != "link" ? identifier : own_kind);
  link.both_ways = fields.find("both_ways") != nullptr && fields.at("both_ways") == Value(true);
  return link;
}

}  // namespace

bool is_link(const Value& entity) {
  const auto says_link = [](const Value& word) {
    return word.is_text() && lower_case(word.as_text()) == "link";
  };
  const bool is_called_so = says_link(name_in(entity, "__identifier")) ||
                            std::ranges::any_of(items_in(entity, "__tags"), says_link);
  return is_called_so && fields_by_name(entity).find("to") != nullptr;
}

void add_links(const LevelView& level, Map& map, Warnings& warnings) {
  std::map<std::string, Vec2> middles;
  std::vector<MapLink> links;
  for (const Value& layer : level.layers) {
    for (const Value& entity : items_in(layer, "entityInstances")) {
      if (!is_link(entity)) continue;
      if (middles.empty()) middles = middles_of_entities(level);
      at_place(cat("entity ", quote(name_in(entity, "__identifier"))), warnings, [&] {
        const Value fields = fields_by_name(entity);
        const Value& to = fields.at("to");
        if (to.is_null()) return;  // It is only the far end of another.
        const bool is_point = to.find("cx") != nullptr;
        const auto target = middles.find(name_in(to, "entityIid"));
        if (!is_point && target == middles.end())
          return warnings.push_back("its link leads to no point or entity of this level, so it is left out");
        const Vec2 start = bounds_of(level, layer, entity).centre();
        const Vec2 end = is_point ? place_of_point(level, layer, to) : target->second;
        map.check_link(links.emplace_back(link_of(entity, fields, start, end)));
      });
    }
  }
  map.set_links(std::move(links));
}

}  // namespace sandpit::io::ldtk
