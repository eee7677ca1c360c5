#include "app/base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/ringbuffer_sink.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "sandpit/core/base/text.hpp"
#include "sandpit/core/platform/process.hpp"

namespace sandpit::app::log {
namespace {

constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};

struct Log {
  std::shared_ptr<spdlog::sinks::ringbuffer_sink_mt> memory =
      std::make_shared<spdlog::sinks::ringbuffer_sink_mt>(1000);
  spdlog::logger logger{"sandpit", {std::make_shared<spdlog::sinks::stderr_color_sink_mt>(), memory}};
  std::atomic<std::size_t> count = 0;
  std::string omitted_folder;
  std::string (*reword)(const std::string&) = nullptr;

  Log() { logger.set_pattern("%n: %^%l%$: %v"); }
};

Log& the_log() {
  static Log log;
  return log;
}

void write_as_it_is(Level level, const std::string& text) {
  const std::string& folder = the_log().omitted_folder;
  std::string shown = text;
  while (!folder.empty() && shown.find(folder) != std::string::npos)
    shown.erase(shown.find(folder), folder.size());
  the_log().logger.log(levels[static_cast<int>(level)], spdlog::string_view_t(shown));
  ++the_log().count;
}

}  // namespace

void write(Level level, const std::string& text) {
  write_as_it_is(level, the_log().reword != nullptr ? the_log().reword(text) : text);
}

void reword_with(std::string (*reword)(const std::string&)) { the_log().reword = reword; }

void omit_folder(std::string folder) { the_log().omitted_folder = std::move(folder); }

void warnings(const Warnings& all) {
  for (const std::string& text : all) warning(text);
}

void printed(std::int64_t tick, std::span<const std::string> lines) {
  constexpr std::string_view mark = "Warning: ";
  for (const std::string& line : lines) {
    const bool warns = line.starts_with(mark);
    write_as_it_is(warns ? Level::warning : Level::info,
                   cat("tick ", tick, ": ", line.substr(warns ? mark.size() : 0)));
  }
}

std::size_t count() { return the_log().count; }

std::vector<Entry> recent() {
  std::vector<Entry> entries;
  for (const auto& message : the_log().memory->last_raw()) {
    entries.push_back({static_cast<Level>(std::ranges::find(levels, message.level) - levels.begin()),
                       platform::local_time_text(message.time, "%H:%M:%S"),
                       {message.payload.data(), message.payload.size()}});
  }
  return entries;
}

}  // namespace sandpit::app::log
