#include "app/editor/model/tools.hpp"

namespace sandpit::app::editor {

const ParamSpecs& fields_of(const Workspace& work, const sim::ToolSpec& tool) {
  return find_named("event", tool.event, work.info.events)->fields;
}

bool is_position(const ParamSpec& field) {
  return field.type == ParamType::cell || field.type == ParamType::point;
}

std::string option_key(const ParamSpec& field) { return field.name + field.help; }

Value option_of(const Workspace& work, const ParamSpec& field) {
  const auto chosen = work.tool_options.find(option_key(field));
  if (std::ranges::count(field.picks, "tree") == 0)
    return chosen != work.tool_options.end() ? chosen->second : field.default_value;
  const bool is_usable =
      chosen != work.tool_options.end() &&
      (chosen->second == Value("") || std::ranges::count(work.trees.names(), chosen->second.as_text()) > 0);
  return is_usable ? chosen->second : work.trees.name();
}

Value tool_command(const Workspace& work, const sim::ToolSpec& tool, Vec2 from, Vec2 to) {
  constexpr Bounds reach{{-3e4, -3e4}, {3e4, 3e4}};  // Within what a command accepts.
  Value command = sim::command(tool.event, tool.fixed);
  for (const ParamSpec& field : fields_of(work, tool)) {
    if (is_position(field)) {
      const Vec2 point = reach.clamp(field.name == tool.start_field ? from : to);
      command.set(field.name, field.type == ParamType::cell ? value_of(cell_at(point)) : value_of(point));
    } else if (command.find(field.name) == nullptr) {
      command.set(field.name, option_of(work, field));
    }
  }
  return command;
}

int tool_number(const Workspace& work, const sim::ToolSpec& tool) {
  const auto applies = [&work](const sim::ToolSpec& other) { return work.holds(other.when); };
  return 1 + static_cast<int>(std::count_if(work.info.tools.data(), &tool, applies));
}

}  // namespace sandpit::app::editor
