#pragma once

/// How much of the processor the algorithms may use. No result depends on either setting.
namespace sandpit::compute {

/// 0, the default, is one for each core.
void set_threads(int count);
int threads();

void set_simd(bool enabled);
bool simd();

}  // namespace sandpit::compute
