#include "sandpit/core/base/interruption.hpp"

#include <utility>

namespace sandpit {
namespace {

thread_local const Interruption* newest_interruption = nullptr;

}  // namespace

Interruption::Interruption(std::function<bool()> is_wanted)
    : is_wanted_(std::move(is_wanted)), outer_(std::exchange(newest_interruption, this)) {}

Interruption::~Interruption() { newest_interruption = outer_; }

bool Interruption::is_wanted() {
  return newest_interruption != nullptr && newest_interruption->is_wanted_ &&
         newest_interruption->is_wanted_();
}

}  // namespace sandpit
