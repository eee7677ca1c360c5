#include <algorithm>
#include <bit>

#include "sandpit/core/base/archive.hpp"
#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit {
namespace {

std::uint64_t hash_of_links(const std::vector<MapLink>& links) {
  std::uint64_t hash = 0;
  for (const MapLink& link : links) {
    for (const int number : {link.from.x, link.from.y, link.to.x, link.to.y, link.both_ways ? 1 : 0})
      hash = hash_combine(hash, static_cast<std::uint64_t>(number));
    hash = hash_combine(hash, std::bit_cast<std::uint64_t>(link.cost + 0.0));  // -0 is saved as 0.
    hash = hash_combine(hash, hash_bytes(link.kind.data(), link.kind.size()));
  }
  return hash;
}

}  // namespace

bool MapLink::is_among(std::string_view kinds) const {
  return std::ranges::any_of(split(kinds, ','),
                             [this](std::string_view listed) { return trim(listed) == kind_name(); });
}

std::string MapLink::described() const {
  return cat("the ", kind_name().substr(0, longest_kind), " from ", from.x, ",", from.y, " to ", to.x, ",",
             to.y);
}

void MapLink::fields(Archive& a) {
  a("from", from);
  a("to", to);
  a("cost", cost);
  a("kind", kind);
  a("both_ways", both_ways);
}

const std::vector<MapLink>& Map::links() const {
  static const std::vector<MapLink> none;
  return links_ ? *links_ : none;
}

void Map::check_link(const MapLink& link) const {
  try {
    for (const Cell end : {link.from, link.to}) {
      check_contains(end);
      if (!is_open(end)) throw InputError(cat(end.x, ",", end.y, " is in a wall"));
    }
    if (link.from == link.to) throw InputError("its ends are the same cell");
    if (!(link.cost >= 0 && link.cost <= MapLink::dearest))
      throw InputError(cat("its cost is ", link.cost, ", and must be from 0 to a million"));
    if (link.kind.size() > MapLink::longest_kind)
      throw InputError(cat("a kind has at most ", MapLink::longest_kind, " bytes"));
    // Or it could not be named in a list of barred kinds.
    if (link.kind.find(',') != std::string::npos || trim(link.kind) != link.kind)
      throw InputError("a kind has no comma, and no space at either end");
  } catch (const InputError& error) {
    throw InputError(cat(link.described(), ": ", error.what()));
  }
}

void Map::set_links(std::vector<MapLink> links) {
  if (links.size() > max_links) throw InputError(cat("a map has at most ", max_links, " links"));
  double total_cost = 0;
  for (const MapLink& link : links) {
    check_link(link);
    total_cost += link.cost;
  }
  if (total_cost > max_cost_of_links) throw InputError("a map's links cost at most 100 million together");
  adopt(std::move(links));
}

void Map::take_links_of(const Map& other) {
  std::vector<MapLink> kept;
  std::ranges::copy_if(other.links(), std::back_inserter(kept),
                       [this](const MapLink& link) { return is_open(link.from) && is_open(link.to); });
  adopt(std::move(kept));
}

Map Map::without_links() const {
  Map bare = *this;
  bare.adopt(std::vector<MapLink>());
  return bare;
}

void Map::adopt(std::vector<MapLink> links) {
  if (links == this->links()) return;
  links_hash_ = hash_of_links(links);
  links_ = links.empty() ? nullptr : std::make_shared<const std::vector<MapLink>>(std::move(links));
  rehash();
}

}  // namespace sandpit
