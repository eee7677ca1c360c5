#include "sandpit/core/record/detail/frame_fields.hpp"

#include <map>

#include "sandpit/core/base/params.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::record {
namespace {

/// So that 3 and 3.0 are the same, and so are two NaNs.
Value in_normal_form(const Value& value) {
  constexpr double largest_whole = 9e15;
  if (value.is_array()) {
    Value::Array items(value.as_array().size());
    std::ranges::transform(value.as_array(), items.begin(), in_normal_form);
    return items;
  }
  if (value.is_object()) {
    std::map<std::string, Value> sorted;
    for (const auto& [key, member] : value.as_object()) sorted[key] = in_normal_form(member);
    return Value::Object(sorted.begin(), sorted.end());
  }
  if (!value.is_number() || value.is_integer()) return value;
  const double number = value.as_number();
  if (std::isnan(number)) return {};
  return number == std::floor(number) && std::abs(number) < largest_whole
             ? Value(static_cast<std::int64_t>(number))
             : value;
}

Value pair_or_null(const std::optional<Vec2>& pair) { return pair ? value_of(*pair) : Value(); }

std::string figure_text(const Figure& figure) {
  std::string text =
      cat(Figure::kind_names[static_cast<int>(figure.kind)], " ", colour_names[static_cast<int>(figure.hue)]);
  const auto add_point = [&text](Vec2 point) { text += cat(" ", point.x + 0.0, ",", point.y + 0.0); };
  if (figure.points.empty()) add_point(figure.at);
  if (figure.to != Vec2()) add_point(figure.to);
  std::ranges::for_each(figure.points, add_point);
  for (const double size : {figure.radius, figure.angle, figure.opacity.value_or(0)})
    text += size != 0 ? cat(" ", size) : "";
  return figure.text.empty() ? text : cat(text, " ", figure.text);
}

class FieldLister {
 public:
  FieldLister(const Names& ignored, Archive& archive) : ignored_(ignored), archive_(archive) {}

  bool ignores(std::string_view name) const { return std::ranges::count(ignored_, name) > 0; }

  void add(const std::string& owner, const char* name, const Value& value) {
    if (ignores(name)) return;
    Value normal = in_normal_form(value);
    if (normal.is_object())
      std::erase_if(normal.as_object(), [this](const auto& member) { return ignores(member.first); });
    archive_(cat(owner, name).c_str(), normal);
  }

  void add_actors(const std::vector<Actor>& actors) {
    if (ignores("agents")) return;
    Value::Object present;
    present.reserve(actors.size());
    for (const Actor& actor : actors) present.emplace_back(actor.id_text(), "present");
    Value all = std::move(present);
    archive_("agents", all);
    for (const Actor& actor : actors) {
      const std::string owner = cat("agents[", actor.id_text(), "].");
      add(owner, "name", actor.name);
      add(owner, "team", actor.team);
      add(owner, "at", value_of(actor.at));
      add(owner, "velocity", pair_or_null(actor.velocity));
      add(owner, "facing", pair_or_null(actor.facing));
      add(owner, "radius", actor.radius ? Value(*actor.radius) : Value());
      add(owner, "state", actor.state);
      add(owner, "keys", actor.keys);
      add(owner, "tree", actor.tree);
      add(owner, "status", actor.status);
    }
  }

 private:
  const Names& ignored_;
  Archive& archive_;
};

Value sorted_list(Names texts) {
  std::ranges::sort(texts);
  return Value(texts);
}

}  // namespace

void list_fields(const Frame& frame, const Names& ignored, Archive& archive) {
  FieldLister lister(ignored, archive);
  lister.add("", "time", frame.time);
  Map map = frame.map;
  if (!lister.ignores("map")) archive("map", map);
  lister.add_actors(frame.actors);
  lister.add("", "metrics", Value::Object(frame.metrics.begin(), frame.metrics.end()));
  lister.add("", "log", sorted_list(frame.log));
  std::map<std::string, Names> figures;
  for (const Figure& figure : frame.figures) figures[figure.layer].push_back(figure_text(figure));
  Value::Object layers;
  layers.reserve(figures.size());
  for (auto& [layer, texts] : figures) layers.emplace_back(layer, sorted_list(std::move(texts)));
  lister.add("", "shapes", layers);
}

}  // namespace sandpit::record
