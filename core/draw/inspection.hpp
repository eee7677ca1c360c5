#pragma once

#include <string>
#include <vector>

#include "sandpit/core/base/text.hpp"

namespace sandpit::sim {

struct Histogram {
  std::string axis;  ///< What the bars are laid out by.
  double first = 0;  ///< Where the first bar starts.
  double bar_width = 1;
  std::vector<double> counts;
};

/// One of several parts of a whole, such as an action's probability.
struct Share {
  std::string name;
  double value = 0;  ///< From 0 to 1.
  bool is_chosen = false;
};

/// A heading with facts under it.
struct Section {
  std::string title;
  std::string text;
  std::vector<std::pair<std::string, std::string>> rows;
  Histogram histogram;
  std::vector<Share> shares;

  template <class... Parts>
  Section& row(std::string name, const Parts&... value) {
    rows.emplace_back(std::move(name), cat(value...));
    return *this;
  }
};

/// What a node has done so far, in a tree's log.
struct NodeTally {
  std::int64_t runs = 0;
  std::int64_t successes = 0;
  std::int64_t failures = 0;
  std::int64_t halts = 0;
  double seconds_running = 0;
};

/// What the Inspector shows.
struct Inspection {
  std::vector<Section> sections;
  std::vector<NodeTally> tallies;  ///< For each step of the first tree, or none at all.

  /// The reference lasts until the next call.
  Section& section(std::string title, std::string text = {}) {
    return sections.emplace_back(Section{std::move(title), std::move(text)});
  }
};

struct Table {
  Names columns;
  std::vector<Names> rows;
  std::string note;
};

}  // namespace sandpit::sim
