#pragma once

#include "sandpit/core/record/detail/contents.hpp"
#include "sandpit/core/record/detail/store.hpp"

namespace sandpit::record {

/// One kind of file, read through once to index it, and then a frame at a time. Failures are InputErrors.
class FrameReader {
 public:
  FrameReader(std::unique_ptr<Store> bytes, const sim::SceneInfo& base)
      : store(std::move(bytes)), contents(base) {}
  virtual ~FrameReader() = default;

  /// Indexes a frame, or passes over what is none. False if there is no more for now.
  virtual bool read_on() = 0;
  /// One that has been indexed. Its agents are in the order of their ids, and have their statuses as letters.
  virtual Frame frame(sim::Tick tick) = 0;
  virtual double share_read() const = 0;
  /// On an end that is cut short, once `read_on` has come to it.
  virtual std::string remark() const = 0;
  /// Stands for what has been read after the last frame, so that two can be compared. Empty if nothing has.
  virtual std::string unreadable_end() const = 0;

  std::unique_ptr<Store> store;
  Contents contents;
  Units units;
  Value source;  ///< As in `Changes`.
  Warnings warnings;
  std::int64_t faults = 0;  ///< Lines, trees or transitions that could not be read.

 protected:
  /// Counts it, and names the first few.
  void note_fault(const std::string& fault) {
    constexpr int most_named = 20;
    ++faults;
    if (faults <= most_named) warnings.push_back(fault);
    if (faults == most_named + 1) warnings.push_back(fault + "; no further faults are named");
  }
};

}  // namespace sandpit::record
