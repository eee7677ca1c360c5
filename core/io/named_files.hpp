#pragma once

#include "sandpit/core/base/text.hpp"

/// Finds the files that a file names, such as a level's tilesets and a tree's includes.
namespace sandpit::io {

/// Notes that the user picked or dropped these files in one go. A browser does not tell which folders they
/// came from, so from now on they find each other by name. It may be called from any thread.
void note_given_together(const Names& files);
/// The files that were last given together with this one, itself among them. Empty if it never was.
Names given_together_with(const std::string& file);

/// The path that `name` stands for when it is written in `file`. If nothing lies there, it is the file of
/// that name that was given together with `file`; among several, the one whose folders agree best. A
/// command counts it among its inputs, whether or not it goes on to read it.
std::string path_named_in(const std::string& file, std::string name);

}  // namespace sandpit::io
