# The parts of the editor that need no window are in every build, so that every build tests them.
file(GLOB sources CONFIGURE_DEPENDS base/*.cpp cli/*.cpp net/*.cpp net/*/*.cpp editor/model/*.cpp editor/ui/layout.cpp)
sandpit_keep_own_system(sources)
add_library(sandpit_app STATIC ${sources})
sandpit_target(sandpit_app)
sandpit_export(app)
# None of it runs hot, and it is the largest part of the build.
target_compile_options(sandpit_app PRIVATE ${light_optimisation})
target_link_libraries(sandpit_app PUBLIC sandpit::sim PRIVATE sandpit::script sandpit::mapf sandpit::record pugixml::pugixml $<BUILD_INTERFACE:CLI11::CLI11> spdlog::spdlog)
if(NOT EMSCRIPTEN)
  target_link_libraries(sandpit_app PRIVATE PkgConfig::enet)
endif()
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS SANDPIT_VERSION="${PROJECT_VERSION}")

if(SANDPIT_EDITOR)
  file(GLOB_RECURSE window_sources CONFIGURE_DEPENDS editor/*.cpp render/*.cpp audio/*.cpp)
  list(REMOVE_ITEM window_sources ${sources})
  sandpit_keep_own_system(window_sources)
  target_sources(sandpit_app PRIVATE ${window_sources})
  target_link_libraries(sandpit_app PRIVATE PkgConfig::imgui PkgConfig::cgif)
  if(NOT EMSCRIPTEN)  # Which brings its own OpenGL and OpenAL.
    target_link_libraries(sandpit_app PRIVATE glfw $<BUILD_INTERFACE:sandpit_glad> ${CMAKE_DL_LIBS} $<IF:$<BOOL:${WIN32}>,winmm,PkgConfig::openal>)
  endif()
  target_compile_definitions(sandpit_app PRIVATE SANDPIT_HAS_EDITOR)
endif()
sandpit_compile_by_folder(sandpit_app)

# For a program that adds scenes of its own.
add_library(sandpit_editor STATIC program.cpp)
sandpit_target(sandpit_editor)
sandpit_export(editor)
target_link_libraries(sandpit_editor PUBLIC sandpit::scenes PRIVATE sandpit::app)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/sandpit/app SYMBOLIC)

add_executable(sandpit main.cpp)
sandpit_target(sandpit)
target_link_libraries(sandpit PRIVATE sandpit::editor)
