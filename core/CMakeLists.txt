# sandpit::core is every part that could be built; each part can also be linked alone.
add_library(sandpit_core INTERFACE)
sandpit_export(core)

# sandpit_part(NAME FOLDERS folder... [USES part...] [LINKS target...] [HEADERS header-only-target...])
function(sandpit_part name)
  cmake_parse_arguments(part "" "" "FOLDERS;USES;LINKS;HEADERS" ${ARGN})
  list(TRANSFORM part_USES PREPEND sandpit::)
  foreach(needed IN LISTS part_USES part_LINKS part_HEADERS)
    if(NOT TARGET ${needed})
      message(STATUS "sandpit::${name} is left out, because there is no ${needed}")
      return()
    endif()
  endforeach()
  list(TRANSFORM part_FOLDERS APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  sandpit_keep_own_system(sources)
  add_library(sandpit_${name} STATIC ${sources})
  sandpit_target(sandpit_${name})
  target_link_libraries(sandpit_${name} PUBLIC ${part_USES} PRIVATE ${part_LINKS} "$<BUILD_INTERFACE:${part_HEADERS}>")
  target_link_libraries(sandpit_core INTERFACE sandpit_${name})
  sandpit_export(${name})
  target_include_directories(sandpit_${name} SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
  sandpit_compile_by_folder(sandpit_${name})
  set_property(GLOBAL APPEND PROPERTY sandpit_core_folders ${part_FOLDERS})
endfunction()

sandpit_part(base FOLDERS base math grid nav path terrain plan bt)
target_compile_features(sandpit_base PUBLIC cxx_std_20)
target_link_libraries(sandpit_base PUBLIC Threads::Threads)
set_source_files_properties(base/hash.cpp PROPERTIES INCLUDE_DIRECTORIES ${XXHASH_INCLUDE_DIR})
# Their searches inline all that they can see, which in one file with the rest would double the folder's time.
set_source_files_properties(path/astar.cpp path/jps.cpp path/theta.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# In one file with the nodes, the engine's recursion is inlined less well, and a tick takes a seventh longer.
set_source_files_properties(bt/mind.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Headers are included as "sandpit/core/...", here as when installed, so that they meet none of a game's own.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/sandpit)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/sandpit/core SYMBOLIC)
target_include_directories(sandpit_base PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
                                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

sandpit_part(physics FOLDERS physics USES base HEADERS sandpit_box2d)
if(TARGET sandpit_physics)
  target_sources(sandpit_physics PRIVATE $<TARGET_OBJECTS:sandpit_box2d>)
endif()
if(SANDPIT_SOURCES)
  # oneTBB cannot be linked statically, so there a crowd has one thread.
  sandpit_part(crowd FOLDERS crowd USES base LINKS hwy::hwy)
  target_compile_definitions(sandpit_crowd PRIVATE SANDPIT_NO_TBB)
  target_include_directories(sandpit_base SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
else()
  sandpit_part(crowd FOLDERS crowd USES base LINKS TBB::tbb hwy::hwy)
endif()
sandpit_part(agents FOLDERS agents USES base LINKS hwy::hwy)
sandpit_part(mapf FOLDERS mapf USES base LINKS hwy::hwy)
# Highway compiles these files once for each instruction set, by including each in itself.
set_source_files_properties(crowd/sums.cpp crowd/detail/flight.cpp crowd/detail/huddle.cpp crowd/detail/short_agents.cpp
                             agents/detail/batch.cpp mapf/detail/spread.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(STB_INCLUDE_DIR)
  add_library(sandpit_stb INTERFACE IMPORTED)
  target_include_directories(sandpit_stb INTERFACE ${STB_INCLUDE_DIR})
endif()
sandpit_part(io FOLDERS platform io USES base
             LINKS Iconv::Iconv pugixml::pugixml yaml-cpp PkgConfig::spng ZLIB::ZLIB zstd::libzstd_shared
             HEADERS nlohmann_json::nlohmann_json)
if(TARGET sandpit_io)
  # Parsers have no loops that gain from more, and it saves a fifth of their build.
  target_compile_options(sandpit_io PRIVATE $<$<CONFIG:Release>:-O2>)
endif()
if(MINGW AND TARGET sandpit_io)
  # See platform/windows/utf8_paths.cpp.
  set(path_decoder _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  target_compile_definitions(sandpit_io PRIVATE SANDPIT_PATH_DECODER="${path_decoder}")
  # The C++ library is linked last, too late to draw the wrapper from this one if nothing else has.
  target_link_options(sandpit_io INTERFACE LINKER:--wrap=${path_decoder},--undefined=__wrap_${path_decoder})
endif()
sandpit_part(sim FOLDERS draw learn sim edit files lab USES io LINKS pugixml::pugixml
             HEADERS Boost::headers sandpit_stb)
# Boost.Math takes seconds to compile, which the rest of the folder need not wait for.
set_source_files_properties(lab/detail/student.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
sandpit_part(script FOLDERS script USES sim LINKS PkgConfig::lua)
if(TARGET sandpit_script)
  foreach(name library vector)
    file(READ script/detail/${name}.lua ${name}_lua)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS script/detail/${name}.lua)
  endforeach()
  configure_file(script/detail/sandbox_texts.cpp.in sandbox_texts.cpp @ONLY)
  target_sources(sandpit_script PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/sandbox_texts.cpp)
  target_compile_options(sandpit_script PRIVATE $<$<CONFIG:Release>:-O2>)
endif()
sandpit_part(runtime FOLDERS runtime USES agents script)
sandpit_part(record FOLDERS record USES sim
             LINKS simdjson::simdjson SQLite::SQLite3 pugixml::pugixml ZLIB::ZLIB)
if(TARGET sandpit_record)
  target_compile_options(sandpit_record PRIVATE $<$<CONFIG:Release>:-O2>)
endif()
