# The C API: core/embed, and the functions over it.
file(GLOB sources CONFIGURE_DEPENDS c/*.cpp ${PROJECT_SOURCE_DIR}/core/embed/*.cpp)
add_library(sandpit_c OBJECT ${sources})
sandpit_target(sandpit_c)
sandpit_compile_by_folder(sandpit_c)
target_include_directories(sandpit_c PUBLIC c/include)
target_link_libraries(sandpit_c PUBLIC sandpit_scenes)
target_compile_definitions(sandpit_c PRIVATE SANDPIT_VERSION="${PROJECT_VERSION}")
target_compile_options(sandpit_c PRIVATE $<$<CONFIG:Release>:-O2>)
if(WIN32)
  target_compile_definitions(sandpit_c PRIVATE "SANDPIT_API=__declspec(dllexport)")
endif()

# sandpit_self_contained(TARGET SYMBOL): a shared library that holds all that it needs, and exports only that pattern.
function(sandpit_self_contained target symbol)
  set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE sandpit_c)
  if(WIN32)
    set_target_properties(${target} PROPERTIES PREFIX "" ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_options(${target} PRIVATE -static -s)
  else()
    file(CONFIGURE OUTPUT ${target}.map CONTENT "{ global: ${symbol}; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/${target}.map,--gc-sections,--as-needed)
  endif()
endfunction()

add_library(sandpit_shared SHARED)
sandpit_self_contained(sandpit_shared "sandpit_*")
set_target_properties(sandpit_shared PROPERTIES OUTPUT_NAME sandpit)
if(WIN32)
  target_link_options(sandpit_shared PRIVATE LINKER:--output-def,${PROJECT_BINARY_DIR}/sandpit.def)
endif()
target_include_directories(sandpit_shared INTERFACE c/include)

if(SANDPIT_SOURCES AND NOT WIN32)
  # One object, in which all but our functions are local, so that a game's own Lua or zlib does not meet ours.
  set(archives sandpit_scenes sandpit_runtime sandpit_agents sandpit_script sandpit_sim sandpit_io sandpit_base ported_hwy
               ported_pugixml ported_yaml ported_spng ported_ZLIB ported_libzstd_shared ported_lua)
  list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archive_files)
  add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/libsandpit.a
    COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o sandpit.o $<TARGET_OBJECTS:sandpit_c> --start-group ${archive_files} --end-group
    COMMAND ${CMAKE_OBJCOPY} --wildcard "--keep-global-symbol=sandpit_*" sandpit.o
    COMMAND ${CMAKE_AR} rcs ${PROJECT_BINARY_DIR}/libsandpit.a sandpit.o
    DEPENDS $<TARGET_OBJECTS:sandpit_c> sandpit_c ${archives} COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(sandpit_static DEPENDS ${PROJECT_BINARY_DIR}/libsandpit.a)
endif()
configure_file(c/include/sandpit/sandpit.h ${PROJECT_BINARY_DIR}/include/sandpit/sandpit.h COPYONLY)

if(SANDPIT_GODOT_HEADER)
  file(GLOB sources CONFIGURE_DEPENDS godot/native/*.cpp)
  add_library(sandpit_godot MODULE ${sources})
  sandpit_target(sandpit_godot)
  sandpit_compile_by_folder(sandpit_godot)
  sandpit_self_contained(sandpit_godot sandpit_godot_entry)
  get_filename_component(godot_folder ${SANDPIT_GODOT_HEADER} DIRECTORY)
  target_include_directories(sandpit_godot SYSTEM PRIVATE ${godot_folder})
endif()
