#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "sandpit/core/base/error.hpp"

/// Messages for the user, on stderr and in the Log panel. A message is never a format string.
namespace sandpit::app::log {

enum class Level : std::uint8_t { info, warning, error };

struct Entry {
  Level level = Level::info;
  std::string time;
  std::string text;
};

/// Any thread may log.
void write(Level level, const std::string& text);
/// Takes it off the paths in later messages: for a folder that the user never sees. Call it before threads
/// start.
void omit_folder(std::string folder);
/// Later messages go through it, but for what scenes and scripts print. Call it before threads start.
void reword_with(std::string (*reword)(const std::string&));
inline void info(const std::string& text) { write(Level::info, text); }
inline void warning(const std::string& text) { write(Level::warning, text); }
inline void error(const std::string& text) { write(Level::error, text); }
void warnings(const Warnings& all);
/// What a scene and its scripts have printed in one tick.
void printed(std::int64_t tick, std::span<const std::string> lines);

/// How many entries have ever been written.
std::size_t count();
/// The latest thousand, oldest first.
std::vector<Entry> recent();

}  // namespace sandpit::app::log
