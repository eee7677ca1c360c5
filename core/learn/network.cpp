#include "sandpit/core/learn/network.hpp"

#include <algorithm>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::sim {
namespace {

std::vector<float> read_weights(const Value& list) {
  const Value::Array& items = list.as_array();
  if (items.empty() || items.size() > Network::widest)
    throw InputError(cat("expected from 1 to ", Network::widest, " numbers, but found ", items.size()));
  std::vector<float> numbers;
  numbers.reserve(items.size());
  for (const Value& item : items) {
    if (!item.is_number() || std::abs(item.as_number()) > Network::largest_weight)
      throw InputError(cat("item ", numbers.size() + 1, ": expected a number within ±",
                           fixed_text(Network::largest_weight, 0), ", but found ", item.describe()));
    numbers.push_back(static_cast<float>(item.as_number()));
  }
  return numbers;
}

/// A file has a row for each output, as PyTorch and NumPy users write it.
std::vector<float> read_matrix(const Value::Array& rows, std::size_t outputs) {
  if (rows.size() != outputs)
    throw InputError(
        cat("expected a row for each of the ", outputs, " biases, but found ", rows.size(), " rows"));
  std::vector<float> weights;
  for (std::size_t output = 0; output < outputs; ++output) {
    at_place(cat("row ", output + 1), [&] {
      const std::vector<float> row = read_weights(rows[output]);
      if (output == 0) weights.resize(row.size() * outputs);
      if (row.size() * outputs != weights.size())
        throw InputError(
            cat("it has ", row.size(), " numbers, and the first row has ", weights.size() / outputs));
      for (std::size_t input = 0; input < row.size(); ++input) weights[input * outputs + output] = row[input];
    });
  }
  return weights;
}

Network::Layer read_layer(const Value& given, Warnings& warnings) {
  given.warn_of_unknown_keys({"weights", "biases", "activation"}, warnings);
  Network::Layer layer{.biases = given.read("biases", read_weights)};
  layer.weights = given.read(
      "weights", [&layer](const Value& rows) { return read_matrix(rows.as_array(), layer.biases.size()); });
  if (given.find("activation") != nullptr)
    layer.activation = static_cast<Network::Activation>(
        index_of_name("activation", given.text_at("activation"), enum_names(layer.activation)));
  return layer;
}

Network::Normalisation read_normalisation(const Value& given, Warnings& warnings) {
  given.warn_of_unknown_keys({"means", "scales", "clip"}, warnings);
  Network::Normalisation read{given.read("means", read_weights), given.read("scales", read_weights)};
  if (given.find("clip") != nullptr)
    read.clip = given.read("clip", [](const Value& clip) { return clip.as_number(); });
  return read;
}

double activated(double sum, Network::Activation activation) {
  constexpr double saturation = 20;  // Beyond it, tanh rounds to 1.
  if (activation == Network::Activation::tanh)
    return 1 - 2 / (math::exp(2 * std::clamp(sum, -saturation, saturation)) + 1);
  return activation == Network::Activation::relu ? std::max(sum, 0.0) : sum;
}

void apply_softmax(std::vector<double>& values) {
  constexpr double negligible = -700;
  const double highest = std::ranges::max(values);
  double total = 0;
  for (double& value : values) {
    value = math::exp(std::max(value - highest, negligible));
    total += value;
  }
  for (double& value : values) value /= total;
}

}  // namespace

void Network::Layer::fields(Archive& a) {
  a("weights", weights);
  a("biases", biases);
  a("activation", activation);
}

void Network::Normalisation::fields(Archive& a) {
  a("means", means);
  a("scales", scales);
  a("clip", clip);
}

void Network::fields(Archive& a) {
  a("scene", scene);
  a("period", period);
  a("samples", samples);
  a("layers", layers);
  if (a.has("normalisation", !normalisation.means.empty())) a("normalisation", normalisation);
  if (a.is_loading()) check();
}

void Network::check() const {
  if (layers.empty() || layers.size() > most_layers)
    throw InputError(cat("layers: expected from 1 to ", most_layers, ", but found ", layers.size()));
  if (period < 1 || period > longest_period)
    throw InputError(cat("period: expected from 1 to ", longest_period));
  const auto is_in_range = [](float weight) { return std::abs(weight) <= largest_weight; };
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Layer& layer = layers[i];
    const bool is_whole = !layer.biases.empty() && layer.biases.size() <= widest && !layer.weights.empty() &&
                          layer.weights.size() % layer.biases.size() == 0 && layer.inputs() <= widest;
    if (!is_whole || !std::ranges::all_of(layer.weights, is_in_range) ||
        !std::ranges::all_of(layer.biases, is_in_range))
      throw InputError(cat("layer ", i + 1, " is damaged"));
    if (i > 0 && layer.inputs() != layers[i - 1].biases.size())
      throw InputError(cat("layer ", i + 1, " takes ", layer.inputs(),
                           " numbers, but the one before it gives ", layers[i - 1].biases.size()));
  }
  if (!normalisation.means.empty() &&
      (normalisation.means.size() != inputs() || normalisation.scales.size() != inputs()))
    throw InputError(cat("normalisation: expected a mean and a scale for each of the ", inputs(), " inputs"));
  if (!(normalisation.clip > 0 && normalisation.clip <= largest_weight))
    throw InputError(
        cat("normalisation: clip: expected above 0, and at most ", fixed_text(largest_weight, 0)));
}

Network Network::from_value(const Value& file, Warnings& warnings) {
  io::check_header(file, network_format);
  file.warn_of_unknown_keys({"format", "version", "scene", "period", "samples", "normalisation", "layers"},
                            warnings);
  Network network;
  if (file.find("scene") != nullptr) network.scene = file.text_at("scene");
  if (file.find("period") != nullptr)
    network.period = static_cast<int>(file.integer_at("period", 1, longest_period));
  if (file.find("samples") != nullptr)
    network.samples = file.read("samples", [](const Value& flag) { return flag.as_bool(); });
  for (const Value& layer : file.read("layers", [](const Value& list) -> auto& { return list.as_array(); })) {
    network.layers.push_back(at_place(cat("layer ", network.layers.size() + 1), warnings,
                                      [&] { return read_layer(layer, warnings); }));
  }
  if (const Value* given = file.find("normalisation"))
    network.normalisation =
        at_place("normalisation", warnings, [&] { return read_normalisation(*given, warnings); });
  network.check();
  return network;
}

std::vector<double> Network::probabilities(std::span<const float> observation) const {
  std::vector<double> values(observation.begin(), observation.end());
  const auto& [means, scales, clip] = normalisation;
  for (std::size_t i = 0; i < means.size(); ++i)
    values[i] = std::clamp((values[i] - means[i]) * scales[i], -clip, clip);
  for (const Layer& layer : layers) {
    std::vector<double> sums(layer.biases.begin(), layer.biases.end());
    for (std::size_t input = 0; input < values.size(); ++input) {
      const float* weights = &layer.weights[input * sums.size()];
      for (std::size_t output = 0; output < sums.size(); ++output)
        sums[output] += values[input] * weights[output];
    }
    for (double& sum : sums) sum = activated(sum, layer.activation);
    values = std::move(sums);
  }
  apply_softmax(values);
  return values;
}

Value load_network(const std::string& path, Warnings& warnings) {
  std::string bytes = io::read_file(path);
  return at_place(path, warnings, [&] {
    Value file = io::parse_json(io::decode_text(std::move(bytes)));
    Network::from_value(file, warnings);
    return file;
  });
}

}  // namespace sandpit::sim
