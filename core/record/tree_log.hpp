#pragma once

#include <functional>

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/draw/inspection.hpp"
#include "sandpit/core/io/read_options.hpp"

/// BehaviorTree.CPP's logs, .btlog and .db3.
namespace sandpit::record {

struct Transition {
  double time = 0;  ///< Seconds since the start; in a database, since the first transition.
  int uid = 0;
  std::string name;
  bt::Status status = bt::Status::idle;
  std::string extra;  ///< The program's own text, in a database.
};

struct NodeSummary {
  int uid = 0;
  std::string name;
  sim::NodeTally tally;
};

bool is_tree_log(const std::string& path);
/// Shows `visit` each transition, and returns each node's totals. Throws InputError.
std::vector<NodeSummary> read_tree_log(const std::string& path, const io::ReadOptions& options,
                                       Warnings& warnings,
                                       const std::function<void(const Transition&)>& visit);

}  // namespace sandpit::record
