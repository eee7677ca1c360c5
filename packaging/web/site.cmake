# Links the program for the browser, and puts the page beside it. The same file runs under Node.
set(here ${CMAKE_CURRENT_LIST_DIR})
set(site ${PROJECT_BINARY_DIR}/site)
foreach(file index.html page.js database.js files.js input.js notice.js paths.js records.js store.js tabs.js work.js)
  configure_file(${here}/${file} ${site}/${file} COPYONLY)
endforeach()
file(GLOB icon ${PROJECT_SOURCE_DIR}/packaging/*.svg)
configure_file(${icon} ${site}/icon.svg COPYONLY)

# The stack is that of a thread on Linux, for which the limits on nesting are made.
set(link_settings -O1 -sSTACK_SIZE=8MB -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB)
set_target_properties(sandpit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site} LINK_DEPENDS ${here}/bridge.js)
target_link_options(sandpit PRIVATE ${link_settings} -sMODULARIZE -sEXPORT_NAME=loadSandpit -sINVOKE_RUN=0 -sENVIRONMENT=web,node
                    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=FS,ENV,callMain
                    --js-library=${here}/bridge.js -lnodefs.js -lopenal)
include(${PROJECT_SOURCE_DIR}/packaging/fonts.cmake)
foreach(font IN LISTS fonts)
  target_link_options(sandpit PRIVATE --embed-file=/usr/share/fonts/${font}@/usr/share/fonts/${font})
endforeach()

add_executable(sandpit_port_bench EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/bench/ports/main.cpp)
sandpit_target(sandpit_port_bench)
target_link_libraries(sandpit_port_bench PRIVATE sandpit::scenes hwy::hwy)
target_link_options(sandpit_port_bench PRIVATE ${link_settings})
