#pragma once

#include "sandpit/core/lab/difference.hpp"

namespace sandpit::lab {

/// A difference as a person would put it.
struct PlainDifference {
  std::string subject;  ///< Such as "guard's goal".
  std::string a, b;     ///< Rounded, but never so far that the two look the same.
  std::string where;
  std::string field;            ///< As `Difference` has it.
  bool is_bookkeeping = false;  ///< Such as a counter or a random generator, which tells a person little.
};

/// `world` is the first of the two that were compared.
PlainDifference in_plain_words(const Difference& difference, const sim::World& world);

}  // namespace sandpit::lab
