#pragma once

#include "sandpit/core/sim/document.hpp"

namespace sandpit::sim {

/// A map, with what its file has besides walls.
struct Level {
  Map map;
  Events marks;                        ///< They place its points, routes and zones at tick 0.
  std::shared_ptr<const io::Art> art;  ///< Null if it has none.

  /// As it goes into that document. A mark whose name is taken there is left out, with a warning.
  static Level for_document(const Document& document, Map map, const io::Decor& decor, Warnings& warnings);
};

/// For a document that has just been given the level's map: its art takes the place of any other, and its
/// marks are placed before all else.
void decorate(Document& document, const Level& level);
void decorate(Document& document, const io::Decor& decor, Warnings& warnings);

Value art_value(const io::Art& art);
/// Throws InputError.
std::shared_ptr<const io::Art> art_from(const Value& value);

}  // namespace sandpit::sim
