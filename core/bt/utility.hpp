#pragma once

#include "sandpit/core/bt/explanation.hpp"

/// What a debugger can ask of UtilitySelector, Utility and Consideration. See docs/utility.md.
namespace sandpit::bt {

/// The input that a Consideration last read. Nothing for any other step, or if it has read none.
std::optional<double> input_of(const MindView& view, int step);
/// A Utility's score from those inputs, without inertia. Nothing for any other step.
std::optional<double> score_of(const MindView& view, int step);

}  // namespace sandpit::bt
