file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp net/*.cpp log.cpp version.cpp)
add_library(sandpit_app STATIC ${sources})
sandpit_target(sandpit_app)
target_link_libraries(sandpit_app PUBLIC sandpit::core PRIVATE CLI11::CLI11 spdlog::spdlog PkgConfig::enet)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS SANDPIT_VERSION="${PROJECT_VERSION}")

# The parts of the editor that need no window, so that every build tests them.
file(GLOB model_sources CONFIGURE_DEPENDS editor/model/*.cpp editor/dock/layout.cpp)
target_sources(sandpit_app PRIVATE ${model_sources})

if(SANDPIT_EDITOR)
  file(GLOB_RECURSE window_sources CONFIGURE_DEPENDS editor/*.cpp render/*.cpp audio/*.cpp)
  list(REMOVE_ITEM window_sources ${model_sources})
  target_sources(sandpit_app PRIVATE ${window_sources})
  target_link_libraries(sandpit_app PRIVATE PkgConfig::imgui PkgConfig::openal PkgConfig::cgif glfw
                                            $<BUILD_INTERFACE:sandpit_glad> ${CMAKE_DL_LIBS})
  set_source_files_properties(cli/editor.cpp PROPERTIES COMPILE_DEFINITIONS SANDPIT_HAS_EDITOR)
endif()

add_executable(sandpit main.cpp)
sandpit_target(sandpit)
target_link_libraries(sandpit PRIVATE sandpit_app sandpit_scenes)
