#pragma once

#include "sandpit/core/sim/document.hpp"

namespace sandpit::sim {

/// For a document that has just been given a level's map: that level's art takes the place of any other, and
/// in a scene that takes marks, its own are placed at tick 0. One whose name is taken is left out, with a
/// warning.
void decorate(Document& document, const io::Decor& decor, Warnings& warnings);

Value art_value(const io::Art& art);
/// Throws InputError.
std::shared_ptr<const io::Art> art_from(const Value& value);

}  // namespace sandpit::sim
