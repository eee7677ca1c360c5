#pragma once

#include "sandpit/core/sim/world.hpp"

namespace sandpit::python {

/// What the editor's viewport would show, drawn by the processor: rows of red, green and blue. With no
/// `layers`, those that are shown at first. Throws InputError.
std::vector<std::uint8_t> paint_world(const sim::World& world, sim::Scratch& scratch, Cell size,
                                      const std::optional<Names>& layers, bool is_light);

/// `sim::no_value` outside the field.
float value_in(const sim::Field& field, Cell cell);

}  // namespace sandpit::python
