#include <array>
#include <cstdio>

#include "sandpit/core/platform/signals.hpp"

namespace sandpit::platform {
namespace {

/// A signal handler can take no lock, so the names lie in fixed slots. Any beyond these are removed only in
/// the ordinary way.
std::array<std::atomic<const char*>, 64> temporary_names{};

}  // namespace

TemporaryName::TemporaryName(std::string path) : path_(std::move(path)) {
  for (auto& slot : temporary_names) {
    const char* vacant = nullptr;
    if (!slot.compare_exchange_strong(vacant, path_.c_str())) continue;
    slot_ = &slot;
    break;
  }
}

TemporaryName::~TemporaryName() {
  std::remove(path_.c_str());
  if (slot_ != nullptr) *slot_ = nullptr;
}

void TemporaryName::remove_all() {
  for (const auto& slot : temporary_names) {
    if (const char* path = slot) std::remove(path);
  }
}

}  // namespace sandpit::platform
