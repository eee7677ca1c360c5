cmake_minimum_required(VERSION 3.25)
project(my_sandpit CXX)

find_package(sandpit REQUIRED COMPONENTS editor)
add_executable(my-sandpit ball.cpp)
target_link_libraries(my-sandpit PRIVATE sandpit::editor)
