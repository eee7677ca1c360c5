#pragma once

#include "sandpit/core/io/png.hpp"

namespace sandpit::io::detail {

bool looks_like_pgm(std::string_view bytes);
/// Binary or plain, of any depth, as one channel from 0 to 255. No library of ours reads the plain kind or
/// the stated depth. Throws InputError.
Image parse_pgm(std::string_view bytes);

}  // namespace sandpit::io::detail
