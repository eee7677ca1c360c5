#pragma once

#include <variant>

#include "sandpit/core/files/catalog.hpp"
#include "sandpit/core/lab/experiment.hpp"

namespace sandpit::app::editor {

struct ScenarioFile {
  std::string path;
};

/// It is read once it is known which scene it is for.
struct ScriptFile {};

struct OpenedLevel {
  Map map;
  io::Decor decor;
};

struct OpenedTree {
  bt::Source source;
  io::ReadOptions options;  ///< With which it is read again.
};

struct OpenedNetwork {
  Value file;
  std::string scene;  ///< Empty if it does not say.
};

/// A TreeNodesModel on its own.
using NodeModels = std::vector<bt::Model>;

/// Anything that can be opened or dropped on the window.
using Opened = std::variant<sim::Document, OpenedLevel, OpenedTree, NodeModels, ScenarioFile, lab::Experiment,
                            ScriptFile, OpenedNetwork>;

/// Reads a file, told by content, or a built-in name. Throws InputError; warnings go to the log.
Opened open_anything(const std::string& file_or_name, const sim::Catalog& catalog,
                     io::ReadOptions options = {});

}  // namespace sandpit::app::editor
