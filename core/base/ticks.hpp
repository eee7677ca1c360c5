#pragma once

namespace sandpit {

/// The rate at which every scene steps. A game's own trees and walkers take it unless they are given another.
inline constexpr int ticks_per_second = 60;

}  // namespace sandpit
