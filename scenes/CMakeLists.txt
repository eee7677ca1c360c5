file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(sandpit_scenes STATIC ${sources})
sandpit_target(sandpit_scenes)
target_link_libraries(sandpit_scenes PUBLIC sandpit::core)

file(GLOB maps CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/maps/*.json)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/maps/examples/*.json)
sandpit_embed(sandpit_scenes builtin_maps ${maps})
sandpit_embed(sandpit_scenes builtin_examples ${examples})
