#pragma once

#include "scenes/playground/playground.hpp"

/// What one agent knows, and why it does what it does.
namespace sandpit::scenes::playground {

/// Null unless one is selected, and still there.
const agents::Character* selected_in(const ConstContext& c, const sim::View& view);
void draw_route(sim::Pen& pen, const agents::Walker& body, sim::Color color, double width);
/// Into the layers "why" and "avoidance".
void draw_latest_query(const ConstContext& c, const agents::Character& character, sim::Canvas& canvas);
void draw_why(const ConstContext& c, const agents::Character& character, sim::Canvas& canvas);

}  // namespace sandpit::scenes::playground
