#pragma once

#include "sandpit/core/sim/timeline.hpp"

/// What the user has made, wherever on the timeline they made it. Trees, walls, placed things and parameters
/// are *work*, and time travel keeps them; steering and clicks are *play*. Trees are also *code*: whoever
/// plays on from the past wants the newest.
namespace sandpit::sim {

inline bool is_work(const Event& event) { return event.spec->role != EventRole::play; }
/// Whether both are of one kind and about the same thing, such as one parameter or one tree.
bool have_one_subject(const Event& a, const Event& b);
std::shared_ptr<const Event> restamped(const std::shared_ptr<const Event>& event, Tick tick);

/// Of the code that is edited after `tick`, the last edit to each piece, in order.
Events newest_code_after(const Events& events, Tick tick);
/// {name: tree}, after the last edit to each; null for a scene without trees.
Value newest_trees(const Document& document);
/// {name: text}, likewise; null if there are none.
std::shared_ptr<const Value> newest_scripts(const Document& document);
/// Of such an object; none for null.
Names names_in(const Value& pieces);
/// The trees that events place agents with.
Names trees_asked_for(const Document& document);
/// Throws InputError if one of those is at no time among the document's. A saved state is taken as it is,
/// since the editor lets a tree be removed.
void check_trees_exist(const Document& document);
/// With the edits that lie ahead of the timeline's tick too.
Map newest_map(const Timeline& timeline);

inline constexpr const char* unused_links_warning = "The map has links, which play no part in this scene.";

/// Nothing, unless the scene would play on only a part of that map.
std::optional<std::string> partial_map_warning(const SceneInfo& info, Cell map_size);
/// The same for the document's map, at any tick.
std::optional<std::string> partial_map_warning(const Document& document);

}  // namespace sandpit::sim
