# What `cmake --install` and CPack deliver: the library, with a CMake package, and the program.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sandpit)

# A file of targets for each part, so that the package can leave out those whose dependencies a user lacks.
get_property(parts GLOBAL PROPERTY sandpit_parts)
list(REMOVE_ITEM parts core)
foreach(part IN LISTS parts)
  install(TARGETS sandpit_${part} EXPORT ${part})
  install(EXPORT ${part} NAMESPACE sandpit:: FILE sandpit-${part}.cmake DESTINATION ${package_folder})
endforeach()
# Only the listed headers are public, and only those of the parts that were built.
get_property(folders GLOBAL PROPERTY sandpit_core_folders)
list(TRANSFORM folders PREPEND core/)
list(APPEND folders core/record)  # Its writers are headers alone, which need no more than sandpit::base.
if(SANDPIT_PROGRAM)
  list(APPEND folders app)
endif()
file(STRINGS public-headers.txt public_headers)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS public-headers.txt)
# What they include has to be installed too. Each such header gets a first line that says that it is internal.
install(CODE "set(source \"${PROJECT_SOURCE_DIR}\")
              set(staging \"${CMAKE_CURRENT_BINARY_DIR}/internal\")
              set(destination \"${CMAKE_INSTALL_INCLUDEDIR}/sandpit\")
              set(folders \"${folders}\")
              set(public_headers \"${public_headers}\")")
install(SCRIPT install-headers.cmake)
configure_file(sandpit-config.cmake.in sandpit-config.cmake @ONLY)
write_basic_package_version_file(sandpit-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sandpit-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/sandpit-config-version.cmake
        DESTINATION ${package_folder})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
if(NOT SANDPIT_PROGRAM)
  return()
endif()

install(TARGETS sandpit)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}
        PATTERN build* EXCLUDE)
# The same pages as the site has. They share their pictures with the Markdown.
set(html ${CMAKE_CURRENT_BINARY_DIR}/html)
install(CODE "execute_process(COMMAND /usr/bin/python3 \"${PROJECT_SOURCE_DIR}/tools/manual/render.py\" \"${html}\" RESULT_VARIABLE failure)
              file(REMOVE_RECURSE \"${html}/docs/images\")
              if(failure)
                file(REMOVE_RECURSE \"${html}\")
                message(WARNING \"The manual is installed only as Markdown. Its HTML needs Python's markdown-it and Pygments.\")
              else()
                file(CREATE_LINK ../../docs/images \"${html}/docs/images\" SYMBOLIC)
              endif()")
install(DIRECTORY ${html} DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
set(manual ${CMAKE_CURRENT_BINARY_DIR}/sandpit.1)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:sandpit>\" reference man OUTPUT_FILE \"${manual}\" COMMAND_ERROR_IS_FATAL ANY)
              execute_process(COMMAND gzip -9nf \"${manual}\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${manual}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
if(SANDPIT_EDITOR)
  install(FILES sandpit.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES sandpit.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  # OpenGL and the fonts are loaded while it runs, so dpkg-shlibdeps cannot see them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libglx-mesa0 | libglx-vendor, fonts-inter, fonts-font-awesome, fonts-dejavu-core")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The sandpit authors")
set(CPACK_PACKAGE_DESCRIPTION "A docked editor whose deterministic scenes can be rewound: pathfinding,
behavior trees, terrain analysis, physics and swarms. It comes with headless
commands, and with its algorithms as a C++20 library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "xvfb, parallel, cmake, libspng-dev, libtbb-dev, libhwy-dev, libpugixml-dev, libyaml-cpp-dev, zlib1g-dev, libzstd-dev, liblua5.4-dev, libsimdjson-dev, libsqlite3-dev, pkgconf")
include(CPack)
