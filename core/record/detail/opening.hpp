#pragma once

#include "sandpit/core/io/read_options.hpp"
#include "sandpit/core/record/detail/frame_reader.hpp"
#include "sandpit/core/sim/world.hpp"

namespace sandpit::record {

enum class FileKind : std::uint8_t { other, lines, btlog, database };

/// By its content, or failing that by its name, so that a damaged one gets the right complaint.
FileKind kind_of_file(const std::string& path);

struct OpenedReader {
  std::unique_ptr<FrameReader> reader;
  const sim::SceneType* scene = nullptr;
  std::string session;
};

/// Throws InputError, without the file's name.
OpenedReader open_reader(const std::string& path, FileKind kind, const io::ReadOptions& options);

}  // namespace sandpit::record
