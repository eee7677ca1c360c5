set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# For code that does not run hot.
set(light_optimisation $<$<CONFIG:Release>:-O1>)
if(EMSCRIPTEN)
  set(light_optimisation -Oz)  # It is downloaded.
endif()
if(SANDPIT_SANITIZE)
  set(light_optimisation -O0)
  add_compile_options(-fsanitize=${SANDPIT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${SANDPIT_SANITIZE})
endif()

# Code for some systems only lies in folders with these names.
if(EMSCRIPTEN)
  set(own_systems "browser|posix")
  set(other_systems "desktop|unix|windows")
elseif(WIN32)
  set(own_systems "desktop|windows")
  set(other_systems "browser|posix|unix")
else()
  set(own_systems "desktop|posix|unix")
  set(other_systems "browser|windows")
endif()
macro(sandpit_keep_own_system list)
  list(FILTER ${list} EXCLUDE REGEX "/(${other_systems})/[^/]*$")
endmacro()

# The settings that every target of ours shares.
function(sandpit_target target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  if(MSVC)
    target_compile_options(${target} PUBLIC /fp:precise /utf-8 /Zc:__cplusplus /Zc:preprocessor)
    return()
  endif()
  # Fused multiply-adds round differently, and would give each processor its own hashes.
  target_compile_options(${target} PUBLIC -ffp-contract=off)
  # The first two change no result, and let loops with a square root or a choice be vectorised.
  target_compile_options(${target} PRIVATE -fno-math-errno -fno-trapping-math -Wall -Wextra -Wpedantic -Wshadow
                                           -Wno-missing-field-initializers)
  if(NOT EMSCRIPTEN AND NOT WIN32)
    # The libraries can go into a shared one, such as the Python module, and still inline their own functions.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports overlaps that cannot happen inside std::string (its bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND SANDPIT_UNITY)
    # GCC takes each file of a unity build for a header, in which a private type would be suspect.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    # In kB. Collecting its garbage later saves it time, and hardly raises its peak, which is about 700 MB.
    target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=524288)
  endif()
  if(EMSCRIPTEN)
    # Its clang also counts a private name in another file of the same folder as shadowed.
    target_compile_options(${target} PRIVATE -Wno-shadow)
  endif()
  if(SANDPIT_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# Compiles the files of each folder as one, because most of a build's time goes into the headers that they share.
# So two files of a folder cannot have the same private name. A file with settings of its own stays apart.
function(sandpit_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SANDPIT_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(path ${source} ABSOLUTE)
    get_filename_component(folder ${path} DIRECTORY)
    string(REGEX REPLACE "/(detail|${own_systems})$" "" folder ${folder})
    get_filename_component(group ${folder} NAME)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Offers the target sandpit_NAME as sandpit::NAME.
function(sandpit_export name)
  add_library(sandpit::${name} ALIAS sandpit_${name})
  set_target_properties(sandpit_${name} PROPERTIES EXPORT_NAME ${name} )
  set_property(GLOBAL APPEND PROPERTY sandpit_parts ${name})
endfunction()

# Builds files into a target, as `std::vector<sim::BuiltinFile> scenes::FUNCTION()`, named by their stems.
function(sandpit_embed target function)
  set(entries "")
  foreach(path IN LISTS ARGN)
    get_filename_component(name ${path} NAME_WE)
    file(READ ${path} text)
    string(APPEND entries "      {\"${name}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${function}.cpp @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
endfunction()
