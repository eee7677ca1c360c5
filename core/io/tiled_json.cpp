#include <algorithm>
#include <utility>

#include "sandpit/core/io/detail/json_builder.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/tiled.hpp"

// Tiled writes a JSON value for each tile. As Values, the 67 million of the largest map would take 2.7 GB.
namespace sandpit::io {
namespace {

constexpr std::string_view tiles_key = "data";

/// Keeps a long list of whole numbers under that key as text with commas, which is how Tiled's XML has it.
class TileListBuilder final : public detail::JsonBuilder {
 private:
  void add(Value value) override {
    if (!tiles_.empty()) return append(value);
    JsonBuilder::add(std::move(value));
    if (!is_in_long_list()) return;
    list_depth_ = open_.size();
    for (const Value& item : open_.back().as_array()) append(item);
  }

  void close() override {
    if (!tiles_.empty() && open_.size() == list_depth_) open_.back() = std::exchange(tiles_, {});
    JsonBuilder::close();
  }

  bool is_in_long_list() const {
    constexpr std::size_t shortest = 16;
    if (open_.size() < 2 || !open_.back().is_array()) return false;
    const Value& holder = open_[open_.size() - 2];
    const Value::Array& items = open_.back().as_array();
    return items.size() == shortest && holder.is_object() && holder.as_object().back().first == tiles_key &&
           std::ranges::all_of(items, &Value::is_integer);
  }

  void append(const Value& tile) {
    if (!tile.is_number() || open_.size() > list_depth_)
      throw InputError(cat(place(), "expected a number in the list of ", quote(tiles_key)));
    if (!tiles_.empty()) tiles_ += ',';
    tiles_ += tile.describe();
  }

  std::string tiles_;           ///< The open list, once it is kept as text.
  std::size_t list_depth_ = 0;  ///< Of that list.
};

}  // namespace

Value parse_tmj(std::string_view text) { return TileListBuilder().parse(text); }

}  // namespace sandpit::io
