#pragma once

#include <functional>

#include "sandpit/core/base/text.hpp"

namespace sandpit::app::editor {

/// Files and folders that the user has picked or dropped in one go.
struct FileGroup {
  Names paths;
  /// If a dialog asked for one file: what to do with the first that has one of `extensions`.
  std::function<void(const std::string&)> use;
  Names extensions;
};

}  // namespace sandpit::app::editor
