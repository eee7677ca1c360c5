#pragma once

#include <cstdint>

#include "sandpit/core/base/text.hpp"

namespace sandpit::app::editor {

/// One of the files that the user has picked or dropped together.
struct GivenFile {
  /// In the order in which they are opened, so that each finds what it builds on.
  enum class Kind : std::uint8_t {
    scene,
    recording,
    script,
    network,
    tree,
    models,
    level,
    grid,  ///< A picture or a text, which can be read as a map but may be anything.
    scenario,
    experiment,
    unknown,
  };

  std::string path;
  Kind kind = Kind::unknown;
  bool is_from_folder = false;  ///< It was not chosen itself, but lies in a folder that was.
};

/// Of these files and folders, the files to open, in order. Those that another one brings in, such as
/// tilesets and includes, are left out, and can be found by name from now on. It reads them. Throws
/// InputError.
std::vector<GivenFile> files_to_open(const Names& paths);

}  // namespace sandpit::app::editor
