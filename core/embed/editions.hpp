#pragma once

#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/embed/edition.hpp"
#include "sandpit/core/platform/files.hpp"

namespace sandpit::embed {

enum class LogLevel : std::uint8_t { info, warning, error };
using Log = std::function<void(LogLevel, const std::string&)>;

/// The versions of its files that a running world has met: which it runs, and which it should.
class Editions {
 public:
  /// Reads the first. Throws InputError, naming the file.
  Editions(Source source, std::shared_ptr<const bt::Library> game_leaves, Log log);

  const Source& source() const { return source_; }
  const Edition& newest() const { return *sound_.back(); }
  /// The digest of the one that the world runs.
  std::uint64_t running() const { return running_; }
  /// For a world that has been restored. Throws InputError if that is of another scene.
  void check_is_ours(const std::string& name, std::uint64_t digest) const;
  void note_running(std::uint64_t digest) { running_ = digest; }

  /// Reads the files again. Throws InputError if they are broken, and keeps what it has.
  void reload();
  /// Does that if one has changed, and logs a failure. It looks at the disk a few times a second.
  void watch();
  /// After an error in a script: goes back to the last other version of that script. False if there is none.
  bool fall_back(const Fault& fault);
  bool is_up_to_date() const { return running_ == newest().digest; }
  void bring_up_to_date(const EditionChange& change);

 private:
  using Kept = std::shared_ptr<const Edition>;

  Kept read();
  std::vector<platform::FileVersion> file_versions() const;
  std::string title() const { return source_.files.size() == 1 ? source_.files.front() : source_.name; }

  Source source_;
  std::shared_ptr<const bt::Library> game_leaves_;
  Log log_;
  std::vector<Kept> sound_;    ///< The latest few, oldest first.
  std::vector<Kept> dropped_;  ///< Those that have failed in a script. A snapshot may still be of one.
  std::uint64_t running_ = 0;

  Stopwatch since_look_;
  std::vector<platform::FileVersion> versions_read_;
  std::string unreported_failure_;
};

}  // namespace sandpit::embed
