#pragma once

#include "sandpit/core/io/read_options.hpp"

/// The occupancy maps of ROS: a YAML file, and the picture that it names.
namespace sandpit::io::ros {

bool looks_like_description(std::string_view text);
Map read_description(const std::string& text, const ReadOptions& options, Warnings& warnings);
/// By the description beside it, or else by the thresholds that ROS saves with.
Map read_bare_pgm(std::string_view bytes, const ReadOptions& options, Warnings& warnings);

}  // namespace sandpit::io::ros
