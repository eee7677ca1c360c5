find_package(GTest REQUIRED)

# One ctest entry for each program: a process for each case would spend longer starting than testing.
function(sandpit_test name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(sandpit_${name}_tests ${sources})
  sandpit_target(sandpit_${name}_tests)
  target_link_libraries(sandpit_${name}_tests PRIVATE sandpit_test_support GTest::gtest_main)
  # Optimising the assertions themselves only slows the build.
  target_compile_options(sandpit_${name}_tests PRIVATE -O1)
  add_test(NAME ${name} COMMAND sandpit_${name}_tests --gtest_brief=1)
endfunction()

add_library(sandpit_test_support STATIC support/support.cpp support/process.cpp)
sandpit_target(sandpit_test_support)
target_link_libraries(sandpit_test_support PUBLIC sandpit_app sandpit_scenes GTest::gtest)
target_compile_definitions(sandpit_test_support PRIVATE SANDPIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                        SANDPIT_PROGRAM="$<TARGET_FILE:sandpit>")
add_dependencies(sandpit_test_support sandpit)

sandpit_test(core core/*.cpp support/allocations.cpp)
sandpit_test(scenes scenes/*.cpp)
sandpit_test(app app/*.cpp)
sandpit_test(net net/*.cpp)
sandpit_test(lab lab/*.cpp)
if(SANDPIT_EDITOR)
  sandpit_test(ui ui/*.cpp)
  set_tests_properties(ui PROPERTIES RUN_SERIAL ON TIMEOUT 900)
endif()
