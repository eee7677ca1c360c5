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

install(TARGETS _native LIBRARY DESTINATION sandpit)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_native.pyi DESTINATION sandpit)
