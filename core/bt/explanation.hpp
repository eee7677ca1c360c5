#pragma once

#include "sandpit/core/bt/branches.hpp"

/// What a node works with when it says why.
namespace sandpit::bt {

/// A fact that explains a choice.
struct Cause {
  std::string text;    ///< Such as "CanSee succeeded", or "role became suppress".
  int step = no_step;  ///< The node that it is about.
  Stamp when = 0;      ///< 0 if it has always been so.
};

/// One mind, with all that it can read.
struct MindView {
  const Tree& tree;
  const Mind& mind;
  const Keys& shared_keys;
  const Blackboard& shared;
  /// Without it, or where it gives an empty name, an agent is known by its number.
  std::function<std::string(int agent)> name_of_agent;

  const Entry& entry(Slot slot) const {
    return slot.shared ? shared[slot.index_for(mind.team)] : mind.board[slot.index];
  }
  const Datum& get(const Loose& port) const { return port.slot ? entry(port.slot).value : port.value; }
  double get(const In<double>& port) const {
    return port.slot ? std::clamp(as_number(entry(port.slot).value).value_or(port.value), port.min, port.max)
                     : port.value;
  }
  /// The step of one of a node's children.
  int child_of(int step, int child) const { return tree.steps[step].first_child + child; }
  /// For people to read. Empty for what has no short form, such as a list.
  std::string text_of(const Datum& datum) const;
};

/// What a node has weighed in its latest choice, for people to read.
struct Table {
  enum class Standing : std::uint8_t { plain, chosen, out };
  struct Row {
    Names cells;
    Standing standing = Standing::plain;
    int step = no_step;  ///< The node that it is about.
  };
  static constexpr int outcome = -1;

  std::string summary;
  Names columns;
  std::vector<Row> rows;
  /// If the choice took a search, there is a table for each of so many stages, besides that of the `outcome`.
  int stages = 0;
};

/// Of that node, or of the one that it is a part of. Its summary is empty if there is none.
Table table_of(const MindView& view, int step, int stage = Table::outcome);

}  // namespace sandpit::bt
