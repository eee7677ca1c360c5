#include "sandpit/core/record/detail/frame_fields.hpp"

#include <map>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/base/params.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/record/recording.hpp"

namespace sandpit::record {
namespace {

/// Tells apart things that a game gave one name, so that none hides another: "hp", "hp (2)" and so on.
class UniqueNames {
 public:
  std::string next(const std::string& name) {
    const int count = ++counts_[name];
    return count == 1 ? name : next(cat(name, " (", count, ")"));
  }

 private:
  std::map<std::string, int> counts_;
};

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
    UniqueNames names;
    for (const auto& [key, member] : value.as_object()) sorted[names.next(key)] = in_normal_form(member);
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

Value sorted_list(Names texts) {
  std::ranges::sort(texts);
  return Value(texts);
}

class FieldLister {
 public:
  FieldLister(const Names& ignored, Archive& archive) : ignored_(ignored), archive_(archive) {}

  bool ignores(std::string_view name) const { return std::ranges::find(ignored_, name) != ignored_.end(); }

  void add(const std::string& owner, const char* name, Value value) {
    if (ignores(name)) return;
    Value normal = as_compared(std::move(value));
    archive_(cat(owner, name).c_str(), normal);
  }

  void add_actors(const std::vector<Actor>& actors) {
    if (ignores("agents")) return;
    UniqueNames ids;
    Value::Object present;
    present.reserve(actors.size());
    for (const Actor& actor : actors) present.emplace_back(ids.next(actor.id_text()), "present");
    Value all = present;
    archive_("agents", all);
    for (std::size_t i = 0; i < actors.size(); ++i)
      add_actor(cat("agents[", present[i].first, "]."), actors[i]);
  }

  void add_metrics(const Frame& frame) {
    Value::Object metrics = frame.other_metrics;  // First, since these have all their digits.
    metrics.insert(metrics.end(), frame.metrics.begin(), frame.metrics.end());
    add("", "metrics", std::move(metrics));
  }

  void add_figures(const std::vector<Figure>& figures) {
    std::map<std::string, Names> by_layer;
    for (const Figure& figure : figures) by_layer[figure.layer].push_back(figure_text(figure));
    Value::Object layers;
    layers.reserve(by_layer.size());
    for (auto& [layer, texts] : by_layer) layers.emplace_back(layer, sorted_list(std::move(texts)));
    add("", "shapes", std::move(layers));
  }

  /// A frame with none has no such field, and so keeps the hash that it had in earlier releases.
  void add_explanations(const std::vector<Explanation>& explanations) {
    UniqueNames ids;
    Value::Object by_agent;
    for (const Explanation& one : explanations)
      by_agent.emplace_back(ids.next(cat(one.agent)), explanation_value(one));
    if (!by_agent.empty()) add("", "explanations", std::move(by_agent));
  }

 private:
  Value explanation_value(const Explanation& explanation) const {
    Names shapes;
    for (const Figure& figure : explanation.figures)
      shapes.push_back(cat(figure.layer, " ", figure_text(figure)));
    Value::Array sections;
    for (const sim::Section& section : explanation.sections) {
      Value::Array parts{section.title, section.text};
      for (const auto& [name, value] : section.rows) parts.emplace_back(Value::Array{name, value});
      sections.emplace_back(std::move(parts));
    }
    return Value::Object{{"why", explanation.why},
                         {"shapes", sorted_list(shapes)},
                         {"sections", sections},
                         {"other", explanation.other}};
  }

  Value as_compared(Value value) const {
    if (value.is_object())
      std::erase_if(value.as_object(), [this](const auto& member) { return ignores(member.first); });
    return in_normal_form(value);
  }

  void add_actor(const std::string& owner, const Actor& actor) {
    add(owner, "name", actor.name);
    add(owner, "team", actor.team);
    add(owner, "at", actor.has_place ? value_of(actor.at) : Value());
    add(owner, "velocity", pair_or_null(actor.velocity));
    add(owner, "facing", pair_or_null(actor.facing));
    add(owner, "radius", actor.radius ? Value(*actor.radius) : Value());
    add(owner, "state", actor.state);
    add(owner, "keys", actor.keys);
    add(owner, "tree", actor.tree);
    add(owner, "status", actor.status);
    add(owner, "other", actor.other);
  }

  /// Each part is labelled, so that no two shapes can have one text.
  std::string figure_text(const Figure& figure) const {
    std::string text = cat(Figure::kind_names[static_cast<int>(figure.kind)], " ",
                           sim::hue_names[static_cast<int>(figure.hue)]);
    const auto point_words = [](Vec2 point) { return cat(" ", point.x + 0.0, ",", point.y + 0.0); };
    if (figure.points.empty() || figure.at != Vec2()) text += " at" + point_words(figure.at);
    if (figure.to != Vec2()) text += " to" + point_words(figure.to);
    if (!figure.points.empty()) text += " points";
    for (const Vec2 point : figure.points) text += point_words(point);
    if (figure.radius != 0) text += cat(" radius ", figure.radius);
    if (figure.angle != 0) text += cat(" angle ", figure.angle);
    if (figure.opacity) text += cat(" opacity ", *figure.opacity);
    if (!figure.text.empty()) text += cat(" ", io::json_line(figure.text));
    if (figure.other.empty() || ignores("other")) return text;
    const Value other = as_compared(figure.other);
    return other.as_object().empty() ? text : cat(text, " ", io::json_line(other));
  }

  const Names& ignored_;
  Archive& archive_;
};

}  // namespace

std::uint64_t content_digest(const Value& value) {
  const std::string text = io::json_line(in_normal_form(value));
  return hash_bytes(text.data(), text.size());
}

void list_fields(const Frame& frame, const Names& ignored, Archive& archive) {
  FieldLister lister(ignored, archive);
  std::string unreadable = frame.unreadable ? frame.unreadable->bytes : "";
  archive(unreadable_field, unreadable);
  lister.add("", "header", frame.header);
  // Of an unreadable frame, only what lasts from earlier lines is known.
  if (!frame.unreadable) lister.add("", "time", frame.time);
  Map map = frame.map;
  if (!lister.ignores("map")) archive("map", map);
  lister.add("", "trees", frame.trees);
  if (frame.unreadable) return;
  lister.add_actors(frame.actors);
  lister.add_metrics(frame);
  lister.add("", "log", sorted_list(frame.log));
  lister.add_figures(frame.figures);
  lister.add_explanations(frame.explanations);
  lister.add("", "other", frame.other);
}

}  // namespace sandpit::record
