#pragma once

#include <functional>
#include <memory>

#include "sandpit/core/sim/metric_log.hpp"

namespace sandpit::sim {

class World;

inline constexpr std::string_view recording_format = "sandpit.recording";

/// Frames that another program wrote, which a timeline reads in place of stepping a scene. Frame N is tick N.
/// Threads may share one.
class Tape {
 public:
  /// How much of it is known.
  struct Extent {
    Tick frames = 0;
    double share_read = 0;  ///< Of the file, from 0 to 1.
    bool is_read = false;   ///< Up to the end of what had been written at the last look.
    bool is_live = false;   ///< The file has just changed.
    int restarts = 0;       ///< How often the file has been started anew.
    std::string remark;     ///< On an end that is cut short.

    Tick last() const { return frames > 0 ? frames - 1 : 0; }
    bool operator==(const Extent&) const = default;
  };
  /// Log lines that lie close together.
  struct Note {
    Tick tick = 0;
    std::string text;  ///< The first.
    int count = 1;
  };

  virtual ~Tape() = default;

  virtual const std::string& path() const = 0;
  /// Of a file that holds several; otherwise empty.
  virtual std::string session() const = 0;
  /// The file in which the game has that tree. Empty if the recording does not say.
  virtual std::string source_of(std::string_view tree) const = 0;
  virtual Extent extent() const = 0;
  /// Both are of all that has been read. A sample lacks the metrics that were first seen later.
  virtual std::vector<MetricLog::Sample> metric_samples() const = 0;
  virtual std::vector<Note> notes() const = 0;
  /// On lines that were skipped, each once.
  virtual Warnings take_warnings() = 0;

  /// Reads on until that tick or the end, and returns false if it was interrupted. Throws InputError, once,
  /// for a file that cannot be read any further.
  virtual bool read_to(Tick tick, const std::function<bool()>& interrupt) = 0;
  /// Notices if the file has grown, or has been started anew.
  virtual void look_again() = 0;
  /// Of the nearest tick that has been read. Throws InputError.
  virtual std::unique_ptr<World> world_at(Tick tick) = 0;
  virtual double seconds_at(Tick tick) = 0;
  /// Leaves fields, keys, metrics and layers of those names out of hashes and differences.
  virtual void ignore(Names names) = 0;
};

}  // namespace sandpit::sim
