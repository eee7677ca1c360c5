#include <bit>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/path/detail/label_arrays.hpp"
#include "sandpit/core/path/labels.hpp"

// The format is in docs/formats.md.
namespace sandpit::path {
namespace {

static_assert(std::endian::native == std::endian::little, "the arrays are saved as they lie in memory");

constexpr std::string_view labels_signature = "sandpit.labels\r\n";
constexpr std::uint64_t labels_version = 1;

struct LabelsHeader {
  std::uint64_t version = labels_version;
  std::uint64_t width = 0;
  std::uint64_t height = 0;
  std::uint64_t map_hash = 0;
  std::array<std::uint64_t, 4> counts{};  ///< Of nodes, entries, links and strides.
};

void require_sound(bool holds, const char* what) {
  if (!holds) throw InputError(cat("the labels are damaged: ", what));
}

template <class Item>
void append_items(std::string& bytes, const Item* items, std::size_t count) {
  bytes.append(reinterpret_cast<const char*>(items), count * sizeof(Item));
}

template <class Item>
std::vector<Item> take_items(std::string_view& bytes, std::uint64_t count) {
  require_sound(count <= bytes.size() / sizeof(Item), "the file is cut short");
  std::vector<Item> items(count);
  if (count > 0) std::memcpy(static_cast<void*>(items.data()), bytes.data(), count * sizeof(Item));
  bytes.remove_prefix(count * sizeof(Item));
  return items;
}

void check_ranges(const detail::LabelArrays& arrays) {
  const auto& [nodes, entries, links, strides] = arrays;
  require_sound(!nodes.empty() && !links.empty() && nodes.size() - 1 <= 1U << detail::LabelEntry::hub_bits &&
                    std::ranges::is_sorted(nodes, {}, &detail::LabelNode::first_entry) &&
                    std::ranges::is_sorted(nodes, {}, &detail::LabelNode::first_link) &&
                    std::ranges::is_sorted(links, {}, &detail::HubLink::first_stride) &&
                    nodes.back().first_entry == entries.size() &&
                    nodes.back().first_link == links.size() - 1 &&
                    links.back().first_stride == strides.size(),
                "its ranges do not fit its arrays");
}

void check_corners(const detail::LabelArrays& arrays, const SearchGrid& grid) {
  std::vector<bool> is_listed(grid.size());
  for (const detail::LabelNode& node : std::span(arrays.nodes).first(arrays.nodes.size() - 1)) {
    require_sound(grid.map().contains(node.cell), "a corner is off the map");
    is_listed[grid.index_of(node.cell)] = true;
  }
  for (int index = 0; index < static_cast<int>(grid.size()); ++index)
    require_sound(is_listed[index] == detail::is_subgoal(grid, index), "its corners are not the map's");
}

void check_link(const detail::LabelArrays& arrays, const SearchGrid& grid, std::uint32_t node,
                std::uint32_t number) {
  const detail::HubLink& link = arrays.links[number];
  int index = grid.index_of(arrays.nodes[node].cell);
  std::array<std::uint64_t, 2> steps{};  // Straight and diagonal.
  for (const detail::Stride stride : arrays.strides_of(number)) {
    for (int step = 0; step < stride.steps(); ++step) {
      require_sound((grid.moves(index) >> stride.direction() & 1) != 0, "a link runs into a wall");
      index += grid.offset(stride.direction());
    }
    steps[stride.direction() % 2] += stride.steps();
  }
  require_sound(link.to < node && index == grid.index_of(arrays.nodes[link.to].cell) &&
                    link.steps == steps[0] + steps[1] && link.diagonals == steps[1],
                "a link does not lead where it says");
}

/// Each entry must follow from one at the end of its link, or a query could climb for ever.
void check_label(const detail::LabelArrays& arrays, std::uint32_t node) {
  const std::span<const detail::LabelEntry> label = arrays.label(node);
  require_sound(!label.empty() && label.back().bits == detail::LabelEntry::of(node, 0, 0).bits,
                "a label does not end in its own corner");
  const std::uint32_t first_link = arrays.nodes[node].first_link;
  std::vector<std::size_t> places(arrays.nodes[node + 1].first_link - first_link);  // In each link's label.
  for (std::size_t i = 0; i + 1 < label.size(); ++i) {
    const detail::LabelEntry entry = label[i];
    require_sound(entry.hub() < label[i + 1].hub() && entry.link() < places.size(),
                  "a label is out of order");
    const detail::HubLink& link = arrays.links[first_link + entry.link()];
    const std::span<const detail::LabelEntry> above = arrays.label(link.to);
    std::size_t& place = places[entry.link()];
    while (place + 1 < above.size() && above[place].hub() < entry.hub()) ++place;
    require_sound(above[place].hub() == entry.hub() && above[place].cost() + link.cost() == entry.cost(),
                  "a label does not follow from its links");
  }
}

}  // namespace

std::string Labels::save() const {
  const auto& [nodes, entries, links, strides] = *arrays_;
  const LabelsHeader header{.width = static_cast<std::uint64_t>(map().width()),
                            .height = static_cast<std::uint64_t>(map().height()),
                            .map_hash = map().hash(),
                            .counts = {nodes.size(), entries.size(), links.size(), strides.size()}};
  std::string bytes(labels_signature);
  bytes.reserve(bytes.size() + sizeof header + arrays_->bytes() + sizeof(std::uint64_t));
  append_items(bytes, &header, 1);
  append_items(bytes, nodes.data(), nodes.size());
  append_items(bytes, entries.data(), entries.size());
  append_items(bytes, links.data(), links.size());
  append_items(bytes, strides.data(), strides.size());
  const std::uint64_t checksum = hash_bytes(bytes.data(), bytes.size());
  append_items(bytes, &checksum, 1);
  return bytes;
}

std::shared_ptr<const Labels> Labels::load(std::string_view bytes, const Map& map) {
  if (!bytes.starts_with(labels_signature)) throw InputError("this is not a file of labels");
  std::string_view rest = bytes.substr(labels_signature.size());
  const LabelsHeader header = take_items<LabelsHeader>(rest, 1)[0];
  if (header.version != labels_version)
    throw InputError(
        cat("the labels have version ", header.version, ", and this program reads version ", labels_version));
  detail::LabelArrays arrays{take_items<detail::LabelNode>(rest, header.counts[0]),
                             take_items<detail::LabelEntry>(rest, header.counts[1]),
                             take_items<detail::HubLink>(rest, header.counts[2]),
                             take_items<detail::Stride>(rest, header.counts[3])};
  const std::uint64_t checksum = hash_bytes(bytes.data(), bytes.size() - rest.size());
  require_sound(take_items<std::uint64_t>(rest, 1)[0] == checksum && rest.empty(), "its checksum is wrong");
  if (header.map_hash != map.hash()) {
    throw InputError(cat("the labels were made for another map, of ", header.width, " x ", header.height,
                         " cells, or this one has been edited since"));
  }
  SearchGrid grid;
  grid.sync(map);
  require_sound(!grid.has_costs(), "its map has terrain costs");
  check_ranges(arrays);
  check_corners(arrays, grid);
  for (std::uint32_t node = 0; node + 1 < arrays.nodes.size(); ++node) {
    for (std::uint32_t link = arrays.nodes[node].first_link; link < arrays.nodes[node + 1].first_link; ++link)
      check_link(arrays, grid, node, link);
    check_label(arrays, node);
  }
  return std::make_shared<Labels>(std::move(grid), std::move(arrays));
}

}  // namespace sandpit::path
