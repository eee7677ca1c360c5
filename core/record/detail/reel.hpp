#pragma once

#include "sandpit/core/record/detail/contents.hpp"
#include "sandpit/core/record/detail/store.hpp"

namespace sandpit::record {

/// One kind of file, read through once to index it, and then a frame at a time. Failures are InputErrors.
class Reel {
 public:
  Reel(std::unique_ptr<Store> bytes, const sim::SceneInfo& base) : store(std::move(bytes)), contents(base) {}
  virtual ~Reel() = default;

  /// Indexes a frame, or skips a line. False if there is no more for now.
  virtual bool read_on() = 0;
  /// One that has been indexed. Its agents are in the order of their ids, and have their statuses as letters.
  virtual Frame frame(sim::Tick tick) = 0;
  virtual double share_read() const = 0;
  /// On an end that is cut short, once `read_on` has come to it.
  virtual std::string remark() const = 0;

  std::unique_ptr<Store> store;
  Contents contents;
  Units units;
  Warnings warnings;
  std::int64_t skipped = 0;  ///< Lines, or transitions.

 protected:
  /// Counts what is skipped, and names the first few.
  void note_skipped(const std::string& why) {
    constexpr int most_named = 20;
    if (++skipped <= most_named) warnings.push_back(why + "; it is skipped");
    if (skipped == most_named + 1) warnings.push_back(why + "; it is skipped, and no further ones are named");
  }
};

}  // namespace sandpit::record
