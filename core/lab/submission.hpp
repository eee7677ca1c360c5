#pragma once

#include "sandpit/core/files/catalog.hpp"

namespace sandpit::lab {

/// What one person has handed in: a script, a tree, or both.
struct Submission {
  std::string name;
  Value script;  ///< Each is null if there is none.
  Value tree;
  std::string problem;  ///< Why it cannot be read.
};

/// Reads a `.lua` file as the script, and any other as the tree. Throws InputError.
void add_file(Submission& submission, const std::string& path, const sim::Catalog& catalog);

/// In the order of their names. Files of one stem belong together, and so do those in one folder. It leaves
/// out hidden files, and the file `except`. For a hand-in that is `wanted`, it reads only the kinds of file
/// that this takes, and of several the one of its name. Throws InputError if there is none at all.
std::vector<Submission> read_submissions(const std::string& folder, const sim::Catalog& catalog,
                                         const std::string& except,
                                         const std::optional<sim::HandIn>& wanted = {});

}  // namespace sandpit::lab
