# Puts the manifest and the fonts into sandpit.exe.
enable_language(RC)
include(${PROJECT_SOURCE_DIR}/packaging/fonts.cmake)
set(resources "1 24 \"${CMAKE_CURRENT_LIST_DIR}/sandpit.manifest\"\n")
foreach(font IN LISTS fonts)
  # The first line also keeps the name from being joined to the text before it.
  string(APPEND resources "LANGUAGE 0, 0\n\"${font}\" RCDATA \"/usr/share/fonts/${font}\"\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/resources.rc CONTENT "${resources}")
add_library(sandpit_resources OBJECT ${PROJECT_BINARY_DIR}/resources.rc)
target_link_libraries(sandpit PRIVATE sandpit_resources)
