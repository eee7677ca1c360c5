#include "sandpit/core/path/batch.hpp"

#include <atomic>
#include <future>

#include "sandpit/core/base/compute.hpp"

namespace sandpit::path {

std::vector<Result> find_all(Pathfinder& finder, std::span<const Request> requests, const Options& options) {
  constexpr std::size_t share = 4;  // Requests that a thread takes at a time.
  finder.prepare(options);
  std::vector<Result> results(requests.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&](Pathfinder& own) {
    for (std::size_t first = next.fetch_add(share); first < requests.size(); first = next.fetch_add(share)) {
      for (std::size_t i = first; i < std::min(first + share, requests.size()); ++i)
        results[i] = own.find(requests[i].start, requests[i].goal, options);
    }
  };
  const std::size_t threads =
      std::min<std::size_t>(compute::threads(), (requests.size() + share - 1) / share);
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < threads)
    helpers.push_back(std::async(std::launch::async, [&work, own = finder.share()]() mutable { work(own); }));
  work(finder);
  for (std::future<void>& helper : helpers) helper.get();
  return results;
}

}  // namespace sandpit::path
