cmake_minimum_required(VERSION 3.25)
project(sandpit_examples CXX)

# Three ways to the same targets. Your own project needs only one.
if(SANDPIT_SOURCE)
  add_subdirectory(${SANDPIT_SOURCE} sandpit)
elseif(SANDPIT_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(sandpit GIT_REPOSITORY ${SANDPIT_GIT_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(sandpit)
else()
  find_package(sandpit REQUIRED)
endif()

set(examples path tree)
if(TARGET sandpit::crowd) # It needs oneTBB and Highway.
  list(APPEND examples flock)
endif()
if(TARGET sandpit::agents) # It needs Highway.
  list(APPEND examples walkers)
endif()
foreach(example IN LISTS examples)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE sandpit::core)
endforeach()
# Many games are built so, and these headers must work there.
foreach(example path tree)
  target_compile_options(${example} PRIVATE -fno-exceptions)
endforeach()
