find_package(PkgConfig REQUIRED)
find_package(Boost REQUIRED)
pkg_check_modules(tcod REQUIRED IMPORTED_TARGET libtcod)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sandpit_bench ${sources} ../support/allocations.cpp)
sandpit_target(sandpit_bench)
target_link_libraries(sandpit_bench PRIVATE sandpit_app sandpit_scenes Boost::headers PkgConfig::tcod)
target_compile_definitions(sandpit_bench PRIVATE SANDPIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
