#include "sandpit/core/learn/network.hpp"

#include <cmath>
#include <numeric>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/fuzz/fuzz.hpp"

void sandpit::fuzz::try_input(const std::string& bytes) {
  Warnings warnings;
  const sim::Network network = sim::Network::from_value(io::parse_json(io::decode_text(bytes)), warnings);
  const std::vector<double> shares = network.probabilities(std::vector<float>(network.inputs(), 1));
  insist(std::abs(std::reduce(shares.begin(), shares.end()) - 1) < 1e-9, "the probabilities add up to 1");
}
