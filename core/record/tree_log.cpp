#include "sandpit/core/record/tree_log.hpp"

#include "sandpit/core/record/detail/opening.hpp"
#include "sandpit/core/record/detail/tree_log_reader.hpp"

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
    const OpenedReader opened = open_reader(path, kind, options);
    auto& reader = static_cast<TreeLogReader&>(*opened.reader);
    for (sim::Tick next = 1; reader.read_on(); ++next) {
      if (const std::optional<Transition> transition = reader.transition(next)) visit(*transition);
    }
    warnings.insert(warnings.end(), reader.warnings.begin(), reader.warnings.end());
    if (!reader.remark().empty()) warnings.push_back(reader.remark());
    std::vector<NodeSummary> nodes;
    for (const sim::NodeTally& tally : reader.frame(reader.contents.frames() - 1).tallies) {
      const LogTree::Node& node = reader.tree().nodes[nodes.size()];
      nodes.push_back({node.uid, node.name, tally});
    }
    return nodes;
  });
}

}  // namespace sandpit::record
