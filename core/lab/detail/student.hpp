#pragma once

#include <cstdint>

namespace sandpit::lab::detail {

/// The value that Student's t stays below with that probability. It takes one degree of freedom or more.
double student_quantile(std::int64_t degrees_of_freedom, double probability);

}  // namespace sandpit::lab::detail
