#pragma once

#include <span>

#include "sandpit/core/base/archive.hpp"

namespace sandpit::sim {

inline constexpr std::string_view network_format = "sandpit.network";

/// A multilayer perceptron that gives each action a probability. Its sums have a fixed order and its
/// functions are our own, so every machine gets the same bits.
struct Network {
  static constexpr int most_layers = 16;
  static constexpr int widest = 1024;
  static constexpr int longest_period = 600;
  /// With the two limits above it, no sum can overflow.
  static constexpr double largest_weight = 1e6;

  enum class Activation : std::uint8_t { none, tanh, relu };
  friend const Names& enum_names(Activation /*any*/) {
    static const Names names{"none", "tanh", "relu"};
    return names;
  }

  struct Layer {
    /// The first input's weight for each output, then the second's: the outputs can then be summed side by
    /// side.
    std::vector<float> weights;
    std::vector<float> biases;
    Activation activation = Activation::none;

    std::size_t inputs() const { return weights.size() / biases.size(); }
    void fields(Archive& a);
  };

  /// What is done to an observation first: each number less its mean, times its scale, and then cut to
  /// ±`clip`.
  struct Normalisation {
    std::vector<float> means;  ///< Empty if nothing is done.
    std::vector<float> scales;
    double clip = largest_weight;

    void fields(Archive& a);
  };

  std::string scene;  ///< That it was trained in; empty if it does not say.
  int period = 1;     ///< Ticks from one decision to the next.
  bool samples =
      false;  ///< It draws its action by the probabilities, and does not always take the likeliest.
  std::vector<Layer> layers;
  Normalisation normalisation;

  /// From a file's content. Throws InputError, naming the place.
  static Network from_value(const Value& file, Warnings& warnings);

  std::size_t inputs() const { return layers.front().inputs(); }
  std::size_t outputs() const { return layers.back().biases.size(); }
  /// The softmax of the last layer. There must be `inputs()` numbers.
  std::vector<double> probabilities(std::span<const float> observation) const;

  /// Throws InputError on loading one that `from_value` would refuse.
  void fields(Archive& a);

 private:
  void check() const;
};

/// The content of a network's file, once it has been checked. Throws InputError, naming the file.
Value load_network(const std::string& path, Warnings& warnings);

}  // namespace sandpit::sim
