#include "sandpit/core/bt/curve.hpp"

#include "sandpit/core/bt/source.hpp"
#include "sandpit/core/math/quick.hpp"

namespace sandpit::bt {
namespace {

// For each unit of the exponent. At its default of 2, both curves just about span the unit square.
constexpr double logistic_steepness = 5;
constexpr double bell_narrowness = 15;

class NodeConstants final : public Ports::Binder {
 public:
  NodeConstants(const Node& node, const NodeType& type) : node_(node), type_(type) {}

  Value constant(const ParamSpec& spec) override {
    const Value* given = node_.param(spec.name);
    return given != nullptr ? spec.checked(*given)
                            : find_named("parameter", spec.name, type_.params)->default_value;
  }
  Value input(const ParamSpec& spec, Slot& /*slot*/) override { return constant(spec); }
  Slot key(const ParamSpec& /*spec*/) override { return {}; }

 private:
  const Node& node_;
  const NodeType& type_;
};

}  // namespace

void Curve::declare(Ports& port, const char* bounds_help, const char* when) {
  constexpr double farthest = 1e9;
  port(from, {.name = "from",
              .help = cat("The input value at the left end of the curve.", bounds_help),
              .min = -farthest,
              .max = farthest,
              .logarithmic = true,
              .when = when});
  port(
      to,
      {.name = "to",
       .help =
           "The input value at the right end of the curve. It may be smaller than the value at the left end.",
       .min = -farthest,
       .max = farthest,
       .logarithmic = true,
       .when = when});
  port(shape, {.name = "curve",
               .help = "The shape of the response curve.",
               .choices = {"linear", "polynomial", "logistic", "logit", "bell", "sine"},
               .when = when});
  port(slope, {.name = "slope",
               .help = "Stretches the curve vertically. A negative slope turns the curve upside down.",
               .min = -100,
               .max = 100,
               .logarithmic = true,
               .when = when});
  port(exponent, {.name = "exponent",
                  .help = "How sharply the curve bends.",
                  .min = -100,
                  .max = 100,
                  .logarithmic = true,
                  .when = "curve=polynomial|logistic|logit|bell|sine"});
  port(x_shift,
       {.name = "x_shift", .help = "Moves the curve to the right.", .min = -2, .max = 2, .when = when});
  port(y_shift, {.name = "y_shift", .help = "Moves the curve up.", .min = -2, .max = 2, .when = when});
}

void Curve::check() const {
  constexpr int samples = 64;
  if (shape == Shape::linear) return;
  for (int i = 0; i < samples; ++i) {
    if (std::isfinite(bent((i + 0.5) / samples))) return;
  }
  throw InputError("the curve is not finite for any input; change its exponent or its x_shift");
}

std::optional<Curve> Curve::of(const Node& node, const NodeType& type) {
  if (!type.is_passive || std::ranges::find(type.params, "curve", &ParamSpec::name) == type.params.end())
    return std::nullopt;
  try {
    NodeConstants constants(node, type);
    Ports ports(&constants);
    Curve curve;
    curve.declare(ports);
    return curve;
  } catch (const InputError&) {
    return std::nullopt;  // Compiling the tree names it.
  }
}

double Curve::bent(double x) const {
  x -= x_shift;
  const double off_centre = x - 0.5;
  switch (shape) {
    case Shape::polynomial: return slope * (exponent == 2 ? x * x : math::pow(x, exponent)) + y_shift;
    case Shape::logistic:
      return slope / (1 + math::quick_exp(-logistic_steepness * exponent * off_centre)) + y_shift;
    case Shape::logit:
      return slope * math::quick_log(x / (1 - x)) / (logistic_steepness * exponent) + 0.5 + y_shift;
    case Shape::bell:
      return slope * math::quick_exp(-bell_narrowness * exponent * off_centre * off_centre) + y_shift;
    case Shape::sine: return slope * math::quick_sin_pi(exponent * x) / 2 + 0.5 + y_shift;
    case Shape::linear: break;
  }
  return slope * x + y_shift;
}

}  // namespace sandpit::bt
