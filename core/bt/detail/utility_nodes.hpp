#pragma once

#include "sandpit/core/bt/curve.hpp"
#include "sandpit/core/bt/detail/kinds.hpp"
#include "sandpit/core/bt/explanation.hpp"

// They choose in utility_nodes.cpp, and say why in ../utility.cpp.
namespace sandpit::bt::detail {

struct Consideration : Passive {
  static constexpr const char* name = "Consideration";
  static constexpr const char* help =
      "Turns one input into a score from 0 to 1, by a response curve. The score counts towards the Utility "
      "that is its parent. A score of 0 rules that option out.";
  static constexpr const char* belongs_in = "Utility";
  Formula input{1};
  Curve curve;

  void declare(Ports& port);
  void check() const;
  /// It keeps the input in its state, from which the score can be shown again after an edit to the curve.
  inline double score(const Visit& v) const;
  double score_from(const NodeState& state) const;
  static std::optional<double> kept_input(const NodeState& state);
};

/// Its counter is 1 once it has run, and its timer is when it last did.
struct Utility : Concurrent {
  static constexpr const char* name = "Utility";
  static constexpr const char* help =
      "One option of a UtilitySelector. Its children are any number of Considerations, which give the option "
      "its score, and one other node, which runs when the option is chosen.";
  static constexpr bool remembers = true;
  static constexpr int no_target = -1;
  struct Part {
    int child;
    const Consideration* consideration;  ///< Null if it has a problem.
  };
  struct Rating {
    double score = 0;
    int target = no_target;        ///< In the list of `each`.
    bool has_lost_target = false;  ///< The one that it had is ruled out, or no longer listed.
  };

  In<double> plain_score{0};
  In<double> weight{1};
  In<double> least_time{0};
  In<double> cooldown{0};
  Loose each;
  Key into{.default_name = ""};
  std::vector<Part> parts;
  int body = 0;

  void declare(Ports& port);
  void check() const;
  void link(const Children& children);
  Status tick(Visit& v) const;
  Cause why(const MindView& view, int step, int child) const;
  Table table(const MindView& view, int step, int stage) const;

  bool has_targets() const { return each.slot || type_of(each.value) != DatumType::any; }
  /// `inertia` is 1 unless it is the current option. It favours only the current target.
  Rating rate(const Visit& v, double inertia) const;
  /// Puts that target in its key, and says whether it is a new one.
  bool aim_at(const Visit& v, int target) const;
  /// So that options with more considerations do not score less for that alone.
  double compensated(double score) const { return score + score * (1 - score) * make_up_; }

 private:
  double score_once(const Visit& v) const;
  Rating rate_targets(const Visit& v, double inertia) const;

  double make_up_ = 0;
};

/// Its counter is the option that it last chose, and its timer is when that began.
struct UtilitySelector : Chooser {
  static constexpr const char* name = "UtilitySelector";
  static constexpr const char* help =
      "Runs the child with the highest score, and tries the next best if that child fails. Of children with "
      "equal scores, the first wins. A child that is not a Utility scores 0.";
  static constexpr bool remembers = true;
  enum class Choice : std::uint8_t { best, weighted };

  In<bool> reactive{true};
  In<double> inertia{1.25};
  Choice choice = Choice::best;
  std::vector<const Utility*> options;  ///< For each child. Null if that is something else.

  void declare(Ports& port);
  void link(const Children& children);
  Status tick(Visit& v) const;
  Cause why(const MindView& view, int step, int child) const;
  Table table(const MindView& view, int step, int stage) const;

 private:
  struct Pick {
    int child = -1;
    Utility::Rating rating;
  };

  /// Nothing if it is ruled out.
  std::optional<Utility::Rating> rate(const Visit& v, int child) const;
  Pick pick(const Visit& v) const;
};

/// A score with inertia. One below 0 rises too.
inline double favoured(double score, double inertia) { return score < 0 ? score / inertia : score * inertia; }

}  // namespace sandpit::bt::detail
