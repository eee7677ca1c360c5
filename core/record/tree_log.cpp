#include "sandpit/core/record/tree_log.hpp"

#include "sandpit/core/record/detail/log_reel.hpp"
#include "sandpit/core/record/detail/opening.hpp"

namespace sandpit::record {

bool is_tree_log(const std::string& path) {
  const FileKind kind = kind_of_file(path);
  return kind == FileKind::btlog || kind == FileKind::database;
}

std::vector<NodeSummary> read_tree_log(const std::string& path, const io::ReadOptions& options,
                                       Warnings& warnings,
                                       const std::function<void(const Transition&)>& visit) {
  return at_place(path, warnings, [&] {
    const FileKind kind = kind_of_file(path) == FileKind::database ? FileKind::database : FileKind::btlog;
    const OpenedReel opened = open_reel(path, kind, options);
    auto& reel = static_cast<LogReel&>(*opened.reel);
    for (sim::Tick next = 1; reel.read_on(); ++next) {
      if (const std::optional<Transition> transition = reel.transition(next)) visit(*transition);
    }
    warnings.insert(warnings.end(), reel.warnings.begin(), reel.warnings.end());
    if (!reel.remark().empty()) warnings.push_back(reel.remark());
    std::vector<NodeSummary> nodes;
    for (const sim::NodeTally& tally : reel.frame(reel.contents.frames() - 1).tallies) {
      const LogTree::Node& node = reel.tree().nodes[nodes.size()];
      nodes.push_back({node.uid, node.name, tally});
    }
    return nodes;
  });
}

}  // namespace sandpit::record
