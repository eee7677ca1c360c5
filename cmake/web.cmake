# A toolchain file: Emscripten, with vectors and exceptions but no threads, which would need headers that a plain file
# host does not send. tools/web.sh uses it.
include($ENV{EMSCRIPTEN_ROOT}/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_C_FLAGS_INIT "-msimd128 -fwasm-exceptions")
# This libc++ still counts std::jthread and std::stop_token as experimental.
set(CMAKE_CXX_FLAGS_INIT "-msimd128 -fwasm-exceptions -fexperimental-library")
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
