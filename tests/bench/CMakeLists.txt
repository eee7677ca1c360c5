find_package(PkgConfig REQUIRED)
find_package(Boost REQUIRED)
pkg_check_modules(tcod REQUIRED IMPORTED_TARGET libtcod)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sandpit_bench ${sources} ../support/allocations.cpp ../support/level.cpp ../agents/trials.cpp)
sandpit_target(sandpit_bench)
target_link_libraries(sandpit_bench PRIVATE sandpit_app sandpit_c sandpit_scenes sandpit::agents Boost::headers PkgConfig::tcod ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY}
                                            ${RECAST_LIBRARY})
target_compile_definitions(sandpit_bench PRIVATE SANDPIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(sandpit_port_bench EXCLUDE_FROM_ALL ports/main.cpp)
sandpit_target(sandpit_port_bench)
target_link_libraries(sandpit_port_bench PRIVATE sandpit::scenes hwy::hwy)
