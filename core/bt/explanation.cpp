#include "sandpit/core/bt/explanation.hpp"

namespace sandpit::bt {

std::string MindView::text_of(const Datum& datum) const {
  constexpr std::size_t longest_bare_text = 40;
  if (const auto* flag = std::get_if<bool>(&datum)) return *flag ? "true" : "false";
  if (const auto* number = std::get_if<double>(&datum)) return brief_text(*number);
  if (const auto* point = std::get_if<Vec2>(&datum))
    return cat("(", brief_text(point->x), ", ", brief_text(point->y), ")");
  if (const auto* agent = std::get_if<AgentId>(&datum)) {
    const std::string name = name_of_agent ? name_of_agent(agent->id) : "";
    return name.empty() ? cat("agent ", agent->id) : name;
  }
  const auto* text = std::get_if<std::string>(&datum);
  if (text == nullptr) return "";
  const std::string quoted = quote(*text);
  const bool reads_bare =
      !text->empty() && text->size() <= longest_bare_text && quoted == cat('"', *text, '"');
  return reads_bare ? *text : quoted;
}

Table table_of(const MindView& view, int step, int stage) {
  const NodeType* type = view.tree.steps[step].type;  // A recording's nodes have none.
  if (type == nullptr) return {};
  if (type->table != nullptr) return type->table(view.tree.steps[step].instance, view, step, stage);
  return type->belongs_in != nullptr ? table_of(view, view.tree.parents[step], stage) : Table();
}

}  // namespace sandpit::bt
