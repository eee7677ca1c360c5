#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "sandpit/core/base/params.hpp"
#include "sandpit/core/base/ticks.hpp"

namespace sandpit::sim {

using Tick = std::int64_t;
using sandpit::ticks_per_second;
inline constexpr double tick_seconds = 1.0 / ticks_per_second;
inline constexpr Tick max_tick = 1'000'000'000'000;

/// What a kind of command means for a restart and for undo.
enum class EventRole : std::uint8_t {
  /// Arranges the scene, such as a wall or a goal. A restart keeps it.
  setup,
  /// The same, and it makes the previous one of its kind moot, so that a drag is stored as its last position.
  placement,
  /// Happens in play, such as a click or steering. A restart drops it.
  play,
};

/// A command struct has `name`, `help`, `role` and `declare`, and may have `subject_field` and `is_code`;
/// this is its description.
struct EventSpec {
  std::string name;
  std::string help;
  EventRole role = EventRole::setup;
  ParamSpecs fields;
  /// For a placement: the field that says which of several things it places, such as which parameter.
  std::string subject_field;
  /// It replaces a piece of the user's code, such as a tree. Playing on from the past brings it back.
  bool is_code = false;
  bool edits_map = false;
};

/// A command stamped with a tick. It is applied after the step that reaches that tick.
struct Event {
  Tick tick = 0;
  const EventSpec* spec = nullptr;
  ParamValues values;  ///< One for each field, checked.

  const Value& field(std::string_view name) const { return values[index_of_param(spec->fields, name)]; }
  Value& field(std::string_view name) { return values[index_of_param(spec->fields, name)]; }
  /// As it is written in a file.
  Value to_value() const;
  /// A few words for a tooltip or an undo label.
  std::string summary() const;
};

using Events = std::vector<std::shared_ptr<const Event>>;

/// The struct that `event` stands for, if it is that one.
template <class Command>
std::optional<Command> command_of(const Event& event) {
  if (event.spec->name != Command::name) return std::nullopt;
  return Declarer::fill<Command>(event.values);
}

template <class Command>
EventSpec spec_of_command() {
  EventSpec spec{Command::name, Command::help, Command::role, Declarer::specs_of<Command>()};
  if constexpr (requires { Command::subject_field; }) spec.subject_field = Command::subject_field;
  if constexpr (requires { Command::is_code; }) spec.is_code = Command::is_code;
  return spec;
}

/// Describes and builds the alternatives of a variant of command structs.
template <class Variant>
struct CommandSet;

template <class... Commands>
struct CommandSet<std::variant<Commands...>> {
  static std::vector<EventSpec> specs() { return {spec_of_command<Commands>()...}; }

  /// Calls `apply` with the struct that `event` stands for. False if it is none of these.
  template <class Apply>
  static bool dispatch(const Event& event, Apply&& apply) {
    return ((event.spec->name == Commands::name && (apply(Declarer::fill<Commands>(event.values)), true)) ||
            ...);
  }
};

}  // namespace sandpit::sim
