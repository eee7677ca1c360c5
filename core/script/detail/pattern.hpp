#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string_view>
#include <vector>

#include "sandpit/core/script/detail/budget.hpp"

namespace sandpit::script::detail {

/// One of Lua's patterns. Lua's own matcher backtracks out of the budget's sight, and this one pays for each
/// step.
class Pattern {
 public:
  static constexpr int most_captures = 32;

  struct Capture {
    std::size_t start = 0;
    std::size_t end = 0;
    bool is_position = false;
  };

  /// A ^ at its start is an anchor only if it `can_anchor`. Throws InputError for one that is malformed.
  Pattern(std::string_view pattern, bool can_anchor, Budget& budget);

  /// The first match that starts at `from` or later, and does not end at `barred_end`. Throws InputError once
  /// the budget is spent.
  std::optional<Capture> search(std::string_view text, std::size_t from,
                                std::size_t barred_end = std::string_view::npos);
  bool is_anchored() const { return is_anchored_; }
  /// Of the last match.
  int capture_count() const { return capture_count_; }
  const Capture& capture(int index) const { return captures_[index]; }

 private:
  using Letters = std::bitset<256>;
  enum class Kind : std::uint8_t {
    one,
    optional,
    most,
    fewest,
    open,
    close,
    repeat_capture,
    balanced,
    frontier,
    end
  };

  struct Item {
    Kind kind = Kind::one;
    Letters letters;
    int capture = 0;
    char opener = 0;
    char closer = 0;
  };

  void read_item(std::string_view& rest, std::vector<int>& open_captures);
  bool read_special(std::string_view& rest, const std::vector<int>& open_captures);
  /// Where the match of the items from `item` on ends.
  std::optional<std::size_t> match(std::size_t item, std::size_t at, int depth);
  std::optional<std::size_t> match_repeat(std::size_t item, std::size_t at, int depth);
  /// For an item that can match in only one way: where it ends.
  std::optional<std::size_t> pass(const Item& item, std::size_t at);
  std::optional<std::size_t> pass_balanced(const Item& item, std::size_t at);
  bool has_letter(const Item& item, std::size_t at) const {
    return at < text_.size() && item.letters[static_cast<unsigned char>(text_[at])];
  }

  Budget& budget_;
  std::vector<Item> items_;
  bool is_anchored_ = false;
  int capture_count_ = 0;
  std::array<Capture, most_captures> captures_;
  std::string_view text_;
};

}  // namespace sandpit::script::detail
