#pragma once

#include "sandpit/core/bt/node_type.hpp"

namespace sandpit::bt {

/// A response curve, which turns an input into a score from 0 to 1. See docs/utility.md for the formulas.
struct Curve {
  enum class Shape : std::uint8_t { linear, polynomial, logistic, logit, bell, sine };

  double from = 0;  ///< The inputs that count as 0 and as 1.
  double to = 1;
  Shape shape = Shape::linear;
  double slope = 1;
  double exponent = 2;
  double x_shift = 0;
  double y_shift = 0;

  /// `bounds_help` ends the help of `from`, and `when` says when the editor shows the parameters.
  void declare(Ports& port, const char* bounds_help = "", const char* when = "");
  /// Throws InputError if it is nowhere finite.
  void check() const;
  /// As a node's parameters give it. Nothing if the type has no curve, or they are wrong.
  static std::optional<Curve> of(const Node& node, const NodeType& type);

  double score_of(double input) const { return at(share_of(input)); }
  /// How far the input is on the way from `from` to `to`.
  double share_of(double input) const { return unit_clamped((input - from) / (to - from)); }
  /// For an `x` from 0 to 1.
  double at(double x) const {
    return unit_clamped(shape == Shape::linear ? slope * (x - x_shift) + y_shift : bent(x));
  }
  /// NaN is 0.
  static double unit_clamped(double value) { return value > 0 ? std::min(value, 1.0) : 0; }

 private:
  double bent(double x) const;
};

}  // namespace sandpit::bt
