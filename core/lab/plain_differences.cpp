#include "sandpit/core/lab/plain_differences.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sandpit/core/bt/branches.hpp"

namespace sandpit::lab {
namespace {

struct Wording {
  std::string_view field;  ///< Below its owner, without indices.
  std::string_view words;
};

constexpr auto wordings = std::to_array<Wording>({{"order.aim", "goal"},
                                                  {"order.kind", "order"},
                                                  {"order.tolerance", "goal's tolerance"},
                                                  {"order.pace", "pace"},
                                                  {"goal", "destination"},
                                                  {"route.points", "route"},
                                                  {"says", "words"},
                                                  {"memory.bytes", "script's memory"},
                                                  {"memory.noise", "last noise"},
                                                  {"memory.noise.position", "last noise"},
                                                  {"memory.sightings", "sightings"},
                                                  {"memory.sightings.position", "last sight of another"},
                                                  {"hunch.belief.values", "belief"},
                                                  {"leaf", "running leaf"},
                                                  {"nodes", "tree"}});

/// A field that has one of these among its parts only keeps the books for another.
constexpr auto bookkeeping_parts = std::to_array<std::string_view>(
    {"random",     "changed",  "headway", "stride",   "is_fresh",    "lasts",    "since",
     "next",       "queue",    "hunch",   "says_for", "seconds_ago", "map_hash", "wants_route",
     "is_steered", "steering", "gaze",    "nodes",    "noises",      "side"});

/// Containers that say nothing about what is in them.
constexpr auto silent_parts = std::to_array<std::string_view>({"cast", "traffic", "scenery", "traits"});

/// The parts of "a.b[2].c", each without its index.
Names parts_of(std::string_view field) {
  Names parts;
  for (const std::string_view part : split(field, '.')) parts.emplace_back(part.substr(0, part.find('[')));
  return parts;
}

/// What follows `list` in the field, as the 2 does in "board[2]".
std::optional<std::size_t> index_after(std::string_view field, std::string_view list) {
  const std::size_t start = field.find(cat(list, "["));
  if (start == std::string_view::npos) return std::nullopt;
  field.remove_prefix(start + list.size() + 1);
  const std::optional<std::int64_t> index = parse_integer(field.substr(0, field.find(']')));
  return index ? std::optional(static_cast<std::size_t>(*index)) : std::nullopt;
}

/// "order.is_fresh" becomes "order is fresh", and "doors[2].state" becomes "doors state".
std::string spelled_out(std::string_view field) {
  Names parts = parts_of(field);
  const std::string bare = join(parts, ".");
  for (const Wording& known : wordings) {
    if (known.field == bare) return std::string(known.words);
  }
  std::erase_if(parts, [](const std::string& part) {
    return std::ranges::find(silent_parts, part) != silent_parts.end();
  });
  std::string text = join(parts, " ");
  std::ranges::replace(text, '_', ' ');
  return text;
}

/// `where` is such as `Guard.root.children[1].params.within of "Chase"`.
std::string subject_in_tree(const std::string& where) {
  constexpr std::string_view before_node = " of \"";
  const std::size_t node = where.find(before_node);
  const Names parts = parts_of(std::string_view(where).substr(0, node));
  if (parts.size() == 1) return "the tree " + parts.front();
  const std::string owner =
      node == std::string::npos ? parts[parts.size() - 2] : where.substr(node + before_node.size());
  return cat(owner.substr(0, owner.rfind('"')), "'s ", parts.back(), " in the tree ", parts.front());
}

/// Each of the numbers in a text such as "3.25, 7.5", to so many decimals. Anything else stays as it is.
std::string rounded(const std::string& text, int decimals) {
  const double scale = std::pow(10.0, decimals);
  Names numbers;
  for (const std::string_view part : split(text, ',')) {
    const std::optional<double> number = parse_number(trim(part));
    if (!number || part.find('.') == std::string_view::npos) {
      numbers.emplace_back(trim(part));
    } else {
      numbers.push_back(cat(std::round(*number * scale) / scale + 0.0));  // Never "-0".
    }
  }
  return text.starts_with('"') ? text : join(numbers);
}

void round_both(PlainDifference& plain) {
  constexpr int usual_decimals = 2;
  constexpr int most_decimals = 14;
  for (int decimals = usual_decimals; decimals <= most_decimals; ++decimals) {
    if (rounded(plain.a, decimals) == rounded(plain.b, decimals)) continue;
    plain.a = rounded(plain.a, decimals);
    plain.b = rounded(plain.b, decimals);
    return;
  }
}

/// A mind keeps its keys and nodes by number. Returns the key's name, if the field is about one.
std::optional<std::string> name_by_tree(PlainDifference& plain, const sim::World& world) {
  const bt::Forest* forest = world.forest();
  if (forest == nullptr) return std::nullopt;
  if (const auto key = index_after(plain.field, "minds.shared"); key && *key < forest->shared_keys.size())
    return forest->shared_keys[*key].name;
  const std::optional<std::size_t> index = index_after(plain.field, "minds.minds");
  if (!index) return std::nullopt;
  const bt::Tree& tree = forest->trees[world.population()->minds()[*index].tree];
  for (std::string* side : {&plain.a, &plain.b}) {
    const std::int64_t step = plain.field.ends_with(".leaf") ? parse_integer(*side).value_or(-1) : -1;
    if (step >= 0 && step < std::ssize(tree.steps)) *side = bt::label_of(tree, static_cast<int>(step));
    if (plain.field.ends_with(".leaf") && parse_integer(*side) == bt::no_step) *side = "none";
  }
  const std::optional<std::size_t> key = index_after(plain.field, "board");
  return key ? std::optional(tree.keys[*key].name) : std::nullopt;
}

}  // namespace

PlainDifference in_plain_words(const Difference& difference, const sim::World& world) {
  PlainDifference plain{
      .a = difference.a, .b = difference.b, .where = difference.where, .field = difference.field};
  round_both(plain);
  if (plain.field == "trees" && !plain.where.empty()) {
    plain.subject = subject_in_tree(plain.where);
    plain.where.clear();
    return plain;
  }
  const std::string_view part = std::string_view(difference.field).substr(difference.owner_length);
  const std::optional<std::string> key = name_by_tree(plain, world);
  const std::string what = key ? "key " + *key : spelled_out(part);
  plain.subject = difference.owner.empty() ? what : cat(difference.owner, "'s ", what);
  plain.is_bookkeeping = std::ranges::any_of(parts_of(part), [](const std::string& one) {
    return std::ranges::find(bookkeeping_parts, one) != bookkeeping_parts.end();
  });
  return plain;
}

}  // namespace sandpit::lab
