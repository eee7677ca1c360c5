find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_native NB_STATIC NB_SUPPRESS_WARNINGS NOMINSIZE NOSTRIP ${sources})
sandpit_target(_native)
sandpit_compile_by_folder(_native)
target_link_libraries(_native PRIVATE sandpit::scenes)
target_compile_options(_native PRIVATE $<$<CONFIG:Release>:-O2>)
# Only the module's entry is exported, so that calls within it are direct.
target_link_options(_native PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
nanobind_add_stub(sandpit_stub MODULE _native OUTPUT _native.pyi PYTHON_PATH $<TARGET_FILE_DIR:_native> DEPENDS _native)

# Of the libraries that tools/python.sh copies into the wheel, and of those that are compiled in.
foreach(package libtbb12 libhwy1 libpugixml1v5 libyaml-cpp0.7 libzstd1 libspng0 libsimdjson14 libsqlite3-0 liblua5.4-0
                libxxhash-dev libutfcpp-dev libstb-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION sandpit/licences RENAME ${package}.txt OPTIONAL)
endforeach()
install(TARGETS _native LIBRARY DESTINATION sandpit)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_native.pyi DESTINATION sandpit)
