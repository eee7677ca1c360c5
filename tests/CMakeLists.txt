find_package(GTest REQUIRED)

# One ctest entry for each program: a process for each case would spend longer starting than testing.
function(sandpit_test name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(sandpit_${name}_tests ${sources})
  sandpit_target(sandpit_${name}_tests)
  target_link_libraries(sandpit_${name}_tests PRIVATE sandpit_test_support GTest::gtest_main)
  # Optimising the assertions themselves only slows the build.
  target_compile_options(sandpit_${name}_tests PRIVATE ${light_optimisation})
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
add_subdirectory(fuzz)
if(SANDPIT_EDITOR)
  sandpit_test(ui ui/*.cpp)
  set_tests_properties(ui PROPERTIES RUN_SERIAL ON TIMEOUT 900)
  add_library(sandpit_fake_devices MODULE ui/devices/fake_devices.cpp)
  sandpit_target(sandpit_fake_devices)
  add_dependencies(sandpit_ui_tests sandpit_fake_devices)
  target_compile_definitions(sandpit_ui_tests PRIVATE SANDPIT_FAKE_DEVICES="$<TARGET_FILE:sandpit_fake_devices>")
endif()

# Here only to be linted; tools/check-package.sh builds them as a user would.
file(GLOB_RECURSE examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/library/*.cpp ${PROJECT_SOURCE_DIR}/examples/own-scene/*.cpp)
list(FILTER examples EXCLUDE REGEX /CMakeFiles/)
add_library(sandpit_examples OBJECT EXCLUDE_FROM_ALL ${examples})
sandpit_target(sandpit_examples)
target_link_libraries(sandpit_examples PRIVATE sandpit::editor)
