#include "app/editor/model/referee.hpp"

#include <utility>

#include "sandpit/core/sim/common_commands.hpp"

namespace sandpit::app::editor {

std::optional<Score> Referee::finished_game(sim::Timeline& timeline, int player, sim::Tick certain_until) {
  constexpr sim::Tick grace = 5 * sim::ticks_per_second;  // To take over from the autopilot.
  if (!has_played_) return std::nullopt;
  const std::vector<sim::Standing> standings = timeline.world().standings(timeline.scratch());
  const auto own = std::ranges::find(standings, player, &sim::Standing::player);
  if (own == standings.end()) return std::nullopt;
  was_alive_ = was_alive_ || own->alive;
  if (own->alive || own->until > certain_until) return std::nullopt;
  has_played_ = false;
  if (!std::exchange(was_alive_, false)) return std::nullopt;

  const sim::SceneInfo& info = timeline.world().info();
  const sim::Events& events = timeline.events();
  const auto first = [&events](std::string_view type) {
    return std::ranges::find(events, type,
                             [](const auto& event) { return std::string_view(event->spec->name); });
  };
  const bool is_match = first(sim::Join::name) != events.end();
  const sim::ActionSpec* steering = info.direction_action();
  const auto steered = steering != nullptr ? first(steering->event) : events.end();
  Score score{info.name, own->name, player, own->score, own->since, own->until};
  for (const auto& [mark, applies] :
       {std::pair{"changed", timeline.document().setup.params != defaults_of(info.params) ||
                                 first(sim::SetParam::name) != events.end()},
        {"rewound", was_rewound_},
        {"slowed", was_slowed_},
        {"autopilot", !is_match && steered != events.end() && (*steered)->tick > grace},
        {"match", is_match}}) {
    if (applies) score.marks.emplace_back(mark);
  }
  return score;
}

}  // namespace sandpit::app::editor
