#pragma once

#include "sandpit/core/io/read_options.hpp"

namespace sandpit::io::detail {

/// Whether a field of a grid is plainly a wall, or else plainly open. Any other may be either, or no cell at
/// all.
bool is_wall_symbol(std::string_view field);
bool may_be_ground(std::string_view field);
bool is_cell_symbol(char symbol);

/// Gathers the fields of a grid. What its numbers mean is settled once all are known.
class GridRows {
 public:
  explicit GridRows(const ReadOptions& options) : options_(options) {}

  /// `place` names the row. Throws InputError.
  void add(const std::string& place, const std::vector<std::string_view>& fields);
  /// A character for each cell.
  void add(const std::string& place, std::string_view symbols);
  Map finish(Warnings& warnings);

 private:
  void read_zeros_and_ones(Warnings& warnings);
  template <class FieldAt>
  void add_row(const std::string& place, std::size_t count, const FieldAt& field_at);
  bool has(Terrain code) const { return (seen_ >> code & 1) != 0; }

  const ReadOptions& options_;
  std::vector<Terrain> cells_;
  std::uint32_t seen_ = 0;  ///< A bit for each code.
  std::size_t width_ = 0;
  int height_ = 0;
  std::string first_tile_;         ///< Where it is, and what.
  bool has_tile_numbers_ = false;  ///< That were looked up among the walls' numbers.
};

}  // namespace sandpit::io::detail
